//! CSV files and fields that a spreadsheet opens without running or altering anything.

use csv::QuoteStyle;
use rookery_files::{csv_text, inert};
use rookery_results::Student;

use crate::show;

/// The file that holds these records, whose texts have been through [`text`].
pub(crate) fn for_excel(records: &[Vec<String>]) -> String {
    // Without the mark, Excel reads the file in the system's legacy encoding.
    csv_text(records, "\u{feff}", QuoteStyle::Necessary)
}

/// The two fields with which a student's record starts: the ID and the name.
pub(crate) fn student(student: &Student) -> Vec<String> {
    vec![text(student.id.as_str()), text(student.name.as_deref().unwrap_or_default())]
}

/// A field that a spreadsheet shows as it is.
pub(crate) fn text(field: &str) -> String {
    let field = show::line(field);
    if would_be_altered(&field) {
        // The one way to make a CSV cell text without adding to what it shows.
        return format!("=\"{field}\"");
    }
    inert(&field)
}

/// Whether Excel would take this for a number or a date, and show something else: `007` as 7,
/// twelve digits as 2.02E+11, `3-12` as a day in March.
fn would_be_altered(field: &str) -> bool {
    let numeric = field.starts_with(|c: char| c.is_ascii_digit())
        && field.chars().all(|c| c.is_ascii_digit() || ".-/:eE".contains(c));
    let kept = field.len() <= 11 && field.parse::<u64>().is_ok_and(|it| it.to_string() == field);
    numeric && !kept
}
