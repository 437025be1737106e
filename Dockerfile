# The grader with the toolchain of every built-in language, for macOS and Windows. See docs/install.md.
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN bash .ci/build-static /dist && mv /dist/grader-*-linux /grader

FROM debian:trixie-slim
# Debian drops a package's old versions, so none is pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends gcc g++ libc6-dev make python3 pypy3 \
        default-jdk-headless rustc golang-go fp-compiler nodejs mono-mcs \
        libmono-system-numerics4.0-cil \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 teacher \
    && install -d -m 1777 /cache
COPY --from=build /grader /usr/local/bin/grader
USER 1000
ENV ROOKERY_CACHE_DIR=/cache
WORKDIR /course
ENTRYPOINT ["grader"]
