//! One form for the many ways of writing one program.
//!
//! It undoes what a copy is disguised with, and what an editor offers as a refactoring. Both sides of
//! a pair are rewritten alike, so a rewriting need not keep a program's meaning.

mod spellings;
mod values;

use std::ops::Range;

use crate::read::{Code, Kind};

/// For each token of a program. No source that parses needs as many.
const MOST_STEPS: usize = 20;

/// One token of the normal form. Each is a file's index and a token's.
pub(super) struct Term {
    pub(super) source: (usize, usize),
    /// Where it stands: for a variable's value, that is where the variable is used.
    pub(super) place: (usize, usize),
    /// What is read in place of its text.
    pub(super) word: Option<&'static str>,
}

#[derive(Clone, PartialEq)]
enum Fate {
    Kept,
    Dropped,
    Respelt(&'static str),
    /// It stands for these tokens of this file.
    Replaced(usize, Range<usize>),
}

/// What is to become of one file.
struct Plan<'a> {
    code: &'a Code<'a>,
    /// By token, as are the rest.
    fates: Vec<Fate>,
    /// For an opening bracket, its closing one. Any other token is its own.
    closers: Vec<usize>,
    /// Where two stretches change places, the first of which starts here: the second.
    swaps: Vec<Option<Range<usize>>>,
    /// Where a statement starts whose value has gone to its uses: its end.
    gaps: Vec<Option<usize>>,
}

/// `live` tells for each file which units matter. The others are left out.
pub(super) fn terms(files: &[Code<'_>], live: &[Vec<bool>]) -> Vec<Term> {
    let mut plans: Vec<_> = files.iter().zip(live).map(|(code, it)| Plan::new(code, it)).collect();
    plans.iter_mut().for_each(Plan::drop_wrappings);
    values::put_in_place(&mut plans);
    plans.iter_mut().for_each(Plan::respell);

    let mut terms = Vec::new();
    let whole = plans.iter().enumerate().rev().map(|(file, it)| (file, 0..it.fates.len(), None));
    let mut to_do: Vec<_> = whole.collect();
    let mut steps = 0..MOST_STEPS * files.iter().map(|it| it.tokens.len() + 1).sum::<usize>();
    while let Some((file, tokens, place)) = steps.next().and(to_do.pop()) {
        let plan = &plans[file];
        for (at, _) in tokens.clone().zip(&mut steps) {
            let rest = |from: usize| (file, from..tokens.end, place);
            if let Some(second) = plan.swaps[at].clone().filter(|it| it.end <= tokens.end) {
                to_do.extend([rest(second.end), (file, at..second.start, place)]);
                to_do.push((file, second, place));
                break;
            } else if let Some(end) = plan.gaps[at] {
                to_do.push(rest(end));
                break;
            }
            let (source, place) = ((file, at), place.unwrap_or((file, at)));
            match &plan.fates[at] {
                Fate::Kept => terms.push(Term { source, place, word: None }),
                Fate::Dropped => {}
                Fate::Respelt(word) => terms.push(Term { source, place, word: Some(word) }),
                Fate::Replaced(file, value) => {
                    to_do.extend([rest(at + 1), (*file, value.clone(), Some(place))]);
                    break;
                }
            }
        }
    }
    terms
}

impl<'a> Plan<'a> {
    fn new(code: &'a Code<'a>, live: &[bool]) -> Self {
        let count = code.tokens.len();
        let (mut closers, mut open) = (Vec::from_iter(0..count), Vec::new());
        for at in (0..count).filter(|&at| code.tokens[at].kind == Kind::Symbol) {
            match code.word(at) {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => open.pop().into_iter().for_each(|first| closers[first] = at),
                _ => {}
            }
        }
        let fate = |unit: u32| if live[unit as usize] { Fate::Kept } else { Fate::Dropped };
        let fates = code.tokens.iter().map(|it| fate(it.unit)).collect();
        Self { code, fates, closers, swaps: vec![None; count], gaps: vec![None; count] }
    }

    /// Those of these tokens that are in no bracket among them.
    fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| Some(self.closers.get(at)? + 1);
        std::iter::successors(Some(tokens.start), next).take_while(move |&at| at < tokens.end)
    }

    fn is_kept(&self, at: usize) -> bool {
        self.fates.get(at) == Some(&Fate::Kept)
    }

    fn drop_all(&mut self, tokens: Range<usize>) {
        self.fates[tokens].fill(Fate::Dropped);
    }

    /// It does not bring back one that is dropped.
    fn read_as(&mut self, at: usize, word: &'static str) {
        if self.fates[at] != Fate::Dropped {
            self.fates[at] = Fate::Respelt(word);
        }
    }
}
