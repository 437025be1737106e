//! Programs of several files.

use super::assert_judged;
use crate::intake::zip;
use crate::support::{Fixture, have, result};

/// The files double a number. `broken` is one of them, whose first line is then spoilt.
fn check(tools: &[&str], toml: &str, files: &[(&str, &str)], broken: &str) {
    if !have(tools) {
        return;
    }
    let fixture =
        Fixture::single(&format!("time_limit_ms = 5000\n{toml}"), "21\n", "42\n").for_tools(tools);
    for (name, text) in files {
        fixture.submit(&format!("AC-folder/p/{name}"), text);
        fixture.submit(&format!("AC-project/My Project/src/{name}"), text);
        let prefix = if *name == broken { "this is (not code ;\n" } else { "" };
        fixture.submit(&format!("CE/p/{name}"), format!("{prefix}{text}"));
    }
    let results = fixture.grade(&[]);
    assert_judged(&results, &[("AC-folder", ""), ("AC-project", ""), ("CE", "")]);
    let said = result(&results, "CE")["compiler_output"].as_str().unwrap();
    assert!(
        said.contains(broken.rsplit('/').next().unwrap()) && !said.contains("/work/"),
        "{said}"
    );
    let shown = result(&results, "AC-project")["files"].as_array().unwrap();
    assert_eq!(shown.len(), files.len());
    for (name, text) in files {
        let file = shown.iter().find(|it| name.ends_with(it["name"].as_str().unwrap()));
        assert_eq!(file.unwrap()["source"], *text);
    }
    fixture.grader(&["run", "p", "submissions/AC-folder/p"]).exits(0);
}

const C: [(&str, &str); 3] = [
    (
        "solve.c",
        "#include <stdio.h>\n#include \"twice.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }",
    ),
    ("twice.c", "#include \"twice.h\"\nint twice(int n) { return 2 * n; }"),
    ("twice.h", "int twice(int);"),
];

#[test]
fn c() {
    check(&["gcc"], "files = ['*.c', '*.h']", &C, "twice.h");
}

#[test]
fn cpp() {
    let files = [
        (
            "main.cpp",
            "#include <iostream>\n#include \"twice.hpp\"\nint main() { int n; std::cin >> n; std::cout << twice(n); }",
        ),
        ("lib/twice.cpp", "int twice(int n) { return 2 * n; }"),
        ("include/twice.hpp", "int twice(int);"),
    ];
    check(&["g++"], "files = ['*.cpp', '*.hpp']", &files, "lib/twice.cpp");
}

#[test]
fn java() {
    let files = [
        (
            "app/Start.java",
            "package app;\nimport app.sums.Twice;\npublic class Start { public static void main(String[] a) { System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }",
        ),
        (
            "app/sums/Twice.java",
            "package app.sums;\npublic class Twice { public static int of(int n) { return 2 * n; } }",
        ),
    ];
    check(&["javac", "java"], "files = ['*.java']", &files, "app/sums/Twice.java");
}

#[test]
fn python() {
    let files = [
        ("solve.py", "from sums.twice import twice\nprint(twice(int(input())))"),
        ("sums/__init__.py", ""),
        ("sums/twice.py", "def twice(n): return 2 * n"),
    ];
    check(&["python3"], "files = ['*.py']", &files, "sums/twice.py");
    check(&["pypy3"], "files = ['*.py']\nlanguages = ['pypy']", &files, "sums/twice.py");
}

#[test]
fn rust() {
    let files = [
        (
            "main.rs",
            "mod sums;\nfn main() { let line = std::io::stdin().lines().next().unwrap().unwrap(); println!(\"{}\", sums::twice::of(line.parse().unwrap())); }",
        ),
        ("sums/mod.rs", "pub mod twice;"),
        ("sums/twice.rs", "pub fn of(n: i32) -> i32 { 2 * n }"),
    ];
    check(&["rustc"], "files = ['*.rs']", &files, "sums/twice.rs");
}

#[test]
fn go() {
    let files = [
        (
            "solve.go",
            "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }",
        ),
        ("twice.go", "package main\nfunc twice(n int) int { return 2 * n }"),
    ];
    check(&["go"], "files = ['*.go']", &files, "twice.go");
}

#[test]
fn pascal() {
    let files = [
        (
            "solve.pas",
            "program solve; uses sums; var n: longint; begin readln(n); writeln(twice(n)) end.",
        ),
        (
            "units/sums.pas",
            "unit sums; interface function twice(n: longint): longint; implementation function twice(n: longint): longint; begin twice := 2 * n end; end.",
        ),
    ];
    check(&["fpc"], "files = ['*.pas']", &files, "units/sums.pas");
}

#[test]
fn javascript() {
    let files = [
        ("solve.js", "console.log(require('./twice')(+require('fs').readFileSync(0, 'utf8')));"),
        ("twice.js", "module.exports = n => 2 * n;"),
    ];
    check(&["node"], "files = ['*.js']", &files, "twice.js");
}

#[test]
fn csharp() {
    let files = [
        (
            "Program.cs",
            "class Program { static void Main() { System.Console.WriteLine(Sums.Twice(int.Parse(System.Console.ReadLine()))); } }",
        ),
        ("Sums.cs", "class Sums { public static int Twice(int n) { return 2 * n; } }"),
    ];
    check(&["mcs", "mono"], "files = ['*.cs']", &files, "Sums.cs");
}

#[test]
fn named_files_come_loose_or_in_an_ides_project_and_a_missing_one_is_named() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("files = ['solve.c', 'twice.c', 'twice.h']", "21\n", "42\n");
    fixture.write("problems/other/problem.toml", "");
    fixture.test("other", "sample/1", "", "");
    for (name, text) in C {
        fixture.submit(&format!("AC-loose/{name}"), text);
        if name != "twice.h" {
            fixture.submit(&format!("CE-lacks/{name}"), text);
        }
    }
    let names = C.map(|(name, _)| format!("untitled/{name}"));
    let mut project: Vec<_> = names.iter().map(String::as_str).zip(C.map(|it| it.1)).collect();
    project.push(("untitled/cmake-build-debug/CMakeFiles/CompilerId.c", "int main() {}"));
    project.push(("untitled/.idea/workspace.xml", "<project/>"));
    project.push(("untitled/CMakeLists.txt", "project(untitled C)"));
    fixture.submit("AC-zip.zip", zip(&project));
    let results = fixture.grade(&["--problem", "p", "--report", "out"]);
    assert_judged(
        &results,
        &[("AC-loose", ""), ("AC-zip", ""), ("CE-lacks", "twice.h is missing")],
    );
    assert_eq!(result(&results, "AC-zip")["files"].as_array().unwrap().len(), 3);
    let page = fixture.list("out").into_iter().find(|it| it.contains("AC-zip")).unwrap();
    let page = fixture.read(&format!("out/{page}"));
    assert!(["solve.c", "twice.c", "int twice(int);"].iter().all(|it| page.contains(it)));

    let paths = C.map(|(name, _)| format!("submissions/AC-loose/{name}"));
    fixture.grader(&["run", "p", &paths[0], &paths[1], &paths[2]]).exits(0);
    fixture.grader(&["run", "p", &paths[0]]).exits(1).prints(&["twice.c, twice.h are missing"]);
}

#[test]
fn a_file_name_is_never_an_option_or_a_command() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("files = ['*.c', '*.h']", "21\n", "42\n");
    for (name, text) in C {
        fixture.submit(&format!("AC/p/{name}"), text);
    }
    for name in ["-o x.c", "@solve.c", "{dir} $(true).c"] {
        fixture.submit(&format!("AC/p/{name}"), "static int unused;");
    }
    assert_judged(&fixture.grade(&[]), &[("AC", "")]);
}

#[test]
fn a_folder_is_a_solution_and_can_be_attacked() {
    let fixture = Fixture::hackable();
    let toml = fixture.read("problems/double/problem.toml");
    fixture.write("problems/double/problem.toml", toml + "files = ['*.sh']");
    let main = "read n; . \"${0%/*}/part.sh\"";
    for (folder, part) in
        [("accepted/two", "echo $((n + n))"), ("wrong_answer/two", "echo $((n % 3 * 2))")]
    {
        fixture.write(&format!("problems/double/solutions/{folder}/main.sh"), main);
        fixture.write(&format!("problems/double/solutions/{folder}/part.sh"), part);
    }
    fixture
        .grader(&["verify", "--strict"])
        .exits(0)
        .prints(&["accepted/two", "caught by secret/3"]);
    fixture.grader(&["hack", "double", "problems/double/solutions/wrong_answer/two"]).exits(1);
}

#[test]
fn a_script_starts_where_its_author_starts_it() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single("files = ['*.py']", "21\n", "42\n");
    let (reader, right) = ("def read(): return int(input())", "print(2 * int(input()))");
    for (name, text) in [
        ("AC-reader/p/solve.py", "from reader import read\nprint(2 * read())"),
        ("AC-reader/p/reader.py", reader),
        ("AC-pycharm/p/solve.py", right),
        ("AC-pycharm/p/main.py", "if __name__ == '__main__':\n    print_hi('PyCharm')"),
        ("AC-package/p/app/__init__.py", ""),
        ("AC-package/p/app/reader.py", reader),
        ("AC-package/p/app/main.py", "from app.reader import read\nprint(2 * read())"),
        ("AC-venv/p/solve.py", right),
        ("AC-venv/p/env/lib/site-packages/pip/__main__.py", "print(0)"),
        ("WA/p/main.py", "print(input())"),
        ("WA/p/final/main.py", right),
    ] {
        fixture.submit(name, text);
    }
    fixture.submit("again/one_7_801_p.zip", zip(&[("main.py", "print(0)")]));
    fixture.submit("again/one_7_802_p-1.zip", zip(&[("P/main.py", right)]));
    std::fs::rename(fixture.path("submissions/again"), fixture.path("again")).unwrap();
    let results = fixture.grade(&[]);
    let students = ["AC-reader", "AC-pycharm", "AC-package", "AC-venv", "WA"];
    assert_judged(&results, &students.map(|student| (student, "")));
    assert_eq!(result(&results, "WA")["notes"][0], "The program was taken to start in main.py.");
    assert_eq!(fixture.grade(&["--submissions", "again"])["results"][0]["verdict"], "AC");
}

#[test]
fn an_include_finds_its_header_under_whatever_name_that_is_built() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("files = ['solve.c', 'twice.h']", "21\n", "42\n");
    let source =
        |include: &str| format!("#include \"stdio.h\"\n{}", C[0].1.replace("twice.h", include));
    for (student, header, include) in [
        ("AC-case", "Twice.h", "Twice.h"),
        ("AC-windows", "twice.h", "TWICE.H"),
        ("AC-renamed", "my sums.h", "my sums.h"),
        ("AC-moved", "twice.h", "..\\include\\twice.h"),
        ("AC-precompiled", "twice.h", "pch.h\"\n#include \"twice.h"),
        ("CE", "sums.h", "other.h"),
    ] {
        fixture.submit(&format!("{student}/p/solve.c"), source(include));
        fixture.submit(&format!("{student}/p/{header}"), "int twice(int n) { return 2 * n; }");
    }
    let results = fixture.grade(&[]);
    let students = ["AC-case", "AC-windows", "AC-renamed", "AC-moved", "AC-precompiled"];
    assert_judged(&results, &students.map(|student| (student, "")));
    assert_judged(&results, &[("CE", "other.h")]);
    assert_eq!(result(&results, "CE")["notes"][0], "sums.h was built under the name twice.h.");
}
