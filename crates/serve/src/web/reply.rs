//! Making replies, and the headers that every one of them has.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::pin::Pin;
use std::task::{Context, Poll};

use askama::Template;
use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::body::{Frame, SizeHint};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub(super) const HTML: &str = "text/html; charset=utf-8";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";

/// What may be loaded, but for scripts. A bar's length is in its `style`.
const POLICY: &str = "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Text as one part of a path, or as a value in a query.
pub(super) fn escaped(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, RESERVED).to_string()
}

pub(super) fn of_type(kind: &'static str, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, kind)], body.into()).into_response()
}

pub(super) fn page(status: StatusCode, page: &impl Template) -> Response {
    (status, of_type(HTML, rookery_report::served::render(page))).into_response()
}

pub(super) fn json(status: StatusCode, value: &serde_json::Value) -> Response {
    (status, of_type("application/json", value.to_string())).into_response()
}

/// `path` is [escaped].
pub(super) fn redirect(path: &str) -> Response {
    (StatusCode::SEE_OTHER, [(header::LOCATION, path)]).into_response()
}

/// A browser saves it, and never opens it as a page of this site.
pub(super) fn download(name: &str, body: impl Into<Body>) -> Response {
    let disposition =
        format!("attachment; filename*=UTF-8''{}", escaped(rookery_files::base(name)));
    ([(header::CONTENT_DISPOSITION, disposition)], of_type("application/octet-stream", body))
        .into_response()
}

/// The same, for what may be too large for the memory.
pub(super) fn download_file(name: &str, mut file: File) -> io::Result<Response> {
    file.rewind()?;
    let length = file.metadata()?.len();
    Ok(download(name, Body::new(Pieces(file.take(length)))))
}

/// Lets the page run only the scripts that `source` allows.
pub(super) fn allow_scripts(response: &mut Response, source: &str) {
    let policy =
        HeaderValue::from_str(&format!("{POLICY}; script-src {source}")).expect("it is ASCII");
    response.headers_mut().entry(header::CONTENT_SECURITY_POLICY).or_insert(policy);
}

pub(super) fn guard(response: &mut Response, is_secure: bool) {
    allow_scripts(response, "'self'");
    let headers = [
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
        // An invitation's token is in its address.
        ("referrer-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        // Many students take turns at one machine.
        ("cache-control", "no-store"),
    ];
    for (name, value) in headers
        .into_iter()
        .chain(is_secure.then_some(("strict-transport-security", "max-age=15552000")))
    {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
}

/// Adds what HTTP asks of a refusal with its status.
pub(super) fn advise(response: &mut Response) {
    let (name, value) = match response.status() {
        StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
        StatusCode::TOO_MANY_REQUESTS => (header::RETRY_AFTER, "10"),
        _ => return,
    };
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}

/// A file that has just been written, and so is read without waiting for a disk.
struct Pieces(io::Take<File>);

impl HttpBody for Pieces {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let mut piece = Vec::new();
        let read = (&mut self.0).take(64 << 10).read_to_end(&mut piece);
        Poll::Ready(read.map(|count| (count > 0).then(|| Frame::data(piece.into()))).transpose())
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.0.limit())
    }
}
