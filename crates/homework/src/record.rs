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
# Every grade that Rookery has written into an upload of this homework, by the site's ID for the
# student. Any other on the site was given by hand, and is not overwritten. Keep this with the course.
";

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(default)]
    format_version: u32,
    #[serde(default)]
    grades: BTreeMap<String, Vec<String>>,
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

    /// Whether this cell of a sheet, which may be a number of `points`, is among a student's grades.
    pub(crate) fn has(&self, student: &str, cell: &str, points: Option<f64>) -> bool {
        let is_it = |grade: &String| match grade.parse::<f64>().ok().zip(points) {
            Some((own, points)) => (own - points).abs() < 0.005,
            None => grade.eq_ignore_ascii_case(cell),
        };
        self.grades.get(student).is_some_and(|grades| grades.iter().any(is_it))
    }

    fn add(&mut self, upload: &[u8], sheet: &Sheet) {
        for (student, grade) in grades_in(upload, sheet) {
            let own = self.grades.entry(student).or_default();
            own.extend((!own.contains(&grade)).then_some(grade));
        }
    }
}

fn folder(course: &Course) -> PathBuf {
    course.root().join("uploaded")
}

fn name(homework: &Assignment) -> String {
    format!("{}.toml", homework.id)
}
