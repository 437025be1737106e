//! When each student's work was due, and when it came, as far as the sources tell.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use rookery_course::{Assignment, Course, Stamp, Time};
use rookery_results::StudentId;
use rookery_results::gradebook::lateness::{LateRule, days_late};

use crate::delivery::Delivery;
use crate::people::{Fault, People};
use crate::sites::SiteSheet;

#[derive(Debug)]
pub struct Calendar {
    zone: TimeZone,
    /// Whether the course names that, which else is the machine's.
    is_zoned: bool,
    rule: LateRule,
    due: Option<Time>,
    /// Every deadline of their own that a student has been given.
    extensions: BTreeMap<StudentId, Vec<Time>>,
    /// Those for whom the site may have a later one than these, and of whom the teacher says nothing.
    disputed: BTreeSet<StudentId>,
    received: BTreeMap<StudentId, Time>,
    in_sheet: BTreeMap<StudentId, Stamp>,
    /// The last source that has their work from Moodle. The sheet's time is of that.
    last_download: BTreeMap<StudentId, usize>,
    /// Whether any work came through a site that keeps times.
    has_site: bool,
    /// Those of whom some work came past that site.
    bypassing: BTreeSet<StudentId>,
}

/// When a handing-in came.
#[derive(Clone, Debug)]
pub enum Came {
    /// The site says so, or there is no site.
    InTime,
    At(Time),
    /// Canvas says no more than that it was after the homework's own deadline.
    Late,
    Unknown(Untimed),
}

/// Why a time is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Untimed {
    Unreadable,
    NotInSheet,
    PastTheSite,
    /// The sheet has only that of later work, which came too late.
    Replaced,
}

impl Calendar {
    pub(crate) fn new(
        (course, homework): (&Course, &Assignment),
        people: &People,
        sheet: Option<&SiteSheet>,
        (deliveries, bypassing): (&[Arc<Delivery>], BTreeSet<StudentId>),
        faults: &mut Vec<Fault>,
    ) -> Self {
        let rows = || sheet.into_iter().flat_map(|sheet| &sheet.rows);
        let mut extensions = BTreeMap::<_, Vec<_>>::new();
        for (student, time) in people.each(&homework.extensions, faults) {
            extensions.entry(student).or_default().push(time.clone());
        }
        let received = people.each(&homework.received, faults).into_iter();
        let received: BTreeMap<_, _> =
            received.map(|(student, time)| (student, time.clone())).collect();
        let mut disputed = BTreeSet::new();
        for row in rows() {
            let own: Vec<_> =
                row.deadlines.iter().filter_map(|it| it.deadline(&homework.zone)).collect();
            let is_told =
                extensions.contains_key(&row.student) || received.contains_key(&row.student);
            if !is_told && (row.seems_in_time || own.len() < row.deadlines.len()) {
                disputed.insert(row.student.clone());
            }
            extensions.entry(row.student.clone()).or_default().extend(own);
        }
        let mut last_download = BTreeMap::new();
        for delivery in deliveries.iter().filter(|it| it.time == Stamp::InSheet) {
            last_download.extend(delivery.owners.iter().map(|id| (id.clone(), delivery.source)));
        }
        let calendar = Self {
            zone: homework.zone.clone(),
            is_zoned: course.settings().zone_name.is_some(),
            rule: homework.late,
            due: homework.due.clone(),
            extensions,
            disputed,
            received,
            in_sheet: rows().filter_map(|row| Some((row.student.clone(), row.time?))).collect(),
            has_site: deliveries.iter().any(|it| it.time != Stamp::Nothing),
            bypassing,
            last_download,
        };
        let placed = |fault| course.settings_file().error(homework.span.clone(), fault).to_string();
        faults.extend(calendar.fault(deliveries).map(|fault| placed(fault).into()));
        calendar
    }

    fn fault(&self, deliveries: &[Arc<Delivery>]) -> Option<&'static str> {
        let mut all = deliveries.iter().flat_map(|it| it.owners.iter().map(move |id| (id, it)));
        all.find_map(|(student, delivery)| {
            let Came::At(time) = self.came(student, delivery) else { return None };
            let mut deadlines = self.deadlines(student).peekable();
            if deadlines.peek().is_none() {
                let fault = "there is no deadline to hold the times of the work to; set `due`";
                return (self.rule != LateRule::default()).then_some(fault);
            }
            let fault = "some times have an offset and some have none, so lateness would depend on \
                         this machine; set `time_zone`, such as \"Asia/Shanghai\", at the top of the file";
            (!self.is_zoned && deadlines.any(|it| it.has_offset != time.has_offset)).then_some(fault)
        })
    }

    /// Whether no source says when any work came, so that all of it is in time.
    pub fn is_empty(&self) -> bool {
        !self.has_site && self.received.is_empty() && self.in_sheet.is_empty()
    }

    /// The homework's comes last.
    fn deadlines(&self, student: &StudentId) -> impl Iterator<Item = &Time> {
        self.extensions.get(student).into_iter().flatten().chain(&self.due)
    }

    /// The latest that they have been given.
    pub fn deadline(&self, student: &StudentId) -> Option<&Time> {
        self.deadlines(student).max_by_key(|it| &it.at)
    }

    /// Whether their deadline is later than the homework's.
    pub fn is_extended(&self, student: &StudentId) -> bool {
        self.deadline(student).map(|it| &it.at) > self.due.as_ref().map(|it| &it.at)
    }

    /// Whether the site may have a later deadline for them than is known here.
    pub fn is_disputed(&self, student: &StudentId) -> bool {
        self.disputed.contains(student)
    }

    /// The teacher's word on when their work came.
    pub fn received(&self, student: &StudentId) -> Option<&Time> {
        self.received.get(student)
    }

    pub fn came(&self, student: &StudentId, delivery: &Delivery) -> Came {
        let in_sheet = self.in_sheet.get(student).copied();
        let stamp = match delivery.time {
            Stamp::InSheet => in_sheet.unwrap_or(Stamp::InSheet),
            Stamp::Nothing if !self.has_site => in_sheet.unwrap_or(Stamp::Nothing),
            own => own,
        };
        let told = match stamp {
            Stamp::Nothing if self.has_site => Came::Unknown(Untimed::PastTheSite),
            Stamp::Nothing | Stamp::IsLate(false) => Came::InTime,
            Stamp::IsLate(true) => Came::Late,
            Stamp::InSheet => Came::Unknown(Untimed::NotInSheet),
            _ => stamp.time(&self.zone).map_or(Came::Unknown(Untimed::Unreadable), Came::At),
        };
        // Beside an e-mail, the teacher's time is that of the e-mail.
        let is_beside = delivery.time != Stamp::Nothing && self.bypassing.contains(student);
        let is_older = delivery.time == Stamp::InSheet
            && self.last_download.get(student) > Some(&delivery.source);
        match (&told, self.received(student)) {
            (Came::InTime | Came::At(_), Some(_)) if is_beside => told,
            (Came::Late, Some(time))
                if is_beside && self.due.as_ref().is_some_and(|due| time.at <= due.at) =>
            {
                told
            }
            (_, Some(time)) => Came::At(time.clone()),
            (Came::At(time), None)
                if is_older && self.rule.is_past(self.days_late(student, time)) =>
            {
                Came::Unknown(Untimed::Replaced)
            }
            _ => told,
        }
    }

    /// The time of work that came to a server whose clock had this `offset`. Where their deadline
    /// is in no zone, it is one on that clock.
    pub fn time_of(&self, student: &StudentId, at: Timestamp, offset: Offset) -> Time {
        let is_floating = !self.is_zoned && self.deadline(student).is_some_and(|it| !it.has_offset);
        let is_elsewhere = is_floating && self.zone.to_offset(at) != offset;
        let on_its_clock =
            is_elsewhere.then(|| Stamp::Clock(offset.to_datetime(at)).time(&self.zone));
        on_its_clock.flatten().unwrap_or_else(|| Time {
            at: at.to_zoned_datetime(self.zone.clone()),
            has_offset: true,
        })
    }

    /// Whether there is a deadline, and it has passed with every extension.
    pub fn is_over(&self, now: Timestamp) -> bool {
        let mut all = self.extensions.values().flatten().chain(&self.due);
        self.due.is_some() && all.all(|deadline| days_late(&deadline.at, now) > 0)
    }

    /// The started days from their deadline to this time.
    pub fn days_late(&self, student: &StudentId, time: &Time) -> u32 {
        self.deadline(student).map_or(0, |deadline| {
            // The machine's own changes of the clock must have no say.
            let is_zoneless = !self.is_zoned && deadline.has_offset;
            let zone = if is_zoneless { TimeZone::UTC } else { self.zone.clone() };
            days_late(&deadline.at.with_time_zone(zone), time.at.timestamp())
        })
    }

    /// Whether it surely came after `max_days`.
    pub fn is_too_late(&self, student: &StudentId, delivery: &Delivery) -> bool {
        self.rule.max_days.is_some()
            && !self.is_disputed(student)
            && match self.came(student, delivery) {
                Came::At(time) => self.rule.is_past(self.days_late(student, &time)),
                Came::Late => self.rule.is_past(1) && !self.is_extended(student),
                Came::InTime | Came::Unknown(_) => false,
            }
    }
}
