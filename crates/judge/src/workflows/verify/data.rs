//! Checking a problem's tests against its validators and reference, and trying its other programs.

use std::collections::HashMap;
use std::path::Path;

use rookery_course::{Comparison, Protocol, TestCase};
use rookery_results::{Finding, Reason, Severity};

use super::findings::{FITS_ONLY_AS_STORED, Findings, finding};
use crate::error::Abort;
use crate::machine::Data;
use crate::problem::authoring::{self, LARGEST_SIZE};
use crate::problem::{Authoring, Case, Test, TestSet};
use crate::run::{answer_for, judge_reference};

pub(super) fn check(authoring: &Authoring<'_>, test_set: &TestSet<'_>, findings: &mut Findings) {
    let machine = &test_set.exercise.builder.machine;
    let mut checked = machine.map(&test_set.tests, |test| check_test(authoring, test));
    let problem = authoring.problem;
    if problem.rules.checker.is_some() && authoring.reference.is_none() {
        excuse_placeholders(test_set, &mut checked, findings);
    }
    // Where more than one output is right, the answer may be part of the question.
    let answers_count = problem.rules.checker.is_some()
        || problem.rules.interactor.is_some()
        || matches!(problem.rules.comparison, Comparison::Tokens(it) if it.absolute_tolerance.or(it.relative_tolerance).is_some());
    let mut first_with = HashMap::new();
    for (test, checked) in test_set.tests.iter().zip(checked) {
        match checked {
            Ok(finding) => finding.into_iter().for_each(|finding| findings.push(finding)),
            Err(abort) => findings.add_abort(test.files.place(), abort),
        }
        let first = *first_with
            .entry((test.input_key(), answers_count.then(|| test.answer_key())))
            .or_insert(&test.files.name);
        if *first != test.files.name {
            let what = if test.command.is_some() { "command" } else { "input" };
            findings
                .fault(test.files.place(), format!("test {first} has the same {what}; remove one"));
        }
    }

    let keys = problem.dir.join("problem.toml");
    if let Some(message) = try_checker_on_nonsense(authoring, test_set.tests[0].case()) {
        findings.warn(&keys, message);
    }
    if let Err(abort) = try_generator_and_shrinker(authoring, &test_set.tests[0]) {
        findings.add_abort(&keys, abort);
    }
}

/// Answers that are no outputs may hold anything: a note to the checker, or what it never reads. Those
/// that it does not accept are taken for such if they are marker words, or all the same, or the rule
/// among the secret tests. What is left is a slip in a few answers.
fn excuse_placeholders(
    test_set: &TestSet<'_>,
    checked: &mut [Result<Option<Finding>, Abort>],
    findings: &mut Findings,
) {
    // A checker that has ruled on another test is sound, and only fails to read a marker.
    let has_ruled = checked.iter().any(Result::is_ok);
    let is_rejected = |(test, checked): &(&Test, &mut Result<Option<Finding>, Abort>)| match checked
    {
        Ok(finding) => finding.as_ref().is_some_and(|it| it.file == test.files.answer),
        Err(_) => has_ruled && is_marker(test),
    };
    let mut rejected: Vec<_> = test_set.tests.iter().zip(checked).filter(is_rejected).collect();
    let secret = test_set.tests.iter().filter(|test| !test.files.name.is_sample()).count();
    let are_alike = rejected.windows(2).all(|it| it[0].0.answer_key() == it[1].0.answer_key());
    let are_the_rule = rejected.len() == test_set.tests.len()
        || (rejected.len() > 1 && (are_alike || 2 * rejected.len() > secret));
    rejected.retain(|(test, _)| are_the_rule || is_marker(test));
    if let Some((first, _)) = rejected.first() {
        let message = "the checker rejects this answer as an output, so the answers are taken for placeholders; \
                       add an accepted solution to show that it accepts a right one";
        findings.warn(&first.files.answer, message);
        rejected.into_iter().for_each(|(_, checked)| *checked = Ok(None));
    }
}

/// Whether an answer is at most a short line of words, such as `POSSIBLE`.
fn is_marker(test: &Test) -> bool {
    const LONGEST: usize = 80;
    test.case().answer.head(LONGEST + 1).is_ok_and(|text| {
        text.len() <= LONGEST
            && !text.trim_ascii().iter().any(|&it| it.is_ascii_digit() || it == b'\n')
    })
}

/// What is wrong with the clean form of a test, unless another that programs get is sound.
fn check_test(authoring: &Authoring<'_>, test: &Test) -> Result<Option<Finding>, Abort> {
    let is_sound = |case| matches!(check_case(authoring, &test.files, case), Ok(None));
    match check_case(authoring, &test.files, test.case()) {
        Ok(None) => Ok(None),
        _ if test.cases().skip(1).any(is_sound) => Ok(None),
        _ if test.as_stored().is_some_and(is_sound) => {
            Ok(fault(&test.files.answer, None, format!("this test {FITS_ONLY_AS_STORED}")))
        }
        found => found,
    }
}

fn fault(file: &Path, line: Option<u64>, message: String) -> Option<Finding> {
    Some(finding(Severity::Fault, file, line.map(|line| line as usize), message))
}

fn check_case(
    authoring: &Authoring<'_>,
    test: &TestCase,
    case: Case<'_>,
) -> Result<Option<Finding>, Abort> {
    let has_input = case.command.is_none() || case.input.size() > 0;
    let objection = has_input.then(|| authoring.objection(case.input, Some(&test.name)));
    if let Some(Reason { line, text: rule }) = objection.transpose()?.flatten() {
        return Ok(fault(&test.input, line, format!("this input is invalid: {rule}")));
    }
    let judgement = judge_reference(authoring, case)?;
    if !judgement.is_accepted() {
        let Reason { line, text: why } = judgement.reason;
        if authoring.problem.rules.interactor.is_some() {
            let message =
                format!("the reference gets {} on this test: {why}", judgement.verdict.name());
            return Ok(fault(&test.input, None, message));
        }
        if case.command.is_some() {
            let message = match authoring.reference {
                Some(_) => {
                    format!(
                        "the reference fails this test: {why}; if the reference is right, remove the test's `.ans`, `.err` and `.expected/`, and run `grader add-test` on its `.toml`"
                    )
                }
                None => format!("its answer is itself rejected: {why}"),
            };
            return Ok(fault(test.place(), None, message));
        }
        let message = match authoring.reference {
            Some(_) => format!(
                "the reference's output does not match this answer: {why}; if the reference is right, remove this file and run `grader add-test` on its input"
            ),
            None => format!("this answer is itself rejected: {why}"),
        };
        return Ok(fault(&test.answer, line, message));
    }
    Ok(None)
}

/// Students print anything. A checker that cannot cope leaves them with a Judge Error or a gift.
fn try_checker_on_nonsense(authoring: &Authoring<'_>, case: Case<'_>) -> Option<String> {
    let protocol = authoring.problem.rules.checker.as_ref()?.protocol;
    let status = if protocol == Protocol::Kattis { 43 } else { 1 };
    let check = |output| authoring.exercise.checker.check(case, output);
    if !check(case.answer).is_ok_and(|it| it.is_accepted()) {
        return None;
    }
    for (output, name) in [(&b""[..], "no output"), (b"nonsense \xff\n", "nonsense")] {
        let what = match check(Data::Bytes(output)) {
            Err(abort) => format!("given {name}, {abort}"),
            // No output can be right.
            Ok(judgement) if judgement.is_accepted() && !output.is_empty() => {
                format!("the checker accepts {name} for the first test")
            }
            Ok(_) => continue,
        };
        return Some(format!("{what}; it should reject that with status {status}"));
    }
    None
}

fn try_generator_and_shrinker(authoring: &Authoring<'_>, first: &Test) -> Result<(), Abort> {
    if let Some(generator) = &authoring.generator {
        for size in [1, LARGEST_SIZE / 2, LARGEST_SIZE] {
            let input = authoring.generate(generator, 1, size, &[])?;
            if let Err(failure) = answer_for(authoring, Data::Bytes(&input), None)? {
                return Err(generator.error(format!(
                    "made an input on which the reference fails: {}",
                    failure.reason
                )));
            }
        }
    }
    if let (Some(shrinker), None) =
        (&authoring.shrinker, authoring.objection(first.case().input, None)?)
    {
        authoring::smaller(shrinker, &std::fs::read(first.input())?)?;
    }
    Ok(())
}
