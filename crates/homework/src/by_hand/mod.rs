//! Marks by hand: the files under `marks/HOMEWORK/`.
//!
//! Each file only says what a marker has said. Which of that counts, and what is held, is for the
//! gradebook.

mod blank_sheet;
mod said;
mod sheet;
mod student_file;
mod unjudged;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rookery_class::People;
use rookery_course::{Assignment, Course};
use rookery_files::{Error, Staging, extension, files_under};
use rookery_results::{Homework, Marking, Results, StudentId};
use serde_json::json;

pub(crate) use self::blank_sheet::write_blank_sheet;
use self::said::Said;
pub(crate) use self::unjudged::take_unjudged;

/// They would be taken for sheets, and cannot be read.
const OTHER_SHEETS: [&str; 6] = ["xls", "xlsm", "xlsb", "ods", "numbers", "et"];

/// It differs once a file has been written.
type Sign = (u64, u64, i64, i64);

/// A homework's folder of marks. It reads a file again only if that has changed.
#[derive(Default)]
pub(crate) struct MarksFolder(Mutex<HashMap<PathBuf, (Sign, Arc<Said>)>>);

/// All that the markers have said, at one moment.
#[derive(Default)]
pub struct Marked {
    pub markings: BTreeMap<StudentId, Vec<Marking>>,
    /// What is wrong in the files, and could change marks. Each has its place and its cure.
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
    /// The file in which each student's marks are saved, where there is one.
    files: HashMap<StudentId, PathBuf>,
}

impl MarksFolder {
    pub(crate) fn read(&self, course: &Course, people: &People) -> Marked {
        let mut marked = Marked::default();
        for (path, said) in self.files(course) {
            marked.faults.extend(said.faults.iter().cloned());
            marked.warnings.extend(said.warnings.iter().cloned());
            for entry in &said.entries {
                match people.in_a_cell(&entry.student) {
                    Ok(id) => {
                        if is_a_students(&path) {
                            marked.files.entry(id.clone()).or_insert_with(|| path.clone());
                        }
                        marked.markings.entry(id).or_default().extend(entry.markings.clone());
                    }
                    Err(why) => {
                        marked.faults.push(Error::at_line(&path, entry.line, why).to_string())
                    }
                }
            }
        }
        marked
    }

    /// Of all in the files that bears on points; `None` without a rubric.
    pub(crate) fn hash(&self, course: &Course) -> Option<String> {
        let rubric = &course.assignment().filter(|it| !it.rubric.is_empty())?.rubric;
        let mut all = Vec::new();
        for (_, said) in self.files(course) {
            all.extend(said.faults.iter().map(|_| String::new()));
            for entry in &said.entries {
                all.extend(entry.markings.iter().filter(|it| it.is_done).map(|it| {
                    let earned =
                        rubric.iter().find(|own| own.name == it.part).map(|own| own.earned(it));
                    json!([entry.student, it.part, earned, it.work]).to_string()
                }));
            }
        }
        all.sort();
        Some(blake3::hash(all.join("\n").as_bytes()).to_string())
    }

    fn files(&self, course: &Course) -> Vec<(PathBuf, Arc<Said>)> {
        let Some(homework) = course.assignment().filter(|it| !it.rubric.is_empty()) else {
            return Vec::new();
        };
        let paths = match files_under(&homework.marks) {
            Ok(paths) => paths,
            Err(error) => return vec![(homework.marks.clone(), Arc::new(error.into()))],
        };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let each = paths.into_iter().map(|path| {
            let sign = |it: Metadata| (it.ino(), it.len(), it.mtime(), it.mtime_nsec());
            let sign = fs::metadata(&path).map(sign).unwrap_or_default();
            if known.get(&path).is_none_or(|it| it.0 != sign) {
                let said = read_file(course, homework, &path).unwrap_or_else(Said::from);
                known.insert(path.clone(), (sign, Arc::new(said)));
            }
            let said = Arc::clone(&known[&path].1);
            (path, said)
        });
        each.collect()
    }

    /// Lets `change` see and alter what the student's own file has, and saves that unless it fails.
    /// No other change can come between.
    pub(crate) fn save<E>(
        &self,
        (course, people): (&Course, &People),
        student: &StudentId,
        change: impl FnOnce(&mut Vec<Marking>) -> Result<(), E>,
    ) -> Result<Result<(), E>, Error> {
        let homework = course.assignment().expect("marks are of a homework");
        let mut staging = Staging::new(&homework.marks)?;
        let known = self.read(course, people).files.remove(student);
        let path =
            known.clone().unwrap_or_else(|| homework.marks.join(student_file::name(student)));
        let mut markings = Vec::new();
        if path.exists() {
            markings = student_file::read(course, homework, &path)?.markings;
            if known.is_none() {
                return Err(Error::new(&path, "its `student` is another; mend that, or rename it"));
            }
        }
        if let Err(why) = change(&mut markings) {
            return Ok(Err(why));
        }
        let name = path.strip_prefix(&homework.marks).unwrap_or(&path).to_string_lossy();
        staging.add(&name, student_file::text(student, &markings))?;
        staging.publish().map(Ok)
    }
}

impl Marked {
    /// Gives the students of these results their markings.
    pub fn lay_over(&self, results: &mut Results) {
        let Some(Homework { by_hand, .. }) = &mut results.homework else { return };
        let ids = results.students.iter().map(|it| &it.id).filter(|_| !by_hand.rubric.is_empty());
        let own = ids.filter_map(|id| Some((id.clone(), self.markings.get(id)?.clone())));
        (by_hand.markings, by_hand.is_withheld) = (own.collect(), false);
    }

    /// What the student's own file has.
    pub fn saved(&self, student: &StudentId) -> Vec<&Marking> {
        let own = self.markings.get(student).into_iter().flatten();
        own.filter(|it| self.files.get(student).is_some_and(|path| path.ends_with(&it.origin)))
            .collect()
    }
}

fn is_a_students(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
}

fn read_file(course: &Course, homework: &Assignment, path: &Path) -> Result<Said, Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*extension(name.strip_suffix(".txt").unwrap_or(&name)) {
        "csv" | "tsv" | "xlsx" => sheet::read(course, homework, path),
        "toml" if is_a_students(path) => Ok(Said {
            entries: vec![student_file::read(course, homework, path)?],
            ..Said::default()
        }),
        "toml" => Err(Error::new(path, "it is not read under this name; take off the `.txt`")),
        kind if OTHER_SHEETS.contains(&kind) => Err(Error::new(
            path,
            "this kind of sheet cannot be read; save it as .xlsx or CSV, and take this one out",
        )),
        _ => Ok(Said::default()),
    }
}
