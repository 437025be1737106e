//! Files that are misnamed, and the `[[assign]]` lines that settle them.

use serde_json::{Value, json};

use super::{add_triple, marks, student};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture, have};

const KEYS: &str = "[assignments.hw1]\nproblems = { double = 30, triple = 10 }\n";

fn two_problems() -> Fixture {
    let fixture = Fixture::doubling("aliases = ['02808']");
    add_triple(&fixture, "");
    fixture.configure(KEYS);
    fixture
}

fn reason<'a>(results: &'a Value, end: &str) -> &'a str {
    let mut skipped = results["skipped"].as_array().unwrap().iter();
    skipped.find(|it| it["file"].as_str().unwrap().ends_with(end)).unwrap()["reason"]
        .as_str()
        .unwrap()
}

fn rule(reason: &str) -> &str {
    &reason[reason.rfind("[[assign]]").unwrap()..]
}

#[test]
fn the_usual_slips_settle_themselves() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = two_problems();
    for name in ["a/double.py.txt", "b/double (1).py", "c/2808.py"] {
        fixture.submit(name, "print(2 * int(input()))");
    }
    fixture.grader(&["grade", "hw1"]).exits(0).prints(&["3 AC, 3 missing"]);
}

#[test]
fn a_file_that_passes_one_problems_samples_is_suggested_and_never_assigned_in_silence() {
    let fixture = two_problems();
    let files = [
        ("one_11_901_tipple.sh", "read n; echo $((n * 3))"),
        ("two_12_902_tipple.sh", "echo 0"),
        ("two_12_903_double.sh", DOUBLER),
    ];
    fixture.write("hw1.zip", zip(&files));
    let keys = format!("{KEYS}submissions = 'hw1.zip'\n");
    fixture.configure(&keys);
    let results = fixture.grade(&["hw1"]);
    assert_eq!(marks(&results), json!(["file", 30.0]));
    let (sure, unsure) = (reason(&results, files[0].0), reason(&results, files[1].0));
    assert!(sure.contains("It passes the samples of triple"), "{sure}");
    assert!(unsure.ends_with("problem = \"PROBLEM\""), "{unsure}");
    let page = fixture.read("reports/hw1/feedback/one.html");
    assert!(page.contains("tipple.sh") && !page.contains("[[assign]]"));

    fixture.configure(&(keys + rule(sure)));
    let results = fixture.grade(&["hw1"]);
    assert_eq!(student(&results, "one")["points"], 10.0);
    assert_eq!(student(&results, "two")["missing"][0], "triple");
}

#[test]
fn a_rule_chooses_between_two_candidates_or_finds_a_file_its_owner() {
    let fixture = two_problems();
    fixture.submit("student-01/double.sh", "echo 0");
    fixture.submit("student-01/double_final.sh", DOUBLER);
    fixture.submit("student-02/triple.sh", "echo 15");
    fixture.submit("double.sh", DOUBLER);
    let results = fixture.grade(&["hw1"]);
    let orphan = rule(reason(&results, "double.sh")).replace("STUDENT", "student-02");
    fixture.configure(&format!("{KEYS}{}\n{orphan}", rule(reason(&results, "double_final.sh"))));
    let results = fixture.grade(&["hw1"]);
    assert_eq!(student(&results, "student-01")["points"], 30.0);
    assert_eq!(student(&results, "student-02")["points"], 40.0);
}

#[test]
fn a_rules_student_keeps_it_from_a_classmates_file_of_the_same_name() {
    let fixture = two_problems();
    fixture.submit("student-01/mine.sh", DOUBLER);
    fixture.submit("student-02/mine.sh", DOUBLER);
    fixture.configure(&format!(
        "{KEYS}[[assign]]\nfile = 'mi*.sh'\nstudent = 'student-02'\nproblem = 'double'"
    ));
    let results = fixture.grade(&["hw1"]);
    assert_eq!(results["results"].as_array().unwrap().len(), 1);
    assert_eq!(results["results"][0]["file"], "student-02/mine.sh");
}

#[test]
fn uploads_of_one_name_are_never_told_apart_by_their_order() {
    let fixture = two_problems();
    fixture.configure(&format!("{KEYS}submissions = ['hw1.zip']\n"));
    let graded = |files: &[(&str, Vec<u8>)]| {
        fixture.write("hw1.zip", zip(files));
        fixture
            .grader(&["grade", "--submissions", "hw1.zip"])
            .complains(&["different files of one name"]);
        fixture.grade(&["hw1"])
    };
    let settled = |results: &Value, ends: &[&str]| {
        let rules: Vec<_> = ends.iter().map(|end| rule(reason(results, end))).collect();
        fixture.configure(&format!("{KEYS}submissions = ['hw1.zip']\n{}", rules.join("\n")));
        let points = student(&fixture.grade(&["hw1"]), "one")["points"].clone();
        fixture.configure(&format!("{KEYS}submissions = ['hw1.zip']\n"));
        points
    };

    fixture.write("problems/double/problem.toml", "files = ['main.sh']");
    for loose in ["one_11_900_main.sh", "one_11_902_main.sh"] {
        let packed = zip(&[("main.sh", DOUBLER)]);
        let results = graded(&[("one_11_901_double.zip", packed), (loose, "echo 15".into())]);
        assert_eq!(
            (marks(&results), &results["students"][0]["scores"]["double"]),
            (json!(["file"]), &json!(100.0))
        );
        assert_eq!(settled(&results, &[loose]), 40.0);
    }

    fixture.write("problems/triple/problem.toml", "files = ['main.sh']");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0).complains(&["both ask for main.sh"]);
    let both = ["one_11_901_main.sh", "one_11_902_main-1.sh"];
    let results = graded(&[(both[0], DOUBLER.into()), (both[1], "echo 15".into())]);
    assert_eq!(settled(&results, &both), 40.0);
}

#[test]
fn run_hack_and_verify_know_the_homework_of_a_problem() {
    let fixture = Fixture::hackable();
    add_triple(&fixture, "not even TOML");
    fixture.configure(
        "[assignments.hw1]\nproblems = { double = 30 }\nsubmissions = ['hw1.zip']\n\
         [[assign]]\nfile = 'b.sh'\nproblem = 'double'",
    );
    fixture.write("hw1.zip", zip(&[("one_11_901_a.sh", DOUBLER), ("two_12_902_b.sh", "echo 0")]));
    fixture.grader(&["run", "double", "--student", "one"]).exits(0).prints(&["Score: 100"]);
    fixture.grader(&["run", "double", "--student", "two"]).exits(1).prints(&["Wrong Answer"]);
    fixture.grader(&["run", "double", "--student", "three"]).exits(2).complains(&["no student"]);
    fixture.grader(&["hack", "double", "--student", "two"]).exits(1).prints(&["902_b.sh"]);
    fixture.grader(&["verify", "hw1"]).exits(0).prints(&["double"]);
}
