//! Deciding whether an output is right: by the problem's comparison, or by its checker program.

use rookery_course::{Comparison, Problem, Protocol};
use rookery_results::Judgement;
use rookery_sandbox::Termination;

use super::command::Command;
use super::compare::compare;
use super::credit::{WRONG, is_quoted};
use super::own_program::{OwnProgram, Role};
use super::ruling::ruling;
use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::machine::{Data, Machine};
use crate::program::Builder;

pub(crate) struct Checker<'j> {
    pub(super) machine: &'j Machine,
    comparison: Comparison,
    pub(super) program: Option<OwnProgram<'j>>,
}

/// An input and its answer.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) input: Data<'a>,
    pub(crate) answer: Data<'a>,
    /// A test's other parts, if it has any.
    pub(crate) command: Option<&'a Command>,
}

impl<'j> Checker<'j> {
    pub(crate) fn new(builder: &'j Builder, problem: &'j Problem) -> Result<Self, Error> {
        let program = problem
            .rules
            .checker
            .as_ref()
            .map(|program| OwnProgram::new(builder, problem, Role::Checker, program));
        Ok(Self {
            machine: &builder.machine,
            comparison: problem.rules.comparison,
            program: program.transpose()?,
        })
    }

    /// Covers what this machine contributes.
    pub(crate) fn build_key(&self) -> Option<Option<Key>> {
        self.program.as_ref().map(OwnProgram::build_key)
    }

    pub(crate) fn check(&self, case: Case<'_>, output: Data<'_>) -> Result<Judgement, Abort> {
        let Some(program) = &self.program else {
            return Ok(
                compare(self.comparison, case.answer, output)?.unwrap_or_else(Judgement::accepted)
            );
        };
        let mut judgement = self.ask(program, case, output)?;
        if !judgement.is_accepted() {
            let mismatch = compare(Comparison::Poj, case.answer, output)?;
            judgement.diff = mismatch.map(|mismatch| mismatch.diff).unwrap_or_default();
        }
        Ok(judgement)
    }

    /// The checker sees copies of its three files only.
    fn ask(
        &self,
        program: &OwnProgram<'_>,
        case: Case<'_>,
        output: Data<'_>,
    ) -> Result<Judgement, Abort> {
        let dir = self.machine.temp_dir()?;
        let place = |name: &str, data: Data<'_>| {
            let path = dir.path().join(name);
            data.save(&path).map(|()| path.display().to_string())
        };
        let (input, answer) = (place("input", case.input)?, place("answer", case.answer)?);
        let protocol = program.program.protocol;
        let mut job = match protocol {
            Protocol::Testlib => program.job(&[&input, &place("output", output)?, &answer]),
            Protocol::Hustoj => program.job(&[&input, &answer, &place("output", output)?]),
            Protocol::Kattis => program.job(&[&input, &answer, "./"]),
        }?;
        job.view = job.view.with(dir.path());
        let feedback = dir.path().join("feedback");
        let is_kattis = protocol == Protocol::Kattis;
        job.keep = is_kattis.then(|| feedback.clone());
        let outcome = program.attempt(&job, is_kattis.then_some(output))?;

        let mut judgement = ruling(program, &outcome, &feedback)?;
        let is_rejected = WRONG.iter().any(|&it| outcome.termination == Termination::Exited(it));
        if is_rejected && judgement.credit > 0.0 {
            let printed = output.head(usize::MAX)?;
            let [said, printed] = [&outcome.stderr, &printed].map(|it| String::from_utf8_lossy(it));
            if is_quoted(&said, &printed) {
                (judgement.credit, judgement.stated) = (0.0, None);
            }
        }
        Ok(judgement)
    }
}
