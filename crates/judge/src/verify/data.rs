//! Checking a problem's tests against its validators and reference, and trying its other helpers.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;

use rookery_course::TestCase;

use super::Findings;
use crate::checker::Case;
use crate::data::Data;
use crate::error::Fault;
use crate::grading::Suite;
use crate::oracle::{self, LARGEST_SIZE, Oracle};
use crate::{Finding, Judge, Severity, parallel};

pub(super) fn check(
    judge: &Judge<'_>,
    oracle: &Oracle<'_>,
    suite: &Suite<'_>,
    findings: &mut Findings,
) {
    let checked = parallel::map(&suite.tests, judge.jobs(), |test| {
        check_test(oracle, &test.files, test.case())
    });
    let mut first_with = HashMap::new();
    for (test, checked) in suite.tests.iter().zip(checked) {
        match checked {
            Ok(finding) => finding.into_iter().for_each(|finding| findings.push(finding)),
            Err(fault) => findings.add_fault(&test.files.input, fault),
        }
        let first = *first_with.entry(test.contents[0]).or_insert(&test.files.name);
        if *first != test.files.name {
            findings.add(
                Severity::Fault,
                &test.files.input,
                format!("test {first} has the same input; remove one"),
            );
        }
    }
    if oracle.problem.checker.is_some() {
        try_checker_on_nonsense(oracle, suite.tests[0].case(), findings);
    }
    if let Err(fault) = try_generator_and_shrinker(oracle, &suite.tests[0].files) {
        findings.add_fault(&oracle.problem.dir.join("problem.toml"), fault);
    }
}

fn check_test(
    oracle: &Oracle<'_>,
    test: &TestCase,
    case: Case<'_>,
) -> Result<Option<Finding>, Fault> {
    let found = |severity, file: &Path, line, message| {
        Ok(Some(Finding { severity, file: file.to_owned(), line, message }))
    };
    if let Some(reason) = oracle.objection(case.input)? {
        let (line, rule) = split_line(&reason);
        return found(Severity::Fault, &test.input, line, format!("this input is invalid: {rule}"));
    }
    // Without a reference, a checker must at least accept the answer itself.
    let right = oracle
        .reference
        .as_ref()
        .map(|reference| oracle::answer(reference, case.input))
        .transpose()?;
    if let Some(mismatch) =
        oracle.checker.check(case, right.as_ref().map_or(case.answer, Data::Output))?
    {
        let (line, why) = split_line(&mismatch.message);
        let message = match right {
            Some(_) => format!(
                "the reference's output does not match this answer: {why}; if the reference is right, remove this file and run `grader add-test` on its input"
            ),
            None => format!("this answer is itself rejected: {why}"),
        };
        return found(Severity::Fault, &test.answer, line, message);
    }
    if oracle.validators.is_empty() && has_awkward_line_ends(&test.input)? {
        let message = "this input has CRLF line ends, a byte-order mark or no last newline, which \
                       breaks right programs; add it again with `grader add-test`";
        return found(Severity::Warning, &test.input, None, message.to_owned());
    }
    Ok(None)
}

/// Takes a leading "line N: " off a message.
fn split_line(message: &str) -> (Option<usize>, &str) {
    let split = message.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    split
        .and_then(|(number, rest)| Some((Some(number.parse().ok()?), rest)))
        .unwrap_or((None, message))
}

fn has_awkward_line_ends(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let (mut head, mut last) = (Vec::new(), [b'\n']);
    (&file).take(64 << 10).read_to_end(&mut head)?;
    file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
    Ok(last != [b'\n'] || head.contains(&b'\r') || head.starts_with("\u{feff}".as_bytes()))
}

/// Students print anything. A checker that cannot cope leaves them with a Judge Error or a gift.
fn try_checker_on_nonsense(oracle: &Oracle<'_>, case: Case<'_>, findings: &mut Findings) {
    let Ok(None) = oracle.checker.check(case, case.answer) else { return };
    for (output, name) in [(&b""[..], "no output"), (b"nonsense \xff\n", "nonsense")] {
        let message = match oracle.checker.check(case, Data::Bytes(output)) {
            Err(fault) => format!("given {name}, {fault}; it should reject that with status 1"),
            // No output can be right.
            Ok(None) if !output.is_empty() => {
                format!("the checker accepts {name} for the first test")
            }
            Ok(_) => continue,
        };
        return findings.add(Severity::Warning, &oracle.problem.dir.join("problem.toml"), message);
    }
}

fn try_generator_and_shrinker(oracle: &Oracle<'_>, first: &TestCase) -> Result<(), Fault> {
    if let Some(generator) = &oracle.generator {
        for size in [1, LARGEST_SIZE / 2, LARGEST_SIZE] {
            let input = oracle.generate(generator, 1, size)?;
            oracle
                .reference
                .as_ref()
                .map(|reference| oracle::answer(reference, Data::Bytes(&input)))
                .transpose()?;
        }
    }
    if let (Some(shrinker), None) = (&oracle.shrinker, oracle.objection(Data::File(&first.input))?)
    {
        oracle::smaller(shrinker, &std::fs::read(&first.input)?)?;
    }
    Ok(())
}
