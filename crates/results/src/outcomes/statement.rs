//! A problem as students are shown it.

use crate::{Limits, Locale, ProblemId};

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
    /// The name, the input and the answer of each sample.
    pub samples: Vec<[String; 3]>,
}

#[derive(Clone, Debug)]
pub struct StatementPage {
    /// The page, with its pictures inside.
    pub html: String,
    /// The paths of the files that it links to.
    pub links: Vec<String>,
    /// One for each picture or formula that it lacks.
    pub warnings: Vec<String>,
}

/// What a students' kit holds.
#[derive(Clone, Debug, Default)]
pub struct Handout {
    /// The paths of the statements' pages, from its folder.
    pub statements: Vec<String>,
    /// Those of the problems' provided files.
    pub provided: Vec<String>,
}
