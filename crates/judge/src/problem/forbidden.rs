//! Holding a student's own files to the problem's `forbid`.

use rookery_class::{Files, Program, SourceSet};
use rookery_course::{Language, Problem};
use rookery_results::{Message, words};
use rookery_syntax::{File, first_forbidden};

/// The error is the student's Compile Error. A file that a provided one replaces is not looked at.
pub(super) fn check(
    problem: &Problem,
    language: &Language,
    program: &Program,
    built: &SourceSet,
    provided: &Files,
) -> Result<(), Message> {
    let is_code = |name: &str| language.is_code(name);
    let own = built.own.iter().filter(|(path, _)| is_code(path)).map(|&(_, at)| File {
        name: &program.files[at].name,
        text: &program.files[at].source.text,
    });
    let own: Vec<_> = own.collect();
    let given = provided.iter().filter(|(name, _)| is_code(name));
    let given: Vec<_> = given.map(|(name, blob)| File { name, text: blob.text() }).collect();
    let Some(found) = first_forbidden(language.dialect(), &own, &given, &problem.rules.forbid)
    else {
        return Ok(());
    };
    let (rule, line) = (found.rule, found.line);
    Err(match program.has_names(problem) {
        false => words::forbidden(line, rule),
        true => words::forbidden_in(line, own[found.file].name, rule),
    })
}
