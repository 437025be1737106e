//! Building courses, folders and zips.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use rookery_class::{Class, read_class};
use rookery_course::Course;
use rookery_files::Error;
use rookery_results::ProblemId;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub(crate) fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A zip as Chinese Windows makes it: GBK names, with no flag to say so.
pub(crate) fn gbk_zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    legacy_zip(encoding_rs::GBK, files)
}

pub(crate) fn legacy_zip(
    encoding: &'static encoding_rs::Encoding,
    files: &[(&str, impl AsRef<[u8]>)],
) -> Vec<u8> {
    // The writer takes UTF-8 only, so each name stands in as ASCII of the same length.
    let names: Vec<_> = files.iter().map(|(name, _)| encoding.encode(name).0).collect();
    let stand_in = |index: usize| format!("{index:~>0$}", names[index].len());
    let renamed: Vec<_> = (0..files.len()).map(|at| (stand_in(at), &files[at].1)).collect();
    let mut bytes = zip(&renamed);
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(names[index].len()));
    for index in order {
        replace(&mut bytes, stand_in(index).as_bytes(), &names[index]);
    }
    bytes
}

/// Overwrites every `old` with `new`, which is as long.
pub(crate) fn replace(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
}

/// Each file holds its own name, so no two are alike.
pub(crate) fn named<'a>(names: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    names.iter().map(|name| (*name, *name)).collect()
}

/// A course with the problems `placement-count` (also `1321` and `棋盘问题`) and `walled-rooks`.
pub(crate) struct Fixture {
    dir: TempDir,
    only: Option<ProblemId>,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        let fixture = Self { dir: TempDir::new().unwrap(), only: None };
        fixture.write("problems/placement-count/problem.toml", "aliases = ['1321', '棋盘问题']");
        fixture.write("problems/walled-rooks/problem.toml", "");
        fixture
    }

    pub(crate) fn only(self, problem: &str) -> Self {
        Self { only: Some(ProblemId::new(problem)), ..self }
    }

    pub(crate) fn roster(self, bytes: impl AsRef<[u8]>) -> Self {
        self.write("course.toml", "roster = 'roster.csv'");
        self.write("roster.csv", bytes);
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        write(&self.path(name), bytes);
    }

    pub(crate) fn course(&self) -> Result<Course, Error> {
        Course::open(self.dir.path())
    }

    pub(crate) fn read(&self, name: &str) -> Result<Class, Error> {
        let course = self.course()?;
        read_class(&course, &[self.path(name)], &course.problems()?, self.only.as_ref())
    }

    pub(crate) fn read_zip(&self, bytes: &[u8]) -> Result<Class, Error> {
        self.write("download.zip", bytes);
        self.read("download.zip")
    }

    /// Reads the files as a folder and as a zip, which must agree and must lose none of them.
    pub(crate) fn class(&self, files: &[(&str, impl AsRef<[u8]>)]) -> Class {
        let _ = fs::remove_dir_all(self.path("download"));
        for (name, bytes) in files {
            self.write(&format!("download/{name}"), bytes);
        }
        let class = self.read("download").unwrap();
        let zipped = format!("{:#?}", self.read_zip(&zip(files)).unwrap());
        assert_eq!(format!("{class:#?}"), zipped.replace("/download.zip", "/download"));
        let files_of = class.submissions.iter().flat_map(|submission| &submission.program.files);
        let graded = files_of.map(|file| &file.origin);
        let listed: Vec<_> = graded.chain(class.skipped.iter().map(|file| &file.file)).collect();
        for (name, _) in files {
            let silent = ["README.md", "/.", "__MACOSX"].iter().any(|part| name.contains(part));
            assert!(silent || listed.iter().any(|file| file.starts_with(name) || name.starts_with(&format!("{file}/"))), "{name} vanished");
        }
        class
    }
}

/// `STUDENT PROBLEM FILE` for each submission.
pub(crate) fn graded(class: &Class) -> Vec<String> {
    class
        .submissions
        .iter()
        .map(|it| format!("{} {} {}", it.student, it.problem, it.program.path))
        .collect()
}

/// `ID` or `ID=NAME` for each student.
pub(crate) fn students(class: &Class) -> Vec<String> {
    let row = |student: &rookery_results::Student| match &student.name {
        Some(name) => format!("{}={name}", student.id),
        None => student.id.to_string(),
    };
    class.students.iter().map(row).collect()
}

#[track_caller]
pub(crate) fn assert_skipped(class: &Class, file: &str, student: Option<&str>, reason: &str) {
    let found = class.skipped.iter().find(|skipped| skipped.file == file);
    let found = found.unwrap_or_else(|| panic!("{file} is not in {:#?}", class.skipped));
    assert_eq!(found.student.as_ref().map(|id| id.as_str()), student, "{found:?}");
    assert!(found.reason.to_string().contains(reason), "{found:?}");
}

#[track_caller]
pub(crate) fn assert_error(result: Result<impl Sized, Error>, line: Option<usize>, words: &str) {
    let Err(error) = result else { panic!("no error, but expected `{words}`") };
    assert!(error.to_string().contains(words), "`{words}` is not in `{error}`");
    assert_eq!(error.line(), line, "{error}");
}
