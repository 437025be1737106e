//! What the teacher's page shows.

use std::collections::HashMap;
use std::io::{self, Write};

use askama::Template;
use rookery_results::gradebook::{Cell, Gradebook, Row, Score, Status};
use rookery_results::{
    ProblemId, ProblemInfo, Results, RubricPart, StudentId, SubmissionResult, TestResult, Verdict,
    words,
};

use super::charts::{self, Bar, Spread};
use super::packed::Packed;
use super::{ROWS, pieces, stream};
use crate::holds::{self, Shared};
use crate::show;
use crate::standing::Extra;
use crate::statistics::{self, HardTest};
use crate::view::ProblemView;

/// How many of the most failed tests are listed.
const HARD_TESTS: usize = 10;

#[derive(Template)]
#[template(path = "index.html")]
struct Index<'a> {
    title: String,
    results: &'a Results,
    summary: String,
    legend: Vec<&'static str>,
    totals: Spread,
    /// How many students have no total because of a Judge Error.
    unscored: usize,
    tally: Vec<(Status, usize)>,
    cards: Vec<Card<'a>>,
    by_hand: Vec<PartCard<'a>>,
    hard: Vec<HardTest<'a>>,
    warnings: Vec<String>,
    to_decide: Vec<Shared<'a>>,
    release: Option<String>,
    released: Vec<Shared<'a>>,
    alike: Vec<Vec<&'a SubmissionResult>>,
    /// The place in `alike` of each submission that is there.
    sets: HashMap<(&'a StudentId, &'a ProblemId), usize>,
    rows: Vec<&'a Row<'a>>,
    packed: Packed<'a>,
    extras: Vec<Extra<'a>>,
    pages: &'a HashMap<&'a StudentId, String>,
    has_similar: bool,
}

/// How the class did on one problem.
struct Card<'a> {
    problem: &'a ProblemInfo,
    tally: Vec<(Status, usize)>,
    accepted: usize,
    submitted: usize,
    scores: Spread,
    times: Vec<Bar>,
}

/// How the class did on one part that is marked by hand.
struct PartCard<'a> {
    part: &'a RubricPart,
    marked: usize,
    mean: Option<Score>,
    bars: Vec<Bar>,
}

/// The teacher's page. `pages` names each student's file under `feedback/`.
pub(crate) fn index(
    out: &mut dyn Write,
    results: &Results,
    gradebook: &Gradebook,
    pages: &HashMap<&StudentId, String>,
    has_similar: bool,
) -> io::Result<()> {
    let rows: Vec<_> = gradebook.covered().collect();
    let card = |(at, problem)| Card::new(problem, rows.iter().map(|row| &row.cells[at]).collect());
    let unscored = |cell: &Cell| cell.submission.is_some() && cell.mark.score.is_none();
    let alike = results.alike();
    let sets = alike
        .iter()
        .enumerate()
        .flat_map(|(at, set)| set.iter().map(move |it| ((&it.student, &it.problem), at)));
    stream(
        out,
        &Index {
            warnings: show::worth_a_look(results),
            to_decide: holds::to_decide(gradebook),
            release: holds::release_line(gradebook),
            released: holds::released(gradebook),
            sets: sets.collect(),
            alike,
            title: show::title(results),
            results,
            summary: statistics::summary(results, gradebook),
            legend: statistics::legend(gradebook),
            totals: Spread::new(rows.iter().map(|row| row.total)),
            unscored: rows.iter().filter(|row| row.cells.iter().any(unscored)).count(),
            tally: statistics::tally(gradebook.cells().map(|(_, cell)| cell.mark.status)),
            cards: results.problems.iter().enumerate().map(card).collect(),
            by_hand: PartCard::all(&rows),
            hard: statistics::most_failed(results).into_iter().take(HARD_TESTS).collect(),
            packed: Packed::new(&rows),
            rows,
            extras: Extra::all(gradebook),
            pages,
            has_similar,
        },
    )
}

impl Index<'_> {
    /// Which of the most failed tests a cell fails, by their places in that list; and with
    /// whom it fails alike.
    fn hard_failures(&self, cell: &Cell) -> String {
        let tests = cell.submission.map_or(&[][..], |submission| &submission.tests);
        let failed =
            |it: &&TestResult| !matches!(it.verdict, Verdict::Accepted | Verdict::JudgeError);
        let places = tests.iter().filter(failed).filter_map(|test| {
            self.hard.iter().position(|it| (it.problem, it.test) == (&cell.problem.id, &test.name))
        });
        let set = cell.submission.and_then(|it| self.sets.get(&(&it.student, &it.problem)));
        places
            .map(|place| place.to_string())
            .chain(set.map(|at| format!("a{at}")))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn page(&self, row: &Row) -> &str {
        &self.pages[&row.student.id]
    }
}

impl<'a> Card<'a> {
    fn new(problem: &'a ProblemInfo, cells: Vec<&Cell>) -> Self {
        let submissions = || cells.iter().filter_map(|cell| cell.submission);
        Self {
            problem,
            tally: statistics::tally(cells.iter().map(|cell| cell.mark.status)),
            accepted: submissions().filter(|it| it.verdict == Verdict::Accepted).count(),
            submitted: submissions().count(),
            scores: Spread::new(cells.iter().map(|cell| cell.mark.score)),
            times: charts::times(submissions()),
        }
    }
}

impl<'a> PartCard<'a> {
    fn all(rows: &[&'a Row<'a>]) -> Vec<Self> {
        let parts = rows.iter().take(1).flat_map(|row| &row.parts).map(|it| it.part);
        let card = |(at, part): (usize, &'a RubricPart)| {
            let earned: Vec<_> = rows.iter().filter_map(|row| row.parts[at].earned()).collect();
            let share =
                |points: &f64| if part.points > 0.0 { points / part.points * 100.0 } else { 0.0 };
            Self {
                part,
                marked: earned.len(),
                mean: statistics::mean(&Vec::from_iter(earned.iter().copied().map(Score::exact))),
                bars: charts::scores(&Vec::from_iter(earned.iter().map(share))),
            }
        };
        parts.enumerate().map(card).collect()
    }
}
