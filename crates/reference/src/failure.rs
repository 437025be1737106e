//! Why a run ends early.

use std::io;

use rookery_core::TooHard;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("line {line}: {rule}")]
    Input { line: usize, rule: String },
    #[error("line {line}: this board is too hard: {cause}{}", cure(cause))]
    TooHard { line: usize, cause: TooHard },
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    #[error("cannot write the output: {0}")]
    Write(#[from] io::Error),
}

fn cure(cause: &TooHard) -> &'static str {
    match cause {
        TooHard::PastLimit { .. } => "",
        _ => "; --budget SECONDS allows more",
    }
}
