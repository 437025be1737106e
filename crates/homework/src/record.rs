//! `uploaded/HOMEWORK.toml`: every grade that Rookery has written for a site. It lies in the course,
//! and not among the reports, so that it travels with the course.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rookery_class::grades_in;
use rookery_course::{Assignment, Course, TomlFile};
use rookery_files::{Error, Staging};
use rookery_results::Sheet;
use serde::{Deserialize, Serialize};

const FORMAT_VERSION: u32 = 1;
const HEADING: &str = "\
# The grades that each upload of this homework changed, by the site's ID for the student. Any other
# on the site was given by hand, and is not overwritten. Keep this with the course.
";

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(default)]
    format_version: u32,
    #[serde(default)]
    uploads: Vec<BTreeMap<String, String>>,
}

/// A cell of the site's sheet.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    /// The site's ID for them.
    pub(crate) student: &'a str,
    pub(crate) text: &'a str,
    pub(crate) points: Option<f64>,
}

impl Shown<'_> {
    fn is(&self, grade: &str) -> bool {
        match grade.parse::<f64>().ok().zip(self.points) {
            Some((own, points)) => (own - points).abs() < 0.005,
            None => grade.eq_ignore_ascii_case(self.text),
        }
    }
}

impl Record {
    /// Where there is none yet, it begins from the uploads in the homework's own report and in `report`.
    pub(crate) fn read(
        course: &Course,
        homework: &Assignment,
        sheet: &Sheet,
        report: Option<&Path>,
    ) -> Result<Self, Error> {
        let path = folder(course).join(name(homework));
        let mut record: Self = TomlFile::read(&path, &course.settings().decoder)?.parse()?;
        if record.format_version > FORMAT_VERSION {
            return Err(Error::new(&path, "a later release wrote this; upgrade the grader"));
        }
        for dir in report.into_iter().chain([&*homework.report]).filter(|_| !path.exists()) {
            record.add(&fs::read(dir.join("upload/grades.csv")).unwrap_or_default(), sheet);
        }
        Ok(record)
    }

    /// Adds the grades of an `upload` that is about to be written to `report`.
    pub(crate) fn keep(
        course: &Course,
        homework: &Assignment,
        sheet: &Sheet,
        report: &Path,
        upload: &[u8],
    ) -> Result<(), Error> {
        let mut staging = Staging::new(&folder(course))?;
        let mut record = Self::read(course, homework, sheet, Some(report))?;
        record.add(upload, sheet);
        record.format_version = FORMAT_VERSION;
        let text = toml::to_string(&record).expect("it is plain data");
        staging.add(&name(homework), format!("{HEADING}{text}"))?;
        staging.publish()
    }

    /// The last upload that has reached the site, to judge by these `cells`: at least half of those
    /// that it changed show its grade, and no earlier one's.
    pub(crate) fn last_sent(&self, cells: &[Shown<'_>]) -> usize {
        let is_sent = |&at: &usize| {
            let changed = cells.iter().filter(|it| self.uploads[at].contains_key(it.student));
            let is_first_here = |it: &Shown<'_>| self.writing(*it).next() == Some(at);
            let (agreeing, others): (Vec<Shown>, Vec<_>) =
                changed.partition(|it| is_first_here(it));
            agreeing.len() >= others.len().max(1)
        };
        (0..self.uploads.len()).rfind(is_sent).unwrap_or(0)
    }

    /// Whether Rookery put this grade there. One that an upload up to `sent` replaced has been put
    /// back by hand.
    pub(crate) fn has(&self, cell: Shown<'_>, sent: usize) -> bool {
        self.writing(cell).last().is_some_and(|at| {
            !self.uploads[..=sent].iter().skip(at + 1).any(|it| it.contains_key(cell.student))
        })
    }

    /// The uploads that have this grade.
    fn writing(&self, cell: Shown<'_>) -> impl Iterator<Item = usize> {
        let has_it =
            move |&at: &usize| self.uploads[at].get(cell.student).is_some_and(|it| cell.is(it));
        (0..self.uploads.len()).filter(has_it)
    }

    fn add(&mut self, upload: &[u8], sheet: &Sheet) {
        let mut changed = BTreeMap::from_iter(grades_in(upload, sheet));
        changed.retain(|student, grade| {
            self.uploads.iter().rev().find_map(|it| it.get(student)) != Some(grade)
        });
        self.uploads.extend((!changed.is_empty()).then_some(changed));
    }
}

fn folder(course: &Course) -> PathBuf {
    course.root().join("uploaded")
}

fn name(homework: &Assignment) -> String {
    format!("{}.toml", homework.id)
}
