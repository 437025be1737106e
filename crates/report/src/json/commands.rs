//! The small documents, which are never read back.

use std::collections::BTreeMap;
use std::path::Path;

use rookery_results::gradebook::term::{Entry, State, Term};
use rookery_results::{
    Added, Change, Diagnosis, HackReport, MutantCounts, ProblemId, Severity, SolutionCheck,
    Verification,
};
use serde_json::{Value, json};

use super::FORMAT_VERSION;
use super::counterexample::Counterexample;
use super::layout::document;
use super::skipped::Skipped;
use super::values::{Code, Kib, Level, Millis};
use crate::show;

/// What became of each input, which is given with the name of where it came from.
pub fn additions(problem: &ProblemId, outcomes: &[(String, Added)]) -> String {
    let inputs = Vec::from_iter(outcomes.iter().map(|(from, added)| {
        let (outcome, test, reason) = match added {
            Added::Stored(name) | Added::Command(name, _) => ("added", Some(name), None),
            Added::Duplicate(name) => ("duplicate", Some(name), None),
            Added::Refused { reason, .. } => ("refused", None, Some(reason)),
        };
        json!({ "from": from, "outcome": outcome, "test": test, "reason": reason })
    }));
    document(&json!({ "format_version": FORMAT_VERSION, "problem": problem, "inputs": inputs }))
}

pub fn diagnosis(diagnosis: &Diagnosis) -> String {
    let levels = (diagnosis.levels.iter())
        .map(|it| json!({ "level": it.level.name(), "available": it.fault.is_none(), "fault": it.fault }));
    let languages = diagnosis.languages.iter().map(|it| {
        json!({
            "id": it.id,
            "name": it.name,
            "extensions": it.extensions,
            "available": it.fault.is_none(),
            "version": it.version,
            "fault": it.fault,
            "time_factor": it.time_factor,
            "memory_allowance_kib": Kib(it.memory_allowance),
        })
    });
    let frameworks = diagnosis.frameworks.iter().map(|it| {
        json!({ "id": it.id, "name": it.name, "available": it.fault.is_none(), "fault": it.fault })
    });
    document(&json!({
        "format_version": FORMAT_VERSION,
        "isolation": diagnosis.isolation.map(Level),
        "levels": Vec::from_iter(levels),
        "languages": Vec::from_iter(languages),
        "suites": Vec::from_iter(frameworks),
        "cache": diagnosis.cache.as_ref().map(|dir| dir.to_string_lossy()),
    }))
}

pub fn hacks(report: &HackReport) -> String {
    let changed = |mut entry: Value, change: &Option<Change>| {
        if let Some(Change { line, before, after }) = change {
            entry["change"] = json!({ "line": line, "before": before, "after": after });
        }
        entry
    };
    let hacks = report.hacks.iter().map(|it| {
        let (file, passes) =
            (json!({ "file": it.file }), json!({ "passes_tests": it.passes_tests }));
        changed(joined([file, json!(Counterexample::from(&it.found)), passes]), &it.change)
    });
    let survivors = report.survived.iter().map(|it| {
        let entry =
            json!({ "file": it.file, "inputs": it.inputs, "passes_tests": it.passes_tests });
        changed(entry, &it.change)
    });
    let mut all = json!({
        "format_version": FORMAT_VERSION,
        "problem": report.problem,
        "isolation": Level(report.isolation),
        "hacks": Vec::from_iter(hacks),
        "survived": Vec::from_iter(report.survived.iter().map(|it| &it.file)),
        "survivors": Vec::from_iter(survivors),
        "skipped": Vec::from_iter(report.skipped.iter().map(Skipped::from)),
        "errors": Vec::from_iter(report.errors.iter().map(Skipped::from)),
        "saved": report.saved,
        "refused": report.refused,
    });
    if let Some(MutantCounts { caught, untried }) = report.mutants {
        let (broken, survived) = (report.hacks.len(), report.survived.len());
        all["mutants"] = json!({
            "built": caught + broken + survived,
            "caught": caught,
            "broken": broken,
            "survived": survived,
            "untried": untried,
        });
    }
    document(&all)
}

/// Each student's points by homework, and the total.
pub fn term(term: &Term) -> String {
    let assignments = term.homeworks.iter().map(|it| {
        let state = match it.state {
            State::Graded => "graded",
            State::Ungraded => "ungraded",
            State::Partial => "partial",
            State::Incomplete => "incomplete",
            State::Outdated(_) => "outdated",
        };
        json!({ "id": it.id, "points": it.points, "state": state })
    });
    let students = term.rows().into_iter().map(|row| {
        let entries = || term.homeworks.iter().map(|it| &it.id).zip(&row.entries);
        let those = |are: fn(&Entry) -> bool| {
            Vec::from_iter(entries().filter(|it| are(it.1)).map(|it| it.0))
        };
        json!({
            "id": row.student.id,
            "name": row.student.name,
            "points": BTreeMap::from_iter(entries().map(|(id, entry)| (id, entry.points()))),
            "dropped": those(|entry| matches!(entry, Entry::Dropped(_))),
            "excused": those(|entry| *entry == Entry::Excused),
            "held": those(|entry| *entry == Entry::Held),
            "may_be": row.twin.map(|twin| &twin.id),
            "total": row.total.map(|total| total.value),
        })
    });
    document(&json!({
        "format_version": FORMAT_VERSION,
        "title": term.title,
        "drop_lowest": term.drop_lowest,
        "assignments": Vec::from_iter(assignments),
        "students": Vec::from_iter(students),
    }))
}

/// What `verify` found, with paths relative to `root`.
pub fn verification(verification: &Verification, root: &Path) -> String {
    let severity = |severity| match severity {
        Severity::Warning => "warning",
        Severity::Fault => "fault",
        Severity::BadFile => "bad_file",
        Severity::JudgeError => "judge_error",
    };
    let problems = verification.problems.iter().map(|check| {
        let findings = check.findings.iter().map(|it| {
            let (severity, file) = (severity(it.severity), show::relative(&it.file, root));
            json!({ "severity": severity, "file": file, "line": it.line, "message": it.message })
        });
        json!({
            "id": check.id,
            "tests": check.tests,
            "switched_off": check.switched_off,
            "solutions": Vec::from_iter(check.solutions.iter().map(solution)),
            "suggested_time_limit_ms": check.suggested_time_limit.map(|it| it.as_millis()),
            "findings": Vec::from_iter(findings),
        })
    });
    document(&json!({
        "format_version": FORMAT_VERSION,
        "isolation": Level(verification.isolation),
        "worst": verification.worst().map(severity),
        "problems": Vec::from_iter(problems),
    }))
}

fn solution(it: &SolutionCheck) -> Value {
    let (expected, verdict) = (Code(it.expected), it.verdict.map(Code));
    joined([
        json!({ "file": it.file, "expected": expected, "verdict": verdict }),
        json!(it.scores.map(|(stated, score)| json!({ "expected_score": stated, "score": score }))),
        json!({ "caught_by": it.caught_by }),
        json!({ "slowest_ms": Millis(it.slowest), "time_limit_ms": Millis(it.time_limit) }),
    ])
}

/// The fields of each part that is an object.
fn joined<const N: usize>(parts: [Value; N]) -> Value {
    Value::Object(parts.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect())
}
