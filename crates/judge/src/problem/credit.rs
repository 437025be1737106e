//! The partial credit that a checker or an interactor gives.

use std::fs;
use std::path::Path;

/// testlib's exit status for `quitp`.
const POINTS: i32 = 7;
/// Its statuses for a wrong output.
pub(super) const WRONG: [i32; 4] = [1, 2, 4, 8];

/// The credit, from 0 to 1, that the checker's stderr states. That comes before its exit status,
/// since `_pc(0)` exits with 0.
///
/// The statement is the first line, or the last if the status bears it out: a checker may quote a
/// student's output, and `points 1 and 2 coincide` is a reason, not a credit. `full` is the
/// problem's `accept_score`.
pub(super) fn testlib_credit(stderr: &str, status: i32, full: Option<f64>) -> Option<f64> {
    let lines = stderr.trim().lines();
    let (first, last) = (lines.clone().next()?, lines.last()?);
    let credit = [(first, true), (last, false)].into_iter().find_map(|(line, is_first)| {
        if let Some(rest) = line.strip_prefix("partially correct (") {
            let percent: u32 = rest.split_once(')')?.0.parse().ok()?;
            let is_meant = is_first || i64::from(percent) == i64::from(status);
            return is_meant.then(|| (f64::from(percent) / 100.0).min(1.0));
        }
        let mut words = line.strip_prefix("points ")?.split_whitespace();
        let points = words.next()?.parse().ok().filter(|it| (0.0..f64::INFINITY).contains(it))?;
        let is_a_list = words.next().is_some_and(continues_a_list);
        let is_meant = status == POINTS || (is_first && (status == 0 || !is_a_list));
        is_meant.then(|| f64::min(points / full.unwrap_or(usual_scale(points)), 1.0))
    });
    credit.filter(|&credit| credit < 1.0 || !WRONG.contains(&status))
}

fn continues_a_list(word: &str) -> bool {
    ["and", "or", "to", "&"].contains(&word) || word.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether the words that state a credit are the student's, which the checker only quotes.
pub(super) fn is_quoted(stderr: &str, output: &str) -> bool {
    let count = if stderr.trim_start().starts_with("points") { 2 } else { 3 };
    output.contains(&stderr.split_whitespace().take(count).collect::<Vec<_>>().join(" "))
}

/// A fraction up to 1, and per cent above it.
fn usual_scale(points: f64) -> f64 {
    if points <= 1.0 { 1.0 } else { 100.0 }
}

/// The score of an accepted output in Kattis's convention, and the full score, if the feedback
/// folder has one.
pub(super) fn kattis_score(
    feedback: &Path,
    accept_score: Option<f64>,
) -> Result<Option<(f64, f64)>, String> {
    let read = |name: &str| {
        let Ok(bytes) = fs::read(feedback.join(name)) else { return Ok(None) };
        let number = String::from_utf8_lossy(&bytes).trim().parse().ok();
        let number = number.filter(|it| (0.0..f64::INFINITY).contains(it));
        number.map(Some).ok_or_else(|| format!("left no number of 0 or more in {name}"))
    };
    let scored = match (read("score_multiplier.txt")?, read("score.txt")?) {
        (Some(_), Some(_)) => return Err("wrote both score.txt and score_multiplier.txt".into()),
        (Some(fraction), None) => (fraction, 1.0),
        (None, Some(score)) => (score, accept_score.unwrap_or(usual_scale(score))),
        (None, None) => return Ok(None),
    };
    match scored {
        (score, full) if score > full => Err(format!(
            "gave a score of {score}, and the full score is {full}; mend it or `accept_score`"
        )),
        _ => Ok(Some(scored)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_testlibs_two_ways_of_giving_credit() {
        for (stderr, status, expected) in [
            ("points 0.25 close", 7, Some(0.25)),
            ("points 1", 7, Some(1.0)),
            ("points 40\n", 7, Some(0.4)),
            ("points 250", 7, Some(1.0)),
            ("points 0", 0, Some(0.0)),
            ("debugging\npoints 0.5", 7, Some(0.5)),
            ("partially correct (0) no", 0, Some(0.0)),
            ("partially correct (1) hardly", 1, Some(0.01)),
            ("debugging\npartially correct (50) half", 50, Some(0.5)),
            ("points 0.5 the order is wrong", 1, Some(0.5)),
            ("points 1 and 2 coincide", 1, None),
            ("points 3 and 4 coincide", 1, None),
            ("points 3 4 5 are on one line", 1, None),
            ("wrong answer, got\npoints 100", 1, None),
            ("wrong answer, got\npartially correct (100)", 1, None),
            ("partially correct (100) is neither YES nor NO", 1, None),
            ("points -1", 7, None),
            ("points NaN", 7, None),
            ("ok", 0, None),
            ("", 0, None),
        ] {
            assert_eq!(super::testlib_credit(stderr, status, None), expected, "{stderr:?}");
        }
        assert_eq!(super::testlib_credit("points 1", 7, Some(20.0)), Some(0.05));
    }
}
