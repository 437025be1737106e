//! Every report, through the public interface. `SNAPSHOTS=overwrite` rewrites the snapshots.

mod browser;
mod changes;
mod chromium;
mod folder;
mod hostile;
mod json;
mod merge;
mod patterns;
mod printing;
mod samples;
mod scores;
mod secrets;
mod snapshots;
mod tools;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rookery_results::Results;
use rookery_results::gradebook::changes::Changes;
use tempfile::TempDir;

/// A terminal report as a pipe receives it.
fn uncoloured(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

fn assert_snapshot(name: &str, actual: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name);
    let expected = snapbox::Data::read_from(&path, Some(snapbox::data::DataFormat::Text)).raw();
    snapbox::assert_data_eq!(actual, expected);
}

fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn junit(results: &Results) -> String {
    written(|out| rookery_report::junit(out, results))
}

/// The JSON of some results, with what has changed since a baseline.
fn document(results: &Results, baseline: Option<&Results>) -> String {
    let changes = baseline.map(|baseline| Changes::new(baseline, results, |_, _| true));
    written(|out| rookery_report::json::results(out, results, changes))
}

fn change_list(baseline: &Results, now: &Results) -> String {
    rookery_report::text::changes(&Changes::new(baseline, now, |_, _| true))
}

fn value(json: &str) -> serde_json::Value {
    serde_json::from_str(json).unwrap()
}

/// The records of a CSV report, with its headings.
fn records(results: &Results) -> Vec<Vec<String>> {
    let text = rookery_report::csv(results);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn report_folder(results: &Results) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    rookery_report::write_folder(results, dir.path(), &[]).unwrap();
    dir
}

fn read(dir: &TempDir, name: &str) -> String {
    fs::read_to_string(dir.path().join(name)).unwrap()
}

/// Every file under a folder, by its relative path.
fn files(dir: &Path) -> std::collections::BTreeMap<String, String> {
    let entries = walkdir::WalkDir::new(dir).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
        let name = entry.path().strip_prefix(dir).unwrap().to_str().unwrap().to_owned();
        (name, fs::read_to_string(entry.path()).unwrap())
    });
    files.collect()
}
