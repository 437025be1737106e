//! Judging skipped files, to find what they answer and whether they could change a mark.

use std::collections::{BTreeMap, HashMap, HashSet};

use rookery_class::{Bearing, Class, Leftover, Submission};
use rookery_course::{Course, Problem};
use rookery_judge::{Error, GradeOptions, Judge};
use rookery_results::{ProblemId, words};

/// More unmatched files than this, of one student, are not tried.
const MOST_TRIED: usize = 20;

/// By a file's place among the leftovers, and the problem.
#[derive(Default)]
pub(crate) struct Scores(HashMap<(usize, ProblemId), f64>);

/// The place of a leftover, and what it would be as an answer.
type Trial = (usize, Submission);

impl Scores {
    pub(crate) fn of(&self, file: usize, problem: &ProblemId) -> Option<f64> {
        self.0.get(&(file, problem.clone())).copied()
    }
}

/// Gives each skipped file the `[[assign]]` that would settle it. In a homework it also finds their
/// scores, and grades one of several candidates that all score the same.
pub(crate) fn try_leftovers(
    judge: &Judge,
    course: &Course,
    problems: &[Problem],
    class: &mut Class,
) -> Result<Scores, Error> {
    let is_homework = course.assignment().is_some();
    let is_lacking = |it: &Submission| class.program(&it.student, &it.problem).is_none();
    let mut strays = strays(class, problems);
    strays.retain(|(_, it)| is_homework || is_lacking(it));
    let passes =
        judge.passes_samples(problems, &Vec::from_iter(strays.iter().map(|it| it.1.clone())))?;
    let likely = strays
        .iter()
        .zip(&passes)
        .filter(|((_, it), passes)| **passes == Some(true) && is_lacking(it));
    let likely: Vec<_> = likely.map(|((at, it), _)| (*at, it.problem.clone())).collect();

    let mut scores = Scores::default();
    if is_homework {
        // One file may be only a part of a program of several, and so says nothing by failing.
        let is_whole =
            |id: &ProblemId| problems.iter().any(|it| it.id == *id && it.rules.files.is_none());
        let (mut failed, mut tried) = (Vec::new(), Vec::new());
        for ((at, it), passes) in strays.into_iter().zip(passes) {
            match passes {
                Some(true) => tried.push((at, it)),
                // It is no answer to this problem, which has one.
                Some(false) if !is_lacking(&it) => failed.push(((at, it.problem), 0.0)),
                _ if is_whole(&it.problem) || !is_lacking(&it) => tried.push((at, it)),
                _ => {}
            }
        }
        let rivals = class
            .leftovers
            .iter()
            .enumerate()
            .filter_map(|(at, it)| trial(at, it, it.problem.as_ref()?));
        let rivals = rivals.filter(|(_, it)| problems.iter().any(|own| own.id == it.problem));
        scores = judged(judge, problems, tried.into_iter().chain(rivals).collect())?;
        scores.0.extend(failed);
    }
    suggest(course, class, &likely);
    settle_ties(class, &scores);
    Ok(scores)
}

fn trial(at: usize, file: &Leftover, problem: &ProblemId) -> Option<Trial> {
    let (student, program) = (file.student.clone()?, file.program.clone()?);
    Some((at, Submission { student, problem: problem.clone(), program }))
}

/// Each file that names no problem, as an answer to each.
fn strays(class: &Class, problems: &[Problem]) -> Vec<Trial> {
    let mut own = BTreeMap::<_, Vec<_>>::new();
    for (at, file) in class.leftovers.iter().enumerate().filter(|it| it.1.bearing == Bearing::Stray)
    {
        own.entry(&file.student).or_default().push((at, file));
    }
    let few = own.into_values().filter(|files| files.len() <= MOST_TRIED).flatten();
    few.flat_map(|(at, file)| problems.iter().filter_map(move |it| trial(at, file, &it.id)))
        .collect()
}

/// One that meets a Judge Error has no score, and so counts as untried.
fn judged(judge: &Judge, problems: &[Problem], trials: Vec<Trial>) -> Result<Scores, Error> {
    let (places, submissions): (Vec<_>, Vec<_>) = trials.into_iter().unzip();
    if places.is_empty() {
        return Ok(Scores::default());
    }
    let results = judge.grade(problems, submissions, GradeOptions::default(), &|_| ())?.submissions;
    Ok(Scores(
        places
            .into_iter()
            .zip(results)
            .filter_map(|(at, it)| Some(((at, it.problem), it.score?)))
            .collect(),
    ))
}

/// `likely` has the files that pass the samples of a problem which their owner lacks.
fn suggest(course: &Course, class: &mut Class, likely: &[(usize, ProblemId)]) {
    let assignment = course.assignment().map(|homework| homework.id.as_str());
    let files = class
        .leftovers
        .iter()
        .enumerate()
        .filter(|it| matches!(it.1.bearing, Bearing::Stray | Bearing::Rival));
    let rules = files.map(|(at, file)| {
        let (lead, problem) = match &Vec::from_iter(likely.iter().filter(|it| it.0 == at))[..] {
            [(_, only)] => (format!("It passes the samples of {only}. To grade it so"), Some(only)),
            _ => ("To grade it as it is".to_owned(), file.problem.as_ref()),
        };
        (
            (&file.file, &file.student),
            format!("{lead}, add to course.toml:\n{}", file.rule(problem, assignment)),
        )
    });
    let rules: HashMap<_, _> = rules.collect();
    for skipped in &mut class.skipped {
        skipped.rule = rules.get(&(&skipped.file, &skipped.student)).cloned();
    }
}

/// Where all the candidates for a problem score the same, it does not matter which counts.
fn settle_ties(class: &mut Class, scores: &Scores) {
    let mut ties = BTreeMap::<_, Vec<_>>::new();
    for (at, file) in class.leftovers.iter().enumerate().filter(|it| it.1.bearing == Bearing::Rival)
    {
        if let Some((student, problem)) = file.student.as_ref().zip(file.problem.as_ref()) {
            ties.entry((student, problem)).or_default().push((at, file, scores.of(at, problem)));
        }
    }
    ties.retain(|(student, problem), files| {
        class.program(student, problem).is_none()
            && files.iter().all(|it| it.2.is_some() && it.2 == files[0].2)
    });
    for ((student, problem), files) in ties {
        let Some((_, chosen)) = trial(files[0].0, files[0].1, problem) else { continue };
        let graded: HashSet<_> = chosen.program.files.iter().map(|it| &it.origin).collect();
        class.skipped.retain_mut(|it| {
            let is_own =
                (it.student.as_ref(), it.problem.as_ref()) == (Some(student), Some(problem));
            if is_own && files.iter().any(|rival| rival.1.file == it.file) {
                (it.reason, it.rule) = (words::same_score(&files[0].1.file), None);
            }
            !(is_own && graded.contains(&it.file))
        });
        class.submissions.push(chosen);
    }
    class.submissions.sort_by(|a, b| (&a.student, &a.problem).cmp(&(&b.student, &b.problem)));
}
