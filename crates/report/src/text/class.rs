//! The class table, and the reasons that follow it.

use std::collections::{HashMap, HashSet};

use rookery_results::gradebook::{Cell, Gradebook};
use rookery_results::{Message, Results, Skipped, Student, Verdict, words};

use super::failure::{write_details, write_failure, write_own};
use super::page::{BOLD, DIM, DOUBTFUL, PLAIN, Page, Span, plain, span, status_style, widest};
use super::student_table::{StudentTable, aligned};
use crate::standing::Extra;
use crate::view::ProblemView;
use crate::{show, statistics};

const NAMES_IN_A_LINE: usize = 6;

/// Lines of a compiler's output or of stderr, for each failure.
const QUOTED_LINES: usize = 8;

/// The class table, then each failure's reason (once for all who fail alike), the skipped files
/// and a summary.
pub fn class(results: &Results) -> String {
    let gradebook = Gradebook::new(results);
    let mut page = with_table(results, &gradebook);
    let (alike, mut grouped) = (results.alike(), HashSet::new());
    let cells: HashMap<_, _> =
        gradebook.cells().map(|it| ((&it.0.id, &it.1.problem.id), it)).collect();
    for set in &alike {
        write_alike(
            &mut page,
            &set.iter().map(|it| cells[&(&it.student, &it.problem)]).collect::<Vec<_>>(),
        );
        grouped.extend(set.iter().map(|it| (&it.student, &it.problem)));
    }
    for (student, cell) in gradebook.cells() {
        if !grouped.contains(&(&student.id, &cell.problem.id)) {
            write_remarks(&mut page, student, cell);
        }
    }
    if results.homework.is_none() {
        write_warnings(&mut page, results);
    }
    write_skipped(&mut page, &results.skipped);
    page.gap();
    page.line(0, plain(statistics::summary(results, &gradebook)));
    page.coloured()
}

/// The table and the summary alone, for a homework whose page has the rest.
pub fn class_in_brief(results: &Results) -> String {
    let gradebook = Gradebook::new(results);
    let mut page = with_table(results, &gradebook);
    let skipped = results.skipped.iter().filter(|it| it.reason != words::receipt()).count();
    let has_failed = results.submissions.iter().any(|it| it.verdict != Verdict::Accepted);
    let rest = [
        has_failed.then(|| "the failures".to_owned()),
        (skipped > 0).then(|| show::count(skipped, "skipped file")),
    ];
    let rest: Vec<_> = rest.into_iter().flatten().collect();
    page.gap();
    page.line(0, plain(statistics::summary(results, &gradebook)));
    if !rest.is_empty() {
        page.line(
            0,
            span(DIM, format_args!("The report and `--verbose` show {}.", rest.join(" and "))),
        );
    }
    page.coloured()
}

/// What follows a homework's changes; usually nothing.
pub fn worth_a_look(results: &Results) -> String {
    let mut page = Page::default();
    write_warnings(&mut page, results);
    page.coloured()
}

fn with_table(results: &Results, gradebook: &Gradebook) -> Page {
    let mut page = Page::default();
    page.table(0, table(results, gradebook));
    for sign in statistics::legend(gradebook) {
        page.line(0, span(DIM, sign));
    }
    page
}

fn table(results: &Results, gradebook: &Gradebook) -> Vec<Vec<Span>> {
    let rows: Vec<_> = gradebook.covered().collect();
    let mut table = StudentTable::new(rows.iter().map(|row| row.student));
    for (at, problem) in results.problems.iter().enumerate() {
        let marks = || rows.iter().map(|row| row.cells[at].mark);
        let codes: Vec<_> =
            marks().map(|mark| span(status_style(mark.status), mark.status.code())).collect();
        let width = widest(&codes) + 1;
        let figures = aligned(marks().map(|mark| show::figure(mark)).collect());
        let cells = codes.into_iter().zip(figures).map(|(code, it)| code.left(width).join(&it));
        table.add(&problem.id, cells);
    }
    for extra in Extra::all(gradebook) {
        let cells = rows.iter().map(|row| plain(extra.cell(row)));
        table.add(show::line(extra.heading().to_lowercase()), cells);
    }
    let totals = rows.iter().map(|row| show::or_blank(row.total));
    table.add("total", aligned(totals.collect()));
    table.rows
}

/// There is a receipt for every attempt, so they are only counted.
fn write_skipped(page: &mut Page, skipped: &[Skipped]) {
    let (receipts, mut files): (Vec<_>, Vec<_>) =
        skipped.iter().cloned().partition(|it| it.reason == words::receipt());
    if !receipts.is_empty() {
        let reason = "Blackboard adds one to each attempt, with any comment of the student's";
        files.push(Skipped::new(
            show::count(receipts.len(), "receipt"),
            None,
            Message::verbatim(reason),
        ));
    }
    page.files(span(BOLD, "Skipped files"), &files);
}

fn write_remarks(page: &mut Page, student: &Student, cell: &Cell) {
    let override_note = show::override_note(cell.mark);
    let remarkable =
        cell.submission.is_some_and(|it| it.verdict != Verdict::Accepted || !it.notes.is_empty());
    if !remarkable && override_note.is_none() {
        return;
    }
    page.gap();
    page.line(0, headline(show::student(student), cell));
    if let Some(submission) = cell.submission {
        write_details(page, submission, QUOTED_LINES);
    }
    if let Some(note) = override_note {
        page.line(2, span(DOUBTFUL, note));
    }
}

fn headline(who: String, cell: &Cell) -> Span {
    let view = ProblemView::for_teacher(cell);
    let headline = span(BOLD, who)
        .and(PLAIN, format_args!("  {}  ", cell.problem.id))
        .and(status_style(cell.mark.status), view.headline());
    match view.submission.filter(|submission| submission.failed_on.is_some()) {
        None => headline,
        Some(it) => headline.and(
            DIM,
            format_args!(" (passed {} of {})", it.passed(), show::count(it.tests.len(), "test")),
        ),
    }
}

/// The failure once; then the students, of whom those with the same remarks share them.
fn write_alike(page: &mut Page, set: &[(&Student, &Cell)]) {
    let (first, mut remarks) = (set[0].1, Vec::<(Page, Vec<String>)>::new());
    page.gap();
    page.line(0, headline(format!("{} alike", show::count(set.len(), "submission")), first));
    first.submission.iter().for_each(|submission| write_failure(page, submission, QUOTED_LINES));
    for (student, cell) in set {
        let mut own = Page::default();
        cell.submission.iter().for_each(|submission| write_own(&mut own, submission));
        show::override_note(cell.mark)
            .into_iter()
            .for_each(|note| own.line(2, span(DOUBTFUL, note)));
        match remarks.iter_mut().find(|(other, _)| other.plain() == own.plain()) {
            Some((_, students)) => students.push(show::student(student)),
            None => remarks.push((own, vec![show::student(student)])),
        }
    }
    for (own, students) in remarks {
        students
            .chunks(NAMES_IN_A_LINE)
            .for_each(|names| page.line(2, span(BOLD, names.join(", "))));
        page.append(2, own);
    }
}

/// These come last, where a long report leaves them in view.
fn write_warnings(page: &mut Page, results: &Results) {
    for (at, warning) in show::worth_a_look(results).into_iter().enumerate() {
        if at == 0 {
            page.gap();
            page.line(0, span(BOLD, "Worth a look"));
        }
        page.line(2, span(DOUBTFUL, warning));
    }
}
