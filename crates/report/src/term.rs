//! The term's totals: what its formats share, its CSV and its folder.

use std::path::Path;

use rookery_files::{Error, Staging};
use rookery_results::gradebook::term::{Column, Entry, Stale, State, Term};

use crate::spreadsheet::{for_excel, student, text};
use crate::{html, json, show};

/// A sentence, with the cure, on each homework whose marks cannot be relied on.
pub fn doubts(term: &Term) -> Vec<String> {
    let twins: Vec<_> =
        term.rows().iter().filter_map(|row| Some((row.student, row.twin?))).collect();
    let on = |homework: &Column| {
        let id = &homework.id;
        let state = match homework.state {
            State::Graded => None,
            State::Ungraded => Some("is ungraded, and does not count yet"),
            State::Partial => Some("is partly graded, and does not count yet"),
            State::Incomplete => Some("holds some marks, and those students have no total"),
            State::Outdated(Stale::Rules) => {
                Some("was graded before its definition changed, so there are no totals")
            }
            State::Outdated(Stale::Tests) => {
                Some("was graded before its problems or tests changed, so there are no totals")
            }
            State::Outdated(Stale::Downloads) => {
                Some("was graded before its work or its class changed, so there are no totals")
            }
            State::Outdated(Stale::Marks) => {
                Some("was graded before its marks by hand changed, so there are no totals")
            }
        };
        let mut absent = term.absent_from(homework);
        absent.retain(|student| twins.iter().all(|(own, _)| own.id != student.id));
        let absent = (!absent.is_empty()).then(|| {
            let absent = show::some_of(absent.iter().map(|student| &student.id), 8);
            format!("{id} has no row for {absent}, so they earn 0 in it, unless it lists them as `excused`")
        });
        state
            .map(|state| format!("{id} {state}; run `grader grade {id}`"))
            .into_iter()
            .chain(absent)
    };
    let twice = twins.first().map(|(one, other)| {
        format!(
            "{} have no total: one person may stand as two, as {} and {} are never in one homework; set a `roster` and grade again",
            show::some_of(twins.iter().map(|it| &it.0.id), 8),
            show::student(one),
            show::student(other)
        )
    });
    term.homeworks.iter().flat_map(on).chain(twice).collect()
}

/// A row per student: ID, name, the points of each homework, the total and notes. It is written
/// for Excel, as a class's gradebook is.
pub fn csv(term: &Term) -> String {
    let ids = || term.homeworks.iter().map(|homework| &homework.id);
    let mut records = vec![vec!["student".into(), "name".into()]];
    records[0].extend(ids().map(|id| text(id)).chain(["total".into(), "notes".into()]));
    for row in term.rows() {
        let mut record = student(row.student);
        record.extend(row.entries.iter().map(|entry| show::or_blank(entry.points())));
        let notes = ids().zip(&row.entries).filter_map(|(id, entry)| {
            let word = match entry {
                Entry::Earned(_) => return None,
                Entry::Dropped(_) => "dropped",
                Entry::Excused => "excused",
                Entry::Ungraded => "ungraded",
                Entry::Held => "held",
                Entry::Outdated => "outdated",
            };
            Some(format!("{id}: {word}"))
        });
        let notes = notes.chain(row.twin.map(|twin| format!("may be {}", twin.id)));
        let notes = text(&notes.collect::<Vec<_>>().join(" | "));
        record.extend([show::or_blank(row.total.map(|total| total.value)), notes]);
        records.push(record);
    }
    for_excel(&records)
}

/// Writes `index.html`, `gradebook.csv` and `term.json`.
pub fn write_folder(term: &Term, dir: &Path) -> Result<(), Error> {
    let mut staging = Staging::new(dir)?;
    staging.add("index.html", html::term(term, doubts(term), dir))?;
    staging.add("gradebook.csv", csv(term))?;
    staging.add("term.json", json::term(term))?;
    staging.publish()
}
