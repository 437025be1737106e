//! Finding the students among the rows of a table.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rookery_files::{Decoder, Error};
use rookery_results::{Student, StudentId};

use super::columns::Columns;
use super::spreadsheet::{self, Row};

/// A roster or a site's sheet, with its students found.
pub(crate) struct Table {
    pub(crate) path: PathBuf,
    pub(crate) rows: Vec<Row>,
    pub(crate) columns: Columns,
    /// Each with the place of its row.
    pub(crate) students: Vec<(usize, Student)>,
    /// Those of Canvas's own Test Student.
    pub(crate) test_accounts: Vec<String>,
}

impl Table {
    /// Moodle numbers its participants anew for each homework, so in a homework's `sheet` that
    /// number is a student's ID only for want of any other.
    pub(crate) fn read(
        path: &Path,
        is_sheet: bool,
        decoder: &Decoder,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let rows = spreadsheet::read(path, decoder, warnings)?;
        let (mut columns, first) = Columns::find(&rows);
        if is_sheet {
            columns.put_participant_last();
        }
        let file = path.file_name().unwrap_or_default().display();
        let (mut students, mut test_accounts) = (Vec::new(), Vec::new());
        let mut seen = HashMap::new();
        for (at, row) in rows.iter().enumerate().skip(first) {
            let refuse = |message: String| Error::at_line(path, row.line, message);
            // A Canvas gradebook has these between its headings and its students.
            if row.cells.iter().any(|cell| ["Points Possible", "Manual Posting"].contains(&&**cell))
            {
                continue;
            }
            if columns.is_test_student(row) {
                test_accounts.extend(columns.canvas_account(row).map(str::to_owned));
                continue;
            }
            if columns.is_remark(row) {
                let (line, text) = (row.line, row.cells.join(" "));
                warnings.push(format!("{file}:{line}: `{}` is not read as a student", text.trim()));
                continue;
            }
            if let Some(heading) = columns.doubled_id(row) {
                return Err(refuse(format!(
                    "two columns are headed `{heading}`; put each student on a line of their own"
                )));
            }
            let (Some(id), name) = (columns.id(row), columns.name(row)) else {
                return Err(refuse("this student has no ID; fill it in, or remove the row".into()));
            };
            let id = id.as_str();
            if is_rounded(id) {
                let cure = "format the column as text, enter the IDs again and save";
                return Err(refuse(format!("the spreadsheet rounded an ID to `{id}`; {cure}")));
            }
            let student = Student { id: StudentId::new(id), name: name.filter(|name| name != id) };
            match seen.get(id) {
                Some((_, earlier)) if *earlier == student => {}
                Some((line, _)) => {
                    return Err(refuse(format!("`{id}` is also the ID on line {line}; mend one")));
                }
                None => {
                    seen.insert(id.to_owned(), (row.line, student.clone()));
                    students.push((at, student));
                }
            }
        }
        if students.is_empty() {
            let form = "write a line `id,name`, then one line for each student";
            return Err(Error::new(path, format!("this roster lists nobody; {form}")));
        }
        Ok(Self { path: path.to_owned(), rows, columns, students, test_accounts })
    }
}

/// Whether this is a long number as Excel shows it: `2.02301E+11`.
fn is_rounded(id: &str) -> bool {
    id.to_lowercase().contains("e+") && id.replace(',', ".").parse::<f64>().is_ok()
}
