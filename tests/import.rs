//! `grader import`: each format, judged for real. The packages are written for these tests.

use serde_json::Value;

use crate::intake::zip;
use crate::support::{DOUBLER, Fixture, Outcome, have};

type Files<'a> = [(&'a str, &'a str)];

const TESTS: &Files = &[
    ("data/sample/1.in", "1\n"),
    ("data/sample/1.ans", "2\n"),
    ("data/secret/a.in", "5\n"),
    ("data/secret/a.ans", "10\n"),
];

/// Stores the files as a zip beside the course, and imports it.
fn import(fixture: &Fixture, name: &str, files: &Files, flags: &[&str]) -> Outcome {
    let path = fixture.write(&format!("../{name}"), zip(files));
    fixture.grader(&[&["import", path.to_str().unwrap()], flags].concat())
}

/// Expects `verify` to pass, and gives `FILE VERDICT` for each solution.
fn verified(fixture: &Fixture) -> Vec<String> {
    let report = fixture.grader(&["verify", "--format", "json"]).exits(0).json();
    let problems = report["problems"].as_array().unwrap().iter();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let solutions = problems.flat_map(|problem| problem["solutions"].as_array().unwrap());
    solutions.map(|it| format!("{} {}", text(&it["file"]), text(&it["verdict"]))).collect()
}

/// The verdict of a shell script.
fn verdict(fixture: &Fixture, problem: &str, script: &str) -> String {
    fixture.write("try.sh", script);
    let results = fixture.grader(&["run", problem, "try.sh", "--format", "json"]).json();
    results["results"][0]["verdict"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_nothing_left(fixture: &Fixture) {
    for dir in [fixture.path("problems"), fixture.outside("tmp")] {
        assert_eq!(std::fs::read_dir(&dir).unwrap().count(), 0, "{}", dir.display());
    }
}

#[test]
fn a_legacy_kattis_package_keeps_its_flags_validator_and_verdicts() {
    if !have(&["gcc"]) {
        return;
    }
    let greedy = "char all[200 << 20];
        int main(void) { for (int i = 0; i < sizeof all; i += 4096) ((volatile char *)all)[i] = 1; }";
    let package: &Files = &[
        ("problem.yaml", "limits: {memory: 64, output: 1}\nvalidator_flags: float_tolerance 0.01"),
        (
            "input_validators/small.sh",
            "read n; [ $n -le 9 ] && exit 42; echo too large >&2; exit 43",
        ),
        ("submissions/accepted/exact.sh", DOUBLER),
        ("submissions/accepted/near.sh", "read n; echo $((n * 2)).001"),
        ("submissions/run_time_error/crash.sh", "exit 3"),
        ("submissions/run_time_error/greedy.c", greedy),
        ("submissions/time_limit_exceeded/spin.sh", "ulimit -t 20; while :; do :; done"),
        ("submissions/wrong_answer/chatty.sh", "printf %3000000d 1"),
        ("submissions/wrong_answer/plus.sh", "read n; echo $((n + 1))"),
        ("submissions/wrong_answer/right.sh", DOUBLER),
    ];
    let fixture = Fixture::new();
    import(&fixture, "double.kpp", &[TESTS, package].concat(), &[]).exits(0).complains(&[
        "5 times the slowest",
        "set-aside/wrong_answer/right.sh",
        "problems/double",
    ]);
    assert_eq!(
        verified(&fixture),
        [
            "accepted/exact.sh AC",
            "accepted/near.sh AC",
            "memory_limit_exceeded/greedy.c MLE",
            "output_limit_exceeded/chatty.sh OLE",
            "run_time_error/crash.sh RE",
            "time_limit_exceeded/spin.sh TLE",
            "wrong_answer/plus.sh WA",
        ]
    );

    fixture.write("7.in", "7\n");
    fixture.write("77.in", "77\n");
    fixture.grader(&["add-test", "double", "77.in"]).exits(1);
    fixture.grader(&["add-test", "double", "7.in", "--name", "seven"]).exits(0);
    assert_eq!(fixture.read("problems/double/tests/secret/seven.ans"), "14\n");
}

#[test]
fn a_kattis_package_of_2025_keeps_its_output_validator() {
    if !have(&["python3"]) {
        return;
    }
    let validator = "import sys\nfrom rule import fits\n\
        answer, slack = int(open(sys.argv[2]).read()), int(sys.argv[4])\n\
        sys.exit(42 if fits(int(input()), answer, slack) else 43)\n";
    let package: &Files = &[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 2}\nconstants: {slack: 1}",
        ),
        ("data/sample/test_group.yaml", "output_validator_args: ['{{slack}}']"),
        ("data/secret/test_group.yaml", "output_validator_args: ['{{slack}}']"),
        ("output_validator/__init__.py", ""),
        ("output_validator/__main__.py", validator),
        ("output_validator/rule.py", "def fits(a, b, slack):\n    return abs(a - b) <= slack\n"),
        // The reference's neighbours are copied beside it, and must not take its place.
        ("submissions/accepted/above.py", "print(int(input()) * 2 + {{slack}})"),
        ("submissions/accepted/main.py", "print(int(input()) * 2)"),
        ("submissions/brute_force/crash.sh", "exit 1"),
        ("submissions/rejected/far.sh", "read n; echo $((n * 3))"),
    ];
    let fixture = Fixture::new();
    import(&fixture, "a.zip", &[TESTS, package].concat(), &["--id", "near"]).exits(0);
    assert_eq!(
        verified(&fixture),
        [
            "accepted/above.py AC",
            "accepted/main.py AC",
            "run_time_error/crash.sh RE",
            "wrong_answer/far.sh WA",
        ]
    );
    fixture.write("7.in", "7\n");
    fixture.grader(&["add-test", "near", "7.in", "--name", "seven"]).exits(0);
    assert_eq!(fixture.read("problems/near/tests/secret/seven.ans"), "15\n");
}

#[test]
fn each_item_of_an_fps_file_becomes_a_problem() {
    if !have(&["gcc"]) {
        return;
    }
    let item = |title: &str, more: &str| {
        format!(
            "<item><title>{title}</title><time_limit unit='s'>2.000</time_limit>
             <sample_input>1</sample_input><sample_output>2</sample_output>
             <test_input>1</test_input><test_input>5</test_input>
             <test_output>2</test_output><test_output>10</test_output>
             <solution language='Bash'>{DOUBLER}</solution>{more}</item>"
        )
    };
    let at_least = r#"<spj language="C"><![CDATA[#include <stdio.h>
        int main(int argc, char **argv) {
            int answer = 0, got = 0;
            fscanf(fopen(argv[2], "r"), "%d", &answer);
            fscanf(fopen(argv[3], "r"), "%d", &got);
            return got < answer;
        }]]></spj>"#;
    let items = [
        item("Double", ""),
        item("At least double", at_least),
        item("Guess", "<interactor>talk</interactor>"),
    ];
    let fixture = Fixture::new();
    fixture.write("set.xml", format!("<fps>{}</fps>", items.concat()));
    fixture.grader(&["import", "set.xml"]).exits(2).complains(&["refused: set.xml:", "`Guess`"]);
    assert_eq!(verified(&fixture), ["accepted/solution.sh AC"; 2]);
    assert_eq!(verdict(&fixture, "at-least-double", "echo 99"), "AC");
    assert_eq!(verdict(&fixture, "at-least-double", "echo 3"), "WA");
    assert_eq!(verdict(&fixture, "double", "echo 99"), "WA");

    fixture.grader(&["import", "set.xml"]).exits(2).complains(&["--id"]);
    let renamed = fixture.grader(&["import", "set.xml", "--id", "set"]);
    renamed.exits(2).complains(&["problems/set-1", "problems/set-2"]);
}

#[test]
fn test_data_from_a_mac_or_from_windows() {
    let files = [
        ("double/input1.txt", "1\r\n"),
        ("double/output1.txt", "2"),
        ("double/2.in", "5"),
        ("double/2.out", "10\r\n"),
        ("double/config.yaml", "time: 2s\r\nmemory: 32m\r\n"),
        ("__MACOSX/double/._2.in", "litter"),
    ];
    let fixture = Fixture::new();
    import(&fixture, "data.zip", &files, &[]).exits(0);
    assert_eq!(verified(&fixture), [""; 0]);
    assert_eq!(fixture.list("problems/double/tests/secret"), ["1.ans", "1.in", "2.ans", "2.in"]);
    assert_eq!(verdict(&fixture, "double", DOUBLER), "AC");
}

#[test]
fn a_qduoj_checker_gets_its_two_arguments() {
    if !have(&["gcc"]) {
        return;
    }
    let checker = r#"#include <stdio.h>
        int main(int argc, char *argv[]) {
            int n = 0, got = 0;
            if (argc != 3) return -1;
            fscanf(fopen(argv[1], "r"), "%d", &n);
            fscanf(fopen(argv[2], "r"), "%d", &got);
            return got == 2 * n ? 0 : 1;
        }"#;
    let problem = serde_json::json!({
        "display_id": "double", "time_limit": 2000, "memory_limit": 64,
        "spj": {"language": "C", "code": checker},
        "answers": [{"language": "Bash", "code": DOUBLER}],
    });
    let files = [("1/problem.json", &*problem.to_string()), ("1/testcase/1.in", "4\n")];
    let fixture = Fixture::new();
    import(&fixture, "export.zip", &files, &[]).exits(0);
    assert_eq!(verified(&fixture), ["accepted/solution.sh AC"]);
    assert_eq!(verdict(&fixture, "double", "echo 7"), "WA");
}

#[test]
fn a_failed_import_leaves_nothing_behind() {
    let custom = ("problem.yaml", "validation: custom");
    let solved = ("submissions/accepted/a.sh", DOUBLER);
    let cases: [(&Files, i32, &str); 5] = [
        (&[("problem.yaml", "validation: custom multi-pass")], 2, "multi-pass"),
        (&[custom, ("output_validators/v.hs", "")], 2, "v.hs is in an unknown language"),
        (&[("data/secret/b.in", "")], 2, "b.in: this test has no answer"),
        (&[("data/secret/b.in", "2\n"), ("data/secret/b.ans", "5\n"), solved], 1, "may be wrong"),
        (&[custom, ("output_validators/v.sh", "exit 0"), solved], 3, "was not imported"),
    ];
    let fixture = Fixture::new();
    for (files, status, words) in cases {
        import(&fixture, "p.zip", &[TESTS, files].concat(), &[]).exits(status).complains(&[words]);
        assert_nothing_left(&fixture);
    }
    fixture.write("data.zip", b"Rar!\x1a\x07\x00");
    fixture.grader(&["import", "data.zip"]).exits(2).complains(&["RAR"]);
    assert_nothing_left(&fixture);
}

#[test]
fn force_imports_a_faulty_problem_but_never_overwrites() {
    let files = [TESTS, &[("submissions/accepted/wrong.sh", "echo 0")]].concat();
    let fixture = Fixture::doubling("");
    let before = fixture.list("problems");
    import(&fixture, "double.zip", &files, &["--force"]).exits(2).complains(&["--id"]);
    assert_eq!(fixture.list("problems"), before);
    import(&fixture, "double.zip", &files, &["--force", "--id", "other"]).exits(1);
    assert_eq!(fixture.read("problems/other/tests/secret/a.ans"), "10\n");
}

/// The score of a file with this name and text.
fn score(fixture: &Fixture, problem: &str, name: &str, text: &str) -> f64 {
    fixture.write(name, text);
    let results = fixture.grader(&["run", problem, name, "--format", "json"]).json();
    results["results"][0]["score"].as_f64().unwrap()
}

#[test]
fn a_partial_solution_is_filed_with_its_score() {
    let package: &Files = &[
        ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}"),
        ("data/secret/large/test_group.yaml", "max_score: 80"),
        ("data/secret/large/1.in", "50\n"),
        ("data/secret/large/1.ans", "100\n"),
        ("data/secret/small/test_group.yaml", "max_score: 20"),
        ("data/secret/small/1.in", "1\n"),
        ("data/secret/small/1.ans", "2\n"),
        ("input_validators/broken.sh", "exit 43"),
        ("submissions/accepted/right.sh", DOUBLER),
        ("submissions/partially_accepted/two.py", "print(2)"),
    ];
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    import(&fixture, "p.zip", package, &[]).exits(0).complains(&["an input validator is not used"]);
    assert_eq!(fixture.read("problems/p/solutions/partial/two.py"), "# score: 20\nprint(2)");
    assert_eq!(verified(&fixture), ["accepted/right.sh AC", "partial/two.py WA"]);
}

#[test]
fn an_interactor_and_a_solution_may_have_several_files() {
    if !have(&["gcc"]) {
        return;
    }
    let talk = "#include <stdio.h>\nint twice(int);
        int main(int argc, char **argv) {
            int n, got = 0;
            fscanf(fopen(argv[1], \"r\"), \"%d\", &n);
            printf(\"%d\\n\", n), fflush(stdout), scanf(\"%d\", &got);
            return got == twice(n) ? 42 : 43;
        }";
    let twice = "int twice(int n) { return 2 * n; }";
    let main = "#include <stdio.h>\nint twice(int);
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
    let package: &Files = &[
        ("problem.yaml", "validation: custom interactive"),
        ("data/secret/a.in", "5\n"),
        ("output_validators/talk/talk.c", talk),
        ("output_validators/talk/twice.c", twice),
        ("output_validators/talk/build", "cc *.c -o run"),
        ("submissions/accepted/split/main.c", main),
        ("submissions/accepted/split/twice.c", twice),
    ];
    let fixture = Fixture::new();
    import(&fixture, "p.zip", package, &[]).exits(0);
    assert_eq!(verified(&fixture), ["accepted/split AC"]);
    assert_eq!([DOUBLER, "read n; echo $n"].map(|it| verdict(&fixture, "p", it)), ["AC", "WA"]);
}

#[test]
fn polygons_tests_are_made_once_with_the_courses_testlib() {
    if !have(&["gcc"]) {
        return;
    }
    let manifest = "<problem short-name='p'><judging><testset name='tests'>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test sample='true'/><test cmd='gen 21'/></tests></testset></judging>
        <files><executables><executable><source path='files/gen.c'/></executable></executables></files>
        <assets><checker name='std::lcmp.cpp'/><solutions>
        <solution tag='main'><source path='solutions/a.sh'/></solution></solutions></assets></problem>";
    let generator = "#include \"testlib.h\"\nint main(int n, char **words) { puts(words[1]); }";
    let package: &Files = &[
        ("problem.xml", manifest),
        ("tests/01", "1\r\n"),
        ("files/gen.c", generator),
        ("solutions/a.sh", DOUBLER),
    ];
    let fixture = Fixture::new();
    import(&fixture, "p.zip", package, &[]).exits(2).complains(&["testlib.h", "include/"]);
    fixture.write("include/testlib.h", "#include <stdio.h>\n");
    let failing = [&package[..3], &[("solutions/a.sh", "exit 1")]].concat();
    import(&fixture, "p.zip", &failing, &[]).exits(2).complains(&["cannot be made", "a.sh"]);
    assert_nothing_left(&fixture);
    import(&fixture, "p.zip", package, &[]).exits(0);
    let stored = ["sample/01.ans", "secret/02.in", "secret/02.ans"];
    assert_eq!(
        stored.map(|it| fixture.read(&format!("problems/p/tests/{it}"))),
        ["2\n", "21\n", "42\n"]
    );
    assert_eq!(verdict(&fixture, "p", "read n; echo; echo $((n * 2))"), "WA");
}

#[test]
fn prepend_and_append_are_joined_to_each_submission() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let item = r#"<fps><item><title>p</title><test_input>4</test_input><test_output>8</test_output>
        <prepend language="C">#include &lt;stdio.h></prepend>
        <append language="C"><![CDATA[int main() { int n; scanf("%d", &n); printf("%d\n", twice(n)); }]]></append>
        <solution language="C">int twice(int n) { return n + n; }</solution>
        <prepend language="Python">n = int(input())</prepend></item></fps>"#;
    let fixture = Fixture::new();
    fixture.write("p.xml", item);
    fixture.grader(&["import", "p.xml"]).exits(0).complains(&["which no kit has"]);
    assert_eq!(score(&fixture, "p", "a.c", "int twice(int n) { return 2 * n; }"), 100.0);
    assert_eq!(score(&fixture, "p", "a.py", "print(2 * n)"), 100.0);
    fixture.write("b.c", "int twice(int n) {\n    return m;\n}");
    fixture.grader(&["run", "p", "b.c"]).exits(1).prints(&["yours/main.c:2:"]);
}

#[test]
fn dmojs_checkers_take_what_they_take_there() {
    if !have(&["python3"]) {
        return;
    }
    let outputs = [r"a  b \n\nc", r"c\na b\n", r"b a c\n", r"CAB\n"];
    for (checker, scores) in [
        ("standard", [100.0, 0.0, 0.0, 0.0]),
        ("sorted", [100.0, 100.0, 0.0, 0.0]),
        ("unordered", [100.0, 100.0, 100.0, 0.0]),
        ("easy", [100.0; 4]),
    ] {
        let (fixture, init) = (Fixture::new(), format!("checker: {checker}"));
        import(
            &fixture,
            "p.zip",
            &[("init.yml", &init), ("1.in", "1"), ("1.out", "a b\nc\n")],
            &[],
        )
        .exits(0);
        assert_eq!(
            outputs.map(|it| score(&fixture, "p", "a.sh", &format!("printf '{it}'"))),
            scores,
            "{checker}"
        );
    }
}

#[test]
fn answers_that_are_marker_words_are_no_fault() {
    let checker = r#"read n < "$1"; read got; [ "$got" = $((n * 2)) ] && exit 42; exit 43"#;
    let package: &Files = &[
        ("problem.yaml", "validation: custom"),
        ("output_validators/v.sh", checker),
        ("data/secret/b.in", "6\n"),
        ("data/secret/b.ans", "EVEN\n"),
        ("data/secret/c.in", "7\n"),
        ("data/secret/c.ans", "ODD\n"),
        ("data/secret/d.in", "8\n"),
        ("data/secret/d.ans", "16\n"),
    ];
    let fixture = Fixture::new();
    import(&fixture, "p.zip", &[TESTS, package].concat(), &[]).exits(0).prints(&["placeholders"]);
    assert_eq!([DOUBLER, "echo ODD"].map(|it| verdict(&fixture, "p", it)), ["AC", "WA"]);
    fixture.write("problems/p/tests/secret/b.ans", "12\n");
    fixture.write("problems/p/tests/secret/d.ans", "17\n");
    fixture.grader(&["verify"]).exits(1).prints(&["d.ans", "itself rejected"]);
}

#[test]
fn a_whole_program_beside_a_harness_is_set_aside() {
    if !have(&["javac"]) {
        return;
    }
    let item = r#"<fps><item><title>p</title><test_input>4</test_input><test_output>8</test_output>
        <prepend language="Java">public class Main {</prepend>
        <append language="Java">public static void main(String[] a) { System.out.println(twice(4)); } }</append>
        <solution language="Java">public class Main {
            public static void main(String[] a) { System.out.println(8); } }</solution></item></fps>"#;
    let fixture = Fixture::new().sharing_cache();
    fixture.write("p.xml", item);
    let imported = fixture.grader(&["import", "p.xml"]).exits(0);
    imported.complains(&["set-aside/accepted/solution.java", "a whole program"]);
    assert_eq!(score(&fixture, "p", "a.java", "static int twice(int n) { return 2 * n; }"), 100.0);
}

#[test]
fn the_reference_is_a_solution_that_can_run_here() {
    let fixture = Fixture::new();
    fixture
        .configure("[languages.rare]\nextensions = ['rare']\nrun = ['no-such-tool', '{source}']");
    let rare: &Files = &[("submissions/accepted/a.rare", "twice")];
    let both = [TESTS, rare, &[("submissions/accepted/b.sh", DOUBLER)]].concat();
    import(&fixture, "p.zip", &both, &[]).exits(0).prints(&["skipped"]);
    assert!(fixture.read("problems/p/problem.toml").contains("solutions/accepted/b.sh"));
    import(&fixture, "q.zip", &[TESTS, rare].concat(), &[]).exits(0);
    assert!(!fixture.read("problems/q/problem.toml").contains("reference"));

    let manifest = "<problem><judging><testset name='tests'><tests><test/></tests>
        <input-path-pattern>%02d</input-path-pattern><answer-path-pattern>%02d.a</answer-path-pattern>
        </testset></judging><assets><solutions><solution tag='main'><source path='a.rare'/></solution>
        <solution tag='accepted'><source path='b.sh'/></solution></solutions></assets></problem>";
    let polygon =
        [("problem.xml", manifest), ("01", "4\n"), ("a.rare", "twice"), ("b.sh", DOUBLER)];
    import(&fixture, "r.zip", &polygon, &[]).exits(0);
    assert_eq!(fixture.read("problems/r/tests/secret/01.ans"), "8\n");
}

#[test]
fn dmojs_allow_main_leaves_the_students_main() {
    if !have(&["gcc"]) {
        return;
    }
    let package: &Files = &[
        ("init.yml", "signature_grader: {entry: lib.c, header: lib.h, allow_main: true}"),
        ("lib.h", "int twice(int);"),
        ("lib.c", "int twice(int n) { return 2 * n; }"),
        ("1.in", "4"),
        ("1.out", "8"),
    ];
    let fixture = Fixture::new();
    import(&fixture, "p.zip", package, &[]).exits(0);
    let source = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", twice(4)); }";
    assert_eq!(score(&fixture, "p", "main.c", source), 100.0);
}

#[test]
fn a_checker_may_take_longer_to_build_than_a_submission() {
    let fixture = Fixture::new();
    // The build uses a second of CPU time, however fast the machine is.
    fixture.configure(
        "build_time_limit_ms = 100\n[languages.slow]\nextensions = ['slow']\nrun = ['sh', '{dir}/{source}']\n\
         build = ['sh', '-c', 'trap exit XCPU; ulimit -St 1; while :; do :; done']",
    );
    let package: &Files =
        &[("problem.yaml", "validation: custom"), ("output_validators/v.slow", "exit 42")];
    import(&fixture, "p.zip", &[TESTS, package].concat(), &[]).exits(0);
    fixture.write("a.slow", DOUBLER);
    fixture.grader(&["run", "p", "a.slow"]).exits(1).prints(&["100 ms"]);
}
