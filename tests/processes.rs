//! The key `processes`: what right programs may do with it. The isolation table has the rest.

use serde_json::Value;

use crate::support::{
    Fixture, GRADER, Outcome, have, isolates, processes_naming, result, verdicts,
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
    for deed in ["tools", "signals", "jobs", "many", "pages", "share", "daemon"] {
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
