//! All that the server keeps: one SQLite file under `server/` in the course.

mod accounts;
mod database;
mod entries;
mod outcomes;
mod reading;

pub(crate) use self::database::{Store, StoreError, folder};
pub(crate) use self::entries::{Entry, NewAttempt, Stage};
pub(crate) use self::outcomes::{Change, Run};
pub use self::reading::attempts;
pub(crate) use self::reading::live_attempts;
