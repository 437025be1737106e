//! The ways of looking at a program.

use rustc_hash::FxHashMap;

use super::stream::{Mark, Stream, grams, hash};
use super::{helpers, words};
use crate::read::{Code, Kind};

/// A name that was last used further back than this counts as new.
const MEMORY: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    /// The kinds of the tokens of the normal form.
    Shape,
    /// The same, with each name as the distance to its last use.
    Flow,
    /// The same, but literals and a library's names keep their text.
    Calls,
    /// The kinds of all tokens as they stand, in case too much was rewritten or taken for dead.
    Whole,
    /// The tokens' own text.
    Text,
    /// The blanks between tokens, and the words of comments.
    Layout,
}

impl Channel {
    pub(super) const ALL: [Self; 6] =
        [Self::Shape, Self::Flow, Self::Calls, Self::Whole, Self::Text, Self::Layout];

    /// Whether it is of the normal form, which no disguise touches.
    pub(super) fn is_structure(self) -> bool {
        matches!(self, Self::Shape | Self::Flow | Self::Calls)
    }

    /// What a run of this rarity, from 0 to 1, weighs. A task forces much of the structure on
    /// everyone, while a habit that only some have still says something. The commonest weigh nothing,
    /// since they would take most of the time.
    pub(super) fn weight(self, rarity: f32) -> Option<f32> {
        match self.is_structure() {
            true => (rarity >= 0.196).then(|| rarity.powf(2.15)),
            false => (rarity >= 0.173).then_some(rarity),
        }
    }

    fn length(self) -> usize {
        match self {
            Self::Shape | Self::Whole => 12,
            Self::Flow => 8,
            Self::Calls => 5,
            Self::Text | Self::Layout => 3,
        }
    }

    /// Each with whether it is of the structure of one of its [`helpers`].
    pub(super) fn grams(self, stream: &Stream<'_>) -> Vec<(u32, bool)> {
        let is_short = helpers::of(stream);
        let (mut all, mut values, mut last) = (Vec::new(), Vec::new(), FxHashMap::default());
        let stretches = if self.is_structure() { &stream.normal } else { &stream.written };
        // Honest students paste the same library, letter for letter, and use little of it.
        for marks in stretches.iter().filter(|it| it[0].is_live || self == Self::Whole) {
            values.clear();
            last.clear();
            for mark in marks {
                let mut distance = || {
                    let before = last.insert(mark.text, values.len());
                    let distance = before.map(|at| values.len() - at).filter(|&it| it <= MEMORY);
                    100 + distance.unwrap_or(0) as u64
                };
                let value = match (self, mark.kind) {
                    (Self::Flow, Kind::Name) => distance(),
                    (Self::Calls, _) if mark.is_chosen => distance(),
                    (Self::Calls, Kind::Name | Kind::Number | Kind::Text) | (Self::Text, _) => {
                        mark.text
                    }
                    (Self::Layout, _) => layout(&stream.files[mark.file as usize], mark),
                    _ => mark.shape,
                };
                values.push(value);
            }
            let is_a_helper = self.is_structure() && is_short(marks);
            all.extend(grams(&values, self.length(), self as u64).map(|it| (it, is_a_helper)));
        }
        for code in stream.files.iter().filter(|_| self == Self::Layout) {
            for comment in &code.comments {
                values.clear();
                values.extend(words::in_comment(code.text_of(comment)).map(hash));
                all.extend(grams(&values, self.length(), self as u64).map(|it| (it, false)));
            }
        }
        all
    }
}

/// A token's shape, with what lies between it and the tokens on either side.
fn layout(code: &Code<'_>, mark: &Mark) -> u64 {
    let at = mark.token as usize;
    let token = &code.tokens[at];
    let from = at.checked_sub(1).map_or(0, |before| code.tokens[before].end);
    let before = code.text.get(from as usize..token.start as usize).unwrap_or_default();
    let blanks = &before[before.trim_end().len()..];
    // A brace is no mark of its own, but where it stands is a habit.
    let brace = code.tokens.get(at + 1).filter(|next| code.text_of(next) == "{");
    let to_brace = brace.and_then(|next| code.text.get(token.end as usize..next.start as usize));
    hash((blanks, mark.shape, to_brace))
}
