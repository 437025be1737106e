//! What students read, in the language of the course, so that `merge` can make their pages again.

use std::collections::BTreeMap;

use rookery_results::{Locale, Message, Results};
use serde::{Deserialize, Serialize};

/// By the English. It holds words and no IDs, so a later release may change any message.
#[derive(Serialize, Deserialize)]
pub(super) struct Translations(BTreeMap<String, String>);

impl Translations {
    /// `None` for a course in English.
    pub(super) fn of(results: &Results) -> Option<Self> {
        let both = results.messages().map(|it| (it.to_string(), results.locale.say(it)));
        let translated = both.filter(|(english, own)| english != own);
        (results.locale != Locale::English).then(|| Self(translated.collect()))
    }
}

/// Gives the messages of results that were just read their other language.
pub(super) fn restore(results: &mut Results, stored: Option<Translations>) {
    let locale = results.locale;
    for message in results.messages_mut().filter(|_| locale != Locale::English) {
        let english = message.to_string();
        match stored.as_ref().map(|stored| stored.0.get(&english)) {
            Some(Some(own)) => *message = Message::stored(english, own.clone()),
            Some(None) => {}
            None => *message = Message::recognised(&english),
        }
    }
}
