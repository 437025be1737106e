//! The stretches of two programs that match, for a person to read side by side.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::stream::{Given, Mark, Stream, grams};

/// The fewest tokens of a passage.
const SHORTEST: usize = 14;
/// And of one as it is written, which may be dead code.
const SHORTEST_WRITTEN: usize = 40;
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

/// The tokens of the normal form and then those that are written, with a gap after each stretch.
struct Side<'a> {
    stream: Stream<'a>,
    marks: Vec<Option<Mark>>,
    first_written: usize,
    /// By file and token.
    taken: FxHashSet<(u32, u32)>,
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
    // By the distance between its two sides, where the last run ended in `a`.
    let mut ends = FxHashMap::default();
    for (i, gram) in grams(&a.shapes(), SHORTEST, 0).enumerate() {
        for &j in places.get(&gram).into_iter().flatten() {
            if steps < MOST_STEPS && ends.get(&i.wrapping_sub(j)).is_none_or(|&end| end <= i) {
                // Its start may be so usual that this place of it was not kept.
                let back = (1..=i.min(j)).take_while(|on| is_same(i - on, j - on)).count();
                let (i, j) = (i - back, j - back);
                let length = (0..).take_while(|on| is_same(i + on, j + on)).count();
                runs.push((usize::MAX - length, i.abs_diff(j), i, j));
                ends.insert(i.wrapping_sub(j), i + length);
                steps += length;
            }
        }
    }
    runs.sort_unstable();
    let mut found = Vec::new();
    for (shortness, _, i, j) in runs {
        let free: Vec<_> = (0..usize::MAX - shortness)
            .filter(|on| a.is_free(i + on) && b.is_free(j + on))
            .collect();
        let is_written = i >= a.first_written || j >= b.first_written;
        let shortest = if is_written { SHORTEST_WRITTEN } else { SHORTEST };
        for piece in free.chunk_by(|x, y| x + 1 == *y).filter(|piece| piece.len() >= shortest) {
            found.push([a.take(i + piece[0], piece.len()), b.take(j + piece[0], piece.len())]);
        }
    }
    found.sort_unstable();
    found
}

impl<'a> Side<'a> {
    fn new(stream: Stream<'a>) -> Self {
        let marks = stream
            .normal
            .iter()
            .chain(&stream.written)
            .flat_map(|marks| marks.iter().copied().map(Some).chain([None]));
        let marks: Vec<_> = marks.collect();
        let starts = |text: &str| text.match_indices('\n').map(|(at, _)| at as u32 + 1).collect();
        let lines = stream.files.iter().map(|code| starts(code.text)).collect();
        let first_written = stream.normal.iter().map(|marks| marks.len() + 1).sum();
        Self { marks, first_written, taken: FxHashSet::default(), lines, stream }
    }

    fn shapes(&self) -> Vec<u64> {
        self.marks.iter().map(|mark| mark.map_or(u64::MAX, |it| it.shape)).collect()
    }

    fn is_free(&self, at: usize) -> bool {
        self.marks[at].is_some_and(|it| !self.taken.contains(&(it.file, it.token)))
    }

    fn take(&mut self, first: usize, length: usize) -> Span {
        let marks = self.marks[first..first + length].iter().flatten();
        let mut places: Vec<_> = marks.map(|it| (it.file, it.token)).collect();
        places.sort_unstable();
        let file = places[0].0 as usize;
        let [first, last] = [places[0], places[length - 1]].map(|(_, token)| {
            let start = self.stream.files[file].tokens[token as usize].start;
            1 + self.lines[file].partition_point(|&line| line <= start)
        });
        self.taken.extend(places);
        Span { file, first, last }
    }
}
