//! Orders in which to take up a board's lines, so that few are unfinished at any time.
//!
//! A line is unfinished from when it is taken up until every line that crosses it on an open cell
//! has been too. The best order is the pathwidth problem, so several cheap ones are tried.

use std::ops::Range;

use super::shape::open_columns;
use crate::budget::Clock;
use crate::{Board, TooHard};

/// No table for more unfinished lines than this fits in memory.
pub(super) const MAX_WIDTH: usize = 24;

/// Past this, the search for an order would cost more than it could save.
const MAX_LINES: usize = 100_000;

/// The taking up of one line. Bits stand for the unfinished lines, the oldest lowest.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The unfinished lines, with this one last if it `stays`.
    pub(super) width: u32,
    pub(super) stays: bool,
    pub(super) crossed: u32,
    pub(super) finished: u32,
    /// The most rooks that fit on the lines so far.
    pub(super) rooks: u32,
}

/// Every order tried that stays within [`MAX_WIDTH`].
pub(super) fn candidates(board: &Board, clock: &Clock) -> Result<Vec<Vec<Step>>, TooHard> {
    let (rows, count) = (board.rows(), board.rows() + board.columns());
    if count > MAX_LINES || board.open_cells() > MAX_WIDTH * count {
        return Ok(Vec::new());
    }
    let mut crossing = vec![Vec::new(); count];
    for row in 0..rows {
        for column in open_columns(board, row) {
            crossing[row].push(rows + column);
            crossing[rows + column].push(row);
        }
    }
    let mut orders = Vec::new();
    for side in [0..rows, rows..count] {
        let mut sweep = Sweep::new(&crossing, rows);
        if side.into_iter().all(|line| sweep.take_with_crossing(line)) {
            orders.push(sweep.steps);
        }
    }
    let Some(any) = (0..count).find(|&line| !crossing[line].is_empty()) else { return Ok(orders) };
    let one_end = farthest(&crossing, any);
    for start in [one_end, farthest(&crossing, one_end)] {
        for side in [Some(0..rows), Some(rows..count), None] {
            orders.extend(Sweep::new(&crossing, rows).greedy(start, side, clock)?);
        }
    }
    Ok(orders)
}

/// The shortest of the lines that are the most crossings away from `start`.
fn farthest(crossing: &[Vec<usize>], start: usize) -> usize {
    let mut seen = vec![false; crossing.len()];
    seen[start] = true;
    let mut level = vec![start];
    loop {
        let around = level.iter().flat_map(|&line| &crossing[line]).copied();
        let next: Vec<_> =
            around.filter(|&line| !std::mem::replace(&mut seen[line], true)).collect();
        if next.is_empty() {
            return level.into_iter().min_by_key(|&line| crossing[line].len()).unwrap_or(start);
        }
        level = next;
    }
}

struct Sweep<'a> {
    crossing: &'a [Vec<usize>],
    rows: usize,
    taken: Vec<bool>,
    /// How many rows and how many columns are taken.
    taken_by_side: [u32; 2],
    /// For each line, how many of those that cross it are not taken.
    awaited: Vec<usize>,
    /// For each line not taken, how many unfinished lines wait for it alone.
    finishes: Vec<isize>,
    unfinished: Vec<usize>,
    steps: Vec<Step>,
}

impl<'a> Sweep<'a> {
    fn new(crossing: &'a [Vec<usize>], rows: usize) -> Self {
        Self {
            crossing,
            rows,
            taken: vec![false; crossing.len()],
            taken_by_side: [0; 2],
            awaited: crossing.iter().map(Vec::len).collect(),
            finishes: vec![0; crossing.len()],
            unfinished: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// Takes up a line; `false` if that makes the sweep too wide.
    fn take(&mut self, line: usize) -> bool {
        if std::mem::replace(&mut self.taken[line], true) {
            return true;
        }
        self.taken_by_side[usize::from(line < self.rows)] += 1;
        self.crossing[line].iter().for_each(|&other| self.awaited[other] -= 1);
        for &waiter in self.crossing[line].iter().chain([&line]) {
            if self.taken[waiter]
                && self.awaited[waiter] == 1
                && let Some(&last) = self.crossing[waiter].iter().find(|&&other| !self.taken[other])
            {
                self.finishes[last] += 1;
            }
        }
        let bits = |test: &dyn Fn(&usize) -> bool| -> u32 {
            self.unfinished.iter().rev().fold(0, |bits, other| bits << 1 | u32::from(test(other)))
        };
        let crossed = bits(&|other| self.crossing[line].binary_search(other).is_ok());
        let finished = bits(&|&other| self.awaited[other] == 0);
        let stays = self.awaited[line] > 0;
        let width = self.unfinished.len() + usize::from(stays);
        if crossed != 0 {
            let rooks = self.taken_by_side[0].min(self.taken_by_side[1]);
            self.steps.push(Step { width: width as u32, stays, crossed, finished, rooks });
        }
        self.unfinished.push(line);
        self.unfinished.retain(|&other| self.awaited[other] > 0);
        width <= MAX_WIDTH
    }

    /// Takes up a line after all that cross it, so that it never is unfinished itself.
    fn take_with_crossing(&mut self, line: usize) -> bool {
        self.crossing[line].iter().all(|&other| self.take(other)) && self.take(line)
    }

    /// Always goes on with the line that leaves the fewest unfinished. With a `side`, it chooses
    /// among those lines only and takes each with its crossing, which suits a shuffled band.
    fn greedy(
        mut self,
        start: usize,
        side: Option<Range<usize>>,
        clock: &Clock,
    ) -> Result<Option<Vec<Step>>, TooHard> {
        let crossing = self.crossing;
        let usable = |line: &usize| side.as_ref().is_none_or(|side| side.contains(line));
        let near_start = crossing[start].iter().copied().min_by_key(|&line| crossing[line].len());
        // These begin the sweep, and begin it again if the board has several blocks.
        let mut seeds = std::iter::once(start).chain(near_start).chain(0..crossing.len());
        loop {
            clock.check()?;
            let growth = |&line: &usize| {
                let (awaited, finished) = (self.awaited[line] as isize, self.finishes[line]);
                (if side.is_some() { awaited } else { awaited.min(1) } - finished, awaited)
            };
            let free = |line: &usize| !self.taken[*line] && usable(line);
            let around = self.unfinished.iter().flat_map(|&line| &crossing[line]).copied();
            let Some(line) = around.filter(free).min_by_key(growth).or_else(|| seeds.find(free))
            else {
                return Ok(Some(self.steps));
            };
            if !if side.is_some() { self.take_with_crossing(line) } else { self.take(line) } {
                return Ok(None);
            }
        }
    }
}
