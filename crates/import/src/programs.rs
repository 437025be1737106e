//! Storing a package's solutions, checkers and validators.

use std::path::PathBuf;

use rookery_course::schema::ProgramKeys;
use rookery_course::{Expectation, NamedProgram, ProgramSource, Protocol};
use rookery_files::{Source, base};

use crate::code::Code;
use crate::draft::Draft;
use crate::fault::{Fault, Result, unusable};
use crate::file_names::{plain_name, split};
use crate::imported::{SET_ASIDE, Unsettled};
use crate::tree::Tree;

impl Draft<'_> {
    /// The name under which a file can be built here, if its extension is known.
    pub(super) fn buildable_name(&self, name: &str) -> Option<String> {
        let (stem, extension) = split(name);
        let known = self.staging.course.languages().extensions();
        let is_known = |extension: &str| known.iter().any(|it| it == extension);
        let extension = match extension {
            // Extensions are read in lower case here, which would make this one C.
            "C" => "cpp".to_owned(),
            "cc" | "cxx" | "c++" if !is_known(extension) => "cpp".to_owned(),
            "py3" => "py".to_owned(),
            _ => extension.to_lowercase(),
        };
        is_known(&extension).then(|| format!("{}.{extension}", plain_name(stem)))
    }

    /// As `buildable_name`, or else what completes "because …".
    fn check(&self, Code { name, text }: &Code) -> std::result::Result<String, String> {
        let first_line = text.lines().next().unwrap_or_default();
        if first_line.starts_with("#!") && first_line.contains("python2") {
            return Err(format!("{name} is in Python 2"));
        }
        if text.len() as u64 > Source::LIMIT {
            return Err(format!("{name} is over {} KiB", Source::LIMIT >> 10));
        }
        let unknown = || format!("{name} is in an unknown language (add it to course.toml)");
        self.buildable_name(name).ok_or_else(unknown)
    }

    /// The file in `folder` that has the name which `code` would get.
    pub(super) fn stored_in(&self, folder: &str, code: &Code) -> Option<String> {
        Some(format!("{folder}/{}", self.buildable_name(&code.name)?)).filter(|it| self.has(it))
    }

    /// Files a solution under the first verdict of `allowed`, or sets it aside.
    pub(super) fn add_solution(&mut self, code: &Code, allowed: &[Expectation]) -> Result {
        let verdict = allowed[0].folder();
        match self.check(code) {
            Ok(name) => {
                let name = self.free_name(&format!("solutions/{verdict}"), &name);
                self.expect(&name, allowed);
                self.write(&name, &code.text)
            }
            Err(reason) => {
                let name = self.free_name(&format!("{SET_ASIDE}/{verdict}"), &code.name);
                self.note(format!("{name} is not judged, because {reason}"));
                self.write(&name, &code.text)
            }
        }
    }

    /// Adds the files that go by a model solution's name.
    pub(super) fn add_models(&mut self, tree: &Tree) -> Result {
        for file in tree.files() {
            let is_model =
                ["std", "solution"].contains(&split(base(file)).0) || file.starts_with("std/");
            if is_model && self.buildable_name(base(file)).is_some() {
                self.add_solution(&Code::read(tree, file)?, &[Expectation::Accepted])?;
            }
        }
        Ok(())
    }

    /// Notes what a stored solution may get, where only judging can tell.
    pub(super) fn expect(&mut self, name: &str, allowed: &[Expectation]) {
        if allowed.len() > 1 || allowed == [Expectation::Partial] {
            let (path, allowed) = (PathBuf::from(name), allowed.to_vec());
            self.unsettled.push(Unsettled { path, allowed, score: None });
        }
    }

    pub(super) fn find_testlib(&mut self, tree: &Tree) {
        for name in tree.files().filter(|name| base(name) == "testlib.h") {
            self.testlib = tree.take(name).ok().map(PathBuf::from);
        }
    }

    /// Puts `testlib.h` in `folder` if one of `sources` needs it, unless the course has it. Judges
    /// supply this header themselves, so packages often leave it out.
    pub(super) fn supply_testlib(&self, folder: &str, sources: &[&Code]) -> Result {
        let has_it = sources.iter().any(|code| code.name == "testlib.h");
        if has_it || !sources.iter().any(|code| code.uses_testlib()) {
            return Ok(());
        }
        let in_course = self.staging.course.root().join("include/testlib.h").is_file();
        let beside = (!in_course).then(|| self.staging.beside.join("testlib.h"));
        let Some(path) = self.testlib.clone().or(beside) else { return Ok(()) };
        let why =
            "it needs testlib.h; put a copy in the course's include/ folder, once for all problems";
        let text = self.staging.decoder().read_own_text(&path).map_err(|_| why)?;
        self.write(&format!("{folder}/testlib.h"), &text)
    }

    /// Stores one of the problem's own programs in a `folder` of its own, with those of `others`
    /// that a build brings along. A reason completes "it cannot be used, because …".
    pub(super) fn store(&self, folder: &str, main: &Code, others: &[Code]) -> Result<ProgramKeys> {
        let file = format!("{folder}/{}", self.check(main)?);
        let others: Vec<&Code> = others.iter().filter(|it| it.is_companion()).collect();
        self.supply_testlib(folder, &[&[main], &others[..]].concat())?;
        for code in others.iter().filter(|code| code.name != main.name) {
            self.write(&format!("{folder}/{}", code.name), &code.text)?;
        }
        self.write(&file, &main.text)?;
        Ok(ProgramKeys { file, protocol: Protocol::Testlib, args: Vec::new() })
    }

    /// Likewise for one without which verdicts would be wrong.
    fn store_needed(&self, role: &str, main: &Code, others: &[Code]) -> Result<ProgramKeys> {
        let folder = if role == "generator" { "generators" } else { role };
        self.store(folder, main, others).map_err(Fault::reword(|why| unusable(role, why)))
    }

    pub(super) fn set_checker(
        &mut self,
        main: &Code,
        others: &[Code],
        protocol: Protocol,
    ) -> Result {
        let checker = ProgramKeys { protocol, ..self.store_needed("checker", main, others)? };
        self.keys.checker = Some(checker.into());
        Ok(())
    }

    /// Sets an interactor of testlib's convention.
    pub(super) fn set_interactor(&mut self, main: &Code, others: &[Code]) -> Result {
        self.keys.interactor = Some(self.store_needed("interactor", main, others)?.into());
        Ok(())
    }

    /// Whether a program judges the output, and no comparison.
    pub(super) fn has_a_judge(&self) -> bool {
        self.keys.checker.is_some() || self.keys.interactor.is_some()
    }

    /// Adds an input validator of testlib's convention. It changes no mark, so it may be left out.
    pub(super) fn add_validator(&mut self, main: &Code, others: &[Code]) -> Result {
        match self.store("validator", main, others) {
            Err(Fault::Reason(why)) => {
                self.note(format!("{} is left out, because {why}", main.name))
            }
            stored => self.keys.add_validator(stored?),
        }
        Ok(())
    }

    /// Stores a generator, and gives its file.
    pub(super) fn add_generator(&self, main: &Code, others: &[Code]) -> Result<String> {
        Ok(self.store_needed("generator", main, others)?.file)
    }

    /// The stored program `file`, with these arguments.
    pub(super) fn command(&self, file: &str, args: Vec<String>) -> NamedProgram {
        let source = ProgramSource::File(self.path(file));
        NamedProgram { source, protocol: Protocol::Testlib, args }
    }
}
