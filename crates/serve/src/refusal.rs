//! Why a request is not carried out.

use axum::http::StatusCode;
use rookery_results::{Message, words};

#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) status: StatusCode,
    /// For the one who asked, a line each.
    pub(crate) lines: Vec<Message>,
    /// Set if the server is at fault. It may name a secret file, so it is for the staff alone.
    pub(crate) fault: Option<String>,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, why: Message) -> Self {
        Self { status, lines: vec![why], fault: None }
    }

    /// Also for what is someone else's or not open yet, so that the answer tells nothing.
    pub(crate) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, words::no_such_page())
    }

    pub(crate) fn bad_request() -> Self {
        Self::new(StatusCode::BAD_REQUEST, words::bad_request())
    }

    pub(crate) fn fault(cause: impl ToString) -> Self {
        let refusal = Self::new(StatusCode::INTERNAL_SERVER_ERROR, words::server_fault());
        Self { fault: Some(cause.to_string()), ..refusal }
    }

    /// Something could not be stored.
    pub(crate) fn no_room(cause: impl ToString) -> Self {
        let refusal = Self::new(StatusCode::INSUFFICIENT_STORAGE, words::disk_full());
        Self { fault: Some(cause.to_string()), ..refusal }
    }
}

impl From<rookery_files::Error> for Refusal {
    fn from(error: rookery_files::Error) -> Self {
        Self::fault(error)
    }
}

impl From<rookery_judge::Error> for Refusal {
    fn from(error: rookery_judge::Error) -> Self {
        Self::fault(error)
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self::fault(error)
    }
}
