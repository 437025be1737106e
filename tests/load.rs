//! Load does not change a verdict.

use std::process::Command;

use crate::support::{Fixture, GRADER, Outcome, can_test, have, isolates, verdicts};

fn on_one_core(fixture: &Fixture, args: &[&str]) -> Outcome {
    let cores = rustix::thread::sched_getaffinity(None).unwrap();
    let core = (0..).find(|&core| cores.is_set(core)).unwrap().to_string();
    Outcome::of(fixture.command_of("taskset").args(["-c", &core, GRADER]).args(args))
}

/// The grader, on what looks like a small machine. It skips aloud if that cannot be made.
fn on_two_gibibytes(fixture: &Fixture) -> Option<Command> {
    let info = fixture.write("../meminfo", "MemTotal: 2097152 kB\nMemAvailable: 2097152 kB\n");
    let script = format!("mount --bind {info:?} /proc/meminfo && exec \"$@\"");
    let [mut trial, grader] = ["true", GRADER].map(|program| {
        let mut command = fixture.command_of("unshare");
        command.args(["-rm", "sh", "-c", &script, "sh", program]);
        command
    });
    let works = trial.output().is_ok_and(|it| it.status.success());
    can_test("a small machine, which takes a mount namespace", works).then_some(grader)
}

#[test]
fn time_spent_waiting_for_a_core_is_not_held_against_a_program() {
    if !have(&["gcc", "taskset"]) {
        return;
    }
    // Sixteen of these on one core take 2.4 s on the clock, where the guard is 1.5 s.
    let fixture = Fixture::single("time_limit_ms = 500", "0\n", "");
    (1..16).for_each(|n| fixture.test("p", &n.to_string(), format!("{n}\n"), ""));
    fixture.submit(
        "student-01/p.c",
        "#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC * 0.15); }",
    );
    on_one_core(&fixture, &["grade", "--jobs", "16"]).exits(0).prints(&["1 AC"]);
}

#[test]
fn a_timeout_on_a_crowded_machine_is_run_again_alone() {
    if !have(&["gcc", "taskset"]) {
        return;
    }
    // One notes each of its runs in a file, and is slow only on the first, beside the other.
    let fixture = Fixture::single("", "", "");
    let (busy, runs) = (fixture.outside("busy"), fixture.outside("runs"));
    let head = "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nint main() {";
    let spin = "while (clock() < CLOCKS_PER_SEC * 2);";
    let sensitive = format!(
        "{head} int first = access({runs:?}, F_OK); FILE *f = fopen({runs:?}, \"a\"); fputs(\"x\", f); fclose(f); if (first) {{ while (access({busy:?}, F_OK)) usleep(999); {spin} }} }}"
    );
    fixture.submit("sensitive/p.c", sensitive);
    fixture.submit(
        "slow/p.c",
        format!(
            "{head} fopen({busy:?}, \"w\"); while (access({runs:?}, F_OK)) usleep(999); {spin} }}"
        ),
    );
    // Build both first, so that they start together.
    fixture.write("problems/p/problem.toml", "time_limit_ms = 10");
    fixture.grade(&["--isolation", "none"]);
    fixture.write("problems/p/problem.toml", "time_limit_ms = 400");
    [&busy, &runs].into_iter().for_each(|file| std::fs::remove_file(file).unwrap());

    let results =
        on_one_core(&fixture, &["grade", "--jobs", "2", "--isolation", "none", "--format", "json"])
            .exits(0)
            .json();
    assert_eq!(verdicts(&results).into_values().collect::<Vec<_>>(), ["AC", "TLE"]);
    assert_eq!(fixture.read("../runs"), "xx");
}

#[test]
fn sixteen_jobs_on_two_gibibytes_run_three_at_a_time() {
    let fixture = Fixture::single("memory_limit_kib = 524288\ntime_limit_ms = 9000", "0\n", "");
    (1..16).for_each(|n| fixture.test("p", &n.to_string(), format!("{n}\n"), ""));
    let log = fixture.outside("log");
    fixture.submit("student-01/p.sh", format!("echo 1 >>{log:?}; sleep 0.3; echo -1 >>{log:?}"));
    let Some(mut grader) = on_two_gibibytes(&fixture) else { return };
    Outcome::of(grader.args(["grade", "--jobs", "16", "--isolation", "none"]))
        .exits(0)
        .prints(&["1 AC"]);
    let (mut running, mut most) = (0, 0);
    for line in fixture.read("../log").lines() {
        running += line.parse::<i32>().unwrap();
        most = running.max(most);
    }
    assert!((1..=3).contains(&most), "{most} ran at once");
}

#[test]
fn a_checker_on_a_small_machine_still_gets_its_whole_limit() {
    let fixture = Fixture::single("checker = 'c.c'", "", "");
    fixture.write(
        "problems/p/c.c",
        "#include <unistd.h>\nvolatile char a[400 << 20];\nint main() { for (int i = 0; i < sizeof a; i += 4096) a[i] = 1; usleep(200000); }",
    );
    fixture.submit("student-01/p.sh", "true");
    let Some(mut grader) = on_two_gibibytes(&fixture).filter(|_| have(&["gcc"])) else { return };
    Outcome::of(grader.args(["grade", "--jobs", "16", "--isolation", "none"]))
        .exits(0)
        .prints(&["1 AC"]);
}

#[test]
fn a_program_is_the_kernels_first_victim() {
    let fixture = Fixture::single("", "", "1000\n");
    fixture.submit("student-01/p.sh", "read n </proc/self/oom_score_adj; echo $n");
    for level in ["namespaces", "landlock", "user", "none"].into_iter().filter(|it| isolates(it)) {
        fixture.grader(&["grade", "--isolation", level]).exits(0).prints(&["1 AC"]);
    }
}

#[test]
fn thirty_heavy_builds_at_once_all_succeed_and_keep_their_meaning() {
    if !have(&["g++"]) {
        return;
    }
    let fixture = Fixture::single("", "", "4\n");
    let bits = "#include <bits/stdc++.h>\n";
    for n in 0..30 {
        fixture.submit(
            &format!("AC-{n}/p.cpp"),
            format!("{bits}int main() {{ std::cout << 4 + 0 * {n}; }}"),
        );
    }
    // Each of these would change its verdict if the precompiled header were forced on it.
    fixture.submit("CE-no-header/p.cpp", "int main() { std::cout << 4; }");
    fixture.submit("AC-own-name/p.cpp", "#include <cstdio>\nint read = 4;\nconstexpr int *no = nullptr;\nint main() { printf(\"%d\", read); }");
    fixture.submit("AC-macro-first/p.cpp", format!("#define _GLIBCXX_DEBUG\n{bits}int main() {{ std::cout << 4 * (sizeof(std::vector<int>) > 24); }}"));
    let results = fixture.grade(&["--jobs", "16"]);
    assert_eq!(verdicts(&results).len(), 33);
    for (student, verdict) in verdicts(&results) {
        assert!(student.starts_with(verdict), "{student}: {verdict}");
    }
    assert!(fixture.list("../cache").iter().any(|file| file.ends_with(".gch")));
}
