//! What a request sends, within limits: a query, a form, JSON or files.

use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use bytesize::ByteSize;
use rookery_class::UploadedFile;
use rookery_results::words;
use tokio::time::timeout;

use crate::refusal::Refusal;

pub(super) const LARGEST_UPLOAD: usize = 8 << 20;
const LARGEST_FORM: usize = 16 << 10;
const LARGEST_PROSE: usize = 512 << 10;
const MOST_PARTS: usize = 1000;
/// For a whole body, and between two pieces of it.
const PATIENCE: [Duration; 2] = [Duration::from_secs(120), Duration::from_secs(15)];
const DRAINING: Duration = Duration::from_secs(5);

/// What a route is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    Nothing,
    Fields,
    /// Fields that are a guess at a password.
    Password,
    /// Fields that hold a marker's comments.
    Prose,
    Files,
}

#[derive(Default)]
pub(super) struct Form {
    fields: Vec<(String, String)>,
    pub(super) files: Vec<UploadedFile>,
}

impl Takes {
    fn limit(self) -> usize {
        match self {
            Self::Files => LARGEST_UPLOAD,
            Self::Prose => LARGEST_PROSE,
            _ => LARGEST_FORM,
        }
    }

    fn too_large(self) -> Refusal {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            words::too_much_sent(ByteSize(self.limit() as u64)),
        )
    }
}

impl Form {
    /// Empty if it was not sent.
    pub(super) fn field(&self, name: &str) -> &str {
        self.fields.iter().find(|it| it.0 == name).map_or("", |it| &it.1)
    }

    pub(super) fn of_query(bytes: &[u8]) -> Self {
        Self { fields: form_urlencoded::parse(bytes).into_owned().collect(), files: Vec::new() }
    }

    pub(super) async fn parse(
        head: &Parts,
        bytes: Vec<u8>,
        takes: Takes,
        is_json: bool,
    ) -> Result<Self, Refusal> {
        if takes == Takes::Files {
            let parsed = Self::of_parts(Request::from_parts(head.clone(), bytes.into())).await;
            return parsed
                .ok_or_else(|| Refusal::new(StatusCode::BAD_REQUEST, words::send_a_file()));
        } else if !is_json {
            return Ok(Self::of_query(&bytes));
        }
        let object: serde_json::Map<_, _> =
            serde_json::from_slice(&bytes).map_err(|_| Refusal::bad_request())?;
        // An ID that is all digits may come as a number.
        let text = |value: serde_json::Value| {
            value.as_str().map(str::to_owned).or(value.as_u64().map(|it| it.to_string()))
        };
        let fields = object.into_iter().filter_map(|(name, value)| Some((name, text(value)?)));
        Ok(Self { fields: fields.collect(), files: Vec::new() })
    }

    async fn of_parts(request: Request) -> Option<Self> {
        let (mut parts, mut form) =
            (Multipart::from_request(request, &()).await.ok()?, Self::default());
        for _ in 0..MOST_PARTS {
            let Some(part) = parts.next_field().await.ok()? else { return Some(form) };
            let (name, file) =
                (part.name()?.to_owned(), part.file_name().unwrap_or_default().to_owned());
            let bytes = part.bytes().await.ok()?;
            match &*name {
                // A browser sends this for a chooser that was left empty.
                "file" if file.is_empty() && bytes.is_empty() => {}
                _ if name == "file" || !file.is_empty() => {
                    form.files.push(UploadedFile::new(&file, bytes.into()))
                }
                _ => form.fields.push((name, String::from_utf8_lossy(&bytes).into_owned())),
            }
        }
        None
    }
}

/// The most that the body can hold. One that is said to be over the limit is refused unread.
pub(super) fn length(head: &Parts, takes: Takes) -> Result<usize, Refusal> {
    let stated =
        head.headers.get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok());
    Some(stated.unwrap_or(takes.limit()))
        .filter(|&it| it <= takes.limit())
        .ok_or_else(|| takes.too_large())
}

pub(super) async fn read(body: &mut Body, takes: Takes) -> Result<Vec<u8>, Refusal> {
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, words::bad_request());
    let whole = async {
        let mut bytes = Vec::new();
        while let Some(piece) = timeout(PATIENCE[1], next(body)).await.map_err(too_slow)? {
            bytes.extend_from_slice(&piece.map_err(|_| Refusal::bad_request())?);
            if bytes.len() > takes.limit() {
                return Err(takes.too_large());
            }
        }
        Ok(bytes)
    };
    timeout(PATIENCE[usize::from(takes != Takes::Files)], whole).await.map_err(too_slow)?
}

/// A client that is still sending would see the connection break, and never the refusal.
pub(super) fn drain(mut body: Body) {
    tokio::spawn(timeout(
        DRAINING,
        async move { while let Some(Ok(_)) = next(&mut body).await {} },
    ));
}

async fn next(body: &mut Body) -> Option<Result<Bytes, axum::Error>> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await?;
    Some(frame.map(|frame| frame.into_data().unwrap_or_default()))
}
