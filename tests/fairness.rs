//! No mark depends on the machine's troubles, on a stale result, or on a misread checker.

use std::process::Command;

use crate::support::{
    DOUBLER, Fixture, GRADER, Outcome, can_test, have, isolates, result, verdicts,
};

/// Runs the grader with a `TMPDIR` that has this much room, in a mount namespace of its own.
fn with_room(fixture: &Fixture, size: &str, args: &[&str]) -> Option<Outcome> {
    let mount = format!("mount -t tmpfs -o size={size} none \"$TMPDIR\"");
    let unshared = |script: &str| {
        let mut command: Command = fixture.command_of("unshare");
        command
            .args(["-Urm", "sh", "-c", script, GRADER])
            .args(args)
            .args(["--isolation", "landlock"]);
        command
    };
    let works = unshared(&mount).output().is_ok_and(|output| output.status.success());
    (can_test("a small disk, which takes a mount namespace", works) && isolates("landlock"))
        .then(|| Outcome::of(&mut unshared(&format!("{mount}; exec \"$0\" \"$@\""))))
}

#[test]
fn a_build_that_fills_the_disk_is_a_judge_error_and_is_not_cached() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("", "1\n", "1\n");
    let source = "#include <stdio.h>\nint a[4000000] = {1};\nint main() { printf(\"%d\", a[getchar() - '1']); }";
    fixture.submit("large/p.c", source);
    fixture.submit("broken/p.c", "int main( {");
    let Some(cramped) = with_room(&fixture, "24m", &["grade", "--format", "json", "-j1"]) else {
        return;
    };
    let results = cramped.exits(3).prints(&["free some space"]).json();
    assert_eq!(verdicts(&results), [("broken", "CE"), ("large", "JE")].into());
    assert_eq!(verdicts(&fixture.grade(&["--isolation", "landlock"]))["large"], "AC");
}

#[test]
fn a_full_disk_is_not_blamed_on_the_kernel() {
    let fixture = Fixture::doubling("");
    let Some(full) = with_room(&fixture, "1m", &["verify"]) else { return };
    assert!(!full.exits(2).complains(&["free some space"]).stderr.contains("Linux 5.13"));
}

#[test]
fn a_compiler_that_loses_a_part_to_the_kernel_is_a_judge_error() {
    let fixture = Fixture::doubling("");
    let dying = "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1";
    fixture.configure(&format!(
        "[languages.k]\nextensions = ['k']\nrun = ['sh']\nbuild = ['sh', '-c', \"{dying}\"]"
    ));
    fixture.write("a.k", "");
    fixture.grader(&["run", "double", "a.k"]).exits(3).prints(&["for want of memory"]);
}

#[test]
fn a_test_that_changes_in_mid_run_stops_it() {
    let fixture = Fixture::doubling("");
    let answer = fixture.path("problems/double/tests/secret/3.ans");
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.submit("student-02/double.sh", format!("echo 77 > '{}'; {DOUBLER}", answer.display()));
    let stopped = fixture.grader(&["grade", "--isolation", "none", "-j1"]).exits(2);
    assert_eq!(stopped.complains(&["secret/3.ans", "changed while"]).stdout, "");

    fixture.test("double", "secret/3", "3\n", "6\n");
    fixture.submit("student-02/double.sh", DOUBLER);
    fixture.grader(&["grade", "--isolation", "none"]).exits(0).prints(&["2 AC"]);
}

#[test]
fn whatever_can_be_read_of_the_course_is_in_the_keys_of_results_and_shards() {
    let fixture = Fixture::single("checker = 'check.py'", "1\n", "2\n");
    if !have(&["python3"]) {
        return;
    }
    let language = "read = ['./data']\nenv = { DATA = '{course}/data' }";
    fixture.write("course.toml", format!("{}{language}", crate::support::SHELL));
    fixture.write(
        "problems/p/check.py",
        "import sys, rule\nsys.exit(int(open(sys.argv[2]).read()) != rule.RIGHT)",
    );
    for student in ["student-01", "student-02"] {
        fixture.submit(&format!("{student}/p.sh"), "exec cat \"$DATA\"/deep/*");
    }
    let shard = |index: usize| {
        let printed = fixture.grader(&["grade", "--format=json", &format!("--shard={index}/2")]);
        fixture.write(&format!("{index}.json"), printed.exits(0).stdout);
    };
    let (rule, data) = ("problems/p/rule.py", "data/deep/word");
    fixture.write(rule, "RIGHT = 2");
    fixture.write(data, "2");
    shard(1);
    for (file, text, verdict, status) in
        [(data, "3", "WA", 2), (data, "2", "AC", 0), (rule, "RIGHT = 3", "WA", 2)]
    {
        fixture.write(file, text);
        assert_eq!(verdicts(&fixture.grade(&[]))["student-01"], verdict, "{file}: {text}");
        shard(2);
        fixture.grader(&["merge", "1.json", "2.json"]).exits(status);
    }
}

#[test]
fn a_checkers_stated_credit_comes_before_its_status() {
    let fixture = Fixture::single("checker = 'check.sh'", "1\n", "1\n");
    fixture.write(
        "problems/p/check.sh",
        "read status words < \"$2\"; echo \"$words\" >&2; exit $status",
    );
    let rows = [
        ("0 partially correct (0) no", "WA", 0.0),
        ("40 partially correct (40)", "WA", 40.0),
        ("7 points 0.25", "WA", 25.0),
        ("7 points 1", "AC", 100.0),
        ("1 points 0.5 is what the student printed", "WA", 0.0),
        ("1 points 3 and 4 coincide", "WA", 0.0),
    ];
    for (index, (said, ..)) in rows.iter().enumerate() {
        fixture.submit(&format!("student-{index}/p.sh"), format!("echo '{said}'"));
    }
    let results = fixture.grade(&[]);
    for (index, (said, verdict, score)) in rows.into_iter().enumerate() {
        let result = result(&results, &format!("student-{index}"));
        assert!(result["verdict"] == verdict && result["score"] == score, "{said}: {result:#}");
    }
}

#[test]
fn a_student_sees_a_kattis_checkers_message_for_the_team_only() {
    let keys = "checker = { file = 'check.sh', protocol = 'kattis' }\ngenerator = 'g.sh'\n\
                reference = { file = 'r.sh', protocol = 'kattis' }";
    let fixture = Fixture::single(keys, "1\n", "1\n");
    fixture.write("problems/p/g.sh", "echo 5");
    fixture.write("problems/p/r.sh", "echo 1; exit 42");
    let check = "read said; echo JUDGES > $3judgemessage.txt; [ $said = 2 ] && echo TEAM > $3teammessage.txt; exit 43";
    fixture.write("problems/p/check.sh", check);
    fixture.submit("student-01/p.sh", "echo 2");
    fixture.submit("student-02/p.sh", "echo 3");
    fixture
        .grader(&["grade", "--explain", "--report", "first"])
        .exits(0)
        .prints(&["JUDGES", "on a small input"]);
    let summary = fixture.grader(&["merge", "first", "--report", "out", "--format", "markdown"]);
    let gradescope =
        fixture.grader(&["run", "p", "submissions/student-01/p.sh", "--format", "gradescope"]);
    for shown in [fixture.read("out/feedback/student-01.html"), summary.stdout, gradescope.stdout] {
        assert!(shown.contains("TEAM") && !shown.contains("JUDGES"), "{shown}");
    }
    assert!(!fixture.read("out/feedback/student-02.html").contains("JUDGES"));
    assert!(fixture.read("out/index.html").contains("JUDGES"));

    fixture.write("problems/p/check.sh", "exit 42");
    fixture.grader(&["verify"]).exits(0).prints(&["accepts nonsense", "status 43"]);
}

#[test]
fn a_report_cannot_land_among_the_submissions_or_the_problems() {
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", DOUBLER);
    std::os::unix::fs::symlink("submissions", fixture.path("link")).unwrap();
    for place in ["problems/../submissions/out", "link/out", "new/../submissions", "problems/out"] {
        fixture.grader(&["grade", "--report", place]).exits(2).complains(&["next time"]);
    }
    assert_eq!(fixture.list("submissions"), ["student-01/double.sh"]);
    fixture.grader(&["grade", "--report", "submissions/../out"]).exits(0);
}

#[test]
fn only_an_override_that_costs_marks_is_warned_of() {
    let fixture = Fixture::doubling("");
    let set = |id| {
        format!("[[overrides]]\nstudent = '{id}'\nproblem = 'double'\nscore = 85\nreason = ''\n")
    };
    fixture.configure(&(set("student-01") + &set("student-02")));
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.submit("student-02/double.sh", "echo 0");
    let graded = fixture.grader(&["grade"]).exits(0).complains(&["student-01 85", "score of 100"]);
    assert!(!graded.stderr.contains("student-02"));
}

#[test]
fn a_later_source_of_submissions_wins() {
    let fixture = Fixture::doubling("");
    fixture.write("site/student-01/double.sh", "echo 0");
    fixture.write("site/student-02/double.sh", DOUBLER);
    fixture.write("mail/student-01_double.sh", DOUBLER);
    let results = fixture.grade(&["--submissions", "site", "--submissions", "mail"]);
    assert_eq!(verdicts(&results), [("student-01", "AC"), ("student-02", "AC")].into());
    assert!(results["skipped"][0]["reason"].as_str().unwrap().contains("a later source"));
    let results = fixture.grade(&["--submissions", "mail", "--submissions", "site"]);
    assert_eq!(verdicts(&results)["student-01"], "WA");
}
