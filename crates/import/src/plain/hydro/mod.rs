//! Hydro's `problem.yaml`, statements and `config.yaml`.

mod messages;
mod points;

use rookery_course::Comparison;
use rookery_files::base;
use serde_json::Value;

use super::checkers;
use super::pairs::BARE;
use crate::code::Code;
use crate::draft::Draft;
use crate::fault::{Result, unsupported, unusable};
use crate::file_names::{is_header, split};
use crate::standard::Standard;
use crate::tree::Tree;
use crate::values::{bare_or, entries, items, positive, scalar, words};

const HONOURED: [&str; 14] = [
    "type",
    "time",
    "memory",
    "checker_type",
    "checker",
    "interactor",
    "validator",
    "cases",
    "subtasks",
    "filename",
    "langs",
    "user_extra_files",
    "judge_extra_files",
    "multi_pass",
];
/// Each unit with its worth in milliseconds or KiB, a longer before one that it ends in.
const TIME_UNITS: [(&str, f64); 4] = [("ms", 1.0), ("us", 0.001), ("s", 1000.0), ("", 1.0)];
const MEMORY_UNITS: [(&str, f64); 4] = [("k", 1.0), ("m", 1024.0), ("g", 1048576.0), ("", 1024.0)];

/// Reads the title and the statements.
pub(super) fn describe(tree: &Tree, draft: &mut Draft) -> Result {
    let problem = tree.yaml("problem.yaml")?;
    draft.keys.title = scalar(&problem["title"]);
    if let Some(id) = scalar(&problem["pid"]).filter(|id| !id.is_empty()) {
        draft.name = id;
    }
    let is_statement = |file: &&str| {
        !file.contains('/')
            && file.ends_with(".md")
            && (file.starts_with("problem") || *file == "statement.md")
    };
    let mut files: Vec<&str> = tree.files().filter(is_statement).collect();
    files.sort_by_key(|file| !file.contains("_en"));
    for file in files {
        let language = split(file).0.split_once('_').map_or("original", |(_, language)| language);
        draft.add_statement(language, &tree.text(file)?.replace("file://", "attachments/"))?;
    }
    draft.copy_folder(&tree.folder("additional_file"), "attachments")
}

/// Reads the tests in `data` by their configuration in `file`.
pub(super) fn read(data: &Tree, file: &str, draft: &mut Draft) -> Result {
    let keys = &data.yaml(file)?;
    let kind = scalar(&keys["type"]).unwrap_or("default".into());
    if !["default", "interactive"].contains(&kind.as_str()) {
        return Err(unsupported(&kind));
    } else if keys["multi_pass"].as_u64() > Some(1) {
        return Err(unsupported("multi-pass"));
    }
    for (key, value) in entries(keys) {
        if key.ends_with(".in") {
            return Err(format!("Luogu's points are not read; {BARE}").into());
        } else if !HONOURED.contains(&key) && !value.is_null() {
            draft.note(format!("{file}: `{key}` is not kept"));
        }
    }
    draft.set_time_limit(Some(limit(keys, "time", &TIME_UNITS, 1000.0)?));
    draft.set_memory_limit(Some(limit(keys, "memory", &MEMORY_UNITS, 256.0 * 1024.0)?));
    draft.allow(&words(&keys["langs"]))?;
    if kind == "interactive" {
        let name = program(keys, "interactor").ok_or("`interactor` is missing; name its file")?;
        messages::refuse_commands(data, &name, keys)?;
        draft.set_interactor(&Code::read(data, &name)?, &Code::headers(data)?)?;
    } else {
        checker(data, file, keys, draft)?;
        let name = scalar(&keys["filename"]).filter(|name| !name.is_empty());
        draft.keys.input_file = name.as_ref().map(|name| format!("{name}.in"));
        draft.keys.output_file = name.map(|name| format!("{name}.out"));
    }
    if let Some(name) = program(keys, "validator").filter(|name| data.has(name)) {
        draft.add_validator(&Code::read(data, &name)?, &Code::headers(data)?)?;
    }
    extra_files(data, keys, draft)?;
    points::read(data, keys, draft)
}

/// The limit that all tests have.
fn limit(keys: &Value, key: &str, units: &[(&str, f64)], default: f64) -> Result<f64> {
    let parse = |level: &Value, inherited: f64| {
        let Some(text) = scalar(&level[key]) else { return Ok(inherited) };
        let lower = text.trim().to_lowercase();
        let bare = lower.trim_end_matches('b').trim_end_matches('i');
        let limit =
            units.iter().find_map(|(unit, it)| Some(positive(bare.strip_suffix(unit)?)? * it));
        limit.ok_or(format!("`{key}` is `{text}`; write a limit as in `time: 1s`, `memory: 256m`"))
    };
    let top = parse(keys, default)?;
    let mut limits = Vec::new();
    for group in std::iter::once(keys).chain(items(&keys["subtasks"])) {
        let (own, cases) = (parse(group, top)?, items(&group["cases"]));
        for case in cases {
            limits.push(parse(case, own)?);
        }
        if cases.is_empty() && !std::ptr::eq(group, keys) {
            limits.push(own);
        }
    }
    limits.dedup();
    if limits.len() > 1 {
        let cure = "make them the same";
        return Err(
            format!("the tests differ in `{key}`, and a problem has one limit; {cure}").into()
        );
    }
    Ok(limits.pop().unwrap_or(top))
}

/// A program is a file's name, or `{file, lang}`.
fn program(keys: &Value, key: &str) -> Option<String> {
    scalar(bare_or(&keys[key], "file")).filter(|name| !name.is_empty())
}

fn checker(data: &Tree, file: &str, keys: &Value, draft: &mut Draft) -> Result {
    let kind = scalar(&keys["checker_type"]).unwrap_or("default".into());
    match (kind.as_str(), program(keys, "checker").as_deref()) {
        ("strict", _) => Standard::Script("strict").set(draft),
        ("default", named) => {
            if let Some(name) = named.or(checkers::suspects(data, draft).first().copied()) {
                let cure = format!("for that, {file} needs a `checker_type`");
                draft.note(format!("{name} is not used, as Hydro would not use it; {cure}"));
            }
            Standard::Compare(Comparison::Poj).set(draft)
        }
        (_, None) => Err("`checker` is missing; name its file".into()),
        (kind, Some(name)) => match Standard::of_testlib(name) {
            Some(standard) if !data.has(name) => standard.set(draft),
            _ => {
                if kind == "testlib" {
                    messages::refuse_commands(data, name, keys)?;
                }
                checkers::set(&Code::read(data, name)?, kind, data, draft)
            }
        },
    }
}

fn extra_files(data: &Tree, keys: &Value, draft: &mut Draft) -> Result {
    for name in words(&keys["user_extra_files"]) {
        if ["compile.sh", "execute.sh"].contains(&base(&name)) {
            let cure = "set this problem by hand, with provided files";
            return Err(format!("{name} needs Hydro's own way of building; {cure}").into());
        }
        let to = draft.provided(None, base(&name));
        draft.copy(data, &name, &to)?;
    }
    let extras = words(&keys["judge_extra_files"]);
    for name in extras.iter().filter(|name| draft.has_a_judge() && !is_header(name)) {
        if !name.ends_with(".py") {
            return Err(unusable("checker", &format!("it reads {name}; put that into its source")));
        }
        let role = if draft.keys.checker.is_some() { "checker" } else { "interactor" };
        draft.write(&format!("{role}/{}", base(name)), &Code::read(data, name)?.text)?;
    }
    Ok(())
}
