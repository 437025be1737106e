//! Gradescope's `results.json`, which the student reads.

use rookery_results::gradebook::Gradebook;
use rookery_results::{Results, Verdict, words};
use serde::Serialize;

use crate::text::feedback;
use crate::view::{ProblemView, StudentView};
use crate::{json, show, standing};

/// The first submission of `results`, out of 100 points; of a homework, all the work of its first
/// student, out of its points.
///
/// Of a secret test it has only the name and the verdict. After a Judge Error or a hold it has no score at
/// all, which Gradescope takes for a failure of the autograder and not for a 0.
pub fn gradescope(results: &Results) -> String {
    let gradebook = Gradebook::new(results);
    let mut report = Report {
        score: None,
        output: results.locale.say(words::not_your_fault()),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        // The autograder's own output may quote secret tests.
        stdout_visibility: "hidden",
        tests: Vec::new(),
    };
    if results.homework.is_some() {
        if let Some(row) = gradebook.rows.first().filter(|row| row.points.is_some()) {
            let mut view = StudentView::new(results, row);
            view.problems.iter_mut().for_each(ProblemView::hide_secret_lines);
            report.score = row.points;
            let parts = view.parts.iter().flat_map(|part| part.lines(view.locale));
            let whole = feedback::on_the_whole(&view).into_iter().chain(parts);
            report.output = feedback::joined(&Vec::from_iter(whole));
            for problem in &view.problems {
                let prefix = format!("{}: ", problem.problem.id);
                report.tests.extend(entries(problem, problem.problem.weight, &prefix));
            }
        } else if gradebook.rows.first().is_some_and(|row| row.as_judged.is_some()) {
            report.output = results.locale.say(words::held());
        }
    } else if let Some((_, cell)) = gradebook.cells().find(|(_, cell)| cell.submission.is_some())
        && let Some(score) = cell.mark.score
    {
        let mut view = ProblemView::for_student(cell, results.locale);
        view.hide_secret_lines();
        report.score = Some(score.value);
        report.output = show::line(view.headline());
        report.tests = entries(&view, 100.0, "");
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
    fn new(name: &str, verdict: Option<Verdict>, paragraphs: &[String]) -> Self {
        Self {
            name: show::line(name),
            score: None,
            max_score: None,
            status: if verdict == Some(Verdict::Accepted) { "passed" } else { "failed" },
            output: feedback::joined(paragraphs),
            visibility: "visible",
        }
    }
}

/// The points sit on one entry, since tests need not count alike or add up.
fn entries(view: &ProblemView, points: f64, prefix: &str) -> Vec<Test> {
    let whole = Test {
        score: view.mark.score.map(|score| standing::worth(score.value * points / 100.0)),
        max_score: Some(points),
        ..Test::new(&view.problem.title, view.mark.status.verdict(), &feedback::on_a_problem(view))
    };
    let tests = view.submission.iter().flat_map(|submission| &submission.tests).map(|test| {
        Test::new(
            &format!("{prefix}{}", test.name),
            test.verdict,
            &feedback::on_a_test(test, view.locale),
        )
    });
    [whole].into_iter().chain(tests).collect()
}
