//! A report's folder: writing it with the files to upload, and reading its results back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rookery_class::{Feedback, attachment_at, upload};
use rookery_course::Course;
use rookery_files::Error;
use rookery_report::json::{self, BadResults, Brief};
use rookery_report::{feedback, write_folder};
use rookery_results::gradebook::Row;
use rookery_results::{Homework, Results, Student};

use crate::by_hand::write_blank_sheet;
use crate::record::Record;

/// What a teacher is told of a report that has been written.
pub struct Written {
    /// The files to upload.
    pub uploads: Vec<PathBuf>,
    /// What is left to do by hand, such as what the site would not take.
    pub remarks: Vec<String>,
    /// The earlier results, if they had a submission that these lack.
    pub kept: Option<PathBuf>,
    /// The empty sheet for markers.
    pub unmarked: Option<PathBuf>,
}

struct Rendered<'a>(&'a Results);

impl Feedback for Rendered<'_> {
    fn page(&self, row: &Row) -> String {
        feedback::page(self.0, row)
    }

    fn team_page(&self, name: &str, members: &[&Row]) -> String {
        feedback::team_page(self.0, name, members)
    }

    fn text(&self, row: &Row, problem: Option<usize>) -> String {
        feedback::text(self.0, row, problem)
    }
}

/// Writes the report, and for a whole homework that has a sheet, the files of `upload/`.
/// Their grades go on record in `course`, if that has the homework.
pub fn write_report(
    results: &Results,
    dir: &Path,
    course: Option<&Course>,
) -> Result<Written, Error> {
    let (grades, feedback, mut remarks) = match upload(results, &Rendered(results)) {
        Some(it) => (Some(it.grades.into_bytes()), it.feedback, it.remarks),
        None => Default::default(),
    };
    // A grade that is on record and was never sent does no harm, so the record comes first.
    if let (Some(grades), Some(course), Some(Homework { id, sheet: Some(sheet), .. })) =
        (&grades, course, &results.homework)
        && let Some(homework) = course.settings().assignments.iter().find(|it| it.id == *id)
    {
        Record::keep(course, homework, sheet, dir, grades)?;
    }
    let files = [("grades.csv", grades), ("feedback.zip", feedback)];
    let uploads = files.iter().filter(|it| it.1.is_some()).map(|it| dir.join("upload").join(it.0));
    let kept = write_folder(results, dir, if results.homework.is_some() { &files } else { &[] })?;
    let unmarked = write_blank_sheet(results, dir, course)?.unwrap_or_else(|warning| {
        remarks.push(warning);
        None
    });
    Ok(Written { uploads: uploads.collect(), remarks, kept, unmarked })
}

/// Everyone in the stored results of the course's other homeworks.
pub(crate) fn others_students(course: &Course) -> Vec<Student> {
    let own = course.assignment().map(|it| &it.id);
    let others = course.settings().assignments.iter().filter(|it| Some(&it.id) != own);
    let mut all: Vec<_> = others
        .flat_map(|it| read_brief(&it.report))
        .flat_map(|it| it.into_marks().students)
        .collect();
    all.sort_by(|a, b| a.id.cmp(&b.id));
    all.dedup_by(|a, b| a.id == b.id);
    all
}

/// `path` is a file of results, or a report's folder.
pub fn read_results(path: &Path) -> Result<Results, Error> {
    let mut results = read(path, |path| Ok(json::parse(&fs::read(path)?)))?;
    for submission in results.submissions.iter_mut().filter(|it| it.attachment.is_none()) {
        submission.attachment = attachment_at(&submission.file).map(Box::new);
    }
    Ok(results)
}

/// As [`read_results`], without the evidence.
pub fn read_brief(path: &Path) -> Result<Brief, Error> {
    read(path, Brief::read)
}

fn read<T>(
    path: &Path,
    parse: impl Fn(&Path) -> io::Result<Result<T, BadResults>>,
) -> Result<T, Error> {
    let path = &if path.is_dir() { path.join("results.json") } else { path.to_owned() };
    parse(path)
        .map_err(Error::io(path, "read it"))?
        .map_err(|why| Error::new(path, why.to_string()))
}
