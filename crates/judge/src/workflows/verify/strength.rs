//! Tests that are sound, yet prove little or are not what the statement says.

use rookery_course::Example;
use rookery_results::Severity;

use super::findings::{Findings, finding};
use crate::error::{Abort, Error};
use crate::machine::Data;
use crate::problem::{Test, TestSet};

pub(super) fn check(test_set: &TestSet<'_>, findings: &mut Findings) -> Result<(), Error> {
    let (problem, tests) = (test_set.problem, &test_set.tests);
    let (dir, id) = (problem.dir.join("tests"), &problem.id);
    if tests.iter().all(|test| test.files.name.is_sample()) {
        let message = format!(
            "there is no secret test, so printing the samples' answers earns full marks; add some with \
             `grader add-test {id}` or `grader hack {id} --mutants --save`"
        );
        findings.warn(&dir, message);
    }
    if problem.rules.interactor.is_some() {
        return Ok(());
    }
    // A checker's answers may be placeholders, so it is asked whether one output does for all.
    let first = tests[0].case().answer;
    let passes = |test: &Test| {
        test_set.exercise.checker.check(test.case(), first).is_ok_and(|it| it.is_accepted())
    };
    let others = |test: &Test| test.command.as_ref().map(|it| it.expected_key);
    let are_alike = tests.iter().all(|test| others(test) == others(&tests[0]));
    if tests.len() > 1 && are_alike && tests.iter().all(passes) {
        let message = "the answers are all the same, so printing that one earns full marks; add a test with another";
        findings.warn(&dir, message);
    }
    for (name, examples) in problem.examples()? {
        for (line, message) in differences(test_set, &examples)? {
            findings.push(finding(
                Severity::Warning,
                &problem.dir.join(&name),
                Some(line),
                message,
            ));
        }
    }
    Ok(())
}

/// A statement may have more examples than there are samples, so an input that is none of them
/// differs only while a sample is left over.
fn differences(
    test_set: &TestSet<'_>,
    examples: &[Example],
) -> Result<Vec<(usize, String)>, Abort> {
    let words = |data: Data<'_>| data.words(u64::MAX);
    let samples = test_set.tests.iter().filter(|test| test.files.name.is_sample());
    // What a statement calls a command's input may be its line or one of its files.
    let samples = samples.filter(|test| test.command.is_none());
    let samples = samples
        .map(|test| Ok((words(test.case().input)?, test)))
        .collect::<Result<Vec<_>, Abort>>()?;
    let inputs = examples
        .iter()
        .map(|it| words(Data::Bytes(it.input.text.as_bytes())))
        .collect::<Result<Vec<_>, _>>()?;
    let mut unshown = samples.iter().filter(|(own, _)| !inputs.contains(own));
    let mut found = Vec::new();
    for (example, input) in examples.iter().zip(&inputs) {
        let Some((_, test)) = samples.iter().find(|(own, _)| own == input) else {
            if let Some((_, test)) = unshown.next() {
                let name = &test.files.name;
                let why = format!(
                    "this sample's input differs from that of test {name}; make them the same"
                );
                found.push((example.input.line, why));
            }
            continue;
        };
        let Some(output) = &example.output else { continue };
        let judgement =
            test_set.exercise.checker.check(test.case(), Data::Bytes(output.text.as_bytes()));
        if let Some(wrong) = judgement.ok().filter(|it| !it.is_accepted()) {
            let (name, reason) = (&test.files.name, wrong.reason);
            let why =
                format!("this sample's output differs from the answer of test {name}: {reason}");
            found.push((output.line, why));
        }
    }
    Ok(found)
}
