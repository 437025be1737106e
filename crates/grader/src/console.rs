//! The terminal: results on stdout; warnings, errors and progress on stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anstream::AutoStream;
use anyhow::Context;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rookery_judge::Event;
use rookery_results::printable;

/// Prints text for people. Its colours are dropped for a pipe or `NO_COLOR`.
pub(crate) fn text(text: impl Display) -> anyhow::Result<()> {
    write(AutoStream::auto(io::stdout().lock()), text.to_string().as_bytes())
}

/// Prints a document for programs, byte for byte.
pub(crate) fn document(bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    write(io::stdout().lock(), bytes.as_ref())
}

/// The same, for a document that is made as it is printed.
pub(crate) fn stream(make: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    written(make(&mut out).and_then(|()| out.flush()))
}

fn write(mut out: impl Write, bytes: &[u8]) -> anyhow::Result<()> {
    written(out.write_all(bytes).and_then(|()| out.flush()))
}

/// A reader that has gone away, as `head` does, is no error.
fn written(result: io::Result<()>) -> anyhow::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the results"),
    }
}

/// Prints text that is already safe, and may be coloured, on stderr.
pub(crate) fn aside(text: impl Display) {
    let _ = write(AutoStream::auto(io::stderr().lock()), text.to_string().as_bytes());
}

pub(crate) fn warn(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, &message);
}

/// For work that needs no progress bar.
pub(crate) fn listen(event: Event<'_>) {
    if let Event::Warning(message) = event {
        warn(message);
    }
}

pub(crate) fn error(error: &anyhow::Error) {
    labelled("error", AnsiColor::Red, &format!("{error:#}"));
}

fn labelled(label: &str, colour: AnsiColor, message: &dyn Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    aside(format!("{style}{label}:{style:#} {}\n", safe(message)));
}

/// A message may quote a file name that a student chose.
pub(crate) fn safe(message: impl Display) -> String {
    printable(message.to_string().as_bytes(), usize::MAX)
}

/// A progress bar, which shows only on a terminal and is cleared when it is dropped.
struct Progress(ProgressBar);

impl Progress {
    fn new(doing: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent}% {elapsed}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::no_length().with_style(style).with_message(doing);
        bar.enable_steady_tick(Duration::from_millis(200));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    fn listen(&self, event: Event<'_>) {
        match event {
            Event::Progress { done, total } => self.0.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            }),
            Event::Warning(message) => self.0.suspend(|| warn(message)),
            Event::Tested(_) => {}
        }
    }
}

/// Does `work` under a progress bar.
pub(crate) fn with_progress<T>(
    doing: &'static str,
    work: impl FnOnce(rookery_judge::Listener<'_>) -> T,
) -> T {
    let progress = Progress::new(doing);
    work(&|event| progress.listen(event))
}
