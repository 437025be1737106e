//! The program that talks with a student's, in testlib's convention or in Kattis's.

use std::fs;

use rookery_course::{NamedProgram, Problem, Protocol};
use rookery_results::Judgement;
use rookery_sandbox::{Job, Outcome, Resource, Termination};
use tempfile::TempDir;

use super::checker::Case;
use super::credit::WRONG;
use super::own_program::{OwnProgram, Role};
use super::ruling::ruling;
use crate::error::{Abort, Error};
use crate::machine::Machine;
use crate::program::Builder;

/// testlib's TOUT: what the interactor leaves for a checker.
const RECORD: &str = "tout";
/// testlib's status for "the fault is the jury's".
const FAIL: i32 = 3;

pub(crate) struct Interactor<'j> {
    pub(crate) program: OwnProgram<'j>,
}

/// The interactor's job for one test, and its files.
pub(crate) struct Session {
    pub(crate) job: Job,
    dir: TempDir,
}

impl<'j> Interactor<'j> {
    pub(super) fn new(
        builder: &'j Builder,
        problem: &Problem,
        program: &'j NamedProgram,
    ) -> Result<Self, Error> {
        Ok(Self { program: OwnProgram::new(builder, problem, Role::Interactor, program)? })
    }

    pub(crate) fn is_kattis(&self) -> bool {
        self.program.program.protocol == Protocol::Kattis
    }

    /// The exit statuses after which the student's program may still earn something. testlib's
    /// `_pc(n)` exits with n.
    pub(crate) fn content(&self) -> Vec<i32> {
        if self.is_kattis() {
            vec![42]
        } else {
            (0..=255).filter(|it| !WRONG.contains(it)).collect()
        }
    }

    /// It sees copies of the input and the answer only.
    pub(crate) fn session(&self, machine: &Machine, case: Case<'_>) -> Result<Session, Abort> {
        let dir = machine.temp_dir()?;
        let [input, answer] = ["input", "answer"].map(|name| dir.path().join(name));
        case.input.save(&input)?;
        case.answer.save(&answer)?;
        let [input, answer] = [input, answer].map(|path| path.display().to_string());
        let arguments =
            if self.is_kattis() { [&input, &answer, "./"] } else { [&input, RECORD, &answer] };
        let mut job = self.program.job(&arguments)?;
        job.view = job.view.with(dir.path());
        job.keep = Some(dir.path().join("left"));
        Ok(Session { job, dir })
    }

    /// Whether a failure of its own could come of reading past the end of the program's output.
    pub(crate) fn may_have_lacked_input(&self, outcome: &Outcome) -> bool {
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        let is_declared = !self.is_kattis() && outcome.termination == Termination::Exited(FAIL);
        !is_declared
            && outcome.termination != Termination::Stopped(Resource::Wall)
            && !self.program.language().is_some_and(|it| it.shows_its_own_bug(&stderr))
    }

    pub(crate) fn ruling(&self, session: &Session, outcome: &Outcome) -> Result<Judgement, Abort> {
        ruling(&self.program, outcome, &session.dir.path().join("left"))
    }
}

impl Session {
    pub(crate) fn record(&self) -> Vec<u8> {
        fs::read(self.dir.path().join("left").join(RECORD)).unwrap_or_default()
    }
}
