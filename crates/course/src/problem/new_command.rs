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
        let mut endings = Vec::new();
        let mut write = || {
            let copy = |from: &Path, to: PathBuf| {
                write_new(&to, File::open(from).map_err(Error::io(from, "read it"))?)
            };
            for (ending, files) in [(".files/", &command.files), (".expected/", &command.expected)]
            {
                endings.extend((!files.is_empty()).then_some(ending));
                files.iter().try_for_each(|(name, from)| copy(from, path(ending).join(name)))?;
            }
            if let Some(from) = &command.stderr {
                endings.push(".err");
                copy(from, path(".err"))?;
            }
            endings.push(".ans");
            copy(answer, path(".ans"))?;
            // These go last: a test exists from the moment that one of them does.
            for (ending, bytes) in [(".in", input), (".toml", command.keys.text().as_bytes())] {
                if !bytes.is_empty() {
                    endings.push(ending);
                    write_new(&path(ending), bytes)?;
                }
            }
            Ok(())
        };
        if let Err(error) = write() {
            for part in endings.into_iter().map(path) {
                let _ = fs::remove_file(&part).or_else(|_| fs::remove_dir_all(&part));
            }
            return Err(error);
        }
        endings.reverse();
        Ok(Added::Command(name, endings))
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
