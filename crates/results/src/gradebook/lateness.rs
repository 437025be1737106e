//! How late work is, and what that costs.

use jiff::{Span, Timestamp, Unit, ZonedDateTime};
use serde::{Deserialize, Serialize};

use crate::{Message, words};

/// The `late` key of a homework. The figures are per cent of the mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LateRule {
    /// For being late at all.
    pub flat: f64,
    /// For each started day, on top of that.
    pub per_day: f64,
    /// Later work earns nothing.
    pub max_days: Option<u32>,
}

impl LateRule {
    /// From 0 to 100. `days` is `None` for work that is late by an unknown time.
    pub fn penalty(self, days: Option<u32>) -> f64 {
        match days {
            Some(0) => 0.0,
            None => self.flat,
            Some(days) if self.is_past(days) => 100.0,
            Some(days) => (self.flat + self.per_day * f64::from(days)).min(100.0),
        }
    }

    /// The least and the most that late work can lose.
    pub fn range(self) -> [f64; 2] {
        [1, u32::MAX].map(|days| self.penalty(Some(days)))
    }

    /// Whether work that is this late is set aside.
    pub fn is_past(self, days: u32) -> bool {
        self.max_days.is_some_and(|most| days > most)
    }

    /// Whether it matters how late the work is.
    pub fn counts_days(self) -> bool {
        self.per_day > 0.0 || self.max_days.is_some()
    }
}

/// The started days from the deadline to `received`.
///
/// All of the deadline's minute is in time, since that is what a site shows. A day ends at the
/// deadline's time on the clock, so it has 23 or 25 hours when the clocks change.
pub fn days_late(deadline: &ZonedDateTime, received: Timestamp) -> u32 {
    let minute = Timestamp::from_second(received.as_second().div_euclid(60) * 60);
    let received = minute.unwrap_or(received).to_zoned_datetime(deadline.time_zone().clone());
    if received <= *deadline {
        return 0;
    }
    let whole = deadline.until((Unit::Day, &received)).map_or(i32::MAX, |span| span.get_days());
    let end = Span::new().try_days(whole).and_then(|days| deadline.checked_add(days));
    whole.unsigned_abs() + u32::from(end.is_ok_and(|end| end < received))
}

/// Nothing for work that is in time.
pub fn late_by(days: u32) -> Option<Message> {
    match days {
        0 => None,
        1 => Some(words::one_day_late()),
        days => Some(words::days_late(days)),
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::DateTime;

    use super::*;

    #[test]
    fn a_started_day_counts_by_the_clock_on_the_wall() {
        let at = |text: &str| text.parse::<DateTime>().unwrap().in_tz("America/New_York").unwrap();
        for (deadline, received, days) in [
            ("2026-09-21T23:59", "2026-09-01T00:00", 0),
            ("2026-09-21T23:59", "2026-09-21T23:59:59", 0),
            ("2026-09-21T23:59", "2026-09-22T00:00", 1),
            ("2026-09-21T23:59", "2026-09-22T23:59:30", 1),
            ("2026-09-21T23:59", "2026-09-23T00:00", 2),
            // The first of November has 25 hours there, and the eighth of March 23.
            ("2026-10-31T23:59", "2026-11-01T23:59", 1),
            ("2026-10-31T23:59", "2026-11-02T00:00", 2),
            ("2026-03-07T23:59", "2026-03-08T23:59", 1),
            ("2026-03-07T23:59", "2026-03-09T00:00", 2),
        ] {
            assert_eq!(days_late(&at(deadline), at(received).timestamp()), days, "{received}");
        }
    }

    #[test]
    fn the_penalty_grows_by_the_day_up_to_everything() {
        let rule = LateRule { flat: 5.0, per_day: 10.0, max_days: Some(3) };
        let days = [Some(0), None, Some(1), Some(3), Some(4)];
        assert_eq!(days.map(|days| rule.penalty(days)), [0.0, 5.0, 15.0, 35.0, 100.0]);
        assert_eq!(LateRule { max_days: None, ..rule }.penalty(Some(11)), 100.0);
    }
}
