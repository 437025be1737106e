//! Members, invitations, passwords and sign-ins.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};
use rookery_results::{Student, StudentId};
use rusqlite::{Connection, OptionalExtension, params};

use super::database::{Outlasts, Store, StoreError};
use crate::secrets::{digest, new_token};

/// One person's further sign-ins end their oldest.
const MOST_SIGN_INS: u32 = 50;

impl Store {
    pub(crate) const SIGN_IN_LASTS: SignedDuration = SignedDuration::from_hours(30 * 24);

    pub(super) fn members(&self) -> Result<Vec<Student>, StoreError> {
        self.read(|db| {
            let mut all = db.prepare("SELECT id, name FROM members ORDER BY rowid")?;
            all.query_map([], |row| {
                Ok(Student { id: StudentId::new(row.get::<_, String>(0)?), name: row.get(1)? })
            })?
            .collect()
        })
    }

    pub(crate) fn set_members(&self, members: &[Student]) -> Result<(), StoreError> {
        if self.members()? == members {
            return Ok(());
        }
        self.write(Outlasts::Crash, |db| {
            db.execute("DELETE FROM members", [])?;
            let mut insert = db.prepare("INSERT INTO members VALUES (?, ?)")?;
            members
                .iter()
                .try_for_each(|it| insert.execute(params![it.id.as_str(), it.name]).map(drop))
        })
    }

    /// Those who have a password.
    pub(crate) fn joined(&self) -> Result<HashSet<String>, StoreError> {
        self.read(|db| {
            db.prepare("SELECT person FROM accounts")?.query_map([], |row| row.get(0))?.collect()
        })
    }

    /// A new token for each. To `renew` ends their earlier ones, their password and their sign-ins.
    pub(crate) fn invite(&self, people: &[&str], renew: bool) -> Result<Vec<String>, StoreError> {
        self.write(Outlasts::PowerCut, |db| {
            let invite = |person: &&str| {
                for table in ["invitations", "accounts", "sign_ins"].iter().filter(|_| renew) {
                    db.prepare_cached(&format!("DELETE FROM {table} WHERE person = ?"))?
                        .execute([person])?;
                }
                let token = new_token();
                db.prepare_cached("INSERT INTO invitations VALUES (?, ?)")?
                    .execute([&*digest(&token), person])?;
                Ok(token)
            };
            people.iter().map(invite).collect()
        })
    }

    /// Whom an invitation is for, while it is good.
    pub(crate) fn invited(&self, token: &str) -> Result<Option<String>, StoreError> {
        self.read(|db| invited(db, token))
    }

    /// Uses up all of a person's invitations, and gives the token of their first sign-in.
    pub(crate) fn join(
        &self,
        token: &str,
        password_hash: &str,
    ) -> Result<Option<String>, StoreError> {
        self.write(Outlasts::PowerCut, |db| {
            let Some(person) = invited(db, token)? else { return Ok(None) };
            db.execute("DELETE FROM invitations WHERE person = ?", [&person])?;
            db.execute("INSERT INTO accounts VALUES (?, ?)", [&person, password_hash])?;
            sign_in(db, &person).map(Some)
        })
    }

    pub(crate) fn password_hash(&self, person: &str) -> Result<Option<String>, StoreError> {
        self.read(|db| password_hash(db, person))
    }

    /// Gives a token, unless the password has been ended since it was `checked` against this hash.
    pub(crate) fn sign_in(
        &self,
        person: &str,
        checked: &str,
    ) -> Result<Option<String>, StoreError> {
        self.write(Outlasts::Crash, |db| {
            let stands = password_hash(db, person)?.is_some_and(|hash| hash == checked);
            stands.then(|| sign_in(db, person)).transpose()
        })
    }

    /// Whose sign-in this is, while it lasts.
    pub(crate) fn signed_in(&self, token: &str) -> Result<Option<String>, StoreError> {
        let (sql, now) =
            ("SELECT person FROM sign_ins WHERE digest = ? AND expires_ms > ?", Timestamp::now());
        self.read(|db| {
            db.prepare_cached(sql)?
                .query_row(params![digest(token), now.as_millisecond()], |row| row.get(0))
                .optional()
        })
    }

    pub(crate) fn sign_out(&self, token: &str) -> Result<(), StoreError> {
        self.write(Outlasts::PowerCut, |db| {
            db.execute("DELETE FROM sign_ins WHERE digest = ?", [digest(token)]).map(drop)
        })
    }
}

fn invited(db: &Connection, token: &str) -> rusqlite::Result<Option<String>> {
    let sql = "SELECT person FROM invitations WHERE digest = ? AND person NOT IN (SELECT person FROM accounts)";
    db.prepare_cached(sql)?.query_row([digest(token)], |row| row.get(0)).optional()
}

fn password_hash(db: &Connection, person: &str) -> rusqlite::Result<Option<String>> {
    db.query_row("SELECT password_hash FROM accounts WHERE person = ?", [person], |row| row.get(0))
        .optional()
}

fn sign_in(db: &Connection, person: &str) -> rusqlite::Result<String> {
    let (token, expires) = (new_token(), Timestamp::now() + Store::SIGN_IN_LASTS);
    db.execute(
        "INSERT INTO sign_ins VALUES (?, ?, ?)",
        params![digest(&token), person, expires.as_millisecond()],
    )?;
    let oldest = "DELETE FROM sign_ins WHERE rowid IN
        (SELECT rowid FROM sign_ins WHERE person = ? ORDER BY expires_ms DESC LIMIT -1 OFFSET ?)";
    db.execute(oldest, params![person, MOST_SIGN_INS])?;
    Ok(token)
}
