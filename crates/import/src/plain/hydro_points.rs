//! Hydro's subtasks, from its configuration or else from the names of the files.

use std::collections::BTreeMap;

use regex_lite::Regex;
use rookery_files::Error;
use rookery_results::TestName;
use serde_json::{Value, json};

use super::hydro::Config;
use super::pairs::{self, Pair, as_input, place};
use crate::draft::Draft;
use crate::file_names::split;
use crate::points::{Subtask, Worth};
use crate::values::{items, number, scalar};

impl Config<'_> {
    pub(super) fn tests(&self, draft: &mut Draft) -> Result<(), Error> {
        let mut subtasks = items(&self.keys["subtasks"]).to_vec();
        if !items(&self.keys["cases"]).is_empty() {
            subtasks = vec![json!({ "cases": self.keys["cases"], "type": "sum" })];
        }
        let mut others = Vec::new();
        if subtasks.iter().all(|subtask| items(&subtask["cases"]).is_empty()) {
            (subtasks, others) = by_their_names(subtasks, pairs::find(self.data, draft)?);
        }
        let id = |subtask: &Value| subtask["id"].as_u64();
        if subtasks.iter().all(|subtask| id(subtask).is_some()) {
            subtasks.sort_by_key(id);
        }
        // Samples go first, so that they stay samples where a secret test repeats them.
        let (samples, others): (Vec<_>, Vec<_>) =
            others.iter().partition(|pair| pair.name.is_sample());
        samples.iter().try_for_each(|pair| pair.store(self.data, draft).map(drop))?;
        for ((subtask, points), place) in subtasks.iter().zip(shares(100.0, &subtasks)).zip(1..) {
            let name = format!("subtask{}", id(subtask).unwrap_or(place));
            let (cases, mut tests) = (items(&subtask["cases"]), Vec::new());
            for case in cases {
                tests.push(
                    pair(case, (subtasks.len() > 1).then_some(&name)).store(self.data, draft)?,
                );
            }
            let least = cases.iter().filter_map(score).fold(points, f64::min);
            let worth = match subtask["type"].as_str() {
                Some("sum") => Worth::Each(tests.into_iter().zip(shares(points, cases)).collect()),
                Some("max") if cases.len() > 1 => {
                    return Err(self.refuse(format!("groups cannot express the `max` of {name}; change that, or set the problem by hand")));
                }
                _ => Worth::Whole(least, tests),
            };
            let requires = items(&subtask["if"])
                .iter()
                .filter_map(scalar)
                .map(|id| format!("subtask{id}"))
                .collect();
            draft.subtasks.push(Subtask { requires, ..Subtask::new(name, worth) });
        }
        others.iter().try_for_each(|pair| pair.store(self.data, draft).map(drop))
    }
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
        cases.push((
            number(2).or(number(3)).or(number(4)),
            number(1),
            json!({ "input": pair.input, "output": pair.answer }),
        ));
    }
    cases.sort_by_key(|(number, ..)| *number);
    for (_, id, case) in cases {
        let kind = if id.is_some() { "min" } else { "sum" };
        let subtask = subtasks
            .entry(id.unwrap_or(1))
            .or_insert(json!({ "id": id.unwrap_or(1), "type": kind }));
        subtask["cases"] = [items(&subtask["cases"]), &[case]].concat().into();
    }
    (subtasks.into_values().collect(), others)
}
