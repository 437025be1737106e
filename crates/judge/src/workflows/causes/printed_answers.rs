//! Noticing a program that passes the samples by printing their answers.

use std::collections::HashSet;
use std::io;

use rookery_class::Program;
use rookery_results::{Cause, CauseKind, SubmissionResult, Verdict};

use crate::problem::TestSet;
use crate::run::output_hash;

/// A longer answer is not typed into a source.
const LONGEST: usize = 2000;

/// Gives this cause to each result that has the samples' answers in its source, passes the samples
/// and no test with another answer, and on those prints only a sample's answer or one fixed text.
pub(crate) fn printed_answers<'r>(
    test_set: &TestSet<'_>,
    results: impl Iterator<Item = (&'r Program, &'r mut SubmissionResult)>,
) -> io::Result<()> {
    let is_sample =
        |result: &SubmissionResult| result.deciding_test().is_none_or(|it| it.name.is_sample());
    let mut suspects = results.filter(|(_, result)| !is_sample(result)).peekable();
    if suspects.peek().is_none() || test_set.problem.rules.interactor.is_some() {
        return Ok(());
    }
    let (mut texts, mut hashes, mut openings) = (Vec::new(), HashSet::new(), Vec::new());
    for test in test_set.tests.iter().filter(|test| test.files.name.is_sample()) {
        texts.push(String::from_utf8_lossy(&test.case().answer.head(LONGEST)?).into_owned());
        let input = String::from_utf8_lossy(&test.case().input.head(LONGEST)?).into_owned();
        openings.extend(input.lines().next().filter(|line| line.len() > 2).map(str::to_owned));
        hashes.insert(output_hash(test.case().answer, Verdict::WrongAnswer)?);
    }
    let wanted: HashSet<_> = texts.iter().flat_map(|text| words(text)).collect();
    // A short answer stands in any source. It proves nothing, unless a sample's input is there too.
    let is_telling = wanted.iter().map(|word| word.len()).sum::<usize>() > 2;
    for (program, result) in suspects {
        let sources: String = program.texts().map(|it| it.replace("\\n", " ") + " ").collect();
        let own: HashSet<_> = words(&sources).collect();
        let failures = result.tests.iter().filter(|test| test.verdict != Verdict::Accepted);
        let outputs: HashSet<_> = failures.map(|test| test.output_hash.as_ref()).collect();
        let others =
            outputs.iter().filter(|hash| hash.is_none_or(|it| !hashes.contains(it))).count();
        if wanted.is_empty()
            || !(is_telling || openings.iter().any(|line| sources.contains(line)))
            || !wanted.is_subset(&own)
            || outputs.contains(&None)
            || others > 1
        {
            continue;
        }
        let (mut solves_more, mut unlike) = (false, 0);
        for run in result.tests.iter().filter(|run| !run.name.is_sample()) {
            let Some(test) = test_set.test(&run.name) else {
                continue;
            };
            let answer = output_hash(test.case().answer, Verdict::WrongAnswer)?;
            let is_unlike = !hashes.contains(&answer) && !outputs.contains(&Some(&answer));
            solves_more |= is_unlike && run.verdict == Verdict::Accepted;
            unlike += usize::from(
                is_unlike
                    && !words(&String::from_utf8_lossy(&test.case().answer.head(LONGEST)?))
                        .all(|word| own.contains(word)),
            );
        }
        // Where every answer is `yes` or `no`, a program that always says one is merely wrong.
        if unlike > 0 && !solves_more && !result.lower_bound {
            let test = result.deciding_test().map(|test| &test.name);
            result.cause = Some(Cause::of(CauseKind::PrintedAnswers, test));
        }
    }
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
