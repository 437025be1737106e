//! QDUOJ's `problem.json`, and the `info` file among its test data.

use rookery_course::Expectation;
use rookery_files::Error;

use super::checkers;
use crate::code::Code;
use crate::draft::Draft;
use crate::points::{Subtask, Worth};
use crate::statement::Sections;
use crate::test_data::Data;
use crate::tree::Tree;
use crate::values::{items, number, positive, scalar};

const PROBLEM: &str = "problem.json";

/// The points of each input, by its name; none under the rules of ACM, where all must pass.
pub(super) struct Scores(Vec<(String, f64)>);

impl Scores {
    /// Each test has its input's name and its stored one. The samples are not judged.
    pub(super) fn apply(&self, tests: Vec<(String, String)>, draft: &mut Draft) {
        let points =
            |input: &str| self.0.iter().find(|(name, _)| name == input).map_or(0.0, |it| it.1);
        let worth = match self.0[..] {
            [] => Worth::Whole(100.0, tests.into_iter().map(|(_, stored)| stored).collect()),
            _ => Worth::Each(
                tests.into_iter().map(|(input, stored)| (stored, points(&input))).collect(),
            ),
        };
        draft.subtasks.push(Subtask::new("secret", worth));
    }
}

/// Reads everything of an exported problem but its secret tests.
pub(super) fn describe(tree: &Tree, draft: &mut Draft) -> Result<Option<Scores>, Error> {
    if !tree.has(PROBLEM) {
        return Ok(None);
    }
    let problem = tree.json(PROBLEM)?;
    let text =
        |value: &serde_json::Value| scalar(value.get("value").unwrap_or(value)).unwrap_or_default();
    draft.keys.title = scalar(&problem["title"]);
    if let Some(id) = scalar(&problem["display_id"]) {
        draft.name = id;
    }
    if let Some(millis) = positive(&text(&problem["time_limit"])) {
        draft.set_time_limit(millis);
    }
    if let Some(mib) = positive(&text(&problem["memory_limit"])) {
        draft.set_memory_limit(mib * 1024.0);
    }
    for (language, parts) in problem["template"].as_object().into_iter().flatten() {
        for kind in ["prepend", "append", "template"] {
            draft.add_wrapper(kind, language, &text(&parts[kind]))?;
        }
    }

    let code = |stem, program: &serde_json::Value| {
        Code::in_language(stem, &text(&program["language"]), &text(&program["code"]))
    };
    if problem["spj"].is_object() {
        let refuse = |message| tree.error(PROBLEM, message);
        checkers::set(&code("checker", &problem["spj"]), "qduoj", tree, draft, refuse)?;
    }
    for answer in items(&problem["answers"]) {
        draft.add_solution(&code("solution", answer), &[Expectation::Accepted])?;
    }
    for (index, sample) in items(&problem["samples"]).iter().enumerate() {
        let (input, answer) = (text(&sample["input"]), text(&sample["output"]));
        draft.tests.add(
            &format!("sample/{}", index + 1),
            Data::Text(&input),
            Data::Text(&answer),
        )?;
    }
    let sections = Sections {
        description: text(&problem["description"]),
        input: text(&problem["input_description"]),
        output: text(&problem["output_description"]),
        hint: text(&problem["hint"]),
        source: text(&problem["source"]),
    };
    draft.add_statement("", &sections.join())?;
    let scores =
        items(&problem["test_case_score"]).iter().filter(|_| problem["rule_type"] != "ACM");
    let scores: Vec<_> =
        scores.filter_map(|it| Some((scalar(&it["input_name"])?, number(&it["score"])?))).collect();
    Ok((problem["rule_type"] == "ACM" || !scores.is_empty()).then_some(Scores(scores)))
}

/// `info` lists the files that must be there, and says whether there is a checker.
pub(super) fn check_info(data: &Tree, draft: &Draft) -> Result<(), Error> {
    if !data.has("info") {
        return Ok(());
    }
    let info = data.json("info")?;
    if info["spj"] == true && draft.keys.checker.is_none() {
        let message = "these tests need a checker, which QDUOJ keeps elsewhere; \
                       export the whole problem and import that";
        return Err(data.error("info", message));
    }
    let cases = info["test_cases"].as_object().into_iter().flat_map(|cases| cases.values());
    let mut inputs = cases.filter_map(|case| case["input_name"].as_str());
    match inputs.find(|input| !data.has(input)) {
        Some(input) => Err(data.error("info", format!("{input} is listed but missing; add it"))),
        None => Ok(()),
    }
}
