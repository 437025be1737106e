//! Attempts and their files.

use jiff::Timestamp;
use jiff::tz::Offset;
use rookery_class::UploadedFile;
use rookery_homework::{Attempt, Receipt, Scored};
use rookery_results::{PerCent, ProblemId, StudentId, Verdict};
use rusqlite::{Connection, Params, Row, params};

use super::database::{Outlasts, Store, StoreError};

/// An attempt, and how far its judging has got.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) attempt: Attempt,
    pub(crate) homework: String,
    /// Whether one of the staff made it.
    pub(crate) is_trial: bool,
    pub(crate) bytes: u64,
    pub(crate) stage: Stage,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) per_cent: Option<PerCent>,
    /// The hash of the problem that it was scored on; empty if it must be judged again anyway.
    pub(crate) basis: String,
    /// Set once it has been run on the samples alone.
    pub(crate) on_samples: Option<Verdict>,
    is_unbuilt: bool,
    source_hash: String,
}

/// Each is stored as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Received = 0,
    /// It has been run as far as its first failure.
    Decided = 1,
    /// It has its score and its cause.
    Scored = 2,
    /// A small failing input and the line to change have been looked for, where that could be of use.
    Explained = 3,
}

pub(crate) struct NewAttempt<'a> {
    pub(crate) homework: &'a str,
    pub(crate) problem: &'a ProblemId,
    pub(crate) student: &'a StudentId,
    pub(crate) is_trial: bool,
    pub(crate) received: Receipt,
    pub(crate) files: &'a [UploadedFile],
}

impl Entry {
    /// Whether it has no result of any kind yet.
    pub(crate) fn is_waiting(&self) -> bool {
        self.stage == Stage::Received && self.on_samples.is_none()
    }

    /// Whether it uses up one of the homework's `attempts`, as far as is known. While that `is_sealed`,
    /// only the samples can spare it, or the count would tell of a secret test.
    pub(crate) fn costs_one(&self, is_sealed: bool) -> bool {
        let verdict = self.verdict.filter(|_| !is_sealed).or(self.on_samples);
        !self.is_unbuilt && verdict != Some(Verdict::JudgeError)
    }

    pub(crate) fn scored(&self) -> Option<Scored> {
        let verdict = self.verdict.filter(|_| self.stage >= Stage::Scored)?;
        Some(Scored {
            attempt: self.attempt.clone(),
            verdict,
            per_cent: self.per_cent,
            source_hash: self.source_hash.clone(),
        })
    }

    fn from(row: &Row) -> rusqlite::Result<Self> {
        let text = |at| row.get::<_, String>(at);
        let out_of_range = |at, value| rusqlite::Error::IntegralValueOutOfRange(at, value);
        let (time, offset): (i64, i32) = (row.get(5)?, row.get(6)?);
        let received = Receipt {
            at: Timestamp::from_millisecond(time).map_err(|_| out_of_range(5, time))?,
            offset: Offset::from_seconds(offset).map_err(|_| out_of_range(6, offset.into()))?,
        };
        let (problem, student) = (ProblemId::new(text(2)?), StudentId::new(text(3)?));
        let per_cent = row.get::<_, Option<f64>>(11)?.zip(row.get(12)?);
        Ok(Self {
            attempt: Attempt {
                number: row.get(0)?,
                student,
                problem,
                received,
                score: row.get(10)?,
            },
            homework: text(1)?,
            is_trial: row.get(4)?,
            bytes: row.get::<_, u32>(7)?.into(),
            stage: match row.get(8)? {
                0 => Stage::Received,
                1 => Stage::Decided,
                2 => Stage::Scored,
                _ => Stage::Explained,
            },
            verdict: verdict(row, 9)?,
            per_cent: per_cent.map(|(score, is_seen)| PerCent { score, is_seen }),
            basis: text(13)?,
            on_samples: verdict(row, 14)?,
            is_unbuilt: row.get(15)?,
            source_hash: text(16)?,
        })
    }
}

pub(super) fn verdict(row: &Row, at: usize) -> rusqlite::Result<Option<Verdict>> {
    let code = row.get_ref(at)?.as_str_or_null()?;
    Ok(Verdict::ALL.into_iter().find(|it| Some(it.code()) == code))
}

/// In the order in which they came.
pub(super) fn select(
    db: &Connection,
    condition: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<Entry>> {
    let sql = format!(
        "SELECT number, homework, problem, student, is_trial, received_ms, utc_offset_s, bytes, stage,
            verdict, score, per_cent, per_cent_seen, basis, verdict_on_samples, is_unbuilt, source_hash
        FROM attempts WHERE {condition} ORDER BY number"
    );
    db.prepare_cached(&sql)?.query_map(values, Entry::from)?.collect()
}

fn select_own<'i>(
    db: &Connection,
    homework: &str,
    ids: impl Iterator<Item = &'i StudentId>,
) -> rusqlite::Result<Vec<Entry>> {
    let mut all = Vec::new();
    for id in ids {
        all.extend(select(db, "student = ? AND homework = ?", [id.as_str(), homework])?);
    }
    all.sort_by_key(|it| it.attempt.number);
    Ok(all)
}

impl Store {
    /// Gives its number once it is on the disk. `admit` sees the earlier attempts at the homework under
    /// any of the student's `ids`, and no other can come between.
    pub(crate) fn add<'i, E>(
        &self,
        new: &NewAttempt,
        ids: impl Iterator<Item = &'i StudentId>,
        admit: impl FnOnce(&[Entry]) -> Result<(), E>,
    ) -> Result<Result<i64, E>, StoreError> {
        let NewAttempt { homework, problem, student, is_trial, received, files } = new;
        self.write(Outlasts::PowerCut, |db| {
            if let Err(why) = admit(&select_own(db, homework, ids)?) {
                return Ok(Err(why));
            }
            let bytes: usize = files.iter().map(|file| file.bytes.len()).sum();
            let (time, offset) = (received.at.as_millisecond(), received.offset.seconds());
            let sql = "INSERT INTO attempts (homework, problem, student, is_trial, received_ms, utc_offset_s, bytes)
                VALUES (?, ?, ?, ?, ?, ?, ?)";
            let values = params![homework, problem.as_str(), student.as_str(), is_trial, time, offset, bytes as i64];
            let number = db.prepare_cached(sql)?.insert(values)?;
            let mut upload = db.prepare_cached("INSERT INTO uploads VALUES (?, ?, ?, ?)")?;
            for (place, file) in (0..).zip(*files) {
                upload.execute(params![number, place, file.name(), file.bytes])?;
            }
            Ok(Ok(number))
        })
    }

    pub(crate) fn entry(&self, number: i64) -> Result<Option<Entry>, StoreError> {
        self.read(|db| Ok(select(db, "number = ?", [number])?.pop()))
    }

    /// Everyone's, with the staff's trials.
    pub(crate) fn entries(&self, homework: &str) -> Result<Vec<Entry>, StoreError> {
        self.read(|db| select(db, "homework = ?", [homework]))
    }

    /// Those of one student, who has had these `ids`.
    pub(crate) fn entries_of<'i>(
        &self,
        homework: &str,
        ids: impl Iterator<Item = &'i StudentId>,
    ) -> Result<Vec<Entry>, StoreError> {
        self.read(|db| select_own(db, homework, ids))
    }

    pub(crate) fn first_accepted(
        &self,
        homework: &str,
        problem: &ProblemId,
        most: u32,
    ) -> Result<Vec<Entry>, StoreError> {
        let first = "number IN (SELECT number FROM attempts
            WHERE homework = ? AND problem = ? AND verdict = ? ORDER BY number LIMIT ?)";
        let values = params![homework, problem.as_str(), Verdict::Accepted.code(), most];
        self.read(|db| select(db, first, values))
    }

    pub(crate) fn judge_errors(&self) -> Result<Vec<Entry>, StoreError> {
        self.read(|db| select(db, "verdict = ?", [Verdict::JudgeError.code()]))
    }

    pub(crate) fn files(&self, number: i64) -> Result<Vec<UploadedFile>, StoreError> {
        self.read(|db| {
            let mut all = db.prepare_cached(
                "SELECT name, content FROM uploads WHERE attempt = ? ORDER BY place",
            )?;
            all.query_map([number], |row| {
                Ok(UploadedFile::new(row.get_ref(0)?.as_str()?, row.get(1)?))
            })?
            .collect()
        })
    }

    pub(crate) fn file_names(&self, number: i64) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT name FROM uploads WHERE attempt = ? ORDER BY place";
        self.read(|db| db.prepare_cached(sql)?.query_map([number], |row| row.get(0))?.collect())
    }
}

#[cfg(test)]
mod tests {
    use axum::http::StatusCode;

    use super::*;
    use crate::refusal::Refusal;

    #[test]
    fn a_full_disk_refuses_an_attempt_whole_and_takes_the_next_once_there_is_room() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::create(root.path()).unwrap();
        let files = [UploadedFile::new("a.c", vec![b'x'; 1 << 20])];
        let (problem, student) = (&ProblemId::new("p"), &StudentId::new("student-01"));
        let new = NewAttempt {
            homework: "hw1",
            problem,
            student,
            is_trial: false,
            received: Receipt::now(),
            files: &files,
        };
        store.limit_pages(50);
        let refusal =
            Refusal::from(store.add(&new, [student].into_iter(), |_| Ok::<_, ()>(())).unwrap_err());
        assert_eq!(refusal.status, StatusCode::INSUFFICIENT_STORAGE);
        assert!(refusal.fault.unwrap().ends_with("free some space on its disk"));
        assert!(store.entries("hw1").unwrap().is_empty());
        store.limit_pages(5000);
        let number = store.add(&new, [student].into_iter(), |_| Ok::<_, ()>(())).unwrap().unwrap();
        assert_eq!(store.files(number).unwrap()[0].bytes, files[0].bytes);
    }
}
