//! Hydro's subtasks, from its configuration or else from the names of the files.

use std::collections::BTreeMap;

use regex_lite::Regex;
use rookery_results::TestName;
use serde_json::{Value, json};

use crate::draft::Draft;
use crate::fault::{Result, inexpressible};
use crate::file_names::split;
use crate::plain::pairs::{self, Pair, as_input, place};
use crate::points::{Subtask, Worth};
use crate::tree::Tree;
use crate::values::{items, number, scalar};

pub(super) fn read(data: &Tree, keys: &Value, draft: &mut Draft) -> Result {
    let mut subtasks = items(&keys["subtasks"]).to_vec();
    if !items(&keys["cases"]).is_empty() {
        subtasks = vec![json!({ "cases": keys["cases"], "type": "sum" })];
    }
    let mut others = Vec::new();
    if subtasks.iter().all(|subtask| items(&subtask["cases"]).is_empty()) {
        (subtasks, others) = by_their_names(subtasks, pairs::find(data, draft)?);
    }
    let id = |subtask: &Value| subtask["id"].as_u64();
    if subtasks.iter().all(|subtask| id(subtask).is_some()) {
        subtasks.sort_by_key(id);
    }
    // Samples go first, so that they stay samples where a secret test repeats them.
    let (samples, others): (Vec<_>, Vec<_>) = others.iter().partition(|pair| pair.name.is_sample());
    samples.iter().try_for_each(|pair| pair.store(data, draft).map(drop))?;
    for ((subtask, points), place) in subtasks.iter().zip(shares(100.0, &subtasks)).zip(1..) {
        let name = format!("subtask{}", id(subtask).unwrap_or(place));
        let (cases, mut tests) = (items(&subtask["cases"]), Vec::new());
        for case in cases {
            tests.push(pair(case, (subtasks.len() > 1).then_some(&name)).store(data, draft)?);
        }
        let least = cases.iter().filter_map(score).fold(points, f64::min);
        let worth = match subtask["type"].as_str() {
            Some("sum") => Worth::Each(tests.into_iter().zip(shares(points, cases)).collect()),
            Some("max") if cases.len() > 1 => {
                return Err(inexpressible(&format!("the `max` of {name}")));
            }
            _ => Worth::Whole(least, tests),
        };
        let required = items(&subtask["if"]).iter().filter_map(scalar);
        let requires = required.map(|id| format!("subtask{id}")).collect();
        draft.subtasks.push(Subtask::new(name, worth).requiring(requires));
    }
    others.iter().try_for_each(|pair| pair.store(data, draft).map(drop))
}

fn pair(case: &Value, folder: Option<&String>) -> Pair {
    let file = |key| scalar(&case[key]).filter(|name| name != "/dev/null");
    let input = file("input").unwrap_or_default();
    let own = as_input(&input).map_or(split(&input).0.to_owned(), |(name, _)| name);
    let name = match folder {
        Some(folder) if !place(&own).is_sample() => TestName::new(format!("secret/{folder}/{own}")),
        _ => place(&own),
    };
    Pair { name, input, answer: file("output") }
}

fn score(item: &Value) -> Option<f64> {
    number(&item["score"]).filter(|&score| score > 0.0)
}

/// The points of each. Those without a `score` share the rest in whole points, the last getting more.
fn shares(total: f64, all: &[Value]) -> Vec<f64> {
    let mut rest = (total - all.iter().filter_map(score).sum::<f64>()).max(0.0);
    let mut left = all.iter().filter(|item| score(item).is_none()).count() as f64;
    let share = |item| {
        score(item).unwrap_or_else(|| {
            let share = (rest / left).floor();
            (rest, left) = (rest - share, left - 1.0);
            share
        })
    };
    all.iter().map(share).collect()
}

/// `2-1.in` joins subtask 2, which counts only whole; `7.in` joins subtask 1, which is summed. Also
/// gives the tests whose name has no number, which Hydro never runs.
fn by_their_names(stated: Vec<Value>, found: Vec<Pair>) -> (Vec<Value>, Vec<Pair>) {
    let numbers = Regex::new(r"(?i)(?:(\d+)[-_])?(\d+)\.(?:in|txt|in\.txt)$|\.in(\d+)$|^(\d+)[-_]")
        .expect("it is valid");
    let mut subtasks: BTreeMap<u64, Value> =
        stated.into_iter().filter_map(|it| Some((it["id"].as_u64()?, it))).collect();
    let (mut cases, mut others) = (Vec::new(), Vec::new());
    for pair in found {
        let Some(numbers) = numbers.captures(&pair.input) else {
            others.push(pair);
            continue;
        };
        let number = |at: usize| numbers.get(at).and_then(|it| it.as_str().parse::<u64>().ok());
        let case = json!({ "input": pair.input, "output": pair.answer });
        cases.push((number(2).or(number(3)).or(number(4)), number(1), case));
    }
    cases.sort_by_key(|(number, ..)| *number);
    for (_, id, case) in cases {
        let (id, kind) = id.map_or((1, "sum"), |id| (id, "min"));
        let subtask = subtasks.entry(id).or_insert(json!({ "id": id, "type": kind }));
        subtask["cases"] = [items(&subtask["cases"]), &[case]].concat().into();
    }
    (subtasks.into_values().collect(), others)
}
