//! What changed since a baseline.

use std::collections::HashMap;

use rookery_results::gradebook::Mark;
use rookery_results::gradebook::changes::{Changes, MarkChange, TestChange};
use rookery_results::{Student, Verdict};

use super::page::{BOLD, DIM, PLAIN, Page, Span, plain, span, status_style};

use crate::show;
use crate::term_words::cell;

/// Whose verdict or score differs from the baseline's, and on which tests.
///
/// Students, problems and shards that `now` does not cover are left out.
pub fn changes(changes: &Changes<'_>) -> String {
    let mut page = Page::default();
    // A student's points stand on the first of their lines.
    let mut points: HashMap<_, _> = changes.points.iter().map(|it| (&it.student.id, it)).collect();
    let mut points_of = |student: &Student| {
        let change = points.remove(&student.id);
        change.map(|it| {
            span(BOLD, format_args!("points {} -> {}", cell(&it.before), cell(&it.after)))
        })
    };
    let rows: Vec<_> = changes.marks.iter().map(|it| row(it, points_of(it.student))).collect();
    let mut others = Vec::new();
    for change in &changes.penalties {
        let word =
            |penalty: Option<f64>| penalty.map_or("excused".into(), |it| format!("penalty {it}%"));
        let what = plain(format_args!("{} -> {}", word(change.before), word(change.after)));
        others.push(vec![
            plain(show::student(change.student)),
            points_of(change.student).unwrap_or_default(),
            what,
        ]);
    }
    for student in changes.points.iter().map(|it| it.student) {
        others.extend(points_of(student).map(|points| vec![plain(show::student(student)), points]));
    }
    let heading = match rows.len() + others.len() {
        0 => "No verdict or score changed since the baseline.".into(),
        count => format!("{} since the baseline", show::count(count, "change")),
    };
    page.line(0, span(BOLD, heading));
    page.table(2, rows);
    page.table(2, others);
    for change in &changes.problems {
        for (tests, kind) in [(&change.added, "new test"), (&change.removed, "removed test")] {
            if !tests.is_empty() {
                let (count, names) = (show::count(tests.len(), kind), show::some_of(tests, 8));
                page.line(2, plain(format_args!("{} has {count}: {names}", change.problem)));
            }
        }
    }
    page.coloured()
}

fn row(change: &MarkChange, points: Option<Span>) -> Vec<Span> {
    let mut causes = Vec::new();
    match change.kind() {
        "changed" => causes.extend(change.resubmitted.then(|| "resubmitted".into())),
        kind => causes.push(format!("{kind} submission")),
    }
    match (change.before.and_then(|mark| mark.overridden), change.after.overridden) {
        (Some(_), None) => causes.push("override removed".into()),
        (_, Some(reason)) => causes.push(format!("overridden: {reason}")),
        (None, None) => {}
    }
    if !change.tests.is_empty() {
        // Only a few are named, and a new test that passes explains the least.
        let mut tests: Vec<_> = change.tests.iter().collect();
        tests.sort_by_key(|it| [it.before, it.after].iter().flatten().eq([&Verdict::Accepted]));
        causes.push(show::some_of(tests.into_iter().map(test), 4));
    }
    vec![
        plain(show::student(change.student)),
        points.unwrap_or_default(),
        plain(change.problem),
        change.before.map_or(span(DIM, "none"), mark),
        span(DIM, "-> ").join(&mark(change.after)),
        plain(causes.join("; ")),
    ]
}

fn mark(mark: Mark) -> Span {
    span(status_style(mark.status), mark.status.code())
        .and(PLAIN, format!(" {}", show::figure(mark)).trim_end())
}

fn test(&TestChange { name, before, after, .. }: &TestChange) -> String {
    let code = |verdict: Option<Verdict>| verdict.map_or("", Verdict::code);
    match (before, after) {
        (None, _) => format!("{name} (new) {}", code(after)),
        (_, None) => format!("{name} (removed) was {}", code(before)),
        _ => format!("{name} {} -> {}", code(before), code(after)),
    }
}
