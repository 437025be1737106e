//! Answers each block of an input.

use std::io::{self, BufRead, IsTerminal, Write};
use std::num::NonZeroU64;

use rookery_core::{BigUint, Board, Budget, CountMethod, Placement, ProvenPlacement, TooHard};

use crate::failure::Failure;
use crate::problem::Block;
use crate::read::Reader;
use crate::{draw, tell};

pub(crate) struct Settings {
    pub(crate) solver: Solver,
    pub(crate) budget: Budget,
    /// Whether to draw the witness under each answer.
    pub(crate) show: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Solver {
    Count { method: CountMethod, all: bool },
    Matching,
    LasVegas { seed: u64 },
    MonteCarlo { seed: u64, trials: NonZeroU64 },
    OneWay,
}

enum Answer {
    Numbers(Vec<BigUint>),
    Proven(ProvenPlacement),
    LowerBound(Placement),
    OneWay(Placement),
}

pub(crate) fn solve(
    settings: &Settings,
    mut reader: Reader<impl BufRead>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if let Solver::MonteCarlo { trials, .. } = settings.solver {
        tell(format_args!("note: each answer is a lower bound, the best of {trials} random tries"));
    }
    let typed = io::stdin().is_terminal();
    let watched = typed || io::stdout().is_terminal();
    while let Some(block) = reader.next().transpose()? {
        let line = reader.header_line();
        let answer = answer(settings, &block).map_err(|cause| Failure::TooHard { line, cause })?;
        print(&answer, settings.show.then_some(&block.board), out)?;
        if watched {
            out.flush()?;
        }
        // Someone who types the last board expects the program to end there.
        if typed && reader.is_complete() {
            return Ok(());
        }
    }
    if !typed && let Err(rest) = reader.expect_end() {
        tell(format_args!("warning: {rest}; the rest is ignored"));
    }
    Ok(())
}

fn answer(settings: &Settings, Block { board, k }: &Block) -> Result<Answer, TooHard> {
    let budget = settings.budget;
    Ok(match settings.solver {
        Solver::Count { method: CountMethod::Auto, all: false } => {
            Answer::Numbers(vec![rookery_core::count_placements(board, *k, budget)?])
        }
        Solver::Count { method, all } => {
            let numbers = rookery_core::rook_polynomial_by(board, method, budget)?;
            Answer::Numbers(if all {
                numbers
            } else {
                vec![numbers.get(*k).cloned().unwrap_or_default()]
            })
        }
        Solver::Matching => Answer::Proven(rookery_core::walled_rooks(board, budget)?),
        Solver::LasVegas { seed } => {
            Answer::Proven(rookery_core::walled_rooks_las_vegas(board, seed, budget)?)
        }
        Solver::MonteCarlo { seed, trials } => {
            Answer::LowerBound(rookery_core::walled_rooks_monte_carlo(board, trials, seed, budget)?)
        }
        Solver::OneWay => Answer::OneWay(rookery_core::one_way_rooks(board, budget)?),
    })
}

fn print(answer: &Answer, drawn_on: Option<&Board>, out: &mut impl Write) -> io::Result<()> {
    let placement = match answer {
        Answer::Numbers(numbers) => {
            let words: Vec<_> = numbers.iter().map(BigUint::to_string).collect();
            return writeln!(out, "{}", words.join(" "));
        }
        Answer::Proven(proven) => proven.placement(),
        Answer::LowerBound(placement) | Answer::OneWay(placement) => placement,
    };
    let count = placement.pieces().len();
    writeln!(out, "{count}")?;
    let Some(board) = drawn_on else { return Ok(()) };
    draw::placement(board, placement, out)?;
    match answer {
        Answer::Proven(proven) => {
            writeln!(
                out,
                "No more fit: a segment holds one rook, and {count} cover the open cells."
            )?;
            draw::cover(board, proven.cover(), out)?;
        }
        Answer::LowerBound(_) => writeln!(out, "This is a lower bound: more may fit.")?,
        _ => {}
    }
    writeln!(out)
}
