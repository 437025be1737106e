//! Who handed in each folder of a Gradescope export.

use std::collections::BTreeMap;

use rookery_course::Stamp;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::ScanError;

/// The file that lies beside the `submission_N` folders.
pub(super) const METADATA: &str = "submission_metadata.yml";
/// Its most bytes. It holds the results of every earlier attempt too.
pub(super) const LARGEST: u64 = 256 << 20;

/// Any of these may be empty.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Submitter {
    pub(super) name: String,
    pub(super) sid: String,
    pub(super) email: String,
}

/// What is said of one folder.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) submitters: Vec<Submitter>,
    pub(super) created: Stamp,
}

/// By the name of their folder.
pub(super) type Submitters = BTreeMap<String, Entry>;

/// Takes `FOLDER: {:submitters: [{:name, :sid, :email}], :created_at}`, and keeps nothing else in memory.
pub(super) fn submitters(yaml: &str) -> Result<Submitters, ScanError> {
    /// A mapping or a list that is open, with the key whose value is being read.
    struct Open {
        is_mapping: bool,
        key: Option<String>,
    }
    let (mut found, mut open) = (Submitters::new(), Vec::<Open>::new());
    let mut parser = Parser::new_from_str(yaml);
    loop {
        let event = parser.next_token()?.0;
        let key = |depth: usize| open.get(depth).and_then(|it| it.key.as_deref());
        let folder = key(0).filter(|_| key(1) == Some(":submitters"));
        match (&event, open.len(), folder) {
            (Event::MappingStart(..), 3, Some(folder)) => {
                found.entry(folder.to_owned()).or_default().submitters.push(Submitter::default());
            }
            (_, 2, _) if key(1) == Some(":created_at") => {
                let entry = found.entry(key(0).unwrap_or_default().to_owned()).or_default();
                entry.created = match &event {
                    Event::Scalar(text, ..) => Stamp::of(text),
                    _ => Stamp::Unreadable,
                };
            }
            (Event::Scalar(text, _, _, None), 4, Some(folder)) if text != "~" && text != "null" => {
                let submitter = found.get_mut(folder).and_then(|entry| entry.submitters.last_mut());
                match (submitter, key(3)) {
                    (Some(submitter), Some(":name")) => submitter.name = text.trim().to_owned(),
                    (Some(submitter), Some(":sid")) => submitter.sid = text.trim().to_owned(),
                    (Some(submitter), Some(":email")) => submitter.email = text.trim().to_owned(),
                    _ => {}
                }
            }
            _ => {}
        }
        let finished = match event {
            Event::StreamEnd => return Ok(found),
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push(Open { is_mapping: matches!(event, Event::MappingStart(..)), key: None });
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => open.pop().map(|_| String::new()),
            Event::Scalar(text, ..) => Some(text),
            Event::Alias(_) => Some(String::new()),
            _ => None,
        };
        // In a mapping, keys and values take turns.
        if let (Some(text), Some(parent)) = (finished, open.last_mut().filter(|it| it.is_mapping)) {
            parent.key = if parent.key.is_none() { Some(text) } else { None };
        }
    }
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
}
