//! DMOJ's problems.

use rookery_course::{Comparison, Lines};
use rookery_files::Error;

use crate::package::Import;
use crate::support::{assert_error, write, zip};

fn import(init: &str) -> Result<Import, Error> {
    Import::with_tests(&[("init.yml", init), ("own.py", "")], "1 2 3 4", "out")
}

#[test]
fn batches_cases_and_pretests_earn_what_they_do_there() {
    let import = import(
        "pretest_test_cases: [{in: 1.in, out: 1.out}]\ntest_cases:\n\
         - {points: 2, batched: [{in: 2.in, out: 2.out}]}\n\
         - {points: 5, dependencies: [1], batched: [{in: 3.in, out: 3.out}]}\n\
         - {points: 3, in: 4.in, out: 4.out}\n",
    )
    .unwrap();
    assert_eq!(["", "1", "2", "3", "4"].map(|it| import.score(it)), [100.0, 0.0, 30.0, 50.0, 70.0]);
}

#[test]
fn cases_may_share_keys_by_yamls_merge() {
    let import = import(
        "large: &large {points: 9, checker: sorted}\ntest_cases:\n\
         - {<<: *large, in: 1.in, out: 1.out}\n- {<<: *large, points: 1, in: 2.in, out: 2.out}",
    )
    .unwrap();
    assert_eq!(["1", "2"].map(|failed| import.score(failed)), [10.0, 90.0]);
    assert!(import.checker().ends_with("lines-in-any-order"));
}

#[test]
fn with_no_list_the_archives_names_make_the_batches() {
    let files = [("a.1-1", "x"), ("a.1-2", "y"), ("a.2", "z")]
        .map(|(name, text)| [(format!("{name}.in"), text), (format!("{name}.out"), "yes")]);
    let files: Vec<_> = files.iter().flatten().map(|(name, text)| (&**name, *text)).collect();
    let import = Import::from("sum", |dir| {
        write(&dir.join("sum/init.yml"), "archive: data.zip\ntest_cases: {case_points: [1, 3]}");
        write(&dir.join("sum/data.zip"), zip(&files));
    })
    .unwrap();
    assert_eq!(["x", "x y", "z"].map(|failed| import.score(failed)), [75.0, 75.0, 25.0]);
}

#[test]
fn standard_checkers_go_by_name() {
    let floats = import("checker: {name: floatsabs, args: {precision: 3}}").unwrap();
    let Comparison::Tokens(rules) = floats.problem().rules.comparison else {
        panic!("it is not tokens")
    };
    assert_eq!(
        (rules.absolute_tolerance, rules.relative_tolerance, rules.lines),
        (Some(1e-3), None, Lines::Filled)
    );
    assert_eq!(
        import("checker: sorted").unwrap().checker(),
        "checker/standard.py Testlib lines-in-any-order"
    );
}

#[test]
fn what_needs_dmojs_own_code_is_refused() {
    for (init, words) in [
        ("custom_judge: own.py", "`custom_judge` needs DMOJ's own code"),
        ("checker: own.py", "`own.py` needs DMOJ's own code"),
        ("archive: lost.zip", "lost.zip"),
        ("test_cases: [{in: 1.in, checker: floats}, {in: 2.in}]", "differ in their `checker`"),
        (
            "checker: {name: bridged, args: {files: own.py, args_format_string: '{output_file}'}}",
            "testlib's convention",
        ),
    ] {
        assert_error(import(init), None, words);
    }
}

#[test]
fn a_formula_between_tildes_gets_dollars() {
    let files = [
        ("init.yml", "test_cases:\n- {in: 1.in, out: 1.out, points: 1}"),
        ("problem.md", "~1 \\le N~, ~~not~~ `~a~`"),
    ];
    let import = Import::with_tests(&files, "1", "out").unwrap();
    assert!(import.read("statement.md").ends_with("$1 \\le N$, ~~not~~ `~a~`\n"));
}
