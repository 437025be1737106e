//! Points in the legacy format, where each folder has a grader that adds up what lies in it.
//!
//! A folder earns nothing unless it is accepted, which by default takes all of its children.

use super::data::{TestTree, group_name};
use crate::fault::Result;
use crate::points::{Subtask, Worth};
use crate::values::{number, words};

/// What a test or a folder can earn, with tests by their names in the package.
#[derive(Default)]
struct Earnings {
    parts: Vec<Part>,
    /// It is accepted if these pass.
    gate: Vec<String>,
    /// Whether that also takes any one child, which it has whenever it earns something.
    needs_one: bool,
}

/// Points by the least credit of `tests`, provided that `after` pass.
struct Part {
    folder: String,
    points: f64,
    tests: Vec<String>,
    after: Vec<String>,
}

impl Part {
    fn new(folder: &str, points: f64, tests: &[String]) -> Self {
        Self { folder: folder.to_owned(), points, tests: tests.to_vec(), after: Vec::new() }
    }
}

/// `is_scored` says that the validator gives each test its points.
pub(super) fn subtasks(tree: &TestTree, is_scored: bool) -> Result<Vec<Subtask>> {
    let mut subtasks: Vec<Subtask> = Vec::new();
    let mut gates: Vec<Subtask> = Vec::new();
    for Part { folder, points, tests, mut after } in earnings(tree, "", is_scored)?.parts {
        after.retain(|test| !tests.contains(test));
        if points == 0.0 {
            continue;
        }
        if is_scored && !after.is_empty() {
            let what = "points from the validator that count only if other tests are accepted";
            return tree.inexpressible(&folder, what);
        }
        let mut requires = Vec::new();
        if !after.is_empty() {
            let known = gates.iter().position(|gate| gate.worth.tests() == after);
            let is_sample = after.iter().all(|test| test.starts_with("sample/"));
            let name = if is_sample && gates.is_empty() {
                "sample".into()
            } else {
                format!("required-{}", gates.len() + 1)
            };
            gates.extend(known.is_none().then(|| Subtask::new(name, Worth::Whole(0.0, after))));
            requires.push(gates[known.unwrap_or(gates.len() - 1)].name.clone());
        }
        let name = group_name(&folder);
        let joins = |last: &&mut Subtask| last.name == name && last.requires == requires;
        let worth = match (subtasks.last_mut().filter(joins), &tests[..]) {
            (Some(Subtask { worth: Worth::Each(each), .. }), [test]) => {
                each.push((test.clone(), points));
                continue;
            }
            (_, [test]) => Worth::Each(vec![(test.clone(), points)]),
            _ => Worth::Whole(points, tests),
        };
        subtasks.push(Subtask::new(name, worth).requiring(requires));
    }
    if subtasks.is_empty() {
        return Err(tree.error("", "no test is worth any points; set `accept_score`"));
    }
    gates.extend(subtasks);
    Ok(gates)
}

fn earnings(tree: &TestTree, folder: &str, is_scored: bool) -> Result<Earnings> {
    let setting = |key| tree.inherited(folder, &[key]);
    let refuse = |what: &str| tree.inexpressible(folder, what);
    if setting("grading") == "custom" {
        return refuse("a grader of the package's own");
    }
    let flags = words(setting("grader_flags"));
    let last = |choices: &[&str]| {
        flags.iter().rfind(|flag| choices.contains(&flag.as_str())).map(String::as_str)
    };
    let always = last(&["always_accept", "worst_error", "first_error", "no_errors"])
        == Some("always_accept");
    let (any, breaks) =
        (last(&["accept_if_any_accepted"]).is_some(), setting("on_reject") != "continue");

    let mut children = Vec::new();
    for name in tree.children(folder) {
        let mut child = if name.ends_with('/') {
            earnings(tree, name, is_scored)?
        } else {
            of_test(tree, folder, name, is_scored)
        };
        if name == "sample/" && last(&["ignore_sample"]).is_some() {
            // Where a failed sample stops the judging, it still counts.
            child.parts.clear();
            if !breaks {
                continue;
            }
        }
        children.push(child);
    }
    let is_lenient = always || any;
    if is_lenient && number(setting("reject_score")).is_some_and(|score| score != 0.0) {
        return refuse("`reject_score`");
    }
    let earners =
        children.iter().filter(|child| child.parts.iter().any(|part| part.points != 0.0)).count();
    if (breaks || !is_lenient) && earners > 1 && children.iter().any(|child| child.needs_one) {
        return refuse("`accept_if_any_accepted` in a group that others depend on");
    }
    let gate: Vec<_> = children.iter().flat_map(|child| child.gate.clone()).collect();
    let needs_one = !always && (any || children.iter().any(|child| child.needs_one));
    let is_one_piece = |child: &Earnings| {
        child.parts.iter().all(|part| part.tests.iter().all(|it| child.gate.contains(it)))
    };
    let paying = children.iter().filter(|child| !child.parts.is_empty());
    let each: Vec<f64> = paying.map(|it| it.parts.iter().map(|part| part.points).sum()).collect();
    let least = each.iter().copied().fold(f64::INFINITY, f64::min);
    let most = each.iter().copied().fold(0.0, f64::max);
    let rule = last(&["sum", "avg", "min", "max"]).filter(|_| each.len() > 1).unwrap_or("sum");
    let share = if rule == "avg" { 1.0 / each.len() as f64 } else { 1.0 };
    let all_or_nothing = children.iter().all(is_one_piece) && !is_scored;
    let is_one_part = |child: &Earnings| matches!(&child.parts[..], [it] if it.tests == child.gate);
    let whole = match rule {
        "min" if all_or_nothing || (least == most && children.iter().all(is_one_part)) => {
            Some(least)
        }
        "max" if all_or_nothing && !is_lenient => Some(most),
        "min" | "max" => return refuse(&format!("`{rule}` over these tests")),
        "avg" if is_lenient && breaks => return refuse("`avg` up to the first failure"),
        _ if all_or_nothing && !is_lenient && earners > 0 && !folder.is_empty() => {
            Some(each.iter().sum::<f64>() * share)
        }
        _ => None,
    };
    let (mut parts, mut earlier) = (Vec::new(), Vec::new());
    if let Some(points) = whole {
        parts.push(Part::new(folder, points, &gate));
        children.clear();
    }
    for child in children {
        let after = if is_lenient { &earlier } else { &gate };
        for mut part in child.parts {
            part.points *= share;
            part.after.extend(after.iter().cloned());
            parts.push(part);
        }
        // In a lenient folder, only a failure that stops the judging costs the later children.
        earlier.extend(child.gate.into_iter().filter(|_| breaks));
    }
    Ok(Earnings { parts, gate: if is_lenient { Vec::new() } else { gate }, needs_one })
}

/// Where the validator gives the points, the top of the folder's `range` is the most.
fn of_test(tree: &TestTree, folder: &str, name: &str, is_scored: bool) -> Earnings {
    let accepted = number(tree.inherited(folder, &["accept_score"]));
    // An outer range is this folder's only if no other shares in it.
    let range = if folder == "secret/" {
        tree.inherited(folder, &["range"])
    } else {
        &tree.own(folder)["range"]
    };
    let top = words(range).get(1).and_then(|top| number(&top.as_str().into()));
    let flags = words(tree.inherited(folder, &["grader_flags"]));
    let is_summed = !flags.iter().any(|it| ["min", "max", "avg"].contains(&it.as_str()));
    let count = if is_summed { tree.children(folder).len() } else { 1 };
    let scored = top.filter(|_| is_scored).map(|top| top / count as f64);
    let tests = vec![name.to_owned()];
    let part = Part::new(folder, scored.or(accepted).unwrap_or(1.0), &tests);
    Earnings { parts: vec![part], gate: tests, needs_one: false }
}
