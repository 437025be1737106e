//! The first and the last lines of a conversation, in bounded memory.

use std::collections::VecDeque;

use rookery_results::{DiffLine, DiffSide, printable};
use rookery_sandbox::Side;

const FIRST_LINES: usize = 8;
const LAST_LINES: usize = 12;
const WIDTH: usize = 100;

/// Lines are numbered through both sides, so a gap in the numbers shows what is left out.
#[derive(Default)]
pub(super) struct Transcript {
    lines: VecDeque<(DiffSide, u64, Vec<u8>)>,
    /// Whether the last line has had no newline yet.
    is_open: bool,
}

impl Transcript {
    pub(super) fn hear(&mut self, side: Side, bytes: &[u8]) {
        self.add(
            if side == Side::Program { DiffSide::Program } else { DiffSide::Interactor },
            bytes,
        );
    }

    pub(super) fn add(&mut self, side: DiffSide, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let last = self.lines.back().map(|(side, number, _)| (*side, *number));
            if !self.is_open || last.is_some_and(|(last, _)| last != side) {
                if self.lines.len() == FIRST_LINES + LAST_LINES {
                    self.lines.remove(FIRST_LINES);
                }
                self.lines.push_back((side, last.map_or(1, |(_, number)| number + 1), Vec::new()));
            }
            let text = piece.strip_suffix(b"\n");
            self.is_open = text.is_none();
            if let Some((.., line)) = self.lines.back_mut() {
                let room = (4 * (WIDTH + 1)).saturating_sub(line.len());
                line.extend(text.unwrap_or(piece).iter().take(room));
            }
        }
    }

    pub(super) fn finish(self) -> Vec<DiffLine> {
        let line = |(side, line, bytes): (DiffSide, u64, Vec<u8>)| DiffLine {
            side,
            line,
            text: printable(&bytes, WIDTH),
        };
        self.lines.into_iter().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_both_ends_and_joins_a_line_that_comes_in_pieces() {
        let mut transcript = Transcript::default();
        for turn in 0..1000 {
            transcript.hear(Side::Program, b"? ");
            transcript.hear(Side::Program, format!("{turn}\n").as_bytes());
            transcript.hear(Side::Partner, b"no\n");
        }
        transcript.hear(Side::Program, &[b'x'; 9999]);
        let lines = transcript.finish();
        assert_eq!(lines.len(), FIRST_LINES + LAST_LINES);
        let shown = |at: usize| (lines[at].side, lines[at].line, lines[at].text.as_str());
        assert_eq!(
            [shown(0), shown(18)],
            [(DiffSide::Program, 1, "? 0"), (DiffSide::Interactor, 2000, "no")]
        );
        assert_eq!(lines[19].text.chars().count(), WIDTH + 1);
    }
}
