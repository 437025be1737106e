//! Results written for these tests. Whatever a secret test gave away holds the word `SECRET`.

use std::time::Duration;

use bytesize::ByteSize;
use rookery_results::Verdict::*;
use rookery_results::*;

pub(crate) const TESTS: [&str; 3] = ["sample/1", "secret/2", "secret/10"];

pub(crate) fn test(name: &str, verdict: Verdict) -> TestResult {
    let name = TestName::new(name);
    let word = if name.is_sample() { "7" } else { "SECRET" };
    let line = |side, line, text: &str| DiffLine { side, line, text: text.into() };
    let mut test = TestResult {
        command: None,
        unit: None,
        name,
        verdict,
        credit: f64::from(verdict == Accepted),
        cpu: Duration::from_nanos(1_234_567),
        wall: Duration::from_micros(1900),
        memory: ByteSize::kib(1480),
        message: Message::default(),
        student_message: Message::default(),
        private: Default::default(),
        diff: Vec::new(),
        stderr: Box::default(),
        input: if verdict == Accepted { Default::default() } else { format!("1\n{word}").into() },
        output_hash: None,
        cached: false,
    };
    match verdict {
        Accepted => {}
        WrongAnswer => {
            test.message = Message::verbatim(format!("line 10: expected {word}, got 0"));
            test.diff = vec![
                line(DiffSide::Both, 9, "2"),
                line(DiffSide::Expected, 10, word),
                line(DiffSide::Actual, 10, "0"),
            ];
        }
        PresentationError => {
            test.message = Message::verbatim("line 1: the same words, laid out differently");
            test.diff = vec![
                line(DiffSide::Expected, 1, word),
                line(DiffSide::Actual, 1, &format!(" {word}\t")),
                line(DiffSide::Actual, 2, ""),
            ];
        }
        _ => {
            test.message = Message::verbatim(format!("ended after reading {word}"));
            test.stderr = format!("read {word}\n").into();
        }
    }
    test
}

/// A submission with these verdicts on the first of `TESTS`.
pub(crate) fn submission(student: &str, problem: &str, verdicts: &[Verdict]) -> SubmissionResult {
    let tests: Vec<_> = TESTS.iter().zip(verdicts).map(|(name, it)| test(name, *it)).collect();
    let failed = tests.iter().find(|test| test.verdict != Accepted);
    let passed = verdicts.iter().filter(|verdict| **verdict == Accepted).count();
    SubmissionResult {
        student: StudentId::new(student),
        problem: ProblemId::new(problem),
        file: format!("{student}/{problem}.cpp"),
        language: "cpp".into(),
        verdict: failed.map_or(Accepted, |test| test.verdict),
        score: Some([0.0, 33.33, 66.67, 100.0][passed]),
        lower_bound: (1..TESTS.len()).contains(&verdicts.len()),
        message: failed.map(|it| words::because(&it.name, &it.message)).unwrap_or_default(),
        notes: Vec::new(),
        compiler_output: String::new(),
        student_compiler_output: None,
        tests,
        files: vec![SourceFile {
            name: format!("{problem}.cpp"),
            source: "// 棋盘\r\nint main() {\r\n\treturn 0;\r\n}\r\n".into(),
        }],
        main: 0,
        attachment: None,
        groups: Vec::new(),
        source_hash: "5f3a".into(),
        toolchain: "g++ 12.2.0".into(),
        limits: Limits {
            time: Duration::from_secs(1),
            memory: ByteSize::kib(10000),
            output: ByteSize::kib(16384),
        },
        counterexample: None,
        per_cent: None,
        meddling: None,
        cause: None,
    }
}

pub(crate) fn counterexample(input: &str, actual: &str) -> Counterexample {
    Counterexample {
        verdict: WrongAnswer,
        message: Message::verbatim(format!("line 1: expected 2, got {actual}")),
        input: input.into(),
        expected: "2\n".into(),
        actual: format!("{actual}\n"),
        seed: 41,
        minimal: true,
        unchecked: false,
    }
}

pub(crate) fn student(id: &str) -> Student {
    Student { id: StudentId::new(id), name: None }
}

pub(crate) fn teacher_says(student: &str, problem: &str, score: f64, reason: &str) -> Override {
    let (student, problem) = (StudentId::new(student), Some(ProblemId::new(problem)));
    Override { student, problem, score, reason: reason.into() }
}

/// Results with the students and problems that these submissions name.
pub(crate) fn results(submissions: Vec<SubmissionResult>) -> Results {
    let mut students: Vec<_> = submissions.iter().map(|it| student(it.student.as_str())).collect();
    students.dedup();
    let ids: std::collections::BTreeSet<_> = submissions.iter().map(|it| &it.problem).collect();
    let problems = ids.into_iter().map(|id| ProblemInfo {
        id: id.clone(),
        title: format!("The {id} problem"),
        weight: 1.0,
        tests: TESTS.map(TestName::new).to_vec(),
        groups: Vec::new(),
    });
    Results {
        title: Message::verbatim("Algorithms, week 3"),
        locale: Locale::English,
        isolation: Isolation::Namespaces,
        fail_fast: false,
        problems: problems.collect(),
        students,
        submissions,
        skipped: Vec::new(),
        overrides: Vec::new(),
        shard: None,
        comments: Vec::new(),
        homework: None,
    }
}

/// A class with one of everything.
pub(crate) fn class() -> Results {
    let mut class = results(vec![
        SubmissionResult {
            notes: vec![Message::verbatim("built as C++98, because it calls gets")],
            ..submission("student-1", "count", &[Accepted; 3])
        },
        submission("student-1", "walls", &[Accepted; 3]),
        SubmissionResult {
            counterexample: Some(counterexample("2 1\n#.\n.#\n", "1")),
            ..submission("student-2", "count", &[Accepted, WrongAnswer, RuntimeError])
        },
        submission("student-2", "walls", &[PresentationError; 3]),
        SubmissionResult {
            verdict: CompileError,
            message: Message::verbatim("main.cpp:3:5: error: expected ';'"),
            compiler_output: "main.cpp:3:5: error: expected ';'\n    3 |     return 0\n".into(),
            ..submission("student-3", "count", &[])
        },
        submission("student-3", "walls", &[Accepted, RuntimeError]),
        SubmissionResult {
            verdict: JudgeError,
            score: None,
            message: Message::verbatim("the checker crashed on SECRET"),
            ..submission("student-10", "count", &[])
        },
        submission("student-10", "walls", &[WrongAnswer, WrongAnswer, Accepted]),
    ]);
    class.problems[1].weight = 3.0;
    class.students.push(student("student-11"));
    class.students[1].name = Some("学生甲".into());
    class.overrides = vec![teacher_says("student-2", "walls", 90.0, "only the layout is wrong")];
    class.skipped = vec![Skipped::new(
        "student-11/notes.docx".into(),
        Some(StudentId::new("student-11")),
        Message::verbatim("no language has the extension .docx"),
    )];
    class
}

/// Every `count`th submission of a class, as `--shard` gives them.
pub(crate) fn shard(class: &Results, index: usize, count: usize) -> Results {
    Results {
        submissions: class.submissions.iter().skip(index - 1).step_by(count).cloned().collect(),
        shard: Some(Shard { index, count, fingerprint: "c0ffee".into() }),
        ..class.clone()
    }
}
