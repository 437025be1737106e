//! Sources that no person would write are read to their end, on a small stack.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rookery_syntax::likeness::{Fingerprint, Given, Program, passages};
use rookery_syntax::{File, Surroundings, first_forbidden};

use crate::dialect;

const EXTENSIONS: [&str; 9] = ["c", "cpp", "go", "java", "js", "pas", "py", "rs", "other"];

/// Gives how many tokens it has, and the line of a last `qsort`.
fn read(name: &str, text: &str) -> (usize, Option<usize>) {
    let program = Program { dialect: dialect(name), files: vec![File { name, text }] };
    let rules = ["qsort".to_owned()];
    let found = first_forbidden(program.dialect, &program.files, Surroundings::default(), &rules);
    let lines = text.lines().count();
    for [span, _] in passages(&program, &program, &Given::default()) {
        assert!((1..=lines).contains(&span.first) && (span.first..=lines).contains(&span.last));
    }
    (Fingerprint::new(&program, &Given::default()).tokens(), found.map(|it| it.line))
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let nested =
        |opening: &str, closing: &str| opening.repeat(4000) + "\nqsort(a)" + &closing.repeat(4000);
    let sources = [nested("(", ")"), nested("f(", ""), nested("a.b+", ""), nested("if(a)", ";")];
    let on_a_small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let work = move || {
        for (name, text) in
            EXTENSIONS.iter().flat_map(|name| sources.iter().map(move |it| (name, it)))
        {
            let (tokens, line) = read(name, text);
            assert!(tokens >= 4000 && line == Some(2), "{name} {}: {tokens} {line:?}", &text[..9]);
        }
    };
    on_a_small_stack.spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_source_that_takes_too_many_steps_is_read_in_plain_tokens() {
    // Only the grammar knows that this `qsort` is a variable.
    let source = |tail: &str| format!("int qsort = 1;\n{tail}");
    assert_eq!(read("c", &source("/* ")).1, None);
    assert_eq!(read("c", &source(&"/* ".repeat(80_000))).1, Some(1));
    assert_eq!(read("cpp", &source(&"a<".repeat(120_000))).1, Some(1));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read(
        name in prop::sample::select(&EXTENSIONS[..]),
        text in "(\n#if |\n#else|\n#endif|match |case |import |from |use |using |#include |#define |require|class |def |if |as |int |a|棋|\\PC|[(){}\\[\\].,;:=*<>'\"\n ]){0,60}",
    ) {
        let (tokens, line) = read(name, &text);
        prop_assert!(tokens <= text.len() && line.is_none());
    }
}

#[test]
fn a_constant_that_names_itself_is_not_put_in_its_own_place() {
    assert_eq!(read("c", "#define K 1\n#define A A.\nK;\nint main(){return A+K;}").0, 18);
}
