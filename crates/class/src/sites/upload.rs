//! The files that go back to a course site.

use std::collections::{BTreeSet, HashMap};

use csv::QuoteStyle;
use rookery_files::{csv_text, inert};
use rookery_results::gradebook::Gradebook;
use rookery_results::{Results, Sheet, Site, StudentId};

use super::feedback::{Entries, Feedback, pack};
use super::{canvas, moodle};

/// The columns that a site shows but does not match by, so that they may be made harmless.
const WORDS: [&str; 6] = ["Student", "LastName", "FirstName", "Last Name", "First Name", "Section"];

/// What a teacher uploads. One who is held has no part in it.
pub struct Upload {
    /// The site's own grade sheet, with one column filled in. It has no blank, which would clear a
    /// grade.
    pub grades: String,
    /// A zip. `None` if the site takes none, or nothing came from it.
    pub feedback: Option<Vec<u8>>,
    /// What the teacher must do by hand, since the site would not take it.
    pub remarks: Vec<String>,
}

/// The cells of a row of the sheet, and its grade.
type Line<'a> = (&'a [String], String);

/// `None` unless these are the marks of a whole homework that has a sheet.
pub fn upload(results: &Results, feedback: &dyn Feedback) -> Option<Upload> {
    let homework = results.homework.as_ref()?;
    let sheet = homework.sheet.as_ref().filter(|_| !results.is_partial())?;
    let (gradebook, site) = (Gradebook::new(results), sheet.site);
    let settled = gradebook.rows.iter().filter(|row| row.held.is_empty());
    let rows: HashMap<_, _> = settled.map(|row| (&row.student.id, row)).collect();
    let (mut lines, mut entries, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
    for (id, cells) in &sheet.rows {
        let Some(&row) = rows.get(id) else { continue };
        if let Some(points) = row.points {
            let grade = site.grade(points, results.points());
            remarks.extend((grade < points).then(|| {
                format!(
                    "{} takes no more than {grade}, so {id} gets that there, and not {points}",
                    site.name()
                )
            }));
            lines.push((&cells[..], grade.to_string()));
        } else if row.is_excused && site == Site::Canvas {
            lines.push((&cells[..], canvas::EXCUSED.to_owned()));
        }
        let key = &cells[sheet.key_column()];
        entries.extend(match site {
            Site::Moodle if sheet.teams.is_none() => moodle::feedback(row, key, feedback),
            Site::Canvas => canvas::feedback(row, homework.by_hand.work.get(id), key, feedback),
            _ => Entries::new(),
        });
    }
    if let Some(teams) = &sheet.teams {
        let mut unreached: BTreeSet<_> = results
            .submissions
            .iter()
            .map(|it| &it.student)
            .chain(homework.by_hand.work.keys())
            .collect();
        for team in teams {
            // A page would reach a member who is held, too.
            let members: Option<Vec<_>> =
                team.members.iter().map(|id| rows.get(id).copied()).collect();
            if let Some(members) = members.filter(|members| !members.is_empty()) {
                entries.extend(moodle::team_feedback(team, &members, feedback));
            }
            team.members.iter().for_each(|id| _ = unreached.remove(id));
        }
        let unreached = Vec::from_iter(unreached.into_iter().map(StudentId::as_str)).join(", ");
        remarks.extend((!unreached.is_empty()).then(|| {
            format!("Moodle takes feedback only for a team that handed in; send {unreached} their pages from feedback/")
        }));
    }
    let feedback = (!entries.is_empty()).then(|| pack(entries));
    Some(Upload { grades: grades(sheet, &lines), feedback, remarks })
}

/// It has no byte-order mark, with which an importer would not know the first heading.
fn grades(sheet: &Sheet, lines: &[Line]) -> String {
    let record = |(cells, grade): &Line| {
        let cell = |(at, text): (usize, &String)| match sheet.site {
            _ if at == sheet.column => grade.clone(),
            Site::Moodle if at == 1 => inert(text),
            Site::Moodle if at > sheet.column => moodle::FAR_AHEAD.to_owned(),
            _ if WORDS.contains(&sheet.headings[at].as_str()) => inert(text),
            _ => text.clone(),
        };
        cells.iter().enumerate().map(cell).collect()
    };
    let records: Vec<_> =
        [sheet.headings.clone()].into_iter().chain(lines.iter().map(record)).collect();
    let quotes =
        if sheet.site == Site::Blackboard { QuoteStyle::Always } else { QuoteStyle::Necessary };
    csv_text(&records, "", quotes)
}

/// The grades in a file that [`upload`] made of this sheet, or of an earlier export of it, each with
/// the site's own ID for its student.
pub fn grades_in(upload: &[u8], sheet: &Sheet) -> Vec<(String, String)> {
    let mut reader = csv::Reader::from_reader(upload);
    let headings = reader.headers().cloned().unwrap_or_default();
    // A homework may be renamed on the site, but an upload has only the one column to fill.
    let key = headings.iter().position(|it| it == sheet.headings[sheet.key_column()]);
    let grade = headings.len().checked_sub(sheet.headings.len() - sheet.column);
    let pair = |record: csv::StringRecord| {
        Some((
            record.get(key?)?.to_owned(),
            record.get(grade?).filter(|it| !it.is_empty())?.to_owned(),
        ))
    };
    reader.into_records().flatten().filter_map(pair).collect()
}
