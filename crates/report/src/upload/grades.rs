//! The site's own grade sheet, with one column filled in.

use csv::QuoteStyle;
use rookery_results::{Sheet, Site};

use super::Line;
use crate::spreadsheet;

/// The columns that a site shows but does not match by, so that they may be made harmless.
const WORDS: [&str; 6] = ["Student", "LastName", "FirstName", "Last Name", "First Name", "Section"];

/// It has no byte-order mark, with which an importer would not know the first heading.
pub(super) fn csv(sheet: &Sheet, lines: &[Line]) -> String {
    let is_words = |at: usize| match sheet.site {
        Site::Moodle => at == 1,
        _ => WORDS.contains(&sheet.headings[at].as_str()),
    };
    let record = |Line { cells, row }: &Line| {
        let cell = |(at, text): (usize, &String)| match row.points {
            _ if at != sheet.column && is_words(at) => spreadsheet::inert(text),
            _ if at != sheet.column => text.clone(),
            Some(points) => points.to_string(),
            None if row.is_excused && sheet.site == Site::Canvas => "EX".into(),
            None => String::new(),
        };
        cells.iter().enumerate().map(cell).collect()
    };
    let records: Vec<_> =
        [sheet.headings.clone()].into_iter().chain(lines.iter().map(record)).collect();
    let quotes =
        if sheet.site == Site::Blackboard { QuoteStyle::Always } else { QuoteStyle::Necessary };
    spreadsheet::file(&records, "", quotes)
}
