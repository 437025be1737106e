//! Failures that may be the teacher's doing, and so are no mark: a limit of their shell, or an
//! encoding that had to be guessed.

use std::time::Duration;

use bytesize::ByteSize;
use rookery_files::may_be_misread;
use rookery_results::{DiffSide, Judgement, Limits, Verdict};
use rookery_sandbox::InheritedLimit;

use crate::error::Abort;

/// A runtime reserves far more than it uses, but not more than this beside a program's own memory.
const RESERVED: ByteSize = ByteSize::gib(16);

/// Refuses a verdict, reached under `limits`, that one of the shell's own could have caused.
pub(crate) fn check_the_shell(
    inherited: &[InheritedLimit],
    verdict: Verdict,
    limits: Limits,
) -> Result<(), Abort> {
    use Verdict::*;
    let could_cause = |limit: &&InheritedLimit| match (**limit, verdict) {
        (InheritedLimit::Stack(size), RuntimeError | MemoryLimitExceeded) => size < limits.memory,
        (
            InheritedLimit::AddressSpace(size) | InheritedLimit::Data(size),
            RuntimeError | MemoryLimitExceeded | CompileError,
        ) => size < limits.memory + RESERVED,
        (InheritedLimit::File(size), RuntimeError | OutputLimitExceeded | CompileError) => {
            size <= limits.output
        }
        (InheritedLimit::CpuSeconds(most), RuntimeError | TimeLimitExceeded | CompileError) => {
            Duration::from_secs(most) <= limits.time
        }
        _ => false,
    };
    inherited.iter().find(could_cause).map_or(Ok(()), |limit| {
        Err(Abort::JudgeError(format!(
            "`{limit}` may have caused its {}; grade from a shell without it",
            verdict.name()
        )))
    })
}

/// Refuses a wrong output whose first difference is what another encoding makes of the same bytes.
pub(crate) fn check_the_encoding(judgement: &Judgement) -> Result<(), Abort> {
    let first = |side| judgement.diff.iter().find(|line| line.side == side).map(|line| &line.text);
    match first(DiffSide::Expected).zip(first(DiffSide::Actual)) {
        Some((expected, actual)) if may_be_misread(expected, actual) => Err(Abort::JudgeError(
            "the output differs in text whose encoding was guessed; set `encoding` in course.toml, or save the files as UTF-8".into(),
        )),
        _ => Ok(()),
    }
}
