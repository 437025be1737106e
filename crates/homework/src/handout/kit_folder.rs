//! The folder of a kit. It records what was written, so that the next kit can take away what is no
//! longer given, and leave what the teacher has added or changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use rookery_files::Error;
use serde::{Deserialize, Serialize};

pub(super) const AUTOGRADER: &str = "autograder.zip";
const RECORD: &str = ".kit.json";

#[derive(Default, Serialize, Deserialize)]
struct Record {
    assignment: String,
    /// The hash of each file.
    files: BTreeMap<String, String>,
}

pub(super) fn is_kit(dir: &Path) -> bool {
    dir.join(RECORD).exists() || (dir.join("check.py").exists() && dir.join("problems").is_dir())
}

pub(super) fn write(
    dir: &Path,
    assignment: &str,
    files: &BTreeMap<String, Vec<u8>>,
    warn: &dyn Fn(String),
) -> Result<(), Error> {
    let earlier = earlier(dir, assignment)?;
    let hash = |bytes: &[u8]| blake3::hash(bytes).to_hex().to_string();
    let mut record = Record { assignment: assignment.to_owned(), files: BTreeMap::new() };
    let is_inside =
        |name: &&String| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    let gone = earlier.files.keys().filter(|name| !files.contains_key(*name)).filter(is_inside);
    let mut changes = Vec::new();
    for name in gone.chain(files.keys()) {
        let (path, new) = (dir.join(name), files.get(name));
        let present = fs::read(&path).ok().map(|bytes| hash(&bytes));
        let written = new.map(|bytes| hash(bytes));
        let is_ours = present.is_none() || present.as_ref() == earlier.files.get(name);
        if present != written && is_ours {
            changes.push((path, new));
        } else if present != written {
            let path = path.display();
            warn(format!(
                "{path} is not as the last kit had it, and is left; remove it, and hand out again to renew it"
            ));
        }
        record.files.extend(written.map(|hash| (name.clone(), hash)));
    }
    // The record comes first, so that a kit that was cut short is still known for one.
    let json = serde_json::to_vec_pretty(&record).expect("it is plain data");
    if earlier.files.is_empty() {
        put(&dir.join(RECORD), &json)?;
    }
    for (path, bytes) in changes {
        let Some(bytes) = bytes else {
            fs::remove_file(&path).map_err(Error::io(&path, "remove it"))?;
            // An empty folder under problems/ would still be a problem.
            let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != dir);
            let _ = folders.try_for_each(fs::remove_dir);
            continue;
        };
        put(&path, bytes)?;
    }
    put(&dir.join(RECORD), &json)
}

fn put(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, bytes)).map_err(Error::io(path, "write it"))
}

/// Whatever is in the folder goes to the students, so it must be new, or this homework's kit. It
/// may have hidden files, as a fresh clone does.
fn earlier(dir: &Path, assignment: &str) -> Result<Record, Error> {
    let refuse =
        |what: &str| Err(Error::new(dir, format!("{what}; name a new folder for the kit")));
    let record =
        fs::read(dir.join(RECORD)).ok().and_then(|it| serde_json::from_slice::<Record>(&it).ok());
    let mut entries = fs::read_dir(dir).into_iter().flatten().flatten();
    match record {
        _ if dir.join(AUTOGRADER).exists() => {
            refuse("it holds autograder.zip, with the secret tests")
        }
        Some(record) if record.assignment == assignment => Ok(record),
        Some(record) => refuse(&format!("it holds the kit of {}", record.assignment)),
        None => match entries.find(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
            Some(entry) => refuse(&format!(
                "it holds {}, which students would get too",
                entry.file_name().display()
            )),
            None => Ok(Record::default()),
        },
    }
}
