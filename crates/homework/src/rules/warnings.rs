//! What is sure enough to count, and still worth a word.

use std::collections::BTreeSet;

use rookery_results::Results;
use rookery_results::gradebook::Gradebook;

pub(crate) fn about_marks(results: &Results) -> Vec<String> {
    [
        about_overrides(results),
        about_points(results),
        about_the_sheet(results),
        about_parts(results),
    ]
    .concat()
}

/// The marker may have had the work another way, or have filled in the wrong row.
fn about_parts(results: &Results) -> Vec<String> {
    let gradebook = Gradebook::new(results);
    let parts = gradebook.rows.iter().filter(|row| !row.has_work && results.shard.is_none());
    let parts = parts.flat_map(|row| row.parts.iter().map(move |it| (&row.student.id, it)));
    let given = parts.filter_map(|(student, it)| {
        let (earned, marking) = (it.earned().filter(|&it| it > 0.0)?, it.markings.first()?);
        Some(format!(
            "{}: {student} gets {earned} for {}, and handed in nothing; take that out, unless it is meant",
            marking.origin, it.part.name
        ))
    });
    given.collect()
}

/// An override is often a remedy for a fault that has since been mended. A zero never is.
fn about_overrides(results: &Results) -> Vec<String> {
    let gradebook = Gradebook::new(results);
    let costly = gradebook.cells().filter_map(|(student, cell)| {
        let (judged, counted) = (cell.mark.judged?, cell.mark.score?);
        (0.0 < counted.value && counted.value < judged.value).then(|| {
            format!(
                "course.toml: the override gives {} {counted} on {}, which is below the judged \
                 score of {judged}; remove it, unless that is meant",
                student.id, cell.problem.id
            )
        })
    });
    costly.collect()
}

/// In a homework this is a hold.
fn about_points(results: &Results) -> Vec<String> {
    let in_per_cent = results.in_per_cent();
    let unsure = results.submissions.iter().filter(|it| {
        results.homework.is_none()
            && in_per_cent.contains(&it.problem)
            && it.per_cent.is_some_and(|other| Some(other.score) != it.score)
    });
    let warning = |problem| {
        format!(
            "the checker of {problem} gives per cent, but points of up to 1 are read as a fraction; \
             set `accept_score = 100` in its problem.toml"
        )
    };
    BTreeSet::from_iter(unsure.map(|it| &it.problem)).into_iter().map(warning).collect()
}

fn about_the_sheet(results: &Results) -> Vec<String> {
    let Some(homework) = &results.homework else { return Vec::new() };
    let Some(sheet) = &homework.sheet else { return Vec::new() };
    let listed: BTreeSet<_> =
        sheet.rows.iter().map(|(id, _)| id).chain(&homework.excused).collect();
    let workers: BTreeSet<_> = results
        .submissions
        .iter()
        .map(|it| &it.student)
        .chain(homework.by_hand.work.keys())
        .collect();
    let unlisted = Vec::from_iter(workers.difference(&listed).map(|id| id.as_str())).join(", ");
    Vec::from_iter((!unlisted.is_empty()).then(|| {
        format!(
            "the sheet has no row for {unlisted}, so their points are in no upload; export it again, \
             or give their work to a student of it with [[assign]]"
        )
    }))
}
