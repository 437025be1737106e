//! The homeworks of a term, added up.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::dropping::{Counted, best_to_drop};
use super::{Gradebook, Row, Score};
use crate::{Results, Student, StudentId};

/// A row per student, and a column per homework.
#[derive(Debug)]
pub struct Term {
    pub title: String,
    /// In the order in which they were added.
    pub homeworks: Vec<Column>,
    /// How many of each student's homeworks are dropped.
    pub drop_lowest: usize,
    students: BTreeMap<StudentId, Student>,
}

/// What has changed since a homework was graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stale {
    Rules,
    Tests,
    Downloads,
    Marks,
}

/// One homework.
#[derive(Debug)]
pub struct Column {
    pub id: String,
    /// What it is worth.
    pub points: f64,
    /// Whether its marks can be relied on.
    pub state: State,
    /// The folder of its results, from that of the term's report, if there are both.
    pub report: Option<PathBuf>,
    entries: BTreeMap<StudentId, Entry>,
    /// Those with an override below the judged score.
    lowered: BTreeSet<StudentId>,
}

/// How a homework's stored results stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// They are whole and up to date.
    Graded,
    /// There are none. It counts for nobody.
    Ungraded,
    /// They are of a partial run. It counts for nobody.
    Partial,
    /// Some students are held, and so have no total.
    Incomplete,
    /// Nobody has a total until it is graded again.
    Outdated(Stale),
}

/// One student on one homework.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    /// Points that count.
    Earned(f64),
    /// Points that `drop_lowest` leaves out.
    Dropped(f64),
    /// It counts on neither side.
    Excused,
    /// The same, because it is not graded.
    Ungraded,
    /// It leaves the student without a total.
    Held,
    /// So does this.
    Outdated,
}

/// One student's term.
#[derive(Debug)]
pub struct TermRow<'a> {
    pub student: &'a Student,
    /// One for each homework.
    pub entries: Vec<Entry>,
    /// The points earned, per cent of those that could be. `None` if that is not sure, or none counts.
    pub total: Option<Score>,
    /// Another row that may be the same person's.
    pub twin: Option<&'a Student>,
}

impl Term {
    pub fn new(title: String, drop_lowest: usize) -> Self {
        Self { title, homeworks: Vec::new(), drop_lowest, students: BTreeMap::new() }
    }

    /// Adds a homework that is now worth `points`. `stored` says too what has changed since.
    pub fn add(
        &mut self,
        id: &str,
        points: f64,
        stored: Option<(&Results, Option<Stale>)>,
        report: Option<PathBuf>,
    ) {
        let (entries, lowered) = Default::default();
        let mut column =
            Column { id: id.to_owned(), points, state: State::Ungraded, report, entries, lowered };
        match stored {
            None => {}
            Some((results, _)) if results.is_partial() => column.state = State::Partial,
            Some((results, stale)) => {
                for row in Gradebook::new(results).rows {
                    column.entries.insert(row.student.id.clone(), Entry::of(&row));
                    if row.is_lowered {
                        column.lowered.insert(row.student.id.clone());
                    }
                    let known = self.students.entry(row.student.id.clone());
                    let known = known.or_insert_with(|| row.student.clone());
                    known.name = known.name.take().or_else(|| row.student.name.clone());
                }
                // Without a roster, one who is excused and hands in nothing has no row there.
                let excused = results.homework.iter().flat_map(|homework| &homework.excused);
                for id in excused {
                    column.entries.entry(id.clone()).or_insert(Entry::Excused);
                }
                column.points = results.points();
                column.state = match stale {
                    Some(stale) => State::Outdated(stale),
                    None if column.entries.values().any(|it| *it == Entry::Held) => {
                        State::Incomplete
                    }
                    None => State::Graded,
                };
            }
        }
        self.homeworks.push(column);
    }

    /// The rows, by ID. One who is not in a homework's results earned nothing there.
    pub fn rows(&self) -> Vec<TermRow<'_>> {
        // Only one who lacks a row somewhere can have it under another ID.
        let graded = || self.homeworks.iter().filter(|it| it.counts());
        let places = |it: &Student| graded().map(|own| own.entries.contains_key(&it.id)).collect();
        let gapped = self.students.values().map(|student| (student, places(student)));
        let gapped: Vec<(_, Vec<bool>)> =
            gapped.filter(|(_, at): &(_, Vec<_>)| at.contains(&false)).collect();
        // For each two homeworks, whether anyone has one ID in both.
        let meet = |one: &Column, other: &Column| {
            one.entries.keys().any(|id| other.entries.contains_key(id))
        };
        let linked: Vec<Vec<_>> =
            graded().map(|one| graded().map(|other| meet(one, other)).collect()).collect();
        let are_linked = |own: &[bool], other: &[bool]| {
            (0..own.len()).any(|a| own[a] && (0..other.len()).any(|b| other[b] && linked[a][b]))
        };
        let twin = |student: &Student| {
            let (_, own) =
                &gapped[gapped.binary_search_by_key(&&student.id, |it| &it.0.id).ok()?];
            let mut apart =
                gapped.iter().filter(|(_, at)| at.iter().zip(own).all(|(a, b)| !(a & b)));
            apart
                .find(|(other, at)| may_be_one(student, other) || !are_linked(own, at))
                .map(|it| it.0)
        };
        self.students.values().map(|student| self.row(student, twin(student))).collect()
    }

    /// Those who earn nothing in a graded homework because its results do not list them.
    pub fn absent_from(&self, homework: &Column) -> Vec<&Student> {
        let is_absent = |it: &&Student| homework.counts() && !homework.entries.contains_key(&it.id);
        self.students.values().filter(is_absent).collect()
    }

    fn row<'a>(&self, student: &'a Student, twin: Option<&'a Student>) -> TermRow<'a> {
        let entry = |column: &Column| match column.state {
            State::Ungraded | State::Partial => Entry::Ungraded,
            State::Outdated(_) => Entry::Outdated,
            State::Graded | State::Incomplete => {
                column.entries.get(&student.id).copied().unwrap_or(Entry::Earned(0.0))
            }
        };
        let mut entries: Vec<_> = self.homeworks.iter().map(entry).collect();
        let counted = entries.iter().zip(&self.homeworks).enumerate();
        let counted = counted.filter_map(|(at, (entry, column))| match *entry {
            Entry::Earned(earned) if column.points > 0.0 => {
                // Dropping it would undo a penalty, as for copying.
                let must_count = column.lowered.contains(&student.id);
                Some(Counted { at, earned, most: column.points, must_count })
            }
            _ => None,
        });
        let counted: Vec<_> = counted.collect();
        let is_open = entries.iter().any(|it| matches!(it, Entry::Held | Entry::Outdated));
        if is_open || twin.is_some() || counted.is_empty() {
            return TermRow { student, entries, total: None, twin };
        }
        let (dropped, share) = best_to_drop(&counted, self.drop_lowest);
        dropped.iter().for_each(|it| entries[it.at] = Entry::Dropped(it.earned));
        TermRow { student, entries, total: Some(Score::exact(share * 100.0)), twin }
    }
}

/// Of two who are never in one homework. IDs that differ in their digits alone, as `s01` and `s02`
/// do, are from one list; but Moodle numbers its participants anew each time.
pub fn may_be_one(one: &Student, other: &Student) -> bool {
    let shape = |it: &Student| it.id.as_str().replace(|c: char| c.is_ascii_digit(), "0");
    shape(one) != shape(other) || (one.name.is_some() && one.name == other.name)
}

impl Column {
    /// Whether its results say anything of this student.
    pub fn lists(&self, student: &StudentId) -> bool {
        self.entries.contains_key(student)
    }

    fn counts(&self) -> bool {
        !matches!(self.state, State::Ungraded | State::Partial)
    }
}

impl Entry {
    pub fn of(row: &Row) -> Self {
        match row.points {
            Some(points) => Self::Earned(points),
            None if row.is_excused && row.held.is_empty() => Self::Excused,
            None => Self::Held,
        }
    }

    /// The points, whether or not they count.
    pub fn points(self) -> Option<f64> {
        match self {
            Self::Earned(points) | Self::Dropped(points) => Some(points),
            Self::Excused | Self::Ungraded | Self::Held | Self::Outdated => None,
        }
    }
}
