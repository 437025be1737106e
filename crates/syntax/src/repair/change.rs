//! One thing to try.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The bytes that it replaces.
    pub range: Range<usize>,
    pub new: String,
}

/// A change is compared only with others of its size: a slip that explains everything is the bug,
/// although some larger change may cover it up too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// Such as people make: an operator, a name, a format.
    Slip,
    /// One statement, written otherwise.
    Statement,
    /// Edits in several statements.
    Several,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// In order. None overlaps another.
    pub edits: Vec<Edit>,
    pub size: Size,
    /// It means something only beside that of another change to the same source.
    pub likelihood: f32,
    /// Whether it gives a variable the first value that it lacked.
    pub sets_a_variable: bool,
    /// The bytes whose meaning it changes, which may reach past its edits.
    pub(super) reach: Range<usize>,
}

impl Change {
    /// There is at least one edit.
    pub(super) fn new(size: Size, likelihood: f32, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|it| (it.range.start, it.range.end));
        let reach = edits[0].range.start..edits[edits.len() - 1].range.end;
        Self { edits, size, likelihood, sets_a_variable: false, reach }
    }

    pub(super) fn reaching(self, reach: Range<usize>) -> Self {
        Self { reach: reach.start.min(self.reach.start)..reach.end.max(self.reach.end), ..self }
    }

    pub fn applied_to(&self, text: &str) -> String {
        applied(text, 0..text.len(), &self.edits)
    }

    /// Those at which its edits begin, counted from 1, in order.
    pub fn lines(&self, text: &str) -> Vec<usize> {
        let line = |it: &Edit| 1 + text[..it.range.start].matches('\n').count();
        let mut lines: Vec<_> = self.edits.iter().map(line).collect();
        lines.dedup();
        lines
    }
}

/// These bytes of `text`, with the edits, which lie within them.
pub(super) fn applied(text: &str, within: Range<usize>, edits: &[Edit]) -> String {
    let (mut whole, mut done) = (String::new(), within.start);
    for Edit { range, new } in edits {
        whole.extend([&text[done..range.start], new]);
        done = range.end;
    }
    whole + &text[done..within.end]
}
