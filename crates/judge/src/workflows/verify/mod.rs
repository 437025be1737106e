//! `verify`: checking the problems themselves.

mod data;
mod findings;
mod memory_check;
mod solutions;
mod strength;
mod suite;
mod time_limit;

use std::path::{Path, PathBuf};

use rookery_course::Problem;
use rookery_results::{ProblemCheck, ProblemId, Severity, Verification};

use self::findings::{Findings, finding};
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::problem::{Authoring, TestSet};
use crate::workflows::judge::Judge;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// Its validators have been tried already, and its solutions need run only as far as their marks.
    Imported,
    Usual,
    /// Each warning is a fault.
    Strict,
}

impl Judge<'_> {
    /// Checks the problems in these folders. With `strict`, each warning is a fault.
    pub fn verify(
        &self,
        dirs: &[PathBuf],
        strict: bool,
        listener: Listener<'_>,
    ) -> Result<Verification, Error> {
        verify(self, dirs, if strict { Rigour::Strict } else { Rigour::Usual }, listener)
    }
}

pub(crate) fn verify(
    judge: &Judge,
    dirs: &[PathBuf],
    rigour: Rigour,
    listener: Listener<'_>,
) -> Result<Verification, Error> {
    let (machine, mut problems) = (&judge.builder.machine, Vec::new());
    for dir in dirs {
        let id = ProblemId::new(dir.file_name().unwrap_or_default().to_string_lossy());
        let mut check = ProblemCheck { id, ..Default::default() };
        let mut findings = Findings::default();
        match verify_one(judge, dir, rigour, &mut check, &mut findings, listener) {
            Ok(()) => {}
            Err(Error::Course(error)) => findings.add_error(Severity::BadFile, &error),
            Err(Error::Usage(message)) => {
                findings.push(finding(Severity::BadFile, dir, None, message))
            }
            Err(error) => return Err(error),
        }
        machine.still_wanted()?;
        check.findings = findings.0;
        for finding in check.findings.iter_mut().filter(|_| rigour == Rigour::Strict) {
            finding.severity = finding.severity.max(Severity::Fault);
        }
        problems.push(check);
    }
    Ok(Verification { isolation: machine.isolation(), problems })
}

fn verify_one(
    judge: &Judge,
    dir: &Path,
    rigour: Rigour,
    check: &mut ProblemCheck,
    findings: &mut Findings,
    listener: Listener<'_>,
) -> Result<(), Error> {
    let (builder, settings) = (&judge.builder, judge.course.settings());
    let mut problem = Problem::load(dir, &settings.decoder)?;
    problem.validators.retain(|_| rigour != Rigour::Imported);
    if problem.rules.suite.is_some() {
        let test_set = match judge.test_set(&problem, |_| ()) {
            Err(Error::Judge(why)) => {
                findings.add_abort(&dir.join("tests"), Abort::JudgeError(why));
                return Ok(());
            }
            found => found?.with_groups()?,
        };
        suite::check(&test_set, check, findings)?;
        return check_solutions(&test_set, check, findings, listener);
    }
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
        findings.warn(
            near,
            "these tests are secret; to show them to students, name the folder `sample`",
        );
    }
    check.tests = listing.tests.len();
    let test_set = TestSet::new(builder, settings, &problem, &listing.tests)?.with_groups()?;
    let test_set = if rigour == Rigour::Imported { test_set.with_exact_scores() } else { test_set };
    data::check(&Authoring::new(builder, &problem)?, &test_set, findings);
    memory_check::check(&test_set, findings);
    strength::check(&test_set, findings)?;
    check_solutions(&test_set, check, findings, listener)
}

fn check_solutions(
    test_set: &TestSet<'_>,
    check: &mut ProblemCheck,
    findings: &mut Findings,
    listener: Listener<'_>,
) -> Result<(), Error> {
    for doubt in test_set.problem.doubts_about_groups(&test_set.names()) {
        findings.add_error(Severity::Warning, &doubt);
    }
    let (solutions, judged) = solutions::check(test_set, findings, listener)?;
    check.solutions = solutions;
    check.suggested_time_limit = time_limit::suggest(test_set, judged, findings, listener)?;
    Ok(())
}
