//! What the `user` level must do besides the table, since only modes keep a program from a file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use walkdir::WalkDir;

use crate::support::{
    DOUBLER, Fixture, GRADER, Outcome, SHELL, have, isolates, processes_naming, verdicts,
    wait_until,
};

const GRADE: [&str; 4] = ["grade", "--isolation", "user", "--no-cache"];
/// The number of `fsetxattr`.
const WRITE_A_NOTE: &str = if cfg!(target_arch = "x86_64") { "190" } else { "7" };

fn modes(fixture: &Fixture) -> Vec<u32> {
    let files = WalkDir::new(fixture.path("")).sort_by_file_name().into_iter().flatten();
    files.map(|file| file.metadata().unwrap().mode()).collect()
}

fn is_closed(fixture: &Fixture) -> bool {
    modes(fixture)[0] & 0o7 == 0
}

#[test]
fn the_course_is_closed_until_its_last_grader_ends_however_that_ends() {
    if !isolates("user") {
        return;
    }
    let fixture = Fixture::single("time_limit_ms = 60000", "", "");
    fixture.submit("slow/p.sh", "exec sleep 29");
    fixture.submit("quick/p.sh", "true");
    let before = modes(&fixture);
    let start = || {
        let mut command = fixture.command(&[&GRADE[..], &["--student", "slow"]].concat());
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let running = || processes_naming(&fixture.outside("tmp")).len();
    let first = start();
    wait_until("the first runs", || running() == 1);
    let second = start();
    wait_until("both run", || running() == 2);
    fixture.grader(&[&GRADE[..], &["--student", "quick"]].concat()).exits(0).prints(&["1 AC"]);
    for (grader, signal) in [(first, Signal::TERM), (second, Signal::KILL)] {
        assert!(is_closed(&fixture));
        kill_process(Pid::from_child(&grader), signal).unwrap();
        // This waits for the keepers too, since they share the grader's stderr.
        grader.wait_with_output().unwrap();
    }
    assert_eq!(modes(&fixture), before);
    assert_eq!(running(), 0);
}

#[test]
fn it_refuses_a_course_that_it_cannot_close() {
    if !have(&["gcc"]) || !isolates("user") {
        return;
    }
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", DOUBLER);
    let before = modes(&fixture);
    Outcome::of(fixture.refusing(&[WRITE_A_NOTE], GRADER).args(GRADE))
        .exits(2)
        .complains(&["chmod o-rwx"]);
    assert_eq!(modes(&fixture), before);

    for place in ["", "submissions"] {
        fs::set_permissions(fixture.path(place), Permissions::from_mode(0o750)).unwrap();
    }
    Outcome::of(fixture.refusing(&[WRITE_A_NOTE], GRADER).args(GRADE)).exits(0).prints(&["1 AC"]);
    assert!(is_closed(&fixture));
}

#[test]
fn linked_tests_are_closed_and_what_a_language_reads_stays_open() {
    let fixture = Fixture::doubling("");
    let visible = fixture.write("tools/visible", "7\n");
    fixture.write("course.toml", format!("{SHELL}read = ['tools']"));
    let (tests, moved) = (fixture.path("problems/double/tests"), fixture.outside("data"));
    fs::rename(&tests, &moved).unwrap();
    symlink(&moved, tests).unwrap();
    let (answer, settings) = (moved.join("sample/1.ans"), fixture.path("course.toml"));
    fixture.submit(
        "student-01/double.sh",
        format!("read a <{visible:?}; read b <{answer:?}; test -r {settings:?}; echo $a-$b-$?"),
    );
    let before = modes(&fixture);
    for (level, seen) in [("user", "\"7--1\""), ("none", "\"7-2-0\"")] {
        if isolates(level) {
            fixture.grader(&["grade", "--isolation", level]).exits(0).prints(&[seen]);
        }
    }
    assert_eq!(modes(&fixture), before);
    if isolates("user") {
        fs::set_permissions(visible, Permissions::from_mode(0o600)).unwrap();
        fixture.grader(&GRADE).exits(3).prints(&["chmod -R o+rX"]);
    }
}

#[test]
fn what_a_program_leaves_in_a_common_folder_is_private_weighed_and_removed() {
    if !have(&["gcc"]) || !isolates("user") {
        return;
    }
    let fixture = Fixture::doubling("time_limit_ms = 5000");
    let common = fixture.outside("tmp");
    fs::set_permissions(&common, Permissions::from_mode(0o1777)).unwrap();
    let head = format!(
        "#include <stdio.h>\n#include <sys/stat.h>\n#include <unistd.h>\nint main() {{ int n; scanf(\"%d\", &n); chdir({common:?}); umask(0);"
    );
    let tidy = r#"struct stat s; if (mkdir("d", 0777) || stat("d", &s) || s.st_mode & 077) return 1; fopen("d/f", "w"); printf("%d", n * 2); }"#;
    let greedy = r#"static char b[30 << 20]; for (char f[] = "a"; *f < 'd'; ++*f) fwrite(b, 1, sizeof b, fopen(f, "w")); sleep(3); }"#;
    fixture.submit("AC/double.c", format!("{head}{tidy}"));
    fixture.submit("OLE/double.c", format!("{head}{greedy}"));
    let results = fixture.grade(&["--isolation", "user", "--jobs", "1"]);
    assert_eq!(verdicts(&results).into_values().collect::<Vec<_>>(), ["AC", "OLE"]);
    assert_eq!(fs::read_dir(&common).unwrap().count(), 0);
}

#[test]
fn a_strict_umask_fails_no_program() {
    if !have(&["gcc"]) || !isolates("user") {
        return;
    }
    let fixture = Fixture::single("checker = 'c.sh'", "", "4\n");
    fixture.write("problems/p/c.sh", "read o <$2; read a <$3; [ $o = 4 ] && [ $a = 4 ]");
    fixture.submit("one/p.sh", "echo 4 >/dev/stdout");
    fixture.submit("two/p.c", "#include <stdio.h>\nint main() { puts(\"4\"); }");
    let mut shell = fixture.command_of("sh");
    Outcome::of(shell.args(["-c", "umask 077; exec \"$@\"", "sh", GRADER]).args(GRADE))
        .exits(0)
        .prints(&["2 AC"]);
}

#[test]
fn a_tool_that_another_user_cannot_reach_is_no_fault_of_the_students() {
    if !isolates("user") {
        return;
    }
    let fixture = Fixture::single("", "", "4\n");
    let tool = fixture.script("../private/bin/tool", "echo 4");
    fs::set_permissions(fixture.outside("private"), Permissions::from_mode(0o700)).unwrap();
    fixture.configure(&format!("[languages.x]\nextensions = ['x']\nrun = [{tool:?}]"));
    fixture.submit("student-01/p.x", "x");
    fixture.grader(&GRADE).exits(3).prints(&["a folder above it is private"]);
}
