//! The partial credit that a checker or an interactor gives.

use std::fs;
use std::path::Path;

use super::own_program::Role;

/// testlib's exit status for `quitp`.
const POINTS: i32 = 7;
/// Its statuses for a wrong output.
pub(super) const WRONG: [i32; 4] = [1, 2, 4, 8];

/// A share of a test, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Credit {
    pub(super) share: f64,
    /// The points that it comes from, if it is not known of how many they are.
    pub(super) stated: Option<f64>,
}

impl Credit {
    /// `full` is the problem's `accept_score`.
    fn of(points: f64, full: Option<f64>) -> Self {
        let share = f64::min(points / full.unwrap_or(usual_scale(points)), 1.0);
        Self { share, stated: full.is_none().then_some(points) }
    }
}

/// The credit that the program's stderr states. That comes before its exit status,
/// since `_pc(0)` exits with 0.
///
/// The statement is the first line, or the last if the status bears it out: a checker may quote a
/// student's output, and `points 1 and 2 coincide` is a reason, not a credit. What an interactor
/// was told is not kept, so its rejections cannot be held to [`is_quoted`], and earn nothing. `full`
/// is the problem's `accept_score`.
pub(super) fn testlib_credit(
    role: Role,
    stderr: &str,
    status: i32,
    full: Option<f64>,
) -> Option<Credit> {
    let lines = stderr.trim().lines();
    let (first, last) = (lines.clone().next()?, lines.last()?);
    let is_wrong = WRONG.contains(&status);
    let lines = [(first, !is_wrong || role == Role::Checker), (last, false)];
    let credit = lines.into_iter().find_map(|(line, is_trusted)| {
        if let Some(rest) = line.strip_prefix("partially correct (") {
            let percent: u32 = rest.split_once(')')?.0.parse().ok()?;
            let is_meant = is_trusted || i64::from(percent) == i64::from(status);
            return is_meant.then(|| Credit::of(percent.into(), Some(100.0)));
        }
        let (points, is_clear) = stated_points(line)?;
        let is_meant = status == POINTS || (is_trusted && (status == 0 || is_clear));
        is_meant.then(|| Credit::of(points, full))
    });
    credit.filter(|credit| credit.share < 1.0 || !is_wrong)
}

/// The X of a line that starts `points X`, and whether the line cannot be a reason about points of
/// the problem's own, as `points 12 expected` and `points 0.5 and 1.5 coincide` are.
pub(super) fn stated_points(line: &str) -> Option<(f64, bool)> {
    let mut words = line.strip_prefix("points ")?.split_whitespace();
    let word = words.next()?;
    let points = word.trim_end_matches([':', ',', ';']).parse().ok();
    let points = points.filter(|it| (0.0..f64::INFINITY).contains(it))?;
    let is_fraction = |it: &str| it.contains('.') && it.starts_with(|c: char| c.is_ascii_digit());
    let continues_a_list = |next: &str| ["and", "or", "&"].contains(&next) || is_fraction(next);
    let is_clear = words.next().is_none_or(|next| is_fraction(word) && !continues_a_list(next));
    Some((points, is_clear))
}

/// Whether the words that state a credit are the student's, which the checker only quotes. It may
/// have tidied their blanks, signs or case.
pub(super) fn is_quoted(stderr: &str, output: &str) -> bool {
    let bare = |it: &str| -> String {
        it.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
    };
    let count = if stderr.trim_start().starts_with("points") { 2 } else { 3 };
    bare(output).contains(&stderr.split_whitespace().take(count).map(bare).collect::<String>())
}

/// A fraction up to 1, and per cent above it.
fn usual_scale(points: f64) -> f64 {
    if points <= 1.0 { 1.0 } else { 100.0 }
}

/// The score of an accepted output in Kattis's convention, the full score and the credit, if the
/// feedback folder has one.
pub(super) fn kattis_score(
    feedback: &Path,
    accept_score: Option<f64>,
) -> Result<Option<(f64, f64, Credit)>, String> {
    let read = |name: &str| {
        let Ok(bytes) = fs::read(feedback.join(name)) else { return Ok(None) };
        let number = String::from_utf8_lossy(&bytes).trim().parse().ok();
        let number = number.filter(|it| (0.0..f64::INFINITY).contains(it));
        number.map(Some).ok_or_else(|| format!("left no number of 0 or more in {name}"))
    };
    let (score, known) = match (read("score_multiplier.txt")?, read("score.txt")?) {
        (Some(_), Some(_)) => return Err("wrote both score.txt and score_multiplier.txt".into()),
        (Some(fraction), None) => (fraction, Some(1.0)),
        (None, Some(score)) => (score, accept_score),
        (None, None) => return Ok(None),
    };
    match known.unwrap_or(usual_scale(score)) {
        full if score > full => Err(format!(
            "gave a score of {score}, and the full score is {full}; mend it or `accept_score`"
        )),
        full => Ok(Some((score, full, Credit::of(score, known)))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            ("points 0.75 3 of 4 are right", 1, Some(0.75)),
            ("points 0.5 to get more, sort it", 1, Some(0.5)),
            ("points 0.5: the order is wrong", 1, Some(0.5)),
            ("points 0.5, the order is wrong", 1, Some(0.5)),
            ("points 40", 1, Some(0.4)),
            ("points 40 the order is wrong", 7, Some(0.4)),
            ("points 12 expected, got 7", 1, None),
            ("points 3 - 4 are too far apart", 1, None),
            ("points 0.5, 1.5 and 2 coincide", 1, None),
            ("points 0.5 and 1.5 coincide", 1, None),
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
            let credit = testlib_credit(Role::Checker, stderr, status, None);
            assert_eq!(credit.map(|it| it.share), expected, "{stderr:?}");
        }
        let credit = testlib_credit(Role::Checker, "points 1", 7, Some(20.0)).unwrap();
        assert_eq!((credit.share, credit.stated), (0.05, None));
    }
}
