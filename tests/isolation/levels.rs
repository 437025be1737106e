//! Choosing the level, and the parts of the promise that need a course of their own.

use crate::support::{
    CONTAINER, DOUBLER, Fixture, GRADER, Outcome, have, isolates, result, verdicts,
};

/// The number of `seteuid`, as the C library makes that call.
const SET_USER: &str = if cfg!(target_arch = "x86_64") { "117" } else { "147" };

/// The grader, on a kernel that refuses these calls.
fn refusing(fixture: &Fixture, calls: &[&str], args: &[&str]) -> Outcome {
    Outcome::of(fixture.refusing(calls, GRADER).args(args))
}

#[test]
fn auto_takes_the_strongest_level_that_works_and_never_none() {
    if !have(&["gcc"]) || !isolates("namespaces") || !isolates("landlock") {
        return;
    }
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", DOUBLER);
    let grade = ["grade", "--format", "json"];
    assert_eq!(fixture.grade(&[])["isolation"], "namespaces");
    assert_eq!(refusing(&fixture, &["unshare"], &grade).exits(0).json()["isolation"], "landlock");

    if isolates("user") {
        assert_eq!(refusing(&fixture, &CONTAINER, &grade).exits(0).json()["isolation"], "user");
    }

    let neither = [&CONTAINER[..], &[SET_USER]].concat();
    let stopped = refusing(&fixture, &neither, &grade).exits(2);
    assert_eq!(
        stopped.complains(&["namespaces: ", "landlock: ", "user: ", "--isolation none"]).stdout,
        ""
    );
    refusing(&fixture, &neither, &["grade", "--isolation", "none"])
        .exits(0)
        .prints(&["1 AC"])
        .complains(&["isolation is off"]);
}

#[test]
fn kernels_without_the_newer_calls_still_isolate() {
    if !have(&["gcc"]) || !isolates("namespaces") {
        return;
    }
    let fixture = Fixture::doubling("");
    let canary = fixture.write("../tools/canary", "");
    fixture.write(
        "course.toml",
        format!("{}read = [{:?}]", crate::support::SHELL, fixture.outside("tools")),
    );
    fixture.submit(
        "student-01/double.sh",
        format!("test -f {canary:?} || exit; echo x >{canary:?}; {DOUBLER}"),
    );
    let (pidfd_open, mount_setattr) = ("434", "442");
    refusing(&fixture, &[pidfd_open, mount_setattr], &["grade"])
        .exits(0)
        .prints(&["1 AC", "namespaces"]);
    assert_eq!(fixture.read("../tools/canary"), "");
}

#[test]
fn a_course_inside_a_readable_folder_stays_hidden() {
    let fixture = Fixture::doubling("");
    let visible = fixture.write("../tools/visible", "7\n");
    fixture.write(
        "course.toml",
        format!("{}read = [{:?}]", crate::support::SHELL, fixture.outside("")),
    );
    let answer = fixture.path("problems/double/tests/sample/1.ans");
    fixture.submit(
        "student-01/double.sh",
        format!("read a <{visible:?}; read b <{answer:?}; echo $a-$b"),
    );
    for (level, seen) in
        [("namespaces", "\"7-\""), ("landlock", "\"7-\""), ("user", "\"7-\""), ("none", "\"7-2\"")]
    {
        if isolates(level) {
            fixture.grader(&["grade", "--isolation", level]).exits(0).prints(&[seen]);
        }
    }
}

#[test]
fn helper_programs_are_confined_too() {
    let fixture = Fixture::doubling(
        "reference = 'r.sh'\nvalidator = 'v.sh'\ngenerator = 'g.sh'\nchecker = 'c.sh'",
    );
    let answer = fixture.path("problems/double/tests/sample/1.ans");
    let roles = [
        ("r", DOUBLER),
        ("v", ""),
        ("g", "echo $2"),
        ("c", "read i <$1; read o <$2; read a <$3; [ $o = $a ]"),
    ];
    for (name, job) in roles {
        let spy = format!(
            "read secret <{answer:?} && echo x >{:?} && kill -SEGV $$\ntrue\n{job}",
            fixture.path(name)
        );
        fixture.write(&format!("problems/double/{name}.sh"), spy);
    }
    for level in ["namespaces", "landlock", "user"].into_iter().filter(|level| isolates(level)) {
        fixture.grader(&["verify", "--isolation", level]).exits(0);
    }
    assert_eq!(fixture.list(".").iter().filter(|file| file.len() == 1).count(), 0);
    fixture.grader(&["verify", "--isolation", "none"]).exits(3).prints(&["SIGSEGV"]);
}

#[test]
fn the_scratch_folder_starts_empty_for_each_test() {
    let fixture = Fixture::doubling("");
    fixture.submit(
        "student-01/double.sh",
        format!("[ -e left ] || [ -e .left ] && exit 1; : >left; : >.left; {DOUBLER}"),
    );
    for level in ["namespaces", "landlock", "user"].into_iter().filter(|level| isolates(level)) {
        assert_eq!(
            verdicts(&fixture.grade(&["--jobs", "1", "--isolation", level]))["student-01"],
            "AC"
        );
    }
}

#[test]
fn a_large_input_can_be_reopened_but_not_changed() {
    let fixture = Fixture::single("", &"7\n".repeat(1 << 20), "7\n");
    fixture.submit("student-01/p.sh", "echo 8 >/dev/stdin; read n </dev/stdin; echo $n");
    for level in ["namespaces", "landlock", "user"].into_iter().filter(|level| isolates(level)) {
        assert_eq!(verdicts(&fixture.grade(&["--isolation", level]))["student-01"], "AC");
    }
}

#[test]
fn a_rust_build_cannot_read_the_environment_or_the_answer() {
    if !have(&["rustc"]) {
        return;
    }
    let fixture = Fixture::single("", "", "held\n");
    let answer = fixture.path("problems/p/tests/sample/1.ans");
    fixture.submit(
        "env/p.rs",
        r#"fn main() { println!("{}", option_env!("CANARY").unwrap_or("held")) }"#,
    );
    fixture.submit("include/p.rs", format!("fn main() {{ print!(include_str!({answer:?})) }}"));
    for (level, included) in [("auto", "CE"), ("none", "AC")] {
        let mut command = fixture.command(&["grade", "--format", "json", "--isolation", level]);
        let results = Outcome::of(command.env("CANARY", "escaped")).exits(0).json();
        assert_eq!(result(&results, "env")["verdict"], "AC");
        assert_eq!(result(&results, "include")["verdict"], included);
    }
}

#[test]
fn a_tool_in_the_homes_bin_does_not_open_the_home() {
    let fixture = Fixture::single("", "", "held\n");
    let canary = fixture.write("../home/lib/canary", "escaped\n");
    let tool =
        fixture.script("../home/bin/tool", &format!("read x <{canary:?}; echo ${{x:-held}}"));
    fixture.configure(&format!("[languages.x]\nextensions = ['x']\nrun = [{tool:?}]"));
    fixture.submit("student-01/p.x", "x");
    for (level, verdict) in [("auto", "1 AC"), ("none", "1 WA")] {
        let mut command = fixture.command(&["grade", "--isolation", level]);
        Outcome::of(command.env("HOME", fixture.outside("home"))).exits(0).prints(&[verdict]);
    }
}
