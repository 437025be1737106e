//! A table as spreadsheets save it: an `.xlsx` workbook, or CSV with any separator.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, SheetVisible, Xlsx, XlsxError};
use rookery_files::{Clue, Decoder, Error, shown, unix_text};
use unicode_normalization::UnicodeNormalization;

/// The most bytes of a file, and of what a workbook unpacks to.
const LARGEST: u64 = 64 << 20;
/// Cells further right are not read.
const COLUMNS: usize = 1024;

/// A row with something in it.
#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The cell, unless it is empty.
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(crate) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// Its rows. Of a workbook, they are those of the first sheet.
pub fn read(path: &Path, decoder: &Decoder, warnings: &mut Vec<String>) -> Result<Vec<Row>, Error> {
    let too_large = || {
        let limit = LARGEST >> 20;
        Error::new(
            path,
            format!("it is over the limit of {limit} MiB; keep only the rows of the class"),
        )
    };
    if fs::metadata(path).is_ok_and(|found| found.len() > LARGEST) {
        return Err(too_large());
    }
    let bytes = fs::read(path).map_err(Error::io(path, "read it"))?;
    let unreadable = || {
        let cure = "save it as CSV, or as .xlsx with no password";
        Error::new(path, format!("this is a workbook or a binary file that cannot be read; {cure}"))
    };
    if bytes.starts_with(b"PK\x03\x04") {
        let zip = zip::ZipArchive::new(Cursor::new(&bytes)).map_err(|_| unreadable())?;
        if zip.decompressed_size().is_some_and(|size| size > LARGEST.into()) {
            return Err(too_large());
        }
        let mut sheets = workbook(&bytes).map_err(|_| unreadable())?.into_iter();
        let (name, rows) = sheets.next().unwrap_or_default();
        warnings.extend(sheets.map(|(other, _)| {
            let file = shown(path);
            format!("{file}: only the first sheet, `{name}`, is read; `{other}` is not")
        }));
        return Ok(rows);
    }
    let decoded = decoder.decode(&bytes, Clue::Sheet);
    if decoded.text.contains('\0') {
        return Err(unreadable());
    }
    decoder.remember(decoded.doubt, shown(path));
    csv(path, &unix_text(decoded.text))
}

/// The visible sheets that have anything in them, by name.
fn workbook(bytes: &[u8]) -> Result<Vec<(String, Vec<Row>)>, XlsxError> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != calamine::SheetType::WorkSheet {
            continue;
        }
        // Cell by cell: one stray cell far away would make a whole grid enormous.
        let (mut reader, mut rows) = (book.worksheet_cells_reader(&sheet.name)?, Vec::<Row>::new());
        while let Some(cell) = reader.next_cell()? {
            let (line, column) =
                (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = match Data::from(cell.get_value().clone()) {
                // Excel keeps fifteen digits. Written so, the roster refuses it as rounded.
                Data::Float(number) if number >= 1e15 => format!("{number:E}").replace('E', "E+"),
                other => clean(&other.to_string()),
            };
            if text.is_empty() || column >= COLUMNS {
                continue;
            }
            let mut row =
                rows.pop_if(|row| row.line == line).unwrap_or(Row { line, cells: vec![] });
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
            rows.push(row);
        }
        if !rows.is_empty() {
            sheets.push((sheet.name, rows));
        }
    }
    Ok(sheets)
}

fn csv(path: &Path, text: &str) -> Result<Vec<Row>, Error> {
    // A name such as `Family, Given` has a comma in it, so the comma loses a tie.
    let readings = [b',', b'|', b';', b'\t'].map(|separator| rows(text, separator));
    let rows = readings.into_iter().max_by_key(|rows| agreement(rows)).unwrap_or_default();
    // An open quote swallows the students below it.
    match rows.last().filter(|row| row.line < text.trim_end().lines().count()) {
        Some(row) if text.matches('"').count() % 2 == 1 => {
            Err(Error::at_line(path, row.line, "a quote opens here and never closes; close it"))
        }
        _ => Ok(rows),
    }
}

fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator);
    let records = format.from_reader(text.as_bytes()).into_records().flatten();
    let row = |record: csv::StringRecord| {
        // The position is that of any empty lines before the record.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let empty = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count();
        Row { line: line as usize + empty, cells: record.iter().map(clean).collect() }
    };
    let is_markup = |row: &Row| ["sep=", "```"].iter().any(|mark| row.cells[0].starts_with(mark));
    records.map(row).filter(|row| row.filled() > 0 && !is_markup(row)).collect()
}

/// How many rows have the commonest number of cells, of two or more.
fn agreement(rows: &[Row]) -> usize {
    let mut widths = BTreeMap::new();
    for row in rows.iter().filter(|row| row.cells.len() > 1) {
        *widths.entry(row.cells.len()).or_insert(0) += 1;
    }
    widths.into_values().max().unwrap_or(0)
}

/// Drops blanks, and the marks by which `="007"` and `'007` keep their zeros in a spreadsheet.
fn clean(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
    let quoted = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"');
    let cell = quoted.and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell);
    let marked = cell.strip_prefix('\'').filter(|rest| rest.starts_with(char::is_numeric));
    marked.unwrap_or(cell).split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}
