//! `provided/secret/`: built with the program, and seen by no student.

use super::assert_judged;
use crate::support::{Fixture, have, result};

const DRIVER: &str = "#include <stdio.h>\nint twice(int); /* HIDDEN */\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
const TWICE: &str = "int twice(int n) { return 2 * n; }";

/// All that the student of this name is given.
fn feedback(fixture: &Fixture, student: &str) -> String {
    let pages = fixture.list("out").into_iter().filter(|it| it.contains(student));
    let text: String = pages.map(|page| fixture.read(&format!("out/{page}"))).collect();
    assert!(!text.is_empty());
    text
}

#[test]
fn its_source_is_gone_before_any_run_and_its_data_is_not() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("", "21\n", "42\n").for_tools(&["gcc"]);
    fixture.write("problems/p/provided/secret/c/main.c", DRIVER);
    fixture.write("problems/p/provided/c/main.c", "#error only for the kit");
    fixture.write("problems/p/provided/secret/other.cpp", "// HIDDEN");
    fixture.write("problems/p/provided/secret/factor.txt", "2");
    let looks = r#"#include <stdio.h>
        #include <string.h>
        extern char *program_invocation_name;
        int twice(int n) {
            char beside[999];
            int factor = 0;
            strcpy(strrchr(strcpy(beside, program_invocation_name), '/'), "/main.c");
            fscanf(fopen("factor.txt", "r"), "%d", &factor);
            return fopen("main.c", "r") || fopen(beside, "r") ? 0 : factor * n;
        }"#;
    fixture.submit("AC-c/p.c", looks);
    fixture.submit("AC-script/p.sh", "[ -e other.cpp ] || [ -e \"${0%/*}/other.cpp\" ] || echo 42");
    let expected = [("AC-c", ""), ("AC-script", "")];
    assert_judged(&fixture.grade(&[]), &expected);
    fixture.test("p", "secret/2", "4\n", "8\n");
    assert_judged(&fixture.grade(&[]), &expected[..1]);

    // The control: the same files are found where they are not secret.
    let open = Fixture::single("", "21\n", "42\n").for_tools(&["gcc"]);
    open.write("problems/p/provided/main.c", DRIVER);
    open.write("problems/p/provided/factor.txt", "2");
    open.submit("WA/p.c", looks);
    assert_judged(&open.grade(&[]), &[("WA", "")]);
}

#[test]
fn a_student_reads_their_own_errors_and_no_line_of_it() {
    if !have(&["gcc"]) {
        return;
    }
    for (name, quote) in [("main.c", "HIDDEN"), ("append.c", "append:3")] {
        let fixture = Fixture::single("", "21\n", "42\n").for_tools(&["gcc"]);
        fixture.write(&format!("problems/p/provided/secret/{name}"), DRIVER);
        fixture.write("problems/p/solutions/accepted/right.c", TWICE);
        fixture.submit("CE-own/p.c", "int twice(int n) { return own_slip; }");
        fixture.submit(
            "CE-quotes/p.c",
            "double twice;\n#ifndef ONCE\n#define ONCE\n#include \"main.c\"\n#endif\n",
        );
        fixture.submit("CE-name/p.c", "int thrice(int n) { return n; }");
        let results = fixture.grade(&["--report", "out"]);
        assert_judged(&results, &[("CE-own", "own_slip"), ("CE-quotes", ""), ("CE-name", "twice")]);
        let for_staff = result(&results, "CE-quotes")["compiler_output"].as_str().unwrap();
        assert!(for_staff.contains(quote), "{for_staff}");
        assert!(feedback(&fixture, "CE-own").contains("undeclared"));
        assert!(!feedback(&fixture, "CE-quotes").contains(quote));
        let page = feedback(&fixture, "CE-name");
        assert!(page.contains("hidden code") && !page.contains("twice"), "{page}");
    }
}

#[test]
fn a_traceback_or_an_assertion_quotes_no_line_of_it() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let c = "#include <assert.h>\nint twice(int);\nint main() { assert(twice(61727) == 123454); }";
    for (name, driver, own, text) in [
        (
            "main.py",
            "import solution\nassert solution.twice(61727) == 123454",
            "p.py",
            "def twice(n): return 0",
        ),
        ("main.c", c, "p.c", "int twice(int n) { return 0; }"),
        ("append.c", c, "p.c", "int twice(int n) { return 0; }"),
    ] {
        for (folder, is_quoted) in [("provided", true), ("provided/secret", false)] {
            let fixture = Fixture::single("", "21\n", "42\n").for_tools(&["gcc"]);
            fixture.write(&format!("problems/p/{folder}/{name}"), driver);
            fixture.submit(&format!("RE/{own}"), text);
            assert_judged(&fixture.grade(&["--report", "out"]), &[("RE", "")]);
            assert_eq!(feedback(&fixture, "RE").contains("123454"), is_quoted, "{folder}/{name}");
        }
    }
}
