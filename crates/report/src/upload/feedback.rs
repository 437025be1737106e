//! The zip of feedback that Canvas or Moodle takes.

use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Write};

use rookery_results::{Results, Sheet, Site, Verdict, words};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Line;
use crate::html;
use crate::text::feedback;
use crate::view::{ProblemView, StudentView};

type Entries = BTreeMap<String, Vec<u8>>;

/// `None` if the site takes none, or nothing came from it.
pub(super) fn zip(results: &Results, sheet: &Sheet, lines: &[Line]) -> Option<Vec<u8>> {
    let account = sheet.headings.iter().position(|heading| heading == "ID");
    let entries = lines.iter().flat_map(|Line { cells, row }| {
        let view = StudentView::new(results, row);
        match (sheet.site, account) {
            (Site::Moodle, _) => {
                let name = format!("{}/feedback.html", moodle_folder(&view, &cells[0]));
                Entries::from([(name, html::feedback(&view).into_bytes())])
            }
            (Site::Canvas, Some(at)) => for_canvas(&view, &cells[at]),
            _ => Entries::new(),
        }
    });
    let mut entries = entries.peekable();
    entries.peek().is_some().then(|| pack(entries))
}

/// Moodle splits the name at each `_`, and goes by the number alone.
fn moodle_folder(view: &StudentView, identifier: &str) -> String {
    let name = view.student.name.as_deref().unwrap_or(view.student.id.as_str());
    let name: String =
        name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect();
    let number = identifier.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    format!("{}_{number}_assignsubmission_file_", name.trim())
}

/// Canvas hands a file back under the name of the student's own attachment, so it must be of the
/// same kind: an archive with the page in it, or the source with the feedback as a comment.
fn for_canvas(view: &StudentView, account: &str) -> Entries {
    let mut entries = Entries::new();
    for problem in &view.problems {
        let Some(submission) = &problem.submission else { continue };
        let mut parts = submission.file.split('/');
        let Some(name) = parts.find(|part| is_attachment_of(part, account)) else { continue };
        let is_packed = parts.next().is_some()
            || [".zip", ".7z", ".tar", "gz"].iter().any(|end| name.to_lowercase().ends_with(end));
        let bytes = if is_packed {
            pack([("feedback.html".into(), html::feedback(view).into_bytes())])
        } else {
            commented(view, problem, name).into_bytes()
        };
        entries.insert(name.replace('\\', "_"), bytes);
    }
    entries
}

/// Of the fields of a name, Canvas takes the first two numbers for the user and the attachment.
/// So a group's work does not bring one member the marks of another.
fn is_attachment_of(name: &str, account: &str) -> bool {
    let is_number = |field: &&str| !field.is_empty() && field.bytes().all(|it| it.is_ascii_digit());
    let mut numbers = name.split('_').filter(is_number);
    numbers.next() == Some(account) && numbers.next().is_some()
}

/// The comment comes last, so that the numbers of the lines still hold.
fn commented(view: &StudentView, problem: &ProblemView, name: &str) -> String {
    let sign = match name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        "py" | "py3" | "pl" | "rb" | "sh" | "r" | "jl" => "#",
        "hs" | "lua" | "sql" => "--",
        _ => "//",
    };
    let score = |it: &ProblemView| {
        let score = it.mark.score.map(|score| format!(", {score} / 100")).unwrap_or_default();
        format!("{}: {}{score}", it.problem.title, it.status())
    };
    let mut whole = vec![view.locale.say(words::feedback_on(&view.title))];
    whole.extend(feedback::on_the_whole(view));
    whole.extend(view.problems.iter().map(score));
    let mut own = feedback::on_a_problem(problem);
    own[0] = view.locale.say(words::this_file(&own[0]));
    let tests = problem.submission.iter().flat_map(|submission| &submission.tests);
    for test in tests.filter(|test| test.verdict != Some(Verdict::Accepted)) {
        own.push(format!(
            "{}: {}",
            test.name,
            feedback::joined(&feedback::on_a_test(test, view.locale))
        ));
    }
    let text = format!("{}\n\n{}", feedback::joined(&whole), feedback::joined(&own));
    let lines = text.lines().map(|line| format!("{}\n", format!("{sign} {line}").trim_end()));
    let source = problem.submission.as_ref().map_or("", |submission| submission.source);
    format!("{}\n\n{}", source.trim_end(), lines.collect::<String>())
}

/// Its entries carry no date of their own, so the same results give the same bytes.
fn pack(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut names = HashSet::new();
        for (name, bytes) in entries.into_iter().filter(|(name, _)| names.insert(name.clone())) {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
        zip.finish()
    };
    write().expect("writing to memory cannot fail").into_inner()
}
