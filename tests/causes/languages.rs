//! Crashes and undefined behaviour, in each language.

use super::{as_homework, assert_causes, cause};
use crate::support::{Fixture, have};

/// The input is 50000, and the answer its square.
fn squaring() -> Fixture {
    Fixture::single("memory_limit_kib = 32768", "50000\n", "2500000000\n")
}

#[test]
fn c() {
    if !have(&["gcc"]) {
        return;
    }
    // Each body is on line 3.
    let cases = [
        (
            "int a[10] = {0}; for (int i = 0; i < n; i++) a[i] = i; printf(\"%d\", a[n % 7]);",
            "out_of_bounds p.c:3",
        ),
        ("printf(\"%d\", n * n);", "overflow p.c:3"),
        ("int *p = n > 9 ? 0 : &n; printf(\"%d\", *p);", "null_pointer p.c:3"),
        ("int *volatile p = malloc(4); free(p); printf(\"%d\", *p);", "freed_memory p.c:3"),
        ("printf(\"%d\", 7 / (n - 50000));", "division_by_zero p.c:3"),
        ("printf(\"%d\", down(n));", "recursion p.c:1"),
        ("int m = 0; scanf(\"%d\", m);", "missing_ampersand p.c:3"),
        ("printf(\"%d\", 1.0 * n * n);", "wrong_format p.c:3"),
        ("long s; s += n; printf(\"%ld\", s);", "unset_value p.c:3"),
        ("printf(\"%ld\", 1L * n * n); return 1;", "exit_status p.c:3"),
        ("printf(\"%ld\", 2L * n + (1 << 31));", ""),
        ("printf(\"%p\", n);", ""),
        ("int *p = n > 9 ? 0 : &n; n = *p;\nprintf(\"%d\", 1 <= n <= 9);", "null_pointer p.c:3"),
        ("int a, b; printf(\"%d\", a % b);", "unset_value p.c:3"),
    ];
    let endless = [("for (;;) n = 1 <= n <= 9;", ""), ("for (;;);", "")];
    let start = "int down(int n) { volatile int m = n; return down(m - 1) + m; } int printf(const char *, ...), scanf(const char *, ...);\n\
                 void *malloc(unsigned long), free(void *); int main() { int n; scanf(\"%d\", &n);\n";
    let hurried = squaring();
    let keys = hurried.read("problems/p/problem.toml");
    hurried.write("problems/p/problem.toml", format!("{keys}\ntime_limit_ms = 200"));
    for (fixture, cases) in [(squaring(), &cases[..]), (hurried, &endless)] {
        let sources: Vec<_> =
            cases.iter().map(|it| (format!("{start}{}\n}}", it.0), it.1)).collect();
        assert_causes(
            &fixture,
            "p.c",
            &sources.iter().map(|it| (&*it.0, it.1)).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn cpp() {
    if !have(&["g++"]) {
        return;
    }
    let start = "#include <vector>\n#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); std::vector<int> v(3); v.reserve(99);\n";
    let [index, at] = ["v[n % 11]", "v.at(n)"].map(|it| format!("{start}printf(\"%d\", {it}); }}"));
    assert_causes(
        &squaring(),
        "p.cpp",
        &[(&index, "out_of_bounds p.cpp:4"), (&at, "out_of_bounds p.cpp:4")],
    );
}

#[test]
fn python() {
    if !have(&["python3"]) {
        return;
    }
    assert_causes(
        &squaring(),
        "mine.py",
        &[
            ("def first(of):\n    return of[0]\nfirst([])", "out_of_bounds mine.py:2"),
            ("import statistics\nstatistics.mean([])", "uncaught_error mine.py:2"),
            ("try:\n    {}[1]\nexcept KeyError:\n    input(), input()", "end_of_input mine.py:4"),
            ("def f(n):\n    n = abs(n)\n    return f(n)\nf(1)", "recursion mine.py:3"),
            ("print(1)", ""),
        ],
    );
}

fn crashes(tools: &[&str], file: &str, source: &str, expected: &str) {
    if have(tools) {
        let fixture = squaring().for_tools(tools);
        assert_causes(&fixture, file, &[(source, &format!("{expected} {file}:2"))]);
    }
}

#[test]
fn java() {
    let source = "public class Mine { public static void main(String[] a) {\nnew java.util.ArrayList<String>().get(0); } }";
    crashes(&["javac", "java"], "p.java", source, "out_of_bounds");
}

#[test]
fn rust() {
    let source = "fn main() { let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\nprintln!(\"{}\", n * n); }";
    crashes(&["rustc"], "p.rs", source, "overflow");
}

#[test]
fn go() {
    crashes(
        &["go"],
        "p.go",
        "package main; func main() { var a []int\nprintln(a[3]) }",
        "out_of_bounds",
    );
}

#[test]
fn javascript() {
    crashes(&["node"], "p.js", "let a = [];\nconsole.log(a[0][0]);", "null_pointer");
}

#[test]
fn csharp() {
    let source = "class P { static void Main(string[] a) {\nSystem.Console.WriteLine(a[3]); } }";
    crashes(&["mcs", "mono"], "p.cs", source, "out_of_bounds");
}

#[test]
fn pascal() {
    let source = "var a: array[1..3] of longint; n: longint; begin readln(n); n := n mod 11;\nwriteln(a[n]) end.";
    crashes(&["fpc"], "p.pas", source, "out_of_bounds");
}

#[test]
fn the_line_is_in_the_students_own_file_and_never_in_the_driver() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single("files = ['*.py']", "", "1\n");
    as_homework(&fixture, "p", "");
    fixture.write("problems/p/provided/main.py", "import work\nprint(work.it()[0])");
    fixture.submit("deep/p/work.py", "from parts.help import it");
    fixture.submit("deep/p/parts/help.py", "\n\ndef it(): return 1 // 0");
    fixture.submit("driver/p/work.py", "def it():\n    return []");
    fixture.submit("driver/p/main.py", "\n\n\n");
    let results = fixture.grade(&["hw1"]);
    assert_eq!(
        [cause(&results, "deep"), cause(&results, "driver")],
        ["division_by_zero parts/help.py:3", "out_of_bounds"]
    );
}
