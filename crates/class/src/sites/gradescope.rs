//! Who handed in each folder of a Gradescope export.

use std::collections::BTreeMap;

use rookery_course::Stamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_saphyr::{DuplicateKeyPolicy, MessageFormatter, Tagged, UserMessageFormatter};

/// The file that lies beside the `submission_N` folders.
pub(crate) const METADATA: &str = "submission_metadata.yml";
/// Its most bytes. It holds the results of every earlier attempt too.
pub(crate) const LARGEST: u64 = 256 << 20;
/// Ruby reads an autograder's results as JSON of up to 100 levels.
const DEPTH: usize = 128;

/// Any of these may be empty.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Submitter {
    #[serde(rename = ":name", deserialize_with = "text")]
    pub(crate) name: String,
    #[serde(rename = ":sid", deserialize_with = "text")]
    pub(crate) sid: String,
    #[serde(rename = ":email", deserialize_with = "text")]
    pub(crate) email: String,
}

/// What is said of one folder.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Entry {
    #[serde(rename = ":submitters", deserialize_with = "list")]
    pub(crate) submitters: Vec<Submitter>,
    #[serde(rename = ":created_at", deserialize_with = "stamp")]
    pub(crate) created: Stamp,
}

/// By the name of their folder.
pub(crate) type Submitters = BTreeMap<String, Entry>;

/// Keeps nothing else of the file in memory.
pub(crate) fn submitters(yaml: &str) -> Result<Submitters, String> {
    // The usual budgets are for small files, so these grow with the file. The one on what anchors
    // hold does not, since that stays in memory.
    let most = yaml.len().max(8 << 20);
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_events: 2 * most,
            max_nodes: 2 * most,
            max_total_scalar_bytes: 8 * most,
            max_anchors: most,
            max_aliases: most,
            enforce_alias_anchor_ratio: false,
            max_depth: DEPTH,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: most / 8 },
        // An autograder's results may hold anything, and are not read.
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        merge_keys: serde_saphyr::MergeKeyPolicy::AsOrdinary,
        ignore_binary_tag_for_string: true,
        with_snippet: false,
    };
    let found = serde_saphyr::from_str_with_options(yaml, options).map_err(|error| {
        let line = error.location().map_or(1, |it| it.line());
        let why = UserMessageFormatter.format_message(&error);
        format!("line {line}: this is not valid YAML ({why}); export it again")
    });
    let found: Option<BTreeMap<String, Option<Entry>>> = found?;
    let found = found.into_iter().flatten().filter_map(|(folder, entry)| Some((folder, entry?)));
    Ok(found.filter(|(_, entry)| *entry != Entry::default()).collect())
}

fn list<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Submitter>, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

/// What Ruby has tagged, as it does bytes that are no text, is not what it seems.
fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let Tagged(text, tag) = Tagged::<Option<String>>::deserialize(from)?;
    Ok(text.filter(|_| tag.is_none()).unwrap_or_default().trim().to_owned())
}

fn stamp<'de, D: Deserializer<'de>>(from: D) -> Result<Stamp, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Time {
        Text(String),
        Other(IgnoredAny),
    }
    Ok(if let Time::Text(text) = Time::deserialize(from)? {
        Stamp::of(&text)
    } else {
        Stamp::Unreadable
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_present_submitters_and_not_those_of_earlier_attempts() {
        let yaml = "---\nsubmission_1:\n  :history:\n  - :submitters:\n    - :name: Gone\n  \
                    :submitters:\n  - &1\n    :name: Student One\n    :sid: '007'\n    :email: a@example.org\n  \
                    - :name: Student Two\n    :sid: \n  :results: {tests: [{name: x}], last: *1}\n  \
                    :created_at: 2026-09-21 15:59:07.250000000 Z\n\
                    submission_2:\n  :submitters: []\n";
        let one = Submitter {
            name: "Student One".into(),
            sid: "007".into(),
            email: "a@example.org".into(),
        };
        let two = Submitter { name: "Student Two".into(), ..Submitter::default() };
        let created = Stamp::Instant("2026-09-21T15:59:07.25Z".parse().unwrap());
        let entry = Entry { submitters: vec![one, two], created };
        assert_eq!(submitters(yaml).unwrap(), [("submission_1".into(), entry)].into());
    }

    #[test]
    fn nothing_that_ruby_writes_of_the_results_is_a_fault() {
        let deep = format!("{}{}", "[".repeat(100), "]".repeat(100));
        let yaml = format!(
            "s: !ruby/hash:ActiveSupport::HashWithIndifferentAccess\n  \
             :submitters:\n  - {{:name: !binary /w==, :sid: 007, :email: ~}}\n  \
             :created_at: !ruby/object:ActiveSupport::TimeWithZone\n    utc: &1 2026-09-21 Z\n    time: *1\n  \
             :results:\n    a: !binary |-\n      /w==\n    a: [.nan, 1e999, !ruby/symbol b, ! 'c', {deep}]\n    \
             <<: 1\n    b: [{}]\n\
             t:\n  :submitters:\n  :created_at: ! '2026-09-21 15:59:07 Z'\nu:\n",
            "*1, ".repeat(60_000)
        );
        let found = submitters(&yaml).unwrap();
        let one = Submitter { sid: "007".into(), ..Submitter::default() };
        assert_eq!(found["s"], Entry { submitters: vec![one], created: Stamp::Unreadable });
        assert!(matches!(found["t"].created, Stamp::Instant(_)) && found.len() == 2);
        assert_eq!(submitters("").unwrap(), Submitters::new());
    }

    #[test]
    fn aliases_make_no_bomb() {
        let level =
            |at: usize| format!("  k{at}: &{} [{}]\n", at + 1, format!("*{at}, ").repeat(9));
        let yaml = "s:\n  k: &0 x\n".to_owned() + &(0..8).map(level).collect::<String>();
        assert!(submitters(&yaml).unwrap_err().contains("not valid YAML"));
    }
}
