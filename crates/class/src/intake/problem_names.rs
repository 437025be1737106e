//! Finding the name of a problem in the name of a file or folder.

use std::collections::HashMap;
use std::ops::Range;

use rookery_course::{Problem, fold};
use rookery_results::ProblemId;

/// Every ID and alias of the course.
pub(super) struct ProblemNames<'a> {
    exact: HashMap<String, &'a ProblemId>,
    /// By letters and digits alone, so that `PlacementCount.java` is found too.
    loose: HashMap<String, Vec<&'a ProblemId>>,
    longest: usize,
}

/// A place in a text that names a problem.
#[derive(Clone, Debug)]
pub(super) struct Mention<'a> {
    pub(super) problem: &'a ProblemId,
    pub(super) at: Range<usize>,
}

impl<'a> ProblemNames<'a> {
    pub(super) fn new(problems: &'a [Problem]) -> Self {
        let mut names = Self { exact: HashMap::new(), loose: HashMap::new(), longest: 0 };
        for problem in problems {
            for name in problem.names() {
                names.exact.insert(fold(name), &problem.id);
                let mut key = String::new();
                words(name).into_iter().for_each(|word| append(&mut key, &name[word]));
                names.longest = names.longest.max(key.len());
                names.loose.entry(key).or_default().push(&problem.id);
            }
        }
        // Problems of different homeworks may share an alias, which then names neither for sure.
        names.exact.retain(|name, _| problems.iter().filter(|it| it.answers_to(name)).count() == 1);
        names.exact.extend(problems.iter().map(|problem| (fold(problem.id.as_str()), &problem.id)));
        names
    }

    /// The problem whose name is all of `text`.
    pub(super) fn whole(&self, text: &str) -> Option<&'a ProblemId> {
        match &self.mentions(text)[..] {
            [only] if only.at == (0..text.len()) => Some(only.problem),
            _ => None,
        }
    }

    /// The names in `text`, from left to right, without those that are part of a longer one.
    pub(super) fn mentions(&self, text: &str) -> Vec<Mention<'a>> {
        if let Some(problem) = self.exact.get(&fold(text)) {
            return vec![Mention { problem, at: 0..text.len() }];
        }
        let words = words(text);
        let mut found: Vec<Mention> = Vec::new();
        for (index, first) in words.iter().enumerate() {
            let mut key = String::new();
            for last in &words[index..] {
                append(&mut key, &text[last.clone()]);
                if key.len() > self.longest {
                    break;
                }
                let at = first.start..last.end;
                // A problem called `1` or `a` is not meant by `student-1` or `a-star`.
                if key.len() >= 3 || stands_apart(text, &at) {
                    let problems = self.loose.get(&key).into_iter().flatten();
                    found.extend(problems.map(|problem| Mention { problem, at: at.clone() }));
                }
            }
        }
        let is_inside = |inner: &Range<usize>, outer: &Range<usize>| {
            inner != outer && outer.start <= inner.start && inner.end <= outer.end
        };
        let mut kept = found.clone();
        kept.retain(|mention| !found.iter().any(|other| is_inside(&mention.at, &other.at)));
        kept.dedup_by(|a, b| a.problem == b.problem && a.at == b.at);
        kept
    }
}

fn stands_apart(text: &str, at: &Range<usize>) -> bool {
    let neighbours = [text[..at.start].chars().next_back(), text[at.end..].chars().next()];
    neighbours.into_iter().flatten().all(|c| c == '_' || c == ' ')
}

/// Runs of letters and runs of digits. Chinese has no spaces, so each character is a word.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let is_letter = |c: char| c.is_alphabetic() && c < '\u{2e80}';
        let continues = (is_letter(c) && is_letter(previous))
            || (c.is_ascii_digit() && previous.is_ascii_digit());
        match words.last_mut() {
            Some(word) if continues => word.end = at + c.len_utf8(),
            _ if c.is_alphanumeric() => words.push(at..at + c.len_utf8()),
            _ => {}
        }
        previous = c;
    }
    words
}

fn append(key: &mut String, word: &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    // `1-1` is not `11`.
    if key.ends_with(is_digit) && word.starts_with(is_digit) {
        key.push('-');
    }
    // `2808` is OpenJudge's `02808`; but `01` is likelier a student than problem 1.
    let bare = word.trim_start_matches('0');
    let word = if bare.len() >= 3 { bare } else { word };
    key.extend(word.chars().flat_map(char::to_lowercase));
}
