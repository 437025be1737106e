//! A mark is right, or it is held. `lateness.rs`, `record.rs` and `moodle.rs` have more kinds.

use serde_json::{Value, json};

use super::{NEARLY, add_triple, cure, define, homework, marks, student};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture, have};

const TRIPLER: &str = "read n; echo $((n * 3))";
const RAR: &str = "Rar!\x1a\x07\x01\x00";
const TWO_PROBLEMS: &str = "[assignments.hw1]\nproblems = { double = 30, triple = 10 }\n";

/// Each student hands in their files, and must get their mark. The last one, `z`, is right.
#[track_caller]
fn assert_marks(fixture: &Fixture, class: &[(&[(&str, &str)], Value)]) {
    for (at, (files, _)) in class.iter().enumerate() {
        for (name, text) in *files {
            let (source, name) = name.split_once(':').unwrap_or(("submissions", name));
            fixture.write(&format!("{source}/s{at}/{name}"), text);
        }
    }
    fixture.submit("z/double.sh", DOUBLER);
    fixture.submit("z/triple.sh", TRIPLER);
    let found = marks(&fixture.grade(&["hw1"]));
    for (at, (files, mark)) in class.iter().enumerate() {
        assert_eq!(&found[at], mark, "{files:?}");
    }
}

fn two_problems(keys: &str) -> Fixture {
    let fixture = Fixture::doubling("");
    add_triple(&fixture, "");
    fixture.configure(&format!("{TWO_PROBLEMS}{keys}"));
    fixture
}

#[test]
fn a_skipped_file_holds_a_mark_only_if_it_could_change_it() {
    let (right, nearly, triple) =
        (("double.sh", DOUBLER), ("double.sh", NEARLY), ("triple.sh", TRIPLER));
    let too_large = "#".repeat(300 << 10);
    assert_marks(
        &two_problems(""),
        &[
            (
                &[nearly, ("report.pdf", ""), ("README.txt", ""), ("Makefile", ""), ("a.out", "")],
                json!(20.0),
            ),
            (&[nearly, triple, ("thoughts.txt", ""), ("venv/lib/a.sh", "")], json!(30.0)),
            (&[right, ("second.txt", TRIPLER)], json!("file")),
            (&[right, ("triple.docx", "")], json!("file")),
            (&[("homework.pdf", "")], json!("file")),
            (&[("work.rar", RAR)], json!("file")),
            (&[("project/venv/double.sh", DOUBLER)], json!("file")),
            (&[nearly, ("report.rar", RAR)], json!("file")),
            (&[nearly, triple, ("work.zip", "PK\x03\x04")], json!("file")),
            (&[right, triple, ("work.rar", RAR)], json!(40.0)),
            (&[right, ("triple.sh", &too_large)], json!("file")),
            (&[right, ("triple.sh", "\x7fELF\0")], json!("file")),
            (&[right, ("second.sh", TRIPLER)], json!("file")),
            (&[right, ("scratch.sh", "true")], json!(30.0)),
            (&[nearly, triple, ("fixed.sh", DOUBLER)], json!("file")),
            (&[right, triple, ("first_try.sh", NEARLY)], json!(40.0)),
            (&[nearly, ("double_final.sh", DOUBLER)], json!("file")),
            (&[right, ("double_final.sh", &format!("{DOUBLER} # done"))], json!(30.0)),
            (&[nearly, ("double/better.sh", DOUBLER)], json!("file")),
            (&[right, ("double/worse.sh", NEARLY)], json!(30.0)),
            (&[("double_v1.sh", DOUBLER), ("double_v2.sh", NEARLY)], json!(20.0)),
        ],
    );
}

#[test]
fn a_later_source_replaces_earlier_work_only_with_a_program() {
    let (right, nearly) = (("double.sh", DOUBLER), ("double.sh", NEARLY));
    assert_marks(
        &two_problems("submissions = ['submissions', 'mail']"),
        &[
            (&[right, ("mail:double.sh", NEARLY)], json!(20.0)),
            (&[nearly, ("mail:double.sh", " \n")], json!("incomplete")),
            (&[right, ("mail:triple.sh", "")], json!("incomplete")),
            (&[right, ("mail:double.txt", NEARLY)], json!("file")),
            (&[right, ("triple.sh", TRIPLER), ("mail:work.rar", RAR)], json!("file")),
            (
                &[("work.rar", RAR), ("mail:double.sh", NEARLY), ("mail:triple.sh", "true")],
                json!(20.0),
            ),
        ],
    );
}

#[test]
fn a_program_of_several_files_is_held_while_a_part_may_be_missing() {
    let fixture = Fixture::doubling("files = ['main.sh', 'twice.sh']");
    define(&fixture, "submissions = ['submissions', 'mail']");
    let main = ("main.sh", ". \"${0%/*}/twice.sh\"; read n; twice $n");
    let (right, wrong) =
        (("twice.sh", "twice() { echo $(($1 * 2)); }"), ("twice.sh", "twice() { :; }"));
    assert_marks(
        &fixture,
        &[
            (&[main, right], json!(30.0)),
            (&[main, wrong, ("thoughts.txt", "")], json!(0.0)),
            (&[main], json!(0.0)),
            (&[main, ("twice.txt", right.1)], json!("file")),
            (&[main, wrong, ("mail:twice.sh", right.1)], json!("incomplete")),
            (&[main, right, ("mail:main.sh", main.1), ("mail:twice.sh", "")], json!("incomplete")),
        ],
    );
}

#[test]
fn too_many_unnamed_files_to_try_are_held_and_a_sites_name_hides_no_note() {
    let fixture = two_problems("submissions = ['hw1.zip']");
    let strays: Vec<_> = (0..21).map(|n| format!("one_11_9{n:02}_part{n}.sh")).collect();
    let mut files: Vec<_> = strays.iter().map(|name| (&**name, "true")).collect();
    files.extend([
        ("one_11_950_double.sh", NEARLY),
        ("one_11_951_triple.sh", TRIPLER),
        ("two_12_952_double.v2.sh", "true"),
        ("two_12_953_double-1.v2.sh", DOUBLER),
        ("two_12_954_README.txt", ""),
    ]);
    fixture.write("hw1.zip", zip(&files));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["file", 30.0]));
}

#[test]
fn work_that_an_earlier_run_graded_is_held_until_it_is_back() {
    let fixture = two_problems("");
    fixture.submit("one/double.sh", DOUBLER);
    let file = fixture.submit("one/triple.sh", TRIPLER);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([40.0]));
    std::fs::remove_file(file).unwrap();
    for _ in 0..2 {
        assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["lost"]));
    }
    fixture.submit("one/triple.sh", "true");
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0]));
}

#[test]
fn the_cure_of_a_hold_settles_it_and_so_does_an_override() {
    let fixture = homework("");
    fixture.submit("one/double.sh", NEARLY);
    fixture.submit("one/double_final.sh", DOUBLER);
    let results = fixture.grade(&["hw1"]);
    let text = student(&results, "one")["held"][0]["text"].as_str().unwrap();
    assert!(
        text.contains("double_final.sh would score 100, and one/double.sh would score 66.67"),
        "{text}"
    );
    let entry = "[[overrides]]\nstudent = 'one'\nproblem = 'double'\nscore = 50\nreason = ''";
    for (keys, mark) in [(cure(&results, "one"), 30.0), (entry, 15.0)] {
        define(&fixture, keys);
        assert_eq!(marks(&fixture.grade(&["hw1"])), json!([mark]));
    }
}

#[test]
fn every_report_shows_a_hold_and_a_release_lists_what_it_covered() {
    let fixture = homework("");
    fixture.submit("one/double.sh", NEARLY);
    fixture.submit("one/<b>.rar", RAR);
    let outcome =
        fixture.grader(&["grade", "hw1"]).exits(0).prints(&["held (20)", "To decide", "<b>.rar"]);
    assert!(outcome.stdout.ends_with("release = [\"one\"]\n"), "{}", outcome.stdout);
    for (name, words) in [
        ("index.html", "one/&#60;b&#62;.rar is not graded"),
        ("gradebook.csv", "66.67,,\"held: one/"),
        ("junit.xml", "homework.held"),
        ("feedback/one.html", "no mark yet"),
    ] {
        assert!(fixture.read(&format!("reports/hw1/{name}")).contains(words), "{name}");
    }
    assert!(!fixture.read("reports/hw1/feedback/one.html").contains("20 of 30"));
    fixture
        .grader(&["merge", "reports/hw1", "--format=markdown"])
        .prints(&["### To decide"])
        .complains(&["To decide"]);
    let gradescope =
        fixture.grader(&["grade", "hw1", "--student=one", "--format=gradescope"]).json();
    assert_eq!(gradescope.get("score"), None);

    define(&fixture, "release = ['one']");
    let outcome = fixture
        .grader(&["grade", "hw1"])
        .prints(&["points held -> 20", "Released\n  one: one/<b>.rar"]);
    assert!(!outcome.stdout.contains("To decide"));
    assert_eq!(student(&fixture.grade(&["hw1"]), "one")["released"][0]["kind"], "file");
}

#[test]
fn a_judge_error_is_never_released() {
    let fixture = Fixture::doubling("checker = 'check.sh'");
    fixture.write("problems/double/check.sh", "exit 3");
    fixture.submit("one/double.sh", DOUBLER);
    define(&fixture, "release = ['one']");
    let outcome = fixture.grader(&["grade", "hw1", "--format=json"]).exits(3);
    assert_eq!(
        marks(&outcome.complains(&["To decide", "exit status 3"]).json()),
        json!(["judge_error"])
    );
}

#[test]
fn work_that_is_nobodys_holds_those_whose_it_may_be() {
    let fixture = Fixture::doubling("");
    let grade = |keys: &str| {
        fixture.configure(&format!(
            "roster = 'roster.csv'\n[assignments.hw1]\nproblems = {{ double = 30 }}\n{keys}"
        ));
        marks(&fixture.grade(&["hw1"]))
    };
    fixture.write("roster.csv", "id\none\ntwo\n");
    fixture.submit("one/double.sh", NEARLY);
    fixture.submit("index.html", "");
    assert_eq!(grade(""), json!([20.0, 0.0]));
    let nobodys = fixture.submit("double.sh", DOUBLER);
    assert_eq!(grade(""), json!(["owner", "owner"]));
    std::fs::remove_file(nobodys).unwrap();
    fixture.submit("visitor/double.sh", DOUBLER);
    assert_eq!(grade(""), json!([20.0, "owner", "owner"]));
    assert_eq!(grade("release = ['visitor']"), json!([20.0, 0.0, 30.0]));
    // An e-mail is likelier to be from one who has handed in already.
    std::fs::create_dir(fixture.path("mail")).unwrap();
    std::fs::rename(fixture.path("submissions/visitor"), fixture.path("mail/visitor")).unwrap();
    assert_eq!(grade("submissions = ['submissions', 'mail']"), json!(["owner"; 3].to_vec()));
}

#[test]
fn a_partner_has_the_groups_mark_or_is_held() {
    let sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (71)\n\"One, Student\",11,1,a,A,\n\"Two, Student\",12,2,b,A,\n";
    let grade = |name: &str, roster: &str| {
        let fixture = super::uploads::with_sheet(sheet, "", &[(name, DOUBLER)]);
        fixture.write("roster.csv", roster);
        fixture.write(
            "course.toml",
            format!("roster = 'roster.csv'\n{}", fixture.read("course.toml")),
        );
        marks(&fixture.grade(&["hw1"]))
    };
    let (alone, paired) =
        ("id,name\n1,Student One\n2,Student Two\n", "id,group\n1,Rooks\n2,Rooks\n");
    assert_eq!(grade("onestudent_11_901_double.sh", alone), json!([30.0, 0.0]));
    assert_eq!(grade("rooks_11_901_double.sh", alone), json!([30.0, "owner"]));
    assert_eq!(grade("onestudent_11_901_double.sh", paired), json!([30.0, 30.0]));
}

#[test]
fn the_wrong_download_gives_no_zeros() {
    let fixture = Fixture::doubling("");
    add_triple(&fixture, "aliases = ['1321']");
    fixture.write("roster.csv", "id\na\nb\nc\nd\ne\n");
    fixture.configure("roster = 'roster.csv'\n[assignments.hw1]\nproblems = { double = 30 }");
    for name in ["a/triple.sh", "b/1321.sh", "c/triple_final.sh"] {
        fixture.submit(name, TRIPLER);
    }
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["download"; 5].to_vec()));

    // Nor does one that has only some of the problems.
    fixture.configure(&format!("roster = 'roster.csv'\n{TWO_PROBLEMS}"));
    fixture.submit("d/triple.sh", TRIPLER);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([10.0, 10.0, 10.0, 10.0, 0.0]));
    fixture.submit("e/triple.sh", TRIPLER);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["download"; 5].to_vec()));
}

#[test]
fn a_submission_that_gradescope_lists_and_its_export_lacks_is_held() {
    let fixture = homework("submissions = ['hw1.zip']");
    let metadata =
        [1, 2].map(|n| format!("submission_{n}:\n  :submitters:\n  - :sid: s{n}\n")).concat();
    let export = |metadata| {
        zip(&[("submission_metadata.yml", metadata), ("submission_1/double.sh", DOUBLER)])
    };
    fixture.write("hw1.zip", export(&metadata));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, "file"]));
    fixture.write("hw1.zip", export("["));
    fixture
        .grader(&["grade", "hw1"])
        .exits(2)
        .complains(&["submission_metadata.yml", "not valid YAML"]);
}

#[test]
fn points_that_can_be_read_two_ways_wait_for_the_full_score() {
    let grade = |keys: &str, answer: &str, outputs: &[&str]| {
        let fixture = Fixture::single(&format!("checker = 'check.sh'\n{keys}"), "\n", answer);
        fixture.write("problems/p/check.sh", "read got < $2; echo points $got >&2; exit 7");
        fixture.configure("[assignments.hw1]\nproblems = { p = 100 }");
        for (at, output) in outputs.iter().enumerate() {
            fixture.submit(&format!("s{at}/p.sh"), format!("echo {output}"));
        }
        let found = marks(&fixture.grade(&["hw1"]));
        assert_eq!(
            marks(&fixture.grader(&["merge", "reports/hw1", "--format=json"]).json()),
            found
        );
        found
    };
    assert_eq!(grade("", "1\n", &["1", "0.5", "0"]), json!([100.0, 50.0, 0.0]));
    assert_eq!(grade("", "1\n", &["1", "50", "0"]), json!(["points", 50.0, 0.0]));
    assert_eq!(grade("", "100\n", &["1"]), json!(["points"]));
    assert_eq!(grade("accept_score = 100", "100\n", &["1", "50"]), json!([1.0, 50.0]));
}

#[test]
fn a_test_that_would_be_ignored_stops_a_homework() {
    for (toml, name, words) in [
        ("", "secret/4.in.txt", Some("4.in.txt: this is no test")),
        ("", "secret/4.ans", Some("4.ans: this answer has no input")),
        ("", "input.txt", Some("input.txt: this is no test")),
        (
            "[[groups]]\nname = 'a'\npoints = 1\ntests = ['secret/2']",
            "README.md",
            Some("in no group"),
        ),
        ("", "README.txt", None),
        ("", "make_20_tests.py", None),
        ("", "secret/2.in~", None),
    ] {
        let fixture = Fixture::doubling(toml);
        define(&fixture, "");
        fixture.submit("one/double.sh", DOUBLER);
        fixture.write(&format!("problems/double/tests/{name}"), "4\n");
        fixture.grader(&["grade"]).exits(0).complains(&["warning"]);
        let outcome = fixture.grader(&["grade", "hw1"]).exits(if words.is_some() { 2 } else { 0 });
        outcome.complains(words.as_slice());
    }
}

#[test]
fn a_helper_holds_a_mark_only_if_it_would_score_as_an_answer() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = two_problems("");
    let double = "import tool\nprint(2 * tool.read())";
    let read = "def read(): return int(input())\n";
    fixture.submit("student-01/double.py", double);
    fixture.submit("student-01/tool.py", read);
    fixture.submit("student-02/double.py", double);
    fixture.submit(
        "student-02/tool.py",
        format!("{read}if __name__ == '__main__': print(3 * read())"),
    );
    let results = fixture.grade(&["hw1"]);
    assert!(marks(&results)[0].as_f64().is_some_and(|points| points > 0.0), "{results:#}");
    assert_eq!((&marks(&results)[1], &results["skipped"]), (&json!("file"), &json!([])));
}

#[test]
fn a_file_that_the_students_build_names_and_the_problem_does_not_take_holds_the_mark() {
    let fixture = Fixture::doubling(
        "build = 'sh make.sh'\nrun = 'sh double.sh'\nfiles = ['make.sh', 'double.sh']",
    );
    define(&fixture, "");
    let (nearly, readme) = (("double.sh", "echo 0"), ("README", "words"));
    assert_marks(
        &fixture,
        &[
            (&[("make.sh", "cat README"), ("double.sh", DOUBLER), readme], json!("file")),
            (&[("make.sh", "true"), nearly, readme], json!(0.0)),
        ],
    );
}
