//! Holding a student's own files to the problem's `forbid`.

use rookery_class::{Files, Program, SourceSet};
use rookery_course::{Language, Problem};
use rookery_files::stem;
use rookery_results::{Message, words};
use rookery_syntax::{File, Surroundings, first_forbidden};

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
    // Unit tests start the program, or a provided `append` does.
    let is_start =
        |file: &&File| stem(file.name) == "append" && language.starts_a_program(file.text);
    let start = built.suite.as_ref().map(|_| "").or(given.iter().find(is_start).map(|it| it.name));
    let entry = match built.own.iter().find(|(path, _)| *path == built.entry) {
        _ if start.is_some() => start,
        Some(&(_, at)) => Some(&*program.files[at].name),
        None => provided.contains_key(&built.entry).then_some(&*built.entry),
    };
    let first = |starter: &[File<'_>]| {
        let around = Surroundings { provided: &given, starter, flags: &language.flags, entry };
        first_forbidden(language.dialect(), &own, around, &problem.rules.forbid)
    };
    // Few programs have any use, so the starter is read for those alone.
    let found = first(&[]).and_then(|_| {
        let starter = starter(problem, language);
        first(&Vec::from_iter(starter.iter().map(|(name, text)| File { name, text })))
    });
    let Some(found) = found else { return Ok(()) };
    let (rule, line) = (found.rule, found.line);
    Err(match program.has_names(problem) {
        false => words::forbidden(line, rule),
        true => words::forbidden_in(line, own[found.file].name, rule),
    })
}

/// The names and texts of its files in this language. Intake has refused one that cannot be listed.
fn starter(problem: &Problem, language: &Language) -> Vec<(String, String)> {
    let code = problem.starter().into_iter().flatten().filter(|(name, _)| language.is_code(name));
    code.filter_map(|(name, path)| Some((name, problem.decoder.read_own_source(&path).ok()?.text)))
        .collect()
}
