//! All that is known of a homework before anything is judged.

use std::path::Path;

use rookery_class::Calendar;
use rookery_course::{Assignment, Course};
use rookery_files::Error;
use rookery_results::{ByHand, Homework, Inputs};

use crate::by_hand::{MarksFolder, take_unjudged};
use crate::doubts::{OnTheSite, about_the_class};
use crate::inputs;
use crate::record::Record;
use crate::selection::Selected;
use crate::served::Attempts;

/// The homework without its lateness and its markings, and without the doubts about files, which wait for a judge.
/// `report` is a folder that may hold an earlier upload.
pub(crate) fn survey(
    (course, homework): (&Course, &Assignment),
    Selected { problems, class, rules, attempts, .. }: &mut Selected,
    (report, marks): (Option<&Path>, &MarksFolder),
    is_whole: bool,
) -> Result<Homework, Error> {
    let is_served = attempts.as_ref().is_some_and(Attempts::are_in_use);
    let mut doubts =
        about_the_class(class, (problems, &homework.rubric), &rules.release, is_served);
    if homework.late != Default::default()
        && !is_served
        && class.calendar.as_ref().is_some_and(Calendar::is_empty)
    {
        let text = "nothing tells when any work came, so none counts as late; list late work under `received`";
        class.warnings.push(course.settings_file().error(homework.span.clone(), text).to_string());
    }
    let (mut excused, mut sheet) = (rules.excused.clone(), None);
    if let Some(site) = &class.sheet {
        let record = Record::read(course, homework, &site.sheet, report)?;
        let found = OnTheSite::new(homework, site, &record, rules);
        if is_whole {
            let own = sheet.insert(site.sheet.clone());
            own.rows.retain(|(id, _)| !found.excused.contains(id));
            doubts.extend(found.doubts);
            class.warnings.extend(found.warnings);
        }
        excused.extend(found.excused);
    }

    let tests = is_whole.then(|| inputs::of_problems(course, problems)).transpose()?;
    let downloads = || inputs::of_work(homework, class, attempts.as_ref(), &excused);
    let inputs = tests.map(|problems| Inputs {
        problems,
        downloads: downloads(),
        marks: marks.hash(course),
    });
    let mut by_hand = ByHand::default();
    // A total is of all the problems, or of none.
    if problems.len() == course.problem_ids().len() {
        by_hand.rubric.clone_from(&homework.rubric);
    }
    if problems.is_empty() {
        by_hand.work = take_unjudged(class);
    }
    Ok(Homework {
        id: homework.id.clone(),
        definition: course.definition(),
        inputs,
        is_partial: !is_whole,
        lateness: Default::default(),
        excused,
        sheet,
        doubts,
        release: rules.release.clone(),
        by_hand,
    })
}
