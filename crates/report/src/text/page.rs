//! Lines, colours and columns.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
use rookery_results::gradebook::Status;
use rookery_results::{Locale, Message, Skipped, Verdict, words};
use unicode_width::UnicodeWidthStr;

use crate::show;

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default();
pub(super) const DOUBTFUL: Style = AnsiColor::Yellow.on_default();

/// One line's worth of safe, coloured text that knows how many columns it fills.
#[derive(Clone, Default)]
pub(super) struct Span {
    coloured: String,
    plain: String,
}

/// Text in a style. All text reaches a page through here, so all of it is made safe.
pub(super) fn span(style: Style, text: impl Display) -> Span {
    Span::default().and(style, text)
}

/// Text in no style.
pub(super) fn plain(text: impl Display) -> Span {
    span(PLAIN, text)
}

/// The colour of a verdict.
pub(super) fn verdict_style(verdict: Verdict) -> Style {
    use Verdict::*;
    match verdict {
        Accepted => GOOD,
        WrongAnswer | RuntimeError => BAD,
        PresentationError | TimeLimitExceeded | MemoryLimitExceeded | OutputLimitExceeded => {
            DOUBTFUL
        }
        CompileError => AnsiColor::Cyan.on_default(),
        JudgeError => AnsiColor::Magenta.on_default().bold(),
    }
}

/// The colour of a verdict, or of its absence.
pub(super) fn status_style(status: Status) -> Style {
    status.verdict().map_or(DIM, verdict_style)
}

impl Span {
    pub(super) fn and(mut self, style: Style, text: impl Display) -> Self {
        let text = show::line(text);
        if !text.is_empty() {
            let _ = write!(self.coloured, "{style}{text}{style:#}");
            self.plain += &text;
        }
        self
    }

    pub(super) fn join(mut self, other: &Self) -> Self {
        self.coloured += &other.coloured;
        self.plain += &other.plain;
        self
    }

    pub(super) fn width(&self) -> usize {
        self.plain.width()
    }

    /// Blanks after it, up to `width` columns.
    pub(super) fn left(self, width: usize) -> Self {
        let blanks = " ".repeat(width.saturating_sub(self.width()));
        self.and(PLAIN, blanks)
    }

    /// Blanks before it, up to `width` columns.
    pub(super) fn right(self, width: usize) -> Self {
        Self::default().left(width.saturating_sub(self.width())).join(&self)
    }
}

/// A report that is being written.
#[derive(Default)]
pub(super) struct Page {
    lines: Vec<Span>,
    /// The language of its labels.
    pub(super) locale: Locale,
}

impl Page {
    pub(super) fn new(locale: Locale) -> Self {
        Self { lines: Vec::new(), locale }
    }

    pub(super) fn line(&mut self, indent: usize, line: Span) {
        // GitHub Actions obeys a line of its log that starts with `::`.
        let guard = if line.plain.trim_start().starts_with("::") { "\\" } else { "" };
        self.lines.push(Span::default().left(indent).and(PLAIN, guard).join(&line));
    }

    /// The lines of another page, further in.
    pub(super) fn append(&mut self, indent: usize, other: Self) {
        other.lines.into_iter().for_each(|line| self.line(indent, line));
    }

    /// Several lines of text, as they are.
    pub(super) fn block(&mut self, indent: usize, text: impl Display) {
        show::lines(&text.to_string()).for_each(|line| self.line(indent, plain(line)));
    }

    /// Text under a label, behind a bar, so that a program's words cannot pass for ours.
    pub(super) fn quote(&mut self, indent: usize, label: Message, text: &str, most: usize) {
        let label = self.locale.say(label);
        if text.trim().is_empty() {
            let nothing = self.locale.say(words::nothing());
            return self.line(indent, span(DIM, format_args!("{label}: {nothing}")));
        }
        self.line(indent, span(DIM, format_args!("{label}:")));
        let mut lines = show::lines(text);
        for line in lines.by_ref().take(most) {
            self.line(indent, span(DIM, "| ").and(PLAIN, line));
        }
        if let more @ 1.. = lines.count() {
            let more = if more == 1 { words::one_more_line() } else { words::more_lines(more) };
            self.line(indent, span(DIM, self.locale.say(more)));
        }
    }

    /// A blank line, unless the page is empty or ends in one.
    pub(super) fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.plain.is_empty()) {
            self.lines.push(Span::default());
        }
    }

    /// Rows whose columns line up.
    pub(super) fn table(&mut self, indent: usize, rows: Vec<Vec<Span>>) {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<_> =
            (0..columns).map(|at| widest(rows.iter().filter_map(|row| row.get(at)))).collect();
        for row in rows {
            let cells = row.into_iter().zip(&widths).filter(|(_, width)| **width > 0);
            let cells = cells.map(|(cell, width)| cell.left(width + 2));
            self.line(indent, cells.fold(Span::default(), |line, cell| line.join(&cell)));
        }
    }

    /// Files with their reasons under a heading, or nothing if there are none.
    pub(super) fn files(&mut self, heading: Span, files: &[Skipped]) {
        if files.is_empty() {
            return;
        }
        self.gap();
        self.line(0, heading);
        for skipped in files {
            self.labelled(2, plain(&skipped.file).and(PLAIN, ": "), skipped.in_full());
        }
    }

    /// A label and the first line of a text, then its other lines further in.
    pub(super) fn labelled(&mut self, indent: usize, label: Span, text: impl Display) {
        let text = text.to_string();
        let mut lines = show::lines(&text);
        self.line(indent, label.and(PLAIN, lines.next().unwrap_or_default()));
        lines.for_each(|line| self.line(indent + 2, plain(line)));
    }

    pub(super) fn coloured(&self) -> String {
        self.lines.iter().flat_map(|line| [line.coloured.trim_end_matches(' '), "\n"]).collect()
    }

    pub(super) fn plain(&self) -> String {
        self.lines.iter().flat_map(|line| [line.plain.trim_end_matches(' '), "\n"]).collect()
    }
}

/// The width of the widest span.
pub(super) fn widest<'a>(spans: impl IntoIterator<Item = &'a Span>) -> usize {
    spans.into_iter().map(Span::width).max().unwrap_or(0)
}
