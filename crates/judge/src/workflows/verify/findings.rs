//! Collecting what `verify` finds in one problem.

use std::path::Path;

use rookery_course::Stray;
use rookery_results::{Finding, Severity};

use crate::error::Abort;

pub(super) const FITS_ONLY_AS_STORED: &str = "is right only with the bytes as they are stored, but \
    programs get them without CRLF, a byte-order mark or Ctrl-Z, and in UTF-8; if those are meant, set \
    `raw_tests = true` in problem.toml";

pub(super) fn finding(
    severity: Severity,
    file: &Path,
    line: Option<usize>,
    message: impl Into<String>,
) -> Finding {
    Finding { severity, file: file.to_owned(), line, message: message.into() }
}

/// The findings on one problem. The same one is never recorded twice.
#[derive(Default)]
pub(super) struct Findings(pub(super) Vec<Finding>);

impl Findings {
    pub(super) fn warn(&mut self, file: &Path, message: impl Into<String>) {
        self.push(finding(Severity::Warning, file, None, message));
    }

    pub(super) fn fault(&mut self, file: &Path, message: impl Into<String>) {
        self.push(finding(Severity::Fault, file, None, message));
    }

    pub(super) fn add_error(&mut self, severity: Severity, error: &rookery_files::Error) {
        self.push(finding(severity, error.path(), error.line(), error.message()));
    }

    pub(super) fn add_strays(&mut self, strays: Vec<Stray>) {
        for stray in strays {
            self.fault(&stray.path, stray.reason);
        }
    }

    /// A broken program fails on every test alike, and is reported once.
    pub(super) fn add_abort(&mut self, file: &Path, abort: Abort) {
        let message = abort.to_string();
        if !self.0.iter().any(|old| old.message == message) {
            self.push(finding(Severity::JudgeError, file, None, message));
        }
    }

    pub(super) fn push(&mut self, finding: Finding) {
        if !self.0.contains(&finding) {
            self.0.push(finding);
        }
    }
}
