//! Collecting what `verify` finds in one problem.

use std::path::Path;

use rookery_course::Stray;
use rookery_results::{Finding, Severity};

use crate::error::Abort;

pub(super) const FITS_ONLY_AS_STORED: &str = "is right only with the bytes as they are stored, but \
    programs get them without CRLF, a byte-order mark or Ctrl-Z, and in UTF-8; if those are meant, set \
    `raw_tests = true` in problem.toml";

/// The findings on one problem. The same one is never recorded twice.
#[derive(Default)]
pub(super) struct Findings(pub(super) Vec<Finding>);

impl Findings {
    pub(super) fn add(&mut self, severity: Severity, file: &Path, message: impl Into<String>) {
        self.push(Finding { severity, file: file.to_owned(), line: None, message: message.into() });
    }

    pub(super) fn add_error(&mut self, severity: Severity, error: &rookery_files::Error) {
        let (file, line, message) =
            (error.path().to_owned(), error.line(), error.message().to_owned());
        self.push(Finding { severity, file, line, message });
    }

    pub(super) fn add_strays(&mut self, strays: Vec<Stray>) {
        for stray in strays {
            self.add(Severity::Fault, &stray.path, stray.reason);
        }
    }

    /// A broken program fails on every test alike, and is reported once.
    pub(super) fn add_abort(&mut self, file: &Path, abort: Abort) {
        let message = abort.to_string();
        if !self.0.iter().any(|old| old.message == message) {
            self.add(Severity::JudgeError, file, message);
        }
    }

    pub(super) fn push(&mut self, finding: Finding) {
        if !self.0.contains(&finding) {
            self.0.push(finding);
        }
    }
}
