//! Typing a program's input at a terminal, a piece each time that it waits.
//!
//! Silence proves nothing. A program *waits* when it has read all that was typed, one of its threads
//! is blocked on the terminal, and none of the others can run. It then stays so until more is typed.
//! So how soon that is seen changes how long a run takes, and nothing else.

mod pty;
mod threads;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use self::pty::Pty;
use self::threads::Sleep;
use super::meter::Meter;
use crate::{Dialogue, Terminal, Wait};

/// The pause between two looks doubles from the first of these to the second.
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);
/// A program that has taken so many pieces without printing is not asking for values one by one.
const SILENT_WORDS: u32 = 8;
/// How many ends are typed at once for a program that reads on regardless.
const BATCH_OF_ENDS: usize = 2000;

pub(super) struct Typist<'a> {
    pty: Pty,
    terminal: Terminal,
    input: BufReader<&'a File>,
    pub(super) dialogue: Dialogue,
    /// How many pieces have been typed since the program last printed.
    silent: u32,
    /// How long to leave it before the next look.
    pub(super) pause: Duration,
    /// When the program was last known not to be waiting.
    busy_at: Instant,
    /// The time on the clock that went to typing and looking, and not to the program.
    pub(super) delay: Duration,
}

impl<'a> Typist<'a> {
    pub(super) fn new(terminal: Terminal, input: &'a File) -> io::Result<Self> {
        Ok(Self {
            pty: Pty::new()?,
            terminal,
            input: BufReader::new(input),
            dialogue: Dialogue::default(),
            silent: 0,
            pause: LONGEST_PAUSE,
            busy_at: Instant::now(),
            delay: Duration::ZERO,
        })
    }

    /// The program's stdin and stdout.
    pub(super) fn programs_end(&self) -> io::Result<File> {
        self.pty.programs_end()
    }

    /// Where its output arrives.
    pub(super) fn screen(&self) -> io::Result<OwnedFd> {
        self.pty.master.try_clone().map(OwnedFd::from)
    }

    /// Types the next piece, if the program waits. `drain` collects its output, and says how much
    /// there has been.
    pub(super) fn attend(
        &mut self,
        meter: &Meter<'_>,
        drain: &mut dyn FnMut() -> io::Result<usize>,
    ) -> io::Result<()> {
        if self.dialogue.ends == Dialogue::MOST_ENDS {
            self.pause = LONGEST_PAUSE;
            return if self.pty.is_empty()? { self.pty.send_ends(BATCH_OF_ENDS) } else { Ok(()) };
        }
        // Few programs wait in anything but `read`, so the costlier look for that is put off.
        let (began, is_due) = (Instant::now(), self.pause == LONGEST_PAUSE);
        self.pause = LONGEST_PAUSE.min(self.pause * 2);
        if !is_due && !self.pty.has_reader() {
            return Ok(());
        }
        let mut since = began;
        if let Some(printed) = self.printed_if_waiting(meter, drain)? {
            self.type_next(printed)?;
            (since, self.pause) = (self.busy_at, SHORTEST_PAUSE);
        }
        self.busy_at = Instant::now();
        self.delay += self.busy_at - since;
        Ok(())
    }

    fn printed_if_waiting(
        &self,
        meter: &Meter<'_>,
        drain: &mut dyn FnMut() -> io::Result<usize>,
    ) -> io::Result<Option<usize>> {
        let folder = |pid: i32| meter.proc.join(pid.to_string());
        let is_blocked = || {
            let sleep = || threads::sleep_of(&folder(meter.leader.as_raw_pid()));
            let sleep = meter.user.map_or_else(|| Ok(sleep()), |user| user.acting(sleep));
            io::Result::Ok(match sleep.map_err(io::Error::other)? {
                Sleep::Timer => false,
                Sleep::Files => self.pty.is_empty()?,
                Sleep::Other => self.pty.is_empty()? && self.pty.has_reader(),
            })
        };
        let at_rest =
            || threads::at_rest(&meter.processes().into_iter().map(folder).collect::<Vec<_>>());
        if !is_blocked()? {
            return Ok(None);
        }
        let printed = drain()?;
        let Some(before) = at_rest() else { return Ok(None) };
        // A thread may be asleep only because its output has not been collected.
        let waits = is_blocked()? && drain()? == printed && at_rest() == Some(before);
        Ok(waits.then_some(printed))
    }

    fn type_next(&mut self, printed: usize) -> io::Result<()> {
        let Dialogue { waits, typed, .. } = &mut self.dialogue;
        if printed > waits.last().map_or(0, |wait| wait.printed) {
            waits.push(Wait { printed, typed: *typed });
            self.silent = 0;
        }
        let piece =
            next_piece(&mut self.input, self.terminal.by_words && self.silent < SILENT_WORDS)?;
        self.silent = self.silent.saturating_add(1);
        *typed += piece.len();
        if !piece.is_empty() {
            return self.pty.send(&piece);
        }
        let is_enter = self.terminal.enter_at == Some(self.dialogue.ends);
        self.dialogue.ends += 1;
        if is_enter { self.pty.send(b"\n") } else { self.pty.send_ends(1) }
    }
}

/// The rest of a line; or a word of it, with the blanks around.
fn next_piece(input: &mut impl BufRead, is_word: bool) -> io::Result<Vec<u8>> {
    let (mut piece, mut has_word) = (Vec::new(), false);
    while piece.len() < Pty::LONGEST && !piece.ends_with(b"\n") {
        let Some(&byte) = input.fill_buf()?.first() else { break };
        if !byte.is_ascii_whitespace() {
            if is_word && has_word && piece.last().is_some_and(u8::is_ascii_whitespace) {
                break;
            }
            has_word = true;
        }
        piece.push(byte);
        input.consume(1);
    }
    Ok(piece)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_ends_with_its_line_or_before_the_next_word() {
        let pieces = |is_word| {
            let mut input = &b" 3  4 \n\nx"[..];
            let all = std::iter::repeat_with(|| next_piece(&mut input, is_word).unwrap());
            all.take_while(|it| !it.is_empty()).collect::<Vec<_>>().join(&b'|')
        };
        assert_eq!(pieces(true), b" 3  |4 \n|\n|x");
        assert_eq!(pieces(false), b" 3  4 \n|\n|x");
    }
}
