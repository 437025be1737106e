//! DMOJ's `test_cases`: files, batches and generators, and their points.

use std::collections::BTreeMap;
use std::path::PathBuf;

use regex_lite::Regex;
use rookery_course::{NamedProgram, Protocol};
use rookery_files::{Error, base};
use serde_json::{Value, json};

use super::Package;
use crate::draft::Draft;
use crate::file_names::is_c;
use crate::orders::Order;
use crate::points::{Subtask, Worth};
use crate::programs::unusable;
use crate::test_data::Data;
use crate::tree::Tree;
use crate::unpack;
use crate::values::{items, number, scalar};

/// A generator prints the answer on stderr, of which the sandbox keeps little.
const STDERR_TO_A_FILE: &str = r#"
#include <stdio.h>
__attribute__((constructor)) static void answer_to_file(void) { (void)!freopen("answer", "w", stderr); }
"#;

/// A case or a batch, worth some points.
struct Unit<'v> {
    keys: &'v Value,
    cases: Vec<&'v Value>,
    points: f64,
}

impl Package<'_> {
    pub(super) fn cases(&self, draft: &mut Draft) -> Result<(), Error> {
        let archive = scalar(&self.init["archive"]).map(|name| {
            unpack::open_inner(self.tree, &name, draft.staging.into, draft.staging.decoder)
        });
        let archive = archive.transpose()?;
        let data = archive.as_ref().map_or(self.tree, |(tree, _)| tree);
        let listed = match self.init["test_cases"].as_array() {
            Some(listed) => listed.clone(),
            None => self.by_their_names(data)?,
        };
        let unit = |keys, is_pretest: bool| {
            let cases = Value::get(keys, "batched")
                .map_or(vec![keys], |batch| items(batch).iter().collect());
            let points = number(self.inherited(&[keys], "points")).unwrap_or(1.0);
            Unit { keys, cases, points: if is_pretest { 0.0 } else { points } }
        };
        let pretests = items(&self.init["pretest_test_cases"]).iter().map(|keys| unit(keys, true));
        let units: Vec<_> = pretests.chain(listed.iter().map(|keys| unit(keys, false))).collect();

        let bench = draft.workbench()?;
        let (mut orders, mut files) = (Vec::new(), Vec::new());
        for (unit, case) in
            units.iter().flat_map(|unit| unit.cases.iter().map(move |case| (unit, *case)))
        {
            let (setting, name) =
                (|key| self.inherited(&[case, unit.keys], key), (files.len() + 1).to_string());
            let file = |key| {
                scalar(setting(key)).map(|name| {
                    if data.has(&name) || !self.tree.has(&name) { data } else { self.tree }
                        .take(&name)
                        .map(PathBuf::from)
                })
            };
            let (mut input, mut answer) = (file("in").transpose()?, file("out").transpose()?);
            if !setting("generator").is_null() && (input.is_none() || answer.is_none()) {
                if input.is_some() {
                    return Err(self.refuse("a generator that reads a case's `in` needs DMOJ's own code; store its tests"));
                }
                let [to, made] =
                    ["in", "ans"].map(|side| bench.path().join(format!("{name}.{side}")));
                let mut order = Order::new(&name, to.clone(), Some(made.clone()));
                order.generator =
                    Some(self.generator(setting("generator"), setting("generator_args"), draft)?);
                order.answer_file = Some("answer".into());
                orders.push(order);
                (input, answer) = (Some(to), answer.or(Some(made)));
            }
            files.push([input, answer]);
        }
        draft.make(&orders, |why| self.refuse(why))?;

        let is_binary = self.init["binary_data"] == true;
        draft.keys.raw_tests = is_binary;
        let mut files = files.iter().zip(1..);
        let (mut batches, mut pretests) = (0, Vec::new());
        for unit in &units {
            let is_batch = unit.keys.get("batched").is_some();
            batches += usize::from(is_batch);
            let folder = if is_batch { format!("batch{batches}/") } else { String::new() };
            let mut tests = Vec::new();
            for (pair, number) in files.by_ref().take(unit.cases.len()) {
                let [input, answer] = pair.each_ref().map(|path| match path {
                    Some(path) if is_binary => Data::Exact(path),
                    Some(path) => Data::Saved(path),
                    None => Data::Text(""),
                });
                tests.push(draft.tests.add(&format!("secret/{folder}{number}"), input, answer)?);
            }
            // A failure of anything that is worth nothing ends the judging.
            let required = items(&unit.keys["dependencies"])
                .iter()
                .filter_map(scalar)
                .map(|it| format!("batch{it}"));
            let requires: Vec<_> = required.chain(pretests.clone()).collect();
            let each = || tests.iter().map(|test| (test.clone(), unit.points)).collect::<Vec<_>>();
            let (name, worth) = match draft.subtasks.last_mut() {
                _ if is_batch => (format!("batch{batches}"), Worth::Whole(unit.points, tests)),
                _ if unit.points == 0.0 => {
                    (format!("pretest{}", pretests.len() + 1), Worth::Whole(0.0, tests))
                }
                Some(Subtask { worth: Worth::Each(earlier), .. }) => {
                    earlier.extend(each());
                    continue;
                }
                _ => ("tests".to_owned(), Worth::Each(each())),
            };
            pretests.extend((unit.points == 0.0).then(|| name.clone()));
            draft.subtasks.push(Subtask { requires, ..Subtask::new(name, worth) });
        }
        draft.notes.extend(archive.iter().flat_map(|(tree, _)| tree.leftovers()));
        Ok(())
    }

    /// A key of the first of `levels` that has it, or else of the whole problem.
    pub(super) fn inherited<'v>(&'v self, levels: &[&'v Value], key: &str) -> &'v Value {
        levels.iter().find_map(|level| level.get(key)).unwrap_or(&self.init[key])
    }

    fn generator(
        &self,
        setting: &Value,
        args: &Value,
        draft: &mut Draft,
    ) -> Result<NamedProgram, Error> {
        let (mut code, others) =
            self.program("generator", setting.get("source").unwrap_or(setting))?;
        let refuse = |why: &str| self.refuse(unusable("generator", why));
        if !is_c(&code.name) {
            return Err(refuse("it is not in C or C++; store its tests"));
        }
        code.text += STDERR_TO_A_FILE;
        let stored = draft.add_own_program("generators", &code, &others, Protocol::Testlib)?;
        // They are written as Python writes them.
        let word = |value: &Value| {
            value.as_bool().map(|it| if it { "True" } else { "False" }.to_owned()).or(scalar(value))
        };
        Ok(draft.command(
            &stored.map_err(|why| refuse(&why))?.file,
            items(if args.is_null() { &setting["args"] } else { args })
                .iter()
                .filter_map(word)
                .collect(),
        ))
    }

    /// With no list, `2.in` is a case, and `3-1.in` one of batch 3.
    fn by_their_names(&self, data: &Tree) -> Result<Vec<Value>, Error> {
        let setting = &self.init["test_cases"];
        if setting.get("input_format").or(setting.get("output_format")).is_some() {
            return Err(self.refuse(
                "`input_format` and `output_format` need DMOJ's own code; list the cases",
            ));
        }
        let numbers = Regex::new(r"(?:(?:^|\W)(\d+)[^\d\s]+)?(\d+)[^\d\s]*$").expect("it is valid");
        let mut found: BTreeMap<u64, (bool, BTreeMap<u64, Value>)> = BTreeMap::new();
        for (file, side) in data.files().flat_map(|file| [(file, "in"), (file, "out")]) {
            let is_its = base(file).starts_with(side) || file.contains(&format!(".{side}"));
            let Some(numbers) = numbers.captures(file).filter(|_| is_its) else { continue };
            let [batch, case] =
                [1, 2].map(|at| numbers.get(at).and_then(|it| it.as_str().parse().ok()));
            let (_, cases) = found
                .entry(batch.or(case).unwrap_or(0))
                .or_insert((batch.is_some(), BTreeMap::new()));
            cases.entry(case.unwrap_or(0)).or_default()[side] = file.into();
        }
        let mut units = Vec::new();
        for (at, (is_batch, cases)) in found.into_values().enumerate() {
            let mut cases: Vec<_> = cases.into_values().collect();
            if let Some(case) = cases.iter().find(|it| it["in"].is_null() || it["out"].is_null()) {
                return Err(self.refuse(format!("the case {case} lacks a file; add it")));
            }
            let mut unit = if is_batch { json!({ "batched": cases }) } else { cases.remove(0) };
            if let Some(points) =
                setting["case_points"].get(at).or(self.init["case_points"].get(at))
            {
                unit["points"] = points.clone();
            }
            units.push(unit);
        }
        Ok(units)
    }
}
