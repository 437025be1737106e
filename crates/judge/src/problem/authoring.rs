//! The programs that make and check a problem's tests: which inputs are valid, their answers,
//! and more inputs.

use rookery_course::{NamedProgram, Problem, Protocol};
use rookery_results::{Message, Reason, TestName};
use rookery_sandbox::{Captured, Job, Outcome, Termination};

use super::checker::Case;
use super::exercise::Exercise;
use super::own_program::{OwnProgram, Role, last_words};
use super::prompts::Prompter;
use crate::error::{Abort, Error};
use crate::machine::Data;
use crate::machine::cache::Key;
use crate::program::Builder;

/// The size at which a generator reaches the statement's limits.
pub(crate) const LARGEST_SIZE: u32 = 100;

pub(crate) struct Authoring<'j> {
    pub(crate) problem: &'j Problem,
    pub(crate) exercise: Exercise<'j>,
    pub(crate) reference: Option<OwnProgram<'j>>,
    pub(crate) validators: Vec<OwnProgram<'j>>,
    pub(crate) generator: Option<OwnProgram<'j>>,
    pub(crate) shrinker: Option<OwnProgram<'j>>,
}

fn key_of(program: &OwnProgram<'_>) -> Key {
    Key::of(&(program.content, program.build_key()))
}

impl<'j> Authoring<'j> {
    pub(crate) fn new(builder: &'j Builder, problem: &'j Problem) -> Result<Self, Error> {
        let program = |role| {
            move |program: &'j NamedProgram| OwnProgram::new(builder, problem, role, program)
        };
        let exercise = Exercise::new(builder, problem)?;
        Ok(Self {
            problem,
            reference: problem.reference.as_ref().map(|it| exercise.reference(it)).transpose()?,
            validators: problem
                .validators
                .iter()
                .map(program(Role::Validator))
                .collect::<Result<_, _>>()?,
            generator: problem.generator.as_ref().map(program(Role::Generator)).transpose()?,
            shrinker: problem.shrinker.as_ref().map(program(Role::Shrinker)).transpose()?,
            exercise,
        })
    }

    /// Changes with any of these programs, and with their toolchains.
    pub(crate) fn key(&self) -> Key {
        let own =
            [&self.reference, &self.generator, &self.shrinker].map(|it| it.as_ref().map(key_of));
        Key::of(&(
            own,
            self.validators.iter().map(key_of).collect::<Vec<_>>(),
            self.exercise.build_key(),
        ))
    }

    /// An interactor that decides alone needs no answers.
    pub(crate) fn needs_a_reference(&self) -> bool {
        self.problem.rules.interactor.is_none() || self.problem.rules.checker.is_some()
    }

    /// The program in `slot`, or the error of a command that needs one.
    pub(crate) fn need<'h>(
        &self,
        slot: &'h Option<OwnProgram<'j>>,
        role: Role,
    ) -> Result<&'h OwnProgram<'j>, Error> {
        slot.as_ref().ok_or_else(|| {
            let (file, role) = (self.problem.dir.join("problem.toml"), role.name());
            Error::Usage(format!(
                "{}: this needs a {role}; add `{role} = \"FILE\"`",
                file.display()
            ))
        })
    }

    /// Why the input is invalid, if it is. As the `test` of that name, it must suit its groups.
    pub(crate) fn objection(
        &self,
        input: Data<'_>,
        test: Option<&TestName>,
    ) -> Result<Option<Reason>, Abort> {
        for more in test.map_or(vec![Vec::new()], |test| self.problem.validator_args(test)) {
            for validator in &self.validators {
                if let Some(mut reason) = ask(validator, &more, input)? {
                    if !more.is_empty() {
                        let text =
                            format!("{} (with its group's `{}`)", reason.text, more.join(" "));
                        reason.text = Message::verbatim(text);
                    }
                    return Ok(Some(reason));
                }
            }
        }
        Ok(None)
    }

    /// The output of the reference of a problem that is not interactive. It may use stdin and
    /// stdout, although students use files.
    pub(crate) fn answer(
        &self,
        reference: &OwnProgram<'_>,
        input: Data<'_>,
    ) -> Result<Captured, Abort> {
        self.output(reference, input, None)
    }

    /// That, for a test that may have an answer already.
    pub(crate) fn output(
        &self,
        reference: &OwnProgram<'_>,
        input: Data<'_>,
        answer: Option<Data<'_>>,
    ) -> Result<Captured, Abort> {
        let job = self.job_of(reference, input)?;
        Ok(reference.ended_well(self.attempt(reference, &job, input, answer)?)?.stdout)
    }

    /// The reference's job on this input.
    pub(crate) fn job_of(&self, reference: &OwnProgram<'_>, input: Data<'_>) -> Result<Job, Abort> {
        let mut job = reference.job(&[])?;
        self.exercise.furnish(&mut job, reference.language(), input.size());
        job.streams.keeps_stdin = true;
        Ok(job)
    }

    /// Runs the reference, however it ends, and leaves any prompts out of its output. Given the
    /// `answer`, they are told as a student's are.
    pub(crate) fn attempt(
        &self,
        reference: &OwnProgram<'_>,
        job: &Job,
        input: Data<'_>,
        answer: Option<Data<'_>>,
    ) -> Result<Outcome, Abort> {
        let Some(prompts) = &self.exercise.prompts else {
            return reference.attempt(job, Some(input));
        };
        let furnish = |job: &mut Job| self.exercise.furnish(job, reference.language(), 0);
        let prompter = Prompter { prompts, checker: &self.exercise.checker, reference };
        match answer {
            Some(answer) => Ok(prompter.on_test(job, Case { input, answer, command: None })?.0),
            None => prompter.on_new_input(job, input, &furnish),
        }
    }

    /// The input for this seed and size, and any `more` arguments. An invalid one is the
    /// generator's fault.
    pub(crate) fn generate(
        &self,
        generator: &OwnProgram<'_>,
        seed: u32,
        size: u32,
        more: &[String],
    ) -> Result<Vec<u8>, Abort> {
        let mut job = generator.job(&[&seed.to_string(), &size.to_string()])?;
        job.command.extend_from_slice(more);
        let input = generator.output_of(&job, None)?.stdout.head(u64::MAX)?;
        match self.objection(Data::Bytes(&input), None)? {
            Some(reason) => {
                let more: String = more.iter().map(|word| format!(" {word}")).collect();
                Err(generator
                    .error(format!("made an invalid input from `{seed} {size}{more}`: {reason}")))
            }
            None => Ok(input),
        }
    }
}

/// A failed assertion or conversion is how many validators say no. A misspelt name is not.
fn ask(
    validator: &OwnProgram<'_>,
    more: &[String],
    input: Data<'_>,
) -> Result<Option<Reason>, Abort> {
    let mut job = validator.job(&[])?;
    job.command.extend_from_slice(more);
    let outcome = validator.attempt(&job, Some(input))?;
    let (stderr, language) = (String::from_utf8_lossy(&outcome.stderr), validator.language());
    let bug = language.and_then(|language| language.helper_bug.as_ref());
    let valid = if validator.program.protocol == Protocol::Kattis { 42 } else { 0 };
    match outcome.termination {
        Termination::Exited(status) if status == valid => return Ok(None),
        Termination::Exited(_) if !bug.is_some_and(|bug| bug.is_in(&stderr)) => {}
        Termination::ABORTED if stderr.contains("Assertion") => {}
        _ => return Err(validator.crash(&outcome)),
    }
    let raised = language.and_then(|language| language.exception.as_ref()?.last_in(&stderr));
    let sources =
        [raised.unwrap_or_default().as_bytes(), &outcome.stderr, &outcome.stdout.head(4096)?];
    let reason = sources.into_iter().map(last_words).find(|reason| !reason.is_empty());
    let reason =
        reason.unwrap_or_else(|| "the validator refuses it, and gives no reason".to_owned());
    Ok(Some(with_its_line(reason)))
}

/// A validator names the line by starting its message with `line N: `.
fn with_its_line(said: String) -> Reason {
    let split = said.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    match split.and_then(|(number, rule)| Some((number.parse().ok()?, rule))) {
        Some((line, rule)) => Reason { line: Some(line), text: Message::verbatim(rule) },
        None => Message::verbatim(said).into(),
    }
}

/// The shrinker's smaller inputs.
pub(crate) fn smaller(shrinker: &OwnProgram<'_>, input: &[u8]) -> Result<Vec<Vec<u8>>, Abort> {
    let outcome = shrinker.output_of(&shrinker.job(&[])?, Some(Data::Bytes(input)))?;
    // The most promising come first, so the rest of a huge list can be left.
    let printed = outcome.stdout.head(16 << 20)?;
    let whole =
        printed.split_inclusive(|&byte| byte == 0).filter_map(|piece| piece.strip_suffix(b"\0"));
    let inputs: Vec<_> = whole.map(<[u8]>::to_vec).collect();
    if inputs.is_empty() && !printed.trim_ascii().is_empty() {
        return Err(shrinker.error("must end each input with a NUL byte"));
    }
    Ok(inputs)
}
