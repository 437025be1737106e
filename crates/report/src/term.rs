//! The term's totals: what its formats share, its CSV and its folder.

use std::path::Path;

use rookery_files::{Error, Staging};
use rookery_results::gradebook::term::{Column, Entry, State, Term};

use crate::spreadsheet::{for_excel, student, text};
use crate::{html, json, show, standing};

/// A sentence, with the cure, on each homework whose marks cannot be relied on.
pub fn doubts(term: &Term) -> Vec<String> {
    let on = |homework: &Column| {
        let id = &homework.id;
        let state = match homework.state {
            State::Graded => None,
            State::Ungraded => Some("is ungraded, and does not count yet"),
            State::Partial => Some("is partly graded, and does not count yet"),
            State::Incomplete => {
                Some("is partly graded: Judge Errors leave students without a total")
            }
            State::Outdated => Some("was graded before its definition or its tests changed"),
        };
        let absent = term.absent_from(homework);
        let absent = (!absent.is_empty()).then(|| {
            format!(
                "{id} has no row for {}, so they earn 0 in it; if they have another ID there, set a `roster` and grade again",
                show::some_of(absent.iter().map(|student| &student.id), 8)
            )
        });
        let spared = term.spared_by_dropping(homework);
        let spared = (!spared.is_empty()).then(|| {
            format!(
                "{id} is dropped for {}, and with it an override that lowers the mark; if that is a penalty which must count, adjust their total by hand",
                show::some_of(spared.iter().map(|student| &student.id), 8)
            )
        });
        state
            .map(|state| format!("{id} {state}; run `grader grade {id}`"))
            .into_iter()
            .chain(absent)
            .chain(spared)
    };
    term.homeworks.iter().flat_map(on).collect()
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
                Entry::Open => "Judge Error",
            };
            Some(format!("{id}: {word}"))
        });
        let notes = text(&notes.collect::<Vec<_>>().join(" | "));
        record.extend([show::or_blank(row.total.map(|total| total.value)), notes]);
        records.push(record);
    }
    for_excel(&records)
}

/// Writes `index.html`, `gradebook.csv` and `term.json`.
pub fn write_folder(term: &Term, dir: &Path) -> Result<(), Error> {
    let mut staging = Staging::new(dir)?;
    staging.add("index.html", html::term(term))?;
    staging.add("gradebook.csv", csv(term))?;
    staging.add("term.json", json::term(term))?;
    staging.publish()
}

/// Such as `hw1 /50`.
pub(crate) fn heading(homework: &Column) -> String {
    format!("{} /{}", homework.id, standing::worth(homework.points))
}

/// An entry as tables show it.
pub(crate) fn cell(entry: &Entry) -> String {
    match entry {
        Entry::Earned(points) => points.to_string(),
        Entry::Dropped(points) => format!("{points}*"),
        Entry::Excused => "excused".into(),
        Entry::Ungraded => "-".into(),
        Entry::Open => "JE".into(),
    }
}

/// What the total and the signs mean.
pub(crate) fn legend(term: &Term) -> String {
    let dropped = if term.drop_lowest > 0 { " * dropped, as the lowest share." } else { "" };
    format!("The total is per cent of the points that count.{dropped}")
}
