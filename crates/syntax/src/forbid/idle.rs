//! Code that is read and never run: type hints, switched-off blocks and a module's own trial.

use std::ops::Range;

use crate::read::{Binding, Code, Grammar, UnitKind};

/// How a block begins that is switched off.
const NEVER: [&[&str]; 7] = [
    &["if", "False", ":"],
    &["if", "0", ":"],
    &["if", "TYPE_CHECKING", ":"],
    &["if", "typing", ".", "TYPE_CHECKING", ":"],
    &["if", "(", "0", ")"],
    &["if", "(", "false", ")"],
    &["if", "false", "{"],
];
/// What marks Rust's items that are built for tests alone.
const FOR_TESTS: [&[&str]; 2] =
    [&["#", "[", "cfg", "(", "test", ")", "]"], &["#", "[", "test", "]"]];

/// What would start a file, if the program started there.
#[derive(Clone, Copy, Default)]
pub(super) struct Trial {
    /// Whether its `if __name__ == "__main__"` never holds.
    pub(super) is_imported: bool,
    /// Whether nothing calls its `main`.
    pub(super) is_uncalled: bool,
}

/// Whether the file mentions a `main` other than by defining it.
pub(super) fn calls_main(code: &Code<'_>) -> bool {
    (0..code.tokens.len()).any(|at| code.word(at) == "main" && !defines_main(code, at))
}

fn defines_main(code: &Code<'_>, at: usize) -> bool {
    code.word(at) == "main" && code.tokens[at].binding == Some(Binding::Definition)
}

/// For each token, whether it is idle.
pub(super) fn idle_tokens(code: &Code<'_>, trial: Trial) -> Vec<bool> {
    let mut idle = vec![false; code.tokens.len()];
    for at in 0..code.tokens.len() {
        if !idle[at] {
            idle[idle_from(code, at, trial)].fill(true);
        }
    }
    idle.iter().zip(&code.tokens).map(|(idle, token)| *idle || token.is_hint).collect()
}

/// The idle tokens that this one announces.
fn idle_from(code: &Code<'_>, at: usize, trial: Trial) -> Range<usize> {
    let (token, unit) = (&code.tokens[at], code.unit_of(&code.tokens[at]));
    let begins = |words: &&[&str]| (at..).zip(*words).all(|(at, word)| code.word(at) == *word);
    let is_first = unit.kind == UnitKind::Statement && unit.tokens.start == at;
    let is_guard = trial.is_imported && begins(&&["if", "__name__", "=="][..]);
    if is_first && (is_guard || NEVER.iter().any(begins) || code.word(at) == "#pragma") {
        let is_other_branch = |&it: &usize| {
            code.tokens[it].unit == token.unit && matches!(code.word(it), "else" | "elif")
        };
        at..unit.tokens.clone().find(is_other_branch).unwrap_or(unit.tokens.end)
    } else if trial.is_uncalled && unit.kind == UnitKind::Function && defines_main(code, at) {
        unit.tokens.clone()
    } else if code.grammar == Some(Grammar::Rust) && FOR_TESTS.iter().any(begins) {
        let mut depth = 0;
        let last = (at..code.tokens.len()).find(|&it| {
            depth += i32::from(code.word(it) == "{") - i32::from(code.word(it) == "}");
            depth <= 0 && matches!(code.word(it), "}" | ";")
        });
        at..last.unwrap_or(code.tokens.len())
    } else {
        at..at
    }
}
