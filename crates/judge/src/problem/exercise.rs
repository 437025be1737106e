//! How one problem's programs are put together, run and judged, whatever the test.

use std::path::Path;

use rookery_class::{
    Assembly, Files, Misfit, Program, ProgramFile, SourceSet, is_linked, provided_entry,
    read_program,
};
use rookery_course::{Language, Problem};
use rookery_files::{base, stem};
use rookery_results::{Limits, Message, words};
use rookery_sandbox::Job;

use super::checker::Checker;

use super::forbidden;
use super::interactor::Interactor;
use super::prompts::Prompts;
use super::provided::{Proofs, Provided};
use super::suite::{Part, Suite};
use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::program::{BuildPlan, Builder};

pub(crate) struct Exercise<'j> {
    pub(crate) builder: &'j Builder,
    pub(crate) problem: &'j Problem,
    pub(crate) checker: Checker<'j>,
    pub(crate) interactor: Option<Interactor<'j>>,
    pub(crate) prompts: Option<Prompts>,
    pub(crate) suite: Option<Suite<'j>>,
    allowed: Vec<&'j Language>,
    provided: Provided,
    pub(super) proofs: Proofs,
}

impl<'j> Exercise<'j> {
    pub(crate) fn new(builder: &'j Builder, problem: &'j Problem) -> Result<Self, Error> {
        if let Some(role) = &problem.rules.withheld {
            let message = format!(
                "{} needs its {role}, which only the teacher has, so it cannot be judged here; try \
                 the samples by hand",
                problem.id
            );
            return Err(Error::Usage(message));
        }
        Ok(Self {
            builder,
            problem,
            checker: Checker::new(builder, problem)?,
            interactor: problem
                .rules
                .interactor
                .as_ref()
                .map(|it| Interactor::new(builder, problem, it))
                .transpose()?,
            prompts: Prompts::new(&builder.machine, problem)?,
            suite: Suite::new(builder, problem)?,
            allowed: problem.allowed(&builder.languages)?,
            provided: Provided::new(builder, problem)?,
            proofs: Proofs::default(),
        })
    }

    /// Covers all that the course contributes to a run and its judgement, apart from the program
    /// and the test.
    pub(crate) fn content_key(&self) -> Key {
        let interactor = self.interactor.as_ref().map(|interactor| interactor.program.content);
        let checker = self.checker.program.as_ref().map(|program| program.content);
        let key = Key::of(&(&self.problem.rules, checker, interactor, self.provided.key()));
        self.prompts.as_ref().map_or(key, |prompts| key.and(prompts.key))
    }

    /// Covers what this machine contributes to that.
    pub(crate) fn build_key(&self) -> Key {
        Key::of(&(
            self.checker.build_key(),
            self.interactor.as_ref().map(|it| it.program.build_key()),
        ))
    }

    /// The first of the problem's languages that has this extension; else the course's. A header
    /// alone is in the language of the driver.
    pub(crate) fn language_of(&self, program: &Program) -> Result<&'j Language, Abort> {
        let (name, extension) = (&program.main().origin, program.extension());
        let takes =
            |it: &&Language| it.is_source(name) || (self.suite.is_some() && it.is_header(name));
        let allowed = self.allowed.iter().copied().find(takes);
        allowed.map_or_else(|| self.builder.language(&extension), Ok).or_else(|unknown| {
            let mut all = self.builder.languages.iter().filter(|language| self.allows(language));
            all.find(|language| language.is_header(name) && self.has_driver(language))
                .ok_or(unknown)
        })
    }

    /// The limits in force for its language; if that is unknown, those for native code.
    pub(crate) fn limits_for(&self, program: &Program) -> Limits {
        let native = self.problem.rules.limits;
        self.language_of(program).map_or(native, |language| language.limits(native))
    }

    /// A file that the user names must be in a known language: that is wrong usage, not a verdict.
    pub(crate) fn require_language(&self, program: &Program) -> Result<(), Error> {
        let file = &program.path;
        self.language_of(program)
            .map(drop)
            .map_err(|abort| Error::Usage(format!("{file}: {abort}")))
    }

    /// The program that a submission makes; under a suite, all of it that is the student's. The inner
    /// error is its Compile Error.
    pub(crate) fn assemble(&self, program: &Program) -> Result<Result<SourceSet, Message>, Abort> {
        let sources = match self.assemble_freely(program)? {
            Ok(sources) if !self.problem.rules.forbid.is_empty() => sources,
            other => return Ok(other),
        };
        let language = self.language_of(program)?;
        let provided = self.provided_for(language);
        Ok(forbidden::check(self.problem, language, program, &sources, provided).map(|()| sources))
    }

    /// The plan of a submission that is known to make a program.
    pub(crate) fn plan(&self, program: &Program) -> Result<BuildPlan, Abort> {
        self.builder.plan(self.assemble(program)?.map_err(Abort::because)?)
    }

    /// That of one of the teacher's solutions, which may use what students must not.
    pub(crate) fn plan_freely(&self, program: &Program) -> Result<BuildPlan, Abort> {
        let refuse = |why| Abort::because(format!("{}: {why}", program.path));
        self.builder.plan(self.assemble_freely(program)?.map_err(refuse)?)
    }

    /// That of a submission with these files of the suite.
    pub(crate) fn plan_with(&self, program: &Program, part: &Part) -> Result<BuildPlan, Abort> {
        self.builder.plan(self.assemble_with(program, Some(part))?.map_err(Abort::because)?)
    }

    /// As `assemble`, for a program that may use what students must not.
    pub(crate) fn assemble_freely(
        &self,
        program: &Program,
    ) -> Result<Result<SourceSet, Message>, Abort> {
        self.assemble_with(program, None)
    }

    fn assemble_with(
        &self,
        program: &Program,
        part: Option<&Part>,
    ) -> Result<Result<SourceSet, Message>, Abort> {
        let language = match self.language_of(program) {
            Err(_) if let Some(list) = &self.problem.rules.files => {
                return Ok(Err(words::every_source_missing(list.to_string())));
            }
            found => found?,
        };
        if !self.allows(language) {
            let names = self.allowed.iter().map(|language| Message::verbatim(&language.name));
            let names = names.reduce(words::either).unwrap_or_default();
            return Ok(Err(words::language_not_allowed(&language.name, names)));
        }
        match self.lay_out(language, self.provided_for(language), program, part) {
            Ok(sources) => Ok(Ok(self.with_secrets(language, sources))),
            Err(Misfit::Faulty(why)) => Ok(Err(why)),
            Err(Misfit::Eclipsed(name)) => Err(Abort::JudgeError(format!(
                "the provided {name} replaces the file of that name in {0}, so none of that work \
                 would be judged; if students write this file, move it from {1}/provided/ to {1}/starter/",
                program.path, self.problem.id
            ))),
        }
    }

    pub(super) fn lay_out(
        &self,
        language: &Language,
        provided: &Files,
        program: &Program,
        part: Option<&Part>,
    ) -> Result<SourceSet, Misfit> {
        let (languages, problem) = (&self.builder.languages, self.problem);
        let assembly = Assembly { language, languages, problem, provided };
        match &self.suite {
            Some(suite) => suite.assemble(&assembly, program, part),
            None => assembly.assemble(program),
        }
    }

    /// The first of the student's lines that reaches for the suite or its framework.
    pub(crate) fn meddling(&self, program: &Program, plan: &BuildPlan) -> Option<(String, u32)> {
        let suite = self.suite.as_ref()?;
        let comment = suite.language.comment("");
        let is_secret = |line: &str| {
            let mut names = suite.files.iter().map(|file| stem(base(&file.name)));
            let is_own = |name: &str| program.files.iter().any(|it| stem(base(&it.name)) == name);
            let words = || line.split(|c: char| !c.is_alphanumeric() && c != '_');
            names.any(|name| name.len() > 5 && !is_own(name) && words().any(|word| word == name))
        };
        plan.sources.own.iter().find_map(|&(_, at)| {
            let ProgramFile { name, source, .. } = &program.files[at];
            let mut lines = source.text.lines().map(str::trim_start).zip(1..);
            let found = lines.find(|(line, _)| {
                !line.starts_with(&comment)
                    && !line.starts_with(['*', '/'])
                    && (suite.framework.is_named_in(line) || is_secret(line))
            });
            Some((name.clone(), found.filter(|_| suite.language.is_code(name))?.1))
        })
    }

    /// Notes for a failing program on how it was put together, where its author could not guess.
    pub(crate) fn notes_on_assembly(
        &self,
        program: &Program,
        plan: Option<&BuildPlan>,
    ) -> Vec<Message> {
        let renamed =
            program.files.iter().filter_map(|it| Some((it.renamed.as_ref()?, base(&it.name))));
        // A student's own makefile may have needed the old name.
        let is_kept = |old: &str| {
            let built = plan.iter().filter(|it| it.sources.recipe.is_some());
            built.flat_map(|it| &it.sources.own).any(|(name, _)| base(name) == old)
        };
        let renamed = renamed.filter(|(old, new)| !old.eq_ignore_ascii_case(new) && !is_kept(old));
        let mut notes: Vec<_> = renamed.map(|(old, new)| words::renamed(old, new)).collect();
        if let (Ok(language), Some(plan)) = (self.language_of(program), plan) {
            let (entry, shift) = (&plan.sources.entry, plan.sources.shift);
            notes.extend((shift > 0).then(|| words::shifted(shift)));
            let could_start = |file: &&ProgramFile| {
                language.is_source(&file.name)
                    && (!is_linked(language) || language.starts_a_program(&file.source.text))
            };
            let is_chosen = program.files.iter().filter(could_start).count() > 1
                && !self.has_driver(language)
                && plan.sources.recipe.is_none()
                && self.suite.is_none();
            notes.extend(is_chosen.then(|| words::started_in(entry)));
        }
        notes
    }

    /// Gives a run its provided files, and its input and output files, and room for them all.
    /// It also lets it start processes, where the problem does.
    pub(crate) fn furnish(&self, job: &mut Job, language: Option<&Language>, input: u64) {
        if let Some(layer) = self.provided.layer(self.builder, language) {
            job.seeds.push((layer.dir.path().to_owned(), String::new()));
            job.limits.disk += layer.size;
        }
        if self.problem.rules.processes {
            (job.may_fork, job.follows_children) = (true, true);
        }
        job.streams.input_file.clone_from(&self.problem.rules.input_file);
        job.streams.output_file.clone_from(&self.problem.rules.output_file);
        if self.problem.rules.input_file.is_some() {
            job.limits.disk += input;
        }
        if self.problem.rules.output_file.is_some() {
            job.limits.disk += job.limits.output;
        }
    }

    /// Reads one of the teacher's solutions, which may be a folder.
    pub(crate) fn read_solution(&self, path: &Path) -> Result<Program, Abort> {
        if !path.is_dir() && self.problem.rules.files.is_none() {
            return Program::own(&self.problem.decoder, path).map_err(Abort::because);
        }
        let read = read_program(self.problem, &self.builder.languages, &[path.to_owned()]);
        read.map(|(program, _)| program)
            .map_err(|error| Abort::JudgeError(error.message().to_owned()))
    }

    pub(super) fn allows(&self, language: &Language) -> bool {
        self.allowed.iter().any(|allowed| allowed.id == language.id)
    }

    pub(crate) fn provided_for(&self, language: &Language) -> &Files {
        static NONE: Files = Files::new();
        self.provided.layer(self.builder, Some(language)).map_or(&NONE, |layer| &layer.for_build)
    }

    pub(super) fn secret_code(&self, language: &Language) -> &[String] {
        self.provided.layer(self.builder, Some(language)).map_or(&[], |layer| &layer.secret)
    }

    /// The provided files that a build's output must not quote. A makefile can print data too.
    pub(crate) fn unquotable(&self, language: &Language) -> &[String] {
        match self.provided.layer(self.builder, Some(language)) {
            Some(layer) if self.problem.rules.build.is_some() => &layer.hidden,
            _ => self.secret_code(language),
        }
    }

    pub(super) fn provides_code(&self, language: &Language) -> bool {
        self.provided_for(language).keys().any(|name| language.is_code(name))
    }

    pub(super) fn has_driver(&self, language: &Language) -> bool {
        self.suite.is_none() && provided_entry(language, self.provided_for(language)).is_some()
    }
}
