//! How a student stands in a homework, in words and columns: the time, the deadline, the penalty
//! and the points.

use rookery_results::gradebook::lateness::late_by;
use rookery_results::gradebook::{Gradebook, PartState, Row, Score};
use rookery_results::{DoubtKind, Lateness, Locale, Message, Results, words};

use crate::show;

/// A column that a homework adds to a table of the class.
#[derive(Clone, Copy)]
pub(crate) enum Extra<'a> {
    /// The part of the rubric that has this place and name.
    Part(usize, &'a str),
    Judged,
    Received,
    Deadline,
    Penalty,
    Points,
}

impl<'a> Extra<'a> {
    /// Those that have something to say of this class.
    pub(crate) fn all(gradebook: &Gradebook<'a>) -> Vec<Self> {
        let any = |test: fn(&Lateness) -> bool| {
            gradebook.rows.iter().filter_map(|row| row.lateness).any(test)
        };
        let can_be_late = any(|it| it.deadline.is_some() || it.days != Some(0));
        let columns = [
            (Self::Judged, can_be_late),
            (Self::Received, any(|it| it.received.is_some() || it.days.is_none())),
            (Self::Deadline, any(|it| it.deadline.is_some())),
            (Self::Penalty, can_be_late),
            (Self::Points, any(|_| true)),
        ];
        let parts = gradebook.rows.iter().take(1).flat_map(|row| &row.parts).enumerate();
        let parts = parts.map(|(at, it)| Self::Part(at, it.part.name.as_str()));
        parts
            .chain(columns.into_iter().filter_map(|(column, is_used)| is_used.then_some(column)))
            .collect()
    }

    pub(crate) fn heading(self) -> &'a str {
        match self {
            Self::Part(_, name) => name,
            Self::Judged => "Judged",
            Self::Received => "Received",
            Self::Deadline => "Deadline",
            Self::Penalty => "Penalty",
            Self::Points => "Points",
        }
    }

    pub(crate) fn cell(self, row: &Row) -> String {
        let Some(late) = row.lateness else { return String::new() };
        let text = match self {
            Self::Part(at, _) => Some(match row.parts[at].state {
                PartState::Disputed => "disputed".into(),
                _ => row.parts[at].earned().map_or("unmarked".into(), |it| it.to_string()),
            }),
            Self::Judged => row.before_penalty.map(|score| score.to_string()),
            Self::Received if late.days.is_none() => Some("LATE".into()),
            Self::Received => late.received.as_deref().map(clock),
            Self::Deadline => late.deadline.as_deref().map(clock),
            Self::Penalty if row.held.iter().any(|it| it.kind == DoubtKind::Time) => {
                Some("unknown".into())
            }
            Self::Penalty => (late.days != Some(0) && row.overridden.is_none())
                .then(|| format!("{}%", percent(late))),
            Self::Points if !row.held.is_empty() => {
                Some(row.as_judged.map_or("held".into(), |points| format!("held ({points})")))
            }
            Self::Points if row.is_excused => Some("excused".into()),
            Self::Points if row.overridden.is_some() => {
                row.points.map(|points| format!("{points}*"))
            }
            Self::Points => row.points.map(|points| points.to_string()),
        };
        text.unwrap_or_default()
    }

    /// A number by which the cells sort; nothing for an empty one.
    pub(crate) fn rank(self, row: &Row) -> String {
        self.cell(row).replace(|c: char| !c.is_ascii_digit() && c != '.', "")
    }
}

/// The homework's points, without the noise of adding fractions.
pub(crate) fn worth(points: f64) -> f64 {
    Score::exact(points).value
}

fn percent(late: &Lateness) -> f64 {
    worth(late.penalty)
}

/// `2026-09-21 23:59` for `2026-09-21T23:59:00+08:00`.
fn clock(time: &str) -> String {
    time.get(..16).unwrap_or(time).replace('T', " ")
}

/// Such as `45 of 50 points`; nothing outside a homework, or without a total.
pub(crate) fn points(results: &Results, row: &Row) -> Option<Message> {
    Some(words::points_of(row.points?, worth(results.points())))
}

/// When the work came and what that costs, as a sentence to its student.
pub(crate) fn sentence(row: &Row, locale: Locale) -> Option<String> {
    let late = row.lateness?;
    if row.is_excused {
        return Some(locale.say(words::excused()));
    } else if !row.held.is_empty() {
        return Some(locale.say(words::held()));
    } else if let Some(reason) = row.overridden {
        let set = words::total_set();
        return Some(locale.say(if reason.is_empty() { set } else { words::because(set, reason) }));
    }
    let deadline = if late.is_extended { words::extended_deadline } else { words::deadline };
    let parts = [
        late.deadline.as_deref().map(clock).map(deadline),
        late.received.as_ref().map(|time| words::received(clock(time))),
        late.days.map_or(Some(words::marked_late()), late_by),
        match (late.days, percent(late)) {
            (Some(0), _) => None,
            (_, 0.0) => Some(words::no_penalty()),
            (_, penalty) => row.before_penalty.map(|it| words::penalty(it, penalty)),
        },
    ];
    let parts: Vec<_> = parts.into_iter().flatten().map(|part| locale.say(part)).collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// For programs: each fact by its name, with times as in JSON. One that is unknown is empty.
pub(crate) fn fields(row: &Row) -> [(&'static str, String); 6] {
    let late = row.lateness;
    [
        ("before_penalty", show::or_blank(row.before_penalty.map(|score| score.value))),
        ("received", late.and_then(|it| it.received.clone()).unwrap_or_default()),
        ("deadline", late.and_then(|it| it.deadline.clone()).unwrap_or_default()),
        ("late_days", show::or_blank(late.and_then(|it| it.days))),
        ("penalty", show::or_blank(late.map(percent))),
        ("points", show::or_blank(row.points)),
    ]
}
