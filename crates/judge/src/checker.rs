//! Deciding whether an output is right: by the problem's comparison, or by its checker program.

use std::fs;

use rookery_course::{Comparison, Problem, Protocol};

use crate::cache::Key;
use crate::compare::{Mismatch, compare};
use crate::data::Data;
use crate::error::Fault;
use crate::helper::{Helper, Role, last_words};
use crate::{Error, Judge, Verdict};

pub(crate) struct Checker<'j> {
    judge: &'j Judge<'j>,
    comparison: Comparison,
    program: Option<Helper<'j>>,
}

/// An input and its answer.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) input: Data<'a>,
    pub(crate) answer: Data<'a>,
}

impl<'j> Checker<'j> {
    pub(crate) fn new(judge: &'j Judge<'j>, problem: &'j Problem) -> Result<Self, Error> {
        let program = problem
            .checker
            .as_ref()
            .map(|program| Helper::new(judge, problem, Role::Checker, program));
        Ok(Self { judge, comparison: problem.comparison, program: program.transpose()? })
    }

    /// Changes with anything that could change a decision.
    pub(crate) fn key(&self) -> Key {
        Key::of(&(
            format!("{:?}", self.comparison),
            self.program.iter().map(Helper::key).collect::<Vec<_>>(),
        ))
    }

    /// `None` if the output is right.
    pub(crate) fn check(
        &self,
        case: Case<'_>,
        output: Data<'_>,
    ) -> Result<Option<Mismatch>, Fault> {
        let Some(program) = &self.program else {
            return Ok(compare(self.comparison, case.answer, output)?);
        };
        let Some(said) = self.ask(program, case, output)? else { return Ok(None) };
        let diff = compare(Comparison::Poj, case.answer, output)?.map(|mismatch| mismatch.diff);
        let message = if said.is_empty() {
            "the checker rejects it".to_owned()
        } else {
            format!("the checker says: {said}")
        };
        Ok(Some(Mismatch {
            verdict: Verdict::WrongAnswer,
            message,
            diff: diff.unwrap_or_default(),
        }))
    }

    /// The checker's reason, if it rejects the output. It sees copies of its three files only.
    fn ask(
        &self,
        program: &Helper<'_>,
        case: Case<'_>,
        output: Data<'_>,
    ) -> Result<Option<String>, Fault> {
        let dir = self.judge.temp_dir()?;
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
        let (status, outcome) = program.run(&job, is_kattis.then_some(output))?;

        // An uncaught exception ends many languages with 1, which must not read as "wrong".
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        let raised = program.language().is_some_and(|language| language.shows_a_crash(&stderr));
        match (protocol, status) {
            (Protocol::Testlib | Protocol::Hustoj, 0) | (Protocol::Kattis, 42) => Ok(None),
            (Protocol::Kattis, 43) => {
                let written = fs::read(feedback.join("judgemessage.txt"));
                Ok(Some(last_words(written.as_ref().unwrap_or(&outcome.stderr))))
            }
            (Protocol::Testlib, 1 | 2 | 4 | 8) | (Protocol::Hustoj, _) if !raised => {
                Ok(Some(last_words(&outcome.stderr)))
            }
            _ if raised => Err(program.crash(&outcome)),
            _ => Err(program.fault(format!(
                "failed with exit status {status}: {}",
                last_words(&outcome.stderr)
            ))),
        }
    }
}
