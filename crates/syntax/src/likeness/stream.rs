//! A program's tokens in the order in which they are compared, less the teacher's code.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Program, live};
use crate::read::{Binding, Code, Grammar, Kind, UnitKind};

/// A run of this many tokens in the shape of the teacher's is the teacher's. With fewer, every
/// loop's head would be.
pub(super) const GIVEN_RUN: usize = 20;

/// One token, as the channels see it.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) file: u32,
    pub(super) token: u32,
    pub(super) kind: Kind,
    /// The hash of its text.
    pub(super) text: u64,
    /// That for a keyword or a symbol, and else the hash of its kind.
    pub(super) shape: u64,
    /// Whether it is a name that the author chose, and so can change.
    pub(super) is_chosen: bool,
    pub(super) is_live: bool,
}

/// A program, read. Each function is a stretch of its own, so their order does not matter.
pub(super) struct Stream<'a> {
    pub(super) files: Vec<Code<'a>>,
    pub(super) stretches: Vec<Vec<Mark>>,
}

/// Starter and provided code, which is no evidence of anything.
#[derive(Default)]
pub struct Given {
    pub(super) runs: FxHashSet<u32>,
    /// The names in it, by which a driver reaches a student's functions.
    pub(super) names: FxHashSet<String>,
    pub(super) grams: FxHashSet<u32>,
}

impl Given {
    /// The pieces of a stretch that are not the teacher's.
    fn remove_from(&self, marks: Vec<Mark>) -> Vec<Vec<Mark>> {
        if self.runs.is_empty() {
            return vec![marks];
        }
        let shapes: Vec<_> = marks.iter().map(|mark| mark.shape).collect();
        let (mut pieces, mut from) = (Vec::new(), 0);
        for (at, _) in
            grams(&shapes, GIVEN_RUN, 0).enumerate().filter(|it| self.runs.contains(&it.1))
        {
            pieces.extend((from < at).then(|| marks[from..at].to_vec()));
            from = at + GIVEN_RUN;
        }
        pieces.extend((from < marks.len()).then(|| marks[from..].to_vec()));
        pieces
    }
}

impl<'a> Stream<'a> {
    pub(super) fn new(program: &Program<'a>, given: &Given) -> Self {
        let files: Vec<_> =
            program.files.iter().map(|it| Code::read(program.dialect, it.text)).collect();
        let live = live::units(&files, &given.names);
        let chosen: FxHashSet<_> = (files.iter())
            .flat_map(|code| {
                let is_bound = |it: &&crate::read::Token| {
                    it.binding.is_some_and(|binding| binding != Binding::Label)
                };
                code.tokens.iter().filter(is_bound).map(|token| code.text_of(token))
            })
            .collect();
        let mut stretches = Vec::new();
        for (file, code) in files.iter().enumerate() {
            let (mut own, mut places) = (Vec::<Vec<Mark>>::new(), FxHashMap::default());
            for (index, token) in code.tokens.iter().enumerate() {
                let (word, unit) = (code.text_of(token), code.unit_of(token));
                if unit.kind == UnitKind::Import || is_optional(word) {
                    continue;
                }
                let is_fixed = matches!(token.kind, Kind::Keyword | Kind::Symbol);
                let text = match code.grammar {
                    Some(Grammar::Pascal) => hash(word.to_lowercase()),
                    _ => hash(word),
                };
                let place = *places.entry(unit.owner).or_insert_with(|| {
                    own.push(Vec::new());
                    own.len() - 1
                });
                own[place].push(Mark {
                    file: file as u32,
                    token: index as u32,
                    kind: token.kind,
                    text,
                    shape: if is_fixed { text } else { token.kind as u64 },
                    // Plain tokens do not tell which names are a library's.
                    is_chosen: token.kind == Kind::Name
                        && (code.grammar.is_none() || chosen.contains(word)),
                    is_live: live[file][token.unit as usize],
                });
            }
            stretches.extend(own.into_iter().flat_map(|marks| given.remove_from(marks)));
        }
        Self { files, stretches }
    }

    pub(super) fn word(&self, mark: &Mark) -> &'a str {
        self.files[mark.file as usize].word(mark.token as usize)
    }
}

/// What can be added or left out with no thought.
fn is_optional(word: &str) -> bool {
    matches!(
        word,
        "{" | "}" | "begin" | "public" | "private" | "protected" | "static" | "final" | "const"
    )
}

pub(super) fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// The hash of each run of `length` values; or of them all, if they are fewer. `salt` keeps the
/// channels apart.
pub(super) fn grams(values: &[u64], length: usize, salt: u64) -> impl Iterator<Item = u32> {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let length = length.min(values.len());
    let leaving = ODD.wrapping_pow(length as u32);
    let mut sum = 0u64;
    values.iter().enumerate().filter_map(move |(at, value)| {
        sum = sum.wrapping_mul(ODD).wrapping_add(value.wrapping_add(1));
        if let Some(left) = at.checked_sub(length) {
            sum = sum.wrapping_sub(values[left].wrapping_add(1).wrapping_mul(leaving));
        }
        let mixed = (sum ^ (sum >> 29)).wrapping_add(salt).wrapping_mul(ODD);
        (at + 1 >= length).then_some((mixed >> 32) as u32)
    })
}
