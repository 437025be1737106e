//! Listing a problem's tests and solutions, and adding a test.

use std::fs;

use rookery_course::{Expectation, Problem};
use rookery_results::{Added, TestName};

use crate::support::{Fixture, assert_error};

/// A problem with these empty files.
fn problem(files: &[&str]) -> (Problem, Fixture) {
    let fixture = Fixture::new();
    files.iter().for_each(|file| fixture.write(&format!("problems/walled-rooks/{file}"), ""));
    (fixture.course().unwrap().problem("walled-rooks").unwrap(), fixture)
}

fn names(problem: &Problem) -> Vec<String> {
    problem.tests().unwrap().iter().map(|test| test.name.to_string()).collect()
}

#[test]
fn tests_are_listed_in_order_and_strays_apart() {
    let (problem, _fixture) = problem(&[
        "tests/10.in",
        "tests/10.out",
        "tests/2.in",
        "tests/2.ans",
        "tests/sample/a.b.in",
        "tests/sample/a.b.ans",
        "tests/.DS_Store",
        "tests/3.out",
        "tests/notes.txt",
    ]);
    assert_eq!(names(&problem), ["sample/a.b", "2", "10"]);
    let strays = problem.list_tests().unwrap().strays;
    let strays: Vec<_> = strays.iter().map(|stray| stray.path.file_name().unwrap()).collect();
    assert_eq!(strays, ["notes.txt", "3.out"]);
}

#[test]
fn a_test_needs_exactly_one_answer() {
    assert_error(problem(&[]).0.tests(), None, "has no tests");
    let (none, _fixture) = problem(&["tests/1.in"]);
    assert_error(none.tests(), None, "1.in: this test has no answer");
    let (both, _fixture) = problem(&["tests/1.in", "tests/1.ans", "tests/1.out"]);
    assert_error(both.tests(), None, "remove one");
}

#[test]
fn a_solution_is_filed_by_its_folder() {
    let files = ["solutions/wrong_answer/a.c", "solutions/wrong/b.c", "solutions/README.md"];
    let (problem, _fixture) = problem(&files);
    let (solutions, strays) = problem.solutions().unwrap();
    assert!(matches!(&solutions[..], [one] if one.expected == Expectation::WrongAnswer));
    assert!(matches!(&strays[..], [one] if one.path.ends_with("wrong/b.c")));
}

#[test]
fn a_new_test_is_named_like_its_neighbours() {
    for (existing, name, sample, expected) in [
        (&[][..], None, false, "secret/1"),
        (&[], None, true, "sample/1"),
        (&["tests/secret/009-wide.in", "tests/secret/009-wide.ans"], None, false, "secret/010"),
        (&["tests/7.in", "tests/7.ans"], None, false, "8"),
        (&[], Some("edge.in"), false, "secret/edge"),
        (&[], Some("large/a"), false, "large/a"),
        (&[], Some("sample/a"), true, "sample/a"),
    ] {
        let (problem, _fixture) = problem(existing);
        let added = problem.add_test(name, sample, b"in", &b"ans"[..]).unwrap();
        assert_eq!(added, Added::Stored(TestName::new(expected)));
        let test = problem.tests().unwrap().pop().unwrap();
        assert_eq!(
            [test.input, test.answer].map(|it| fs::read_to_string(it).unwrap()),
            ["in", "ans"]
        );
    }
}

#[test]
fn a_new_test_never_overwrites_or_leaves_tests() {
    let (problem, _fixture) = problem(&["tests/secret/a.out"]);
    assert_error(problem.add_test(Some("a"), false, b"", &b""[..]), None, "exists");
    assert_error(
        problem.add_test(Some("../a"), false, b"", &b""[..]),
        None,
        "cannot be a test's name",
    );
    assert_eq!(fs::read_dir(problem.dir.join("tests/secret")).unwrap().count(), 1);
}

#[test]
fn tests_added_at_once_get_different_names_and_no_input_twice() {
    let (problem, _fixture) = problem(&[]);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                for input in [b"1", b"2", b"3", b"4"] {
                    problem.add_test(None, false, input, &b""[..]).unwrap();
                }
            });
        }
    });
    assert_eq!(names(&problem), ["secret/1", "secret/2", "secret/3", "secret/4"]);
}
