//! What a row of Moodle's worksheet says of a student's work and deadline, in any language.
//!
//! `Status` is parts joined by ` - `. The first is the work's state, and the only one with a date is
//! an extension. `Due date` is the middle one of three columns of dates, which appear once anyone
//! has an override.

use std::collections::HashMap;
use std::hash::Hash;

use rookery_course::{Assignment, Stamp};

use super::layout::{Handed, SiteRow};
use crate::roster::{Row, Table};

/// As [`key`](crate::roster::key) gives the heading.
const STATUS: [&str; 10] = [
    "status",
    "statut",
    "estado",
    "estatus",
    "stato",
    "статус",
    "状态",
    "狀態",
    "ステータス",
    "상태",
];

const NO: [&str; 9] = ["No", "Nein", "Non", "Não", "Nee", "Нет", "否", "いいえ", "아니오"];

pub(super) struct Statuses<'t> {
    status: Option<usize>,
    time: Option<usize>,
    due: Option<usize>,
    changeable: usize,
    /// The state of most who have work. In words that are not known, any other may be a draft.
    usual_state: Option<&'t str>,
    /// The class's deadline, for which `course.toml` speaks.
    usual_due: Option<&'t str>,
    /// Whether it is seen to say who is late.
    tells_lateness: bool,
}

impl<'t> Statuses<'t> {
    /// `grade` and `time` are the columns of those.
    pub(super) fn new(
        table: &'t Table,
        homework: &Assignment,
        grade: usize,
        time: Option<usize>,
    ) -> Self {
        let rows = || table.students.iter().map(|(at, _)| &table.rows[*at]);
        let headed = |names: &[&str]| table.headed(names).first().copied();
        let holds_dates = |at: &usize| rows().filter_map(|row| row.cell(*at)).all(has_year);
        let mut threes = (2..grade.saturating_sub(2)).rev().map(|at| [at, at + 1, at + 2]);
        let due =
            headed(&["duedate"]).or_else(|| Some(threes.find(|it| it.iter().all(holds_dates))?[1]));
        let (status, changeable) =
            (headed(&STATUS), headed(&["gradecanbechanged"]).unwrap_or(grade + 2));

        let with_work = rows().filter(|row| cell(row, time).is_some());
        let usual_state = commonest(with_work.filter_map(|row| parts(cell(row, status)?).next()));
        let mut dues = rows().filter_map(|row| cell(row, due));
        let at = |text: &str| Stamp::of(text).deadline(&homework.zone).map(|it| it.at);
        let is_the_courses = |text: &&str| {
            homework.due.as_ref().is_some_and(|due| at(text).as_ref() == Some(&due.at))
        };
        let usual_due = dues.clone().find(is_the_courses).or_else(|| commonest(&mut dues));
        let tells_lateness = rows()
            .filter_map(|row| cell(row, status))
            .any(|it| it.contains(" late") || it.contains("overdue"));
        Self { status, time, due, changeable, usual_state, usual_due, tells_lateness }
    }

    pub(super) fn read(&self, row: &Row, said: &mut SiteRow) {
        let mut parts = cell(row, self.status).into_iter().flat_map(parts);
        said.time = cell(row, self.time).map(Stamp::of);
        said.handed = match parts.next() {
            Some(state) if state.starts_with("Submitted") => Handed::In,
            Some(state) if state.starts_with("No submission") => Handed::Untold,
            Some(state) if ["Draft", "Reopened"].iter().any(|it| state.starts_with(it)) => {
                Handed::Unfinished(state.into())
            }
            _ if said.time.is_none() => Handed::Untold,
            Some(state) if Some(state) != self.usual_state => Handed::Unfinished(state.into()),
            _ => Handed::In,
        };

        let own_due = cell(row, self.due).filter(|&it| Some(it) != self.usual_due);
        said.deadlines = parts
            .filter(|it| has_year(it))
            .map(without_label)
            .chain(own_due)
            .map(Stamp::of)
            .collect();
        // An override that lifts the deadline leaves the cell blank, but so does one of another date,
        // and the status goes by the class's deadline under both.
        let is_late = cell(row, self.status).is_some_and(|it| it.contains(" late"));
        let may_be_lifted = self.usual_due.is_some() && cell(row, self.due).is_none();
        said.seems_in_time =
            said.time.is_some() && (may_be_lifted || (self.tells_lateness && !is_late));
        said.is_locked = row.cell(self.changeable).is_some_and(|word| NO.contains(&word));
    }
}

fn cell(row: &Row, column: Option<usize>) -> Option<&str> {
    row.cell(column?).filter(|&text| text != "-")
}

/// A spreadsheet may have lengthened the dashes.
fn parts(status: &str) -> impl Iterator<Item = &str> {
    status.split(" - ").flat_map(|part| part.split(" – "))
}

/// What follows `Extension granted until:`.
fn without_label(part: &str) -> &str {
    let split = part.split_once([':', '：']).filter(|(label, _)| !has_year(label));
    split.map_or(part, |(_, date)| date.trim())
}

fn has_year(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|it| it.len() == 4 && it.starts_with("20"))
}

/// `None` if there is a tie.
fn commonest<T: Copy + Eq + Hash>(all: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = HashMap::new();
    all.for_each(|it| *counts.entry(it).or_insert(0) += 1);
    let (&first, most) = counts.iter().max_by_key(|it| it.1)?;
    (counts.values().filter(|&count| count == most).count() == 1).then_some(first)
}
