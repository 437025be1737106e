//! A problem's own programs: its reference, validators, generator, shrinker and checker.
//!
//! They run in the sandbox like any other. Whatever goes wrong with one is a Judge Error that
//! names it.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_course::{Problem, Program, ProgramSource};
use rookery_sandbox::{Job, Outcome, Termination, View};

use crate::build::{Executable, Recipe};
use crate::cache::Key;
use crate::data::Data;
use crate::error::Fault;
use crate::language::Language;
use crate::own_files::{companions, read_own};
use crate::pool::in_the_box;
use crate::{Error, Judge, Limits, classify, printable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Reference,
    Validator,
    Generator,
    Shrinker,
    Checker,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Generator => "generator",
            Self::Shrinker => "shrinker",
            Self::Checker => "checker",
        }
    }

    /// What follows a built-in's ID; `None` if there is no such built-in.
    fn subcommand(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Reference => Some(&[]),
            Self::Validator => Some(&["validate"]),
            Self::Generator => Some(&["generate"]),
            Self::Shrinker => Some(&["shrink"]),
            Self::Checker => None,
        }
    }
}

/// It is built when it is first run.
pub(crate) struct Helper<'j> {
    pub(crate) program: &'j Program,
    judge: &'j Judge<'j>,
    /// Such as "the checker check.cpp".
    label: String,
    limits: Limits,
    code: Result<Code<'j>, Fault>,
}

enum Code<'j> {
    Builtin(Box<Job>),
    File(Box<Recipe<'j>>, OnceLock<Result<Executable<'j>, Fault>>),
}

impl<'j> Helper<'j> {
    pub(crate) fn new(
        judge: &'j Judge<'j>,
        problem: &Problem,
        role: Role,
        program: &'j Program,
    ) -> Result<Self, Error> {
        let limits = Limits {
            time: (problem.limits.time * 10).max(Duration::from_secs(3)),
            memory: problem.limits.memory.max(ByteSize::gib(1)),
            output: problem.limits.output.max(ByteSize::mib(128)),
        };
        let (name, code) = match &program.source {
            ProgramSource::Builtin(id) => {
                let job = builtin(judge, id, role, limits).map_err(|cure| {
                    let file = problem.dir.join("problem.toml");
                    Error::Usage(format!(
                        "{}: there is no {} `builtin:{id}`; {cure}",
                        file.display(),
                        role.name()
                    ))
                })?;
                (format!("builtin:{id}"), Ok(Code::Builtin(Box::new(job))))
            }
            ProgramSource::File(path) => {
                let name = path.strip_prefix(&problem.dir).unwrap_or(path).display().to_string();
                (
                    name,
                    recipe(judge, path).map(|recipe| Code::File(Box::new(recipe), OnceLock::new())),
                )
            }
        };
        let label = format!("the {} {name} of {}", role.name(), problem.id);
        Ok(Self { program, judge, label, limits, code })
    }

    /// Changes with its code, its toolchain and its arguments.
    pub(crate) fn key(&self) -> Option<Key> {
        let Ok(Code::File(recipe, _)) = &self.code else { return None };
        Some(Key::of(&(recipe.key, &self.program.args, self.program.protocol as u8)))
    }

    /// A Judge Error about this program; `what` completes a sentence that starts with its name.
    pub(crate) fn fault(&self, what: impl std::fmt::Display) -> Fault {
        Fault(format!("{} {what}", self.label))
    }

    /// A job with `arguments`, followed by those from `problem.toml`.
    pub(crate) fn job(&self, arguments: &[&str]) -> Result<Job, Fault> {
        let mut job =
            match self.code.as_ref().map_err(|why| self.fault(format!("cannot be used: {why}")))? {
                Code::Builtin(job) => (**job).clone(),
                Code::File(recipe, built) => {
                    let built =
                        built.get_or_init(|| self.build(recipe)).as_ref().map_err(Fault::clone)?;
                    let memory = self.limits.memory + recipe.toolchain.language.memory_allowance();
                    built.job(Limits { memory, ..self.limits })
                }
            };
        job.command.extend(arguments.iter().map(|&word| word.to_owned()));
        job.command.extend_from_slice(&self.program.args);
        Ok(job)
    }

    fn build(&self, recipe: &Recipe<'j>) -> Result<Executable<'j>, Fault> {
        let built = recipe.build(&recipe.journal());
        let (report, executable) =
            built.map_err(|why| self.fault(format!("cannot be used: {why}")))?;
        executable.ok_or_else(|| {
            self.fault(format!("does not build: {}", report.error.unwrap_or_default()))
        })
    }

    /// Runs it, however it ends.
    pub(crate) fn attempt(&self, job: &Job, input: Option<Data<'_>>) -> Result<Outcome, Fault> {
        self.judge.pool.run(job, input)
    }

    /// Runs it to an exit status. A signal or a limit is a fault.
    pub(crate) fn run(&self, job: &Job, input: Option<Data<'_>>) -> Result<(i32, Outcome), Fault> {
        let outcome = self.attempt(job, input)?;
        match outcome.termination {
            Termination::Exited(status) => Ok((status, outcome)),
            _ => Err(self.crash(&outcome)),
        }
    }

    /// Runs it for its output. Any status but 0 is a fault.
    pub(crate) fn output(
        &self,
        arguments: &[&str],
        input: Option<Data<'_>>,
    ) -> Result<Outcome, Fault> {
        match self.run(&self.job(arguments)?, input)? {
            (0, outcome) => Ok(outcome),
            (_, outcome) => Err(self.crash(&outcome)),
        }
    }

    pub(crate) fn crash(&self, outcome: &Outcome) -> Fault {
        let failure = classify::failure(&outcome.into(), self.limits, self.language());
        let (verdict, why) = failure.unzip();
        let said = last_words(&outcome.stderr);
        let why = why.unwrap_or_else(|| "exit status 0".to_owned());
        let said = if said.is_empty() || why.contains(&said) {
            String::new()
        } else {
            format!("; it said: {said}")
        };
        let verb =
            if verdict == Some(crate::Verdict::TimeLimitExceeded) { "hung" } else { "failed" };
        self.fault(format!("{verb}: {why}{said}"))
    }

    pub(crate) fn language(&self) -> Option<&'j Language> {
        let Ok(Code::File(recipe, _)) = &self.code else { return None };
        Some(&recipe.toolchain.language)
    }
}

/// The last line that a program wrote, which is where a verdict or an exception goes.
pub(crate) fn last_words(said: &[u8]) -> String {
    let line = said.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    printable(line.trim_ascii(), 200)
}

fn builtin(judge: &Judge<'_>, id: &str, role: Role, limits: Limits) -> Result<Job, String> {
    let builtins = &judge.options.builtins;
    let subcommand = role.subcommand().ok_or("name a source file")?;
    if !builtins.ids.iter().any(|known| known == id) {
        return Err(format!("name a source file, or one of: {}", builtins.ids.join(", ")));
    }
    let words = std::iter::once(id).chain(subcommand.iter().copied()).map(String::from);
    let command: Vec<String> = builtins.command.iter().cloned().chain(words).collect();
    let view = View::system(&[command[0].clone().into()], &judge.options.secrets);
    Ok(Job::new(command, view, in_the_box(limits)))
}

fn recipe<'j>(judge: &'j Judge<'j>, path: &Path) -> Result<Recipe<'j>, Fault> {
    let source = read_own(path)?;
    Recipe::new(judge, judge.language(&source.extension)?, &source.text, companions(path, &source)?)
}
