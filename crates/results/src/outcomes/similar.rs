//! Which submissions are alike. It is evidence for the teacher, and no part of any mark.

use super::{SourceFile, Student};
use crate::{ProblemId, TestName};

/// One run of `similar`.
#[derive(Clone, Debug, PartialEq)]
pub struct Similarity {
    /// The course's title, or the homework's.
    pub title: String,
    /// Each problem that was compared, in order.
    pub problems: Vec<SimilarWork>,
}

/// The submissions to one problem, compared.
#[derive(Clone, Debug, PartialEq)]
pub struct SimilarWork {
    pub problem: ProblemId,
    pub title: String,
    /// The class's programs, and then those from outside.
    pub works: Vec<Work>,
    /// The pairs that are listed, the most alike first.
    pub pairs: Vec<SimilarPair>,
    /// How many more [were dropped](Self::thin_out), and how many of those were flagged.
    pub dropped: (usize, usize),
    /// How many students were not compared with the others of their group.
    pub in_groups: usize,
}

/// One program that was compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// Whose it is. For one from outside the class, the ID is its path.
    pub author: Student,
    /// Whether it is from outside.
    pub is_outside: bool,
    /// As [`SubmissionResult::source_hash`](super::SubmissionResult::source_hash), if a pair with
    /// evidence has this work; else empty.
    pub source_hash: String,
    /// The score of its closest match.
    pub closest: f64,
    /// Its files, if a pair with evidence has it.
    pub files: Vec<SourceFile>,
}

/// Two programs, and how alike they are.
#[derive(Clone, Debug, PartialEq)]
pub struct SimilarPair {
    /// Their indexes among the works. The first is always the class's.
    pub works: [usize; 2],
    /// From 0 to 1.
    pub score: f64,
    /// Whether it stands out from its class.
    pub flagged: bool,
    /// Set if their texts are the same but for spacing.
    pub identical: Option<Identical>,
    /// Whether they have a long passage that no other program has, even if neither runs it.
    pub shares_a_passage: bool,
    /// What a person would cite, for the pairs that are shown side by side.
    pub evidence: Option<Box<Evidence>>,
}

/// What it means that two texts are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identical {
    /// They are too long for chance.
    Telling,
    /// They could well be by chance.
    Short,
    /// They hold nothing but the teacher's code.
    Given,
}

/// What two programs share and the rest of their class does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// The passages that match, in the order of the first program.
    pub passages: Vec<[Lines; 2]>,
    /// Names that their authors chose.
    pub names: Vec<String>,
    /// Strings, with their quotes.
    pub strings: Vec<String>,
    /// Lines of comments.
    pub comments: Vec<String>,
    /// The tests on which they print the same wrong output.
    pub wrong_outputs: Vec<TestName>,
}

/// Some lines of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    /// The index of their file.
    pub file: usize,
    /// Counted from 1.
    pub first: usize,
    pub last: usize,
}
