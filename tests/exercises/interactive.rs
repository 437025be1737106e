//! Programs that talk with an interactor.

use super::assert_judged;
use crate::support::{Fixture, have, isolates, result};

/// It asks for the double of the input, and then for the double of that.
fn conversing(protocol: &str, toml: &str) -> Fixture {
    let (right, wrong) = if protocol == "kattis" { (42, 43) } else { (0, 1) };
    let interactor = format!("interactor = {{ file = 'talk.sh', protocol = '{protocol}' }}");
    let fixture = Fixture::new();
    fixture.write("problems/p/problem.toml", format!("{interactor}\n{toml}"));
    fixture.write("problems/p/tests/sample/1.in", "3\n");
    fixture.write(
        "problems/p/talk.sh",
        format!(
            "read n <$1\nfor turn in 1 2; do\n echo $n; n=$((n * 2)); read got\n \
             [ \"$got\" = $n ] || {{ echo not $n >&2; exit {wrong}; }}\ndone\nexit {right}"
        ),
    );
    fixture
}

const RIGHT: &str = "read n; echo $((n * 2)); read n; echo $((n * 2))";

#[test]
fn blame_falls_on_the_side_that_failed_first() {
    let class = [
        ("AC", RIGHT, ""),
        ("AC-reads-to-the-end", "while read n; do echo $((n * 2)); done", ""),
        ("WA", "read n; echo 5; read n", "not 6"),
        ("WA-ends-early", "read n; echo 6", "not 12"),
        ("WA-then-spins", "read n; echo 5; while :; do :; done", "not 6"),
        ("WA-then-crashes", "read n; echo 5; read n || kill -SEGV $$", "not 6"),
        ("RE", "read n; kill -SEGV $$", "SIGSEGV"),
        ("RE-after-the-end", &format!("{RIGHT}; exit 3"), "exit status 3"),
        ("TLE-spins", "while :; do :; done", "CPU"),
        ("TLE-waits", "read n; read more", "flush"),
        (
            "OLE",
            &format!(
                "{RIGHT}; s=x; for i in 1 2 3 4 5 6 7 8 9 10; do s=$s$s; done; while :; do echo $s; done"
            ),
            "",
        ),
    ];
    for (protocol, level) in [("testlib", "namespaces"), ("kattis", "landlock")] {
        if !isolates(level) {
            continue;
        }
        let fixture = conversing(protocol, "time_limit_ms = 300\noutput_limit_kib = 256");
        for (student, source, _) in &class {
            fixture.submit(&format!("{student}/p.sh"), source);
        }
        let expected = class.each_ref().map(|&(student, _, words)| (student, words));
        assert_judged(&fixture.grade(&["--jobs", "1", "--isolation", level]), &expected);
    }
}

#[test]
fn a_program_that_never_flushes_is_told_so() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = conversing("testlib", "time_limit_ms = 200");
    let source = "#include <stdio.h>\nint main() { int n; while (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", 2 * n); }";
    fixture.write("p.c", source);
    fixture.grader(&["run", "p", "p.c"]).exits(1).prints(&["Time Limit", "fflush(stdout)"]);
}

#[test]
fn the_interactors_time_is_not_the_students_and_its_crash_is_a_judge_error() {
    let fixture = conversing("testlib", "time_limit_ms = 100");
    fixture.submit("student-01/p.sh", RIGHT);
    let talk = fixture.read("problems/p/talk.sh");
    let busy = "i=0; while [ $i -lt 600000 ]; do i=$((i + 1)); done";
    fixture.write("problems/p/talk.sh", format!("{busy}\n{talk}"));
    fixture.grader(&["grade"]).exits(0).prints(&["1 AC"]);
    for broken in ["echo 3; kill -SEGV $$", "echo 3; exit 3"] {
        fixture.write("problems/p/talk.sh", broken);
        fixture.grader(&["grade"]).exits(3).prints(&["1 JE", "interactor"]);
    }
}

#[test]
fn the_transcript_is_shown_and_a_secret_one_stays_secret() {
    let fixture = conversing("testlib", "");
    fixture.write("problems/p/tests/secret/2.in", "43210\n");
    fixture.submit("student-01/p.sh", "read n; echo $((n * 2)); read n; echo $((n % 100 * 2))");
    let results = fixture.grade(&["--report", "out"]);
    let lines = result(&results, "student-01")["tests"][1]["diff"].as_array().unwrap().iter();
    let lines: Vec<_> =
        lines.map(|it| (it["side"].as_str().unwrap(), it["text"].as_str().unwrap())).collect();
    assert_eq!(
        lines,
        [("interactor", "43210"), ("program", "86420"), ("interactor", "86420"), ("program", "40")]
    );
    fixture.grader(&["grade"]).exits(0).prints(&["43210"]);
    let page = fixture.list("out").into_iter().find(|it| it.contains("student-01")).unwrap();
    let upload = fixture
        .grader(&["run", "p", "submissions/student-01/p.sh", "--format", "gradescope"])
        .prints(&["Wrong Answer"])
        .stdout;
    for shown in [fixture.read(&format!("out/{page}")), upload] {
        assert!(["43210", "86420", "172840"].iter().all(|it| !shown.contains(it)), "{shown}");
    }
}

#[test]
fn a_long_transcript_shows_where_lines_are_left_out() {
    let fixture = conversing("testlib", "");
    fixture.write(
        "problems/p/talk.sh",
        "n=1; while [ $n -le 30 ]; do echo $n; read m; n=$((n + 1)); done; exit 1",
    );
    fixture.submit("student-01/p.sh", "while read n; do echo $n; done");
    let printed = fixture.grader(&["grade", "--report", "out"]).exits(0).stdout;
    let around = printed.lines().skip_while(|line| !line.contains(" 8 | 4")).take(3);
    assert_eq!(around.map(str::trim).collect::<Vec<_>>(), ["program  8 | 4", "…", "judge 49 | 25"]);
    assert_eq!(fixture.read("out/feedback/student-01.html").matches("<th>…").count(), 1);
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_leaves() {
    let fixture = conversing("testlib", "checker = 'check.sh'");
    fixture.write("problems/p/talk.sh", "read said; echo $said >$2");
    fixture.write("problems/p/check.sh", "read said <$2; [ $said = yes ]");
    fixture.submit("AC/p.sh", "echo yes");
    fixture.submit("WA/p.sh", "echo no");
    let results = fixture.grade(&[]);
    assert_judged(&results, &[("AC", ""), ("WA", "checker")]);
    assert_eq!(result(&results, "WA")["tests"][0]["diff"][0]["side"], "program");
}

#[test]
fn many_conversations_at_once_all_end_rightly() {
    let fixture = conversing("testlib", "");
    for n in 1..=10 {
        fixture.write(&format!("problems/p/tests/secret/{n}.in"), format!("{}\n", n + 3));
        fixture.submit(&format!("student-{n:02}/p.sh"), format!("{RIGHT} # {n}"));
    }
    fixture.grader(&["grade", "--jobs", "12"]).exits(0).prints(&["10 AC"]);
}

#[test]
fn partial_credit_excuses_neither_a_crash_nor_what_the_checker_rejects() {
    let fixture = conversing("testlib", "checker = 'check.sh'");
    let talk =
        "read credit said; echo $said >$2; echo \"partially correct ($credit)\" >&2; exit $credit";
    fixture.write("problems/p/talk.sh", talk);
    fixture.write("problems/p/check.sh", "read said <$2; [ $said = yes ]");
    let expected = [
        ("AC", "echo 100 yes; read over; exit 0", 100.0),
        ("WA-half", "echo 50 yes", 50.0),
        ("WA-checked", "echo 90 no", 0.0),
        ("RE", "echo 50 yes; read over; exit 3", 0.0),
    ];
    for (student, source, _) in expected {
        fixture.submit(&format!("{student}/p.sh"), source);
    }
    let results = fixture.grade(&[]);
    for (student, _, score) in expected {
        assert_judged(&results, &[(student, "")]);
        assert_eq!(result(&results, student)["score"], score, "{student}");
    }
}

#[test]
fn an_interactor_that_trips_over_an_early_end_gives_a_wrong_answer() {
    if !have(&["python3"]) {
        return;
    }
    for protocol in ["testlib", "kattis"] {
        let interactor = format!("interactor = {{ file = 'talk.py', protocol = '{protocol}' }}");
        let fixture = Fixture::single(&interactor, "3\n", "");
        fixture.submit("student-01/p.sh", "echo 1");
        for (talk, verdict) in [
            ("input(); input()", "WA"),
            ("input(); int(sys.stdin.readline())", "WA"),
            ("input(); sys.stdin.readline() or os.abort()", "WA"),
            ("input(); int('bug')", "JE"),
            ("input(); time.sleep(0.3); os.abort()", "JE"),
            ("sys.stdin.read(); misspelt", "JE"),
        ] {
            fixture.write("problems/p/talk.py", format!("import os, sys, time\n{talk}"));
            let words = if verdict == "WA" { "before the conversation" } else { "interactor" };
            fixture.grader(&["grade"]).prints(&[&format!("1 {verdict}"), words]);
        }
    }
}
