//! What `verify` found.

use std::path::Path;

use rookery_results::{Finding, ProblemCheck, Severity, SolutionCheck, Verdict, Verification};

use super::page::{BAD, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Page, Span, plain, span, verdict_style};
use crate::show;

/// Each problem's solutions, the tests that catch the wrong ones, and every finding.
///
/// Paths are shown relative to `root`.
pub fn verification(verification: &Verification, root: &Path) -> String {
    let mut page = Page::default();
    for problem in &verification.problems {
        write_problem(&mut page, problem, root);
        page.gap();
    }
    let findings = verification.problems.iter().flat_map(|problem| &problem.findings);
    let (warnings, faults): (Vec<_>, Vec<_>) =
        findings.partition(|finding| finding.severity == Severity::Warning);
    let style = |count: usize, style| if count == 0 { GOOD } else { style };
    let summary = plain(show::count(verification.problems.len(), "problem"))
        .and(PLAIN, " checked: ")
        .and(style(faults.len(), BAD), show::count(faults.len(), "fault"))
        .and(PLAIN, ", ")
        .and(style(warnings.len(), DOUBTFUL), show::count(warnings.len(), "warning"))
        .and(PLAIN, format_args!(". Isolation: {}.", verification.isolation));
    page.line(0, summary);
    page.coloured()
}

fn write_problem(page: &mut Page, problem: &ProblemCheck, root: &Path) {
    let tests = show::count(problem.tests, "test");
    let solutions = show::count(problem.solutions.len(), "solution");
    page.line(0, span(BOLD, &problem.id).and(PLAIN, format_args!(": {tests}, {solutions}")));
    page.table(2, problem.solutions.iter().map(|it| solution_row(it, problem.tests)).collect());
    for test in &problem.switched_off {
        page.line(2, span(DOUBTFUL, "switched off").and(PLAIN, format_args!(": {test}")));
    }
    if let Some(limit) = problem.suggested_time_limit {
        page.line(2, span(DIM, format_args!("suggested: time_limit_ms = {}", limit.as_millis())));
    }
    for Finding { severity, file, line, message } in &problem.findings {
        let label = match severity {
            Severity::Warning => span(DOUBTFUL.bold(), "warning"),
            Severity::Fault => span(BAD.bold(), "fault"),
            Severity::BadFile => span(BAD.bold(), "bad file"),
            Severity::JudgeError => span(verdict_style(Verdict::JudgeError), "judge error"),
        };
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        let place = format!(": {}{line}: ", show::relative(file, root));
        page.labelled(2, label.and(PLAIN, place), message);
    }
}

fn solution_row(solution: &SolutionCheck, tests: usize) -> Vec<Span> {
    let file = plain(&solution.file);
    let Some(verdict) = solution.verdict else {
        return vec![file, span(DIM, "-"), span(DOUBTFUL, "skipped: no toolchain")];
    };
    if let Some((expected, score)) = solution.scores {
        let (style, but) = if expected == score {
            (GOOD, String::new())
        } else {
            (BAD, format!(", not {expected}"))
        };
        return vec![file, span(style, verdict), span(style, format_args!("scores {score}{but}"))];
    }
    let right = solution.expected == Verdict::Accepted;
    let verb = if right { "fails" } else { "caught by" };
    let mut remark = match solution.caught_by.len() {
        0 if verdict == Verdict::Accepted && right => {
            let (slowest, limit) = (show::time(solution.slowest), show::time(solution.time_limit));
            span(DIM, format_args!("slowest {slowest} of {limit}"))
        }
        0 if verdict == Verdict::Accepted => span(BAD, "no test catches it"),
        0 if verdict == Verdict::CompileError => span(DIM, "does not build"),
        0 => Span::default(),
        count if count == tests && count > 3 => plain(format_args!("{verb} all {count} tests")),
        _ => plain(format_args!("{verb} {}", show::some_of(&solution.caught_by, 3))),
    };
    if verdict != solution.expected {
        remark = span(BAD, format_args!("should be {}", solution.expected))
            .and(PLAIN, if remark.width() == 0 { "" } else { "; " })
            .join(&remark);
    }
    vec![file, span(if verdict == solution.expected { GOOD } else { BAD }, verdict), remark]
}
