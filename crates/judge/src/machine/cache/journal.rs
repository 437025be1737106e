//! Many small records in one file, so that an unchanged class costs one read per submission.
//!
//! Each line is `CHECKSUM KEY JSON`. A later line replaces an earlier one with the same key.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cache, Key, Shelf};

/// A longer journal is mostly records of tests that no longer exist, and is started afresh.
const LONGEST: u64 = 16 << 20;

/// The records that were there when it was opened. Without a cache it is empty and stays so.
#[derive(Default)]
pub(crate) struct Journal {
    place: Option<(Cache, PathBuf)>,
    records: HashMap<String, String>,
}

impl Journal {
    pub(crate) fn open(cache: Option<&Cache>, shelf: Shelf, name: Key) -> Self {
        let Some(cache) = cache else { return Self::default() };
        let path = cache.shelf(shelf).join(format!("{name}.log"));
        let mut bytes = Vec::new();
        match fs::metadata(&path) {
            Ok(found) if found.is_file() && found.len() < LONGEST => {
                if let Ok(mut file) = File::open(&path) {
                    let _ = file.read_to_end(&mut bytes);
                    let _ = file.set_modified(SystemTime::now());
                }
            }
            Ok(_) => drop(super::upkeep::remove(&path)),
            Err(_) => {}
        }
        let sound = bytes.split(|&byte| byte == b'\n').filter_map(|line| {
            let (sum, record) = str::from_utf8(line).ok()?.split_once(' ')?;
            let (key, json) = record.split_once(' ').filter(|_| sum == checksum(record))?;
            Some((key.to_owned(), json.to_owned()))
        });
        Self { records: sound.collect(), place: Some((cache.clone(), path)) }
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        serde_json::from_str(self.records.get(&key.to_string())?).ok()
    }

    /// Frees the memory of every other record. The file is not changed.
    pub(crate) fn keep_only(&mut self, key: Option<Key>) {
        self.records =
            key.and_then(|key| self.records.remove_entry(&key.to_string())).into_iter().collect();
    }

    pub(crate) fn put(&self, key: Key, value: &impl Serialize) {
        let Some((cache, path)) = &self.place else { return };
        let Ok(json) = serde_json::to_string(value) else { return };
        let record = format!("{key} {json}");
        // The newline comes first, so that a line torn by a kill does not spoil this one.
        let line = format!("\n{} {record}", checksum(&record));
        let open = || File::options().append(true).create(true).open(path);
        let file = open()
            .or_else(|_| path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| open()));
        if file.and_then(|mut file| file.write_all(line.as_bytes())).is_ok() {
            cache.grew.store(true, Ordering::Relaxed);
        }
    }
}

fn checksum(record: &str) -> String {
    blake3::hash(record.as_bytes()).to_hex()[..16].to_owned()
}
