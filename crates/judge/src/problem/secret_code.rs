//! Keeping the code under `provided/secret/` from students' programs, and out of what they are told.

use std::collections::HashSet;

use rookery_class::{Blob, Program, SourceSet};
use rookery_course::Language;
use rookery_files::stem;
use rookery_results::Message;

use super::exercise::Exercise;

impl Exercise<'_> {
    /// A script needs its own language's to run. Where a compiler has had some, every source goes,
    /// since a `prepend` has become part of the student's.
    pub(super) fn with_secrets(&self, language: &Language, mut sources: SourceSet) -> SourceSet {
        let secret = self.secret_code(language);
        let goes = |name: &&String| match language.is_code(name) {
            true => language.compiles() && !secret.is_empty(),
            false => secret.contains(name),
        };
        sources.secret.extend(sources.files.keys().filter(goes).cloned());
        sources
    }

    /// A traceback quotes a script's lines, and C's `assert` its condition after the file's name.
    pub(crate) fn without_secret_lines(&self, language: &Language, said: Vec<u8>) -> Vec<u8> {
        let (secret, provided) = (self.secret_code(language), self.provided_for(language));
        if secret.is_empty() {
            return said;
        }
        let code =
            secret.iter().filter_map(|name| provided.get(name)).flat_map(|it| it.text().lines());
        let code: HashSet<_> =
            code.map(str::trim).filter(|line| line.contains(char::is_alphanumeric)).collect();
        let places =
            secret.iter().flat_map(|name| [format!("{name}:"), format!(": {}:", stem(name))]);
        let places: Vec<_> = places.collect();
        let is_secret =
            |line: &str| code.contains(line.trim()) || places.iter().any(|it| line.contains(it));
        let said = String::from_utf8_lossy(&said);
        let lines =
            said.split_inclusive('\n').map(|line| if is_secret(line) { "[…]\n" } else { line });
        String::from_iter(lines).into_bytes()
    }

    /// What a student may read of a build that failed with `error`; `None` if all of it.
    ///
    /// Any line could quote secret code, so the program is built once more with that code blank.
    /// If it then fails in the same way, the fault is the student's own, and that output is theirs.
    pub(crate) fn public_output(&self, program: &Program, error: &Message) -> Option<String> {
        let language = self.language_of(program).ok()?;
        let secret = Some(self.unquotable(language)).filter(|secret| !secret.is_empty())?;
        let mut provided = self.provided_for(language).clone();
        provided.iter_mut().filter(|it| secret.contains(it.0)).for_each(|it| *it.1 = Blob::new(""));
        let build = |keeps_recipe: bool| {
            let mut sources = self.lay_out(language, &provided, program, None).ok()?;
            sources.recipe.take_if(|_| !keeps_recipe);
            let plan = self.builder.plan(sources).ok()?;
            let (report, _) =
                self.builder.build(&plan, &plan.journal(&self.builder.machine)).ok()?;
            (report.error.as_ref() == Some(error)).then_some(report.output)
        };
        // A blank makefile builds nothing, but the language's own build may find the same fault.
        let by_language = || self.problem.rules.build.as_ref().and_then(|_| build(false));
        Some(build(true).or_else(by_language).unwrap_or_default())
    }
}
