//! A problem as students are shown it.

use crate::{Limits, Locale, Message, ProblemId, RubricPart};

/// All that goes on the page of a statement.
#[derive(Clone, Debug)]
pub struct Statement {
    pub problem: ProblemId,
    pub title: String,
    /// The language of the page's own words.
    pub locale: Locale,
    /// Which of the problem's statements this is, and the others.
    pub version: StatementVersion,
    pub others: Vec<StatementVersion>,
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

/// A problem's statement in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatementVersion {
    /// The name of its page, such as `statement.zh.html`.
    pub page: String,
    /// Such as `zh` or `pt-br`; empty if nothing tells.
    pub language: String,
    /// Whether its first heading takes the place of the problem's title.
    pub has_own_title: bool,
}

impl StatementVersion {
    /// For the pages of one problem. One whose name has no language is in the course's; or, if
    /// another is in that, in English.
    pub fn all(pages: &[impl AsRef<str>], course: Locale) -> Vec<Self> {
        let named = |page: &str| match page.split('.').collect::<Vec<_>>()[..] {
            [_, code, _] => Some(code.replace('_', "-")),
            _ => None,
        };
        let taken: Vec<_> = pages.iter().filter_map(|page| named(page.as_ref())).collect();
        let mut free = [course, Locale::English].map(Locale::code).into_iter();
        let plain = free.find(|code| !taken.iter().any(|it| it.starts_with(code))).unwrap_or("");
        let version = |page: &str| Self {
            page: page.to_owned(),
            has_own_title: named(page).is_some() || plain != course.code(),
            language: named(page).unwrap_or(plain.to_owned()),
        };
        pages.iter().map(|page| version(page.as_ref())).collect()
    }

    /// That of the words around it, if there are any in its language.
    pub fn locale(&self) -> Option<Locale> {
        let all = [Locale::English, Locale::Chinese];
        all.into_iter().find(|it| self.language.starts_with(it.code()))
    }

    /// What a link to it says.
    pub fn label(&self) -> &str {
        match &*self.language {
            "" => "statement",
            "en" => "English",
            "zh" => "中文",
            other => other,
        }
    }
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
