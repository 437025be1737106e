//! Holding a student's own files to the problem's `forbid`.

use rookery_course::Language;
use rookery_files::Source;
use rookery_results::{Message, words};
use rookery_syntax::{File, first_forbidden};

use crate::program::{Files, SourceSet};

/// The error is the student's Compile Error. A file that a provided one replaces is not looked at.
pub(super) fn check(
    rules: &[String],
    language: &Language,
    source: &Source,
    built: &SourceSet,
    provided: &Files,
) -> Result<(), Message> {
    let is_code = |name: &str| language.is_code(name);
    let own = built.own.iter().filter(|(path, _)| is_code(path)).map(|&(_, at)| {
        let only = File { name: "", text: &source.text };
        source.files.get(at).map_or(only, |file| File { name: &file.name, text: &file.source })
    });
    let own: Vec<_> = own.collect();
    let given = provided.iter().filter(|(name, _)| is_code(name));
    let given: Vec<_> = given.map(|(name, blob)| File { name, text: blob.text() }).collect();
    let Some(found) = first_forbidden(language.dialect(), &own, &given, rules) else {
        return Ok(());
    };
    let (rule, line) = (found.rule, found.line);
    Err(match own[found.file].name {
        "" => words::forbidden(line, rule),
        name => words::forbidden_in(line, name, rule),
    })
}
