//! Work that an earlier run graded, and that the download no longer has.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rookery_class::Class;
use rookery_results::{Doubt, DoubtKind, Instead, Results};

/// `earlier` are the homework's stored results. What they had lost already stays lost until it is back.
pub(crate) fn about_lost_work(class: &Class, earlier: &Results) -> Vec<Doubt> {
    // A change of rule may have given it to another problem since, or to none.
    let work = class.submissions.iter().map(|it| (&it.student, &it.program));
    let leftovers =
        class.leftovers.iter().filter_map(|it| it.student.as_ref().zip(it.program.as_ref()));
    let present: HashSet<_> =
        work.chain(leftovers).map(|(student, it)| (student, it.hash())).collect();
    let graded = earlier
        .submissions
        .iter()
        .filter(|it| !present.contains(&(&it.student, it.source_hash.clone())));
    let doubts =
        earlier.homework.iter().flat_map(|it| &it.doubts).filter(|it| it.kind == DoubtKind::Lost);
    let lost_before = doubts.flat_map(|doubt| {
        doubt.instead.iter().filter_map(|it| {
            if let Instead::AtLeast(problem, _) = it {
                Some((&doubt.student, problem))
            } else {
                None
            }
        })
    });
    let skipped: HashSet<_> =
        class.skipped.iter().map(|it| (it.student.as_ref(), it.problem.as_ref())).collect();
    let mut lost = BTreeMap::<_, BTreeSet<_>>::new();
    for (student, problem) in graded.map(|it| (&it.student, &it.problem)).chain(lost_before) {
        if class.program(student, problem).is_none()
            && !skipped.contains(&(Some(student), Some(problem)))
        {
            lost.entry(student).or_default().insert(problem);
        }
    }
    let doubts = lost.into_iter().map(|(student, problems)| Doubt {
        student: student.clone(),
        kind: DoubtKind::Lost,
        text: format!(
            "an earlier run graded their work on {}, and now there is none",
            Vec::from_iter(problems.iter().map(|id| id.as_str())).join(", ")
        ),
        cure: "Keep the earlier download in `submissions`, before the new one".into(),
        instead: problems.into_iter().map(Instead::more).collect(),
    });
    doubts.collect()
}
