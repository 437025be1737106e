//! The language of what students read.
//!
//! Every message is written in English, and looked up in `messages/` for another language. So
//! results hold no language's text but English, and a message that is missing is still read.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The `language` of a course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Locale {
    /// `en`.
    #[default]
    #[serde(rename = "en")]
    English,
    /// `zh`, in simplified characters.
    #[serde(rename = "zh")]
    Chinese,
}

struct Catalogue {
    messages: BTreeMap<String, String>,
    /// Those with gaps, the ones with most words of their own first.
    forms: Vec<(String, String)>,
}

static CHINESE: LazyLock<Catalogue> = LazyLock::new(|| {
    let messages: BTreeMap<String, String> =
        toml::from_str(include_str!("../messages/zh.toml")).expect("the messages are valid");
    let mut forms: Vec<_> = messages.clone().into_iter().filter(|it| it.0.contains('{')).collect();
    forms.sort_by_key(|(form, _)| std::cmp::Reverse(pieces(form).0.concat().len()));
    Catalogue { messages, forms }
});

impl Locale {
    /// Its code in HTML.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// Each English message with its own.
    pub fn messages(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let messages = self.catalogue().into_iter().flat_map(|it| &it.messages);
        messages.map(|(english, own)| (english.as_str(), own.as_str()))
    }

    /// An English message in this language; as it is, if there is none like it.
    pub fn say(self, english: impl Display) -> String {
        let english = english.to_string();
        let Some(catalogue) = self.catalogue() else { return english };
        let filled = |(form, own): &(String, String)| Some(fill(own, &self.gaps(form, &english)?));
        let known = catalogue.messages.get(&english).cloned();
        known.or_else(|| catalogue.forms.iter().find_map(filled)).unwrap_or(english)
    }

    fn catalogue(self) -> Option<&'static Catalogue> {
        (self == Self::Chinese).then(|| &*CHINESE)
    }

    /// What stands in each gap of `form`, if `text` has that form.
    fn gaps(self, form: &str, text: &str) -> Option<Vec<String>> {
        let (words, kinds) = pieces(form);
        let mut rest = text.strip_prefix(words[0])?.strip_suffix(words[kinds.len()])?;
        let mut gaps = Vec::new();
        for next in &words[1..kinds.len()] {
            let (gap, after) = rest.split_once(next)?;
            gaps.push(gap);
            rest = after;
        }
        gaps.push(rest);
        let said = |(gap, kind): (&str, &str)| match kind {
            "#" => gap.starts_with(|c: char| c.is_ascii_digit()).then(|| gap.to_owned()),
            "~" if gap.len() < 2000 => Some(self.say(gap)),
            _ => Some(gap.to_owned()),
        };
        gaps.into_iter().zip(kinds).map(said).collect()
    }
}

/// The words around the gaps, and what is inside the braces of each.
fn pieces(form: &str) -> (Vec<&str>, Vec<&str>) {
    let all = || form.split(['{', '}']);
    (all().step_by(2).collect(), all().skip(1).step_by(2).collect())
}

fn fill(form: &str, gaps: &[String]) -> String {
    let (words, numbers) = pieces(form);
    let gap = |number: &&str| number.parse().ok().and_then(|at: usize| gaps.get(at - 1));
    let gaps = numbers.iter().map(|number| gap(number).map_or("", String::as_str)).chain([""]);
    words.into_iter().zip(gaps).flat_map(|(word, gap)| [word, gap]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CauseKind, Verdict};

    #[test]
    fn every_gap_is_filled_and_every_verdict_and_cause_is_there() {
        for (english, own) in Locale::Chinese.messages() {
            let mut numbers: Vec<usize> =
                pieces(own).1.iter().map(|it| it.parse().unwrap()).collect();
            numbers.sort_unstable();
            assert_eq!(numbers, (1..=pieces(english).1.len()).collect::<Vec<_>>(), "{english}");
        }
        let causes = CauseKind::ALL.iter().map(|kind| kind.sentence());
        for english in causes.chain(Verdict::ALL.map(Verdict::name)) {
            assert!(!Locale::Chinese.say(english).is_ascii(), "{english}");
        }
    }

    #[test]
    fn a_message_within_a_message_is_translated_and_a_students_text_is_not() {
        let said = Locale::Chinese.say("line 3: expected \"{1}\", got \"Accepted\"");
        assert_eq!(said, "第 3 行：应为 \"{1}\"，实际为 \"Accepted\"");
        assert_eq!(Locale::Chinese.say("nothing like it"), "nothing like it");
    }
}
