//! DMOJ's problems, by their `init.yml`.

mod cases;
mod init;

use rookery_course::{Comparison, Lines, Protocol};
use serde_json::Value;

use self::init::{Init, cases_of};
use crate::code::Code;
use crate::draft::Draft;
use crate::fault::{Result, unusable};
use crate::file_names::{is_c, split};
use crate::standard::Standard;
use crate::statement::tildes_as_dollars;
use crate::tree::Tree;
use crate::values::{bare_or, entries, items, number, scalar};

const INIT: &str = "init.yml";
/// DMOJ takes the buffers from both sides of an interaction, if asked to.
const UNBUFFERED_C: &str = "
#include <stdio.h>
__attribute__((constructor)) static void unbuffer_stdout(void) { setvbuf(stdout, 0, _IOLBF, 0); }
";
const UNBUFFERED_PYTHON: &str = "__import__('sys').stdout.reconfigure(line_buffering=True)\n";

pub(super) fn is_at(tree: &Tree) -> bool {
    tree.has(INIT)
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result {
    let init = Init { tree, keys: tree.yaml(INIT)? };
    judging(&init, draft).map_err(|fault| tree.error(INIT, fault))?;
    for file in ["statement.md", "problem.md"].into_iter().filter(|file| tree.has(file)) {
        draft.add_statement("", &tildes_as_dollars(&tree.text(file)?))?;
    }
    draft.add_models(tree)
}

fn judging(init: &Init, draft: &mut Draft) -> Result {
    let setting = shared_checker(init)?;
    for (key, _) in entries(&init.keys) {
        if ["custom_judge", "symlinks", "output_only"].contains(&key) || key.ends_with('+') {
            return Err(format!("`{key}` needs DMOJ's own code; set this problem by hand").into());
        }
    }
    let bytes = number(&init.keys["output_limit_length"]);
    draft.set_output_limit(bytes.map(|bytes| (bytes / 1024.0).ceil()));
    let file = |side: &str| scalar(&init.keys["file_io"][side]);
    (draft.keys.input_file, draft.keys.output_file) = (file("input"), file("output"));
    let gives_points = match init.keys.get("interactive") {
        Some(talker) => interactor(init, talker, draft)?,
        None => checker(init, &setting, draft)?,
    };
    signature(init, draft)?;
    cases::read(init, draft)?;
    if gives_points { draft.expect_points() } else { Ok(()) }
}

/// The checker that all cases have.
fn shared_checker(init: &Init) -> Result<Value> {
    let mut all = Vec::new();
    for unit in ["pretest_test_cases", "test_cases"].iter().flat_map(|key| items(&init.keys[key])) {
        for case in cases_of(unit) {
            let own = init.inherited(&[case, unit], "checker");
            all.push(if own.is_null() { "standard".into() } else { own.clone() });
        }
    }
    all.dedup();
    if all.len() > 1 {
        let why = "the cases differ in their `checker`, and a problem has one; make them the same";
        return Err(why.into());
    }
    Ok(all.pop().unwrap_or(init.keys["checker"].clone()))
}

/// Says whether it gives points.
fn checker(init: &Init, setting: &Value, draft: &mut Draft) -> Result<bool> {
    let (name, args) = (scalar(bare_or(setting, "name")), &setting["args"]);
    let floats = |mode: &str| {
        let near = 10f64.powi(-(number(&args["precision"]).unwrap_or(6.0) as i32));
        let unless = |other| (mode != other).then_some(near);
        Standard::tokens(unless("relative"), unless("absolute"), Lines::Filled)
    };
    let standard = match name.as_deref().unwrap_or("standard") {
        "standard" => Standard::tokens(None, None, Lines::Filled),
        "floats" => floats(args["error_mode"].as_str().unwrap_or_default()),
        "floatsabs" => floats("absolute"),
        "floatsrel" => floats("relative"),
        "identical" => Standard::Compare(Comparison::Exact),
        "sorted" if args["split_on"] != "whitespace" => Standard::Script("lines-in-any-order"),
        "sorted" | "unordered" => Standard::Script("words-in-any-order"),
        "easy" => Standard::Script("letters-in-any-order"),
        "bridged" if follows_testlib(args) => {
            let (code, others) = init.program("checker", &args["files"])?;
            draft.set_checker(&code, &others, Protocol::Testlib)?;
            return Ok(code.gives_points());
        }
        other => {
            let cure = "port it to testlib's convention, as a `bridged` checker";
            return Err(unusable("checker", &format!("`{other}` needs DMOJ's own code; {cure}")));
        }
    };
    standard.set(draft).map(|()| false)
}

/// Says whether it gives points.
fn interactor(init: &Init, setting: &Value, draft: &mut Draft) -> Result<bool> {
    let (mut code, others) = init.program("interactor", &setting["files"])?;
    // DMOJ's default differs from testlib's only in its second argument.
    let differs = setting["type"] != "testlib" && code.text.contains("argv[2]");
    if differs || !follows_testlib(setting) {
        let cure = "port it to testlib's convention, and say `type: testlib`";
        return Err(unusable("interactor", cure));
    }
    if is_c(&code.name) {
        code.text += UNBUFFERED_C;
    }
    if is_on(&init.keys["unbuffered"]) {
        draft.add_wrapper("append", "c", UNBUFFERED_C)?;
        draft.add_wrapper("append", "cpp", UNBUFFERED_C)?;
        draft.add_wrapper("prepend", "python", UNBUFFERED_PYTHON)?;
    }
    draft.set_interactor(&code, &others).map(|()| code.gives_points())
}

/// A submission gets the header, and its own `main` is put out of the way unless it is allowed one.
fn signature(init: &Init, draft: &mut Draft) -> Result {
    const SIGN: &str = "#define SIGNATURE_GRADER\n";
    let Some(setting) = init.keys.get("signature_grader") else { return Ok(()) };
    let read = |key| Code::read(init.tree, &scalar(&setting[key]).unwrap_or_default());
    let (entry, header) = (read("entry")?, read("header")?);
    // A provided file that is called `main` is where the program starts.
    let (stem, renaming) = match &setting["allow_main"] {
        allowed if is_on(allowed) => ("signature_grader", ""),
        _ => ("main", "#define main own_main\n"),
    };
    let prepend = format!("{SIGN}#include \"{}\"\n{renaming}", header.name);
    let languages = if split(&entry.name).1 == "c" { &["c", "cpp"][..] } else { &["cpp"] };
    for &id in languages {
        draft.provide(Some(id), &format!("{stem}.{id}"), &format!("{SIGN}{}", entry.text))?;
        draft.provide(Some(id), &header.name, &header.text)?;
        draft.add_wrapper("prepend", id, &prepend)?;
    }
    draft.keys.languages = Some(languages.iter().map(|&id| id.to_owned()).collect());
    Ok(())
}

/// DMOJ reads YAML 1.1, which has more words for "true".
fn is_on(switch: &Value) -> bool {
    scalar(switch)
        .is_some_and(|it| ["true", "yes", "on", "1"].contains(&it.to_lowercase().as_str()))
}

fn follows_testlib(setting: &Value) -> bool {
    setting["type"].as_str().is_none_or(|kind| ["default", "testlib"].contains(&kind))
        && setting
            .get("args_format_string")
            .is_none_or(|order| order == "{input_file} {output_file} {answer_file}")
}
