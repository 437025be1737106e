//! The files that go back to a course site.

use std::collections::HashMap;

use csv::QuoteStyle;
use rookery_files::{csv_text, inert};
use rookery_results::gradebook::{Gradebook, Row};
use rookery_results::{Results, Sheet, Site};

use super::feedback::{Entries, Feedback, pack};
use super::{canvas, moodle};

/// The columns that a site shows but does not match by, so that they may be made harmless.
const WORDS: [&str; 6] = ["Student", "LastName", "FirstName", "Last Name", "First Name", "Section"];

/// What a teacher uploads.
pub struct Upload {
    /// The site's own grade sheet, with one column filled in.
    pub grades: String,
    /// A zip. `None` if the site takes none, or nothing came from it.
    pub feedback: Option<Vec<u8>>,
}

/// `None` unless these are the marks of a whole homework that has a sheet.
pub fn upload(results: &Results, feedback: &dyn Feedback) -> Option<Upload> {
    let sheet = results.homework.as_ref()?.sheet.as_ref().filter(|_| !results.is_partial())?;
    let gradebook = Gradebook::new(results);
    let rows: HashMap<_, _> = gradebook.rows.iter().map(|row| (&row.student.id, row)).collect();
    let lines = sheet.rows.iter().filter_map(|(id, cells)| Some((&cells[..], *rows.get(id)?)));
    let account = sheet.headings.iter().position(|heading| heading == "ID");
    let entries = lines.clone().flat_map(|(cells, row)| match (sheet.site, account) {
        (Site::Moodle, _) => moodle::feedback(row, &cells[0], feedback),
        (Site::Canvas, Some(at)) => canvas::feedback(row, &cells[at], feedback),
        _ => Entries::new(),
    });
    let mut entries = entries.peekable();
    let feedback = entries.peek().is_some().then(|| pack(entries));
    Some(Upload { grades: grades(sheet, lines), feedback })
}

/// It has no byte-order mark, with which an importer would not know the first heading.
fn grades<'a>(sheet: &Sheet, lines: impl Iterator<Item = (&'a [String], &'a Row<'a>)>) -> String {
    let is_words = |at: usize| match sheet.site {
        Site::Moodle => at == 1,
        _ => WORDS.contains(&sheet.headings[at].as_str()),
    };
    let record = |(cells, row): (&[String], &Row)| {
        let cell = |(at, text): (usize, &String)| match row.points {
            _ if at != sheet.column && is_words(at) => inert(text),
            _ if at != sheet.column => text.clone(),
            Some(points) => points.to_string(),
            None if row.is_excused && sheet.site == Site::Canvas => "EX".into(),
            None => String::new(),
        };
        cells.iter().enumerate().map(cell).collect()
    };
    let records: Vec<_> = [sheet.headings.clone()].into_iter().chain(lines.map(record)).collect();
    let quotes =
        if sheet.site == Site::Blackboard { QuoteStyle::Always } else { QuoteStyle::Necessary };
    csv_text(&records, "", quotes)
}
