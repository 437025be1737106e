//! Holding an output against its answer. Both are streamed, so their size does not matter.

mod excerpt;
mod scanner;
mod slips;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead};

use rookery_course::{Comparison, TokenRules};
use rookery_results::{Judgement, Verdict};

use self::scanner::{Position, Scanner};
pub(crate) use self::slips::slip;
use crate::machine::Data;

/// The first place at which the two part ways.
#[derive(Clone, Copy)]
struct Difference {
    verdict: Verdict,
    expected: Position,
    actual: Position,
}

/// `None` if the output is right.
pub(crate) fn compare(
    comparison: Comparison,
    answer: Data<'_>,
    output: Data<'_>,
) -> io::Result<Option<Judgement>> {
    let Some(bytewise) = first_different_byte(answer.reader()?, output.reader()?)? else {
        return Ok(None);
    };
    let scan = |rules| first_different_token(answer.reader()?, output.reader()?, rules);
    let difference = match comparison {
        Comparison::Exact => Some(bytewise),
        Comparison::Poj => scan(None)?,
        Comparison::Tokens(rules) => scan(Some(rules))?,
    };
    let line_ends_count = match comparison {
        Comparison::Exact => true,
        Comparison::Poj => false,
        Comparison::Tokens(rules) => rules.exact_spacing,
    };
    difference.map(|found| excerpt::show(found, answer, output, line_ends_count)).transpose()
}

fn first_different_byte(
    mut answer: impl BufRead,
    mut output: impl BufRead,
) -> io::Result<Option<Difference>> {
    let mut at = Position::START;
    loop {
        let (expected, actual) = (answer.fill_buf()?, output.fill_buf()?);
        if expected.is_empty() && actual.is_empty() {
            return Ok(None);
        }
        let same = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
        if same == 0 {
            let expected = Position { ended: expected.is_empty(), ..at };
            let actual = Position { ended: actual.is_empty(), ..at };
            return Ok(Some(Difference { verdict: Verdict::WrongAnswer, expected, actual }));
        }
        expected[..same].iter().for_each(|&byte| at.pass(byte));
        answer.consume(same);
        output.consume(same);
    }
}

/// Without rules this is the `poj` comparison, in which a difference of layout alone is a PE.
fn first_different_token(
    answer: impl BufRead,
    output: impl BufRead,
    rules: Option<TokenRules>,
) -> io::Result<Option<Difference>> {
    let (mut answer, mut output) = (Scanner::new(answer), Scanner::new(output));
    let (mut layout, mut is_first) = (None, true);
    loop {
        let before = (answer.position(), output.position());
        let gaps = (answer.gap()?, output.gap()?);
        let (expected, actual) = (answer.position(), output.position());
        let wrong = Difference { verdict: Verdict::WrongAnswer, expected, actual };
        let in_gap = |verdict| Some(Difference { verdict, expected: before.0, actual: before.1 });
        if actual.ended && !expected.ended && !is_first && expected.line == before.0.line {
            // The output's last line is too short, so that line is the one to show.
            return Ok(Some(Difference { actual: Position { ended: true, ..before.1 }, ..wrong }));
        }
        if expected.ended != actual.ended {
            return Ok(Some(wrong));
        }
        if rules.is_some_and(|rules| rules.exact_spacing) && gaps.0 != gaps.1 {
            return Ok(in_gap(Verdict::WrongAnswer));
        }
        if expected.ended {
            return Ok(layout);
        }
        if rules.is_none() && layout.is_none() && !gaps.0.looks_like(&gaps.1) {
            layout = in_gap(Verdict::PresentationError);
        }
        let rules = rules.unwrap_or_default();
        if gaps.0.breaks(rules.lines, is_first) != gaps.1.breaks(rules.lines, is_first) {
            return Ok(in_gap(Verdict::WrongAnswer));
        }
        is_first = false;
        let same = answer.token(rules.ignore_case)? == output.token(rules.ignore_case)?;
        if !same && !is_close(answer.number(), output.number(), rules) {
            return Ok(Some(wrong));
        }
    }
}

fn is_close(expected: Option<f64>, actual: Option<f64>, rules: TokenRules) -> bool {
    let (Some(expected), Some(actual)) = (expected, actual) else { return false };
    // In binary, 0.13 - 0.12 is a little more than 0.01; the boundary itself must count as within.
    let error = (expected - actual).abs() - 4.0 * f64::EPSILON * expected.abs().max(actual.abs());
    rules.absolute_tolerance.is_some_and(|most| error <= most)
        || rules.relative_tolerance.is_some_and(|share| error <= share * expected.abs())
}
