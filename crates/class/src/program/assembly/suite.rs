//! Laying a student's files beside unit tests, in which no `main` of theirs has a part.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;
use rookery_course::Framework;
use rookery_files::{base, stem};
use rookery_results::words;
use rookery_syntax::{with_other_names, without_main};

use super::{Assembly, Misfit, fitting, harmless};
use crate::program::entry::is_linked;
use crate::program::model::{Program, ProgramFile};
use crate::program::source_set::{Blob, Files, SourceSet};

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t]*package[ \t]+([\w.]+)[ \t]*;").expect("it is valid"));

impl Assembly<'_> {
    /// `tests` are the sources and headers of the suite. The entry is just one of the student's files.
    pub fn with_tests(
        &self,
        framework: &Framework,
        program: &Program,
        tests: &Files,
    ) -> Result<SourceSet, Misfit> {
        let language = self.language;
        let mut program = self.out_of_the_way(framework, program);
        let mut given = self.provided.clone();
        for (name, blob) in given.iter_mut().filter(|_| language.has_one_main()) {
            let bare =
                language.is_source(name).then(|| without_main(language.dialect(), blob.text()));
            bare.flatten().into_iter().for_each(|text| *blob = Blob::new(text));
        }
        given.extend(tests.clone());
        // It stands for the framework's start, so that all is fitted to the tests as to a driver.
        let first = tests.iter().find(|(name, blob)| language.has_tests(name, blob.text()));
        let text = first.map_or("", |(_, blob)| blob.text());
        let start = format!("_suite.{}", language.extensions[0]);
        given.insert(
            start.clone(),
            Blob::new(if is_linked(language) { "int main() {}" } else { text }),
        );

        if language.names_its_files() {
            join_their_package(&mut program, text, &given);
        }
        let program = &program;
        let is_asked_for = |name: &str| self.is_asked_for(name);
        let is_a_test = |name: &str| {
            let file = program.files.iter().find(|it| harmless(&it.name) == name);

            let text = file.map_or("", |it| &it.source.text);
            is_linked(language) && language.has_tests(name, text) && framework.is_named_in(text)
        };
        let is_wanted =
            |name: &str| is_asked_for(name) || !(framework.reserves(name) || is_a_test(name));
        let assembly = Assembly { provided: &given, ..*self };
        let mut sources = match assembly.put_together(program, Some(&start), is_wanted) {
            // Many hand in the samples, changed or not, and nothing that they test.
            Err(Misfit::Eclipsed(name)) if tests.contains_key(&name) => Err(self.nothing_to_test()),
            other => other,
        }?;
        sources.files.remove(&start);
        sources.units.retain(|unit| *unit != start);
        let own = sources.own.iter().map(|it| &it.0).filter(|name| language.is_code(name));
        let entry = own.min_by_key(|name| (!language.is_source(name), !is_asked_for(name)));
        sources.entry = entry.ok_or_else(|| self.nothing_to_test())?.clone();
        if is_linked(language) {
            let mut fitted = tests.clone();
            fitting::mend_includes(&mut fitted, &sources.files, program);
            sources.files.extend(fitted);
        }
        Ok(SourceSet { is_bypassed: false, ..sources })
    }

    fn is_asked_for(&self, name: &str) -> bool {
        self.problem.rules.files.as_ref().is_some_and(|list| list.name_for(name).is_some())
    }

    fn nothing_to_test(&self) -> Misfit {
        let list = self.problem.rules.files.as_ref().map(ToString::to_string);
        words::every_source_missing(list.unwrap_or_default()).into()
    }

    /// In Java a class of the student's, in any file, would hide one that the tests import with `*`.
    fn out_of_the_way(&self, framework: &Framework, program: &Program) -> Program {
        let (language, mut program) = (self.language, program.clone());
        let is_own_code = |name: &str, text: &str| {
            language.names_its_files()
                && language.is_source(name)
                && !text.contains("import org.junit.")
        };
        let hides = |class: &String| {
            let file = format!("{class}.{}", language.extensions[0]);
            framework.reserves(&file) && !self.is_asked_for(&file)
        };
        let files = program.files.iter().filter(|it| is_own_code(&it.name, &it.source.text));
        let hiding: Vec<_> =
            files.flat_map(|it| language.links(&it.source.text).offers).filter(hides).collect();
        for file in &mut program.files {
            if !hiding.is_empty() && is_own_code(&file.name, &file.source.text) {
                file.source.text = with_other_names(language.dialect(), &file.source.text, &hiding);
                if hiding.iter().any(|class| class == stem(base(&file.name))) {
                    file.name.insert(stem(&file.name).len(), '_');
                }
            }
        }
        program
    }
}

/// Moves Java classes into the package of the `test`, if they are all in one that nothing `given` names.
fn join_their_package(program: &mut Program, test: &str, given: &Files) {
    let package = |text: &str| PACKAGE.captures(text).map(|found| found[1].to_owned());
    let is_work = |file: &ProgramFile| {
        file.name.ends_with(".java") && !file.source.text.contains("import org.junit.")
    };
    let own = BTreeSet::from_iter(
        program.files.iter().filter(|it| is_work(it)).map(|it| package(&it.source.text)),
    );
    let (Some(theirs), [own]) = (package(test), &Vec::from_iter(own)[..]) else { return };
    let is_known = |own: &String| {
        let names =
            |text: &str| package(text).as_ref() == Some(own) || text.contains(&format!("{own}."));
        given.values().any(|blob| names(blob.text()))
    };
    for file in
        program.files.iter_mut().filter(|it| is_work(it) && !own.as_ref().is_some_and(is_known))
    {
        let text = PACKAGE.replace(&file.source.text, "");
        file.source.text = format!("package {theirs}; {text}");
    }
}
