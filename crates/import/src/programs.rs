//! Storing a package's solutions, checkers and validators.

use std::path::PathBuf;

use rookery_course::schema::ProgramKeys;
use rookery_course::{Expectation, Protocol};
use rookery_files::{Error, Source, base};

use super::code::Code;
use super::draft::Draft;
use super::file_names::{plain_name, split};
use super::imported::{SET_ASIDE, Unsettled};
use super::tree::Tree;

impl Draft<'_> {
    /// The name under which a file can be built here, if its extension is known.
    pub(super) fn buildable_name(&self, name: &str) -> Option<String> {
        let (stem, extension) = split(name);
        let is_known = |extension: &str| self.staging.extensions.iter().any(|it| it == extension);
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
    fn check(&self, code: &Code) -> Result<String, String> {
        let first_line = code.text.lines().next().unwrap_or_default();
        if first_line.starts_with("#!") && first_line.contains("python2") {
            return Err(format!("{} is in Python 2", code.name));
        }
        if code.text.len() as u64 > Source::LIMIT {
            return Err(format!("{} is over {} KiB", code.name, Source::LIMIT >> 10));
        }
        self.buildable_name(&code.name).ok_or_else(|| {
            format!("{} is in an unknown language (add it to course.toml)", code.name)
        })
    }

    /// Files a solution under the first verdict of `allowed`, or sets it aside.
    pub(super) fn add_solution(
        &mut self,
        code: &Code,
        allowed: &[Expectation],
    ) -> Result<(), Error> {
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
    pub(super) fn add_models(&mut self, tree: &Tree) -> Result<(), Error> {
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
    pub(super) fn supply_testlib(
        &self,
        folder: &str,
        sources: &[&Code],
    ) -> Result<Result<(), String>, Error> {
        if !sources.iter().any(|code| code.uses_testlib())
            || sources.iter().any(|code| code.name == "testlib.h")
        {
            return Ok(Ok(()));
        }
        let in_course =
            self.staging.include.as_ref().is_some_and(|it| it.join("testlib.h").is_file());
        let beside = Some(self.staging.beside.join("testlib.h")).filter(|_| !in_course);
        match self.testlib.clone().or(beside).map(|path| self.staging.decoder.read_own_text(&path)) {
            Some(Ok(text)) => self.write(&format!("{folder}/testlib.h"), &text).map(Ok),
            Some(Err(_)) => Ok(Err("it needs testlib.h; put a copy in the course's include/ folder, once for all problems".into())),
            None => Ok(Ok(())),
        }
    }

    /// Stores a checker or validator in a `folder` of its own, with those of `others` that a build
    /// brings along. The inner error completes "it cannot be used, because …".
    pub(super) fn add_own_program(
        &mut self,
        folder: &str,
        main: &Code,
        others: &[Code],
        protocol: Protocol,
    ) -> Result<Result<ProgramKeys, String>, Error> {
        let name = match self.check(main) {
            Ok(name) => name,
            Err(reason) => return Ok(Err(reason)),
        };
        let others: Vec<&Code> = others.iter().filter(|it| it.is_companion()).collect();
        if let Err(reason) = self.supply_testlib(folder, &[&[main], &others[..]].concat())? {
            return Ok(Err(reason));
        }
        for code in others.iter().filter(|code| code.name != main.name) {
            self.write(&format!("{folder}/{}", code.name), &code.text)?;
        }
        let file = format!("{folder}/{name}");
        self.write(&file, &main.text)?;
        Ok(Ok(ProgramKeys { file, protocol, args: Vec::new() }))
    }

    /// Sets the checker. Without it verdicts would be wrong, so `refuse` makes an error of a
    /// reason why it cannot be used.
    pub(super) fn set_checker(
        &mut self,
        main: &Code,
        others: &[Code],
        protocol: Protocol,
        refuse: impl Fn(String) -> Error,
    ) -> Result<(), Error> {
        let checker = self.add_own_program("checker", main, others, protocol)?;
        self.keys.checker = Some(checker.map_err(|why| refuse(unusable("checker", &why)))?.into());
        Ok(())
    }

    /// Likewise for an interactor of testlib's convention.
    pub(super) fn set_interactor(
        &mut self,
        main: &Code,
        others: &[Code],
        refuse: impl Fn(String) -> Error,
    ) -> Result<(), Error> {
        let talker = self.add_own_program("interactor", main, others, Protocol::Testlib)?;
        self.keys.interactor =
            Some(talker.map_err(|why| refuse(unusable("interactor", &why)))?.into());
        Ok(())
    }

    /// Adds an input validator of testlib's convention. It changes no mark, so it may be left out.
    pub(super) fn add_validator(&mut self, main: &Code, others: &[Code]) -> Result<(), Error> {
        match self.add_own_program("validator", main, others, Protocol::Testlib)? {
            Ok(validator) => self.keys.add_validator(validator),
            Err(reason) => self.note(format!("{} is left out, because {reason}", main.name)),
        }
        Ok(())
    }
}

pub(super) fn unusable(role: &str, reason: &str) -> String {
    format!("the problem cannot be judged without its {role}, which cannot be used: {reason}")
}

/// The message for a kind of problem that cannot be judged here at all.
pub(super) fn unsupported(kind: &str) -> String {
    format!("the problem is of the kind `{kind}`, which cannot be imported")
}
