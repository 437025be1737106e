//! Polygon's standard and full packages, by their `problem.xml`.

mod manifest;
mod points;
mod statements;
mod test_set;

use rookery_course::Expectation::{
    self, Accepted, MemoryLimitExceeded, OutputLimitExceeded, Partial, PresentationError,
    RunTimeError, TimeLimitExceeded, WrongAnswer,
};
use rookery_course::{Lines, Protocol};
use rookery_files::base;

use self::manifest::{code, resources, source};
use crate::code::Code;
use crate::draft::Draft;
use crate::fault::{Result, unsupported};
use crate::file_names::split;
use crate::harness::language;
use crate::standard::Standard;
use crate::tree::Tree;
use crate::xml::{self, Xml, says};

const MANIFEST: &str = "problem.xml";

pub(super) fn is_at(tree: &Tree) -> bool {
    xml::starts_with(tree, MANIFEST, "<problem") && !xml::starts_with(tree, MANIFEST, "<fps")
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result {
    let text = tree.text(MANIFEST)?;
    let xml = Xml::parse(tree, MANIFEST, &text)?;
    if let Some(name) = xml.root().attribute("short-name") {
        name.clone_into(&mut draft.name);
    }
    for step in [statements::read, streams, judges, harness, solutions, test_set::read] {
        step(&xml, draft)?;
    }
    draft.add_examples(&tree.folder("statement-sections"))?;
    let is_tool = |file: &&str| {
        ["exe", "bat", "sh", "desc", "jar", "sty", "ftl"].contains(&split(file).1)
            || file.starts_with("statement")
    };
    tree.files().filter(is_tool).for_each(|file| tree.pass(file));
    Ok(())
}

fn streams(xml: &Xml, draft: &mut Draft) -> Result {
    let talks = !xml.all("assets/interactor").is_empty();
    for judging in xml.all("judging") {
        if judging.attribute("run-count").is_some_and(|count| count != "1") {
            return Err(xml.error(judging, unsupported("multi-pass")));
        }
        let is_file = |name: &&str| !talks && !["", "stdin", "stdout"].contains(name);
        let file = |key| judging.attribute(key).filter(is_file).map(str::to_owned);
        (draft.keys.input_file, draft.keys.output_file) = (file("input-file"), file("output-file"));
    }
    Ok(())
}

fn judges(xml: &Xml, draft: &mut Draft) -> Result {
    let resources = resources(xml)?;
    for node in xml.all("assets/interactor") {
        draft.set_interactor(&code(xml, node)?, &resources).map_err(|it| xml.error(node, it))?;
    }
    let Some(node) = xml.all("assets/checker").pop() else {
        return Standard::tokens(None, None, Lines::default()).set(draft);
    };
    // What an interactor leaves is read by a checker, never compared.
    let is_standard = |name: &&str| name.starts_with("std::") && draft.keys.interactor.is_none();
    let outcome = match node.attribute("name").filter(is_standard).and_then(Standard::of_testlib) {
        Some(standard) => standard.set(draft),
        None => draft.set_checker(&code(xml, node)?, &resources, Protocol::Testlib),
    };
    outcome.map_err(|fault| xml.error(node, fault))?;
    node.descendants().filter_map(|it| it.attribute("path")).for_each(|path| xml.tree.pass(path));
    Ok(())
}

/// The resources that are built with each solution.
fn harness(xml: &Xml, draft: &mut Draft) -> Result {
    let mut drivers = Vec::new();
    for file in xml.all("files/resources/file") {
        let mut assets = file.descendants().filter(|it| it.has_tag_name("asset"));
        let is_for_solutions = assets.any(|it| says(it, "name", "solution"));
        let Some(path) = file.attribute("path").filter(|_| is_for_solutions) else { continue };
        let types = file.attribute("for-types").unwrap_or("*").split([',', ';']);
        for kind in types.filter(|&kind| kind == "*" || language(kind).is_some()) {
            let mut code = Code::read(xml.tree, path)?;
            if code.name == "grader.py" {
                code.name = "main.py".into();
            }
            draft.provide(language(kind), &code.name, &code.text)?;
            drivers.push(code);
        }
    }
    let sources = xml.all("assets/solutions/solution").into_iter().filter_map(source);
    draft.name_students_files(&drivers, &sources.map(base).collect::<Vec<_>>());
    Ok(())
}

fn solutions(xml: &Xml, draft: &mut Draft) -> Result {
    let tests = xml.all("judging/testset/tests/test");
    let has_points = tests.iter().any(|test| test.has_attribute("points"));
    let mut nodes = xml.all("assets/solutions/solution");
    nodes.sort_by_key(|node| !says(*node, "tag", "main"));
    for node in nodes {
        let mut allowed = verdicts(node.attribute("tag").unwrap_or_default()).to_vec();
        // Any other that is missing changes no mark.
        let Some(code) = code(xml, node).ok().filter(|_| !allowed.is_empty()) else { continue };
        if has_points && allowed != [Accepted] {
            allowed.insert(0, Partial);
        }
        draft.add_solution(&code, &allowed)?;
        if says(node, "tag", "main") {
            draft.keys.reference = draft.stored_in("solutions/accepted", &code).map(Into::into);
        }
    }
    Ok(())
}

/// What a solution with this tag may get; nothing if it is not to be run.
fn verdicts(tag: &str) -> &'static [Expectation] {
    match tag {
        "main" | "accepted" => &[Accepted],
        "wrong-answer" | "presentation-error" => {
            &[WrongAnswer, PresentationError, OutputLimitExceeded]
        }
        "time-limit-exceeded" => &[TimeLimitExceeded],
        "time-limit-exceeded-or-accepted" => &[TimeLimitExceeded, Accepted],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimitExceeded, MemoryLimitExceeded],
        "memory-limit-exceeded" => &[MemoryLimitExceeded, RunTimeError],
        "rejected" | "failed" => &[
            WrongAnswer,
            TimeLimitExceeded,
            RunTimeError,
            MemoryLimitExceeded,
            OutputLimitExceeded,
        ],
        _ => &[],
    }
}
