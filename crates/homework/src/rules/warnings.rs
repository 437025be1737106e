//! Marks that the teacher may not mean.

use std::collections::{HashMap, HashSet};

use rookery_class::SiteSheet;
use rookery_results::Results;
use rookery_results::gradebook::Gradebook;

/// `sheet` is the homework's.
pub(crate) fn about_marks(
    results: &Results,
    sheet: Option<&SiteSheet>,
) -> impl Iterator<Item = String> {
    about_overrides(results).into_iter().chain(sheet.and_then(|it| about_lowered(results, it)))
}

/// A mark that was raised on the site would be lost by the next upload.
fn about_lowered(results: &Results, sheet: &SiteSheet) -> Option<String> {
    if results.is_partial() {
        return None;
    }
    let workers: HashSet<_> = results.submissions.iter().map(|it| &it.student).collect();
    let on_site: HashMap<_, _> = sheet.points().filter(|it| workers.contains(&it.0)).collect();
    let gradebook = Gradebook::new(results);
    let lowered = gradebook.rows.iter().filter_map(|row| {
        let (old, new) = (on_site.get(&row.student.id)?, row.points?);
        (new < old - 0.005).then(|| format!("{} ({old} to {new})", row.student.id))
    });
    let lowered = lowered.collect::<Vec<_>>().join(", ");
    (!lowered.is_empty()).then(|| {
        format!(
            "the upload would lower the sheet's grade for {lowered}; to keep one, add an override"
        )
    })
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
