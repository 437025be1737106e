//! Reads an input block by block, so that only one board is in memory at a time.

use std::io::BufRead;

use rookery_core::{Board, BoardError};

use crate::failure::Failure;
use crate::lines::Lines;
pub(crate) use crate::lines::Mode;
use crate::problem::{Block, Problem};

pub(crate) struct Reader<R> {
    problem: Problem,
    mode: Mode,
    lines: Lines<R>,
    /// The count `t`, once it is read, in the problems that have one.
    promised: Option<usize>,
    blocks: usize,
    header_line: usize,
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Block, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let block = if self.problem.has_k() { self.terminated() } else { self.counted() };
        self.blocks += 1;
        block.transpose()
    }
}

impl<R: BufRead> Reader<R> {
    pub(crate) fn new(problem: Problem, mode: Mode, source: R) -> Self {
        let lines = Lines::new(source, mode);
        Self { problem, mode, lines, promised: None, blocks: 0, header_line: 0 }
    }

    /// The line on which the last block began.
    pub(crate) fn header_line(&self) -> usize {
        self.header_line
    }

    /// Whether as many blocks have been read as the input promised.
    pub(crate) fn is_complete(&self) -> bool {
        self.promised == Some(self.blocks)
    }

    /// After the last block: fails if any text is left.
    pub(crate) fn expect_end(&mut self) -> Result<(), Failure> {
        if !self.lines.advance()? {
            return Ok(());
        }
        Err(self.lines.expected(&match self.promised {
            Some(t) => format!("the end of the input, since t is {t}"),
            None => "the end of the input after `-1 -1`".to_owned(),
        }))
    }

    fn strict(&self) -> bool {
        self.mode == Mode::Strict
    }

    /// The next block of an input that ends with `-1 -1`.
    fn terminated(&mut self) -> Result<Option<Block>, Failure> {
        // An input with nothing in it is more likely a failed export than a missing terminator.
        if !self.lines.advance()? && !self.strict() && self.blocks > 0 {
            return Ok(None);
        }
        if words(self.lines.text()).eq([b"-1"; 2]) {
            if self.strict() {
                if self.blocks == 0 {
                    return Err(self
                        .lines
                        .fault("there must be at least one block before `-1 -1`"));
                }
                self.expect_end()?;
            }
            return Ok(None);
        }
        match self.numbers()?[..] {
            [n, k] => self.block(n, n, k),
            [rows, columns, k] if !self.strict() => self.block(rows, columns, k),
            _ => Err(self.lines.expected("two whole numbers `n k`, or `-1 -1` to end the input")),
        }
    }

    /// The next block of an input that begins with their number.
    fn counted(&mut self) -> Result<Option<Block>, Failure> {
        let t = match self.promised {
            Some(t) => t,
            None => {
                self.lines.advance()?;
                match self.numbers()?[..] {
                    [0] if self.strict() => return Err(self.lines.fault("t must be at least 1")),
                    [t] => *self.promised.insert(t),
                    _ => return Err(self.lines.expected("the number of boards `t`")),
                }
            }
        };
        if self.blocks == t {
            return self.expect_end().map(|()| None);
        }
        self.lines.advance()?;
        match self.numbers()?[..] {
            [n] => self.block(n, n, 1),
            [rows, columns] if !self.strict() => self.block(rows, columns, 1),
            _ => Err(self
                .lines
                .expected(&format!("the size `n` of board {} of {t}", self.blocks + 1))),
        }
    }

    /// The first few numbers of the current line, or none if it holds anything else.
    fn numbers(&self) -> Result<Vec<usize>, Failure> {
        let mut numbers = Vec::new();
        for word in words(self.lines.text()).take(4) {
            if !word.iter().all(u8::is_ascii_digit) {
                return Ok(Vec::new());
            }
            if self.strict() && matches!(word, [b'0', _, ..]) {
                return Err(self.lines.expected("numbers without leading zeros"));
            }
            let number = String::from_utf8_lossy(word).parse();
            numbers.push(number.map_err(|_| self.lines.expected("a smaller number"))?);
        }
        Ok(numbers)
    }

    fn block(&mut self, rows: usize, columns: usize, k: usize) -> Result<Option<Block>, Failure> {
        self.header_line = self.lines.number();
        if let Some(rule) = self.broken_bound(rows, columns, k) {
            return Err(self.lines.fault(rule));
        }
        let (open, closed) = self.problem.symbols();
        let mut cells = Vec::with_capacity(rows * columns);
        for row in 1..=rows {
            self.lines.advance()?;
            let text = self.lines.text();
            // A fold, unlike `all`, becomes vector instructions.
            let clean =
                text.iter().fold(true, |ok, &cell| ok & ((cell == open) | (cell == closed)));
            if !clean || text.len() != columns {
                return Err(self.bad_row(row, rows, columns));
            }
            cells.extend(text.iter().map(|&cell| cell == open));
        }
        let board = Board::new(rows, columns, cells);
        Ok(Some(Block { board: board.map_err(|error| self.lines.fault(error.to_string()))?, k }))
    }

    fn broken_bound(&self, rows: usize, columns: usize, k: usize) -> Option<String> {
        let max = self.problem.max_side();
        if self.strict() && !(1..=max).contains(&rows) {
            Some(format!("n must be from 1 to {max}, but is {rows}"))
        } else if self.strict() && !(1..=rows).contains(&k) {
            Some(format!("k must be from 1 to n = {rows}, but is {k}"))
        } else if rows == 0 || columns == 0 {
            Some("expected a board with at least one row and one column".to_owned())
        } else if rows.saturating_mul(columns) > Board::MAX_CELLS {
            Some(BoardError::TooLarge { rows, columns }.to_string())
        } else {
            None
        }
    }

    fn bad_row(&self, row: usize, rows: usize, columns: usize) -> Failure {
        let (open, closed) = self.problem.symbols();
        let text = self.lines.text();
        let plural = if columns == 1 { "" } else { "s" };
        let what = format!(
            "row {row} of {rows}: {columns} character{plural}, each `{}` or `{}`",
            open as char, closed as char
        );
        // A long row is quoted only in part, so say where it goes wrong.
        let detail = match text.iter().position(|&cell| cell != open && cell != closed) {
            Some(at) => format!(" (character {} is neither)", at + 1),
            None if text.is_empty() => String::new(),
            None => format!(" (this row has {})", text.len()),
        };
        self.lines.expected(&(what + &detail))
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
