//! The totals of a term.

use serde_json::{Value, json};

use super::{NEARLY, student};
use crate::support::{DOUBLER, Fixture};

const KEYS: &str = "[assignments.hw1]\nproblems = { double = 30 }\n\
    [assignments.hw2]\nproblems = { double = 60 }\nexcused = ['b']\n\
    [assignments.hw3]\nproblems = { double = 10 }\n";

/// `a` earns 20 of 30, 60 of 60 and 0 of 10; `b` earns 30, is excused, and earns 6.67.
fn graded(more: &str) -> Fixture {
    let fixture = Fixture::doubling("");
    fixture.configure(&format!("{KEYS}{more}"));
    for (name, source) in [
        ("hw1/a", NEARLY),
        ("hw2/a", DOUBLER),
        ("hw3/a", "echo 0"),
        ("hw1/b", DOUBLER),
        ("hw3/b", NEARLY),
    ] {
        fixture.submit(&format!("{name}/double.sh"), source);
    }
    for id in ["hw1", "hw2", "hw3"] {
        fixture.grade(&[id]);
    }
    fixture
}

#[test]
fn the_total_is_the_share_of_the_points_that_count() {
    let fixture = graded("");
    let outcome = fixture.grader(&["term", "--format", "json"]).exits(0);
    let term = outcome.json();
    assert_eq!(student(&term, "a")["points"], json!({ "hw1": 20.0, "hw2": 60.0, "hw3": 0.0 }));
    assert_eq!(student(&term, "b")["points"], json!({ "hw1": 30.0, "hw2": null, "hw3": 6.67 }));
    assert_eq!([&student(&term, "a")["total"], &student(&term, "b")["total"]], [80.0, 91.68]);
    assert_eq!(outcome.stderr, "");
}

#[test]
fn the_lowest_share_is_dropped_and_every_format_says_so() {
    let fixture = graded("[term]\ndrop_lowest = 1");
    fixture
        .grader(&["term", "--report", "reports/term"])
        .exits(0)
        .prints(&[" 0*", "88.89", "6.67*"]);
    assert_eq!(
        fixture.grader(&["term", "--format", "csv"]).stdout,
        "\u{feff}student,name,hw1,hw2,hw3,total,notes\r\na,,20,60,0,88.89,hw3: dropped\r\n\
         b,,30,,6.67,100,hw2: excused | hw3: dropped\r\n"
    );
    assert_eq!(fixture.list("reports/term"), ["gradebook.csv", "index.html", "term.json"]);
    let page = fixture.read("reports/term/index.html");
    assert!(page.contains(">excused<") && page.contains(">6.67*<"));
    fixture.grader(&["term", "--report", "reports/hw1"]).exits(2).complains(&["another folder"]);
}

#[test]
fn a_homework_that_cannot_be_relied_on_is_named() {
    let fixture = graded("");
    std::fs::remove_dir_all(fixture.path("reports/hw3")).unwrap();
    fixture.grade(&["hw3", "--student", "a", "--report", "reports/hw3"]);
    fixture.configure(&format!("{KEYS}[assignments.hw4]\nproblems = {{ double = 5 }}"));
    let outcome = fixture.grader(&["term", "--format", "json"]).exits(0);
    let outcome = outcome.complains(&["hw3 is partly graded", "hw4 is ungraded"]);
    assert!(!outcome.stderr.contains("hw2"));
    assert_eq!(student(&outcome.json(), "a")["total"], 88.89);
    fixture.write("reports/hw2/results.json", "{");
    fixture.grader(&["term"]).exits(2).complains(&["reports/hw2/results.json"]);
}

#[test]
fn results_in_another_folder_count_and_an_absent_student_is_named() {
    let fixture = graded("");
    fixture.submit("hw1/c/double.sh", DOUBLER);
    std::fs::remove_dir_all(fixture.path("reports/hw1")).unwrap();
    fixture.grade(&["hw1", "--report", "reports/week-1"]);
    let outcome = fixture.grader(&["term", "--format", "json"]).exits(0);
    assert_eq!(student(&outcome.complains(&["hw2 has no row for c"]).json(), "c")["total"], 30.0);
}

#[test]
fn a_homework_that_an_override_lowered_is_never_dropped() {
    let zero = |student, homework| {
        format!(
            "[[overrides]]\nstudent = '{student}'\nassignment = '{homework}'\nproblem = 'double'\nscore = 0\nreason = ''\n"
        )
    };
    // `a` fails hw3 anyway, so that override lowers nothing.
    let fixture =
        graded(&format!("[term]\ndrop_lowest = 1\n{}{}", zero("b", "hw1"), zero("a", "hw3")));
    assert_eq!(totals(&fixture), json!([88.89, 16.68]));
}

fn totals(fixture: &Fixture) -> Value {
    let term = fixture.grader(&["term", "--format", "json"]).exits(0).json();
    term["students"].as_array().unwrap().iter().map(|it| it["total"].clone()).collect()
}

#[test]
fn no_total_comes_from_results_whose_tests_downloads_or_rules_have_changed() {
    let fixture = graded("");
    for (name, text, words) in [
        ("problems/double/tests/secret/3.ans", "0\n", "problems or tests changed"),
        ("problems/double/problem.toml", "scoring = 'all-or-nothing'", "problems or tests changed"),
        ("submissions/hw1/a/double.sh", DOUBLER, "work or its class changed"),
        ("course.toml", &fixture.read("course.toml").replace("= 30", "= 40"), "definition changed"),
    ] {
        let before = fixture.read(name);
        fixture.write(name, text);
        assert_eq!(totals(&fixture), json!([null, null]), "{name}");
        fixture.grader(&["term"]).prints(&["outdated"]).complains(&[words, "`grader grade hw1`"]);
        fixture.write(name, before);
    }
    fixture.write("problems/double/problem.toml", "# The same.\r\ntitle = 'Twice'");
    for name in ["statement.md", "NOTES.md", "generator.sh", "tests/README.md"] {
        fixture.write(&format!("problems/double/{name}"), "Double it.");
    }
    fixture.write("problems/double/solutions/accepted/a.sh", DOUBLER);
    std::fs::rename(fixture.path("submissions/hw2"), fixture.outside("put-away")).unwrap();
    assert_eq!(totals(&fixture), json!([80.0, 91.68]));
}

#[test]
fn one_who_is_held_has_no_total() {
    let fixture = graded("");
    fixture.submit("hw3/b/more.rar", "Rar!");
    fixture.grade(&["hw3"]);
    assert_eq!(totals(&fixture), json!([80.0, null]));
    fixture.grader(&["term"]).prints(&["held"]).complains(&["hw3 holds some marks"]);
}

#[test]
fn one_person_who_may_stand_as_two_has_no_total() {
    let fixture = graded("");
    for (folder, homework) in [("hw1/s1", "hw1"), ("hw2/s2", "hw2")] {
        fixture.submit(&format!("{folder}/double.sh"), DOUBLER);
        fixture.grade(&[homework]);
    }
    assert_eq!(totals(&fixture), json!([80.0, 91.68, 30.0, 60.0]));
    std::fs::rename(
        fixture.path("submissions/hw2/s2"),
        fixture.path("submissions/hw2/student one"),
    )
    .unwrap();
    fixture.grade(&["hw2"]);
    assert_eq!(totals(&fixture), json!([80.0, 91.68, null, null]));
    fixture.grader(&["term"]).complains(&["one person may stand as two", "`roster`"]);

    // IDs of one form may still be from two lists, if nobody has one ID in both.
    let fixture = Fixture::doubling("");
    fixture.configure("[assignments.hw1]\nproblems = { double = 1 }\n[assignments.hw2]\nproblems = { double = 1 }");
    for (homework, id) in [("hw1", 1234), ("hw2", 4321)] {
        fixture.submit(&format!("{homework}/{id}/double.sh"), DOUBLER);
        fixture.grade(&[homework]);
    }
    assert_eq!(totals(&fixture), json!([null, null]));
}
