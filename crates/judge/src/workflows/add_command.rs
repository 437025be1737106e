//! `add-test -- ARG…`: from a command to a stored test, with all that the reference does.

use std::fs;
use std::io;
use std::path::Path;

use rookery_course::{
    Comparison, LARGEST_STDERR, NewCommand, TestCase, TestCommand, TestFile, TestKeys,
    files_of_a_test,
};
use rookery_results::Added;
use rookery_sandbox::{Job, Termination};
use tempfile::TempDir;

use super::add_test::{Placement, TestMaker};
use crate::error::{Abort, Error};
use crate::machine::Data;
use crate::problem::{Command, OwnProgram, Role, compare};
use crate::run::run_reference;

const ANSWER: &str = "answer";

/// A command that expects what the reference did.
struct Record {
    command: TestCommand,
    /// Holds what it expects, with its stdout as [`ANSWER`].
    dir: TempDir,
}

impl TestMaker<'_> {
    /// Runs the reference with `args`, among `files`. Its status, its stdout, any stderr, and the files
    /// that it makes or changes are what the test then expects.
    pub fn add_command(
        &self,
        args: &[String],
        files: Vec<TestFile>,
        input: &[u8],
        place: Placement<'_>,
    ) -> Result<Added, Error> {
        let (authoring, problem) = (&self.authoring, self.authoring.problem);
        if problem.rules.interactor.is_some() {
            let why = "an interactive test has no arguments; add it without `--`";
            return Err(problem.error_at("interactor", why).into());
        }
        let reference = authoring.need(&authoring.reference, Role::Reference)?;
        let (name, stdin) = (problem.name_for_test(place.name, place.sample)?, Data::Bytes(input));
        if !input.is_empty()
            && let Some(reason) = authoring.objection(stdin, Some(&name))?
        {
            return Ok(Added::Refused { reason: reason.to_string(), diff: Vec::new() });
        }
        let keys = TestKeys { args: Some(args.to_vec()), ..TestKeys::default() };
        let mut given = TestCommand { keys, files, ..TestCommand::default() };
        problem.check_command(&given)?;
        let mut done = self.record(reference, &given, stdin)?;
        // An argument may name the output of an earlier run, which would give the answer away.
        for file in given.files.clone() {
            let has = |done: &Record| done.command.expected.iter().any(|it| it.0 == file.0);
            if has(&done) || !args.iter().any(|arg| arg.ends_with(&file.0)) {
                continue;
            }
            let mut without = given.clone();
            without.files.retain(|it| *it != file);
            let makes_it = |other: &Record| {
                let mut left = other.command.expected.iter();
                other.command.keys == done.command.keys
                    && left.any(|(name, path)| *name == file.0 && is_same(path, &file.1))
            };
            if let Some(other) = self.record(reference, &without, stdin).ok().filter(makes_it) {
                (given, done) = (without, other);
            }
        }
        let answer = &done.dir.path().join(ANSWER);
        let new = NewCommand { command: &done.command, input, answer };
        Ok(problem.add_command(place.name, place.sample, new)?)
    }

    /// Gives a stored command that has no `.ans` all that the reference does now.
    pub fn renew_command(&self, test: &TestCase) -> Result<Added, Error> {
        let (authoring, problem) = (&self.authoring, self.authoring.problem);
        let reference = authoring.need(&authoring.reference, Role::Reference)?;
        let stored = test.command.as_deref().cloned().unwrap_or_default();
        let given = TestCommand { stderr: None, expected: Vec::new(), ..stored };
        let input = &problem.read_as_given(&test.input, false)?;
        let done = self.record(reference, &given, Data::Bytes(input))?;
        let answer = &done.dir.path().join(ANSWER);
        Ok(problem.answer_command(test, NewCommand { command: &done.command, input, answer })?)
    }

    fn record(
        &self,
        reference: &OwnProgram<'_>,
        given: &TestCommand,
        stdin: Data<'_>,
    ) -> Result<Record, Error> {
        let (authoring, problem) = (&self.authoring, self.authoring.problem);
        let machine = &authoring.exercise.builder.machine;
        let (started, dir) = (Command::new(machine, problem, given, None)?, machine.temp_dir()?);
        let [kept, answer, stderr] = ["kept", ANSWER, "stderr"].map(|it| dir.path().join(it));
        let (_stage, job, outcome) =
            run_reference(authoring, reference, &started, (stdin, None), |job| {
                job.keep = Some(kept.clone());
                job.limits.stderr_end = LARGEST_STDERR;
            })?;
        let (mut command, said) = (given.clone(), String::from_utf8_lossy(&outcome.stderr));
        let has_crashed = reference.language().is_some_and(|it| it.shows_a_crash(&said));
        command.keys.status = match outcome.termination {
            Termination::Exited(status) if status == 0 || !has_crashed => status,
            _ => return Err(reference.crash(&outcome).into()),
        };
        Data::Output(&outcome.stdout).save(&answer).map_err(Abort::from)?;
        if outcome.stderr.len() as u64 > LARGEST_STDERR.as_u64() {
            return Err(reference
                .error(format!("wrote more than {LARGEST_STDERR} to stderr"))
                .into());
        } else if !outcome.stderr.is_empty() && !problem.rules.prompts {
            fs::write(&stderr, &outcome.stderr).map_err(Abort::from)?;
            command.stderr = Some(stderr);
        }
        remove_empty_folders(&kept).map_err(Abort::from)?;
        command.expected = files_of_a_test(&kept)?;
        command.expected.retain(|file| is_the_programs(&job, file));
        Ok(Record { command, dir })
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    matches!(compare(Comparison::Exact, Data::File(one), Data::File(other)), Ok(None))
}

/// Whether the program made or changed a file that it left.
fn is_the_programs(job: &Job, (name, path): &TestFile) -> bool {
    let given = job.exchange.given.iter().filter(|it| it.0 == *name).map(|it| it.1.clone());
    let seeded = job.seeds.iter().flat_map(|(seed, place)| {
        Path::new(name).strip_prefix(place).map(|inside| seed.join(inside))
    });
    ![&job.streams.input_file, &job.streams.output_file].contains(&&Some(name.clone()))
        && !given.chain(seeded).any(|before| is_same(&before, path))
}

/// Only files are expected of a program.
fn remove_empty_folders(dir: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(dir).min_depth(1).contents_first(true) {
        // This succeeds only for a folder that is empty.
        let _ = fs::remove_dir(entry?.path());
    }
    Ok(())
}
