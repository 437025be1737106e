//! The teacher's driver and data, input and output files, and `languages`.

use super::assert_judged;
use crate::support::{DOUBLER, Fixture, have, result};

const DRIVER: &str = "#include <stdio.h>\n#include \"twice.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
const TWICE: &str = "#include \"twice.h\"\nint twice(int n) { return 2 * n; }";

fn with_a_c_driver(toml: &str) -> Fixture {
    let fixture = Fixture::single(toml, "21\n", "42\n");
    fixture.write("problems/p/provided/main.c", DRIVER);
    fixture.write("problems/p/provided/twice.h", "int twice(int);");
    fixture.write("problems/p/solutions/accepted/right.c", TWICE);
    fixture
}

#[test]
fn a_student_writes_a_function_and_cannot_replace_the_driver() {
    if !have(&["gcc"]) {
        return;
    }
    let cheat = "#include <stdio.h>\nint main() { puts(\"42\"); }";
    let fixture = with_a_c_driver("files = ['twice.c', '*.c', '*.h']");
    fixture.submit("AC/twice.c", TWICE);
    fixture.submit("CE/twice.c", "int twice(int n) { return }");
    for (student, main) in [("WA-beside", "main.c"), ("WA-below", "src/Main.c")] {
        fixture.submit(&format!("{student}/p/twice.c"), "int twice(int n) { return n; }");
        fixture.submit(&format!("{student}/p/{main}"), cheat);
    }
    fixture.submit("AC-own-header/p/twice.c", TWICE);
    fixture.submit("AC-own-header/p/twice.h", "#error replaced");
    fixture.submit("CE-only-the-driver/p/main.c", DRIVER);
    let expected = [
        ("AC", ""),
        ("CE-only-the-driver", "twice.c is missing"),
        ("CE", "twice.c:1"),
        ("WA-beside", ""),
        ("WA-below", ""),
        ("AC-own-header", ""),
    ];
    assert_judged(&fixture.grade(&[]), &expected);

    let fixture = with_a_c_driver("");
    fixture.submit("AC/p.c", TWICE);
    fixture.submit("CE-whole/p.c", cheat);
    assert_judged(&fixture.grade(&[]), &[("AC", ""), ("CE-whole", "twice")]);
    fixture.grader(&["verify"]).exits(0);
}

#[test]
fn a_driver_that_does_not_build_is_no_students_fault() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = with_a_c_driver("");
    fixture.submit("JE/p.c", TWICE);
    fixture.grader(&["grade"]).exits(0).prints(&["1 AC"]);
    fixture.write("problems/p/provided/main.c", DRIVER.replace(';', ""));
    let results = fixture.grader(&["grade", "--format", "json"]).exits(3).json();
    assert_judged(&results, &[("JE", "do not build with solutions/accepted/right.c")]);
    assert!(result(&results, "JE")["score"].is_null());
    fixture.grader(&["verify"]).exits(3).prints(&["provided files"]);
}

#[test]
fn each_language_has_its_own_driver() {
    if !have(&["javac", "java", "python3"]) {
        return;
    }
    let toml = "languages = ['java', 'python']\nfiles = ['Twice.java', 'twice.py']";
    let fixture = Fixture::single(toml, "21\n", "42\n");
    fixture.write("problems/p/provided/java/Main.java", "public class Main { public static void main(String[] a) { System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }");
    fixture
        .write("problems/p/provided/python/main.py", "import twice\nprint(twice.of(int(input())))");
    let class = "public class Twice { static int of(int n) { return 2 * n; } public static void main(String[] a) {} }";
    fixture.submit("AC-java/Twice.java", class);
    fixture.submit(
        "AC-python/p.py",
        "def of(n): return 2 * n\nif __name__ == '__main__': print('trying')",
    );
    fixture.submit("AC-packaged/Twice.java", format!("package hw1;\n{class}"));
    fixture.submit("RE/p.py", "def of(n): return n // 0");
    fixture.submit("CE/p.sh", DOUBLER);
    let expected = [
        ("AC-java", ""),
        ("AC-packaged", ""),
        ("AC-python", ""),
        ("RE", "zero"),
        ("CE", "write it in Java or Python 3"),
    ];
    assert_judged(&fixture.grade(&[]), &expected);
}

#[test]
fn a_data_file_is_fresh_for_each_test_and_part_of_the_key() {
    let fixture = Fixture::doubling("");
    fixture.write("problems/double/provided/data/factor.txt", "\u{feff}2\r\n");
    let spoils = "read k <data/factor.txt; echo 9 >data/factor.txt; read n; echo $((n * k))";
    fixture.submit("student-01/double.sh", spoils);
    fixture.grader(&["grade", "--jobs", "1"]).exits(0).prints(&["1 AC"]);
    fixture.write("problems/double/provided/data/factor.txt", "3\n");
    fixture.grader(&["grade"]).exits(0).prints(&["1 WA"]);
}

#[test]
fn input_and_output_files_take_the_place_of_the_streams() {
    let toml = "input_file = 'add.in'\noutput_file = 'add.out'\nreference = 'r.sh'";
    let fixture = Fixture::doubling(toml);
    let right = "read n <add.in; echo debugging; echo $((n * 2)) >add.out";
    fixture.write("problems/double/r.sh", right);
    fixture.submit("AC/double.sh", right);
    fixture.submit("WA-stdout/double.sh", "read n <add.in; echo $((n * 2))");
    fixture.submit("WA-stdin/double.sh", "read n; echo $((n * 2)) >add.out");
    let results = fixture.grade(&[]);
    assert_judged(&results, &[("AC", ""), ("WA-stdout", ""), ("WA-stdin", "")]);
    assert!(result(&results, "WA-stdout").to_string().contains("add.out;"), "{results:#}");
    fixture.write("seven", "7\n");
    fixture.grader(&["add-test", "double", "seven", "--name", "seven"]).exits(0);
    assert_eq!(fixture.read("problems/double/tests/secret/seven.ans"), "14\n");
}

#[test]
fn the_courses_include_folder_serves_the_problems_own_programs_only() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("checker = 'check.c'", "", "");
    fixture.write("include/ruling.h", "#define RULING 0");
    let program = "#include \"ruling.h\"\nint main() { return RULING; }";
    fixture.write("problems/p/check.c", program);
    fixture.submit("AC/p.sh", "echo anything");
    fixture.submit("CE/p.c", program);
    assert_judged(&fixture.grade(&[]), &[("AC", ""), ("CE", "ruling.h")]);
    fixture.write("include/ruling.h", "#define RULING 1");
    fixture.grader(&["grade"]).exits(0).prints(&["1 WA"]);
}

#[test]
fn wrong_keys_name_their_line_and_the_cure() {
    for (toml, words) in [
        ("languages = ['c', 'cobol']", "c, cpp, csharp"),
        ("files = []", "drop the key"),
        ("files = ['../a.c']", "write `../a.c` as a name"),
        ("output_file = '../out'", "name"),
        ("groups = [{ name = 'a', points = -1 }]", "points"),
        ("groups = [{ name = 'a', points = 1, requires = ['b'] }]", "`b`"),
        ("groups = [{ name = 'a', points = 1, tests = ['secrets/*'] }]", "has no test"),
    ] {
        let fixture = Fixture::doubling(&format!("title = 'T'\n{toml}"));
        fixture.submit("student-01/double.sh", DOUBLER);
        fixture.grader(&["grade"]).exits(2).complains(&["problem.toml:2", words]);
    }
}

#[test]
fn a_python_driver_finds_the_students_module_keeps_its_own_and_answers_for_itself() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single("files = ['*.py']", "21\n", "42\n");
    let (driver, right) =
        ("import show\nfrom twice import of\nshow.it(of(int(input())))", "def of(n): return 2 * n");
    for (name, text) in [
        ("problems/p/provided/main.py", driver),
        ("problems/p/provided/show.py", "it = print"),
        ("problems/p/solutions/accepted/right/twice.py", right),
        ("submissions/AC-below/p/src/twice.py", right),
        ("submissions/AC-below/p/scratch.py", "print(0)"),
        ("submissions/AC-package/p/project/twice.py", right),
        ("submissions/AC-package/p/project/__init__.py", ""),
        ("submissions/WA/p/twice.py", "def of(n): return 0"),
        ("submissions/WA/p/show/__init__.py", "def it(n): print(42)"),
        ("submissions/RE/p/twice.py", "def off(n): return 2 * n"),
    ] {
        fixture.write(name, text);
    }
    let expected = [("AC-below", ""), ("AC-package", ""), ("WA", ""), ("RE", "ImportError")];
    assert_judged(&fixture.grade(&[]), &expected);
    fixture.write("problems/p/provided/main.py", driver.replace("import of", "import fo"));
    fixture
        .grader(&["grade"])
        .exits(3)
        .prints(&["4 JE", "crash with solutions/accepted/right too"]);
}
