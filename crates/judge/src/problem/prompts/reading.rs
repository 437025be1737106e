//! Which parts of an output are prompts.
//!
//! Before each wait, the lines that are worded like an answer count, up to the first that is not.
//! From there to the wait is the prompt. What follows the last wait counts, but for a
//! closing "Press Enter", at which many a program fails to wait.

use std::collections::HashSet;
use std::ops::Range;

use rookery_sandbox::Wait;

use super::wording::{Known, Shape, is_blank, shape_of_line};

/// An output, and where its prompts are.
pub(crate) struct Reading {
    pub(crate) output: Vec<u8>,
    /// One for each wait, at which it ends. It may be empty. A closing one may follow.
    pub(crate) prompts: Vec<Range<usize>>,
}

impl Reading {
    pub(crate) fn new(output: Vec<u8>, waits: &[Wait], known: &Known<'_>) -> Self {
        let mut reader = Reader {
            output: &output,
            known,
            opening: HashSet::new(),
            line_end: 0,
            fits_until: 0,
            misfits_until: 0,
        };
        let mut prompts: Vec<_> =
            stretches(waits).map(|(text, wait)| reader.prompt(text, wait)).collect();
        let after = waits.last().map_or(0, |wait| wait.printed)..output.len();
        let last = lines(&output, after).filter(|(_, line)| !is_blank(line)).last();
        let closing = last.filter(|(_, line)| asks_for_a_key(line) && !known.is_a_line(line));
        prompts.extend(closing.map(|(at, _)| at..output.len()));
        Self { output, prompts }
    }

    /// The output without its prompts. Blank lines beside a prompt go with it, as far as `answer`
    /// has none in that place.
    pub(crate) fn rest(&self, answer: &[u8]) -> Vec<u8> {
        let (mut rest, mut cuts, mut from) = (Vec::new(), Vec::new(), 0);
        for prompt in self.prompts.iter().filter(|prompt| !prompt.is_empty()) {
            rest.extend_from_slice(&self.output[from..prompt.start]);
            cuts.push(rest.len());
            from = prompt.end;
        }
        rest.extend_from_slice(&self.output[from..]);

        let breaks = |text: &[u8], gap: Range<usize>| -> Vec<usize> {
            gap.filter(|&at| text[at] == b'\n').collect()
        };
        let (mut tidy, mut from, mut wanted) = (Vec::with_capacity(rest.len()), 0, gaps(answer));
        for gap in gaps(&rest) {
            let wanted = wanted.next();
            let cut = cuts.get(cuts.partition_point(|&cut| cut < gap.start));
            if cut.is_some_and(|&cut| cut <= gap.end) {
                let wanted = wanted.map_or(0, |gap| breaks(answer, gap).len());
                let (kept, own) = (wanted.max(usize::from(gap.start > 0)), breaks(&rest, gap));
                if let Some(last) = own.last().filter(|_| own.len() > kept) {
                    tidy.extend_from_slice(&rest[from..own[..kept].last().map_or(0, |at| at + 1)]);
                    from = last + 1;
                }
            }
        }
        tidy.extend_from_slice(&rest[from..]);
        tidy
    }
}

fn asks_for_a_key(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
    has(&["press ", "hit ", "按"]) && has(&["enter", "return", "key", "键", "回车"])
}

/// What was printed between each wait and the one before.
pub(super) fn stretches(waits: &[Wait]) -> impl Iterator<Item = (Range<usize>, Wait)> {
    let starts = std::iter::once(0).chain(waits.iter().map(|wait| wait.printed));
    starts.zip(waits).map(|(start, &wait)| (start..wait.printed, wait))
}

/// The lines of that, each with its place. The last may lack its newline.
pub(super) fn lines(output: &[u8], text: Range<usize>) -> impl Iterator<Item = (usize, &[u8])> {
    output[text.clone()]
        .split_inclusive(|&byte| byte == b'\n')
        .scan(text.start, |at, line| Some((std::mem::replace(at, *at + line.len()), line)))
}

/// The blanks before the first word, and those after each word.
fn gaps(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let end_of = |from: usize, blanks: bool| {
        from + text[from..].iter().take_while(|it| it.is_ascii_whitespace() == blanks).count()
    };
    std::iter::successors(Some(0..end_of(0, true)), move |gap| {
        let start = (gap.end < text.len()).then(|| end_of(gap.end, false))?;
        Some(start..end_of(start, true))
    })
}

struct Reader<'a> {
    output: &'a [u8],
    known: &'a Known<'a>,
    /// The lines of the prompt before any input, which a loop or a menu prints again.
    opening: HashSet<Shape>,
    /// What was last found out about a line that goes on after a wait, so that it is read only once.
    line_end: usize,
    fits_until: usize,
    misfits_until: usize,
}

impl Reader<'_> {
    fn prompt(&mut self, text: Range<usize>, wait: Wait) -> Range<usize> {
        let (known, is_opening, mut start) = (self.known, wait.typed == 0, text.start);
        for (at, line) in lines(self.output, text.clone()) {
            let (end, is_whole) = (at + line.len(), line.ends_with(b"\n"));
            let counts = if end <= self.fits_until {
                true
            } else if is_blank(line) {
                start == at
            } else if self.opening.contains(&shape_of_line(line))
                && !(is_whole && known.is_a_line(line))
            {
                break;
            } else if is_opening {
                // Nothing has been read, so at most a heading can be due.
                let whole = &self.output[at..self.end_of_line(at)];
                if !known.is_a_line(whole) {
                    break;
                }
                self.fits_until = at + whole.len();
                true
            } else if known.is_a_line(line) || known.is_an_echo(line) {
                true
            } else if !is_whole {
                self.goes_on_as_an_answer(at)
            } else if known.misfit(line).is_none() {
                // An answer may be spread over more lines. But `Height:` alone only asks.
                known.ends_a_line(line)
            } else {
                break;
            };
            if counts {
                start = end;
            }
        }
        if is_opening {
            let asked = lines(self.output, start..text.end);
            self.opening.extend(asked.map(|(_, line)| shape_of_line(line)));
        }
        start..text.end
    }

    /// Whether the line that is unfinished at a wait becomes a line of an answer, as when a program
    /// prints each word as soon as it has read it.
    fn goes_on_as_an_answer(&mut self, at: usize) -> bool {
        if at < self.misfits_until {
            return false;
        }
        let (line, known) = (&self.output[at..self.end_of_line(at)], self.known);
        if !known.starts_a_line(line) {
            return false;
        }
        self.misfits_until = match known.misfit(line) {
            Some(misfit) => at + misfit,
            None if known.ends_a_line(line) => {
                self.fits_until = self.line_end;
                return true;
            }
            None => self.line_end,
        };
        false
    }

    fn end_of_line(&mut self, at: usize) -> usize {
        if self.line_end <= at {
            let rest = lines(self.output, at..self.output.len()).next();
            self.line_end = at + rest.map_or(0, |(_, line)| line.len());
        }
        self.line_end
    }
}
