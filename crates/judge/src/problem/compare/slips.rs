//! The usual ways in which a right answer is printed wrongly.

use std::collections::HashSet;
use std::io;
use std::sync::LazyLock;

use regex_lite::Regex;
use rookery_results::CauseKind;

use crate::machine::Data;

/// Longer texts are not looked at.
const LONGEST: usize = 64 << 10;

/// A number, a word or a sign.
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\B-\d+(\.\d+)?|\d+(\.\d+)?|[A-Za-z]+|\S").expect("it is valid"));

/// The slip that alone explains a wrong output, if one does; or else one that no output could pass with.
pub(crate) fn slip(
    input: Data<'_>,
    answer: Data<'_>,
    output: Data<'_>,
) -> io::Result<Option<CauseKind>> {
    let (input, answer, output) =
        (input.head(LONGEST)?, answer.head(LONGEST)?, output.head(LONGEST)?);
    let is_whole = answer.len() < LONGEST && output.len() < LONGEST;
    Ok(is_whole.then(|| find(&input, &answer, &output)).flatten())
}

fn find(input: &[u8], answer: &[u8], printed: &[u8]) -> Option<CauseKind> {
    let clean: Vec<u8> = printed.iter().copied().filter(|byte| ![0, 0xff].contains(byte)).collect();
    let [input, answer, output] = [input, answer, &clean].map(String::from_utf8_lossy);
    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    let [wanted, got] = [&answer, &output]
        .map(|text| PIECE.find_iter(text).map(|it| it.as_str()).collect::<Vec<_>>());
    if clean.len() < printed.len() {
        return (!answer.contains(['\0', '\u{fffd}'])).then_some(CauseKind::StrayByte);
    }
    if wanted.is_empty() || got.is_empty() {
        return None;
    }
    let is_content = |piece: &&&str| piece.contains(char::is_alphanumeric);
    let (wanted_content, got_content) =
        (wanted.iter().filter(is_content), got.iter().filter(is_content));
    let lines = |text: &str| text.trim_end().lines().count();
    if squeezed(&answer) == squeezed(&output) {
        is_only_respaced(&answer, &output).then_some(CauseKind::Spacing)
    } else if squeezed(&answer).to_lowercase() == squeezed(&output).to_lowercase() {
        Some(CauseKind::LetterCase)
    } else if let Some(kind) = in_numbers(&wanted, &got) {
        Some(kind)
    } else if has_extra_text(&wanted, &got) {
        Some(CauseKind::ExtraText)
    } else if wanted_content.clone().eq(got_content) {
        // In a drawing or a formula the signs are the answer.
        let operators = |text: &str| {
            let signs: Vec<_> = text.matches(['<', '>', '+', '-', '*', '/']).collect();
            (signs.concat(), text.matches("!=").count())
        };
        (wanted_content.count() * 3 > wanted.len() && operators(&answer) == operators(&output))
            .then_some(CauseKind::Punctuation)
    } else if is_reversed(&wanted, &got) {
        Some(CauseKind::Reversed)
    } else if begins_with_a_prompt(&input, &answer, &output) {
        Some(CauseKind::Prompt)
    } else if ["inf", "nan"]
        .iter()
        .any(|it| got.contains(it) && !wanted.contains(it) && !input.contains(it))
    {
        Some(CauseKind::NotANumber)
    } else {
        let is_a_start = answer
            .lines()
            .map(str::trim_end)
            .take(lines(&output))
            .eq(output.trim_end().lines().map(str::trim_end));
        // A program that reads every block may still lose a last line that has no newline.
        let may_be_the_end = lines(&output) + 1 == lines(&answer) && !input.ends_with('\n');
        let is_short = lines(&output) * 2 <= lines(&answer) && lines(&input) >= lines(&answer);
        (is_a_start && is_short && !may_be_the_end).then_some(CauseKind::FirstBlockOnly)
    }
}

/// Two values may have changed places for any reason, and so may those of a yes or no.
fn is_reversed(wanted: &[&str], got: &[&str]) -> bool {
    wanted.iter().eq(got.iter().rev()) && HashSet::<_>::from_iter(wanted).len() > 2
}

/// Whether it first asks something, in words that are neither the answer's nor the input's.
fn begins_with_a_prompt(input: &str, answer: &str, output: &str) -> bool {
    let Some((first, rest)) = output.trim_start().split_once([':', '?', '：', '？']) else {
        return false;
    };
    let words = first.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 2);
    let words: Vec<_> = words.map(str::to_lowercase).collect();
    let known = format!("{input} {answer}").to_lowercase();
    (words.len() > 1 || !first.is_ascii())
        && !first.contains('\n')
        && rest.contains(char::is_alphanumeric)
        && words.iter().all(|word| !known.contains(word))
        // Else those words may be its own wording of the answer's first.
        && answer.split_whitespace().next().is_some_and(|it| !it.contains(char::is_alphabetic) || rest.contains(it))
}

/// Of two texts that differ in their blanks alone: whether one only lacks gaps that the other has.
/// Where gaps have moved, the words are others; and in a drawing, so are the lines.
fn is_only_respaced(answer: &str, output: &str) -> bool {
    let gaps = |text: &str, is_gap: fn(char) -> bool| {
        let lengths =
            text.split(is_gap).map(|piece| piece.chars().filter(|c| !c.is_whitespace()).count());
        HashSet::<_>::from_iter(
            lengths
                .filter(|&it| it > 0)
                .scan(0, |at, length| Some(*at + length).inspect(|&it| *at = it)),
        )
    };
    let [words, lines] = [char::is_whitespace as fn(_) -> _, |c| c == '\n']
        .map(|is_gap| [answer, output].map(|it| gaps(it, is_gap)));
    let are_nested = |[a, b]: &[HashSet<usize>; 2]| a.is_subset(b) || b.is_subset(a);
    let is_drawn = !answer.contains(char::is_alphanumeric);
    are_nested(&words)
        && if is_drawn { lines[0] == lines[1] || lines[1].len() == 1 } else { are_nested(&lines) }
}

/// The one way in which all the numbers that differ are the same numbers, written otherwise.
fn in_numbers(wanted: &[&str], got: &[&str]) -> Option<CauseKind> {
    let decimals = |number: &str| number.split_once('.').map_or(0, |it| it.1.len());
    let kind = |(wanted, got): (&&str, &&str)| {
        let error = (wanted.parse::<f64>().ok()? - got.parse::<f64>().ok()?).abs();
        // A whole number in place of a fraction is more likely an integer division.
        let is_rounded = |places: usize| {
            error == 0.0 || (places > 0 && error < 0.5 * 0.1_f64.powi(places as i32) + 1e-12)
        };
        match (decimals(wanted), decimals(got)) {
            (0, 0) => (wanted.strip_suffix(got)?.bytes().all(|it| it == b'0'))
                .then_some(CauseKind::LeadingZeros),
            (more, fewer) if more > fewer => is_rounded(fewer).then_some(CauseKind::TooFewDecimals),
            (fewer, more) => {
                (fewer < more && is_rounded(fewer)).then_some(CauseKind::TooManyDecimals)
            }
        }
    };
    let mut kinds = wanted.iter().zip(got).filter(|(wanted, got)| wanted != got).map(kind);
    let first = kinds.next()??;
    (wanted.len() == got.len() && kinds.all(|kind| kind == Some(first))).then_some(first)
}

/// Whether all of the answer is there in its order, among words that are no answer at all.
fn has_extra_text(wanted: &[&str], got: &[&str]) -> bool {
    let is_prose = |piece: &&str| {
        piece.contains(char::is_alphabetic)
            && !["yes", "no", "true", "false", "nan", "inf", "e"].contains(&&*piece.to_lowercase())
    };
    let mut rest = got.iter();
    let own: HashSet<_> = wanted.iter().collect();
    // Where the answer is a text, more of it is a mistake like any other.
    let is_text = own.iter().filter(|piece| is_prose(piece)).count() * 2 > own.len().max(3);
    let is_denial = |piece: &&str| {
        ["not", "no", "non", "t", "不", "非", "无", "没"].contains(&&*piece.to_lowercase())
    };
    let is_denied =
        wanted.iter().any(is_prose) && got.iter().any(|it| is_denial(it) && !own.contains(it));
    !is_denied
        && wanted.iter().all(|piece| rest.any(|it| it == piece))
        && got.iter().filter(|piece| is_prose(piece) && !own.contains(piece)).count()
            > usize::from(is_text)
}

#[cfg(test)]
mod tests {
    use rookery_results::CauseKind::*;

    #[test]
    fn names_a_slip_only_where_it_is_sure() {
        for (answer, output, expected) in [
            ("3\n", "Enter two numbers: 3\n", Some(ExtraText)),
            ("3\n", "i=1\ni=2\n3\n", Some(ExtraText)),
            ("3\n", "请输入：3\n", Some(ExtraText)),
            ("3\n", "The sum is 33\n", None),
            ("3\n", "The sum is -3\n", None),
            ("yes\n", "no\nyes\n", None),
            ("1\n2\n", "1\n2\n3\n", None),
            ("YES\n", "Yes\n", Some(LetterCase)),
            ("x 2.457\n", "x 2.46\n", Some(TooFewDecimals)),
            ("2.33\n", "2\n", None),
            ("2.00\n", "2\n", Some(TooFewDecimals)),
            ("prime\n", "not prime\n", None),
            ("3 < 5\n", "3 > 5\n", None),
            ("2.457\n", "2.44\n", None),
            ("2.46\n", "2.457000\n", Some(TooManyDecimals)),
            ("2\n", "2.4\n", None),
            ("00:01:00\n", " 0: 1: 0\n", Some(LeadingZeros)),
            ("101\n", "1\n", None),
            ("1 2 6\n", "126\n", Some(Spacing)),
            ("1 23\n", "12 3\n", None),
            ("*\n**\n***\n", "***\n**\n*\n", None),
            ("*\n* *\n* * *\n", "* * *\n* *\n*\n", None),
            ("*\n**\n***\n", "***\n***\n", None),
            (" *\n* *\n", "*\n**\n", Some(Spacing)),
            ("1 2\n", "[1, 2]\n", Some(Punctuation)),
            ("-5\n", "5\n", None),
            ("#.#\n", "#..\n", None),
            ("10\n", "10\0", Some(StrayByte)),
            ("10\n", "1\0", Some(StrayByte)),
            ("3\n", "Enter two numbers: 4\n", Some(Prompt)),
            ("min: 3\n", "How many numbers?\nmin: 4\n", Some(Prompt)),
            ("min: 3\n", "The least: 4\n", None),
            ("3\n", "No solution: \n", None),
            ("3.00\n", "-nan\n", Some(NotANumber)),
            ("2\n1\n", "2\n", Some(FirstBlockOnly)),
            ("2\n1\n3\n", "2\n1\n", None),
            ("1\n2\n3\n4\n5\n", "1\n", None),
            ("1 2 6\n", "6\t2\t1", Some(Reversed)),
            ("1 2 6\n", "2 1 6\n", None),
            ("1 2\n", "2 1\n", None),
            ("3\n", "", None),
        ] {
            assert_eq!(
                super::find(b"a\nb\nc\n", answer.as_bytes(), output.as_bytes()),
                expected,
                "{output:?}"
            );
        }
        assert_eq!(super::find(b"a\nb", b"2\n1\n", b"2\n"), None);
    }
}
