//! `verify`: checking the problems themselves.

mod data;
mod solutions;

use std::path::{Path, PathBuf};

use rookery_course::{Problem, Stray};

use crate::error::Fault;
use crate::grading::Suite;
use crate::oracle::Oracle;
use crate::{Error, Finding, Judge, Listener, ProblemCheck, ProblemId, Severity, Verification};

/// The findings on one problem. The same one is never recorded twice.
#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, severity: Severity, file: &Path, message: impl Into<String>) {
        self.push(Finding { severity, file: file.to_owned(), line: None, message: message.into() });
    }

    fn add_error(&mut self, severity: Severity, error: &rookery_course::Error) {
        let (file, line, message) =
            (error.path().to_owned(), error.line(), error.message().to_owned());
        self.push(Finding { severity, file, line, message });
    }

    fn add_strays(&mut self, strays: Vec<Stray>) {
        for stray in strays {
            self.add(Severity::Fault, &stray.path, stray.reason);
        }
    }

    /// A broken helper fails on every test alike, and is reported once.
    fn add_fault(&mut self, file: &Path, Fault(message): Fault) {
        if !self.0.iter().any(|old| old.message == message) {
            self.add(Severity::JudgeError, file, message);
        }
    }

    fn push(&mut self, finding: Finding) {
        if !self.0.contains(&finding) {
            self.0.push(finding);
        }
    }
}

impl Judge<'_> {
    /// Checks the problems in these folders. With `strict`, each warning is a fault.
    pub fn verify(
        &self,
        dirs: &[PathBuf],
        strict: bool,
        listener: Listener<'_>,
    ) -> Result<Verification, Error> {
        let mut problems = Vec::new();
        for dir in dirs {
            let id = ProblemId::new(dir.file_name().unwrap_or_default().to_string_lossy());
            let mut check =
                ProblemCheck { id, tests: 0, solutions: Vec::new(), findings: Vec::new() };
            let mut findings = Findings::default();
            match self.verify_one(dir, &mut check, &mut findings, listener) {
                Ok(()) => {}
                Err(Error::Course(error)) => findings.add_error(Severity::BadFile, &error),
                Err(Error::Usage(message)) => findings.add(Severity::BadFile, dir, message),
                Err(error) => return Err(error),
            }
            self.still_wanted()?;
            check.findings = findings.0;
            for finding in check.findings.iter_mut().filter(|_| strict) {
                finding.severity = finding.severity.max(Severity::Fault);
            }
            problems.push(check);
        }
        Ok(Verification { isolation: self.isolation(), problems })
    }

    fn verify_one(
        &self,
        dir: &Path,
        check: &mut ProblemCheck,
        findings: &mut Findings,
        listener: Listener<'_>,
    ) -> Result<(), Error> {
        let problem = Problem::load(dir)?;
        let listing = problem.list_tests()?;
        listing.broken.iter().for_each(|error| findings.add_error(Severity::Fault, error));
        findings.add_strays(listing.strays);
        if listing.tests.is_empty() {
            problem.tests().err().inspect(|error| findings.add_error(Severity::Fault, error));
            return Ok(());
        }
        let tests = dir.join("tests");
        if let Some(near) = ["samples", "Sample", "Samples"]
            .map(|name| tests.join(name))
            .iter()
            .find(|near| near.is_dir() && !tests.join("sample").is_dir())
        {
            findings.add(
                Severity::Warning,
                near,
                "these tests are secret; to show them to students, name the folder `sample`",
            );
        }
        check.tests = listing.tests.len();
        let suite = Suite::new(self, &problem, &listing.tests)?;
        data::check(self, &Oracle::new(self, &problem)?, &suite, findings);
        check.solutions = solutions::check(self, &suite, findings, listener)?;
        Ok(())
    }
}
