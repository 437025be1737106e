//! A problem's own programs: its reference, validators, generator, shrinker, checker and
//! interactor.
//!
//! They run in the sandbox like any other. Whatever goes wrong with one is a Judge Error that
//! names it.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_class::SourceSet;
use rookery_course::{Language, NamedProgram, Problem, ProgramSource, Protocol};
use rookery_results::{Limits, printable};
use rookery_sandbox::{Job, Outcome, Termination, View};

use super::own_sources::own_sources;
use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::machine::{Data, Machine, job_limits};
use crate::program::{BuildPlan, Builder, Ending, Executable, RunFailure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Reference,
    Validator,
    Generator,
    Shrinker,
    Checker,
    Interactor,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Generator => "generator",
            Self::Shrinker => "shrinker",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// What follows a built-in's ID; `None` if there is no such built-in.
    fn subcommand(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Reference => Some(&[]),
            Self::Validator => Some(&["validate"]),
            Self::Generator => Some(&["generate"]),
            Self::Shrinker => Some(&["shrink"]),
            Self::Checker | Self::Interactor => None,
        }
    }
}

/// It is built when it is first run.
pub(crate) struct OwnProgram<'j> {
    pub(crate) program: &'j NamedProgram,
    pub(super) role: Role,
    builder: &'j Builder,
    /// Such as "the checker check.cpp".
    label: String,
    pub(crate) limits: Limits,
    /// The problem's `accept_score`.
    pub(super) accept_score: Option<f64>,
    /// Of its sources, its arguments and all else that the course gives it.
    pub(crate) content: Key,
    code: Result<Code, Abort>,
}

enum Code {
    Builtin(Box<Job>),
    File(Box<BuildPlan>, OnceLock<Result<Executable, Abort>>),
}

impl<'j> OwnProgram<'j> {
    pub(crate) fn new(
        builder: &'j Builder,
        problem: &Problem,
        role: Role,
        program: &'j NamedProgram,
    ) -> Result<Self, Error> {
        let id = match &program.source {
            ProgramSource::Builtin(id) => id,
            ProgramSource::File(path) => {
                let sources = own_sources(builder, problem, path);
                return Ok(Self::assembled(builder, problem, role, program, path, sources));
            }
        };
        let (limits, name) = (own_limits(problem), role.name());
        let job = builtin(&builder.machine, id, role, limits).map_err(|cure| {
            let file = problem.dir.join("problem.toml");
            Error::Usage(format!("{}: there is no {name} `builtin:{id}`; {cure}", file.display()))
        })?;
        let label = format!("the {name} builtin:{id} of {}", problem.id);
        let content = Key::of(&(id, &program.args));
        let code = Ok(Code::Builtin(Box::new(job)));
        Ok(Self { program, role, builder, label, limits, accept_score: None, content, code })
    }

    /// `sources` were read from `path`.
    pub(super) fn assembled(
        builder: &'j Builder,
        problem: &Problem,
        role: Role,
        program: &'j NamedProgram,
        path: &Path,
        sources: Result<SourceSet, Abort>,
    ) -> Self {
        let name = path.strip_prefix(&problem.dir).unwrap_or(path).display();
        let label = format!("the {} {name} of {}", role.name(), problem.id);
        let files = sources.as_ref().ok().map(|sources| builder.content_key(sources));
        let content =
            Key::of(&(files, &program.args, program.protocol, problem.rules.accept_score));
        let plan = sources.and_then(|sources| builder.own_plan(sources));
        let code = plan.map(|plan| Code::File(Box::new(plan), OnceLock::new()));
        let (limits, accept_score) = (own_limits(problem), problem.rules.accept_score);
        Self { program, role, builder, label, limits, accept_score, content, code }
    }

    /// Changes with its toolchain too.
    pub(crate) fn build_key(&self) -> Option<Key> {
        let Ok(Code::File(plan, _)) = &self.code else { return None };
        Some(plan.key)
    }

    /// A Judge Error about this program; `what` completes a sentence that starts with its name.
    pub(crate) fn error(&self, what: impl std::fmt::Display) -> Abort {
        Abort::JudgeError(format!("{} {what}", self.label))
    }

    /// A job with `arguments`, followed by those from `problem.toml`.
    pub(crate) fn job(&self, arguments: &[&str]) -> Result<Job, Abort> {
        let mut job = match self.code.as_ref().map_err(|abort| self.unusable(abort.clone()))? {
            Code::Builtin(job) => (**job).clone(),
            Code::File(plan, built) => {
                let built =
                    built.get_or_init(|| self.build(plan)).as_ref().map_err(Abort::clone)?;
                let memory = self.limits.memory + plan.language().memory_allowance();
                built.job(Limits { memory, ..self.limits })
            }
        };
        job.command.extend(arguments.iter().map(|&word| word.to_owned()));
        job.command.extend_from_slice(&self.program.args);
        Ok(job)
    }

    fn build(&self, plan: &BuildPlan) -> Result<Executable, Abort> {
        let built = self.builder.executable(plan).map_err(|abort| self.unusable(abort))?;
        built.map_err(|error| self.error(format!("does not build: {error}")))
    }

    fn unusable(&self, abort: Abort) -> Abort {
        abort.reword(|why| format!("{} cannot be used: {why}", self.label))
    }

    /// Runs it, however it ends.
    pub(crate) fn attempt(&self, job: &Job, input: Option<Data<'_>>) -> Result<Outcome, Abort> {
        self.builder.machine.run(job, input)
    }

    /// Runs it for its output. Any ending but status 0, or Kattis's 42, is a Judge Error.
    pub(crate) fn output_of(&self, job: &Job, input: Option<Data<'_>>) -> Result<Outcome, Abort> {
        self.ended_well(self.attempt(job, input)?)
    }

    pub(crate) fn ended_well(&self, outcome: Outcome) -> Result<Outcome, Abort> {
        match outcome.termination {
            Termination::Exited(0) => Ok(outcome),
            Termination::Exited(42) if self.program.protocol == Protocol::Kattis => Ok(outcome),
            _ => Err(self.crash(&outcome)),
        }
    }

    pub(crate) fn crash(&self, outcome: &Outcome) -> Abort {
        let failure = Ending::from(outcome).failure(self.limits, self.language());
        let why = failure.as_ref().map(|failure| failure.in_words(self.limits));
        let said = last_words(&outcome.stderr);
        let why = why.map_or("exit status 0".to_owned(), |why| why.to_string());
        let said = if said.is_empty() || why.contains(&said) {
            String::new()
        } else {
            format!("; it said: {said}")
        };
        let verb =
            if failure.as_ref().is_some_and(RunFailure::is_timeout) { "hung" } else { "failed" };
        self.error(format!("{verb}: {why}{said}"))
    }

    pub(crate) fn language(&self) -> Option<&Language> {
        let Ok(Code::File(plan, _)) = &self.code else { return None };
        Some(plan.language())
    }
}

fn own_limits(problem: &Problem) -> Limits {
    Limits {
        time: (problem.rules.limits.time * 10).max(Duration::from_secs(3)),
        memory: problem.rules.limits.memory.max(ByteSize::gib(1)),
        output: problem.rules.limits.output.max(ByteSize::mib(128)),
    }
}

/// The last line that a program wrote, which is where a verdict or an exception goes.
pub(crate) fn last_words(said: &[u8]) -> String {
    let line = said.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    printable(line.trim_ascii(), 200)
}

fn builtin(machine: &Machine, id: &str, role: Role, limits: Limits) -> Result<Job, String> {
    let builtins = &machine.options.builtins;
    let subcommand = role.subcommand().ok_or("name a source file")?;
    if !builtins.ids.iter().any(|known| known == id) {
        return Err(format!("name a source file, or one of: {}", builtins.ids.join(", ")));
    }
    let words = std::iter::once(id).chain(subcommand.iter().copied()).map(String::from);
    let command: Vec<String> = builtins.command.iter().cloned().chain(words).collect();
    let view = View::system(&[command[0].clone().into()], &machine.options.secrets);
    Ok(Job::new(command, view, job_limits(limits)))
}
