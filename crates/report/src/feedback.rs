//! What one student is sent.

use rookery_results::gradebook::Row;
use rookery_results::{Results, Student, StudentId, Verdict, words};

use crate::html;
use crate::text::feedback::{joined, on_a_problem, on_a_test, on_the_whole};
use crate::view::{ProblemView, StudentView};

pub fn page(results: &Results, row: &Row) -> String {
    html::feedback(&StudentView::new(results, row))
}

/// For all the `members` of a team, of whom there is at least one.
pub fn team_page(results: &Results, name: &str, members: &[&Row]) -> String {
    let team = Student { id: StudentId::new(name), name: None };
    html::feedback(&StudentView::of_team(results, &team, members))
}

/// Plain lines on the whole, and on any problem at this place in their row.
pub fn text(results: &Results, row: &Row, problem: Option<usize>) -> String {
    let view = StudentView::new(results, row);
    let score = |it: &ProblemView| {
        let score = it.mark.score.map(|score| format!(", {score} / 100")).unwrap_or_default();
        format!("{}: {}{score}", it.problem.title, it.status())
    };
    let mut whole = vec![view.locale.say(words::feedback_on(&view.title))];
    whole.extend(on_the_whole(&view));
    whole.extend(view.problems.iter().map(score));
    whole.extend(view.parts.iter().flat_map(|part| part.lines(view.locale)));
    let Some(problem) = problem.map(|at| &view.problems[at]) else { return joined(&whole) };
    let mut own = on_a_problem(problem);
    own[0] = view.locale.say(words::this_file(&own[0]));
    let tests = problem.submission.iter().flat_map(|submission| &submission.tests);
    for test in tests.filter(|test| test.verdict != Some(Verdict::Accepted)) {
        own.push(format!("{}: {}", test.name, joined(&on_a_test(test, view.locale))));
    }
    format!("{}\n\n{}", joined(&whole), joined(&own))
}
