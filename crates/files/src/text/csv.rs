//! Writing CSV that a spreadsheet opens without running anything.

use csv::{QuoteStyle, Terminator, WriterBuilder};

/// The records, after `start`.
pub fn csv_text(records: &[Vec<String>], start: &str, quotes: QuoteStyle) -> String {
    let mut builder = WriterBuilder::new();
    let mut writer =
        builder.terminator(Terminator::CRLF).quote_style(quotes).from_writer(Vec::from(start));
    records.iter().for_each(|record| writer.write_record(record).expect("rows are alike"));
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("every field is text")
}

/// Text that cannot act as a formula.
pub fn inert(field: &str) -> String {
    // Where the list separator is `;`, Excel starts a new cell at each one.
    let pieces = field.split(';').map(|piece| {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if formula { "'" } else { "" })
    });
    pieces.collect::<Vec<_>>().join(";")
}
