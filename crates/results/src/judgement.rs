//! What is said of one run, and the evidence for it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Message, Verdict, words};

/// A verdict, the credit that goes with it, and the evidence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// From 0 to 1. What a course gives for a Presentation Error is the [`ScoringPlan`]'s to add.
    ///
    /// [`ScoringPlan`]: crate::ScoringPlan
    pub credit: f64,
    /// The points that the credit comes from, if it is not known of how many they are.
    pub stated: Option<f64>,
    /// The verdict and credit for groups without `memory_check`, if another group's check failed it.
    pub unchecked: Option<(Verdict, f64)>,
    /// Why it is not accepted.
    pub reason: Reason,
    /// What a student is told instead, if `reason` is for the teacher alone.
    pub student_reason: Option<Message>,
    /// A few lines around the first difference from the answer.
    pub diff: Vec<DiffLine>,
}

impl Judgement {
    /// Full credit if it is accepted, and else none.
    pub fn new(verdict: Verdict, reason: impl Into<Reason>) -> Self {
        let credit = if verdict == Verdict::Accepted { 1.0 } else { 0.0 };
        let reason = reason.into();
        Self {
            verdict,
            credit,
            stated: None,
            unchecked: None,
            reason,
            student_reason: None,
            diff: Vec::new(),
        }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, Message::default())
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// One line on what is wrong with a text. It prints as `line 3: …` where the line is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// Where in the text, from 1.
    pub line: Option<u64>,
    pub text: Message,
}

impl From<Message> for Reason {
    fn from(text: Message) -> Self {
        Self { line: None, text }
    }
}

impl Reason {
    pub fn message(&self) -> Message {
        self.line.map_or_else(|| self.text.clone(), |line| words::at_line(line, &self.text))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// One line of a diff, cut to a width that can be shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    /// Which of the two texts has it.
    pub side: DiffSide,
    /// Its number, from 1: in the output if only that has it, else in the answer.
    pub line: u64,
    /// Its text, without the newline. Blanks are as they were.
    pub text: String,
}

/// Which text a line of a diff belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiffSide {
    /// The answer and the output.
    Both,
    /// The answer only.
    Expected,
    /// The output only.
    Actual,
    /// In a transcript, which takes the place of a diff: the program wrote it.
    Program,
    /// In a transcript: the interactor wrote it.
    Interactor,
    /// In a transcript: the program wrote it to ask for input, so it does not count.
    Prompt,
    /// In a transcript: it was typed for the program.
    Input,
}
