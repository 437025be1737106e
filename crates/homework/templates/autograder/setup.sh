#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail

packages=()
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"

# If the grader cannot start on this image, the build fails, and no student's run does.
here=$(dirname "$0")
chmod +x "$here/grader"
"$here/grader" --version

if [[ -f $here/course/requirements.txt ]]; then
    python3 -m venv --system-site-packages "$here/course/.venv"
    "$here/course/.venv/bin/pip" install -r "$here/course/requirements.txt"
fi
