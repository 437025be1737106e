//! The homeworks of a term, added up.

use std::collections::{BTreeMap, BTreeSet};

use super::{Gradebook, Mark, Score};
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

/// One homework.
#[derive(Debug)]
pub struct Column {
    pub id: String,
    /// What it is worth.
    pub points: f64,
    /// Whether its marks can be relied on.
    pub state: State,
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
    /// Judge Errors leave some students without points, and so without a total.
    Incomplete,
    /// Its definition or its tests have changed since. It counts as it was graded.
    Outdated,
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
    /// A Judge Error left it open.
    Open,
}

/// One student's term.
#[derive(Debug)]
pub struct TermRow<'a> {
    pub student: &'a Student,
    /// One for each homework.
    pub entries: Vec<Entry>,
    /// The points earned, per cent of those that could be. `None` if one is open, or none counts.
    pub total: Option<Score>,
}

impl Term {
    pub fn new(title: String, drop_lowest: usize) -> Self {
        Self { title, homeworks: Vec::new(), drop_lowest, students: BTreeMap::new() }
    }

    /// Adds a homework that is now worth `points`. `stored` says too whether they are up to date.
    pub fn add(&mut self, id: &str, points: f64, stored: Option<(&Results, bool)>) {
        let (entries, lowered) = Default::default();
        let mut column =
            Column { id: id.to_owned(), points, state: State::Ungraded, entries, lowered };
        match stored {
            None => {}
            Some((results, _)) if results.is_partial() => column.state = State::Partial,
            Some((results, is_current)) => {
                for row in Gradebook::new(results).rows {
                    let entry = row.points.map_or(Entry::Open, Entry::Earned);
                    column.entries.insert(row.student.id.clone(), entry);
                    if row.cells.iter().any(|cell| is_lowered(cell.mark)) {
                        column.lowered.insert(row.student.id.clone());
                    }
                    let known = self.students.entry(row.student.id.clone());
                    let known = known.or_insert_with(|| row.student.clone());
                    known.name = known.name.take().or_else(|| row.student.name.clone());
                }
                // Without a roster, one who is excused and hands in nothing has no row there.
                let excused = results.homework.iter().flat_map(|homework| &homework.excused);
                column.entries.extend(excused.map(|id| (id.clone(), Entry::Excused)));
                column.points = results.points();
                column.state = match column.entries.values().any(|it| *it == Entry::Open) {
                    _ if !is_current => State::Outdated,
                    true => State::Incomplete,
                    false => State::Graded,
                };
            }
        }
        self.homeworks.push(column);
    }

    /// The rows, by ID. One who is not in a homework's results earned nothing there.
    pub fn rows(&self) -> Vec<TermRow<'_>> {
        self.students.values().map(|student| self.row(student)).collect()
    }

    /// Those who earn nothing in a graded homework because its results do not list them.
    pub fn absent_from(&self, homework: &Column) -> Vec<&Student> {
        let is_absent = |it: &&Student| homework.counts() && !homework.entries.contains_key(&it.id);
        self.students.values().filter(is_absent).collect()
    }

    /// Those for whom `drop_lowest` leaves out a homework that an override lowered.
    pub fn spared_by_dropping(&self, homework: &Column) -> Vec<&Student> {
        let is_dropped = |student: &&Student| {
            let mut entries = self.homeworks.iter().zip(self.row(student).entries);
            entries.any(|(it, entry)| it.id == homework.id && matches!(entry, Entry::Dropped(_)))
        };
        homework.lowered.iter().map(|id| &self.students[id]).filter(is_dropped).collect()
    }

    fn row<'a>(&self, student: &'a Student) -> TermRow<'a> {
        let entry = |column: &Column| match column.counts() {
            false => Entry::Ungraded,
            true => column.entries.get(&student.id).copied().unwrap_or(Entry::Earned(0.0)),
        };
        let mut entries: Vec<_> = self.homeworks.iter().map(entry).collect();
        let counted = entries.iter().zip(&self.homeworks).enumerate();
        let counted = counted.filter_map(|(at, (entry, column))| match *entry {
            Entry::Earned(earned) if column.points > 0.0 => Some((at, earned, column.points)),
            _ => None,
        });
        let mut counted: Vec<_> = counted.collect();
        if entries.contains(&Entry::Open) || counted.is_empty() {
            return TermRow { student, entries, total: None };
        }
        // Of equal shares, dropping the larger homework helps more.
        counted.sort_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2)).then(b.2.total_cmp(&a.2)));
        let (dropped, kept) = counted.split_at(self.drop_lowest.min(counted.len() - 1));
        dropped.iter().for_each(|&(at, earned, _)| entries[at] = Entry::Dropped(earned));
        let (earned, most) = kept.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.1, sum.1 + it.2));
        TermRow { student, entries, total: Some(Score::exact(earned / most * 100.0)) }
    }
}

fn is_lowered(mark: Mark) -> bool {
    mark.score.zip(mark.judged).is_some_and(|(score, judged)| score.value < judged.value)
}

impl Column {
    fn counts(&self) -> bool {
        !matches!(self.state, State::Ungraded | State::Partial)
    }
}

impl Entry {
    /// The points, whether or not they count.
    pub fn points(self) -> Option<f64> {
        match self {
            Self::Earned(points) | Self::Dropped(points) => Some(points),
            Self::Excused | Self::Ungraded | Self::Open => None,
        }
    }
}
