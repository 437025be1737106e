//! The key `processes`: what right programs may do with it. The isolation table has the rest.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{
    Fixture, GRADER, Outcome, have, isolates, processes_naming, result, verdicts, wait_until,
};

const KEYS: &str = "processes = true\ntime_limit_ms = 10000";
const NOTE: &str = "tried to start another process";

/// Every student must pass, at every level that isolates, and leave nothing running.
fn passes_everywhere(fixture: &Fixture) {
    for (level, version) in [("namespaces", ""), ("landlock", ""), ("landlock", "1"), ("user", "")]
    {
        if !isolates(level) {
            continue;
        }
        let mut command = fixture.command(&["grade", "--format", "json", "--isolation", level]);
        command.arg("--no-cache").env("ROOKERY_LANDLOCK_ABI", version);
        let results = Outcome::of(&mut command).exits(0).json();
        assert!(verdicts(&results).values().all(|&it| it == "AC"), "{level}: {results:#}");
        assert_eq!(processes_naming(&fixture.outside("tmp")), [0; 0]);
    }
}

fn notes(results: &Value, student: &str) -> String {
    result(results, student)["notes"].to_string()
}

#[test]
fn c_starts_signals_and_shares_memory_with_its_children() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "start\n", "done\n");
    for deed in ["tools", "signals", "jobs", "write", "many", "pages", "share", "daemon"] {
        fixture.test("p", &format!("secret/{deed}"), format!("{deed}\n"), "done\n");
    }
    fixture.submit("student-01/p.c", include_str!("programs/family.c"));
    passes_everywhere(&fixture);
}

#[test]
fn python_has_subprocess_and_multiprocessing() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "", "a b [1, 4] 1 9\n");
    fixture.submit(
        "student-01/p.py",
        r#"import concurrent.futures, multiprocessing, subprocess
def square(n): return n * n
def count(cell): cell.value += 1
if __name__ == "__main__":
    words = subprocess.check_output("sort", input="b\na\n", text=True).split()
    with multiprocessing.Pool(2) as pool:
        squares = pool.map(square, [1, 2])
    cell = multiprocessing.Value("i", 0)
    child = multiprocessing.Process(target=count, args=[cell])
    child.start(), child.join()
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        print(*words, squares, cell.value, pool.submit(square, 3).result())
"#,
    );
    passes_everywhere(&fixture);
    fixture.submit("student-01/p.py", "import multiprocessing");
    assert!(!notes(&fixture.grade(&[]), "student-01").contains("cannot start"));
}

#[test]
fn java_has_its_process_builder() {
    if !have(&["javac", "java"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "b\na\n", "a\nb\n143\n");
    fixture.submit(
        "student-01/p.java",
        r#"public class Main { public static void main(String[] x) throws Exception {
            new ProcessBuilder("sh", "-c", "cat | sort").inheritIO().start().waitFor();
            Process sleeper = new ProcessBuilder("sleep", "25").start();
            sleeper.destroy();
            System.out.println(sleeper.waitFor());
        } }"#,
    );
    passes_everywhere(&fixture);
}

#[test]
fn the_reference_may_start_processes_too() {
    let fixture = Fixture::doubling("processes = true\nreference = 'r.sh'");
    fixture.write("problems/double/r.sh", "expr $(cat) '*' 2 | cat");
    fixture.grader(&["verify"]).exits(0);
}

#[test]
fn a_request_for_more_memory_than_there_is_still_gives_mle() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "", "\n");
    let source = "#include <stdlib.h>\nint main() { *(volatile char *)malloc(1L << 45) = 1; }";
    fixture.submit("student-01/p.c", source);
    assert_eq!(verdicts(&fixture.grade(&[]))["student-01"], "MLE");
}

#[test]
fn a_system_without_ptrace_gives_a_judge_error() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "", "a\n");
    fixture.submit("student-01/p.sh", "echo a | cat");
    let ptrace = if cfg!(target_arch = "x86_64") { "101" } else { "117" };
    Outcome::of(fixture.refusing(&[ptrace], GRADER).arg("grade")).prints(&["JE", "allow ptrace"]);
}

#[test]
fn children_end_with_a_grader_that_is_killed() {
    for level in ["namespaces", "landlock", "user"].into_iter().filter(|level| isolates(level)) {
        let fixture = Fixture::single("processes = true\ntime_limit_ms = 60000", "", "\n");
        fixture.submit("student-01/p.sh", "setsid sleep 29 & sleep 29; true");
        let mut command = fixture.command(&["grade", "--isolation", level]);
        let mut grader = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let scratch = fixture.outside("tmp");
        wait_until("three processes run", || processes_naming(&scratch).len() == 3);
        grader.kill().unwrap();
        // This waits for the keepers too, since they share the grader's stderr.
        grader.wait_with_output().unwrap();
        assert_eq!(processes_naming(&scratch), [0; 0]);
    }
}

#[test]
fn the_kit_passes_such_a_program_and_ends_its_children() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "a\nB\n", "B\na\n");
    fixture.configure("[assignments.hw1]\nproblems = { p = 1 }");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    // The lock is free only once the child has ended.
    let lock = fixture.write("lock", "");
    let source = format!(
        "import fcntl, os, time\nheld = open({lock:?})\nfcntl.flock(held, fcntl.LOCK_EX)\n\
         if os.fork() == 0: time.sleep(25); open({lock:?}, 'w').write('lived')\n\
         else: os.system('sort')"
    );
    fixture.write("p.py", source);
    let mut check = fixture.command_of("python3");
    Outcome::of(check.args(["kit/check.py", "p", "p.py"])).exits(0);
    std::fs::File::open(lock).unwrap().lock().unwrap();
    assert_eq!(fixture.read("lock"), "");
}

#[test]
fn without_the_key_an_interactive_program_is_refused_softly_too() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("interactor = 'talk.sh'", "", "\n");
    fixture.write("problems/p/talk.sh", "read said; [ \"$said\" = 7 ]");
    for (name, number) in [("right", 7), ("wrong", 8)] {
        let body = format!("system(\"cls\"); puts(\"{number}\");");
        let source = format!("#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} }}");
        fixture.submit(&format!("{name}/p.c"), source);
    }
    let results = fixture.grade(&[]);
    assert_eq!(verdicts(&results), [("right", "AC"), ("wrong", "WA")].into());
    assert!(notes(&results, "wrong").contains(NOTE));
}

#[test]
fn without_the_key_a_failing_program_that_tried_is_told() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("", "", "7\n");
    fixture.test("p", "secret/2", "2\n", "7\n");
    let cases = [
        ("pause", r#"puts("7"); system("pause");"#, "AC", false),
        ("fork", r#"if (fork() == 0) puts("7"); else wait(0);"#, "WA", true),
        ("system", r#"return !!system("echo 7");"#, "RE", true),
        ("never", r#"if (getpid() < 0) fork(); puts("8");"#, "WA", false),
        ("own-signal", "raise(SIGSYS);", "RE", false),
    ];
    for (name, body, ..) in cases {
        let headers = ["signal", "stdio", "stdlib", "unistd", "sys/wait"];
        let headers = headers.map(|it| format!("#include <{it}.h>\n")).concat();
        fixture.submit(&format!("{name}/p.c"), format!("{headers}int main() {{ {body} }}"));
    }
    // The second time, all is remembered.
    for results in [fixture.grade(&[]), fixture.grade(&[])] {
        for (name, _, verdict, is_told) in cases {
            assert_eq!(verdicts(&results)[name], verdict, "{name}");
            assert_eq!(notes(&results, name).contains(NOTE), is_told, "{name}");
        }
    }
}
