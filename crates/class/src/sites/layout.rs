//! Finding things in a site's grade sheet.

use rookery_course::{Assignment, Stamp};
use rookery_files::Error;
use rookery_results::{Site, StudentId};

use crate::roster::{Row, Table, key};

/// Where things are in a sheet.
pub(super) struct Layout<'t> {
    pub(super) site: Site,
    /// The columns by which the site knows a row, and any others that it insists on.
    pub(super) kept: Vec<usize>,
    /// The column of the homework's points.
    pub(super) grade: usize,
    /// What the site takes for full marks, as the sheet has it.
    pub(super) maximum: Option<&'t str>,
    /// What else a row says. It is given the row's grade, which may be a word for something else.
    pub(super) read: Reader<'t>,
}

type Reader<'t> = Box<dyn Fn(&Row, &mut SiteRow) + 't>;

impl<'t> Layout<'t> {
    /// Of a sheet that holds nothing but grades.
    pub(super) fn new(
        site: Site,
        kept: Vec<usize>,
        grade: usize,
        maximum: Option<&'t str>,
    ) -> Self {
        Self { site, kept, grade, maximum, read: Box::new(|_, _| ()) }
    }
}

/// What a sheet says of one student.
#[derive(Debug, Default)]
pub struct SiteRow {
    pub student: StudentId,
    /// What the homework's column holds now.
    pub grade: Option<String>,
    /// Whether the site would pass over a new one.
    pub is_locked: bool,
    pub handed: Handed,
    /// When their work came.
    pub time: Option<Stamp>,
    /// Those that are theirs alone.
    pub deadlines: Vec<Stamp>,
    /// Whether the site does not take their work for late, by whatever deadline and zone it has.
    pub seems_in_time: bool,
}

/// Whether a student handed in.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum Handed {
    /// They did not, or the sheet does not say.
    #[default]
    Untold,
    In,
    /// They began to, and these are the site's words for that.
    Unfinished(String),
}

impl SiteRow {
    /// Its grade, if that is a number.
    pub fn points(&self) -> Option<f64> {
        number(self.grade.as_deref()?)
    }
}

impl Table {
    /// The columns with these headings, in the order that the site wants, whatever theirs is here.
    pub(super) fn headed(&self, known: &[&str]) -> Vec<usize> {
        let place = |name: &&str| self.columns.headings.iter().position(|it| key(it) == *name);
        known.iter().filter_map(place).collect()
    }

    /// The first figure after `mark` in a column's heading.
    pub(super) fn figure_after(&self, column: usize, mark: &str) -> Option<&str> {
        let (_, rest) = self.columns.headings[column].split_once(mark)?;
        rest.split([' ', '>', ']']).find(|word| word.contains(char::is_numeric))
    }

    /// `title` gives the title in a heading, if it is that of a column of grades.
    pub(super) fn grade_column(
        &self,
        assignment: &Assignment,
        title: impl Fn(&str) -> Option<&str>,
    ) -> Result<usize, Error> {
        let headings = self.columns.headings.iter().enumerate();
        let all: Vec<_> = headings.filter_map(|(at, it)| Some((at, it, title(it)?))).collect();
        let wanted = assignment
            .column
            .as_ref()
            .map_or(vec![&assignment.title, &assignment.id], |it| vec![it]);
        let squeezed = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
        let named = |name: &&String| -> Vec<_> {
            let fits = |it: &&(_, &String, &str)| {
                [it.1, it.2].iter().any(|own| squeezed(own) == squeezed(name))
            };
            all.iter().filter(fits).collect()
        };
        let (fault, choices) = match wanted.iter().map(named).find(|found| !found.is_empty()) {
            Some(found) if found.len() == 1 => return Ok(found[0].0),
            Some(found) => ("several columns are", found.iter().map(|it| it.1.as_str()).collect()),
            None => ("no column is", all.iter().map(|it| it.2).collect::<Vec<_>>()),
        };
        let cure = match &choices[..] {
            [] => "make the assignment on the site, and export the sheet again".to_owned(),
            _ => format!("set the homework's `column` to one of: {}", choices.join(", ")),
        };
        Err(self.error(format!("{fault} called `{}`; {cure}", wanted[0])))
    }

    pub(super) fn error(&self, message: String) -> Error {
        let headings = self.rows.iter().find(|row| row.cells == self.columns.headings);
        Error::at_line(&self.path, headings.map_or(1, |row| row.line), message)
    }
}

/// With a decimal point or a decimal comma. A comma before three last digits marks thousands.
pub(super) fn number(text: &str) -> Option<f64> {
    let (whole, fraction) =
        text.rsplit_once(['.', ',']).filter(|it| it.1.len() != 3).unwrap_or((text, "0"));
    format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().ok()
}
