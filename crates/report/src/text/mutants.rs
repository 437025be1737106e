//! What `hack --mutants` found.

use rookery_results::{Change, HackReport, MutantCounts, words};

use super::failure::{UNCHECKED, groups};
use super::page::{BAD, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Page, Span, plain, span, verdict_style};
use crate::show;

const FEW: usize = 10;

/// The broken mutants under their inputs, and the survivors. Gives the summary.
pub(super) fn write(page: &mut Page, report: &HackReport, counts: MutantCounts) -> String {
    if report.is_of_a_suite {
        return write_missed(page, report, counts);
    }
    for (at, group) in groups(&report.hacks).iter().enumerate() {
        page.gap();
        let mutants = show::count(group.len(), "mutant");
        page.line(
            0,
            span(BOLD, format_args!("Input {} breaks {mutants} that the tests miss", at + 1)),
        );
        page.quote(2, words::input_label(), &group[0].found.input, 12);
        if group.iter().all(|hack| hack.found.unchecked) {
            page.line(2, span(DOUBTFUL, UNCHECKED));
        }
        for hack in group {
            let verdict = hack.found.verdict;
            write_change(
                page,
                plain(&hack.file).and(PLAIN, ": ").and(verdict_style(verdict), verdict.name()),
                &hack.change,
            );
        }
    }
    if !report.survived.is_empty() {
        page.gap();
        page.line(
            0,
            span(BOLD, "Survived").and(
                PLAIN,
                ": each may simply be right, or need an input that the generator never makes",
            ),
        );
        for survivor in &report.survived {
            let inputs = show::count(survivor.inputs, "input");
            write_change(
                page,
                plain(&survivor.file).and(DIM, format_args!(": {inputs}")),
                &survivor.change,
            );
        }
    }
    let (caught, broken, survived) = (counts.caught, report.hacks.len(), report.survived.len());
    if caught + broken + survived < FEW {
        page.gap();
        let advice = "So few mutants prove little. Add a longer solution to solutions/accepted/, or tests with `add-test --generate`.";
        page.line(0, span(DOUBTFUL, advice));
    }
    let hint = if broken > 0 && report.saved.is_empty() && report.refused.is_empty() {
        " `--save` adds tests that catch the broken ones."
    } else {
        ""
    };
    format!(
        "{}: of {}, the present tests catch {caught}, new inputs break {broken}, and {survived} survived.{hint} Isolation: {}.",
        report.problem,
        show::count(caught + broken + survived, "mutant"),
        report.isolation
    )
}

fn write_missed(
    page: &mut Page,
    report: &HackReport,
    MutantCounts { caught, .. }: MutantCounts,
) -> String {
    if !report.survived.is_empty() {
        page.gap();
        page.line(
            0,
            span(BOLD, "Missed")
                .and(PLAIN, ": each passes every test, so it needs one more, or is no bug"),
        );
    }
    for survivor in &report.survived {
        write_change(page, plain(&survivor.file), &survivor.change);
    }
    let (problem, missed) = (&report.problem, report.survived.len());
    let all = show::count(caught + missed, "mutant");
    format!(
        "{problem}: of {all}, the suite catches {caught} and misses {missed}. Isolation: {}.",
        report.isolation
    )
}

fn write_change(page: &mut Page, heading: Span, change: &Option<Change>) {
    page.line(2, heading);
    if let Some(Change { before, after, .. }) = change {
        page.line(4, span(GOOD, format_args!("- {before}")));
        page.line(4, span(BAD, format_args!("+ {after}")));
    }
}
