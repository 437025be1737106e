//! A `main` that a student wrote to try their code with, where the program starts elsewhere.

use std::ops::Range;

use crate::read::{Binding, Code, Dialect, Grammar, UnitKind};

/// Each may cost a search to the end of the source.
const MOST_MAINS: usize = 32;

/// The indexes of the tokens that name a `main` where it is defined.
pub(super) fn mains<'c>(code: &'c Code<'_>) -> impl Iterator<Item = usize> + 'c {
    let is_named = |&at: &usize| {
        (code.word(at) == "main" || (code.grammar.is_none() && code.word(at) == "Main"))
            && code.word(at + 1) == "("
    };
    (0..code.tokens.len()).filter(is_named).take(MOST_MAINS).filter(|&at| {
        let token = &code.tokens[at];
        let is_outermost = || match code.grammar {
            None | Some(Grammar::Java) => true,
            // A `)` ends the receiver of a method in Go.
            Some(_) => code.outer(token.unit as usize) == 0 && code.word_before(at) != ")",
        };
        !code.is_member(at)
            && is_outermost()
            // C takes a `main` of no type, which its grammar does not see as a definition.
&& (token.binding == Some(Binding::Definition) || body(code, at).is_some())
    })
}

/// The braces after the parameters of the function whose name is at this index.
fn body(code: &Code<'_>, name: usize) -> Option<Range<usize>> {
    let closing = |from: usize, open: &str, close: &str| {
        let mut depth = 0;
        (from..code.tokens.len()).find(|&at| {
            depth += i32::from(code.word(at) == open) - i32::from(code.word(at) == close);
            depth == 0
        })
    };
    let start = closing(name + 1, "(", ")").filter(|end| code.word(end + 1) == "{")? + 1;
    Some(start..closing(start, "{", "}")? + 1)
}

/// The source with no `main`, and every other line in its place. `None` if it has none.
///
/// In C and C++ the function goes, because only under that name may it lack a `return`. Elsewhere it
/// takes another name, because Go refuses an import that nothing uses.
pub fn without_main(dialect: Dialect<'_>, text: &str) -> Option<String> {
    let code = Code::read(dialect, text);
    let (mut kept, mut done) = (String::new(), 0);
    for name in mains(&code) {
        let unit = code.unit_of(&code.tokens[name]);
        let first = if unit.kind == UnitKind::Function { unit.tokens.start } else { name };
        let is_c = code.grammar.map(Grammar::family) == Some(Grammar::C);
        let whole = body(&code, name).filter(|_| is_c).map(|body| first..body.end);
        let tokens = whole.clone().unwrap_or(name..name + 1);
        let (start, end) =
            (code.tokens[tokens.start].start as usize, code.tokens[tokens.end - 1].end as usize);
        let Some(before) = text.get(done..start) else { continue };
        kept += before;
        match whole {
            Some(_) => kept += &directives_of(&text[start..end]),
            None => kept += "own_main",
        }
        done = end;
    }
    (done > 0).then(|| kept + &text[done..])
}

/// Blank lines in place of all but the `#if`s, whose other halves may lie outside.
fn directives_of(text: &str) -> String {
    let kept = |line: &str| {
        let name = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        let is_kept = ["if", "el", "endif"].iter().any(|it| name.starts_with(it));
        if is_kept { line.to_owned() } else { String::new() }
    };
    text.split('\n').map(kept).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn main_goes_and_no_line_moves() {
        let comments = ["//".to_owned()];
        for (grammar, text, expected) in [
            (
                Some(Grammar::C),
                "int a;\nint main(void) {\n  { f(\"}\"); }\n} int b;",
                Some("int a;\n\n\n int b;"),
            ),
            (Some(Grammar::C), "int a;\nmain() { f(); }\nint b;", Some("int a;\n\nint b;")),
            (
                Some(Grammar::Cpp),
                "signed main() {\n#if A\nf();\n#endif\n}",
                Some("\n#if A\n\n#endif\n"),
            ),
            (Some(Grammar::Cpp), "struct G { int main() { return 0; } }; int H::main() {}", None),
            (Some(Grammar::C), "int main(); /* int main() {} */", None),
            (
                Some(Grammar::Go),
                "package main\nfunc main() {}",
                Some("package main\nfunc own_main() {}"),
            ),
            (Some(Grammar::Go), "package main\nfunc (g G) main() {}", None),
            (
                None,
                "class A { static void Main() { } }",
                Some("class A { static void own_main() { } }"),
            ),
        ] {
            let found = without_main(Dialect { grammar, comments: &comments }, text);
            assert_eq!(found.as_deref(), expected, "{text}");
        }
    }
}
