//! Folders of test data, bare or as Hydro and QDUOJ export them.

mod checkers;
mod hydro;
pub(super) mod pairs;
mod qduoj;
mod unread;

use std::fs;

use rookery_files::{base, stem};

pub(super) use self::checkers::suspects;
use self::pairs::BARE;
use self::unread::is_answer;
use crate::domjudge;
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::{is_archive, split};
use crate::harness::WRAPPERS;
use crate::points::{Subtask, Worth};
use crate::tree::Tree;
use crate::unpack::open_inner;
use crate::values::positive;

/// The files in which judges that have no reader here keep their points and checkers.
const FOREIGN: [(&str, &str); 4] =
    [("data.yml", "SYZOJ"), ("problem.conf", "UOJ"), ("task.yaml", "CMS"), ("config.ini", "Vijos")];

/// Whether this is one problem of an export, which keeps the test data in a folder of its own.
pub(super) fn is_export_at(tree: &Tree) -> bool {
    (tree.has("problem.yaml") && tree.has_folder("testdata"))
        || (tree.has("problem.json") && tree.has_folder("testcase"))
}

/// Whether a folder has an input with its answer.
pub(super) fn has_tests(tree: &Tree) -> bool {
    let files = pairs::AnyCase::of(tree.files());
    tree.files().filter_map(pairs::as_input).any(|(_, answers)| files.first(answers).is_some())
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result {
    tree.refuse_lost(|name| {
        !["pdf", "md", "tex", "html", "png", "jpg", "svg"].contains(&split(name).1)
    })?;
    hydro::describe(tree, draft)?;
    let scores = qduoj::describe(tree, draft)?;
    let usual = ["testdata", "testcase"].into_iter().find(|name| tree.has_folder(name));
    let inner = usual.map_or_else(|| folder_of_settings(tree), |name| Ok(Some(name)))?;
    let data = with_its_archives(inner.map_or(tree.clone(), |name| tree.folder(name)), draft)?;
    let outcome = read_data(&data, is_export_at(tree) && inner == Some("testdata"), scores, draft);
    let outcome =
        outcome.and_then(|()| draft.add_models(if inner.is_some() { tree } else { &data }));
    if outcome.is_ok() && inner.is_some() && !is_export_at(tree) {
        checkers::find_undeclared(tree, draft)?;
    }
    let outcome = outcome.and_then(|()| unread::refuse_tests(&data));
    draft.notes.extend(data.leftovers());
    outcome
}

/// Whether a judge reads this file among the tests.
fn is_setting(name: &str) -> bool {
    ["config.yaml", "config.yml", "info", "input.name", "output.name", domjudge::FILE]
        .contains(&name)
        || FOREIGN.iter().any(|(file, _)| *file == name)
        || ["prepend", "append"].contains(&split(name).0)
}

/// The inner folder that has the tests with their settings, unless the top has settings itself.
fn folder_of_settings(tree: &Tree) -> Result<Option<&str>> {
    let has_tests =
        |folder: &&str| tree.folder(folder).files().any(|it| pairs::as_input(it).is_some());
    let settings = tree.files().filter(|file| is_setting(base(file)));
    let found = settings.filter_map(|file| Some(file.rsplit_once('/')?.0)).find(has_tests);
    let Some(folder) = found.filter(|_| !tree.files().any(is_setting)) else { return Ok(None) };
    let is_secret = |file: &&str| {
        pairs::as_input(file).is_some_and(|(name, _)| !pairs::place(&name).is_sample())
    };
    match tree.files().filter(is_secret).find(|file| !file.starts_with(&format!("{folder}/"))) {
        Some(file) => Err(tree.error(file, format!("this test is outside {folder}/, which has settings of its own; import each folder by itself"))),
        None => Ok(Some(folder)),
    }
}

fn read_data(
    data: &Tree,
    is_hydros: bool,
    scores: Option<qduoj::Scores>,
    draft: &mut Draft,
) -> Result {
    if let Some((file, judge)) = FOREIGN.iter().find(|(file, _)| data.has(file)) {
        return Err(data.error(file, format!("{judge}'s points and checkers are not read; {BARE}")));
    }
    let config = ["config.yaml", "config.yml"].into_iter().find(|name| data.has(name));
    // An export of Hydro's may have no such file.
    if let Some(file) = config.or(is_hydros.then_some("config.yaml")) {
        return hydro::read(data, file, draft).map_err(|fault| data.error(file, fault));
    }
    checkers::find_undeclared(data, draft)?;
    qduoj::check_info(data, draft)?;
    domjudge::read_beside_tests(data, draft)?;
    for file in data.files().filter(|file| !file.contains('/')) {
        // HUSTOJ keeps these among the tests.
        match split(file) {
            (kind, language) if WRAPPERS.contains(&kind) => {
                draft.add_wrapper(kind, language, &data.text(file)?)?
            }
            ("input", "name") => draft.keys.input_file = Some(data.text(file)?.trim().to_owned()),
            ("output", "name") => draft.keys.output_file = Some(data.text(file)?.trim().to_owned()),
            _ => {}
        }
    }
    let (pairs, mut tests) = (pairs::find(data, draft)?, Vec::new());
    for pair in &pairs {
        tests.push((pair.input.clone(), pair.store(data, draft)?));
    }
    // QDUOJ reads nothing but what `info` lists.
    if scores.is_none() && !data.has("info") {
        unread::refuse_parts(data, &pairs, draft)?;
    }
    match scores {
        Some(scores) => scores.apply(tests, draft),
        None => weigh_by_names(tests, draft),
    }
    Ok(())
}

/// HUSTOJ gives `big[30].in` 30 points, and the others 10. Each test has its own name and its stored one.
pub(super) fn weigh_by_names(tests: Vec<(String, String)>, draft: &mut Draft) {
    let stated = |name: &str| positive(name.split_once('[')?.1.split_once(']')?.0);
    if tests.iter().any(|(name, _)| stated(name).is_some()) {
        let each = tests.into_iter().map(|(name, stored)| (stored, stated(&name).unwrap_or(10.0)));
        draft.subtasks.push(Subtask::new("tests", Worth::Each(each.collect())));
    }
}

/// The folder, with what is in those of its archives that hold tests.
fn with_its_archives(mut data: Tree, draft: &Draft) -> Result<Tree> {
    let own = data.clone();
    let names = || own.files().filter(|name| !name.starts_with("additional_file/"));
    let lists_its_tests = data.peek("config.yaml").and_then(|path| fs::read_to_string(path).ok());
    let lists_its_tests = lists_its_tests.is_some_and(|text| text.contains("cases"));
    let archives: Vec<_> = names().filter(|name| is_archive(name)).collect();
    for name in &archives {
        let inner = match open_inner(&data, name, draft.staging.into) {
            Ok(inner) => inner.unwrapped(),
            Err(_) if lists_its_tests => {
                data.put_back(name);
                continue;
            }
            Err(fault) => return Err(fault),
        };
        if inner.files().all(|file| pairs::as_input(file).is_none()) {
            let matters = inner.files().any(|file| is_answer(file) || is_archive(file));
            if !lists_its_tests && (matters || !suspects(&inner, draft).is_empty()) {
                let why = "this may hold tests or a checker; unpack it, or remove it";
                return Err(data.error(name, why));
            }
            data.put_back(name);
            continue;
        }
        let is_apart = archives.len() > 1 || inner.files().any(|file| data.has(file));
        let folder = if is_apart { format!("{}/", stem(base(name))) } else { String::new() };
        data = data.with(&inner, &folder);
    }
    Ok(data)
}
