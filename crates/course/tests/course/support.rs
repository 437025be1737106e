//! Building courses.

use std::fs;
use std::path::{Path, PathBuf};

use rookery_course::Course;
use rookery_files::Error;
use tempfile::TempDir;

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// A course with the problems `placement-count` (also `1321` and `棋盘问题`) and `walled-rooks`.
pub(crate) struct Fixture {
    dir: TempDir,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        let fixture = Self { dir: TempDir::new().unwrap() };
        fixture.write("problems/placement-count/problem.toml", "aliases = ['1321', '棋盘问题']");
        fixture.write("problems/walled-rooks/problem.toml", "");
        fixture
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
}

#[track_caller]
pub(crate) fn assert_error(result: Result<impl Sized, Error>, line: Option<usize>, words: &str) {
    let Err(error) = result else { panic!("no error, but expected `{words}`") };
    assert!(error.to_string().contains(words), "`{words}` is not in `{error}`");
    assert_eq!(error.line(), line, "{error}");
}
