//! Statements from the right programs that are most like the wrong one, in the wrong one's names.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::change::Size::{Several, Slip, Statement};
use super::change::{Change, Edit, applied};
use super::outline::{Outline, Piece, Role};

const LENDERS: usize = 10;
/// Of so many of them, several statements are borrowed at once.
const NEAREST: usize = 3;
/// Of at most so many differences from one, every two and three are tried.
const MOST_DIFFERENCES: usize = 7;

pub(super) struct Lender<'a> {
    pub(super) outline: Outline<'a>,
    /// From 0 to 1.
    nearness: f32,
    /// Each of its pieces that is no declaration, in order.
    loans: Vec<Loan<'a>>,
}

struct Loan<'a> {
    role: Role<'a>,
    words: Vec<&'a str>,
    /// `None` if it has a name that the wrong program lacks.
    text: Option<String>,
}

/// The tokens, with every variable alike.
fn shape<'a>(outline: &Outline<'a>) -> (Vec<usize>, Vec<&'a str>) {
    let pieces = outline.pieces.iter().filter(|it| {
        it.role != Role::Declaration || outline.words(it.tokens.clone()).any(|it| it == "=")
    });
    let word = |at| if outline.variable(at).is_some() { "" } else { outline.code.word(at) };
    pieces.flat_map(|it| it.tokens.clone()).map(|at| (at, word(at))).unzip()
}

/// The places in two lists that match, in order.
fn matches<T: std::hash::Hash + Ord>(a: &[T], b: &[T]) -> Vec<(usize, usize)> {
    let runs = capture_diff_slices(Algorithm::Myers, a, b).into_iter().map(|it| it.as_tag_tuple());
    runs.filter(|it| it.0 == DiffTag::Equal).flat_map(|(_, a, b)| a.zip(b)).collect()
}

fn likeness(a: &[&str], b: &[&str]) -> f32 {
    2.0 * matches(a, b).len() as f32 / (a.len() + b.len()).max(1) as f32
}

impl<'a> Lender<'a> {
    /// The nearest first.
    pub(super) fn nearest(
        own: &Outline<'a>,
        right: impl Iterator<Item = Outline<'a>>,
    ) -> Vec<Self> {
        let (places, words) = shape(own);
        let aligned = right.map(|outline| {
            let (its_places, its_words) = shape(&outline);
            let pairs =
                matches(&words, &its_words).into_iter().map(|(a, b)| (places[a], its_places[b]));
            let pairs: Vec<_> = pairs.collect();
            (
                2.0 * pairs.len() as f32 / (words.len() + its_words.len()).max(1) as f32,
                pairs,
                outline,
            )
        });
        let mut all: Vec<_> = aligned.collect();
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let lenders = all.into_iter().take(LENDERS).map(|(nearness, pairs, outline)| {
            let names = names(own, &outline, &pairs);
            let pieces = outline.pieces.iter().filter(|it| it.role != Role::Declaration);
            Self {
                loans: pieces.map(|it| Loan::new(&outline, it, &names)).collect(),
                outline,
                nearness,
            }
        });
        lenders.collect()
    }
}

/// For each of the lender's variables, the one that most often stands in its place.
fn names<'a>(
    own: &Outline<'a>,
    lender: &Outline<'a>,
    pairs: &[(usize, usize)],
) -> FxHashMap<&'a str, &'a str> {
    let mut votes = FxHashMap::<_, usize>::default();
    for (mine, its) in pairs.iter().filter_map(|&(a, b)| own.variable(a).zip(lender.variable(b))) {
        *votes.entry((its.name, mine.name)).or_default() += usize::from(mine.sort == its.sort);
    }
    let mut votes: Vec<_> = votes.into_iter().filter(|it| it.1 > 0).collect();
    votes.sort_by_key(|&(names, count)| (Reverse(count), names));
    let rest = lender.variables.iter().flat_map(|its| {
        own.variables.iter().filter(|it| it.sort == its.sort).map(|it| (its.name, it.name))
    });
    let (mut names, mut taken) = (FxHashMap::default(), FxHashSet::default());
    for (its, mine) in votes.into_iter().map(|it| it.0).chain(rest) {
        if !names.contains_key(its) && taken.insert(mine) {
            names.insert(its, mine);
        }
    }
    names
}

impl<'a> Loan<'a> {
    fn new(lender: &Outline<'a>, piece: &Piece<'a>, names: &FxHashMap<&'a str, &'a str>) -> Self {
        let (mut words, mut edits, mut is_whole) = (Vec::new(), Vec::new(), true);
        for at in piece.tokens.clone() {
            let word = lender.code.word(at);
            let name = lender.variable(at).map(|_| names.get(word).copied());
            let is_its_own = |it: usize| {
                lender.code.word(it) == word
                    && lender.code.tokens[it].binding == Some(crate::read::Binding::Definition)
            };
            is_whole &= name != Some(None) && !(0..lender.code.tokens.len()).any(is_its_own);
            edits.extend(name.flatten().map(|new| lender.edit(at..at + 1, new)));
            words.push(name.flatten().unwrap_or(word));
        }
        let text = applied(lender.code.text, lender.code.bytes(piece.tokens.clone()), &edits);
        Self {
            role: piece.role,
            words,
            text: Some(text).filter(|it| is_whole && !it.contains('\n')),
        }
    }

    /// Whether all its variables can be seen from this token.
    fn fits(&self, own: &Outline, at: usize) -> bool {
        let visible = own.visible(at);
        let is_seen = |word: &&str| {
            own.variables.iter().all(|it| it.name != *word)
                || visible.iter().any(|it| it.name == *word)
        };
        own.is_python() || self.words.iter().all(is_seen)
    }
}

/// Makes a change likelier if a right program has its result, and less so if one has what it changes.
pub(super) fn weigh(own: &Outline, lenders: &[Lender], changes: &mut [Change]) {
    let squeezed = |text: &str| text.replace(' ', "");
    let known: FxHashSet<_> = lenders
        .iter()
        .flat_map(|it| &it.loans)
        .filter_map(|it| it.text.as_deref())
        .map(squeezed)
        .collect();
    for change in changes {
        let mut places = own.pieces.iter().map(|it| own.code.bytes(it.tokens.clone()));
        let Some(bytes) =
            places.find(|it| it.start <= change.reach.start && change.reach.end <= it.end)
        else {
            continue;
        };
        if known.contains(&squeezed(&own.code.text[bytes.clone()])) {
            change.likelihood /= 4.0;
        } else if known.contains(&squeezed(&applied(own.code.text, bytes, &change.edits))) {
            (change.likelihood, change.size) = (change.likelihood + 1.0, Slip);
        }
    }
}

pub(super) fn changes(own: &Outline, lenders: &[Lender]) -> Vec<Change> {
    let pieces: Vec<_> = own.pieces.iter().filter(|it| it.role != Role::Declaration).collect();
    let words: Vec<Vec<_>> =
        pieces.iter().map(|it| own.words(it.tokens.clone()).collect()).collect();
    let mut all = Vec::new();
    for (rank, lender) in lenders.iter().enumerate() {
        for (piece, words) in pieces.iter().zip(&words) {
            for loan in lender.loans.iter().filter(|it| it.words != *words) {
                let likeness =
                    if loan.role == piece.role { likeness(words, &loan.words) } else { 0.0 };
                let edit = (likeness >= 0.5).then(|| replacing(own, piece, loan)).flatten();
                all.extend(edit.map(|it| {
                    Change::new(Statement, likeness.powi(3) * lender.nearness, vec![it])
                }));
            }
        }
        let differences = differences(own, (&pieces, &words), lender);
        let likelihood = lender.nearness.powi(2);
        all.extend(
            differences
                .iter()
                .flatten()
                .map(|edits| Change::new(Statement, likelihood, edits.clone())),
        );
        let firsts: Vec<_> = differences.iter().filter_map(|ways| ways.first()).collect();
        if rank < NEAREST && firsts.len() <= MOST_DIFFERENCES {
            let sets = (1_u32..1 << firsts.len()).filter(|set| matches!(set.count_ones(), 2 | 3));
            for set in sets {
                let chosen = firsts.iter().enumerate().filter(|it| set >> it.0 & 1 == 1);
                let change = Change::new(
                    Several,
                    likelihood / set.count_ones() as f32,
                    chosen.flat_map(|it| it.1.iter().cloned()).collect(),
                );
                all.extend(
                    change
                        .edits
                        .windows(2)
                        .all(|it| it[0].range.end <= it[1].range.start)
                        .then_some(change),
                );
            }
        }
    }
    all
}

fn replacing(own: &Outline, piece: &Piece, loan: &Loan) -> Option<Edit> {
    let is_free =
        !own.is_needed(piece.tokens.start) || loan.words[0] == own.code.word(piece.tokens.start);
    let text = loan.text.as_ref().filter(|_| is_free && loan.fits(own, piece.tokens.end - 1))?;
    Some(own.edit(piece.tokens.clone(), text))
}

/// What would take the program nearer to the lender: for each difference, the ways to make it.
fn differences(
    own: &Outline,
    (pieces, words): (&[&Piece], &[Vec<&str>]),
    lender: &Lender,
) -> Vec<Vec<Vec<Edit>>> {
    let lent: Vec<_> = lender.loans.iter().map(|it| it.words.clone()).collect();
    let mut all = Vec::new();
    for (tag, mine, its) in
        capture_diff_slices(Algorithm::Myers, words, &lent).into_iter().map(|it| it.as_tag_tuple())
    {
        let mut next = its.start;
        let mut gaps = Vec::new();
        for at in mine.clone().filter(|_| tag != DiffTag::Equal) {
            let is_its_twin = |&it: &usize| {
                lender.loans[it].role == pieces[at].role && likeness(&words[at], &lent[it]) >= 0.4
            };
            let edit = match (next..its.end).find(is_its_twin) {
                Some(twin) => {
                    gaps.push((at, std::mem::replace(&mut next, twin + 1)..twin));
                    replacing(own, pieces[at], &lender.loans[twin])
                }
                None => own.dropping(pieces[at]),
            };
            all.extend(edit.map(|it| vec![vec![it]]));
        }
        gaps.extend((tag != DiffTag::Equal).then_some((mine.end, next..its.end)));
        for (before, lacking) in gaps {
            let simple = lender.loans[lacking].iter().filter(|it| it.role == Role::Simple);
            all.extend(simple.map(|loan| additions(own, pieces, before, loan)));
        }
    }
    all.retain(|ways| !ways.is_empty());
    all
}

/// The ways to put a statement between the piece at `before` and the one ahead of it.
fn additions(own: &Outline, pieces: &[&Piece], before: usize, loan: &Loan) -> Vec<Vec<Edit>> {
    let units = &own.code.units;
    let is_an_end =
        own.grammar == crate::read::Grammar::Java && matches!(loan.words[0], "return" | "throw");
    let Some(text) = loan.text.as_ref().filter(|_| !is_an_end) else { return Vec::new() };
    let next = pieces.get(before);
    let limit = next.map_or(usize::MAX, |it| it.tokens.start);
    let ahead = before.checked_sub(1).map(|at| pieces[at].unit);
    let ended = std::iter::successors(ahead, |&it| Some(units[it].parent)).take_while(|&it| {
        units[it].kind == crate::read::UnitKind::Statement && units[it].tokens.end <= limit
    });
    let starts = next.filter(|it| {
        units[it.unit].tokens.start + 2 >= it.tokens.start
            && own.code.word_before(units[it.unit].tokens.start) != "else"
    });
    let places = starts.map(|it| (it.unit, false)).into_iter().chain(ended.map(|it| (it, true)));
    places
        .filter(|&(unit, _)| loan.fits(own, units[unit].tokens.start))
        .filter_map(|(unit, is_after)| own.adding(unit, text, is_after))
        .collect()
}
