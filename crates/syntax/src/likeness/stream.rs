//! A program's tokens in the order in which they are compared, less the teacher's code.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::normal::{self, Term};
use super::{Program, live};
use crate::read::{Binding, Code, Grammar, Kind, Token, UnitKind};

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
    /// Whether anything reaches the function or type that it is in.
    pub(super) is_live: bool,
}

/// A program, read. Each function is a stretch of its own, so their order does not matter.
pub(super) struct Stream<'a> {
    pub(super) files: Vec<Code<'a>>,
    /// All its tokens, as they stand.
    pub(super) written: Vec<Vec<Mark>>,
    /// Those that matter, in the [normal] form.
    pub(super) normal: Vec<Vec<Mark>>,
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
    /// By file and token, whether it is the teacher's.
    fn covers(&self, files: &[Code<'_>], stretches: &[Vec<Mark>]) -> Vec<Vec<bool>> {
        let mut all: Vec<_> = files.iter().map(|code| vec![false; code.tokens.len()]).collect();
        for marks in stretches.iter().filter(|_| !self.runs.is_empty()) {
            let shapes: Vec<_> = marks.iter().map(|mark| mark.shape).collect();
            let runs = grams(&shapes, GIVEN_RUN, 0).enumerate();
            for (at, _) in runs.filter(|it| self.runs.contains(&it.1)) {
                for mark in marks[at..].iter().take(GIVEN_RUN) {
                    all[mark.file as usize][mark.token as usize] = true;
                }
            }
        }
        all
    }
}

impl<'a> Stream<'a> {
    pub(super) fn new(program: &Program<'a>, given: &Given) -> Self {
        Self::read(program, given, false)
    }

    pub(super) fn read(program: &Program<'a>, given: &Given, is_all_live: bool) -> Self {
        let files: Vec<_> =
            program.files.iter().map(|it| Code::read(program.dialect, it.text)).collect();
        let mut live = live::units(&files, &given.names);
        live.iter_mut().filter(|_| is_all_live).for_each(|units| units.fill(true));
        let written = files.iter().enumerate().flat_map(|(file, code)| {
            (0..code.tokens.len()).map(move |at| Term {
                source: (file, at),
                place: (file, at),
                word: None,
            })
        });
        let chosen = chosen_names(&files);
        let written = stretches(&files, &chosen, &live, written);
        let normal = stretches(&files, &chosen, &live, normal::terms(&files, &live));
        let is_given = given.covers(&files, &written);
        let [written, normal] = [written, normal].map(|all| {
            let pieces = all.iter().flat_map(|marks| {
                marks.split(|mark| is_given[mark.file as usize][mark.token as usize])
            });
            pieces.filter(|piece| !piece.is_empty()).map(<[_]>::to_vec).collect()
        });
        Self { files, written, normal }
    }

    pub(super) fn word(&self, mark: &Mark) -> &'a str {
        self.files[mark.file as usize].word(mark.token as usize)
    }
}

/// Those that the author chose, and so can change.
fn chosen_names<'a>(files: &[Code<'a>]) -> FxHashSet<&'a str> {
    let is_bound = |it: &&Token| it.binding.is_some_and(|binding| binding != Binding::Label);
    let names =
        files.iter().flat_map(|it| it.tokens.iter().filter(is_bound).map(|own| it.text_of(own)));
    names.collect()
}

/// One for each function and type, and for what lies outside them.
fn stretches(
    files: &[Code<'_>],
    chosen: &FxHashSet<&str>,
    live: &[Vec<bool>],
    terms: impl IntoIterator<Item = Term>,
) -> Vec<Vec<Mark>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for Term { source, place: (file, at), word } in terms {
        let (code, unit) = (&files[source.0], files[file].unit_of(&files[file].tokens[at]));
        let (kind, word) = (code.tokens[source.1].kind, word.unwrap_or(code.word(source.1)));
        if unit.kind == UnitKind::Import || is_optional(word) {
            continue;
        }
        let text = match code.grammar {
            Some(Grammar::Pascal) => hash(word.to_lowercase()),
            _ => hash(word),
        };
        all.entry((file, unit.owner)).or_default().push(Mark {
            file: file as u32,
            token: at as u32,
            kind,
            text,
            shape: if matches!(kind, Kind::Keyword | Kind::Symbol) { text } else { kind as u64 },
            // Plain tokens do not tell which names are a library's.
            is_chosen: kind == Kind::Name && (code.grammar.is_none() || chosen.contains(word)),
            is_live: live[file][unit.owner],
        });
    }
    all.into_values().collect()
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
