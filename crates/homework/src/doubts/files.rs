//! Doubts that a student's own skipped files raise.

use std::collections::{BTreeMap, HashMap};

use rookery_class::{Bearing, Class, Leftover};
use rookery_course::{Assignment, Problem};
use rookery_files::base;
use rookery_results::{Doubt, DoubtKind, Instead, ProblemId, StudentId, words};

use super::few;
use crate::trials::Scores;

/// A file, what might be true if it counted, and whether it has been judged to find that out.
type Open<'a> = (&'a Leftover, Vec<Instead>, bool);

/// One for each student and way of bearing; for rivals, for each problem too.
pub(crate) fn about_files(
    homework: &Assignment,
    class: &Class,
    problems: &[Problem],
    scores: &Scores,
) -> Vec<Doubt> {
    let is_too_late = |id, it: &Leftover| {
        class.calendar.as_ref().is_some_and(|own| own.is_too_late(id, &it.delivery))
    };
    let mut own = BTreeMap::<_, Vec<_>>::new();
    for (at, file) in class.leftovers.iter().enumerate() {
        if let Some(student) = file.student.as_ref().filter(|id| !is_too_late(id, file)) {
            own.entry(student).or_default().push((at, file));
        }
    }
    let skipped = class.skipped.iter().map(|it| ((&it.file, &it.student), &it.reason));
    let (reasons, mut doubts): (HashMap<_, _>, _) = (skipped.collect(), Vec::new());
    for (student, files) in own {
        let has_nothing_else = class.work_of(student).is_empty()
            && files.iter().all(|it| it.1.bearing == Bearing::Aside);
        let mut kinds = BTreeMap::<_, Vec<Open>>::new();
        for (at, file) in files {
            let own =
                problems.iter().filter(|own| file.problem.as_ref().is_none_or(|it| *it == own.id));
            let instead = own.flat_map(|problem| {
                let is_for_it = file.problem.is_some() || has_nothing_else;
                instead(class, student, (file, is_for_it), problem, scores.of(at, &problem.id))
            });
            let instead: Vec<_> = instead.collect();
            if !instead.is_empty() {
                let problem = file.problem.as_ref().filter(|_| file.bearing == Bearing::Rival);
                let is_tried = best(&instead).0.is_some_and(|id| scores.of(at, id).is_some());
                kinds.entry((file.bearing, problem)).or_default().push((file, instead, is_tried));
            }
        }
        for mut files in kinds.into_values() {
            files.sort_by(|a, b| best(&b.1).1.total_cmp(&best(&a.1).1));
            // One that won a tie is skipped no more, and it and its rivals score the same.
            let reason = reasons.get(&(&files[0].0.file, &files[0].0.student)).copied().cloned();
            let reason = reason.or(files[0].0.is_a_helper.then(words::serves_another));
            doubts
                .extend(reason.map(|reason| doubt(homework, student, files, &reason.to_string())));
        }
    }
    doubts
}

/// `tried` is the file's score on the problem, if it was judged on it. `is_for_it` says that the
/// file, whatever it holds, is meant as the answer.
fn instead(
    class: &Class,
    student: &StudentId,
    (file, is_for_it): (&Leftover, bool),
    whole @ Problem { id: problem, rules, .. }: &Problem,
    tried: Option<f64>,
) -> Vec<Instead> {
    let program = class.program(student, problem);
    let graded = program.map(|program| &program.main().delivery);
    let (is_missing, is_later) =
        (graded.is_none(), graded.is_some_and(|it| file.delivery.is_after(it)));
    // A provided makefile stands in for the student's.
    let is_given = |asked: &str| {
        rules.build.is_some() && whole.public_provided().iter().flatten().any(|it| it.0 == asked)
    };
    let is_short = program.zip(rules.files.as_ref()).is_some_and(|(program, list)| {
        let is_absent = |asked: &&str| program.files.iter().all(|it| base(&it.name) != base(asked));
        list.names().filter(is_absent).any(|asked| !is_given(asked))
    });
    let is_replaced = graded.is_some_and(|it| it.is_after(&file.delivery));
    // A makefile fails for want of any file that it names, though that be a README.
    let may_be_built = rules.build.is_some()
        && program.is_some_and(|it| it.texts().any(|text| text.contains(base(&file.file))));
    match (file.bearing, tried) {
        (Bearing::Lacking, _) => vec![Instead::more(problem)],
        (Bearing::Rival, Some(score)) => vec![Instead::Score(problem.clone(), score)],
        _ if is_replaced => Vec::new(),
        (Bearing::Rival | Bearing::Blank, _) => Instead::anything(problem).into(),
        (Bearing::Aside | Bearing::Foreign, _) if may_be_built => vec![Instead::more(problem)],
        (Bearing::Stray | Bearing::Foreign, _) if is_short => vec![Instead::more(problem)],
        (Bearing::Stray | Bearing::Lesser, Some(score)) if score > 0.0 => {
            vec![Instead::AtLeast(problem.clone(), score)]
        }
        (Bearing::Unread, _) if is_later => Instead::anything(problem).into(),
        (Bearing::Foreign, _) if is_later && is_for_it => Instead::anything(problem).into(),
        (Bearing::Unread, _) | (Bearing::Stray, None) => vec![Instead::more(problem)],
        (Bearing::Foreign, _) if is_missing => vec![Instead::more(problem)],
        (Bearing::Aside, _) if is_missing && is_for_it => vec![Instead::more(problem)],
        _ => Vec::new(),
    }
}

/// The problem on which it might score most, and that score.
fn best(all: &[Instead]) -> (Option<&ProblemId>, f64) {
    let scores = all.iter().filter_map(|it| match it {
        Instead::Score(problem, score) | Instead::AtLeast(problem, score) => {
            Some((Some(problem), *score))
        }
        Instead::Penalty(_) | Instead::Grade(_) => None,
    });
    scores.rev().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// The likeliest file is first, and `reason` is why it is skipped.
fn doubt(homework: &Assignment, student: &StudentId, files: Vec<Open>, reason: &str) -> Doubt {
    let (first, (problem, score)) = (files[0].0, best(&files[0].1));
    let name = problem.map_or("", ProblemId::as_str);
    let is_tried = files[0].2;
    let listed = few(files.iter().map(|it| &*it.0.file));
    let assign = |problem| {
        let which = if files.len() > 1 { "the first" } else { "it" };
        format!(
            "To grade {which}, add to course.toml:\n{}",
            first.rule(problem, Some(&homework.id))
        )
    };
    let (kind, text, cure) = match first.bearing {
        Bearing::Rival | Bearing::Lesser if is_tried => {
            let scores = files
                .iter()
                .map(|(file, own, _)| format!("{} would score {}", file.file, best(own).1));
            let text = format!(
                "nothing tells which file counts for {name}: {}",
                Vec::from_iter(scores).join(", and ")
            );
            (DoubtKind::File, text, assign(problem))
        }
        Bearing::Stray if is_tried => (
            DoubtKind::File,
            format!("{} names no problem, and would score {score} on {name}", first.file),
            assign(problem),
        ),
        Bearing::Stray | Bearing::Rival | Bearing::Lesser => (
            DoubtKind::File,
            format!("{listed} is not graded: {reason}"),
            assign(first.problem.as_ref()),
        ),
        Bearing::Blank => {
            let text = format!("{listed} came after their other work, and is empty");
            (
                DoubtKind::Incomplete,
                text,
                "Ask them for the file, or take it out of the submissions".into(),
            )
        }
        Bearing::Lacking => {
            let text =
                format!("their later files lack {listed} or have it empty, and are graded so");
            (
                DoubtKind::Incomplete,
                text,
                "If it belongs to the program, put it beside the later files".into(),
            )
        }
        Bearing::Unread | Bearing::Foreign | Bearing::Aside => {
            let cure = format!(
                "If it holds a program, put that in a folder `{student}` of a later source in `submissions`"
            );
            (DoubtKind::File, format!("{listed} is not graded: {reason}"), cure)
        }
    };
    let mut instead = Vec::new();
    for one in files.into_iter().flat_map(|it| it.1) {
        instead.extend((!instead.contains(&one)).then_some(one));
    }
    Doubt { student: student.clone(), kind, text, cure, instead }
}
