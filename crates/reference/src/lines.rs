//! Numbered lines of an input, with an editor's habits either forgiven or refused.

use std::io::{BufRead, Read};

use rookery_core::Board;

use crate::failure::Failure;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// Room for the widest row; it keeps an endless line from taking all the memory.
const MAX_LINE: usize = Board::MAX_CELLS + 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Takes whatever has one clear meaning, at any size.
    Lenient,
    /// Takes only what the statement promises to students.
    Strict,
}

pub(crate) struct Lines<R> {
    source: R,
    mode: Mode,
    buffer: Vec<u8>,
    number: usize,
    ended: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(source: R, mode: Mode) -> Self {
        Self { source, mode, buffer: Vec::new(), number: 0, ended: false }
    }

    /// Moves to the next line that has text; `false` at the end of the input.
    pub(crate) fn advance(&mut self) -> Result<bool, Failure> {
        while !self.ended {
            self.buffer.clear();
            self.number += 1;
            let mut bounded = self.source.by_ref().take(MAX_LINE as u64);
            let length = bounded.read_until(b'\n', &mut self.buffer).map_err(Failure::Read)?;
            self.ended = length == 0;
            if length == MAX_LINE {
                return Err(self.fault("the line is longer than the widest row allowed"));
            }
            if let (1, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) = (self.number, &self.buffer[..]) {
                return Err(self.fault("the input is UTF-16; save it as UTF-8 or ASCII"));
            }
            if let (Mode::Strict, false, Some(rule)) = (self.mode, self.ended, self.untidiness()) {
                return Err(self.fault(rule));
            }
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn untidiness(&self) -> Option<&'static str> {
        let (line, text) = (&self.buffer, self.text());
        Some(if line.starts_with(BOM) {
            "a byte order mark (BOM) is not allowed"
        } else if line.contains(&b'\r') {
            "lines must end with LF alone, but this one has a CR"
        } else if text.is_empty() {
            "blank lines are not allowed"
        } else if !line.ends_with(b"\n") {
            "the last line must end with a newline"
        } else if text.len() + 1 != line.len() {
            "blanks at the start or end of a line are not allowed"
        } else if text.contains(&b'\t')
            || text.contains(&b'\x0c')
            || text.windows(2).any(|pair| pair == b"  ")
        {
            "only single spaces are allowed between numbers"
        } else {
            return None;
        })
    }

    /// The current line without the blanks around it; empty at the end of the input.
    pub(crate) fn text(&self) -> &[u8] {
        self.buffer.strip_prefix(BOM).unwrap_or(&self.buffer).trim_ascii()
    }

    pub(crate) fn number(&self) -> usize {
        self.number
    }

    pub(crate) fn fault(&self, rule: impl Into<String>) -> Failure {
        Failure::Input { line: self.number, rule: rule.into() }
    }

    /// A fault that quotes the current line, cut short and with control characters escaped.
    pub(crate) fn expected(&self, what: &str) -> Failure {
        const SHOWN: usize = 40;
        if self.ended {
            return self.fault(format!("expected {what}, found the end of the input"));
        }
        let text = self.text();
        if text.contains(&b'\r') {
            return self.fault("lines end with CR alone; save the input with LF or CRLF line ends");
        }
        let start = String::from_utf8_lossy(&text[..text.len().min(SHOWN * 4 + 4)]);
        let shown: String = start.chars().take(SHOWN).flat_map(char::escape_debug).collect();
        let more = if start.chars().count() > SHOWN { " and more" } else { "" };
        self.fault(format!("expected {what}, found `{shown}`{more}"))
    }
}
