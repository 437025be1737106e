//! A student's files with some of the suite's, as the compiler is given them.

use std::sync::LazyLock;

use regex_lite::Regex;
use rookery_class::{Assembly, Blob, Files, Misfit, Program, SourceSet, SuiteBuild, is_linked};
use rookery_course::Sources;

use super::Suite;
use super::unit::Part;

/// A string, which is the first group; or a comment, or lines that are switched off.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"("(?:\\.|[^"\\\n])*")|//.*|(?s:/\*.*?\*/|#\s*if\s+0\b.*?#\s*e(?:ndif|lse))"#)
        .expect("it is a regex")
});

impl Suite<'_> {
    /// With no `part`, it is what any test reaches of the program, without the tests.
    pub(crate) fn assemble(
        &self,
        assembly: &Assembly<'_>,
        program: &Program,
        part: Option<&Part>,
    ) -> Result<SourceSet, Misfit> {
        let mut provided = assembly.provided.clone();
        provided.retain(|name, _| !self.framework.owns(name));
        provided.extend(self.signposts.clone());
        let assembly = Assembly { provided: &provided, ..*assembly };
        let brought = self.brought.clone();
        let list = assembly.problem.rules.files.as_ref();
        let program = &match part {
            Some(Part { is_sample: true, .. }) => program.clone(),
            _ => self
                .beside_secrets(program, |name| list.is_some_and(|it| it.name_for(name).is_some())),
        };
        let Some(part) = part else {
            let alone = self.alone(&assembly, program)?;
            return Ok(SourceSet {
                suite: Some(SuiteBuild { brought, ..Default::default() }),
                ..alone
            });
        };
        let (language, side) = (self.language, self.side(part.is_sample));
        let mut given = side.for_builds.clone();
        given.retain(|name, _| language.is_code(name) && !side.links.contains_key(name));
        given.extend(
            self.built_with(part).map(|name| (name.clone(), side.for_builds[name].clone())),
        );
        let mut sources = assembly.with_tests(self.framework, program, &given)?;
        let rest = side.for_builds.iter().filter(|(name, _)| !given.contains_key(*name));
        // Java would find these by itself, and they may not build.
        let rest =
            rest.filter(|(name, _)| !(language.names_its_files() && language.is_source(name)));
        sources.files.extend(rest.map(|(name, blob)| (name.clone(), blob.clone())));

        let mut units = Vec::new();
        for (at, unit) in sources.units.iter_mut().enumerate() {
            let is_own = sources.own.iter().any(|(path, _)| path == unit);
            if given.contains_key(unit)
                || (!is_own && self.framework.is_named_in(sources.files[unit].text()))
            {
                if let Some(text) = self.wrapped(part, unit, sources.files[unit].text()) {
                    *unit = format!("rookery-{at}.{}", language.extensions[0]);
                    sources.files.insert(unit.clone(), Blob::new(text));
                }
                units.push(unit.clone());
            }
        }
        if language.compiles() {
            let code = side.for_builds.keys().filter(|name| language.is_code(name));
            sources.secret.extend(code.chain(&units).cloned());
        }
        Ok(SourceSet {
            suite: Some(SuiteBuild { brought, tests: part.files.clone(), units }),
            ..sources
        })
    }

    /// It keeps the samples' helpers, which the student's code may name too.
    fn alone(&self, assembly: &Assembly<'_>, program: &Program) -> Result<SourceSet, Misfit> {
        let (language, [samples, secrets]) = (self.language, &self.sides);
        let hidden =
            samples.for_builds.iter().filter(|it| secrets.for_builds[it.0].text() != it.1.text());
        let hidden = hidden.map(|(name, blob)| (format!("sample/{name}"), blob.clone()));
        let mut all: Files = secrets.for_builds.clone().into_iter().chain(hidden).collect();
        all.retain(|name, _| language.is_code(name));
        let mut sources = assembly.with_tests(self.framework, program, &all)?;
        sources.files.retain(|name, _| !all.contains_key(name));
        sources.units.retain(|name| !all.contains_key(name));
        let is_theirs = |name: &String| sources.own.iter().any(|(path, _)| path == name);

        let needs_the_framework = |name: &String| {
            is_linked(language)
                && !is_theirs(name)
                && self.framework.is_named_in(sources.files[name].text())
        };
        let units = sources.units.iter().filter(|name| !needs_the_framework(name)).cloned();
        sources.units = match language.sources {
            Sources::Entry => vec![sources.entry.clone()],
            _ => units.collect(),
        };
        let is_a_helper = |name: &String| {
            language.is_code(name) && self.files.iter().all(|file| file.name != *name)
        };
        let helpers = samples.for_builds.iter().filter(|(name, _)| is_a_helper(name));
        sources.files.extend(helpers.map(|(name, blob)| (name.clone(), blob.clone())));
        Ok(sources)
    }

    /// The sources of the suite's that a compiler is given. A linker gets every helper, but one `main`.
    fn built_with<'s>(&'s self, part: &'s Part) -> impl Iterator<Item = &'s String> {
        let side = self.side(part.is_sample);
        let reached = self.reached(part.is_sample, &part.files);
        let has_main = |name: &String| side.links.get(name).is_some_and(|it| it.has_main);
        let mut needs_main = self.framework.start.is_none() && !part.files.iter().any(has_main);
        side.links.keys().filter(move |&name| match is_linked(self.language) {
            false => reached.contains(name),
            true if self.language.has_tests(name, side.for_builds[name].text()) => {
                part.files.iter().any(|own| own == name || side.is_run_by(name, own))
            }
            true => !has_main(name) || std::mem::take(&mut needs_main),
        })
    }

    /// What is compiled in the place of a source of the suite's, if anything is.
    fn wrapped(&self, part: &Part, name: &String, text: &str) -> Option<String> {
        let (framework, side) = (self.framework, self.side(part.is_sample));
        let lacks_main = part.files.contains(name) && !side.links.get(name)?.has_main;
        let is_foreign = framework.extensions.contains(&rookery_files::extension(name));
        let template = framework.start.as_ref().filter(|_| lacks_main).or(framework.unit.as_ref());
        let text = COMMENT.replace_all(text, "$1");
        let cases = framework.cases.iter().flat_map(|sign| sign.names_in(&text));
        let cases: String = cases.map(|name| format!("CASE({name}) ")).collect();
        Some(template.filter(|_| !is_foreign)?.replace("{cases}", &cases).replace("{file}", name))
    }
}
