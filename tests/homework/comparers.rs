//! The one table of verdicts that the grader's comparer and that of `check.py` are both held to.

use super::check_script::check;
use super::homework;
use crate::support::have;

/// An answer, an output and its verdict. `LONG` stands for 5,000 nines.
type Row = (&'static str, &'static str, &'static str);

/// By the keys of `problem.toml`.
const TABLE: [(&str, &[Row]); 9] = [
    (
        "",
        &[
            ("2\n1\n", "2 \n1", "AC"),
            ("2\n1\n", "2\r\n1\r\n\r\n\n", "AC"),
            ("2\n1\n", "2\t\x0b\x0c\n1", "AC"),
            ("", "\n \n", "AC"),
            ("LONG1\n", "LONG1", "AC"),
            ("2\n1\n", "2 1\n", "PE"),
            ("2\n1\n", "\n2\n1\n", "PE"),
            ("2\n1\n", "2\n\n1\n", "PE"),
            ("2\n1\n", "2\n 1\n", "PE"),
            ("2 1\n", "2\t1\n", "PE"),
            ("2\n1\n", "2\r1\r", "PE"),
            ("2\n1\n", "21\n", "WA"),
            ("2\n1\n", "", "WA"),
            ("2\n1\n", "2\n1\n0\n", "WA"),
            ("2\n", "2\x1c\n", "WA"),
            ("Yes\n", "yes\n", "WA"),
            ("LONG1\n", "LONG2", "WA"),
        ],
    ),
    ("compare = 'exact'", &[("1\n", "1\n", "AC"), ("1\n", "1 \n", "WA"), ("1\n", "1", "WA")]),
    (
        "compare = 'tokens'",
        &[("1 2\n3\n", "\n1\n2 3", "AC"), ("1", "1.0", "WA"), ("1 2", "1", "WA"), ("a", "A", "WA")],
    ),
    (
        "compare = 'tokens'\nfloat_tolerance = 1e-6",
        &[
            ("0.5", "0.5000009", "AC"),
            ("0.5", "0.500001", "AC"),
            ("0.5", "0.499999", "AC"),
            ("0.5", "+.5E0", "AC"),
            ("5", "5.", "AC"),
            ("1e9 x", "1000000900\n\nx", "AC"),
            ("nan", "nan", "AC"),
            ("0.5", "0.500002", "WA"),
            ("0.5", "nan", "WA"),
            ("nan", "0.5", "WA"),
            ("inf", "0", "WA"),
            ("1e999", "1", "WA"),
            ("10", "1_0", "WA"),
            ("1", "0.LONG", "WA"),
            ("yes", "YES", "WA"),
        ],
    ),
    (
        "compare = 'tokens'\nfloat_absolute_tolerance = 0.01\nignore_case = true",
        &[("Yes 0.12", "yes\n0.13", "AC"), ("0.12", "0.131", "WA"), ("100", "100.5", "WA")],
    ),
    (
        "compare = 'tokens'\nfloat_relative_tolerance = 0.5",
        &[("-100", "-50", "AC"), ("50", "100", "WA"), ("0", "0.001", "WA")],
    ),
    (
        "compare = 'tokens'\nignore_case = true\nexact_spacing = true",
        &[("yes 1\n", "YES 1\n", "AC"), ("yes 1\n", "yes  1\n", "WA"), ("yes\n", "yes", "WA")],
    ),
    (
        "compare = 'tokens'\nlines = 'filled'",
        &[
            ("1 2\n3\n", " 1  2 \r\n3\n\n", "AC"),
            ("1 2\n3\n", "\n1 2\n\n3", "AC"),
            ("1 2\n3\n", "1\n2 3\n", "WA"),
        ],
    ),
    (
        "compare = 'tokens'\nlines = 'all'",
        &[
            ("1 2\n3\n", " 1  2 \r\n3\n\n", "AC"),
            ("1 2\n3\n", "\n1 2\n3", "WA"),
            ("1 2\n3\n", "1 2\n\n3", "WA"),
            ("1 2\n3\n", "1\n2 3\n", "WA"),
        ],
    ),
];

/// Each row is a sample whose input is the output, for a program that copies it.
#[test]
fn both_give_every_row_its_verdict() {
    let has_python = have(&["python3"]);
    let whole = |text: &str| text.replace("LONG", &"9".repeat(5000));
    for (keys, rows) in TABLE {
        let fixture = homework("");
        fixture.write("problems/double/problem.toml", format!("raw_tests = true\n{keys}"));
        std::fs::remove_dir_all(fixture.path("problems/double/tests")).unwrap();
        for (at, (answer, output, _)) in rows.iter().enumerate() {
            fixture.test("double", &format!("sample/{at:02}"), whole(output), whole(answer));
        }
        fixture.write("copy.sh", "exec cat");
        let expected: Vec<_> = rows.iter().map(|row| row.2).collect();

        let results = fixture.grader(&["run", "double", "copy.sh", "--format", "json"]).json();
        let tests = results["results"][0]["tests"].as_array().unwrap();
        let judged: Vec<_> = tests.iter().map(|it| it["verdict"].as_str().unwrap()).collect();
        assert_eq!(judged, expected, "the grader, with {keys}");

        if has_python {
            fixture.grader(&["handout", "hw1", "kit"]).exits(0);
            let printed = check(&fixture, &["double", "copy.sh"]).exits(1).stdout;
            let samples = printed.lines().filter(|line| line.starts_with("sample/"));
            let checked: Vec<_> = samples.filter_map(|line| line.rsplit(' ').next()).collect();
            assert_eq!(checked, expected, "check.py, with {keys}");
        }
    }
}
