//! When each student's work came, and what that costs.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::{Timestamp, ZonedDateTime};
use rookery_class::{Class, Submission};
use rookery_course::{Assignment, Course, Stamp};
use rookery_results::gradebook::lateness::days_late;
use rookery_results::{Lateness, Override, Student, StudentId};

/// For each student, what the sites say of when their files came.
type Stamps<'a> = BTreeMap<&'a StudentId, Vec<Stamp>>;

/// Those of the files that count.
fn stamps<'a>(course: &'a Course, class: &'a Class) -> Stamps<'a> {
    let (mut stamps, mut graded) = (Stamps::new(), HashSet::new());
    for Submission { student, problem, program } in &class.submissions {
        stamps.entry(student).or_default().extend(program.files.iter().map(|it| it.delivery.time));
        graded.insert((student, problem));
    }
    // An override may stand for a file that could not be graded, and that may be late too.
    for Override { student, problem, .. } in &course.settings().overrides {
        if !graded.contains(&(student, problem)) {
            let own = class.deliveries.iter().filter(|it| it.owners.contains(student));
            stamps.entry(student).or_default().extend(own.map(|it| it.time));
        }
    }
    for (student, time) in class.sheet.iter().flat_map(|site| &site.times) {
        stamps.entry(student).and_modify(|own| own.push(*time));
    }
    stamps
}

/// For each student of the class.
pub(super) fn of(
    course: &Course,
    assignment: &Assignment,
    class: &Class,
    excused: &BTreeSet<StudentId>,
    warnings: &mut Vec<String>,
) -> BTreeMap<StudentId, Lateness> {
    let (people, stamps) = (class.people(course), stamps(course, class));
    let extensions: BTreeMap<_, _> =
        people.each(&assignment.extensions, warnings).into_iter().collect();
    let received: BTreeMap<_, _> =
        people.each(&assignment.received, warnings).into_iter().collect();

    let (mut lateness, mut unreadable, mut untimed) = (BTreeMap::new(), Vec::new(), Vec::new());
    let (mut not_in_sheet, mut forfeited) = (Vec::new(), Vec::new());
    for Student { id, .. } in &class.students {
        let own = match received.get(id) {
            Some(&&time) => &[Stamp::Instant(time)][..],
            None => stamps.get(id).map_or(&[][..], Vec::as_slice),
        };
        unreadable.extend(own.contains(&Stamp::Unreadable).then_some(id.as_str()));
        untimed.extend(own.contains(&Stamp::Nothing).then_some(id.as_str()));
        let is_awaited = own.contains(&Stamp::InSheet) && !own.iter().any(|it| it.tells());
        not_in_sheet.extend((is_awaited && !excused.contains(id)).then_some(id.as_str()));
        let cost = |stamps: &[Stamp]| weigh(assignment, stamps, extensions.get(id).copied());
        let answers = class.answers.iter().filter(|(student, _)| student == id);
        let mut told = answers.map(|(_, delivery)| delivery.time).filter(|it| it.tells());
        let own = cost(own);
        let is_forfeited = own.penalty >= 100.0
            && !received.contains_key(id)
            && told.any(|stamp| cost(&[stamp]).penalty < 100.0);
        forfeited.extend(is_forfeited.then_some(id.as_str()));
        lateness.insert(id.clone(), own);
    }
    let undated: Vec<_> =
        lateness.iter().filter(|it| it.1.days.is_none()).map(|it| it.0.as_str()).collect();
    let site_tells = stamps.values().flatten().any(|it| it.tells());
    let is_stale = (site_tells || class.sheet.is_some()) && !not_in_sheet.is_empty();
    let is_told = site_tells || is_stale || !received.is_empty();
    let is_timed = assignment.due.is_none() && lateness.values().any(|it| it.received.is_some());
    let (rule, cure) = (assignment.late, "give their times under `received`");
    let doubts = [
        (rule.counts_days() && !undated.is_empty()).then(|| {
            format!("the site says only that these are late, so they lose `flat` and no more: {}; {cure}", undated.join(", "))
        }),
        (!unreadable.is_empty()).then(|| {
            format!("the site's times cannot be read for {}, so they count as in time; export in English, or {cure}", unreadable.join(", "))
        }),
        (site_tells && !untimed.is_empty()).then(|| {
            format!("some work of {} did not come through the site, so its time is unknown and adds no penalty; {cure}", untimed.join(", "))
        }),
        is_stale.then(|| {
            format!("the sheet has no time for the work of {}, so it counts as in time; export the sheet again, or {cure}", not_in_sheet.join(", "))
        }),
        (!forfeited.is_empty()).then(|| {
            format!("late files cost {} the whole mark, though others of theirs came sooner; to grade those, take the late ones out of the download, or {cure}", forfeited.join(", "))
        }),
        (!is_told && !stamps.is_empty()).then(|| {
            "nothing tells when any work came, so none counts as late; name the site's `sheet`, or list late work under `received`".to_owned()
        }),
        is_timed.then(|| "there is no deadline to hold the site's times to; set `due`".to_owned()),
    ];
    if rule != Default::default() {
        let placed =
            |doubt| course.settings_file().error(assignment.span.clone(), doubt).to_string();
        warnings.extend(doubts.into_iter().flatten().map(placed));
    }
    lateness
}

/// A time that is past the deadline says more than a site's mere `LATE`, and an extension lifts that.
fn weigh(assignment: &Assignment, stamps: &[Stamp], extension: Option<&ZonedDateTime>) -> Lateness {
    let (zone, deadline) = (&assignment.zone, extension.or(assignment.due.as_ref()));
    let received = stamps.iter().filter_map(|stamp| stamp.instant(zone)).max();
    let days = deadline.zip(received).map_or(0, |(deadline, time)| days_late(deadline, time));
    let is_undated = days == 0 && extension.is_none() && stamps.contains(&Stamp::IsLate(true));
    let days = (!is_undated).then_some(days);
    let written =
        |time: Timestamp| time.to_zoned_datetime(zone.clone()).strftime("%FT%T%:z").to_string();
    Lateness {
        received: received.filter(|_| !is_undated).map(written),
        deadline: deadline.map(|deadline| written(deadline.timestamp())),
        is_extended: extension.is_some(),
        days,
        penalty: assignment.late.penalty(days),
    }
}
