//! The results of attempts, and what judging them again has changed.

use jiff::Timestamp;
use rookery_report::json;
use rookery_results::{Results, Verdict};
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, params};

use super::database::{Outlasts, Store, StoreError};
use super::entries::{Entry, Stage, select, verdict};

/// An attempt has a result of each kind, or of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Run {
    AllTests,
    /// For a homework that reveals nothing of the others.
    Samples,
}

/// An attempt that fared otherwise when it was judged again.
pub(crate) struct Change {
    pub(crate) entry: Entry,
    pub(crate) at: Timestamp,
    pub(crate) before: (Verdict, Option<f64>),
    pub(crate) after: (Verdict, Option<f64>),
}

impl Store {
    /// `results` have the attempt as their one submission.
    pub(crate) fn record(
        &self,
        number: i64,
        results: &Results,
        stage: Stage,
        basis: &str,
    ) -> Result<(), StoreError> {
        let (result, json) = (&results.submissions[0], text(results));
        let (code, score) =
            (result.verdict.code(), result.score.filter(|_| stage >= Stage::Scored));
        self.write(Outlasts::Crash, |db| {
            let changed = "INSERT INTO changes SELECT number, ?2, verdict, score, ?3, ?4 FROM attempts
                WHERE number = ?1 AND stage >= ?5 AND (verdict IS NOT ?3 OR score IS NOT ?4)";
            let now = Timestamp::now().as_millisecond();
            db.prepare_cached(changed)?.execute(params![number, now, code, score, Stage::Scored as i64])?;
            let update = "UPDATE attempts SET stage = ?, verdict = ?, score = ?, per_cent = ?, per_cent_seen = ?, basis = ?,
                is_unbuilt = ?, source_hash = ? WHERE number = ?";
            let (per_cent, is_seen) = result.per_cent.map(|it| (it.score, it.is_seen)).unzip();
            db.prepare_cached(update)?.execute(params![stage as i64, code, score, per_cent, is_seen, basis, result.is_unbuilt(), result.source_hash, number])?;
            keep(db, number, Run::AllTests, &json)
        })
    }

    pub(crate) fn record_samples(&self, number: i64, results: &Results) -> Result<(), StoreError> {
        let (result, json) = (&results.submissions[0], text(results));
        let code = result.verdict.code();
        self.write(Outlasts::Crash, |db| {
            db.execute(
                "UPDATE attempts SET verdict_on_samples = ?, is_unbuilt = iif(verdict IS NULL, ?, is_unbuilt) WHERE number = ?",
                params![code, result.is_unbuilt(), number],
            )?;
            keep(db, number, Run::Samples, &json)
        })
    }

    pub(crate) fn results(&self, number: i64, run: Run) -> Result<Option<Results>, StoreError> {
        let sql = "SELECT json FROM results WHERE attempt = ? AND samples_only = ?";
        let parse = |row: &rusqlite::Row| {
            let unreadable =
                |why| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, Box::new(why));
            json::parse(row.get_ref(0)?.as_bytes()?).map_err(unreadable)
        };
        self.read(|db| {
            db.prepare_cached(sql)?
                .query_row(params![number, run == Run::Samples], parse)
                .optional()
        })
    }

    /// The latest first.
    pub(crate) fn changes(&self, most: u32) -> Result<Vec<Change>, StoreError> {
        let sql =
            "SELECT attempt, at_ms, old_verdict, old_score, new_verdict, new_score FROM changes
            ORDER BY rowid DESC LIMIT ?";
        self.read(|db| {
            let change = |row: &rusqlite::Row| {
                let entry = select(db, "number = ?", [row.get::<_, i64>(0)?])?.pop();
                Ok(Change {
                    entry: entry.ok_or(rusqlite::Error::QueryReturnedNoRows)?,
                    at: Timestamp::from_millisecond(row.get(1)?).unwrap_or_default(),
                    before: (verdict(row, 2)?.unwrap_or_default(), row.get(3)?),
                    after: (verdict(row, 4)?.unwrap_or_default(), row.get(5)?),
                })
            };
            db.prepare_cached(sql)?.query_map([most], change)?.collect()
        })
    }
}

fn keep(db: &Connection, number: i64, run: Run, json: &str) -> rusqlite::Result<()> {
    let mut replace = db.prepare_cached("REPLACE INTO results VALUES (?, ?, ?)")?;
    replace.execute(params![number, run == Run::Samples, json]).map(drop)
}

fn text(results: &Results) -> String {
    let mut bytes = Vec::new();
    json::results(&mut bytes, results, None).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}
