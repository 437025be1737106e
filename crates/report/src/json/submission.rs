//! One entry of `results`.

use std::sync::Arc;

use rookery_files::base;
use rookery_results as plain;
use rookery_results::gradebook::Mark;
use rookery_results::{DiffSide, ProblemId, StudentId, SubmissionResult, TestName, TestResult};
use serde::{Deserialize, Serialize};

use super::causes::Cause;
use super::counterexample::Counterexample;
use super::files::{Attachment, File};
use super::values::{Code, English, Kib, Millis, Text};

#[derive(Serialize, Deserialize)]
pub(super) struct Submission<'a> {
    student: Text<'a>,
    problem: Text<'a>,
    file: Text<'a>,
    language: Text<'a>,
    verdict: Code,
    #[serde(skip_deserializing)]
    score: Option<f64>,
    // With this attribute `null` is allowed but absence is not, so a score cannot get lost.
    #[serde(deserialize_with = "Option::deserialize")]
    judged_score: Option<f64>,
    #[serde(skip_deserializing)]
    override_reason: Option<Text<'a>>,
    lower_bound: bool,
    message: English,
    notes: Vec<English>,
    compiler_output: Text<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    student_compiler_output: Option<Text<'a>>,
    toolchain: Text<'a>,
    limits: Limits,
    source_hash: Text<'a>,
    #[serde(default)]
    source: Text<'a>,
    #[serde(default)]
    files: Vec<File<'a>>,
    #[serde(default)]
    groups: Vec<Group<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attachment: Option<Attachment<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    per_cent: Option<PerCent>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    meddling: Option<Place<'a>>,
    counterexample: Option<Counterexample<'a>>,
    cause: Option<Cause<'a>>,
    tests: Vec<Test<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Place<'a> {
    file: Text<'a>,
    line: u32,
}

#[derive(Serialize, Deserialize)]
struct Group<'a> {
    name: Text<'a>,
    points: f64,
    earned: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct PerCent {
    score: f64,
    seen: bool,
}

impl From<PerCent> for plain::PerCent {
    fn from(wire: PerCent) -> Self {
        Self { score: wire.score, is_seen: wire.seen }
    }
}

#[derive(Serialize, Deserialize)]
struct Limits {
    time_limit_ms: Millis,
    memory_limit_kib: Kib,
    output_limit_kib: Kib,
}

#[derive(Serialize, Deserialize)]
struct Test<'a> {
    name: Text<'a>,
    verdict: Code,
    #[serde(default)]
    credit: Option<f64>,
    cpu_ms: Millis,
    wall_ms: Millis,
    memory_kib: Kib,
    message: English,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    student_message: Option<English>,
    cached: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    private_input: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    private_answer: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    diff: Vec<DiffLine<'a>>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    stderr: Text<'a>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    input: Text<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    output_hash: Option<Text<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<Box<Command<'a>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unit: Option<Box<Unit<'a>>>,
}

#[derive(Serialize, Deserialize)]
struct Unit<'a> {
    code: Text<'a>,
    report: Text<'a>,
}

#[derive(Serialize, Deserialize)]
struct Command<'a> {
    line: Text<'a>,
    files: Vec<GivenFile<'a>>,
    differs: Vec<WrongPart<'a>>,
}

#[derive(Serialize, Deserialize)]
struct GivenFile<'a> {
    name: Text<'a>,
    start: Text<'a>,
}

#[derive(Serialize, Deserialize)]
struct WrongPart<'a> {
    part: Part,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    file: Text<'a>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    diff: Vec<DiffLine<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Status,
    Stdout,
    Stderr,
    File,
}

#[derive(Serialize, Deserialize)]
struct DiffLine<'a> {
    side: Side,
    line: u64,
    text: Text<'a>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Both,
    Expected,
    Actual,
    Program,
    Interactor,
    Prompt,
    Input,
}

impl<'a> Submission<'a> {
    pub(super) fn new(from: &'a SubmissionResult, mark: Mark<'a>) -> Self {
        let group = |it: &'a plain::GroupScore| Group {
            name: Text::from(&it.name),
            points: it.points,
            earned: it.earned,
        };
        Self {
            student: from.student.as_str().into(),
            problem: from.problem.as_str().into(),
            file: Text::from(&from.file),
            language: Text::from(&from.language),
            verdict: Code(from.verdict),
            score: mark.score.map(|score| score.value),
            judged_score: from.score,
            override_reason: mark.overridden.map(Text::from),
            lower_bound: from.lower_bound,
            message: English(from.message.clone()),
            notes: from.notes.iter().cloned().map(English).collect(),
            compiler_output: Text::from(&from.compiler_output),
            student_compiler_output: from.student_compiler_output.as_ref().map(Text::from),
            toolchain: Text::from(&from.toolchain),
            limits: Limits {
                time_limit_ms: Millis(from.limits.time),
                memory_limit_kib: Kib(from.limits.memory),
                output_limit_kib: Kib(from.limits.output),
            },
            source_hash: Text::from(&from.source_hash),
            source: from.source().into(),
            files: from.files.iter().map(File::from).collect(),
            attachment: from.attachment.as_deref().map(Attachment::from),
            groups: from.groups.iter().map(group).collect(),
            per_cent: from.per_cent.map(|it| PerCent { score: it.score, seen: it.is_seen }),
            meddling: from
                .meddling
                .as_ref()
                .map(|it| Place { file: Text::from(&it.0), line: it.1 }),
            counterexample: from.counterexample.as_ref().map(Counterexample::from),
            cause: from.cause.as_ref().map(Cause::from),
            tests: from.tests.iter().map(Test::from).collect(),
        }
    }
}

impl From<Submission<'_>> for SubmissionResult {
    fn from(wire: Submission) -> Self {
        let group = |Group { name, points, earned }| plain::GroupScore {
            name: name.into(),
            points,
            earned,
        };
        let main = wire.files.iter().position(|file| file.source == wire.source).unwrap_or(0);
        // The first results had one `source`, and no `files`.
        let only = wire
            .files
            .is_empty()
            .then(|| File { name: base(&wire.file).to_owned().into(), source: wire.source });
        Self {
            student: StudentId::new(wire.student),
            problem: ProblemId::new(wire.problem),
            file: wire.file.into(),
            language: wire.language.into(),
            verdict: wire.verdict.0,
            score: wire.judged_score,
            lower_bound: wire.lower_bound,
            message: wire.message.0,
            notes: wire.notes.into_iter().map(|note| note.0).collect(),
            compiler_output: wire.compiler_output.into(),
            student_compiler_output: wire.student_compiler_output.map(Into::into),
            tests: wire.tests.into_iter().map(TestResult::from).collect(),
            files: wire.files.into_iter().chain(only).map(plain::SourceFile::from).collect(),
            main,
            attachment: wire.attachment.map(|it| Box::new(it.into())),
            groups: wire.groups.into_iter().map(group).collect(),
            per_cent: wire.per_cent.map(Into::into),
            meddling: wire.meddling.map(|it| Box::new((it.file.into(), it.line))),
            source_hash: wire.source_hash.into(),
            toolchain: wire.toolchain.into(),
            limits: plain::Limits {
                time: wire.limits.time_limit_ms.0,
                memory: wire.limits.memory_limit_kib.0,
                output: wire.limits.output_limit_kib.0,
            },
            counterexample: wire.counterexample.map(Into::into),
            cause: wire.cause.map(Into::into),
        }
    }
}

impl<'a> From<&'a TestResult> for Test<'a> {
    fn from(test: &'a TestResult) -> Self {
        let line = |line: &'a plain::DiffLine| {
            let side = match line.side {
                DiffSide::Both => Side::Both,
                DiffSide::Expected => Side::Expected,
                DiffSide::Actual => Side::Actual,
                DiffSide::Program => Side::Program,
                DiffSide::Interactor => Side::Interactor,
                DiffSide::Prompt => Side::Prompt,
                DiffSide::Input => Side::Input,
            };
            DiffLine { side, line: line.line, text: Text::from(&line.text) }
        };
        let part = |it: &'a plain::WrongPart| {
            let (part, file) = match &it.part {
                plain::Part::Status => (Part::Status, ""),
                plain::Part::Stdout => (Part::Stdout, ""),
                plain::Part::Stderr => (Part::Stderr, ""),
                plain::Part::File(name) => (Part::File, name.as_str()),
            };
            WrongPart { part, file: file.into(), diff: it.diff.iter().map(line).collect() }
        };
        let file = |(name, start): &'a (String, String)| GivenFile {
            name: name.into(),
            start: start.into(),
        };
        let command = |it: &'a plain::FailedCommand| Command {
            line: Text::from(&it.given.line),
            files: it.given.files.iter().map(file).collect(),
            differs: it.differs.iter().map(part).collect(),
        };
        Self {
            name: test.name.as_str().into(),
            verdict: Code(test.verdict),
            credit: Some(test.credit),
            cpu_ms: Millis(test.cpu),
            wall_ms: Millis(test.wall),
            memory_kib: Kib(test.memory),
            message: English(test.message.clone()),
            student_message: Some(test.student_message.clone())
                .filter(|it| !it.is_empty())
                .map(English),
            cached: test.cached,
            private_input: test.private.input,
            private_answer: test.private.answer,
            diff: test.diff.iter().map(line).collect(),
            stderr: Text::from(&*test.stderr),
            input: Text::from(&*test.input),
            output_hash: test.output_hash.as_deref().map(Text::from),
            command: test.command.as_deref().map(command).map(Box::new),
            unit: test.unit.as_ref().map(|it| {
                Box::new(Unit { code: Text::from(&*it.code), report: Text::from(&it.report) })
            }),
        }
    }
}

impl From<Test<'_>> for TestResult {
    fn from(wire: Test) -> Self {
        let shared = |text: Text| Arc::new(text.into_owned());
        let line = |DiffLine { side, line, text }| {
            let side = match side {
                Side::Both => DiffSide::Both,
                Side::Expected => DiffSide::Expected,
                Side::Actual => DiffSide::Actual,
                Side::Program => DiffSide::Program,
                Side::Interactor => DiffSide::Interactor,
                Side::Prompt => DiffSide::Prompt,
                Side::Input => DiffSide::Input,
            };
            plain::DiffLine { side, line, text: text.into() }
        };
        let part = |WrongPart { part, file, diff }| {
            let part = match part {
                Part::Status => plain::Part::Status,
                Part::Stdout => plain::Part::Stdout,
                Part::Stderr => plain::Part::Stderr,
                Part::File => plain::Part::File(file.into()),
            };
            plain::WrongPart { part, diff: diff.into_iter().map(line).collect() }
        };
        let command = |Command { line, files, differs }| {
            let files = files.into_iter().map(|it| (it.name.into(), it.start.into())).collect();
            let given = Arc::new(plain::GivenCommand { line: line.into(), files });
            Box::new(plain::FailedCommand {
                given,
                differs: differs.into_iter().map(part).collect(),
            })
        };
        Self {
            name: TestName::new(wire.name),
            verdict: wire.verdict.0,
            credit: wire.credit.unwrap_or(f64::from(wire.verdict.0 == plain::Verdict::Accepted)),
            cpu: wire.cpu_ms.0,
            wall: wire.wall_ms.0,
            memory: wire.memory_kib.0,
            message: wire.message.0,
            student_message: wire.student_message.map(|message| message.0).unwrap_or_default(),
            diff: wire.diff.into_iter().map(line).collect(),
            stderr: wire.stderr.into(),
            input: shared(wire.input),
            output_hash: wire.output_hash.map(shared),
            command: wire.command.map(|it| command(*it)),
            unit: wire.unit.map(|it| {
                Box::new(plain::FailedUnit { code: shared(it.code), report: it.report.into() })
            }),
            cached: wire.cached,
            private: plain::Private { input: wire.private_input, answer: wire.private_answer },
        }
    }
}
