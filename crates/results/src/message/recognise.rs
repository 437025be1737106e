//! The migration of results that were stored without their translations, as release 0.1.0 did.

use super::{Message, Phrase, words};

/// A form with fewer letters of its own, such as `{verdict} on {test}`, fits much by chance.
const TELLING: usize = 8;
/// No message is longer, though what a program prints can be.
const LONGEST: usize = 2000;

impl Message {
    /// The message that reads so in English; else the text as it is.
    pub fn recognised(english: &str) -> Self {
        recognise(english).unwrap_or_else(|| Self::verbatim(english))
    }
}

fn recognise(english: &str) -> Option<Message> {
    let fitting = words::CATALOGUE.iter().filter(|_| english.len() < LONGEST);
    let fitting = fitting.filter_map(|phrase| Some((phrase, gaps(phrase, english)?)));
    // Of two forms, the one that starts sooner holds the other in a gap.
    let start = |phrase: &Phrase| phrase.forms[0].starts_with('{');
    let (phrase, gaps) = fitting.min_by_key(|(it, gaps)| (start(it), gaps.concat().len()))?;
    let inner: Vec<_> = gaps.iter().map(|gap| recognise(gap)).collect();
    let own = english.len() - gaps.concat().len();
    let tells = gaps.iter().zip(&inner).any(|(gap, it)| it.is_some() && gap.len() > TELLING);
    (own >= TELLING || gaps.is_empty() || tells).then(|| {
        let gaps = gaps.iter().zip(inner).map(|(gap, it)| it.unwrap_or(Message::verbatim(gap)));
        phrase.with(gaps.collect::<Vec<_>>())
    })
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
            Message::verbatim("main.c:1:1: error: stray x on y (here)"),
            Message::verbatim("it fails on input"),
        ] {
            let again = Message::recognised(&message.to_string());
            assert_eq!(Locale::Chinese.say(again), Locale::Chinese.say(message));
        }
    }
}
