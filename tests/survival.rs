//! Whatever a submission does, the grader gives a verdict or a refusal, and cleans up.

use std::fs;
use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::support::{
    DOUBLER, Fixture, Outcome, have, isolates, processes_naming, result, verdicts, wait_until,
};

#[test]
fn odd_programs_get_verdicts() {
    let fixture = Fixture::single("time_limit_ms = 300\noutput_limit_kib = 64", "1\n", "2\n");
    let forever = |body| format!("i=0; while [ $((i += 1)) -lt 9999999 ]; do {body}; done");
    let rows = [
        (
            "endless-stdout",
            forever("echo 0123456789012345678901234567890123456789"),
            "OLE",
            "64 KiB",
        ),
        ("endless-stderr", forever("echo noise >&2"), "TLE", "CPU time"),
        ("closes-pipes", format!("exec <&- >&- 2>&-; {}", forever(":")), "TLE", "CPU time"),
        ("answers-then-closes", "echo 2; exec <&- >&- 2>&-".into(), "AC", ""),
        ("sleeps", "exec sleep 25".into(), "TLE", "wall-clock guard"),
        ("stops-itself", "kill -STOP $$".into(), "TLE", "wall-clock guard"),
        ("silent", String::from(":"), "WA", "no output"),
    ];
    for (student, source, ..) in &rows {
        fixture.submit(&format!("{student}/p.sh"), source);
    }
    let results = fixture.grade(&[]);
    for (student, _, verdict, words) in rows {
        let result = result(&results, student);
        assert!(
            result["verdict"] == verdict && result["message"].as_str().unwrap().contains(words),
            "{result:#}"
        );
    }
}

#[test]
fn output_of_several_pipefuls_is_read_to_its_last_byte() {
    // Exactly the limit: 3 MiB, in lines of eight bytes.
    let last = 1_000_000 + (3 << 17) - 1;
    let answer: String = (1_000_000..=last).map(|number| format!("{number}\n")).collect();
    let fixture = Fixture::single("compare = 'exact'\noutput_limit_kib = 3072", "1\n", &answer);
    fixture.submit("whole/p.sh", format!("exec seq 1000000 {last}"));
    fixture.submit("short/p.sh", format!("exec seq 1000000 {}", last - 1));
    fixture.submit("over/p.sh", format!("exec seq 1000000 {}", last + 1));
    let results = fixture.grade(&[]);
    assert_eq!(verdicts(&results), [("over", "OLE"), ("short", "WA"), ("whole", "AC")].into());
}

#[test]
fn odd_files_are_refused_with_a_reason() {
    let fixture = Fixture::doubling("");
    let right = fixture.submit("student-01/double.sh", DOUBLER);
    let place = |student: &str| {
        let path = fixture.submit(&format!("{student}/double.sh"), "");
        fs::remove_file(&path).map(|()| path).unwrap()
    };
    std::os::unix::fs::symlink(right, place("link")).unwrap();
    Outcome::of(std::process::Command::new("mkfifo").arg(place("fifo"))).exits(0);
    fixture.submit("binary/double.sh", b"\x7fELF\x02\x01\x01\0\0\0\0\0");
    fixture.submit("large/double.sh", "#".repeat(300 << 10));

    let results = fixture.grade(&[]);
    assert_eq!(verdicts(&results).into_keys().collect::<Vec<_>>(), ["student-01"]);
    for (student, words) in [
        ("link", "symbolic link"),
        ("fifo", "not an ordinary file"),
        ("binary", "binary"),
        ("large", "256 KiB"),
    ] {
        let file = format!("{student}/double.sh");
        let skipped = results["skipped"].as_array().unwrap().iter().find(|one| one["file"] == file);
        assert!(skipped.unwrap()["reason"].as_str().unwrap().contains(words), "{skipped:?}");
        fixture
            .grader(&["run", "double", &format!("submissions/{file}")])
            .exits(2)
            .complains(&[&file, words]);
    }
}

#[test]
fn a_build_that_never_ends_is_a_compile_error_and_the_class_goes_on() {
    let fixture = Fixture::doubling("");
    fixture.script(
        "spin",
        "[ $1 = --version ] && exit; i=0; while [ $((i += 1)) -lt 9999999 ]; do :; done",
    );
    fixture.configure("build_time_limit_ms = 500\n[languages.slow]\nextensions = ['slow']\nbuild = ['./spin', 'x']\nrun = ['true']");
    fixture.submit("student-01/double.slow", "x");
    fixture.submit("student-02/double.sh", DOUBLER);
    fixture.grader(&["grade"]).exits(0).prints(&["1 AC, 1 CE", "limit of 500 ms of CPU time"]);
}

#[test]
fn a_build_that_includes_an_endless_file_is_a_compile_error() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::doubling("");
    // The time limit bounds the memory here, should the memory guard fail.
    fixture.configure("build_time_limit_ms = 1000");
    fixture.submit("student-01/double.c", "#include \"/dev/urandom\"");
    fixture.submit("student-02/double.c", "#include \"/dev/zero\"");
    fixture.grader(&["grade"]).exits(0).prints(&["2 CE", "was stopped at its limit"]);
}

#[test]
fn a_100_mb_test_leaves_the_grader_small_and_the_program_its_own_peak() {
    if !have(&["gcc", "time"]) {
        return;
    }
    let fixture = Fixture::single("time_limit_ms = 20000", "", "100000000\n");
    let mut input = fs::File::create(fixture.path("problems/p/tests/sample/1.in")).unwrap();
    (0..100).for_each(|_| input.write_all(&vec![b'\n'; 1_000_000]).unwrap());
    let count = "#include <stdio.h>\nchar b[9999];\nint main() { long n = 0, k; while (k = fread(b, 1, 9999, stdin)) n += k; printf(\"%ld\", n); }";
    fixture.submit("reads/p.c", count);
    fixture.submit("never-reads/p.c", "#include <stdio.h>\nint main() { puts(\"100000000\"); }");
    let mut timed = fixture.command_of("time");
    let outcome = Outcome::of(timed.args([
        "-f",
        "%M",
        crate::support::GRADER,
        "grade",
        "--format",
        "json",
        "--jobs",
        "1",
    ]))
    .exits(0);
    assert!(outcome.stderr.trim().parse::<u64>().unwrap() < 100 << 10, "{}", outcome.stderr);
    for result in outcome.json()["results"].as_array().unwrap() {
        assert!(
            result["verdict"] == "AC" && result["tests"][0]["memory_kib"].as_u64().unwrap() < 2048,
            "{result:#}"
        );
    }
}

#[test]
fn a_signal_leaves_no_process_and_no_scratch_folder() {
    for (level, signal) in
        [("namespaces", Signal::INT), ("landlock", Signal::TERM), ("auto", Signal::KILL)]
    {
        if !isolates(level) {
            continue;
        }
        let fixture = Fixture::doubling("time_limit_ms = 60000");
        fixture.submit("student-01/double.sh", ": >left; exec sleep 29");
        let mut command = fixture.command(&["grade", "--jobs", "2", "--isolation", level]);
        let grader =
            command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (pid, scratch) = (Pid::from_child(&grader), fixture.outside("tmp"));
        wait_until("two programs run", || processes_naming(&scratch).len() == 2);
        // A terminal sends Ctrl-C to the whole group.
        if signal == Signal::INT {
            kill_process_group(pid, signal)
        } else {
            kill_process(pid, signal)
        }
        .unwrap();

        // This waits for the keepers too, since they share the grader's stderr.
        let output = grader.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), &output.stdout[..]), (Some(signal.as_raw()), &b""[..]));
        assert_eq!(processes_naming(&scratch), [0; 0]);
        assert!(signal == Signal::KILL || fs::read_dir(&scratch).unwrap().next().is_none());
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", DOUBLER);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Outcome::of(fixture.command(&["grade"]).stdout(writer)).exits(0).stderr, "");
}
