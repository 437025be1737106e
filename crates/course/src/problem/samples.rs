//! The samples as students are meant to see them. What an interactor reads is not for them, and a
//! checker's answer need not be an output, so files beside a sample may stand in for its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rookery_files::{Error, files_under};
use rookery_results::{Private, TestName};

use super::{Problem, TestCommand};

/// How the names of the files end that stand in for a sample's. They are Kattis's.
pub const STAND_INS: [&str; 5] =
    [".in.statement", ".ans.statement", ".in.download", ".ans.download", ".interaction"];

/// What students get of one sample.
#[derive(Debug)]
pub struct PublicSample {
    pub name: TestName,
    /// The input and the output on the statement's page.
    pub shown: [Option<PathBuf>; 2],
    /// The `.in` and the `.ans` in the kit.
    pub given: [Option<PathBuf>; 2],
    /// Lines that start with `<` for what the program reads, and with `>` for what it writes.
    pub conversation: Option<PathBuf>,
    /// If it is a command: the line that a student can paste, and its parts.
    pub command: Option<(String, TestCommand)>,
}

impl Problem {
    /// In the order in which they run. A sample may consist of stand-ins alone.
    pub fn public_samples(&self) -> Result<Vec<PublicSample>, Error> {
        let dir = self.dir.join("tests");
        let mut found = BTreeMap::<_, ([Option<PathBuf>; 2], [Option<PathBuf>; 5])>::new();
        let mut commands = BTreeMap::new();
        for test in self.tests()?.into_iter().filter(|test| test.name.is_sample()) {
            if let Some(command) = test.command.as_deref() {
                let line = self.command_line(&command.keys, test.stdin_name().as_deref());
                commands.insert(test.name.clone(), (line, command.clone()));
            }
            if self.rules.interactor.is_none() {
                found.entry(test.name).or_default().0 = [Some(test.input), Some(test.answer)];
            }
        }
        for path in files_under(&dir)? {
            if let Some((name, kind)) = stand_in(&dir, &path) {
                found.entry(name).or_default().1[kind] = Some(path);
            }
        }
        let is_compared = self.rules.public().withheld.is_none();
        let samples = found.into_iter().map(|(name, (own, stand_ins))| {
            let or = |first: [Option<PathBuf>; 2], other: &[Option<PathBuf>; 2]| {
                [0, 1].map(|side| first[side].as_ref().or(other[side].as_ref()).cloned())
            };
            let [input, output, input_file, output_file, conversation] = stand_ins;
            // Whatever stands in for a file, in any place, keeps that file from students.
            let own = own.map(|file| file.filter(|_| is_compared || conversation.is_none()));
            let downloads = [input_file, output_file];
            let shown = or(
                [input, output],
                &if is_compared { own.clone() } else { or(downloads.clone(), &own) },
            );
            // The kit's own judges need the very files that the grader compares.
            let given = if is_compared { own } else { or(downloads, &shown) };
            PublicSample { command: commands.remove(&name), name, shown, given, conversation }
        });
        Ok(samples.collect())
    }
}

/// The sample for which a file under `tests` stands in, and its place in [`STAND_INS`].
pub(super) fn stand_in(tests: &Path, file: &Path) -> Option<(TestName, usize)> {
    let path = file.strip_prefix(tests).ok()?.to_str()?;
    let path =
        path.replace(".out.statement", ".ans.statement").replace(".out.download", ".ans.download");
    let mut kinds = STAND_INS.iter().enumerate();
    let found = kinds.find_map(|(kind, end)| Some((TestName::new(path.strip_suffix(end)?), kind)));
    found.filter(|(name, _)| name.is_sample())
}

impl PublicSample {
    /// Which of a sample's own files are none of those that students get in `samples`.
    pub fn private_files(samples: &[Self], input: &Path, answer: &Path) -> Private {
        let public = samples.iter().flat_map(|it| it.shown.iter().chain(&it.given)).flatten();
        let is_private = |path: &Path| public.clone().all(|it| it != path);
        Private { input: is_private(input), answer: is_private(answer) }
    }
}
