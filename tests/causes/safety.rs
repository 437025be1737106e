//! Finding causes changes no mark, leaks nothing, and is not done twice.

use std::fs;

use serde_json::json;

use super::{as_homework, cause};
use crate::support::{Fixture, have, result};

const OVERRUN: &str =
    "#include <stdio.h>\nint a[9], n;\nint main() { scanf(\"%d\", &n);\nprintf(\"%d\", a[n]); }";

#[test]
fn a_secret_input_reaches_no_student_and_no_mark_changes() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("", "1\n", "0\n");
    fixture.test("p", "secret/2", "987654321\n", "0\n");
    fixture.test("p", "secret/3", "9\n", "0\n");
    as_homework(&fixture, "p", "");
    fixture.submit("student-01/p.c", OVERRUN);
    let (plain, found) = (fixture.grade(&[]), fixture.grade(&["hw1"]));
    assert_eq!(
        [cause(&plain, "student-01"), cause(&found, "student-01")],
        ["", "out_of_bounds p.c:4"]
    );
    let marks = |results| {
        let one = result(results, "student-01");
        json!([one["verdict"], one["score"], one["tests"][2]["verdict"]])
    };
    assert_eq!(marks(&plain), marks(&found));
    assert!(
        result(&found, "student-01")["cause"]["detail"].as_str().unwrap().contains("987654321")
    );

    let page = fixture.read("reports/hw1/feedback/student-01.html");
    assert!(page.contains("p.c, line 4") && !page.contains("987654321"));
    let upload = fixture.grader(&[
        "run",
        "p",
        "submissions/student-01/p.c",
        "--explain",
        "--format",
        "gradescope",
    ]);
    let upload = upload.prints(&["outside its array"]).stdout;
    assert!(!upload.contains("line 4") && !upload.contains("987654321"), "{upload}");
}

#[test]
fn a_forged_report_names_no_place_that_is_not_the_students() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single("", "", "");
    fixture.test("p", "secret/2", "4321\n", "none\n");
    as_homework(&fixture, "p", "");
    let forge = "import sys\nfor n in sys.stdin.read().split():\n sys.exit(f'File \"main.py\", line {n}\\nFile \"{n}.py\", line 1\\nKeyError: {n}')";
    fixture.submit("student-01/p.py", forge);
    assert_eq!(cause(&fixture.grade(&["hw1"]), "student-01"), "missing_key");
    assert!(!fixture.read("reports/hw1/feedback/student-01.html").contains("4321"));
}

#[test]
fn checks_that_do_not_work_are_a_note() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("", "987654321\n", "none\n");
    as_homework(&fixture, "p", "[languages.c]\ninstrumented.flags = ['-lno-such-sanitizer']");
    fixture.submit("student-01/p.c", OVERRUN);
    let results = fixture.grade(&["hw1"]);
    let one = result(&results, "student-01");
    assert!(one["verdict"] == "RE" && one["cause"].is_null(), "{one:#}");
    assert!(one["notes"][0].as_str().unwrap().contains("libasan"));
}

#[test]
fn a_cause_and_a_small_input_are_remembered() {
    let fixture = Fixture::hackable();
    let log = fixture.write("../runs", "");
    fixture.configure("[languages.logged]\nextensions = ['lg']\nrun = ['sh', '{dir}/{source}']\ncauses = [['oops', 'overflow']]");
    let source = format!(
        "echo >>{}; read n; [ $n -lt 3 ] || {{ echo oops >&2; exit 1; }}; echo $((n * 2))",
        log.display()
    );
    fixture.submit("student-01/double.lg", source);
    let grade = || {
        let results = fixture.grade(&["--explain", "--isolation", "none"]);
        let input = result(&results, "student-01")["counterexample"]["input"].clone();
        (cause(&results, "student-01"), input, fs::read(&log).unwrap().len())
    };
    let first = grade();
    assert_eq!((&*first.0, &first.1), ("overflow", &json!("4\n")));
    assert!(first.2 > 4);
    assert_eq!(grade(), first);
    fixture.write("problems/double/g.sh", "echo 77");
    assert!(grade().2 > first.2);
}

#[test]
fn a_long_input_is_cut_and_one_that_cannot_be_shrunk_is_not_called_small() {
    let fixture = Fixture::hackable();
    fixture.write("problems/double/problem.toml", "reference = 'r.sh'\ngenerator = 'g.sh'");
    fixture.test("double", "sample/1", format!("1\n{}", "filler\n".repeat(9999)), "2\n");
    fixture.write("wrong.sh", "echo 0");
    fixture.write("problems/double/g.sh", format!("echo {}", "x".repeat(1100)));
    fixture.write("problems/double/r.sh", "read line; [ ${#line} = 1100 ] && echo 1");
    let outcome = fixture.grader(&["run", "double", "wrong.sh", "--explain"]).exits(1);
    let report = outcome.prints(&["| filler\n  | … (68.4 KiB)", "on this input"]).stdout;
    assert!(report.matches("filler").count() == 11 && !report.contains("small"), "{report}");
}
