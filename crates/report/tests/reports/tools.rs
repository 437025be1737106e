//! The reports of `verify`, `hack` and `doctor`, and GitHub's commands.

use std::fs;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_report::{github, json, text};
use rookery_results::Verdict::*;
use rookery_results::*;

use crate::samples::counterexample;
use crate::{assert_snapshot, uncoloured};

#[test]
fn verification() {
    let solution = |file: &str, expected, verdict, caught: usize| SolutionCheck {
        scores: None,
        file: file.into(),
        expected,
        verdict,
        caught_by: (1..=caught).map(|n| TestName::new(format!("secret/{n}"))).collect(),
        slowest: Duration::from_millis(612),
        time_limit: Duration::from_secs(1),
    };
    let finding = |severity, file: &str, line, message: &str| Finding {
        severity,
        file: Path::new("/course/problems/count").join(file),
        line,
        message: message.into(),
    };
    let problem = ProblemCheck {
        switched_off: vec![TestName::new("secret/test_stack/test_later")],
        suggested_time_limit: Some(Duration::from_millis(2000)),
        id: ProblemId::new("count"),
        tests: 6,
        solutions: vec![
            solution("accepted/a.cpp", Accepted, Some(Accepted), 0),
            solution("accepted/b.go", Accepted, None, 0),
            solution("accepted/c.py", Accepted, Some(TimeLimitExceeded), 1),
            solution("wrong_answer/all.c", WrongAnswer, Some(WrongAnswer), 6),
            solution("wrong_answer/most.c", WrongAnswer, Some(WrongAnswer), 5),
            solution("wrong_answer/none.c", WrongAnswer, Some(Accepted), 0),
        ],
        findings: vec![
            finding(Severity::Warning, "solutions/accepted/a.cpp", None, "uses 61% of the limit"),
            finding(Severity::Fault, "tests/a,b:c.in", Some(3), "k is 9\r\nbut n is 8\x1b"),
        ],
    };
    let report = Verification { isolation: Isolation::Landlock, problems: vec![problem] };
    let root = Path::new("/course");
    assert_snapshot("verify.txt", &uncoloured(&text::verification(&report, root)));
    assert_snapshot("verify.json", &json::verification(&report, root));
    assert_eq!(
        github::annotations(&report, root),
        "::warning file=problems/count/solutions/accepted/a.cpp,title=grader verify count\
         ::uses 61%25 of the limit\n\
         ::error file=problems/count/tests/a%2Cb%3Ac.in,line=3,title=grader verify count\
         ::k is 9%0Abut n is 8\\x1b\n"
    );
}

#[test]
fn hacks() {
    let hack = |file: &str, passes, found| Hack {
        file: file.into(),
        passes_tests: passes,
        found,
        change: None,
    };
    let skipped =
        |file: &str, reason: &str| Skipped::new(file.into(), None, Message::verbatim(reason));
    let unfinished =
        Counterexample { minimal: false, ..counterexample("1\n3\n...\n.X.\n...\n", "9") };
    let report = HackReport {
        mutants: None,
        is_of_a_suite: false,
        problem: ProblemId::new("walls"),
        isolation: Isolation::Namespaces,
        hacks: vec![
            hack("student-1/walls.c", false, unfinished),
            hack("student-2/walls.c", true, counterexample("1\n2\n..\n..\n", "3")),
            hack("student-3/walls.py", false, counterexample("1\n2\n..\n..\n", "4")),
        ],
        survived: vec![Survivor {
            change: None,
            file: "student-4/walls.c".into(),
            inputs: 812,
            passes_tests: false,
        }],
        skipped: vec![skipped("student-5/walls.c", "it does not build")],
        errors: vec![skipped("student-6/walls.go", "go is not installed")],
        saved: vec![TestName::new("secret/21")],
        refused: vec!["accepted/slow.py fails the input".into()],
    };
    assert_snapshot("hack.txt", &uncoloured(&text::hacks(&report)));
    assert_snapshot("hack.json", &json::hacks(&report));
}

#[test]
fn diagnosis() {
    let found = LanguageStatus {
        id: "python".into(),
        name: "Python 3".into(),
        extensions: vec!["py".into()],
        version: Some("Python 3.11.2".into()),
        fault: None,
        time_factor: 2.5,
        memory_allowance: ByteSize::mib(32),
    };
    let missing = LanguageStatus {
        id: "pascal".into(),
        name: "Pascal".into(),
        extensions: vec!["pas".into(), "pp".into()],
        version: None,
        fault: Some("fpc was not found; install fp-compiler".into()),
        time_factor: 1.0,
        memory_allowance: ByteSize(0),
    };
    let report = Diagnosis {
        frameworks: vec![
            rookery_results::FrameworkStatus {
                id: "pytest".into(),
                name: "pytest".into(),
                fault: None,
            },
            rookery_results::FrameworkStatus {
                id: "junit".into(),
                name: "JUnit".into(),
                fault: Some("install JUnit".into()),
            },
        ],
        isolation: Some(Isolation::Landlock),
        levels: vec![
            LevelStatus {
                level: Isolation::Namespaces,
                fault: Some("turned off\nturn them on".into()),
            },
            LevelStatus { level: Isolation::Landlock, fault: None },
        ],
        languages: vec![found, missing],
        cache: Some("/var/cache/rookery".into()),
    };
    assert_snapshot("doctor.txt", &uncoloured(&text::diagnosis(&report)));
    assert_snapshot("doctor.json", &json::diagnosis(&report));
}

#[test]
fn the_step_summary_stays_within_its_limit() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("summary.md");
    let append = |markdown: &str| {
        github::append_summary(&path, markdown).unwrap();
        fs::read_to_string(&path).unwrap()
    };
    assert_eq!(append("first"), "first");
    assert_eq!(append("second\n"), "first\n\nsecond\n");
    let long = "| 学生甲 | AC |\n".repeat(100_000);
    let full = append(&long);
    assert!((1_048_000..=1 << 20).contains(&full.len()));
    assert!(full.starts_with("first") && full.contains("| AC |\n\n_Cut here"));
    assert_eq!(append(&long), full);
    let error = github::append_summary(&dir.path().join("no/such"), "").unwrap_err();
    assert!(error.to_string().contains("no/such"));
}
