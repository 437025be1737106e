//! `uploaded/HOMEWORK.toml`: every grade that Rookery has written for a site. It lies in the course,
//! and not among the reports, so that it travels with the course.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rookery_class::grades_in;
use rookery_course::{Assignment, Course, TomlFile};
use rookery_files::{Error, Staging};
use rookery_results::Sheet;
use serde::{Deserialize, Serialize};

const FORMAT_VERSION: u32 = 1;
const HEADING: &str = "\
# Each upload that Rookery has written for this homework, and what the site's sheet held at the time,
# by the site's ID for the student. Any other grade on the site was given by hand, and is not
# overwritten. Keep this with the course.
";

/// By the site's ID for the student.
type Grades = BTreeMap<String, String>;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(default)]
    format_version: u32,
    #[serde(default)]
    uploads: Vec<Upload>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Upload {
    #[serde(skip_serializing_if = "Grades::is_empty")]
    found: Grades,
    written: Grades,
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

    /// Those of the sheet's grades that are not Rookery's: it never wrote them, or it has replaced
    /// them by an upload that is known to have been made.
    pub(crate) fn by_hand(&self, sheet: &Sheet) -> Grades {
        let mut now = found_in(sheet);
        let made = self.made(&now);
        now.retain(|student, grade| {
            let has_them = |at: &usize| self.uploads[*at].written.contains_key(student);
            let since =
                made.iter().filter(|it| it.iter().all(has_them)).filter_map(BTreeSet::first).max();
            !self.uploads[*since.unwrap_or(&0)..].iter().any(|it| has(&it.written, student, grade))
        });
        now
    }

    /// Sets of uploads, of each of which one has been made: some sheet has a grade that they wrote
    /// while the site had the one before.
    fn made(&self, now: &Grades) -> BTreeSet<BTreeSet<usize>> {
        let sheets = self.uploads.iter().map(|it| &it.found).chain([now]).enumerate();
        let cells = sheets.flat_map(|(at, sheet)| sheet.iter().map(move |cell| (at, cell)));
        let causes = cells.map(|(earlier, (student, grade))| {
            let found = |at: usize| &self.uploads[at].found;
            let before = (0..earlier).rev().skip_while(|&at| has(found(at), student, grade));
            let replaced = before.clone().next().and_then(|at| found(at).get(student));
            let meanwhile = before.take_while(|&at| found(at).get(student) == replaced);
            BTreeSet::from_iter(
                meanwhile.filter(|&at| has(&self.uploads[at].written, student, grade)),
            )
        });
        causes.filter(|it| !it.is_empty()).collect()
    }

    fn add(&mut self, upload: &[u8], sheet: &Sheet) {
        let written = Grades::from_iter(grades_in(upload, sheet));
        let new = Upload { found: found_in(sheet), written };
        if !new.written.is_empty() && self.uploads.last() != Some(&new) {
            self.uploads.push(new);
        }
    }
}

fn found_in(sheet: &Sheet) -> Grades {
    let key = sheet.key_column();
    let cells =
        sheet.rows.iter().map(|(_, cells)| (cells[key].clone(), cells[sheet.column].clone()));
    cells.filter(|(_, grade)| !grade.is_empty()).collect()
}

fn has(grades: &Grades, student: &str, grade: &str) -> bool {
    grades.get(student).is_some_and(|own| match [&own[..], grade].map(str::parse::<f64>) {
        [Ok(own), Ok(points)] => (own - points).abs() < 0.005,
        _ => own.eq_ignore_ascii_case(grade),
    })
}

fn folder(course: &Course) -> PathBuf {
    course.root().join("uploaded")
}

fn name(homework: &Assignment) -> String {
    format!("{}.toml", homework.id)
}
