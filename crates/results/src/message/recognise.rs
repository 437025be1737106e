//! The migration of results that were stored without their translations, as release 0.1.0 did.

use super::{Message, Phrase, words};

/// A form with fewer letters of its own, such as `{verdict} on {test}`, fits much by chance.
const TELLING: usize = 8;
/// No message is longer, though what a program prints can be.
const LONGEST: usize = 2000;

/// Messages nest no deeper, and each level multiplies the forms to try.
const DEEPEST: usize = 5;

impl Message {
    /// The message that reads so in English; else the text as it is.
    pub fn recognised(english: &str) -> Self {
        recognise(english, DEEPEST).0
    }
}

/// The reading that accounts for the most of the text, and for how many bytes.
fn recognise(english: &str, depth: usize) -> (Message, usize) {
    let forms = words::CATALOGUE.iter().filter(|_| depth > 0 && english.len() < LONGEST);
    let readings = forms.filter_map(|phrase| {
        let gaps = gaps(phrase, english)?;
        let own = english.len() - gaps.concat().len();
        let (inner, known): (Vec<_>, Vec<_>) =
            gaps.iter().map(|gap| recognise(gap, depth - 1)).unzip();
        let (is_telling, known) = (own >= TELLING || gaps.is_empty(), known.iter().sum::<usize>());
        let bytes = known + if is_telling { own } else { 0 };
        (is_telling || known > TELLING).then(|| (phrase.with(inner), bytes, own))
    });
    let best = readings.max_by_key(|&(_, bytes, own)| (bytes, own));
    best.map_or_else(|| (Message::verbatim(english), 0), |(message, bytes, _)| (message, bytes))
}

/// What stands in each gap, if the text has the phrase's form.
fn gaps<'t>(phrase: &Phrase, text: &'t str) -> Option<Vec<&'t str>> {
    let mut around = phrase.forms[0].split(['{', '}']).step_by(2);
    let rest = text.strip_prefix(around.next()?)?;
    let Some(end) = around.clone().last() else { return rest.is_empty().then(Vec::new) };
    let (mut rest, mut gaps) = (rest.strip_suffix(end)?, Vec::new());
    for between in around.take(phrase.gaps.len() - 1) {
        let (gap, after) = rest.split_once(between)?;
        gaps.push(gap);
        rest = after;
    }
    gaps.push(rest);
    Some(gaps)
}

#[cfg(test)]
mod tests {
    use crate::{Locale, Message, words};

    #[test]
    fn every_sentence_is_recognised_by_itself_and_as_the_meaning_of_a_crash() {
        // No meaning has a bracket of its own.
        let is_plain = |form: &str| form.len() > 20 && !form.contains(['{', '(']);
        for phrase in words::CATALOGUE.iter().filter(|it| is_plain(it.forms[0])) {
            for message in [phrase.with([]), words::crash(phrase.with([]), "E: a or b (c)")] {
                let again = Message::recognised(&message.to_string());
                assert_eq!(Locale::Chinese.say(again), Locale::Chinese.say(message));
            }
        }
    }

    #[test]
    fn messages_within_messages_are_recognised_and_other_text_is_not() {
        for message in [
            words::at_line(
                3,
                words::wrong_layout(words::differs("\"1 on 2\"", words::empty_line())),
            ),
            words::crash(words::key_error(), "KeyError: 'input'"),
            words::in_a_thread(words::crash(words::crashed(), "E (x)")),
            words::says(words::checker(), "wrong answer: 1 or 2"),
            words::forbidden_in(7, "a.py", "sort"),
            words::idle(300),
            words::on_test("secret/1", words::crash(words::segmentation_fault(), "SIGSEGV")),
            words::crash(words::bad_division(), "SIGFPE"),
            Message::verbatim("main.c:1:1: error: stray x on y (here)"),
            Message::verbatim("it fails on input"),
        ] {
            let again = Message::recognised(&message.to_string());
            assert_eq!(Locale::Chinese.say(again), Locale::Chinese.say(message));
        }
    }
}
