//! DMOJ's `test_cases`: files, batches and generators, and their points.

use std::collections::BTreeMap;
use std::path::PathBuf;

use regex_lite::Regex;
use rookery_course::NamedProgram;
use rookery_files::{base, temporary_folder};
use serde_json::{Value, json};

use super::init::{Init, cases_of};
use crate::draft::Draft;
use crate::fault::{Result, unusable};
use crate::file_names::is_c;
use crate::order::Order;
use crate::points::{Subtask, Worth};
use crate::test_data::Data;
use crate::tree::Tree;
use crate::unpack::open_inner;
use crate::values::{bare_or, items, number, scalar};

/// A generator prints the answer on stderr, of which the sandbox keeps little.
const STDERR_TO_A_FILE: &str = r#"
#include <stdio.h>
__attribute__((constructor)) static void answer_to_file(void) { (void)!freopen("answer", "w", stderr); }
"#;

pub(super) fn read(init: &Init, draft: &mut Draft) -> Result {
    let open = |name: String| open_inner(init.tree, &name, draft.staging.into);
    let archive = scalar(&init.keys["archive"]).map(open).transpose()?;
    let data = archive.as_ref().unwrap_or(init.tree);
    let listed = init.keys["test_cases"].as_array().cloned();
    let listed = listed.map_or_else(|| by_their_names(&init.keys, data), Ok)?;
    let points = |unit| number(init.inherited(&[unit], "points")).unwrap_or(1.0);
    let pretests = items(&init.keys["pretest_test_cases"]).iter().map(|unit| (unit, 0.0));
    let units: Vec<_> = pretests.chain(listed.iter().map(|unit| (unit, points(unit)))).collect();

    let bench = temporary_folder(draft.staging.into)?;
    let (mut orders, mut files) = (Vec::new(), Vec::new());
    let cases = units.iter().flat_map(|&(unit, _)| cases_of(unit).iter().map(move |it| [it, unit]));
    for (levels, number) in cases.zip(1..) {
        let setting = |key| init.inherited(&levels, key);
        let take = |name: String| {
            let holder = if data.has(&name) || !init.tree.has(&name) { data } else { init.tree };
            holder.take(&name).map(PathBuf::from)
        };
        let file = |key| scalar(setting(key)).map(take).transpose();
        let (mut input, mut answer) = (file("in")?, file("out")?);
        if !setting("generator").is_null() && (input.is_none() || answer.is_none()) {
            if input.is_some() {
                let why =
                    "a generator that reads a case's `in` needs DMOJ's own code; store its tests";
                return Err(why.into());
            }
            let [to, made] = ["in", "ans"].map(|it| bench.path().join(format!("{number}.{it}")));
            let mut order = Order::new(&format!("{number}"), to.clone(), Some(made.clone()));
            let program = generator(init, setting("generator"), setting("generator_args"), draft)?;
            (order.generator, order.answer_file) = (Some(program), Some("answer".into()));
            orders.push(order);
            (input, answer) = (Some(to), answer.or(Some(made)));
        }
        files.push([input, answer]);
    }
    draft.make(&orders)?;

    let is_binary = init.keys["binary_data"] == true;
    draft.keys.raw_tests = is_binary;
    let mut files = files.iter().zip(1..);
    let (mut batches, mut pretests) = (0, Vec::new());
    for (unit, points) in units {
        let is_batch = unit.get("batched").is_some();
        batches += usize::from(is_batch);
        let folder = if is_batch { format!("batch{batches}/") } else { String::new() };
        let mut tests = Vec::new();
        for (pair, number) in files.by_ref().take(cases_of(unit).len()) {
            let [input, answer] = pair.each_ref().map(|path| match path {
                Some(path) if is_binary => Data::Exact(path),
                Some(path) => Data::Saved(path),
                None => Data::Text(""),
            });
            tests.push(draft.tests.add(&format!("secret/{folder}{number}"), input, answer)?);
        }
        // A failure of anything that is worth nothing ends the judging.
        let required = items(&unit["dependencies"]).iter().filter_map(scalar);
        let requires = required.map(|it| format!("batch{it}")).chain(pretests.clone()).collect();
        let each = || tests.iter().map(|test| (test.clone(), points)).collect::<Vec<_>>();
        let (name, worth) = match draft.subtasks.last_mut() {
            _ if is_batch => (format!("batch{batches}"), Worth::Whole(points, tests)),
            _ if points == 0.0 => {
                (format!("pretest{}", pretests.len() + 1), Worth::Whole(0.0, tests))
            }
            Some(Subtask { worth: Worth::Each(earlier), .. }) => {
                earlier.extend(each());
                continue;
            }
            _ => ("tests".to_owned(), Worth::Each(each())),
        };
        pretests.extend((points == 0.0).then(|| name.clone()));
        draft.subtasks.push(Subtask::new(name, worth).requiring(requires));
    }
    draft.notes.extend(archive.iter().flat_map(Tree::leftovers));
    Ok(())
}

fn generator(init: &Init, setting: &Value, args: &Value, draft: &Draft) -> Result<NamedProgram> {
    let (mut code, others) = init.program("generator", bare_or(setting, "source"))?;
    if !is_c(&code.name) {
        return Err(unusable("generator", "it is not in C or C++; store its tests"));
    }
    code.text += STDERR_TO_A_FILE;
    // They are written as Python writes them.
    let word = |value: &Value| {
        value.as_bool().map(|it| if it { "True" } else { "False" }.to_owned()).or(scalar(value))
    };
    let args = items(if args.is_null() { &setting["args"] } else { args }).iter().filter_map(word);
    Ok(draft.command(&draft.add_generator(&code, &others)?, args.collect()))
}

/// With no list, `2.in` is a case, and `3-1.in` one of batch 3.
fn by_their_names(keys: &Value, data: &Tree) -> Result<Vec<Value>> {
    let setting = &keys["test_cases"];
    if setting.get("input_format").or(setting.get("output_format")).is_some() {
        return Err(
            "`input_format` and `output_format` need DMOJ's own code; list the cases".into()
        );
    }
    let numbers = Regex::new(r"(?:(?:^|\W)(\d+)[^\d\s]+)?(\d+)[^\d\s]*$").expect("it is valid");
    let mut found: BTreeMap<u64, (bool, BTreeMap<u64, Value>)> = BTreeMap::new();
    for (file, side) in data.files().flat_map(|file| [(file, "in"), (file, "out")]) {
        let is_its = base(file).starts_with(side) || file.contains(&format!(".{side}"));
        let Some(numbers) = numbers.captures(file).filter(|_| is_its) else { continue };
        let [batch, case] = [1, 2].map(|at| numbers.get(at)?.as_str().parse().ok());
        let unit = found.entry(batch.or(case).unwrap_or(0));
        let (_, cases) = unit.or_insert((batch.is_some(), BTreeMap::new()));
        cases.entry(case.unwrap_or(0)).or_default()[side] = file.into();
    }
    let mut units = Vec::new();
    for (at, (is_batch, cases)) in found.into_values().enumerate() {
        let mut cases: Vec<_> = cases.into_values().collect();
        if let Some(case) = cases.iter().find(|it| it["in"].is_null() || it["out"].is_null()) {
            return Err(format!("the case {case} lacks a file; add it").into());
        }
        let mut unit = if is_batch { json!({ "batched": cases }) } else { cases.remove(0) };
        if let Some(points) = setting["case_points"].get(at).or(keys["case_points"].get(at)) {
            unit["points"] = points.clone();
        }
        units.push(unit);
    }
    Ok(units)
}
