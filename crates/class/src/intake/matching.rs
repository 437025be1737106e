//! Which row of the roster one name in a download stands for.
//!
//! An exact ID or login beats everything. Whatever else fits several rows matches none of them.

use crate::roster::{Roster, Rows, key};
use crate::sites::{Handle, Kind};

/// Below this many digits, a site's own number may well be someone else's ID by chance.
const TELLING_DIGITS: usize = 5;

/// A name, with the number of the part of a download in which it stands.
pub(super) type Sighting<'a> = (usize, Handle<'a>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Match {
    One(usize, Trust),
    /// The work is that of all these.
    Group(Rows),
    /// The rows that it could be: none, or too many.
    Unclear(Rows),
    /// Canvas's own student for trying a course out.
    TestStudent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// It fits this row alone, but something in it is off. The teacher is told.
    Doubtful,
    /// By a name, or a number within a longer text.
    Loose,
    Exact,
}

impl Match {
    fn of(rows: Rows, trust: Trust) -> Self {
        match rows.first() {
            Some(&row) if rows.len() == 1 => Self::One(row, trust),
            _ => Self::Unclear(rows),
        }
    }

    fn at_most(self, most: Trust) -> Self {
        if let Self::One(row, trust) = self { Self::One(row, trust.min(most)) } else { self }
    }

    fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self == Self::Unclear(Rows::new()) { other() } else { self }
    }
}

pub(super) fn look_up(roster: &Roster, handle: Handle) -> Match {
    // This is how a teacher tells namesakes apart.
    let both = handle.numbered_id().map(|id| roster.exactly(&id)).unwrap_or_default();
    let name = handle.name;
    Match::of(both, Trust::Exact).or_else(|| match handle.kind {
        Kind::Typed | Kind::Login => typed(roster, name),
        Kind::Anonymous => Match::of(roster.exactly(name), Trust::Exact),
        Kind::School { number, email } => school(roster, name, number, email),
        Kind::Canvas(number) => canvas(roster, name, number),
        Kind::Moodle(number) => moodle(roster, name, number),
        // A group's folder is named `Group - Member`.
        Kind::Brightspace(_) => person(roster, name)
            .or_else(|| group(roster, name.rsplit_once(" - ").map_or("", |(group, _)| group))),
    })
}

fn group(roster: &Roster, name: &str) -> Match {
    let members = roster.group(name);
    if members.is_empty() { Match::Unclear(members) } else { Match::Group(members) }
}

/// A text that may be an ID, a login, a name, a number with a name, or a group.
fn typed(roster: &Roster, text: &str) -> Match {
    Match::of(roster.exactly(text), Trust::Exact).or_else(|| {
        let (logins, named) = (roster.loosely(text), roster.named(text));
        let is_spelt_so = |row: &usize| roster.students()[*row].name.as_deref() == Some(text);
        if named.iter().any(is_spelt_so) {
            return Match::of(named, Trust::Loose);
        }
        // A spreadsheet drops the zeros before a number; nothing drops the dots of a login.
        let is_sound =
            text.parse::<u128>().is_ok() || logins.is_empty() || has_name(roster, &named);
        Match::of(&logins | &named, if is_sound { Trust::Loose } else { Trust::Doubtful })
            .or_else(|| group(roster, text))
            .or_else(|| {
                let name = text.trim_matches(|c: char| !c.is_alphabetic());
                agreed(roster.numbered_in(text), &roster.named(name), Trust::Loose)
            })
    })
}

fn has_name(roster: &Roster, rows: &Rows) -> bool {
    rows.iter().any(|&row| roster.students()[row].name.is_some())
}

/// The rows of a number, unless the name that comes with it is someone else's.
fn agreed(numbered: Rows, named: &Rows, trust: Trust) -> Match {
    match (numbered.is_empty() || named.is_empty(), &numbered & named) {
        (true, _) => Match::of(numbered, trust),
        (false, both) if both.is_empty() => Match::Unclear(&numbered | named),
        (false, both) => Match::of(both, trust),
    }
}

/// A name that a site wrote. That it is also someone's login is chance, and so a tie.
fn person(roster: &Roster, name: &str) -> Match {
    let named = roster.named(name);
    if named.is_empty() {
        return typed(roster, name).at_most(Trust::Loose);
    }
    Match::of(&named | &roster.exactly(name), Trust::Loose)
}

fn school(roster: &Roster, name: &str, number: &str, email: &str) -> Match {
    let (numbered, mailed) = (roster.loosely(number), roster.exactly(email));
    if !mailed.is_empty() {
        return agreed(mailed, &numbered, Trust::Exact);
    }
    let trust = if number.is_empty() { Trust::Loose } else { Trust::Doubtful };
    let lacks_numbers = |row: usize| !roster.students()[row].id.as_str().contains(char::is_numeric);
    // `20230001-final` has no name in it.
    let (named, is_a_name) = (roster.named(name), !name.is_ascii() || name.contains(' '));
    let is_off = is_a_name && named.is_empty() && has_name(roster, &numbered);
    agreed(numbered, &named, if is_off { Trust::Doubtful } else { Trust::Exact }).or_else(|| {
        match person(roster, name) {
            found @ Match::One(row, _) if lacks_numbers(row) => found,
            found => found.at_most(trust),
        }
    })
}

fn canvas(roster: &Roster, name: &str, number: &str) -> Match {
    let named = roster.named(name);
    if roster.is_test_account(number) || (name == "studenttest" && named.is_empty()) {
        return Match::TestStudent;
    }
    // A group's work has the group's name and the number of one member.
    let (members, accounts) = (roster.group(name), roster.canvas_account(number));
    if !members.is_empty() && accounts.as_ref().is_none_or(|own| own.is_subset(&members)) {
        return Match::Group(members);
    }
    if let Some(accounts) = accounts {
        return agreed(accounts, &named, Trust::Exact);
    }
    let is_telling = |row: &usize| {
        named.len() == 1
            || number.len() >= TELLING_DIGITS
            || roster.students()[*row].id.as_str() != number
    };
    Match::of(
        (&roster.exactly(number) & &named).into_iter().filter(is_telling).collect(),
        Trust::Exact,
    )
    .or_else(|| person(roster, name))
    .or_else(|| by_number_alone(roster, number, name))
}

fn moodle(roster: &Roster, name: &str, number: &str) -> Match {
    // Older versions write `Group-Full Name`. The number of a group may be a participant's too.
    let splits = || name.match_indices('-').map(|(at, _)| (&name[..at], &name[at + 1..]));
    let fits = |row: &usize| {
        let mut names = splits().map(|(_, member)| member).chain([name]);
        names.any(|name| roster.is_participant_word(name) || roster.named(name).contains(row))
    };
    let participant = roster.participant(number);
    Match::of(participant.iter().copied().filter(fits).collect(), Trust::Exact)
        .or_else(|| match roster.moodle_group(name) {
            members if !members.is_empty() && roster.named(name).is_empty() => {
                Match::Group(members)
            }
            _ => person(roster, name),
        })
        .or_else(|| {
            let members =
                splits().flat_map(|(of, member)| &roster.moodle_group(of) & &roster.named(member));
            Match::of(members.collect(), Trust::Loose)
        })
        .or_else(|| by_number_alone(roster, number, name).at_most(Trust::Doubtful))
}

/// A site's number that the roster has as an ID, beside a name that it does not have.
fn by_number_alone(roster: &Roster, number: &str, name: &str) -> Match {
    let rows = roster.loosely(number);
    let is_contradicted = !key(name).is_empty() && has_name(roster, &rows);
    match (number.len() >= TELLING_DIGITS, is_contradicted) {
        (true, false) => Match::of(rows, Trust::Loose),
        (false, true) => Match::Unclear(Rows::new()),
        _ => Match::of(rows, Trust::Doubtful),
    }
}
