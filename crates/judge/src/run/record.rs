//! How a program fared on one input. This is what the cache keeps.

use std::io;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytesize::ByteSize;
use rookery_results::{
    CauseKind, FailedCommand, FailedUnit, Judgement, Message, ScoringPlan, TestResult, Verdict,
    WrongPart, printable,
};
use rookery_sandbox::Usage;
use serde::{Deserialize, Serialize};

use super::memory_fault::MemoryFault;
use crate::machine::Data;
use crate::problem::Test;

/// How much of each end of stderr is reported.
const STDERR_END: usize = 400;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TestRun {
    pub(crate) judgement: Judgement,
    cpu: Duration,
    wall: Duration,
    memory: u64,
    pub(crate) stderr: String,
    /// Advice that tells nothing of the test.
    pub(crate) note: Option<Message>,
    /// What is plainly wrong with its output or its ending.
    pub(crate) slip: Option<CauseKind>,
    pub(crate) output_hash: Option<Arc<String>>,
    /// The parts of a command that are wrong.
    #[serde(default)]
    pub(crate) differs: Vec<WrongPart>,
    /// What the framework or the compiler said of a unit test.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) report: String,
    /// What `memory_check` found.
    pub(crate) fault: Option<MemoryFault>,
    /// Its reason, made once for all the students who have this program.
    #[serde(skip)]
    message: Message,
    /// Whether it was remembered and not run.
    #[serde(skip)]
    cached: bool,
}

impl TestRun {
    pub(crate) fn new(judgement: Judgement, usage: Usage, stderr: &[u8]) -> Self {
        let Usage { cpu, wall, memory, .. } = usage;
        let stderr = if judgement.is_accepted() { String::new() } else { both_ends(stderr) };
        Self {
            message: judgement.reason.message(),
            judgement,
            cpu,
            wall,
            memory: memory.as_u64(),
            stderr,
            note: None,
            slip: None,
            output_hash: None,
            differs: Vec::new(),
            report: String::new(),
            fault: None,
            cached: false,
        }
    }

    pub(super) fn fail_for(&mut self, judgement: Judgement, fault: MemoryFault) {
        (self.message, self.slip, self.output_hash) = (judgement.reason.message(), None, None);
        (self.judgement, self.fault, self.differs) = (judgement, Some(fault), Vec::new());
    }

    pub(super) fn judged(self, judgement: Judgement) -> Self {
        Self { message: judgement.reason.message(), judgement, ..self }
    }

    pub(crate) fn remembered(self) -> Self {
        Self { cached: true, message: self.judgement.reason.message(), ..self }
    }

    pub(crate) fn into_result(self, test: &Test, scoring: &ScoringPlan) -> TestResult {
        static NOTHING: LazyLock<Arc<String>> = LazyLock::new(Arc::default);
        let Self { judgement, cpu, wall, memory, stderr, output_hash, message, cached, .. } = self;
        let command = test.command.as_ref().filter(|_| !judgement.is_accepted());
        let command =
            command.map(|it| FailedCommand { given: Arc::clone(&it.shown), differs: self.differs });
        let unit = test.unit.as_ref().filter(|_| !judgement.is_accepted());
        TestResult {
            unit: unit
                .map(|it| Box::new(FailedUnit { code: Arc::clone(&it.code), report: self.report })),
            command: command.map(Box::new),
            name: test.files.name.clone(),
            input: Arc::clone(if judgement.is_accepted() { &NOTHING } else { test.excerpt() }),
            private: if judgement.is_accepted() { Default::default() } else { test.private },
            output_hash,
            verdict: judgement.verdict,
            credit: scoring.credit(&judgement),
            cpu,
            wall,
            memory: ByteSize(memory),
            message,
            student_message: judgement.student_reason.unwrap_or_default(),
            diff: judgement.diff,
            stderr: stderr.into(),
            cached,
        }
    }
}

/// The same for outputs that differ in their layout alone, unless that is what is wrong with them.
pub(crate) fn output_hash(output: Data<'_>, verdict: Verdict) -> io::Result<Arc<String>> {
    const MOST: usize = 1 << 20;
    let hash = match verdict {
        Verdict::PresentationError => blake3::hash(&output.head(MOST)?),
        _ => output.words(MOST as u64)?,
    };
    Ok(hash.to_hex()[..12].to_owned().into())
}

fn both_ends(stderr: &[u8]) -> String {
    let text = printable(stderr.trim_ascii_end(), usize::MAX);
    if text.len() <= 2 * STDERR_END {
        return text;
    }
    let (head, tail) =
        (text.floor_char_boundary(STDERR_END), text.ceil_char_boundary(text.len() - STDERR_END));
    format!("{}\n[…]\n{}", &text[..head], &text[tail..])
}
