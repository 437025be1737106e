//! Chooses the methods for a board before any counting, so that a hopeless one is refused at once.

use super::dense::{Dense, MAX_COLUMNS};
use super::frontier::Frontier;
use super::{CountMethod, Polynomial, algebra, few, shape};
use crate::budget::Clock;
use crate::{Board, TooHard};

/// A plan this quick is not worth the search for a better one.
const QUICK_SECONDS: f64 = 200e-6;

/// The most complements within complements. Each keeps a board in memory.
const MAX_DEPTH: usize = 12;

pub(super) struct Plan {
    /// A rough forecast.
    seconds: f64,
    work: Work,
}

enum Work {
    Product(Vec<Plan>),
    Ferrers(Vec<u32>),
    Complement { sides: (usize, usize), closed: Box<Plan> },
    Frontier(Frontier),
    Dense(Dense),
    Few(Board),
}

pub(super) struct Planner<'a> {
    /// Rook numbers past this are not wanted.
    pub(super) degree: usize,
    pub(super) clock: &'a Clock,
}

impl Planner<'_> {
    pub(super) fn by(&self, board: &Board, method: CountMethod) -> Result<Plan, TooHard> {
        let board = &shape::upright(board);
        let (plan, reason) = match method {
            CountMethod::Auto => return self.product(&shape::blocks(board), 0),
            CountMethod::Complement => {
                let closed = self.product(&shape::blocks(&board.complement()), 1)?;
                return Ok(self.complement(board, closed));
            }
            CountMethod::Ferrers => (
                self.ferrers(board),
                "the Ferrers method needs rows that each contain the shorter ones".to_owned(),
            ),
            CountMethod::Frontier => (
                self.frontier(board)?,
                "no sweep was found that is narrow enough for the frontier method".to_owned(),
            ),
            CountMethod::Dense => (
                self.dense(board),
                format!("the dense method needs a side of at most {MAX_COLUMNS}"),
            ),
        };
        plan.ok_or(TooHard::PastLimit { reason })
    }

    pub(super) fn product(&self, blocks: &[Board], depth: usize) -> Result<Plan, TooHard> {
        let plans = blocks.iter().map(|block| self.block(&shape::upright(block), depth));
        let plans = plans.collect::<Result<Vec<_>, _>>()?;
        Ok(Plan {
            seconds: plans.iter().map(|plan| plan.seconds).sum(),
            work: Work::Product(plans),
        })
    }

    /// The cheapest plan for an upright board that is one block.
    fn block(&self, board: &Board, depth: usize) -> Result<Plan, TooHard> {
        self.clock.check()?;
        if let Some(plan) = self.ferrers(board) {
            return Ok(plan);
        }
        let few = few::seconds(board, self.degree);
        let few = few.map(|seconds| Plan { seconds, work: Work::Few(board.clone()) });
        let mut best = cheaper(few, self.dense(board));
        let is_slow = |plan: &Option<Plan>| plan.as_ref().is_none_or(|p| p.seconds > QUICK_SECONDS);
        // The sparser of the board and its complement is the likelier to be narrow, so it goes first.
        let is_sparse = 2 * board.open_cells() <= board.rows() * board.columns();
        if is_sparse && is_slow(&best) {
            best = cheaper(best, self.frontier(board)?);
        }
        if is_slow(&best) && depth < MAX_DEPTH {
            let closed = shape::blocks(&board.complement());
            // If the complement is no smaller, its own complement is this board again.
            let same =
                |block: &Board| block.rows() + block.columns() == board.rows() + board.columns();
            match self.product(&closed, if closed.iter().any(same) { MAX_DEPTH } else { depth + 1 })
            {
                Ok(closed) => best = cheaper(best, Some(self.complement(board, closed))),
                Err(TooHard::PastLimit { .. }) => {}
                Err(other) => return Err(other),
            }
        }
        if !is_sparse && is_slow(&best) {
            best = cheaper(best, self.frontier(board)?);
        }
        best.ok_or_else(|| TooHard::PastLimit {
            reason: format!(
                "it has a {}x{} block that is not a Ferrers board, nearly full or narrowly banded, \
                 and such a block needs a side of at most {MAX_COLUMNS}",
                board.rows(),
                board.columns()
            ),
        })
    }

    fn ferrers(&self, board: &Board) -> Option<Plan> {
        let seconds = self.quadratic_seconds(board, board.rows()) / 4.0;
        Some(Plan { seconds, work: Work::Ferrers(shape::ferrers_lengths(board)?) })
    }

    fn complement(&self, board: &Board, closed: Plan) -> Plan {
        let seconds =
            closed.seconds + self.quadratic_seconds(board, self.degree.min(board.columns()));
        let sides = (board.rows(), board.columns());
        Plan { seconds, work: Work::Complement { sides, closed: Box::new(closed) } }
    }

    /// The time for some passes over all of a board's rook numbers.
    fn quadratic_seconds(&self, board: &Board, passes: usize) -> f64 {
        let terms = self.degree.min(board.columns()) as f64;
        let words = terms * (board.rows().max(1) as f64).log2() / 64.0;
        passes as f64 * terms * (20.0 + words) * 1e-9
    }

    fn frontier(&self, board: &Board) -> Result<Option<Plan>, TooHard> {
        let sweep = Frontier::new(board, self.degree, self.clock)?;
        Ok(sweep.map(|sweep| Plan { seconds: sweep.seconds, work: Work::Frontier(sweep) }))
    }

    fn dense(&self, board: &Board) -> Option<Plan> {
        let dense = Dense::new(board, self.degree)?;
        Some(Plan { seconds: dense.seconds(), work: Work::Dense(dense) })
    }

    pub(super) fn execute(&self, plan: &Plan) -> Result<Polynomial, TooHard> {
        let Self { degree, clock } = *self;
        clock.admit(plan.seconds)?;
        match &plan.work {
            Work::Product(plans) => plans.iter().try_fold(vec![1u8.into()], |product, plan| {
                algebra::product(&product, &self.execute(plan)?, degree, clock)
            }),
            Work::Ferrers(lengths) => algebra::ferrers(lengths, degree, clock),
            Work::Complement { sides, closed } => {
                algebra::complement(&self.execute(closed)?, *sides, degree, clock)
            }
            Work::Frontier(sweep) => sweep.count(clock),
            Work::Dense(dense) => dense.count(clock),
            Work::Few(board) => few::count(board, degree, clock),
        }
    }
}

fn cheaper(a: Option<Plan>, b: Option<Plan>) -> Option<Plan> {
    a.into_iter().chain(b).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}
