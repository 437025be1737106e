//! QDUOJ's `problem.json`, and the `info` file among its test data.

use rookery_course::Expectation;
use serde_json::Value;

use super::checkers;
use crate::draft::Draft;
use crate::fault::Result;
use crate::harness::WRAPPERS;
use crate::points::{Subtask, Worth};
use crate::statement::join_html;
use crate::test_data::Data;
use crate::tree::Tree;
use crate::values::{bare_or, entries, items, number, positive, scalar};

const PROBLEM: &str = "problem.json";

/// The points of each input, by its name; none under the rules of ACM, where all must pass.
pub(super) struct Scores(Vec<(String, f64)>);

impl Scores {
    /// Each test has its input's name and its stored one. The samples are not judged.
    pub(super) fn apply(&self, tests: Vec<(String, String)>, draft: &mut Draft) {
        let points =
            |input: &str| self.0.iter().find(|(name, _)| name == input).map_or(0.0, |it| it.1);
        let tests = tests.into_iter();
        let worth = match self.0[..] {
            [] => Worth::Whole(100.0, tests.map(|(_, stored)| stored).collect()),
            _ => Worth::Each(tests.map(|(input, stored)| (stored, points(&input))).collect()),
        };
        draft.subtasks.push(Subtask::new("secret", worth));
    }
}

/// Reads everything of an exported problem but its secret tests.
pub(super) fn describe(tree: &Tree, draft: &mut Draft) -> Result<Option<Scores>> {
    if !tree.has(PROBLEM) {
        return Ok(None);
    }
    let problem = tree.json(PROBLEM)?;
    let text = |value: &Value| scalar(bare_or(value, "value")).unwrap_or_default();
    draft.keys.title = scalar(&problem["title"]);
    if let Some(id) = scalar(&problem["display_id"]) {
        draft.name = id;
    }
    draft.set_time_limit(positive(&text(&problem["time_limit"])));
    draft.set_memory_limit(positive(&text(&problem["memory_limit"])).map(|mib| mib * 1024.0));
    for (language, parts) in entries(&problem["template"]) {
        for kind in WRAPPERS {
            draft.add_wrapper(kind, language, &text(&parts[kind]))?;
        }
    }

    let code = |draft: &Draft, stem, program: &Value| {
        draft.code_in(stem, &text(&program["language"]), &text(&program["code"]))
    };
    if problem["spj"].is_object() {
        let checker = code(draft, "checker", &problem["spj"]);
        checkers::set(&checker, "qduoj", tree, draft).map_err(|it| tree.error(PROBLEM, it))?;
    }
    for answer in items(&problem["answers"]) {
        draft.add_solution(&code(draft, "solution", answer), &[Expectation::Accepted])?;
    }
    for (sample, number) in items(&problem["samples"]).iter().zip(1..) {
        let (input, answer) = (text(&sample["input"]), text(&sample["output"]));
        draft.tests.add(&format!("sample/{number}"), Data::Text(&input), Data::Text(&answer))?;
    }
    let parts = ["description", "input_description", "output_description", "hint", "source"];
    draft.add_statement("", &join_html(parts.map(|part| text(&problem[part]))))?;
    let scores =
        items(&problem["test_case_score"]).iter().filter(|_| problem["rule_type"] != "ACM");
    let scores: Vec<_> =
        scores.filter_map(|it| Some((scalar(&it["input_name"])?, number(&it["score"])?))).collect();
    Ok((problem["rule_type"] == "ACM" || !scores.is_empty()).then_some(Scores(scores)))
}

/// `info` lists the files that must be there, and says whether there is a checker.
pub(super) fn check_info(data: &Tree, draft: &Draft) -> Result {
    if !data.has("info") {
        return Ok(());
    }
    let info = data.json("info")?;
    if info["spj"] == true && draft.keys.checker.is_none() {
        let message = "these tests need a checker, which QDUOJ keeps elsewhere; \
                       export the whole problem and import that";
        return Err(data.error("info", message));
    }
    let mut inputs = entries(&info["test_cases"]).filter_map(|(_, it)| it["input_name"].as_str());
    match inputs.find(|input| !data.has(input)) {
        Some(input) => Err(data.error("info", format!("{input} is listed but missing; add it"))),
        None => Ok(()),
    }
}
