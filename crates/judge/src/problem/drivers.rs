//! Proving the provided code on the teacher's solutions, before a student is blamed for it.

use rookery_class::{Program, is_linked};
use rookery_course::Language;

use super::exercise::Exercise;
use crate::error::Abort;
use crate::machine::lock;

impl<'j> Exercise<'j> {
    /// Before a Compile Error is held against a student: a Judge Error if the provided code
    /// builds with none of the accepted solutions in that language.
    pub(crate) fn check_driver(&self, language: &Language) -> Result<(), Abort> {
        let has_recipe = self.problem.rules.build.is_some();
        if !self.provides_code(language) && !has_recipe {
            return Ok(());
        }
        let check = || {
            let mut failure = Ok(());
            for program in self.accepted_in(language) {
                let built = match self.assemble_freely(&program)? {
                    Ok(sources) => self.builder.executable(&self.builder.plan(sources)?)?,
                    Err(_) => continue,
                };
                let Err(error) = built else { return Ok(()) };
                let (id, path) = (&self.problem.id, &program.path);
                failure = failure.and(Err(Abort::JudgeError(match has_recipe {
                    true => format!("the `build` of {id} fails with {path}: {error}"),
                    false => {
                        format!("the provided files of {id} do not build with {path}: {error}")
                    }
                })));
            }
            failure
        };
        lock(&self.proofs.builds).entry(language.id.clone()).or_insert_with(check).clone()
    }

    /// Likewise before a crash on every test, since a script's build proves little. `crash` runs a
    /// solution, and says how it crashes if it does.
    pub(crate) fn check_driver_runs(
        &self,
        language: &Language,
        crash: impl Fn(&Program) -> Option<String>,
    ) -> Result<(), Abort> {
        if !self.has_driver(language) {
            return Ok(());
        }
        let check = || {
            let solutions = self.accepted_in(language).into_iter();
            let crashes: Option<Vec<_>> =
                solutions.map(|it| Some((crash(&it)?, it.path))).collect();
            crashes.unwrap_or_default().first().map_or(Ok(()), |(why, name)| {
                let id = &self.problem.id;
                Err(Abort::JudgeError(format!(
                    "the provided files of {id} crash with {name} too: {why}"
                )))
            })
        };
        lock(&self.proofs.runs).entry(language.id.clone()).or_insert_with(check).clone()
    }

    /// For a program that runs without the student's files. One that fails for want of them is theirs.
    pub(crate) fn bypassed(&self, program: &Program) -> Abort {
        Abort::JudgeError(format!(
            "the provided code runs without anything of {0}, so that work would not be judged; move \
             a stub to {1}/starter/, and a solution to {1}/solutions/accepted/",
            program.path, self.problem.id
        ))
    }

    /// Whether the names of its files can bear on its verdict, as where a driver imports one.
    pub(crate) fn heeds_names(&self, program: &Program) -> bool {
        let imports = |language: &Language| {
            self.has_driver(language) && !is_linked(language) && !language.names_its_files()
        };
        program.has_names(self.problem) || self.language_of(program).is_ok_and(imports)
    }

    /// The allowed languages with provided code that no solution of the teacher's puts to the test.
    pub(crate) fn unproven_drivers(&self) -> impl Iterator<Item = &'j Language> {
        let sources = |language: &Language| {
            self.provided_for(language).keys().any(|it| language.is_source(it))
        };
        (self.builder.languages.iter())
            .filter(move |language| self.allows(language) && sources(language))
            .filter(|language| !language.on_request && self.accepted_in(language).is_empty())
    }
}
