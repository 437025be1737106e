//! A problem as students are shown it.

use crate::{Limits, Locale, Message, ProblemId, RubricPart};

/// All that goes on the page of a statement.
#[derive(Clone, Debug)]
pub struct Statement {
    pub problem: ProblemId,
    pub title: String,
    /// The language of the page's own words.
    pub locale: Locale,
    /// The teacher's text.
    pub markdown: String,
    /// The homework's title.
    pub homework: String,
    /// The homework's deadline, for people to read.
    pub due: Option<String>,
    /// What the problem is worth.
    pub points: f64,
    /// The name of each language that is allowed, with the limits in force for it.
    pub languages: Vec<(String, Limits)>,
    /// What a student hands in, as names or globs; nothing for one source.
    pub files: Vec<String>,
    /// The names, modules, headers and keywords that a program must not use.
    pub forbid: Vec<String>,
    /// The file that programs read in place of stdin.
    pub input_file: Option<String>,
    /// The file that programs write in place of stdout.
    pub output_file: Option<String>,
    /// The samples, as students are meant to see them.
    pub samples: Vec<Sample>,
    /// The homework's parts that are marked by hand.
    pub rubric: Vec<RubricPart>,
}

/// A sample on the page of a statement.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Its test's name.
    pub name: String,
    /// An input and an output, or a conversation.
    pub turns: Vec<Turn>,
}

/// What a program reads or writes at one go.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Whether it reads it.
    pub is_input: bool,
    /// What it is, if not stdin or stdout: a command, a file, a status.
    pub label: Option<Message>,
    /// Whole lines.
    pub text: String,
}

/// A warning about a statement.
#[derive(Clone, Debug)]
pub struct StatementWarning {
    /// Counted from 1, if it is known.
    pub line: Option<usize>,
    /// What is amiss, and the cure.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct StatementPage {
    /// The page, with its pictures inside.
    pub html: String,
    /// The paths of the files that it links to.
    pub links: Vec<String>,
    /// One for each picture or formula that it lacks.
    pub warnings: Vec<StatementWarning>,
}

/// What a students' kit holds.
#[derive(Clone, Debug, Default)]
pub struct Handout {
    /// The paths of the statements' pages, from its folder.
    pub statements: Vec<String>,
    /// Those of the problems' provided files.
    pub provided: Vec<String>,
}
