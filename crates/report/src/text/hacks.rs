//! What `hack` found.

use rookery_results::{Hack, HackReport, Survivor, Verdict, words};

use super::failure::{UNCHECKED, groups, write_output};
use super::page::{BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Page, plain, span, verdict_style};
use crate::show;

/// Each shrunk input with the files that fail on it, then the survivors and the saved tests.
pub fn hacks(report: &HackReport) -> String {
    let mut page = Page::default();
    let summary = match report.mutants {
        Some(counts) => super::mutants::write(&mut page, report, counts),
        None => write_files(&mut page, report),
    };
    page.files(span(BOLD, "Not tried"), &report.skipped);
    page.files(span(verdict_style(Verdict::JudgeError), "Judge Errors"), &report.errors);
    page.gap();
    for test in &report.saved {
        page.line(0, span(GOOD, "Saved").and(PLAIN, format_args!(" as test {test}")));
    }
    for reason in &report.refused {
        page.labelled(0, span(DOUBTFUL, "Not saved").and(PLAIN, ": "), reason);
    }
    page.gap();
    page.line(0, plain(summary));
    page.coloured()
}

/// Gives the summary.
fn write_files(page: &mut Page, report: &HackReport) -> String {
    let groups = groups(&report.hacks);
    for (at, group) in groups.iter().enumerate() {
        let files = show::count(group.len(), "file");
        page.gap();
        page.line(0, span(BOLD, format_args!("Input {} breaks {files}", at + 1)));
        write_group(page, group);
    }
    if !report.survived.is_empty() {
        page.gap();
        page.line(0, span(BOLD, "Survived"));
        let row = |Survivor { file, inputs, passes_tests, .. }: &Survivor| {
            let remark = if *passes_tests { "" } else { "but fails the present tests" };
            vec![plain(file), span(GOOD, show::count(*inputs, "input")), span(DOUBTFUL, remark)]
        };
        page.table(2, report.survived.iter().map(row).collect());
    }
    summary(report)
}

fn write_group(page: &mut Page, group: &[&Hack]) {
    let first = &group[0].found;
    // Blanks are shown alike in every output of the group, or they could not be compared.
    let blanks = group.iter().any(|hack| hack.found.verdict == Verdict::PresentationError);
    page.quote(2, words::input_label(), &first.input, usize::MAX);
    if group.iter().all(|hack| hack.found.unchecked) {
        page.line(2, span(DOUBTFUL, UNCHECKED));
    }
    write_output(page, 2, words::expected_label(), &first.expected, blanks);
    for Hack { file, passes_tests, found, .. } in group {
        let remark = if *passes_tests {
            span(DOUBTFUL.bold(), "; passes the present tests")
        } else {
            span(DIM, "; the present tests catch it")
        };
        let headline = span(BOLD, file)
            .and(PLAIN, ": ")
            .and(verdict_style(found.verdict), found.verdict.name());
        page.line(2, headline.join(&remark));
        page.block(4, &found.message);
        write_output(page, 4, words::got_label(), &found.actual, blanks);
        let unfinished = if found.minimal { "" } else { "; more --seconds may shrink it" };
        page.line(4, span(DIM, format_args!("repeat with --seed {}{unfinished}", found.seed)));
    }
}

fn summary(report: &HackReport) -> String {
    let missed = report.hacks.iter().filter(|hack| hack.passes_tests).count();
    let missed =
        if missed == 0 { String::new() } else { format!(" (the present tests miss {missed})") };
    let untried = match report.skipped.len() + report.errors.len() {
        0 => String::new(),
        count => format!(", {count} not tried"),
    };
    format!(
        "{}: {} broken{missed}, {} survived{untried}. Isolation: {}.",
        report.problem,
        report.hacks.len(),
        report.survived.len(),
        report.isolation,
    )
}
