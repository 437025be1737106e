//! What is compared of a program, and the words that two share and their class does not.

use rustc_hash::FxHashSet;

use super::channels::Channel;
use super::stream::{GIVEN_RUN, Given, Stream, grams, hash};
use super::words::{self, Word};
use super::{Program, helpers};
use crate::read::{Code, Kind};

/// How many of each kind are given.
const MOST: usize = 12;

/// What a person would cite, the rarest and longest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SharedWords {
    /// Names that the authors chose.
    pub names: Vec<String>,
    /// Strings, with their quotes.
    pub strings: Vec<String>,
    /// Comments, as the first program has them.
    pub comments: Vec<String>,
}

/// What is compared of one program.
pub struct Fingerprint {
    /// By channel, in order and without repeats.
    pub(super) grams: [Vec<u32>; Channel::ALL.len()],
    /// For each of those, whether only its helpers have it.
    pub(super) in_helpers: [Vec<bool>; Channel::ALL.len()],
    pub(super) helpers_weight: f32,
    /// The hashes of its [words](words::all), likewise.
    pub(super) words: Vec<u32>,
    /// The grams of its shape as they follow each other, in the normal form and as it is written.
    pub(super) normal_order: Vec<u32>,
    pub(super) written_order: Vec<u32>,
    /// The same for programs that differ only in their spacing.
    pub(super) words_alone: u64,
    tokens: usize,
}

impl Fingerprint {
    /// That of what is the author's own in `program`.
    pub fn new(program: &Program<'_>, given: &Given) -> Self {
        let stream = Stream::new(program, given);
        let own = |mut grams: Vec<(u32, bool)>| {
            grams.sort_unstable_by_key(|it| u64::from(it.0) << 1 | u64::from(it.1));
            grams.dedup_by_key(|it| it.0);
            grams.retain(|it| !given.grams.contains(&it.0));
            grams
        };
        let hashes = |grams: &Vec<(u32, bool)>| Vec::from_iter(grams.iter().map(|it| it.0));
        let grams = Channel::ALL.map(|channel| channel.grams(&stream));
        let [normal_order, written_order] =
            [Channel::Shape, Channel::Whole].map(|channel| hashes(&grams[channel as usize]));
        let grams = grams.map(own);
        let mut files: Vec<_> = stream.files.iter().map(without_spacing).collect();
        files.sort_unstable();
        Self {
            normal_order,
            written_order,
            words_alone: hash(files),
            grams: grams.each_ref().map(hashes),
            in_helpers: grams.each_ref().map(|own| own.iter().map(|it| it.1).collect()),
            helpers_weight: helpers::weight(&stream),
            words: hashes(&own(words::all(&stream).map(|word| (word.hash, false)).collect())),
            tokens: stream.written.iter().map(Vec::len).sum(),
        }
    }

    /// How many of its tokens are the author's own.
    pub fn tokens(&self) -> usize {
        self.tokens
    }
}

/// Python's indentation is told by the statements in which each token lies.
fn without_spacing(code: &Code<'_>) -> u64 {
    let tokens = code.tokens.iter().map(|it| (code.text_of(it), code.unit_of(it).parent));
    let comments = code.comments.iter().flat_map(|it| code.text_of(it).split_whitespace());
    hash((Vec::from_iter(tokens), String::from_iter(comments)))
}

impl Given {
    /// Adds one file, or one program.
    pub fn add(&mut self, program: &Program<'_>) {
        let stream = Stream::new(program, &Self::default());
        for marks in &stream.written {
            let shapes: Vec<_> = marks.iter().map(|mark| mark.shape).collect();
            self.runs.extend(grams(&shapes, GIVEN_RUN, 0));
            let names = marks.iter().filter(|mark| mark.kind == Kind::Name);
            self.names.extend(names.map(|mark| stream.word(mark).to_owned()));
        }
        self.grams.extend(words::all(&stream).map(|word| word.hash));
        // The student's own code may bring any part of it to life.
        for stream in [stream, Stream::read(program, &Self::default(), true)] {
            self.grams.extend(Channel::ALL.iter().flat_map(|it| it.grams(&stream)).map(|it| it.0));
        }
    }
}

/// The words of `program` that `other` has too, and at most one in twenty of the rest, but for
/// customary names. `class` holds both of them.
pub fn shared_words(
    program: &Program<'_>,
    other: &Fingerprint,
    class: &[Fingerprint],
    given: &Given,
) -> SharedWords {
    let has = |print: &Fingerprint, word: &Word<'_>| print.words.binary_search(&word.hash).is_ok();
    let (stream, mut seen) = (Stream::new(program, given), FxHashSet::default());
    let shared = words::all(&stream)
        .filter(|word| has(other, word) && seen.insert(word.hash) && !word.is_customary())
        .take(2000);
    let counted = shared.map(|word| (class.iter().filter(|it| has(it, &word)).count(), word));
    let mut rare: Vec<_> = counted.filter(|(count, _)| *count <= 2 + class.len() / 20).collect();
    rare.sort_by_key(|(count, word)| (*count, usize::MAX - word.text.len(), word.text));
    let of_kind = |kind: Kind| {
        let words = rare.iter().filter(|(_, word)| word.kind == kind);
        words.take(MOST).map(|(_, word)| word.text.chars().take(200).collect()).collect()
    };
    SharedWords {
        names: of_kind(Kind::Name),
        strings: of_kind(Kind::Text),
        comments: of_kind(Kind::Comment),
    }
}
