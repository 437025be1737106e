//! Telling the starter's uses from the student's.
//!
//! Each use in the starter excuses one in a student's file that stands in the same line or the
//! same statement. Layout and comments do not count, so a formatter does no harm; a copy of the
//! line is one use too many.

use crate::read::{Binding, Code, Kind, UnitKind};

/// A use, by the words around it.
pub(super) struct Context<'a> {
    rule: &'a str,
    line: Vec<&'a str>,
    /// Without the statements inside it. Empty if it is in none.
    statement: Vec<&'a str>,
    /// The name of the function or class that holds it.
    owner: &'a str,
}

impl<'a> Context<'a> {
    pub(super) fn new(code: &Code<'a>, at: usize, rule: &'a str) -> Self {
        let (token, unit) = (&code.tokens[at], code.unit_of(&code.tokens[at]));
        let word = |at: usize| match code.word(at) {
            "{" | "}" | ";" => None,
            text if code.tokens[at].kind == Kind::Text => Some(text.trim_matches(['"', '\''])),
            word => Some(word),
        };
        let follows = |at: usize| {
            let gap = code.tokens[at - 1].end as usize..code.tokens[at].start as usize;
            !code.text.get(gap).unwrap_or_default().contains('\n')
        };
        let first = (1..=at).rfind(|&at| !follows(at)).unwrap_or(0);
        let rest = (first + 1..code.tokens.len()).take_while(|&at| follows(at));
        let statement = unit.tokens.clone().filter(|&at| code.tokens[at].unit == token.unit);
        let mut owner = code.units[unit.owner].tokens.clone().filter(|_| unit.owner != 0);
        let name = owner.find(|&at| code.tokens[at].binding == Some(Binding::Definition));
        Self {
            rule,
            line: std::iter::once(first).chain(rest).filter_map(word).collect(),
            statement: statement.filter(|_| unit.kind != UnitKind::File).filter_map(word).collect(),
            owner: name.map_or("", |at| code.word(at)),
        }
    }

    fn is_like(&self, other: &Context<'_>) -> bool {
        let is_same_statement = !self.statement.is_empty() && self.statement == other.statement;
        self.rule == other.rule && (self.line == other.line || is_same_statement)
    }
}

/// The index of the first of one file's uses that none of the starter's excuses.
pub(super) fn first_new(uses: &[Context<'_>], starter: &[Context<'_>]) -> Option<usize> {
    let (mut left, mut new) = (Vec::from_iter(starter), Vec::from_iter(0..uses.len()));
    // Of a line and its copy, the one that has stayed in its function is the starter's.
    for may_have_moved in [false, true] {
        new.retain(|&at| {
            let excuses = |it: &&Context<'_>| {
                it.is_like(&uses[at]) && (may_have_moved || it.owner == uses[at].owner)
            };
            left.iter().position(excuses).map(|found| left.remove(found)).is_none()
        });
    }
    new.first().copied()
}
