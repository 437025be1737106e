//! Markdown, as GitHub renders it.

use std::collections::HashMap;
use std::fmt::Display;

use rookery_results::gradebook::{Gradebook, Row};
use rookery_results::{Locale, Message, Results, Verdict};

use crate::holds::{self, Shared};
use crate::standing::Extra;
use crate::view::ProblemView;
use crate::{show, statistics};

/// The class table, the failures, the most failed tests and the skipped files.
///
/// A step summary may be public, so of a secret test this has only the name and the verdict.
pub fn markdown(results: &Results) -> String {
    let gradebook = Gradebook::new(results);
    let mut lines = vec![
        format!("## {}\n", escape(show::title(results))),
        format!("{}\n", statistics::summary(results, &gradebook)),
    ];

    let problems = results.problems.iter().map(|problem| escape(&problem.id));
    let extras = Extra::all(&gradebook);
    let headings = problems.chain(extras.iter().map(|extra| escape(extra.heading())));
    lines.push(table_row(["Student".into()].into_iter().chain(headings).chain(["Total".into()])));
    lines.push(format!("|:--|{}--:|", ":--|".repeat(results.problems.len() + extras.len())));
    lines.extend(gradebook.covered().map(|row| student_row(row, &extras)));
    // A sign at the start of a line would begin a list.
    lines.extend(statistics::legend(&gradebook).into_iter().map(|sign| {
        format!("\n{}{sign}", if sign.starts_with(char::is_alphabetic) { "" } else { "\\" })
    }));

    let mut section = |heading: &str, items: Vec<String>| {
        if !items.is_empty() {
            lines.push(format!("\n### {heading}\n"));
            lines.extend(items.into_iter().map(|item| format!("- {item}")));
        }
    };
    let [mut failures, mut causes, mut overrides, mut points] = [const { Vec::new() }; 4];
    let alike = results.alike();
    let sets: HashMap<_, _> = alike
        .iter()
        .flat_map(|set| set.iter().map(move |it| ((&it.student, &it.problem), set)))
        .collect();
    for (student, cell) in gradebook.cells() {
        let view = ProblemView::for_student(cell, Locale::English);
        let who = format!("{}, {}", bold(show::student(student)), escape(&view.problem.id));
        let earned = view.submission.as_ref().and_then(|it| show::points(it.groups));
        points.extend(earned.map(|earned| format!("{who}: {}", escape(earned))));
        let failing = match sets.get(&(&student.id, &cell.problem.id)) {
            None => Some(who.clone()),
            Some(set) => (set[0].student == student.id).then(|| {
                let students: Vec<_> = set.iter().map(|it| bold(&it.student)).collect();
                format!("{}, {}", students.join(", "), escape(&view.problem.id))
            }),
        };
        failures.extend(failing.zip(failure(&view)).map(|(who, why)| format!("{who}: {why}")));
        let cause = view.submission.as_ref().and_then(|it| it.cause.as_ref());
        causes
            .extend(cause.map(|it| format!("{who}: {}", escape(show::cause(it, Locale::English)))));
        overrides
            .extend(show::override_note(view.mark).map(|why| format!("{who}: {}", escape(why))));
    }
    let hard = statistics::most_failed(results).into_iter().take(5).map(|it| {
        format!("{}, {}: {} of {} fail", bold(it.problem), escape(it.test), it.failed, it.ran)
    });
    let skipped = results.skipped.iter();
    let suspects = results.suspect_tests().into_iter().map(|it| {
        let (problem, test) = (bold(it.problem), escape(&it.witness.name));
        format!(
            "{problem}, {test}: {} of {} otherwise right submissions agree on another output",
            it.agreeing, it.of
        )
    });
    let line = |it: &Shared| format!("{}: {}", bold(it.who()), escape(&it.doubt.text));
    section("To decide", holds::to_decide(&gradebook).iter().map(line).collect());
    section("Released", holds::released(&gradebook).iter().map(line).collect());
    overrides.extend(gradebook.rows.iter().filter_map(|row| {
        Some(format!("{}, total: {}", bold(show::student(row.student)), escape(row.overridden?)))
    }));
    section("Tests whose answer may be wrong", suspects.collect());
    section("Extra text", show::want_of_prompts(results).map(escape).collect());
    section("Most failed tests", hard.collect());
    section("Overrides", overrides);
    section(
        "Skipped files",
        skipped.map(|it| format!("{}: {}", bold(&it.file), escape(&it.reason))).collect(),
    );
    section("Failures", failures);
    section("Causes", causes);
    section("Points by group", points);
    lines.join("\n") + "\n"
}

fn student_row(row: &Row, extras: &[Extra]) -> String {
    let marks = row.cells.iter().map(|cell| {
        let mark = format!("{} {}", cell.mark.status.code(), show::figure(cell.mark));
        escape(mark.trim_end())
    });
    let marks = marks.chain(extras.iter().map(|extra| escape(extra.cell(row))));
    let total = show::or_blank(row.total);
    table_row([escape(show::student(row.student))].into_iter().chain(marks).chain([total]))
}

fn table_row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
}

fn failure(view: &ProblemView) -> Option<String> {
    let reason = match view.mark.status.verdict()? {
        Verdict::Accepted => return None,
        // The view's words for this are meant for the student.
        Verdict::JudgeError => &Message::default(),
        _ => &view.submission.as_ref()?.reason,
    };
    let colon = if reason.is_empty() { "" } else { ": " };
    let command = view.submission.as_ref().and_then(|submission| {
        let test = submission.tests.iter().find(|test| Some(test.name) == submission.failed_on)?;
        Some(format!(
            " (<code>{}</code>)",
            escape(&test.detail.as_ref()?.command.as_ref()?.given.line)
        ))
    });
    Some(format!(
        "{}{}{colon}{}",
        escape(view.headline()),
        command.unwrap_or_default(),
        escape(reason)
    ))
}

/// A tag rather than `**`, which fails next to a blank or a punctuation mark.
fn bold(text: impl Display) -> String {
    format!("<b>{}</b>", escape(text))
}

/// Text that stays text inside a line: no markup, HTML, link, emoji, formula or table cell.
fn escape(text: impl Display) -> String {
    let mut escaped = String::new();
    for c in show::line(text).chars() {
        if "\\`*_[]<>&|~#!$:@".contains(c) || (c == '.' && escaped.ends_with("www")) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
