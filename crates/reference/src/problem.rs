//! The three problems and their text formats.

use rookery_core::Board;

use crate::PROBLEMS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    PlacementCount,
    WalledRooks,
    OneWayRooks,
}

/// One question of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) board: Board,
    /// The number of pieces in placement-count. The other problems have none, and keep it at 1.
    pub(crate) k: usize,
}

impl Block {
    /// A block within the statement's bounds: `k` is brought into 1..=n.
    pub(crate) fn square(n: usize, k: usize, open: impl FnMut(usize, usize) -> bool) -> Self {
        let board = Board::from_fn(n, n, open).expect("the statements' boards are small");
        Self { board, k: k.clamp(1, n) }
    }

    pub(crate) fn n(&self) -> usize {
        self.board.rows()
    }

    pub(crate) fn open_cells(&self) -> usize {
        pairs(self.n()).filter(|&(row, column)| self.board.is_open(row, column)).count()
    }
}

/// The cells of an n×n board in reading order.
pub(crate) fn pairs(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n * n).map(move |cell| (cell / n, cell % n))
}

impl Problem {
    pub(crate) const ALL: [Self; 3] = [Self::PlacementCount, Self::WalledRooks, Self::OneWayRooks];

    pub(crate) fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|problem| problem.id() == id)
    }

    pub(crate) fn id(self) -> &'static str {
        PROBLEMS[self as usize]
    }

    /// Whether blocks carry a k and end with `-1 -1`, rather than follow their count.
    pub(crate) fn has_k(self) -> bool {
        self == Self::PlacementCount
    }

    /// The statement's bound on n.
    pub(crate) fn max_side(self) -> usize {
        if self.has_k() { 8 } else { 6 }
    }

    /// The characters of an open cell and of a closed one.
    pub(crate) fn symbols(self) -> (u8, u8) {
        if self.has_k() { (b'#', b'.') } else { (b'.', b'X') }
    }

    /// Writes square blocks as the statement lays them out.
    pub(crate) fn render(self, blocks: &[Block]) -> Vec<u8> {
        let (open, closed) = self.symbols();
        let mut text = Vec::new();
        if !self.has_k() {
            text.extend(format!("{}\n", blocks.len()).bytes());
        }
        for Block { board, k } in blocks {
            let n = board.rows();
            text.extend(if self.has_k() { format!("{n} {k}\n") } else { format!("{n}\n") }.bytes());
            for row in 0..n {
                text.extend((0..n).map(|c| if board.is_open(row, c) { open } else { closed }));
                text.push(b'\n');
            }
        }
        if self.has_k() {
            text.extend(b"-1 -1\n");
        }
        text
    }
}
