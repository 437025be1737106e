//! Giving a skipped file the `[[assign]]` that would settle it.

use std::collections::HashMap;

use rookery_class::{Class, Submission, Unplaced};
use rookery_course::{Course, Problem};
use rookery_judge::{Error, Judge};

/// More unmatched files than this, of one student, are a project and not a misnamed answer.
const MOST_TRIED: usize = 5;

/// A file that names no problem is tried on the samples of those that its owner lacks.
pub(crate) fn add(
    judge: &Judge,
    course: &Course,
    problems: &[Problem],
    class: &mut Class,
) -> Result<(), Error> {
    let skipped: HashMap<_, _> =
        class.skipped.iter().enumerate().map(|(at, it)| ((&it.file, &it.student), at)).collect();
    let files = class.unplaced.iter();
    let files = files.filter_map(|file| Some((file, *skipped.get(&(&file.file, &file.student))?)));
    let files: Vec<(&Unplaced, usize)> = files.collect();

    let mut trials = Vec::new();
    for (file, _) in &files {
        let (Some(student), Some(program)) = (&file.student, &file.program) else { continue };
        let is_lacking = |Problem { id, .. }: &&Problem| {
            !class.submissions.iter().any(|it| it.student == *student && it.problem == *id)
        };
        if files.iter().filter(|it| it.0.student == file.student).count() <= MOST_TRIED {
            trials.extend(problems.iter().filter(is_lacking).map(|problem| Submission {
                student: student.clone(),
                problem: problem.id.clone(),
                program: program.clone(),
            }));
        }
    }
    let mut passes = judge.passes_samples(problems, &trials)?.into_iter();
    trials.retain(|_| passes.next() == Some(true));

    let assignment = course.assignment().map(|homework| homework.id.as_str());
    for (file, at) in files {
        let is_its = |it: &&Submission| {
            it.program.path == file.file && Some(&it.student) == file.student.as_ref()
        };
        let (lead, problem) = match trials.iter().filter(is_its).collect::<Vec<_>>()[..] {
            [only] => (
                format!("It passes the samples of {}. To grade it so", only.problem),
                Some(&only.problem),
            ),
            _ => ("To grade it as it is".to_owned(), file.problem.as_ref()),
        };
        class.skipped[at].rule =
            Some(format!("{lead}, add to course.toml:\n{}", file.rule(problem, assignment)));
    }
    Ok(())
}
