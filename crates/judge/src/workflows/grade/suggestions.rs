//! Ending a skipped file's reason with the `[[assign]]` that would settle it.

use std::collections::HashMap;

use rookery_class::{Class, Unplaced};
use rookery_course::{Problem, Settings};
use rookery_results::{ProblemId, Verdict};

use crate::error::Error;
use crate::problem::TestSet;
use crate::program::Builder;
use crate::schedule::{Request, judge_all};

/// More unmatched files than this, of one student, are a project and not a misnamed answer.
const MOST_TRIED: usize = 5;

/// A file that names no problem is tried on the samples of those that its owner lacks.
pub(super) fn add(
    builder: &Builder,
    settings: &Settings,
    problems: &[Problem],
    class: &mut Class,
) -> Result<(), Error> {
    let skipped: HashMap<_, _> =
        class.skipped.iter().enumerate().map(|(at, it)| ((&it.file, &it.student), at)).collect();
    let files = class.unplaced.iter();
    let files = files.filter_map(|file| Some((file, *skipped.get(&(&file.file, &file.student))?)));
    let files: Vec<(&Unplaced, usize)> = files.collect();
    let mut samples = Vec::new();
    for problem in problems.iter().filter(|_| files.iter().any(|it| it.0.source.is_some())) {
        let mut tests = problem.tests()?;
        tests.retain(|test| test.name.is_sample());
        if !tests.is_empty() {
            samples.push(TestSet::new(builder, settings, problem, &tests)?.fail_fast(true));
        }
    }
    let mut requests = Vec::new();
    for (file, _) in &files {
        let (Some(student), Some(source)) = (&file.student, &file.source) else { continue };
        let lacks = |id: &ProblemId| {
            !class.submissions.iter().any(|it| it.student == *student && it.problem == *id)
        };
        if files.iter().filter(|it| it.0.student == file.student).count() <= MOST_TRIED {
            requests.extend(samples.iter().filter(|it| lacks(&it.problem.id)).map(|test_set| {
                Request { test_set, student: student.clone(), file: &file.file, source }
            }));
        }
    }
    let tried = judge_all(builder, &requests, &|_| ())?;

    let assignment = class.homework.as_ref().map(|homework| homework.id.as_str());
    let ending = |&(file, at): &(&Unplaced, usize)| {
        let own = tried
            .iter()
            .filter(|it| it.file == file.file && Some(&it.student) == file.student.as_ref());
        let passed: Vec<_> = own.filter(|it| it.verdict == Verdict::Accepted).collect();
        let (lead, problem) = match passed[..] {
            [only] => (
                format!("It passes the samples of {}. To grade it so", only.problem),
                Some(&only.problem),
            ),
            _ => ("To grade it as it is".to_owned(), file.problem.as_ref()),
        };
        (at, format!("{lead}, add to course.toml:\n{}", file.rule(problem, assignment)))
    };
    for (at, ending) in files.iter().map(ending).collect::<HashMap<_, _>>() {
        class.skipped[at].rule = Some(ending);
    }
    Ok(())
}
