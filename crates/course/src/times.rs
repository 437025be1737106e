//! Times as sites and teachers write them.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

/// As they stand in a date: in English, and then in German, French, Spanish, Portuguese, Italian,
/// Dutch and Russian where those differ.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero janeiro gennaio januari января",
    "february februar février febrero fevereiro febbraio februari февраля",
    "march märz mars marzo março maart марта",
    "april avril abril aprile апреля",
    "may mai mayo maio maggio mei мая",
    "june juni juin junio junho giugno июня",
    "july juli juillet julio julho luglio июля",
    "august août agosto augustus августа",
    "september septembre septiembre setembro settembre сентября",
    "october oktober octobre octubre outubro ottobre октября",
    "november novembre noviembre novembro ноября",
    "december dezember décembre diciembre dezembro dicembre декабря",
];

/// A time that has been placed in the course's zone.
#[derive(Clone, Debug)]
pub struct Time {
    pub at: ZonedDateTime,
    /// Whether it was written with an offset, and so is the same moment in any zone.
    pub has_offset: bool,
}

/// What a site says of when a file was handed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stamp {
    #[default]
    Nothing,
    /// Moodle has the time in its worksheet, not in the download.
    InSheet,
    /// Canvas says only whether it was late.
    IsLate(bool),
    /// A time in the course's zone.
    Clock(DateTime),
    Instant(Timestamp),
    /// It gives a time, in a form that is not known.
    Unreadable,
}

impl Stamp {
    /// From a site's words: see [`spoken`].
    pub fn of(text: &str) -> Self {
        let instant = text.replace(" Z", "Z").replace(" +", "+").replace(" -", "-").parse();
        let clock = || spoken(text).map_or(Self::Unreadable, Self::Clock);
        instant.map_or_else(|_| clock(), Self::Instant)
    }

    /// Of a time that the clock shows twice, the first.
    pub fn time(self, zone: &TimeZone) -> Option<Time> {
        let at = match self {
            Self::Clock(time) => zone.to_zoned_datetime(time).ok()?,
            Self::Instant(instant) => instant.to_zoned_datetime(zone.clone()),
            Self::Nothing | Self::InSheet | Self::IsLate(_) | Self::Unreadable => return None,
        };
        Some(Time { at, has_offset: matches!(self, Self::Instant(_)) })
    }

    /// Of a time that the clock shows twice, the second.
    pub fn deadline(self, zone: &TimeZone) -> Option<Time> {
        let Self::Clock(time) = self else { return self.time(zone) };
        Some(Time { at: zone.to_ambiguous_zoned_datetime(time).later().ok()?, has_offset: false })
    }
}

/// A time with its month in words, such as `Mar 29, 2018 1205 PM` or `Thursday, 9 February 2023,
/// 8:52 AM`; or with the year first, as in `2023年2月9日 08:52`. `9/2/2023` is ambiguous.
pub fn spoken(text: &str) -> Option<DateTime> {
    let text =
        text.to_lowercase().replace(".m.", "m").replace(". m.", "m").replace(".\u{a0}m.", "m");
    let words: Vec<_> = text.split(|c: char| !c.is_alphabetic()).collect();
    let months = months_in(&words);
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let numbers: Vec<i16> = numbers.map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let (year, month, day, clock) = match (&months[..], &numbers[..]) {
        (&[month], &[day, year @ 1000..=9999, ref clock @ ..])
        | ([], &[year @ 1000..=9999, month, day, ref clock @ ..]) => (year, month, day, clock),
        _ => return None,
    };
    let (hour, minute, second) = match *clock {
        [both] => (both / 100, both % 100, 0),
        [hour, minute] => (hour, minute, 0),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let has = |latin: &str, others: &[&str]| {
        words.contains(&latin) || others.iter().any(|it| text.contains(it))
    };
    let is_morning = has("am", &["上午", "凌晨", "早上", "清晨", "午前", "오전"]);
    let hour = match (is_morning, has("pm", &["下午", "中午", "晚上", "傍晚", "午後", "오후"]))
    {
        (false, false) => hour,
        (_, is_afternoon) => hour % 12 + if is_afternoon { 12 } else { 0 },
    };
    let [month, day, hour, minute, second] =
        [month, day, hour, minute, second].map(|it| it.try_into().unwrap_or(-1));
    DateTime::new(year, month, day, hour, minute, second, 0).ok()
}

/// A deadline in `course.toml`. A date alone means the end of that day.
pub fn deadline(text: &str, zone: &TimeZone) -> Option<Time> {
    let date = text.parse::<Date>().ok().filter(|_| !text.contains(':'));
    date.map_or_else(|| Stamp::of(text), |date| Stamp::Clock(date.at(23, 59, 0, 0))).deadline(zone)
}

/// The name of this machine's zone, if it has one.
pub fn machines_zone() -> Option<String> {
    let zone = TimeZone::system();
    let is_utc = zone.to_fixed_offset().is_ok_and(|offset| offset.is_zero());
    zone.iana_name().or(is_utc.then_some("UTC")).map(str::to_owned)
}

/// The months whose names are among these words. Only an English one may be cut short.
fn months_in(words: &[&str]) -> Vec<i16> {
    let those = |is_it: &dyn Fn(&str, &str) -> bool| -> Vec<i16> {
        let is_named = |names: &str| words.iter().any(|word| is_it(names, word));
        (1..).zip(MONTHS).filter(|it| is_named(it.1)).map(|it| it.0).collect()
    };
    let whole = those(&|names, word| names.split(' ').any(|name| name == word));
    if whole.is_empty() {
        those(&|names, word| {
            word.len() >= 3 && names.split(' ').take(1).any(|name| name.starts_with(word))
        })
    } else {
        whole
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_what_is_sure_and_nothing_else() {
        for (text, expected) in [
            ("Jan 1, 2026 1205 AM", "2026-01-01T00:05:00"),
            ("Jan 1, 2026 905 AM", "2026-01-01T09:05:00"),
            ("Jan. 1, 2026 200 p.m.", "2026-01-01T14:00:00"),
            ("1 January 2026 13_30", "2026-01-01T13:30:00"),
            ("Thursday, 9 February 2023, 12:52 PM", "2023-02-09T12:52:00"),
            ("Monday, September 21, 2026, 11:59\u{202f}PM", "2026-09-21T23:59:00"),
            ("2023年02月9日 星期四 下午 8:52", "2023-02-09T20:52:00"),
            ("2026년 9월 21일 월요일, 오후 11:30", "2026-09-21T23:30:00"),
            ("2026-09-21-23-59-07", "2026-09-21T23:59:07"),
            ("mardi 9 février 2023, 08:52", "2023-02-09T08:52:00"),
            ("Mittwoch, 21. Oktober 2026, 19:30", "2026-10-21T19:30:00"),
            ("martes, 3 de noviembre de 2026, 7:05 p. m.", "2026-11-03T19:05:00"),
            ("tiistai, 3. marraskuuta 2026, 19.05", ""),
            ("9/2/2023 8:52", ""),
            ("Feb 30, 2026 100 AM", ""),
        ] {
            let read = super::spoken(text).map(|time| time.to_string());
            assert_eq!(read.unwrap_or_default(), expected, "{text}");
        }
    }
}
