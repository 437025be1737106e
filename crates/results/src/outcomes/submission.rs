//! The results of one submission.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::test_scoring::deciding;
use crate::{
    Cause, DiffLine, FailedCommand, GroupScore, Limits, Message, ProblemId, StudentId, TestName,
    Verdict,
};

/// How one submission fared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SubmissionResult {
    pub student: StudentId,
    pub problem: ProblemId,
    /// Its path among the submissions.
    pub file: String,
    /// The language's ID, such as `cpp`.
    pub language: String,
    /// That of the first failing test, unless there was a Compile Error or any Judge Error.
    pub verdict: Verdict,
    /// From 0 to 100, to two decimals, before any override. `None` for a Judge Error.
    pub score: Option<f64>,
    /// Whether dropped tests might have raised the score.
    pub lower_bound: bool,
    /// One line on why it failed. It may quote a secret test, so it is for the teacher only.
    pub message: Message,
    /// Remarks on the source and its build, such as an old dialect. They tell nothing of a test.
    pub notes: Vec<Message>,
    /// The compiler's first errors, after a Compile Error.
    pub compiler_output: String,
    /// What its student reads in their place, where they could quote secret code. It may be empty.
    pub student_compiler_output: Option<String>,
    /// The tests that were run and kept, in order.
    pub tests: Vec<TestResult>,
    /// Its files as they were built.
    pub files: Vec<SourceFile>,
    /// The place among them of the one that tells its language.
    pub main: usize,
    /// Where the site takes feedback on it.
    pub attachment: Option<Box<Attachment>>,
    /// What it earned in each of the problem's groups. None after a Judge Error.
    pub groups: Vec<GroupScore>,
    /// The BLAKE3 hash of the file as it was handed in; of several, that of their names and hashes.
    pub source_hash: String,
    /// The compiler or interpreter, with its version.
    pub toolchain: String,
    /// The limits in force, with the language's factor and allowance.
    pub limits: Limits,
    /// A small failing input that is no secret test, if one was asked for and found.
    pub counterexample: Option<Counterexample>,
    /// The bug behind its failure, if that was looked for and found.
    pub cause: Option<Cause>,
    /// Set if its checker stated points, and no `accept_score` says of how many.
    pub per_cent: Option<PerCent>,
    /// A file and a line at which it reaches for the unit tests or their framework.
    pub meddling: Option<Box<(String, u32)>>,
}

/// Points of up to 1 are taken for a fraction. This is the other way to read them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PerCent {
    /// The score if they are per cent.
    pub score: f64,
    /// Whether the checker has also stated more than 1, and so does give per cent.
    pub is_seen: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Its path among the program's files.
    pub name: String,
    /// Its text, with nothing escaped.
    pub source: String,
}

/// An upload to Canvas, under whose name feedback goes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    /// The site's number for the student who handed it in.
    pub account: String,
    pub name: String,
    /// Whether it is an archive.
    pub is_packed: bool,
}

impl SubmissionResult {
    /// The text of the file that tells its language.
    pub fn source(&self) -> &str {
        self.files.get(self.main).map_or("", |file| &file.source)
    }

    /// Whether it has a Compile Error as a whole, and not just with one file of unit tests.
    pub fn is_unbuilt(&self) -> bool {
        self.verdict == Verdict::CompileError && self.tests.is_empty()
    }

    /// Whether it was built, and a test found a fault of its own.
    pub fn has_failed_a_test(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::JudgeError) && !self.is_unbuilt()
    }

    /// The failing test that gave the submission its verdict.
    pub fn deciding_test(&self) -> Option<&TestResult> {
        deciding(self.tests.iter().map(|test| (test, test.verdict)))
    }
}

/// How a program fared on one test.
///
/// Unless the test is a sample, `message`, `diff`, `stderr`, `input`, `command` and `unit` are for
/// the teacher only.
// A large class has half a million, so what it can share is behind a pointer of one word.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TestResult {
    pub name: TestName,
    pub verdict: Verdict,
    /// The share of this test that it earned, from 0 to 1.
    pub credit: f64,
    /// CPU time, all threads together.
    pub cpu: Duration,
    /// Time on the clock.
    pub wall: Duration,
    /// Peak resident memory.
    pub memory: ByteSize,
    /// One line on why it failed, such as the first line that differs.
    pub message: Message,
    /// What a student is told of a sample instead, if `message` is for the teacher alone; else empty.
    pub student_message: Message,
    /// A few lines around the first difference from the answer.
    pub diff: Vec<DiffLine>,
    /// The start and end of what a failing program wrote to stderr.
    pub stderr: Box<str>,
    /// The start of the input, if the test failed.
    pub input: Arc<String>,
    /// Set if the test failed, and is a command.
    pub command: Option<Box<FailedCommand>>,
    /// Set if the test failed, and is a unit test.
    pub unit: Option<Box<FailedUnit>>,
    /// For a sample: which of its files students are not given.
    pub private: Private,
    /// After a wrong output: a hash that is the same for outputs that are alike.
    pub output_hash: Option<Arc<String>>,
    /// Whether this was remembered and not run.
    pub cached: bool,
}

/// The evidence of a unit test that failed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FailedUnit {
    /// The test's own lines.
    pub code: Arc<String>,
    /// What the framework or the compiler said.
    pub report: String,
}

/// The files of a sample that are for an interactor or a checker, and not for students.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Private {
    pub input: bool,
    pub answer: bool,
}

/// A shrunk input on which a program fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub verdict: Verdict,
    /// One line on why.
    pub message: Message,
    /// The whole input.
    pub input: String,
    /// The reference's output.
    pub expected: String,
    /// The start of the program's output.
    pub actual: String,
    /// `hack --seed` with this number finds it again.
    pub seed: u64,
    /// Whether shrinking ended because no step was left, and not for want of time or of tries.
    pub minimal: bool,
    /// Whether it was shrunk with no validator to say that it is still valid.
    #[serde(default)]
    pub unchecked: bool,
}

impl Counterexample {
    /// Whether the outputs tell anything. One that is too slow or too large may well be right.
    pub fn is_about_output(&self) -> bool {
        !matches!(self.verdict, Verdict::TimeLimitExceeded | Verdict::MemoryLimitExceeded)
    }

    /// Whether it was shrunk, and to something that a person can read at a glance.
    pub fn is_small(&self) -> bool {
        self.minimal && self.input.len() <= 1000 && self.input.lines().count() <= 30
    }
}
