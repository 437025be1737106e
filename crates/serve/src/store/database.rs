//! The file itself: its connections, its migrations and its backup.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rookery_files::{Error, shown, writing};
use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, Transaction, TransactionBehavior,
};

use crate::locks::lock;
use crate::refusal::Refusal;

/// A file's `user_version` is how many of these it has had. One that is released never changes.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

/// How long to wait for another process, such as `grader invite`.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Store {
    path: PathBuf,
    writer: Mutex<Connection>,
    /// They never wait for the writer.
    readers: Mutex<Vec<Connection>>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {}", shown(&self.path), self.message())]
pub(crate) struct StoreError {
    path: PathBuf,
    cause: rusqlite::Error,
}

/// What a write must outlast once it has returned.
#[derive(Clone, Copy)]
pub(super) enum Outlasts {
    PowerCut,
    /// Enough for what can be made again.
    Crash,
}

/// Where the server of the course in `root` keeps everything.
pub(crate) fn folder(root: &Path) -> PathBuf {
    root.join("server")
}

impl Store {
    /// Makes it, if the course has none.
    pub(crate) fn create(root: &Path) -> Result<Self, Error> {
        let dir = folder(root);
        DirBuilder::new().recursive(true).mode(0o700).create(&dir).map_err(writing(&dir))?;
        let ignore = dir.join(".gitignore");
        if !ignore.exists() {
            fs::write(&ignore, "*\n").map_err(writing(&ignore))?;
        }
        let store = Self::at(dir.join("store.db"), OpenFlags::SQLITE_OPEN_CREATE)?;
        let logged = lock(&store.writer).pragma_update(None, "journal_mode", "wal");
        logged.map_err(|cause| store.error(cause))?;
        Ok(store)
    }

    /// `None` if the course has none.
    pub(super) fn open(root: &Path) -> Result<Option<Self>, Error> {
        let path = folder(root).join("store.db");
        let exists = path.try_exists().map_err(Error::io(&path, "read it"))?;
        exists.then(|| Self::at(path, OpenFlags::empty())).transpose()
    }

    fn at(path: PathBuf, flags: OpenFlags) -> Result<Self, Error> {
        let writer =
            connect(&path, flags).map_err(|cause| StoreError { path: path.clone(), cause })?;
        let store = Self { path, writer: Mutex::new(writer), readers: Mutex::default() };
        let version = |db: &Connection| {
            db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))
        };
        let latest = MIGRATIONS.len() as u32;
        match store.read(version)? {
            newer if newer > latest => {
                return Err(Error::new(
                    &store.path,
                    "a later release has written this; upgrade `grader`",
                ));
            }
            same if same == latest => {}
            _ => store.write(Outlasts::PowerCut, |db| {
                MIGRATIONS
                    .iter()
                    .skip(version(db)? as usize)
                    .try_for_each(|sql| db.execute_batch(sql))?;
                db.pragma_update(None, "user_version", latest)
            })?,
        }
        Ok(store)
    }

    pub(super) fn error(&self, cause: rusqlite::Error) -> StoreError {
        StoreError { path: self.path.clone(), cause }
    }

    pub(super) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let idle = lock(&self.readers).pop();
        let db = idle.map_or_else(|| connect(&self.path, OpenFlags::empty()), Ok);
        let done = db.and_then(|db| work(&db).inspect(|_| lock(&self.readers).push(db)));
        done.map_err(|cause| self.error(cause))
    }

    /// All of `work` is stored, or none of it.
    pub(super) fn write<T>(
        &self,
        outlasts: Outlasts,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let mut db = lock(&self.writer);
        let level = match outlasts {
            Outlasts::PowerCut => "full",
            Outlasts::Crash => "normal",
        };
        let done = db.pragma_update(None, "synchronous", level).and_then(|()| {
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let done = work(&transaction)?;
            transaction.commit().map(|()| done)
        });
        done.map_err(|cause| self.error(cause))
    }

    /// Writes all of it, as it is at one moment, to a new file.
    pub(crate) fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        self.read(|db| db.execute("VACUUM INTO ?", [to.to_string_lossy()]).map(drop))
    }

    /// The address at which the server was last reached.
    pub(crate) fn url(&self) -> Result<Option<String>, StoreError> {
        let sql = "SELECT value FROM facts WHERE name = 'url'";
        self.read(|db| db.query_row(sql, [], |row| row.get(0)).optional())
    }

    pub(crate) fn set_url(&self, url: &str) -> Result<(), StoreError> {
        self.write(Outlasts::Crash, |db| {
            db.execute("REPLACE INTO facts VALUES ('url', ?)", [url]).map(drop)
        })
    }

    #[cfg(test)]
    pub(super) fn limit_pages(&self, most: u32) {
        lock(&self.writer).pragma_update(None, "max_page_count", most).unwrap();
    }
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(PATIENCE)?;
    Ok(db)
}

impl StoreError {
    /// A quota, or a limit on a file's size, shows as a failure to write.
    fn is_full(&self) -> bool {
        matches!(
            self.cause.sqlite_error_code(),
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)
        )
    }

    fn message(&self) -> String {
        let cure = match self.cause.sqlite_error_code() {
            _ if self.is_full() => "; free some space on its disk",
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                "; put a backup in its place"
            }
            _ => "",
        };
        format!("{}{cure}", self.cause)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::new(&error.path, error.message())
    }
}

impl From<StoreError> for rookery_judge::Error {
    fn from(error: StoreError) -> Self {
        Self::Course(error.into())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        if error.is_full() { Self::no_room(error) } else { Self::fault(error) }
    }
}
