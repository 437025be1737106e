//! What students read: an ID with arguments, which is put into a language last.
//!
//! The words are in `messages/`, from which the build makes [`words`]. A plain string never becomes
//! a [`Message`] by itself, so no English can reach a student's page untranslated by accident.
//!
//! ```
//! use rookery_results::{Locale, words};
//!
//! let message = words::at_line(3, words::no_output("\"7\""));
//! assert_eq!(message.to_string(), "line 3: no output; expected \"7\"");
//! assert_eq!(Locale::Chinese.say(&message), "第 3 行：没有输出；应为 \"7\"");
//! ```

mod recognise;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A function for each message, which takes what stands in its gaps.
pub mod words {
    use super::{Gap, Message, Phrase};

    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

/// The `language` of a course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Locale {
    #[default]
    #[serde(rename = "en")]
    English,
    /// In simplified characters.
    #[serde(rename = "zh")]
    Chinese,
}

/// It prints in English, and two are equal if they print alike. The default is empty.
// A large class has half a million, so it is one word, and equal programs share theirs.
#[derive(Clone, Default)]
pub struct Message(Option<Arc<Content>>);

enum Content {
    Phrase(&'static Phrase, Box<[Message]>),
    Verbatim(Box<str>),
    /// From stored results: in English, and in the language of their course.
    Stored(Box<[String; 2]>),
}

struct Phrase {
    id: &'static str,
    gaps: &'static [&'static str],
    /// By [`Locale`].
    forms: [&'static str; 2],
}

/// What can stand in a gap: another message, or a name or a figure, which stays as it is.
pub trait Gap {
    fn message(self) -> Message;
}

impl Gap for Message {
    fn message(self) -> Message {
        self
    }
}

impl<T: Gap + Clone> Gap for &T {
    fn message(self) -> Message {
        self.clone().message()
    }
}

macro_rules! verbatim {
    ($($type:ty),*) => { $(impl Gap for $type {
        fn message(self) -> Message {
            Message::verbatim(self)
        }
    })* };
}

verbatim!(&str, String, i32, u32, u64, u128, usize, f64, bytesize::ByteSize);
verbatim!(crate::ProblemId, crate::TestName);

impl Locale {
    /// Its code in HTML.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    pub fn say(self, message: impl AsRef<Message>) -> String {
        let mut text = String::new();
        let _ = message.as_ref().write(self, &mut text);
        text
    }

    /// The words of the message with this ID, with their `{gaps}`, for a script that fills them.
    pub fn form(self, id: &str) -> Option<&'static str> {
        Phrase::named(id).map(|phrase| phrase.forms[self as usize])
    }
}

impl Message {
    /// Text that is the same in every language: a tool's or a person's own words, or a teacher's
    /// message, which is in English.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        let text = Some(text.to_string()).filter(|text| !text.is_empty());
        Self(text.map(|text| Arc::new(Content::Verbatim(text.into()))))
    }

    /// One that was put into English, and into its course's language, when results were stored.
    pub fn stored(english: String, translated: String) -> Self {
        Self(Some(Arc::new(Content::Stored(Box::new([english, translated])))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn write(&self, locale: Locale, out: &mut dyn fmt::Write) -> fmt::Result {
        match self.0.as_deref() {
            None => Ok(()),
            Some(Content::Verbatim(text)) => out.write_str(text),
            Some(Content::Stored(both)) => {
                out.write_str(&both[usize::from(locale != Locale::English)])
            }
            Some(Content::Phrase(phrase, gaps)) => {
                for (at, piece) in phrase.forms[locale as usize].split(['{', '}']).enumerate() {
                    match phrase.gaps.iter().position(|name| at % 2 == 1 && *name == piece) {
                        Some(gap) => gaps[gap].write(locale, out)?,
                        None => out.write_str(piece)?,
                    }
                }
                Ok(())
            }
        }
    }
}

impl Phrase {
    fn named(id: &str) -> Option<&'static Self> {
        let at = words::CATALOGUE.binary_search_by_key(&id, |phrase| phrase.id);
        at.ok().map(|at| &words::CATALOGUE[at])
    }

    fn with(&'static self, gaps: impl Into<Box<[Message]>>) -> Message {
        Message(Some(Arc::new(Content::Phrase(self, gaps.into()))))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Locale::English, f)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string().fmt(f)
    }
}

impl AsRef<Self> for Message {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Message {}

impl Hash for Message {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

/// In the cache, and in a language's data. Stored results hold words, and no ID.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "invalid type, expected a string")]
enum Written {
    Verbatim(String),
    Phrase {
        id: String,
        #[serde(default)]
        gaps: Vec<Message>,
    },
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Some(Content::Phrase(phrase, gaps)) = self.0.as_deref() else {
            return out.collect_str(self);
        };
        Written::Phrase { id: phrase.id.to_owned(), gaps: gaps.to_vec() }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Written::deserialize(input)? {
            Written::Verbatim(text) => Ok(Self::verbatim(text)),
            Written::Phrase { id, gaps } => match Phrase::named(&id) {
                Some(phrase) if phrase.gaps.len() == gaps.len() => Ok(phrase.with(gaps)),
                _ => Err(D::Error::custom(format_args!("there is no message `{id}`"))),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_translation_is_left_in_english() {
        for Phrase { id, forms: [_, chinese], .. } in words::CATALOGUE {
            assert!(!chinese.is_ascii(), "{id}");
        }
    }

    #[test]
    fn a_students_text_stays_as_it_is_through_the_cache() {
        let message = words::at_line(3, words::differs("{got}", "Accepted"));
        let cached = serde_json::from_str(&serde_json::to_string(&message).unwrap()).unwrap();
        for message in [message, cached] {
            assert_eq!(Locale::Chinese.say(message), "第 3 行：应为 {got}，实际为 Accepted");
        }
    }
}
