//! The submissions of a large class, compressed in blocks that the page opens when asked.

use std::collections::HashMap;

use askama::Template;
use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderStringWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use rookery_results::gradebook::{Cell, Row};
use rookery_results::words;

use super::{pieces, stream};
use crate::show;
use crate::view::ProblemView;

/// A page of up to this many cells holds them as plain markup.
const MOST_PLAIN: usize = 500;
/// How many cells a block has. One opens in a few milliseconds.
const BLOCK: usize = 100;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% import "problem.html" as parts %}
{%- for cell in cells %}<template>{{ parts::problem(ProblemView::for_teacher(cell)) }}</template>{% endfor %}"#
)]
struct Block<'a> {
    cells: &'a [&'a Cell<'a>],
}

pub(super) struct Packed<'a> {
    /// Equal and similar ones are neighbours, so that what they share is stored once.
    cells: Vec<&'a Cell<'a>>,
    places: HashMap<*const Cell<'a>, usize>,
}

impl<'a> Packed<'a> {
    pub(super) fn new(rows: &[&'a Row<'a>]) -> Self {
        let mut cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).collect();
        if cells.len() <= MOST_PLAIN {
            cells.clear();
        }
        cells.sort_by_cached_key(|cell| {
            let work = cell
                .submission
                .map(|it| (&it.language, it.verdict, it.message.to_string(), it.source()));
            (cell.problem.id.as_str(), work)
        });
        let places = cells.iter().map(|cell| std::ptr::from_ref(*cell)).zip(0..).collect();
        Self { cells, places }
    }

    /// The cell's block and its place there, if it is packed.
    pub(super) fn place(&self, cell: &Cell<'a>) -> Option<String> {
        let at = self.places.get(&std::ptr::from_ref(cell))?;
        Some(format!("{} {}", at / BLOCK, at % BLOCK))
    }

    /// Each as zlib in Base64.
    pub(super) fn blocks(&self) -> impl Iterator<Item = String> {
        self.cells.chunks(BLOCK).map(|cells| {
            let mut zlib =
                ZlibEncoder::new(EncoderStringWriter::new(&STANDARD), Compression::default());
            let text = stream(&mut zlib, &Block { cells }).and_then(|()| zlib.finish());
            text.expect("writing to memory cannot fail").into_inner()
        })
    }
}
