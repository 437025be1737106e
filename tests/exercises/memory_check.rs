//! `memory_check`: leaks and bad accesses, in C and C++.

use super::assert_judged;
use crate::support::{Fixture, have, result};

/// A right program for [`Fixture::doubling`], with `above` in line 2 and `body` in line 4.
fn program(above: &str, body: &str) -> String {
    let head = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n#line 2\n";
    format!(
        "{head}{above}\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n);\n{body}\n}}\n"
    )
}

#[test]
fn a_fault_is_named_with_its_line() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let fixture = Fixture::single("memory_check = true", "21\n", "42\n");
    let cases = [
        (
            "RE-leak",
            "c",
            "",
            "char *p = malloc(40); p[0] = 1;",
            "(bytes: 40, blocks: 1), allocated at line 4",
        ),
        (
            "RE-ring",
            "c",
            "",
            "void **a = malloc(8), **b = malloc(8); *a = b; *b = a; fclose(stderr);",
            "blocks: 2",
        ),
        (
            "RE-getline",
            "c",
            "void f(void) { char *s = 0; size_t n; getline(&s, &n, stdin); }",
            "f();",
            "allocated at line 2",
        ),
        (
            "RE-past",
            "c",
            "",
            "char *p = malloc(n); p[n] = 1; free(p);",
            "to write (heap-buffer-overflow) at line 4",
        ),
        (
            "RE-freed",
            "c",
            "",
            "int *p = malloc(4); free(p); n = *p;",
            "(heap-use-after-free) at line 4",
        ),
        (
            "RE-delete",
            "cpp",
            "",
            "int *p = new int[3]; delete p;",
            "(alloc-dealloc-mismatch) at line 4",
        ),
        ("WA-leak", "c", "", "puts(strdup(\"more\"));", ""),
    ];
    for (student, extension, above, body, _) in cases {
        fixture.submit(&format!("{student}/p.{extension}"), program(above, body));
    }
    fixture.submit("AC-script/p.sh", "echo 42");
    let results = fixture.grade(&[]);
    assert_judged(&results, &cases.map(|case| (case.0, case.4)));
    assert_judged(&results, &[("AC-script", "")]);
    assert_eq!(result(&results, "RE-leak")["cause"]["kind"], "leak");
}

#[test]
fn what_can_still_be_reached_is_no_leak_and_the_check_costs_nothing() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let fixture = Fixture::single("memory_check = true\nmemory_limit_kib = 16384", "21\n", "42\n");
    let held =
        "char *all; __thread char *own; struct __attribute__((packed)) { char c; void *p; } odd;";
    let kept = "all = (char *)malloc(9) + 3; own = malloc(0); odd.p = malloc(1); fopen(\"/dev/null\", \"r\");";
    let threads =
        "#include <iostream>\n#include <thread>\n#include <vector>\nstd::vector<int> all(9);";
    let cases = [
        ("AC-held", "c", held, kept),
        ("AC-exit", "c", "", "char *p = malloc(5); if (p) exit(0);"),
        ("AC-inline", "c", "inline int one(void) { return 1; }", "n = one();"),
        ("AC-churn", "c", "", "while (n++ < 40000) { char *p = malloc(1000); p[0] = 1; free(p); }"),
        (
            "AC-library",
            "cpp",
            threads,
            "std::ios::sync_with_stdio(false); std::thread([] { try { throw 1; } catch (int) {} }).join();",
        ),
    ];
    for (student, extension, above, body) in cases {
        fixture.submit(&format!("{student}/p.{extension}"), program(above, body));
    }
    assert_judged(&fixture.grade(&[]), &cases.map(|case| (case.0, "")));
}

#[test]
fn a_groups_check_costs_only_its_own_points_and_shows_no_values() {
    if !have(&["gcc"]) {
        return;
    }
    let groups = |is_on: bool| {
        format!(
            "[[groups]]\nname = 'output'\npoints = 70\ntests = ['secret/*']\n\
             [[groups]]\nname = 'memory'\npoints = 30\ntests = ['secret/*']\nmemory_check = {is_on}"
        )
    };
    let fixture = Fixture::doubling(&groups(false));
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n; scanf(\"%d\", &n);\n\
                  printf(\"%d\\n\", 2 * n); return !malloc(n * 4111); }";
    fixture.submit("student-01/double.c", source);
    assert_eq!(result(&fixture.grade(&[]), "student-01")["score"], 100.0);
    fixture.write("problems/double/problem.toml", groups(true));
    for _ in ["anew", "from the cache"] {
        let results = fixture.grade(&["--report", "out"]);
        let own = result(&results, "student-01");
        assert_eq!((&own["score"], &own["tests"][0]["verdict"]), (&70.0.into(), &"AC".into()));
        assert!(own["message"].as_str().unwrap().contains("8222"), "{own:#}");
        let pages = fixture.list("out").into_iter().filter(|it| it.contains("student-01"));
        let text: String = pages.map(|page| fixture.read(&format!("out/{page}"))).collect();
        assert!(text.contains("It leaks memory") && !text.contains("8222"), "{text}");
    }
}

#[test]
fn it_reaches_through_any_makefile_or_verify_refuses() {
    if !have(&["gcc", "make"]) {
        return;
    }
    let keys = "build = 'make'\nrun = './p'\nfiles = ['Makefile', '*.c']\nmemory_check = true";
    let fixture = Fixture::single(keys, "21\n", "42\n");
    let makefile = |compiler: &str| {
        format!(
            "CC={compiler}\nCFLAGS=-O2 -fno-sanitize=all\np: p.o q.o\n\t$(CC) -s -static -o p $^ && strip p\n"
        )
    };
    let cases = [
        ("AC", "gcc", "free(malloc(1));", ""),
        ("RE-leak", "gcc", "*(char *)malloc(1) = 0;", "allocated at line 4 of p.c"),
        (
            "RE-path",
            "/usr/bin/gcc",
            "int a[2]; a[n / 10] = 0;",
            "(stack-buffer-overflow) at line 4 of p.c",
        ),
    ];
    for (student, compiler, body, _) in cases {
        fixture.submit(&format!("{student}/Makefile"), makefile(compiler));
        fixture.submit(&format!("{student}/p.c"), program("", body));
        fixture.submit(&format!("{student}/q.c"), "int q;");
    }
    assert_judged(&fixture.grade(&[]), &cases.map(|case| (case.0, case.3)));

    fixture.grader(&["verify"]).exits(1).prints(&["nothing shows that `memory_check` works"]);
    fixture.write("problems/p/solutions/accepted/p.c", program("", ""));
    fixture.write("problems/p/provided/Makefile", "p: p.c\n\tgcc p.c -o p\n");
    fixture.grader(&["verify"]).exits(0);
    fixture.write("problems/p/provided/Makefile", "p: p.c\n\tPATH=/usr/bin gcc p.c -o p\n");
    let refused =
        fixture.grader(&["verify"]).prints(&["`memory_check` does not reach the program"]);
    assert_ne!(refused.status, Some(0));
}

#[test]
fn a_missing_runtime_is_a_judge_error() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("memory_check = true", "21\n", "42\n");
    let lacking = "case $* in *sanitize=address*) echo 'ld: cannot find -lasan' >&2; exit 1; esac; exec gcc \"$@\"";
    fixture.script("tools/cc", lacking);
    fixture.configure("[languages.c]\nbuild = ['tools/cc', '{flags}', '-o', 'main', '{source}']");
    fixture.submit("JE/p.c", program("", ""));
    let results = fixture.grader(&["grade", "--format", "json"]).json();
    assert_judged(&results, &[("JE", "install AddressSanitizer's library")]);
}
