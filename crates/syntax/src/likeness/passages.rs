//! The stretches of two programs that match, for a person to read side by side.

use rustc_hash::FxHashMap;

use super::Program;
use super::stream::{Given, Mark, Stream, grams};

/// The fewest tokens of a passage.
const SHORTEST: usize = 14;
/// These bound the work on programs that repeat themselves.
const MOST_PLACES: usize = 16;
const MOST_STEPS: usize = 1_000_000;

/// Lines of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The file's index in its program.
    pub file: usize,
    /// The first line, counted from 1.
    pub first: usize,
    pub last: usize,
}

/// The tokens that matter, with a gap after each stretch.
struct Side<'a> {
    stream: Stream<'a>,
    marks: Vec<Option<Mark>>,
    is_taken: Vec<bool>,
    /// By file, where its lines start.
    lines: Vec<Vec<u32>>,
}

/// The longest matches that do not overlap, in the order of the first program. Each is a stretch
/// of `a` and one of `b`, which have the same shape.
pub fn passages(a: &Program<'_>, b: &Program<'_>, given: &Given) -> Vec<[Span; 2]> {
    let [mut a, mut b] = [a, b].map(|program| Side::new(Stream::new(program, given)));
    let mut places: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
    for (at, gram) in grams(&b.shapes(), SHORTEST, 0).enumerate() {
        let known = places.entry(gram).or_default();
        known.extend((known.len() < MOST_PLACES).then_some(at));
    }
    let is_same = |i: usize, j: usize| {
        a.marks[i].zip(b.marks[j]).is_some_and(|(one, other)| one.shape == other.shape)
    };
    let (mut runs, mut steps) = (Vec::new(), 0);
    for (i, gram) in grams(&a.shapes(), SHORTEST, 0).enumerate() {
        for &j in places.get(&gram).into_iter().flatten() {
            if steps < MOST_STEPS && (i == 0 || j == 0 || !is_same(i - 1, j - 1)) {
                let length = (0..).take_while(|on| is_same(i + on, j + on)).count();
                runs.push((usize::MAX - length, i.abs_diff(j), i, j));
                steps += length;
            }
        }
    }
    runs.sort_unstable();
    let mut found = Vec::new();
    for (shortness, _, i, j) in runs {
        let free: Vec<_> = (0..usize::MAX - shortness)
            .filter(|on| !a.is_taken[i + on] && !b.is_taken[j + on])
            .collect();
        for piece in free.chunk_by(|x, y| x + 1 == *y).filter(|piece| piece.len() >= SHORTEST) {
            found.push([a.take(i + piece[0], piece.len()), b.take(j + piece[0], piece.len())]);
        }
    }
    found.sort_unstable();
    found
}

impl<'a> Side<'a> {
    fn new(stream: Stream<'a>) -> Self {
        let marks = stream.stretches.iter().flat_map(|marks| {
            marks.iter().filter(|mark| mark.is_live).copied().map(Some).chain([None])
        });
        let marks: Vec<_> = marks.collect();
        let starts = |text: &str| text.match_indices('\n').map(|(at, _)| at as u32 + 1).collect();
        let lines = stream.files.iter().map(|code| starts(code.text)).collect();
        Self { is_taken: vec![false; marks.len()], marks, lines, stream }
    }

    fn shapes(&self) -> Vec<u64> {
        self.marks.iter().map(|mark| mark.map_or(u64::MAX, |it| it.shape)).collect()
    }

    fn take(&mut self, first: usize, length: usize) -> Span {
        self.is_taken[first..first + length].fill(true);
        let place = |at: usize| {
            let mark = self.marks[at].expect("a run holds no gap");
            let file = mark.file as usize;
            let start = self.stream.files[file].tokens[mark.token as usize].start;
            (file, 1 + self.lines[file].partition_point(|&line| line <= start))
        };
        let ((file, first), (_, last)) = (place(first), place(first + length - 1));
        Span { file, first, last }
    }
}
