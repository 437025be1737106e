//! The pages of a class, a student, a term, a statement and similar work. Each is one file that
//! needs no network.
//!
//! The first two show a submission through `templates/problem.html`. Those with a table of
//! students share `templates/grid.*`. The templates escape all markup, and the scripts only sort,
//! hide, mark, unpack and copy what they wrote.

mod charts;
mod index;
mod lookup;
mod packed;
mod pieces;
mod prose;
mod similar;
mod statement;
mod term;

use std::fmt;
use std::io::{self, BufWriter, Write};

use askama::Template;
use rookery_results::{is_unsafe_to_show, printable, words};

use crate::show;
use crate::view::{ProblemView, StudentView};
pub(crate) use index::index;
pub(crate) use similar::similar;
pub use statement::statement;
pub(crate) use term::term;

/// How many rows of a grid a browser lays out at first, and how many more as it is scrolled.
const ROWS: usize = 150;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    view: &'a StudentView<'a>,
}

/// One student's page. It has no script.
pub(crate) fn feedback(view: &StudentView) -> String {
    render(&Feedback { view })
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% import "problem.html" as parts %}
{%- if has_verdict %}{{ parts::problem(view) }}
{%- else if let Some(submission) = view.submission %}{{ parts::tests(submission, view.locale) }}{% endif %}"#
)]
struct Attempt<'a> {
    view: &'a ProblemView<'a>,
    has_verdict: bool,
}

/// One attempt on the server, as a part of a page. Without a verdict, only its tests.
pub(crate) fn attempt(view: &ProblemView, has_verdict: bool) -> String {
    render(&Attempt { view, has_verdict })
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% import "by_hand.html" as by_hand %}{{ by_hand::parts(view) }}
{%- for problem in view.problems %}{% if let Some(submission) = problem.submission %}{% for (name, source) in submission.sources %}
{{ by_hand::file(problem.problem.title.as_str(), name, source, problem.remarks.as_slice()) }}
{%- endfor %}{% endif %}{% endfor %}"#
)]
struct ByHand<'a> {
    view: &'a StudentView<'a>,
}

/// A student's parts and files, as a part of a page. It has nothing of any test.
pub(crate) fn by_hand(view: &StudentView) -> String {
    render(&ByHand { view })
}

pub(crate) fn render(page: &impl Template) -> String {
    crate::in_memory(|out| stream(out, page))
}

fn stream(out: &mut dyn Write, page: &impl Template) -> io::Result<()> {
    let mut safe = Safe(BufWriter::new(out), Ok(()));
    let rendered = page.render_into(&mut safe);
    safe.1.and(rendered.map_err(io::Error::other))?;
    safe.0.write_all(b"\n").and_then(|()| safe.0.flush())
}

/// Escaping markup leaves control characters, such as those that reorder text. Taking them out on
/// the way means that no field can be forgotten. It keeps the error that stopped it.
struct Safe<W>(W, io::Result<()>);

impl<W: Write> fmt::Write for Safe<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.1 = match text.contains(is_unsafe_to_show) {
            true => self.0.write_all(printable(text.as_bytes(), usize::MAX).as_bytes()),
            false => self.0.write_all(text.as_bytes()),
        };
        self.1.as_ref().map_err(|_| fmt::Error).copied()
    }
}
