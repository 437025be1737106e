//! How late each student's work is, what that costs, and where that is in doubt.

use std::collections::{BTreeMap, HashMap, HashSet};

use rookery_class::{Calendar, Came, Class, Delivery, Submission, Untimed};
use rookery_course::{Assignment, Time};
use rookery_results::{Doubt, DoubtKind, Instead, Lateness, Override, StudentId};

/// For each student of the class.
pub(crate) fn lateness(
    homework: &Assignment,
    (class, calendar): (&Class, &Calendar),
    overrides: &[Override],
    doubts: &mut Vec<Doubt>,
) -> BTreeMap<StudentId, Lateness> {
    let mut stood_in_for = HashMap::<_, Vec<&Delivery>>::new();
    // An override may stand for a file that could not be graded, and that may be late too.
    for Override { student, problem, .. } in overrides {
        if problem.as_ref().is_some_and(|problem| class.program(student, problem).is_none()) {
            stood_in_for.insert(student, Vec::new());
        }
    }
    // So may a mark by hand.
    let unjudged = class.students.iter().filter(|it| class.work_of(&it.id).is_empty());
    stood_in_for
        .extend(unjudged.filter(|_| !homework.rubric.is_empty()).map(|it| (&it.id, Vec::new())));
    for delivery in &class.deliveries {
        for owner in &delivery.owners {
            stood_in_for.get_mut(owner).into_iter().for_each(|own| own.push(delivery));
        }
    }
    let replaced: HashSet<_> = class
        .skipped
        .iter()
        .filter_map(|it| it.student.as_ref().zip(it.problem.as_ref()))
        .collect();
    let each = class.students.iter().map(|student| {
        let id = &student.id;
        let files = class.work_of(id).iter().flat_map(|it| &it.program.files);
        let mut counted: Vec<_> = files.map(|file| &*file.delivery).collect();
        counted.extend(stood_in_for.get(id).into_iter().flatten());
        if !counted.iter().all(|it| calendar.is_too_late(id, it)) {
            counted.retain(|it| !calendar.is_too_late(id, it));
        }
        let mut came: Vec<_> = counted.iter().map(|it| calendar.came(id, it)).collect();
        came.extend(calendar.received(id).filter(|_| counted.is_empty()).cloned().map(Came::At));
        let lateness = weigh(homework, calendar, id, &came);
        if let Some(mut doubt) = doubt(homework, calendar, id, &came, &lateness) {
            // If it came too late, the work that it replaces counts.
            let is_unknown = |it: &&Submission| {
                matches!(
                    calendar.came(id, &it.program.main().delivery),
                    Came::Late | Came::Unknown(_)
                )
            };
            let open = class.work_of(id).iter().filter(is_unknown);
            let open = open.filter(|it| {
                homework.late.max_days.is_some() && replaced.contains(&(id, &it.problem))
            });
            doubt.instead.extend(open.map(|it| Instead::more(&it.problem)));
            doubts.push(doubt);
        }
        (id.clone(), lateness)
    });
    each.collect()
}

/// For one student, whose work that counts `came` at these times.
pub(crate) fn lateness_of(
    homework: &Assignment,
    calendar: &Calendar,
    id: &StudentId,
    came: &[Came],
    doubts: &mut Vec<Doubt>,
) -> Lateness {
    let lateness = weigh(homework, calendar, id, came);
    doubts.extend(doubt(homework, calendar, id, came, &lateness));
    lateness
}

/// By what is sure. A time that is past the deadline says more than a site's mere `LATE`.
fn weigh(homework: &Assignment, calendar: &Calendar, id: &StudentId, came: &[Came]) -> Lateness {
    let times =
        came.iter().filter_map(|it| if let Came::At(time) = it { Some(time) } else { None });
    let received = times.max_by_key(|time| &time.at);
    let (days, is_extended) =
        (received.map_or(0, |time| calendar.days_late(id, time)), calendar.is_extended(id));
    let is_undated = days == 0 && !is_extended && came.iter().any(|it| matches!(it, Came::Late));
    let days = (!is_undated).then_some(days);
    let written = |time: &Time| time.at.strftime("%FT%T%:z").to_string();
    Lateness {
        received: received.filter(|_| !is_undated).map(written),
        deadline: calendar.deadline(id).map(written),
        is_extended,
        days,
        penalty: match homework.late.range() {
            [least, most] if is_undated && least == most => most,
            _ => homework.late.penalty(days),
        },
    }
}

fn doubt(
    homework: &Assignment,
    calendar: &Calendar,
    id: &StudentId,
    came: &[Came],
    judged: &Lateness,
) -> Option<Doubt> {
    let [_, most] = homework.late.range();
    let unknown = came.iter().find_map(|it| match it {
        Came::InTime | Came::At(_) => None,
        Came::Late if judged.is_extended => Some((
            "Canvas says that the work is late, but not whether it is within the extension",
            "",
        )),
        Came::Late => Some(("Canvas says that the work is late, but not how late", "")),
        Came::Unknown(Untimed::PastTheSite) => {
            Some(("some of the work did not come through the site, so its time is unknown", ""))
        }
        Came::Unknown(Untimed::Replaced) => Some((
            "their last work came after `max_days`, and the sheet has no time for the one before",
            "",
        )),
        Came::Unknown(Untimed::Unreadable) => {
            Some(("the site's time of the work cannot be read", "export in English"))
        }
        Came::Unknown(Untimed::NotInSheet) if homework.sheet.is_none() => Some((
            "Moodle keeps the time of the work in its worksheet",
            "name that as the homework's `sheet`",
        )),
        Came::Unknown(Untimed::NotInSheet) => {
            Some(("the sheet has no time for the work", "export the sheet again"))
        }
    });
    let (text, or, key, penalty) = match unknown.filter(|_| judged.penalty < most) {
        Some((text, or)) => (text, or, "received", most),
        None if judged.penalty > 0.0 && calendar.is_disputed(id) => (
            "the work is late by `due`, but the site seems to have a later deadline for it",
            "mend `due` or `time_zone`",
            "extensions",
            0.0,
        ),
        None => return None,
    };
    let lead = if or.is_empty() {
        "Give the time".to_owned()
    } else {
        format!("Either {or}, or give the time")
    };
    let entry = format!("{} = YYYY-MM-DDThh:mm:00", toml::Value::from(id.as_str()));
    // A table in braces cannot be added to from another line.
    let table = if key == "received" { &homework.received } else { &homework.extensions };
    let cure = if key == "received" && calendar.received(id).is_some() {
        "Their `received` is the time of the work that did not come through the site. If the site's was no later, release the mark; else write an override".to_owned()
    } else if table.is_empty() {
        format!("{lead}, under [assignments.{}]:\n{key}.{entry}", homework.id)
    } else {
        format!("{lead}, as one more entry of the homework's `{key}`:\n{entry}")
    };
    let instead = vec![Instead::Penalty(penalty)];
    Some(Doubt { student: id.clone(), kind: DoubtKind::Time, text: text.into(), cure, instead })
}
