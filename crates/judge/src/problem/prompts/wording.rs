//! The words that a problem's answers are made of. Case is ignored, and all numbers are one word.
//! So are all words that an answer takes from its input, as `Ann` in `Ann passed`.

use std::collections::HashSet;

use crate::machine::cache::Key;

/// A word or a line, as a hash that is the same on every machine.
pub(super) type Shape = u64;

/// Of a longer word only the start is looked at.
const LONGEST_WORD: usize = 256;
const NUMBER: u8 = b'0';

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
enum Fact {
    Word(Shape),
    /// One follows the other, perhaps on the next line.
    Pair(Shape, Shape),
    StartsALine(Shape),
    EndsALine(Shape),
    Line(Shape),
    /// A line with words from the input, whichever those are.
    Form(Shape),
    /// An answer that has no word.
    Nothing,
}

#[derive(Default)]
pub(super) struct Wording(HashSet<Fact>);

impl Wording {
    fn of(text: &[u8]) -> Self {
        let mut wording = Self::default();
        wording.learn(text);
        wording
    }

    pub(super) fn learn(&mut self, text: &[u8]) {
        let mut last = None;
        for line in text.split(|&byte| byte == b'\n').filter(|line| !is_blank(line)) {
            for (index, (_, word)) in words(line).enumerate() {
                self.0.insert(Fact::Word(word));
                self.0.extend((index == 0).then_some(Fact::StartsALine(word)));
                self.0.extend(last.replace(word).map(|last| Fact::Pair(last, word)));
            }
            self.0.extend(last.map(Fact::EndsALine));
            self.0.insert(Fact::Line(shape_of_line(line)));
        }
        self.0.extend(last.is_none().then_some(Fact::Nothing));
    }

    pub(super) fn learn_test(&mut self, input: &[u8], answer: &[u8]) {
        self.learn(answer);
        let given = runs_of(input);
        let forms = answer.split(|&byte| byte == b'\n').filter_map(|line| form_of(line, &given));
        self.0.extend(forms.map(Fact::Form));
    }

    pub(super) fn key(&self) -> Key {
        let mut facts: Vec<_> = self.0.iter().collect();
        facts.sort_unstable();
        Key::of(&facts)
    }
}

/// One test, with the wording of every answer.
pub(crate) struct Known<'a> {
    pub(crate) input: Vec<u8>,
    pub(crate) answer: Vec<u8>,
    stored: &'a Wording,
    /// It adds to that only for a test that is not stored.
    own: Wording,
    given: Wording,
    given_runs: HashSet<Shape>,
}

impl<'a> Known<'a> {
    pub(super) fn new(stored: &'a Wording, input: Vec<u8>, answer: Vec<u8>) -> Self {
        let mut own = Wording::default();
        own.learn_test(&input, &answer);
        Self { stored, own, given: Wording::of(&input), given_runs: runs_of(&input), input, answer }
    }

    fn has(&self, fact: Fact) -> bool {
        self.stored.0.contains(&fact) || self.own.0.contains(&fact)
    }

    /// Whether some answer has such a line.
    pub(super) fn is_a_line(&self, text: &[u8]) -> bool {
        self.has(Fact::Line(shape_of_line(text)))
            || form_of(text, &self.given_runs).is_some_and(|it| self.has(Fact::Form(it)))
    }

    pub(super) fn starts_a_line(&self, text: &[u8]) -> bool {
        words(text).next().is_some_and(|(_, word)| self.has(Fact::StartsALine(word)))
    }

    pub(super) fn ends_a_line(&self, text: &[u8]) -> bool {
        words(text).last().is_some_and(|(_, word)| self.has(Fact::EndsALine(word)))
    }

    /// Where the first word or pair of words starts that no answer has.
    pub(super) fn misfit(&self, text: &[u8]) -> Option<usize> {
        misfit(text, |fact| self.has(fact))
    }

    /// Whether it is a stretch of the input, as what a filter lets through is.
    pub(super) fn is_an_echo(&self, text: &[u8]) -> bool {
        misfit(text, |fact| self.given.0.contains(&fact)).is_none()
    }

    /// Whether it has lines, and all are like an answer's, so that no wait could make a prompt of one.
    pub(crate) fn has_only_answers(&self, text: &[u8]) -> bool {
        let mut lines = text.split(|&byte| byte == b'\n');
        !is_blank(text) && lines.all(|line| is_blank(line) || self.is_a_line(line))
    }

    /// Whether all of it is worded as answers are, so that it might be right for some test.
    pub(crate) fn could_be_an_answer(&self, text: &[u8]) -> bool {
        if is_blank(text) { self.has(Fact::Nothing) } else { self.misfit(text).is_none() }
    }
}

fn misfit(text: &[u8], has: impl Fn(Fact) -> bool) -> Option<usize> {
    let mut last = None;
    words(text).find_map(|(at, word)| match last.replace((at, word)) {
        None => (!has(Fact::Word(word))).then_some(at),
        Some((at, last)) => (!has(Fact::Pair(last, word))).then_some(at),
    })
}

pub(super) fn is_blank(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_whitespace)
}

/// A row of numbers is the same however long it is.
pub(super) fn shape_of_line(line: &[u8]) -> Shape {
    let mut shapes: Vec<_> = words(line).map(|(_, word)| word).collect();
    shapes.dedup_by(|next, last| next == last && *last == hash([NUMBER]));
    hash(shapes.into_iter().flat_map(u64::to_le_bytes))
}

/// The runs of letters, and what lies between them.
fn runs(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_a_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let words = text.split(u8::is_ascii_whitespace);
    words.flat_map(move |word| word.chunk_by(move |a, b| is_a_letter(a) == is_a_letter(b)))
}

fn runs_of(input: &[u8]) -> HashSet<Shape> {
    runs(input)
        .filter(|run| run[0].is_ascii_alphabetic() || !run[0].is_ascii())
        .map(shape_of_word)
        .collect()
}

/// `None` unless the line has both words that are `given` and others.
fn form_of(line: &[u8], given: &HashSet<Shape>) -> Option<Shape> {
    let mut shapes: Vec<_> =
        runs(line).map(shape_of_word).map(|it| (!given.contains(&it)).then_some(it)).collect();
    shapes.dedup_by(|next, last| next.is_none() && last.is_none());
    let is_mixed = shapes.contains(&None) && shapes.len() > 1;
    is_mixed.then(|| hash(shapes.into_iter().flat_map(|it| it.unwrap_or(0).to_le_bytes())))
}

/// Each with its place. The end of a long word is sought only when the next one is asked for.
fn words(text: &[u8]) -> impl Iterator<Item = (usize, Shape)> {
    let starts = (0..text.len()).filter(|&at| {
        !text[at].is_ascii_whitespace() && (at == 0 || text[at - 1].is_ascii_whitespace())
    });
    starts.map(|at| {
        let rest = text[at..].iter().take(LONGEST_WORD);
        let length = rest.take_while(|byte| !byte.is_ascii_whitespace()).count();
        (at, shape_of_word(&text[at..at + length]))
    })
}

fn shape_of_word(word: &[u8]) -> Shape {
    let is_number = str::from_utf8(word).is_ok_and(|text| text.parse::<f64>().is_ok())
        && word.last().is_some_and(|&it| it != b'.');
    if is_number {
        return hash([NUMBER]);
    }
    let runs = word.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    hash(runs.map(|run| if run[0].is_ascii_digit() { NUMBER } else { run[0].to_ascii_lowercase() }))
}

/// FNV-1a.
fn hash(bytes: impl IntoIterator<Item = u8>) -> Shape {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
