//! The files that markers have seen. A new download replaces a student's earlier ones everywhere else.

use rookery_results::ProblemId;
use rusqlite::params;

use super::database::{Outlasts, Store, StoreError};

/// One file of a student's work that counts.
#[derive(Clone)]
pub(crate) struct WorkFile {
    pub(crate) problem: Option<ProblemId>,
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Store {
    /// `work` is their [mark](rookery_results::work_mark).
    pub(crate) fn keep_marked(&self, work: &str, files: &[WorkFile]) -> Result<(), StoreError> {
        self.write(Outlasts::Crash, |db| {
            let mut add =
                db.prepare_cached("INSERT OR IGNORE INTO marked_files VALUES (?, ?, ?, ?, ?)")?;
            (0..).zip(files).try_for_each(|(place, WorkFile { problem, name, text })| {
                add.execute(params![
                    work,
                    place,
                    problem.as_ref().map(ProblemId::as_str),
                    name,
                    text
                ])
                .map(drop)
            })
        })
    }

    /// None, if they were marked on another machine.
    pub(crate) fn marked(&self, work: &str) -> Result<Vec<WorkFile>, StoreError> {
        let file = |row: &rusqlite::Row| {
            let problem = row.get::<_, Option<String>>(0)?.map(ProblemId::new);
            Ok(WorkFile { problem, name: row.get(1)?, text: row.get(2)? })
        };
        let sql = "SELECT problem, name, text FROM marked_files WHERE work = ? ORDER BY place";
        self.read(|db| db.prepare_cached(sql)?.query_map([work], file)?.collect())
    }
}
