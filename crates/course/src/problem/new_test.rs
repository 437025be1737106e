//! Naming and storing a new test.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rookery_files::{Error, is_plain, locked, write_new};
use rookery_results::{Added, TestName};

use super::test_files::test_name;
use crate::Problem;

/// The extensions of all that a test may have.
pub(super) const PARTS: [&str; 7] = ["in", "ans", "out", "toml", "err", "files", "expected"];

impl Problem {
    /// Stores a test as `name`, or else under the next free number. It never overwrites, and never
    /// stores an input twice.
    ///
    /// A name without a folder goes into `sample/` if `sample` is set; else into `secret/`,
    /// unless the problem keeps its secret tests directly in `tests/`. With no name, an input
    /// that is already there without an answer just gets it.
    pub fn add_test(
        &self,
        name: Option<&str>,
        sample: bool,
        input: &[u8],
        answer: impl Read,
    ) -> Result<Added, Error> {
        let (dir, _lock) = self.locked_tests()?;
        if let Some(twin) = self.test_with_input(input)? {
            return Ok(Added::Duplicate(twin));
        }
        if let (None, Some(waiting)) = (name, self.waiting_for_an_answer(input)?) {
            write_new(&waiting.with_extension("ans"), answer)?;
            return Ok(Added::Stored(test_name(&dir, &waiting)));
        }
        let name = self.name_for_test(name, sample)?;
        let path = |extension| dir.join(format!("{name}.{extension}"));
        refuse_taken(&path("in"))?;
        // The answer goes first: a test exists from the moment that its input does.
        write_new(&path("ans"), answer)?;
        write_new(&path("in"), input).inspect_err(|_| drop(fs::remove_file(path("ans"))))?;
        Ok(Added::Stored(name))
    }

    /// The folder of tests, and its lock. Two graders must not choose one name, nor both find an input
    /// new. Where locks are not supported, the refusal to overwrite still holds.
    pub(super) fn locked_tests(&self) -> Result<(PathBuf, impl Sized), Error> {
        let dir = self.dir.join("tests");
        fs::create_dir_all(&dir).map_err(Error::io(&dir, "make this folder"))?;
        let lock = locked(&dir);
        Ok((dir, lock))
    }

    fn waiting_for_an_answer(&self, input: &[u8]) -> Result<Option<PathBuf>, Error> {
        let mut paths = self.list_tests()?.broken.into_iter().map(|error| error.path().to_owned());
        Ok(paths.find(|path| beside(path, &PARTS[1..]).is_none() && self.holds(path, input)))
    }

    /// The test that has this input already, if there is one.
    pub fn test_with_input(&self, input: &[u8]) -> Result<Option<TestName>, Error> {
        let mut tests = self.list_tests()?.tests.into_iter().filter(|it| it.command.is_none());
        Ok(tests.find(|test| self.holds(&test.input, input)).map(|test| test.name))
    }

    /// Whether the file is `input`, as it is stored or as it is judged. Of large files, only those
    /// of the same size are read, or adding many tests would take very long.
    pub(super) fn holds(&self, path: &Path, input: &[u8]) -> bool {
        let holds = || {
            let (mut file, size) = (File::open(path)?, fs::metadata(path)?.len());
            if size > 256 << 10 {
                let is_same = size == input.len() as u64
                    && blake3::Hasher::new().update_reader(file)?.finalize() == blake3::hash(input);
                return io::Result::Ok(is_same);
            }
            Ok(fs::read(path)? == input
                || self.clean(path, &mut file)?.is_some_and(|it| it.bytes == input))
        };
        holds().unwrap_or(false)
    }

    /// The name that [`Problem::add_test`] would give now. It is an error if the test would earn
    /// nothing, being in none of the problem's groups.
    pub fn name_for_test(&self, name: Option<&str>, sample: bool) -> Result<TestName, Error> {
        let name = self.place(&self.dir.join("tests"), name, sample)?;
        self.check_group_of(&name).map(|()| name)
    }

    /// For one of several tests that share a name: the first of `NAME-1`, `NAME-2`… that is free.
    pub fn numbered_name(&self, name: &str, sample: bool) -> Result<String, Error> {
        let stem = name.strip_suffix(".in").unwrap_or(name);
        let is_free = |name: &String| {
            let path =
                self.dir.join(format!("tests/{}.in", self.name_for_test(Some(name), sample)?));
            Ok(beside(&path, &PARTS).is_none())
        };
        let mut names = (1..).map(|number| format!("{stem}-{number}"));
        names
            .find_map(|name| is_free(&name).map(|it| it.then_some(name)).transpose())
            .expect("the numbers do not run out")
    }

    /// As [`Problem::name_for_test`], for this input, which may be waiting for its answer.
    pub fn name_for_input(
        &self,
        name: Option<&str>,
        sample: bool,
        input: &[u8],
    ) -> Result<TestName, Error> {
        match self.waiting_for_an_answer(input)?.filter(|_| name.is_none()) {
            Some(waiting) => Ok(test_name(&self.dir.join("tests"), &waiting)),
            None => self.name_for_test(name, sample),
        }
    }

    fn place(&self, dir: &Path, name: Option<&str>, sample: bool) -> Result<TestName, Error> {
        let flat = !dir.join("secret").exists()
            && self.list_tests()?.tests.iter().any(|test| test.name.group().is_empty());
        let chosen = self.chosen_group.as_ref().map(|group| format!("secret/{group}/"));
        let folder = match (sample, flat) {
            (true, _) => "sample/",
            _ if let Some(folder) = &chosen => folder,
            (false, true) => "",
            (false, false) => "secret/",
        };
        let Some(name) = name else {
            return Ok(TestName::new(format!("{folder}{}", next_number(&dir.join(folder)))));
        };
        let name = name.strip_suffix(".in").unwrap_or(name);
        if !name.split('/').all(is_plain) {
            let rule = "use letters, digits, `-`, `_` and `.`, with `/` between folders";
            return Err(Error::new(dir, format!("`{name}` cannot be a test's name; {rule}")));
        }
        let placed =
            name.contains('/') && ((!sample && chosen.is_none()) || name.starts_with(folder));
        Ok(TestName::new(if placed { name.to_owned() } else { format!("{folder}{name}") }))
    }
}

/// A file that has the name of `path` and one of these extensions, in any case.
pub(super) fn beside(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    let others = fs::read_dir(path.parent()?).ok()?.flatten().map(|entry| entry.path());
    let found = others.filter(|other| {
        let has =
            |wanted: &&str| other.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        other.file_stem() == path.file_stem() && extensions.iter().any(has)
    });
    found.min_by_key(|other| other != path)
}

/// One more than the highest number that starts a name in `folder`, with as many digits.
fn next_number(folder: &Path) -> String {
    let numbers = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let digits = name.bytes().take_while(u8::is_ascii_digit).count();
        Some((u128::from(name[..digits].parse::<u64>().ok()?), digits))
    });
    let (highest, width) = numbers.max().unwrap_or((0, 1));
    format!("{:0width$}", highest + 1)
}

/// An error if any part of the test with this input is there.
pub(super) fn refuse_taken(input: &Path) -> Result<(), Error> {
    let Some(taken) = beside(input, &PARTS) else { return Ok(()) };
    Err(Error::new(&taken, "this test exists; choose another `--name`"))
}
