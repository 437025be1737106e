//! A name that only stands for a value is read as that value: a constant at each use, and a variable
//! that is set once and used once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Fate, Plan};
use crate::read::{Binding, Grammar, Kind, UnitKind};

/// A constant's value has at most so many tokens.
const LONGEST_CONSTANT: usize = 12;
/// A variable's value is moved across at most so many.
const FURTHEST: usize = 200;

/// A statement that gives one name its value.
struct Definition {
    statement: Range<usize>,
    name: usize,
    value: Range<usize>,
}

/// Where a name stands, by file and token, in order.
#[derive(Default)]
struct Mentions {
    reads: Vec<(usize, usize)>,
    writes: Vec<(usize, usize)>,
}

pub(super) fn put_in_place(plans: &mut [Plan<'_>]) {
    let mut names = FxHashMap::<_, Mentions>::default();
    for (file, plan) in plans.iter().enumerate() {
        let is_a_name = |&at: &usize| plan.code.tokens[at].kind == Kind::Name && plan.is_kept(at);
        for at in (0..plan.fates.len()).filter(is_a_name) {
            let all = names.entry(plan.code.word(at)).or_default();
            if plan.is_written(at) { &mut all.writes } else { &mut all.reads }.push((file, at));
        }
    }
    for file in 0..plans.len() {
        let code = plans[file].code;
        for (at, unit) in code.units.iter().enumerate() {
            let Some(Definition { statement, name, value }) = plans[file].definition(at) else {
                continue;
            };
            let (all, owner) = (&names[code.word(name)], &code.units[code.outer(at)]);
            let is_local = owner.kind == UnitKind::Function;
            let scope = match code.grammar {
                _ if !is_local => (0, 0)..(plans.len(), 0),
                Some(Grammar::Python) => (file, owner.tokens.start)..(file, owner.tokens.end),
                _ => (file, name)..(file, code.units[unit.parent].tokens.end),
            };
            let [reads, writes] = [&all.reads, &all.writes].map(|all| {
                &all[all.partition_point(|&it| it < scope.start)
                    ..all.partition_point(|&it| it < scope.end)]
            });
            let is_next = |&(its_file, at): &(usize, usize)| {
                its_file == file
                    && (statement.end..statement.end + FURTHEST).contains(&at)
                    && code.unit_of(&code.tokens[at]).owner == unit.owner
                    && !code.is_member(at)
            };
            let is_passing = matches!(reads, [only] if is_next(only));
            if writes != [(file, name)] || !(is_passing || plans[file].is_constant(value.clone())) {
                continue;
            }
            plans[file].gaps[statement.start] = Some(statement.end);
            for &(its_file, at) in reads {
                let plan = &mut plans[its_file];
                // A constant's value may hold a name that is dropped, and must go on holding none.
                if plan.is_kept(at) {
                    plan.drop_qualifiers(at);
                    plan.fates[at] = Fate::Replaced(file, value.clone());
                }
            }
        }
    }
}

impl Plan<'_> {
    fn is_written(&self, at: usize) -> bool {
        let (code, after) = (self.code, self.code.word(at + 1));
        let assigns = after.ends_with('=') && !matches!(after, "==" | "!=" | "<=" | ">=" | "===");
        let takes_its_address = code.word_before(at) == "&" && !code.tokens[at - 1].is_operator;
        code.tokens[at].binding.is_some_and(|it| it != Binding::Label)
            || assigns
            || takes_its_address
            || matches!(after, "++" | "--")
            || matches!(code.word_before(at), "++" | "--")
            || (code.word_before(at) == ">>" && code.grammar == Some(Grammar::Cpp))
    }

    fn definition(&self, unit: usize) -> Option<Definition> {
        let (code, own) = (self.code, &self.code.units[unit]);
        let statement = own.tokens.clone();
        let end = statement.end.checked_sub(1)? + usize::from(code.word(statement.end - 1) != ";");
        let (name, start) = if code.word(statement.start) == "#define" {
            (statement.start + 1, statement.start + 2)
        } else {
            let is_own = |&at: &usize| code.tokens[at].unit as usize == unit;
            let mut outermost = self.outermost(statement.clone()).take_while(is_own);
            let sign = outermost.find(|&at| matches!(code.word(at), "=" | ":="))?;
            let name = sign.checked_sub(1)?;
            let is_alone = own.kind == UnitKind::Statement
                && code.tokens[name].binding == Some(Binding::Variable)
                && !(statement.start..name).any(|at| code.tokens[at].binding.is_some())
                && !outermost.any(|at| code.tokens[at].binding.is_some());
            (is_alone.then_some(name)?, sign + 1)
        };
        let is_named = self.is_kept(name) && code.tokens[name].kind == Kind::Name;
        (is_named && start < end).then_some(Definition { statement, name, value: start..end })
    }

    fn is_constant(&self, value: Range<usize>) -> bool {
        let is_fixed = |at: usize| match self.code.tokens[at].kind {
            _ if self.fates[at] == Fate::Dropped => true,
            Kind::Number | Kind::Text => true,
            Kind::Symbol => !matches!(self.code.word(at), "[" | "{"),
            _ => matches!(self.code.word(at), "true" | "false" | "True" | "False"),
        };
        value.len() <= LONGEST_CONSTANT && value.into_iter().all(is_fixed)
    }
}
