//! All that the server keeps: one SQLite file under `server/` in the course.

mod accounts;
mod database;
mod entries;
mod marked_files;
mod outcomes;
mod reading;

pub(crate) use self::database::{Store, StoreError, folder};
pub(crate) use self::entries::{Entry, NewAttempt, Stage};
pub(crate) use self::marked_files::WorkFile;
pub(crate) use self::outcomes::{Change, Run};
pub use self::reading::attempts;
pub(crate) use self::reading::live_attempts;
