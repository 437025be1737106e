//! The teacher's programs that are meant to be right. Each goes by its path from the problem's folder.

use std::path::{Path, PathBuf};

use rookery_class::Program;
use rookery_course::{Expectation, Language, NamedProgram, ProgramSource};

use super::exercise::Exercise;
use super::own_program::{OwnProgram, Role};
use crate::error::{Abort, Error};

impl<'j> Exercise<'j> {
    pub(super) fn reference(&self, named: &'j NamedProgram) -> Result<OwnProgram<'j>, Error> {
        let Some(path) = self.reference_as_a_solution() else {
            return OwnProgram::new(self.builder, self.problem, Role::Reference, named);
        };
        let sources = self
            .read_solution(path)
            .and_then(|program| self.assemble_freely(&program)?.map_err(Abort::because));
        Ok(OwnProgram::assembled(self.builder, self.problem, Role::Reference, named, path, sources))
    }

    /// The reference is put together as a student's program is if it is a folder, or lies under
    /// `solutions/`, or needs the driver, or is all that `build` needs. Else it is a whole program, as
    /// the problem's others are.
    fn reference_as_a_solution(&self) -> Option<&'j Path> {
        let ProgramSource::File(path) = &self.problem.reference.as_ref()?.source else {
            return None;
        };
        let is_one = || {
            if self.problem.rules.build.is_some() {
                return Some(self.assemble_freely(&self.read_solution(path).ok()?).ok()?.is_ok());
            }
            let program = Program::own(&self.problem.decoder, path).ok()?;
            let language = self.language_of(&program).ok()?;
            let is_filed = path.starts_with(self.problem.dir.join("solutions"));
            let is_whole = language.starts_a_program(&program.main().source.text);
            let has_more = self.problem.rules.files.is_some() || self.provides_code(language);
            Some(
                self.allows(language)
                    && has_more
                    && (is_filed
                        || !is_whole
                        || !self.has_driver(language) && self.problem.rules.files.is_none()),
            )
        };
        (path.is_dir() || is_one() == Some(true)).then_some(path)
    }

    /// Those whose toolchain is missing are left out, as `verify` leaves them out.
    pub(crate) fn accepted_solutions(&self) -> Result<Vec<Program>, Abort> {
        self.accepted_paths()?.iter().filter_map(|path| self.model(path).transpose()).collect()
    }

    /// Those that can be read and are in this language, and the reference if it is put
    /// together like them.
    pub(super) fn accepted_in(&self, language: &Language) -> Vec<Program> {
        let paths = self.accepted_paths().unwrap_or_default();
        let paths = paths.iter().map(PathBuf::as_path).chain(self.reference_as_a_solution());
        let is_in_it = |it: &Program| self.language_of(it).is_ok_and(|own| own.id == language.id);
        paths.flat_map(|path| self.read_model(path)).filter(is_in_it).collect()
    }

    fn accepted_paths(&self) -> Result<Vec<PathBuf>, Abort> {
        let (solutions, _) = self.problem.solutions().map_err(Abort::because)?;
        let accepted = solutions.into_iter().filter(|it| it.expected == Expectation::Accepted);
        Ok(accepted.map(|it| it.path).collect())
    }

    /// The accepted solutions, and the reference if it is another source.
    pub(crate) fn models(&self) -> Result<Vec<Program>, Abort> {
        let mut models = self.accepted_solutions()?;
        if let Some(ProgramSource::File(path)) =
            self.problem.reference.as_ref().map(|it| &it.source)
        {
            let is_new = |own: &Program| models.iter().all(|it| it.hash() != own.hash());
            models.extend(self.model(path)?.filter(is_new));
        }
        Ok(models)
    }

    fn model(&self, path: &Path) -> Result<Option<Program>, Abort> {
        let model = self.read_model(path)?;
        let toolchain = self.language_of(&model).and_then(|it| self.builder.toolchain(it));
        Ok(toolchain.is_ok().then_some(model))
    }

    fn read_model(&self, path: &Path) -> Result<Program, Abort> {
        let name = path.strip_prefix(&self.problem.dir).unwrap_or(path).display().to_string();
        let program =
            self.read_solution(path).map_err(|it| it.reword(|why| format!("{name}: {why}")))?;
        Ok(Program { path: name, ..program })
    }
}
