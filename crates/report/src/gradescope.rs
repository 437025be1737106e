//! Gradescope's `results.json`, which the student reads.

use rookery_judge::{Results, Verdict};
use serde::Serialize;

use crate::gradebook::Gradebook;
use crate::sheet::{NOT_YOUR_FAULT, Sheet, TestRow, Work};
use crate::{json, show, text};

/// The first submission of `results`, out of 100 points.
///
/// Of a secret test it has only the name and the verdict. After a Judge Error it has no score at
/// all, which Gradescope takes for a failure of the autograder and not for a 0.
pub fn gradescope(results: &Results) -> String {
    let gradebook = Gradebook::new(results);
    let cell = gradebook.cells().map(|(_, cell)| cell).find(|cell| cell.submission.is_some());
    let sheet = cell.map(Sheet::for_student);
    let mut report = Report {
        score: None,
        output: NOT_YOUR_FAULT.into(),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        // The autograder's own output may quote secret tests.
        stdout_visibility: "hidden",
        tests: Vec::new(),
    };
    if let Some(sheet) = &sheet
        && let (Some(work), Some(score)) = (&sheet.work, sheet.mark.score)
    {
        report.score = Some(score.value);
        report.output = show::line(sheet.headline());
        // The points sit on one entry, since tests need not count alike or add up.
        report.tests.push(Test {
            score: Some(score.value),
            max_score: Some(100.0),
            ..Test::new(&sheet.problem.title, sheet.mark.status.verdict(), overview(sheet, work))
        });
        report.tests.extend(work.tests.iter().map(test));
    }
    json::document(&report)
}

#[derive(Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    status: &'static str,
    output: String,
    visibility: &'static str,
}

impl Test {
    fn new(name: &str, verdict: Option<Verdict>, paragraphs: Vec<String>) -> Self {
        let paragraphs = paragraphs.iter().map(|it| show::block(it)).filter(|it| !it.is_empty());
        Self {
            name: show::line(name),
            score: None,
            max_score: None,
            status: if verdict == Some(Verdict::Accepted) { "passed" } else { "failed" },
            output: paragraphs.collect::<Vec<_>>().join("\n"),
            visibility: "visible",
        }
    }
}

fn overview(sheet: &Sheet, work: &Work) -> Vec<String> {
    let mut paragraphs = vec![sheet.headline(), work.compiler_output.into()];
    paragraphs.extend(work.notes.iter().map(|note| format!("Note: {note}")));
    paragraphs.extend(sheet.mark.override_note().map(|note| format!("The score was {note}")));
    if sheet.mark.score.is_some_and(|score| score.lower_bound) {
        paragraphs.push("The score is a lower bound: some tests were not run.".into());
    }
    if let Some(found) = work.counterexample {
        paragraphs.push(format!("{} on a small input:", found.verdict.name()));
        paragraphs.push(text::plain_counterexample(found));
    }
    paragraphs
}

fn test(test: &TestRow) -> Test {
    let mut paragraphs = vec![test.verdict.map_or("Not run", Verdict::name).to_owned()];
    if let Some(run) = test.detail {
        paragraphs[0] += &format!(" ({}, {})", show::time(run.cpu), show::memory(run.memory));
        paragraphs.extend([run.message.clone(), text::plain_evidence(run)]);
    }
    Test::new(test.name.as_str(), test.verdict, paragraphs)
}
