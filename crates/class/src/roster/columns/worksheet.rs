//! Moodle's grading worksheet, which is known by its cells, whatever the language of its headings.

use std::collections::HashSet;

use super::{Columns, GROUPS, has_digit};
use crate::roster::index::key;
use crate::roster::spreadsheet::Row;

/// `Class 1` and `Class 2` look like Moodle's participants.
const CLASSES: [&str; 6] = ["class", "section", "cohort", "班级", "行政班", "教学班"];

impl Columns {
    /// A Moodle worksheet's headings are in the teacher's language, but its first columns are
    /// always the participant and the name. Any other may be the group.
    pub(super) fn read_as_worksheet(&mut self, headings: &Row, below: &[Row]) {
        let others = 2..headings.cells.len();
        let has_addresses =
            |at: &usize| below.iter().all(|row| row.cell(*at).is_some_and(|it| it.contains('@')));
        let addresses: Vec<_> = others.clone().filter(has_addresses).collect();
        if self.name.is_empty() && are_distinct_mostly(below, 1) {
            self.name = vec![1];
        }
        if self.groups.is_empty() && key(&headings.cells[0]) != "identifier" {
            let has_words = |at: &usize| {
                below
                    .iter()
                    .filter_map(|row| row.cell(*at))
                    .all(|it| it.contains(char::is_alphabetic))
            };
            self.groups = others.filter(|at| !addresses.contains(at) && has_words(at)).collect();
            self.groups_are_guessed = true;
        }
        self.ids.extend([0].iter().chain(&addresses));
        self.logins.extend(addresses);
        (self.participant, self.headings) = (Some(0), headings.cells.clone());
    }

    pub(crate) fn put_participant_last(&mut self) {
        self.ids.sort_by_key(|&column| Some(column) == self.participant);
    }

    pub(crate) fn participant<'a>(&self, row: &'a Row) -> Option<&'a str> {
        row.cell(self.participant?)
    }
}

/// The word and the number of `Participant 71`, in any language.
pub(crate) fn participant_parts(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = word.chars().filter(|c| c.is_alphabetic()).count() >= 3 && !has_digit(word);
    (is_word && word.len() < cell.len()).then(|| (word, &cell[word.len()..]))
}

/// The first row below the headings, if this is a Moodle worksheet: a table of five columns or
/// more, whose first is one word with a number each.
pub(super) fn worksheet_start(rows: &[Row]) -> Option<usize> {
    let word = |row: &'_ Row| Some(participant_parts(row.cell(0)?)?.0.to_owned());
    let first = rows.iter().position(|row| word(row).is_some() && row.filled() > 1)?;
    let headings = &rows[first.checked_sub(1)?];
    let heading = key(&headings.cells[0]);
    let is_wide = heading == "identifier"
        || (headings.filled() >= 5 && ![&CLASSES[..], &GROUPS].concat().contains(&&*heading));
    // `student-01` is a login, and `CSE2023001` an ID.
    let is_moodles = |word: &String| {
        !word.starts_with(char::is_lowercase)
            && !word.ends_with(|c: char| c == '-' || c == '_' || c.is_uppercase())
    };
    let own = word(&rows[first]).filter(is_moodles)?;
    let mut below =
        rows[first..].iter().filter(|row| row.filled() > 1 && row.cells != headings.cells);
    let mut seen = HashSet::new();
    (is_wide && below.all(|row| word(row).as_ref() == Some(&own) && seen.insert(row.cell(0))))
        .then_some(first)
}

/// Names are, but for a few namesakes; a status is not.
fn are_distinct_mostly(rows: &[Row], column: usize) -> bool {
    let values: HashSet<_> = rows.iter().filter_map(|row| row.cell(column)).collect();
    values.len() * 2 >= rows.len()
}
