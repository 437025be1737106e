//! The keys of `course.toml` that are about the server.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use rookery_files::Error;
use serde::Deserialize;
use toml::Spanned;

use crate::TomlFile;
use crate::times::{Stamp, Time};

/// How the server takes a homework.
#[derive(Clone, Debug)]
pub struct Serving {
    /// Students see it from then on, and never without this.
    pub opens: Option<Time>,
    /// How many each student has for each problem.
    pub attempts: Option<u32>,
    pub counts: Counts,
    pub reveal: Reveal,
    /// Whether students see a ranking.
    pub standings: bool,
    /// Whether they see their marks by hand.
    pub is_published: bool,
}

/// Which of a student's attempts make the mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    /// Those that they would have had by stopping at the best moment.
    #[default]
    Best,
    Last,
}

/// What students learn of secret tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    #[default]
    Verdicts,
    /// Until the deadline and every extension have passed.
    Nothing,
}

/// A date alone means the start of that day.
pub(super) fn opening(text: &str, zone: &TimeZone) -> Option<Time> {
    let date = text.parse::<Date>().ok().filter(|_| !text.contains(':'));
    date.map_or_else(|| Stamp::of(text), |date| Stamp::Clock(date.at(0, 0, 0, 0))).time(zone)
}

pub(super) fn attempts(file: &TomlFile, given: Spanned<u32>) -> Result<u32, Error> {
    match *given.get_ref() {
        0 => Err(file.error(given.span(), "allow at least 1; for no limit, drop `attempts`")),
        count => Ok(count),
    }
}

pub(super) fn staff(
    file: &TomlFile,
    listed: Option<Spanned<Vec<String>>>,
) -> Result<Vec<String>, Error> {
    let Some(listed) = listed else { return Ok(vec!["teacher".into()]) };
    let ids: Vec<_> = listed.get_ref().iter().map(|id| id.trim().to_owned()).collect();
    if ids.is_empty() || ids.iter().any(String::is_empty) {
        let form = "give each of the staff an ID, as in `staff = [\"teacher\", \"ta-1\"]`";
        return Err(file.error(listed.span(), form));
    }
    Ok(ids)
}
