//! The parts of the server's pages that show results. What a student gets is made from the student's
//! view, as their feedback page is.

use std::path::Path;

use askama::Template;
use rookery_results::gradebook::{Gradebook, Row};
use rookery_results::{Locale, Results, RubricPart, Similarity, Verdict, words};
use serde_json::{Value, json};

use crate::by_hand::PartView;
pub use crate::by_hand::signed;
use crate::file_names::feedback_names;
use crate::view::{ProblemView, StudentView, TestRow};
use crate::{holds, html, json, standing};

/// The styles that every page has.
pub const STYLE: &str = include_str!("../templates/shared.css");

/// How much of an attempt is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Teacher,
    /// That of one who can ask again and again.
    Student,
    /// The same, of a run on the samples alone. To pass them is no verdict.
    Samples,
}

/// One attempt, as someone may see it.
pub struct Shown {
    pub html: String,
    pub verdict: Option<Verdict>,
    /// With the fields that it has in `results.json`, or null.
    pub cause: Value,
    pub tests: Vec<ShownTest>,
}

/// A test that has been run.
pub struct ShownTest {
    pub name: String,
    pub verdict: Verdict,
    /// Why it failed; empty if that is secret.
    pub message: String,
}

/// A doubt that holds marks.
pub struct Hold {
    pub who: String,
    pub text: String,
    pub cure: String,
}

/// The only submission of `results`. Unless it `is_whole`, tests are still to run, and it has no score.
pub fn attempt(results: &Results, sight: Sight, is_whole: bool, locale: Locale) -> Option<Shown> {
    let gradebook = Gradebook::new(results);
    let (_, cell) = gradebook.cells().find(|(_, cell)| cell.submission.is_some())?;
    let mut view = match sight {
        Sight::Teacher => ProblemView { locale, ..ProblemView::for_teacher(cell) },
        Sight::Student | Sight::Samples => ProblemView::for_student(cell, locale),
    };
    let mut verdict = view.mark.status.verdict();
    if sight != Sight::Teacher {
        view.hide_secret_lines();
    }
    if !is_whole || sight == Sight::Samples {
        view.mark.score = None;
    }
    let submission = view.submission.as_mut()?;
    let gave_up = words::gave_up();
    let notes: Vec<_> = submission.notes.iter().filter(|it| **it != gave_up).cloned().collect();
    submission.notes = &notes;
    if sight == Sight::Samples {
        verdict = verdict.filter(|&it| it != Verdict::Accepted);
    }
    let test = |row: &TestRow| {
        let message = row.detail.as_ref().map(|it| locale.say(&it.message)).unwrap_or_default();
        Some(ShownTest { name: row.name.to_string(), verdict: row.verdict?, message })
    };
    let tests = submission.tests.iter().filter_map(test).collect();
    let cause = submission.cause.as_ref().filter(|_| verdict.is_some()).map(|cause| {
        let (file, line) = cause.place.clone().unzip();
        let (text, detail) = (locale.say(cause.sentence()), &cause.detail);
        json!({ "kind": cause.kind, "file": file, "line": line, "text": text, "detail": detail, "test": cause.test })
    });
    let html = html::attempt(&view, verdict.is_some());
    Some(Shown { html, verdict, cause: cause.into(), tests })
}

/// A student's points, and what bears on them, in words.
pub fn standing(results: &Results, row: &Row) -> (Option<String>, Option<String>) {
    let points = standing::points(results, row).map(|it| results.locale.say(it));
    (points, standing::sentence(row, results.locale))
}

/// The parts and the files of a student, with what the markers have said.
pub fn by_hand(results: &Results, row: &Row) -> String {
    html::by_hand(&StudentView::new(results, row))
}

/// What each part has earned, as far as its student may know, and its markers' words on it.
pub fn parts<'a>(row: &Row<'a>) -> Vec<(&'a RubricPart, Option<f64>, String)> {
    PartView::all(row).into_iter().map(|it| (it.part, it.earned, it.comments.join("\n"))).collect()
}

pub fn holds(gradebook: &Gradebook) -> Vec<Hold> {
    let all = holds::to_decide(gradebook).into_iter();
    all.map(|it| Hold { who: it.who(), text: it.doubt.text.clone(), cure: it.doubt.cure.clone() })
        .collect()
}

/// The file of a report's folder that has this path, if it is one that the class's page links to.
pub fn report_file(results: &Results, path: &str) -> Option<String> {
    let gradebook = Gradebook::new(results);
    let names = feedback_names(&results.students, Path::new("/dev/null"));
    Some(match path {
        "index.html" => crate::in_memory(|out| html::index(out, results, &gradebook, &names, true)),
        "gradebook.csv" => crate::csv(results),
        "results.json" => crate::in_memory(|out| json::results(out, results, None)),
        _ => {
            let name = path.strip_prefix("feedback/")?;
            let row = gradebook.rows.iter().find(|row| names[&row.student.id] == name)?;
            html::feedback(&StudentView::new(results, row))
        }
    })
}

pub fn similar(similarity: &Similarity) -> String {
    html::similar(similarity)
}

/// What the page of a statement has under its heading. Its own styles are in [`STATEMENT_STYLE`].
pub fn statement_text(page: &str) -> &str {
    let (_, rest) = page.split_once("<main>").unwrap_or_default();
    rest.rsplit_once("</main>").unwrap_or_default().0
}

/// The title on the page of a statement, as HTML. A translation has its own.
pub fn statement_title(page: &str) -> Option<&str> {
    Some(page.split_once("<h1>")?.1.split_once("</h1>")?.0)
}

pub const STATEMENT_STYLE: &str = include_str!("../templates/statement.css");
/// It lets a statement's samples be copied.
pub const STATEMENT_SCRIPT: &str = include_str!("../templates/statement.js");

/// A page in which no control character is left, whatever its fields hold.
pub fn render(page: &impl Template) -> String {
    html::render(page)
}
