//! Storing a new test that is a command.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rookery_files::{Error, write_new};
use rookery_results::{Added, TestName};

use super::new_test::refuse_taken;
use super::{Problem, TestCase, TestCommand, TestFile};

/// A command with what the reference made of it. Its files lie anywhere, and are copied.
pub struct NewCommand<'a> {
    pub command: &'a TestCommand,
    pub input: &'a [u8],
    pub answer: &'a Path,
}

impl Problem {
    /// As [`Problem::add_test`].
    pub fn add_command(
        &self,
        name: Option<&str>,
        sample: bool,
        NewCommand { command, input, answer }: NewCommand<'_>,
    ) -> Result<Added, Error> {
        if let Some((key, why)) = self.flaw_of_keys(&command.keys) {
            return Err(self.error_at(key, why));
        }
        self.check_command(command)?;
        let (dir, _lock) = self.locked_tests()?;
        if let Some(twin) = self.test_with_command(command, input)? {
            return Ok(Added::Duplicate(twin));
        }
        let name = self.name_for_test(name, sample)?;
        let path = |ending: &str| dir.join(format!("{name}{ending}"));
        refuse_taken(&path(".in"))?;
        let keys = command.keys.text();
        // These go last: a test exists from the moment that one of them does.
        let last = [(".in", input), (".toml", keys.as_bytes())];
        Ok(Added::Command(name.clone(), store(path, (&command.files, command, answer), &last)?))
    }

    /// Stores what `test` expects, which must have been removed.
    pub fn answer_command(&self, test: &TestCase, new: NewCommand<'_>) -> Result<Added, Error> {
        let (dir, _lock) = self.locked_tests()?;
        let old = test.command.as_deref().cloned().unwrap_or_default();
        let answer = Some(&test.answer).filter(|it| it.is_file());
        if let Some(left) = answer.or(old.stderr.as_ref()).or(old.expected.first().map(|it| &it.1))
        {
            let why = "nothing is overwritten; to renew this test, remove its `.ans`, `.err` and `.expected/` first";
            return Err(Error::new(left, why));
        } else if old.keys.status != new.command.keys.status {
            let status = new.command.keys.status;
            let why = format!(
                "the reference now ends with {status}; if that is right, set `status = {status}` here"
            );
            return Err(Error::new(test.place(), why));
        }
        let path = |ending: &str| dir.join(format!("{}{ending}", test.name));
        Ok(Added::Command(test.name.clone(), store(path, (&[], new.command, new.answer), &[])?))
    }

    /// The test that starts a program in just this way, if there is one.
    fn test_with_command(
        &self,
        new: &TestCommand,
        input: &[u8],
    ) -> Result<Option<TestName>, Error> {
        let is_same_file = |((name, path), (other, from)): (&TestFile, &TestFile)| {
            let bytes = self.read_as_given(from, false);
            name == other && bytes.is_ok_and(|bytes| self.holds(path, &bytes))
        };
        let is_same = |test: &TestCase| {
            let old = test.command.as_deref().cloned().unwrap_or_default();
            (old.keys.args(), &old.keys.command) == (new.keys.args(), &new.keys.command)
                && old.files.len() == new.files.len()
                && old.files.iter().zip(&new.files).all(is_same_file)
                && self.holds(&test.input, input)
        };
        Ok(self.list_tests()?.tests.into_iter().find(is_same).map(|test| test.name))
    }
}

/// Writes the given `files`, what `command` expects, its `answer` and the `last` parts, or none of
/// them. Gives the endings of those that it has.
fn store(
    path: impl Fn(&str) -> PathBuf,
    (files, command, answer): (&[TestFile], &TestCommand, &Path),
    last: &[(&'static str, &[u8])],
) -> Result<Vec<&'static str>, Error> {
    let mut endings = Vec::new();
    let mut write = || {
        let copy = |from: &Path, to: PathBuf| {
            write_new(&to, File::open(from).map_err(Error::io(from, "read it"))?)
        };
        for (ending, files) in [(".files/", files), (".expected/", &command.expected)] {
            endings.extend((!files.is_empty()).then_some(ending));
            files.iter().try_for_each(|(name, from)| copy(from, path(ending).join(name)))?;
        }
        if let Some(from) = &command.stderr {
            endings.push(".err");
            copy(from, path(".err"))?;
        }
        endings.push(".ans");
        copy(answer, path(".ans"))?;
        for &(ending, bytes) in last.iter().filter(|it| !it.1.is_empty()) {
            endings.push(ending);
            write_new(&path(ending), bytes)?;
        }
        Ok(())
    };
    if let Err(error) = write() {
        for part in endings.into_iter().map(&path) {
            let _ = fs::remove_file(&part).or_else(|_| fs::remove_dir_all(&part));
        }
        return Err(error);
    }
    endings.reverse();
    Ok(endings)
}
