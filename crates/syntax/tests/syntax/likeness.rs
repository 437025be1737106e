//! What makes a copy, and what does not hide one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rookery_syntax::File;
use rookery_syntax::likeness::{Fingerprint, Given, Program, Score, passages, rank, shared_words};

use crate::dialect;
use crate::programs::{Disguise, Sketch};

fn program<'a>(name: &'a str, text: &'a str) -> Program<'a> {
    Program { dialect: dialect(name), files: vec![File { name, text }] }
}

fn prints(extension: &str, texts: &[String], given: &Given) -> Vec<Fingerprint> {
    texts.iter().map(|text| Fingerprint::new(&program(extension, text), given)).collect()
}

fn flagged(extension: &str, texts: &[String], given: &Given) -> Vec<(usize, usize)> {
    let scores = rank(&prints(extension, texts, given), texts.len(), false, |_, _| false);
    scores.iter().filter(|it| it.stands_out).map(|it| (it.a, it.b)).collect()
}

fn class(extension: &str, seeds: std::ops::Range<u64>) -> Vec<String> {
    seeds.map(|seed| Sketch::new(seed).write(extension, Disguise::default())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_disguised_copy_is_the_only_pair_flagged(
        extension in prop::sample::select(&["c", "java", "py", "cs"][..]),
        [renames, reformats, reorders, comments, pads] in any::<[bool; 5]>(),
        (first, size) in (0..900u64, 1..14u64),
    ) {
        // Only a grammar tells what is dead.
        let disguise = Disguise { renames, reformats, reorders, comments, pads: pads && extension != "cs" };
        let mut texts = class(extension, first..first + size);
        texts.push(Sketch::new(first).write(extension, disguise) + "\n");
        prop_assert_eq!(flagged(extension, &texts, &Given::default()), [(0, size as usize)]);
    }
}

#[test]
fn a_copy_that_does_not_build_is_flagged() {
    for extension in ["c", "java", "py"] {
        let mut texts = class(extension, 0..9);
        texts.push(texts[0].replacen(')', "", 2).replacen(';', "", 3).replacen('}', "", 1));
        assert_eq!(flagged(extension, &texts, &Given::default()), [(0, 9)], "{extension}");
    }
}

#[test]
fn a_copy_that_never_calls_its_functions_is_flagged() {
    for extension in ["c", "java", "py"] {
        let mut texts = class(extension, 0..9);
        let copy = Sketch::new(0)
            .write(extension, Disguise { renames: true, reformats: true, ..Disguise::default() });
        texts.push(copy.replace("part0(1,2,3,4) + part1(1,2,3,4) + part2(1,2,3,4)", "0"));
        assert!(texts[9].len() < copy.len());
        assert_eq!(flagged(extension, &texts, &Given::default()), [(0, 9)], "{extension}");
    }
}

/// Each has `common`'s functions, and a short one of its own.
fn built_on(common: &str, count: u64) -> Vec<String> {
    let own = |seed| {
        let text = Sketch::new(seed).write("py", Disguise::default()).replace("f0", "mine");
        text.lines().take(5).collect::<Vec<_>>().join("\n")
            + "\n    return total\nprint(mine(1, 2, 3, 4))\n"
    };
    (0..count).map(|seed| format!("{common}{}", own(seed))).collect()
}

#[test]
fn starter_code_makes_no_copy() {
    let starter = Sketch::new(100).write("py", Disguise::default());
    let (texts, mut given) = (built_on(&starter, 2), Given::default());
    assert_eq!(flagged("py", &texts, &given), [(0, 1)]);
    given.add(&program("py", &starter));
    assert_eq!(flagged("py", &texts, &given), []);
    assert_eq!(Fingerprint::new(&program("py", &starter), &given).tokens(), 0);
    assert_eq!(passages(&program("py", &texts[0]), &program("py", &starter), &given).len(), 0);
}

#[test]
fn what_most_of_the_class_has_makes_no_copy() {
    let lecture = Sketch::new(100).write("py", Disguise::default());
    let texts = [built_on(&lecture, 14), class("py", 20..26)].concat();
    assert_eq!(flagged("py", &texts, &Given::default()), []);
}

#[test]
fn outside_programs_are_not_compared_with_each_other_nor_partners() {
    let mut texts = class("c", 0..4);
    texts.extend([0, 0, 1].map(|at| texts[at].clone()));
    let prints = prints("c", &texts, &Given::default());
    let pairs = |scores: Vec<Score>| -> Vec<_> {
        scores.iter().filter(|it| it.stands_out).map(|it| (it.a, it.b)).collect()
    };
    assert_eq!(pairs(rank(&prints, 4, true, |_, _| false)), [(0, 4), (0, 5), (1, 6)]);
    assert_eq!(pairs(rank(&prints, 4, true, |a, _| a == 0)), [(1, 6)]);
}

#[test]
fn passages_follow_functions_that_have_moved() {
    let [a, b] = [false, true].map(|reorders| {
        Sketch::new(1).write("py", Disguise { reorders, renames: reorders, ..Disguise::default() })
    });
    let found = passages(&program("py", &a), &program("py", &b), &Given::default());
    let lines: Vec<_> = found.iter().map(|it| it.map(|span| (span.first, span.last))).collect();
    assert_eq!(
        lines,
        [[(1, 10), (21, 30)], [(11, 20), (11, 20)], [(21, 30), (1, 10)], [(31, 31), (31, 31)]]
    );
}

#[test]
fn only_rare_words_are_cited() {
    let mut texts = class("c", 0..9);
    for (text, name) in texts.iter_mut().zip(["lenght", "lenght", "size"]) {
        *text += &format!(
            "// Read the input\nchar *{name} = \"the {name} is\"; /* gets the {name} */\n"
        );
    }
    let prints = prints("c", &texts, &Given::default());
    let words = shared_words(&program("c", &texts[0]), &prints[1], &prints, &Given::default());
    assert_eq!(words.names, ["lenght"]);
    assert_eq!(words.strings, ["\"the lenght is\""]);
    assert_eq!(words.comments, ["/* gets the lenght */"]);
}

/// Whether the two have one normal form, as far as their passages tell.
fn match_in_full(extension: &str, plain: &str, changed: &str) -> bool {
    let [a, b] = [plain, changed].map(|body| match extension {
        "py" => {
            format!("def f(a, b):\n {}\n return a\nprint(f(1, 2))\n", body.replace('\n', "\n "))
        }
        _ => format!("class M {{ void main(int a, int b) {{\n{body}\nuse(a, b, a, b); }} }}\n"),
    });
    let extra =
        if extension == "py" { "" } else { "class Limits { static final int MOST = 100; }" };
    let found =
        passages(&program(extension, &a), &program(extension, &(b + extra)), &Given::default());
    found.iter().any(|[it, _]| it.first == 1 && it.last >= 2 + plain.lines().count())
}

#[test]
fn a_refactoring_changes_nothing() {
    let branches = "if (a < b) { a += b; } else { use(b); }";
    for (extension, plain, changed) in [
        ("java", "a = a / (b + 1) - b;", "int next = b + 1; a = a / next - b;"),
        ("java", "a = b % 100 + 100;", "a = b % Limits.MOST + Limits.MOST;"),
        ("java", "a = b * 2;", "a = java.util.Optional.of(b * 2).get();"),
        ("java", "a = b * 2;", "Optional<Integer> box = Optional.of(b * 2); a = box.orElse(0);"),
        ("java", "a++; b *= a;", "a = a + 1; b = b * a;"),
        (
            "java",
            "int c = a, d = b; c++; d++; use(c, d);",
            "int c; c = a; long d = b; ++c; d += 1; use(c, d);",
        ),
        ("java", branches, "if (!(a < b)) { use(b); } else { a += b; }"),
        ("java", branches, "if (a >= b) use(b); else a += b;"),
        ("java", branches, "boolean less = a < b; if (!less) use(b); else a += b;"),
        ("py", "a = a // (b + 1) - b", "more = b + 1\na = a // more - b"),
        ("py", "if a == b:\n a += 2\nelse:\n print(b)", "if a != b:\n print(b)\nelse:\n a += 2"),
    ] {
        assert!(match_in_full(extension, plain, changed), "{changed}");
    }
    assert!(!match_in_full("java", branches, "if (a < b) { use(b); } else { a += b; }"));
    assert!(!match_in_full("java", "a = a / (b + 1) - b;", "int c = b + 1; c++; a = a / c - b;"));
}

#[test]
fn a_ring_is_flagged_however_much_of_the_class_it_is() {
    for size in [6, 12] {
        let copy = |at: usize| class("py", 0..1)[0].replace("total", &format!("total{at}"));
        let texts = [(0..size).map(copy).collect(), class("py", 1..9)].concat();
        let found = flagged("py", &texts, &Given::default());
        assert_eq!(found.len(), size * (size - 1) / 2);
        assert!(found.iter().all(|&(_, b)| b < size));
    }
}

#[test]
fn a_long_passage_counts_although_the_rest_differs_and_is_shown_although_it_is_dead() {
    let part = |seed: u64| {
        class("py", seed..seed + 1)[0]
            .replace("f0", &format!("a{seed}"))
            .replace("f1", &format!("b{seed}"))
            .replace("f2", &format!("c{seed}"))
    };
    let mut texts: Vec<String> =
        (0..30).map(|at| (0..10).map(|it| part(at * 10 + it)).collect()).collect();
    let (live, dead) = (part(997) + &part(998), part(999).replace("print(", "# "));
    for (text, more) in texts.iter_mut().zip([live.clone(), live, dead.clone(), dead]) {
        *text += &more;
    }
    let scores = rank(&prints("py", &texts, &Given::default()), 30, false, |_, _| false);
    let remarkable = scores.iter().filter(|it| it.stands_out || it.shares_a_passage);
    let remarkable: Vec<_> = remarkable.map(|it| (it.a, it.b, it.stands_out)).collect();
    assert_eq!(remarkable, [(0, 1, true), (2, 3, false)]);
    let found = passages(&program("py", &texts[2]), &program("py", &texts[3]), &Given::default());
    assert!(found.iter().any(|it| it.map(|span| (span.first, span.last)) == [(311, 320); 2]));
}

/// Its functions as one, which prints its result.
fn as_one_function(seed: u64) -> String {
    let text = Sketch::new(seed).write("py", Disguise::default());
    let body = text.lines().filter(|line| line.starts_with("    ") && !line.contains("return"));
    let body = String::from_iter(body.flat_map(|line| [line, "\n"]));
    format!(
        "def work(total, step, width, depth):\n{body}    print(total, step, width, depth)\nwork(1, 2, 3, 4)\n"
    )
}

/// The score of the first two that `write` gives. The second has other names and spacing. A third
/// has their shared code too, so that it is no passage of theirs alone.
fn score_of(write: impl Fn(u64) -> String) -> f32 {
    let other = write(2)
        .replace("t", "T")
        .replace("prinT", "print")
        .replace(" = ", "=")
        .replace("    ", "\t");
    let texts = [vec![write(1), other, write(3)], class("py", 50..80)].concat();
    let scores = rank(&prints("py", &texts, &Given::default()), texts.len(), true, |_, _| false);
    scores.iter().find(|it| (it.a, it.b) == (0, 1)).unwrap().score
}

#[test]
fn a_shared_helper_weighs_less_than_the_same_lines_in_the_work() {
    let whole = as_one_function(100);
    let shared = String::from_iter(whole.split_inclusive('\n').skip(1).take(9));
    let beside = |seed| {
        format!(
            "def read(total, step, width, depth):\n{shared}    print(total, step, width, depth)\nread(1, 2, 3, 4)\n{}",
            as_one_function(seed)
        )
    };
    let within = |seed| as_one_function(seed).replacen(":\n", &format!(":\n{shared}"), 1);
    let (beside, within) = (score_of(beside), score_of(within));
    assert!(beside < 0.9 * within, "{beside} {within}");
}

#[test]
fn one_long_function_does_not_hide_a_copy_of_the_short_ones() {
    let mut texts = class("py", 0..30);
    let copy = Sketch::new(0)
        .write("py", Disguise { renames: true, reformats: true, ..Disguise::default() });
    texts.push(copy + &as_one_function(100));
    assert_eq!(flagged("py", &texts, &Given::default()), [(0, 30)]);
}
