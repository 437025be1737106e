//! Frameworks of unit tests, which are data: `frameworks.toml`, overlaid with the course's own.

use std::collections::BTreeMap;

use rookery_files::{base, extension};
use serde::{Deserialize, Serialize};

use super::pattern::Pattern;

/// Everything that is known of one framework. The head of `frameworks.toml` explains each key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Framework {
    pub name: String,
    /// The ID of the language whose other keys hold.
    pub language: String,
    /// Those of further sources that its build takes.
    pub extensions: Vec<String>,
    /// What a file of tests holds.
    pub tests: Option<Pattern>,
    /// The extensions of such files, if they are no sources.
    pub tests_in: Vec<String>,
    /// What is added to their names, where those are the names of the student's files too.
    pub suffix: String,
    /// Whether each is a program of its own.
    pub apart: bool,
    /// Whether its runner can go on from the samples to the secret tests, which spares it a start.
    pub goes_on: bool,
    /// Globs of the framework's own files, where a course brings them.
    pub brought: Vec<String>,
    /// Globs of the names that a student's files must not take from it.
    pub reserved: Vec<String>,
    /// A line of a student's that reaches for it.
    #[serde(skip_serializing)]
    pub meddling: Option<Pattern>,
    /// Its runner.
    pub files: BTreeMap<String, String>,
    pub probe: Vec<String>,
    pub prepare: Vec<String>,
    pub check: Vec<String>,
    /// The text that is compiled in place of each `{file}` of the suite's.
    pub unit: Option<String>,
    /// What is compiled for a `{file}` of tests without a `main`, and how its `{cases}` are found.
    pub start: Option<String>,
    pub cases: Option<Pattern>,
    pub precompile: Vec<String>,
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub processes: bool,
    pub read: Vec<String>,
    /// Where it may be installed. Unlike `read`, these count as part of the machine.
    pub installed: Vec<String>,
    pub install: Option<String>,
    #[serde(skip_serializing)]
    pub apt: Vec<String>,
    #[serde(skip_serializing)]
    pub(super) memory_allowance_kib: u64,
    /// Whether its language's programs run without their sources.
    #[serde(skip)]
    pub(super) compiles: bool,
}

impl Framework {
    /// Whether the file at this path is one of its own.
    pub fn owns(&self, path: &str) -> bool {
        any_fits(&self.brought, base(path))
    }

    /// Whether a student's file or folder at this path would stand in for something of its own.
    pub fn reserves(&self, path: &str) -> bool {
        self.owns(path) || path.split('/').any(|part| any_fits(&self.reserved, part))
    }

    /// Whether this code reaches for it.
    pub fn is_named_in(&self, text: &str) -> bool {
        self.meddling.as_ref().is_some_and(|sign| sign.is_in(text))
    }

    /// `is_source` tells whether the file is a source in its language.
    pub(super) fn may_have_tests(&self, name: &str, is_source: bool) -> bool {
        if self.tests_in.is_empty() { is_source } else { self.tests_in.contains(&extension(name)) }
    }
}

fn any_fits(globs: &[String], name: &str) -> bool {
    globs.iter().flat_map(|it| glob::Pattern::new(it)).any(|glob| glob.matches(name))
}
