//! Answers each block of an input.

use std::io::{self, BufRead, IsTerminal, Write};

use rookery_core::Budget;

use crate::failure::Failure;
use crate::problem::{Block, Problem};
use crate::read::Reader;

pub(crate) struct Settings {
    pub(crate) budget: Budget,
}

pub(crate) fn solve(
    problem: Problem,
    settings: &Settings,
    mut reader: Reader<impl BufRead>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    while let Some(Block { board, k }) = reader.next().transpose()? {
        let budget = settings.budget;
        let answer = match problem {
            Problem::PlacementCount => rookery_core::count_placements(&board, k, budget),
            Problem::WalledRooks => rookery_core::walled_rooks(&board, budget).map(Into::into),
            Problem::OneWayRooks => rookery_core::one_way_rooks(&board, budget).map(Into::into),
        };
        let line = reader.header_line();
        writeln!(out, "{}", answer.map_err(|cause| Failure::TooHard { line, cause })?)?;
    }
    // Someone who types `-1 -1` expects the program to end there.
    if !io::stdin().is_terminal()
        && let Err(rest) = reader.expect_end()
    {
        crate::tell(format_args!("warning: {rest}; the rest is ignored"));
    }
    Ok(())
}
