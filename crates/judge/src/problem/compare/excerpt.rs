//! Showing a difference: one line of words, and a diff of the few lines around it.

use std::io::{self, BufRead, Read};

use rookery_results::{DiffLine, DiffSide, Judgement, Message, Reason, Verdict, printable, words};
use similar::{Algorithm, ChangeTag};

use super::Difference;
use super::scanner::{Position, is_blank};
use crate::machine::Data;

const LINES_BEFORE: u64 = 2;
/// Lines read from each text. The diff is of these alone, so it takes no time on any output.
const LINES_READ: usize = 24;
const LINES_SHOWN: usize = 9;
const WIDTH: usize = 100;
const QUOTE_WIDTH: usize = 60;
/// On a long line, how many bytes before the difference are shown.
const LEAD: u64 = 24;

/// A few lines of one text.
struct Window {
    first: u64,
    lines: Vec<Vec<u8>>,
}

pub(super) fn show(
    difference: Difference,
    answer: Data<'_>,
    output: Data<'_>,
    line_ends_count: bool,
) -> io::Result<Judgement> {
    let Difference { verdict, mut expected, actual } = difference;
    // More on the answer's last line is held against that line, and not the empty one after it.
    if expected.ended && actual.column > 0 && expected.line == actual.line + 1 {
        (expected.line, expected.column) = (actual.line, actual.column);
    }
    let before = LINES_BEFORE.min(expected.line - 1).min(actual.line - 1);
    let far_right = expected.column.min(actual.column) > LEAD * 2;
    let skip = |at: Position| if far_right { at.column - LEAD } else { 0 };
    let read = |data, at| Window::read(data, at, before, skip(at), line_ends_count);
    let (wanted, got) = (read(answer, expected)?, read(output, actual)?);

    // A difference in a gap is found at its start, which may be the end of a line that is right.
    let differs = |&index: &usize| wanted.lines.get(index) != got.lines.get(index);
    let focus = (before as usize..LINES_READ).find(differs);
    let focus = focus.filter(|_| !expected.ended && !actual.ended).unwrap_or(before as usize);
    let quote = |window: &Window| match window.lines.get(focus).map(Vec::as_slice) {
        None | Some([]) => words::empty_line(),
        Some(line) => Message::verbatim(format!("\"{}\"", printable(line, QUOTE_WIDTH))),
    };
    let (should, is) = (quote(&wanted), quote(&got));
    let line = got.first + focus as u64;
    let (line, text) = if actual.ended && got.first == 1 && got.lines.is_empty() {
        (None, words::no_output(should))
    } else if (actual.ended || expected.ended) && line_ends_count && should == is {
        (Some(line), if actual.ended { words::lacks_newline() } else { words::extra_newline() })
    } else if actual.ended && (actual.column == 0 || expected.column == 0) {
        (Some(expected.line), words::ended_early(should))
    } else if expected.ended && actual.column == 0 {
        (Some(line), words::goes_on(is))
    } else if verdict == Verdict::PresentationError {
        (Some(line), words::wrong_layout(words::differs(should, is)))
    } else {
        (Some(line), words::differs(should, is))
    };
    let mut judgement = Judgement::new(verdict, Reason { line, text });
    judgement.diff = diff(&wanted, &got);
    Ok(judgement)
}

impl Window {
    fn read(data: Data<'_>, at: Position, before: u64, skip: u64, whole: bool) -> io::Result<Self> {
        let mut reader = data.reader()?;
        let first = at.line - before;
        for _ in 1..first {
            reader.skip_until(b'\n')?;
        }
        let mut lines = Vec::new();
        while lines.len() < LINES_READ && !reader.fill_buf()?.is_empty() {
            let mut line = Vec::new();
            if skip > 0 && lines.len() as u64 == before {
                io::copy(&mut reader.by_ref().take(skip), &mut io::sink())?;
                while reader.fill_buf()?.first().is_some_and(|byte| byte & 0xC0 == 0x80) {
                    reader.consume(1);
                }
                line.extend("…".bytes());
            }
            reader.by_ref().take(4 * (WIDTH as u64 + 2)).read_until(b'\n', &mut line)?;
            if line.pop_if(|last| *last == b'\n').is_none() {
                reader.skip_until(b'\n')?;
            }
            while !whole && line.pop_if(|last| is_blank(*last)).is_some() {}
            lines.push(line);
        }
        let at_end = lines.len() < LINES_READ;
        while !whole && at_end && lines.pop_if(|line| line.is_empty()).is_some() {}
        Ok(Self { first, lines })
    }
}

fn diff(wanted: &Window, got: &Window) -> Vec<DiffLine> {
    let (old, new) = (&wanted.lines, &got.lines);
    let line = |side, window: &Window, index: usize| DiffLine {
        side,
        line: window.first + index as u64,
        text: printable(&window.lines[index], WIDTH),
    };
    // With as many lines on each side, a line answers the one beside it. Matching up equal
    // lines that are far apart would only mislead.
    let steps = if old.len() == new.len() && !new.iter().any(Vec::is_empty) {
        let pair =
            |at: usize| similar::capture_diff(Algorithm::Myers, old, at..at + 1, new, at..at + 1);
        (0..old.len()).flat_map(pair).collect()
    } else {
        similar::capture_diff_slices(Algorithm::Myers, old, new)
    };
    // A long run from one side must not crowd out the other.
    let changes = steps.iter().flat_map(|step| {
        let changes =
            move |tag| step.iter_changes(old, new).filter(move |change| change.tag() == tag);
        let few = |tag| changes(tag).take(LINES_SHOWN / 3);
        changes(ChangeTag::Equal).chain(few(ChangeTag::Delete)).chain(few(ChangeTag::Insert))
    });
    let lines = changes.filter_map(|change| match (change.old_index(), change.new_index()) {
        (Some(index), Some(_)) => Some(line(DiffSide::Both, wanted, index)),
        (Some(index), None) => Some(line(DiffSide::Expected, wanted, index)),
        (None, index) => index.map(|index| line(DiffSide::Actual, got, index)),
    });
    let mut shown: Vec<_> = lines.take(LINES_SHOWN + 1).collect();
    // The spare line is kept only to complete a pair.
    if shown.len() > LINES_SHOWN && shown[LINES_SHOWN].side != DiffSide::Actual {
        shown.pop();
    }
    shown
}
