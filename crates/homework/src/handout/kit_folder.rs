//! The folder of a kit. It records what was written, so that the next kit can take away what is no
//! longer given, and leave what the teacher has added or changed.
//!
//! Nothing in it changes until every new file is on the disk. They are then moved into place, after
//! their record, so that the next kit can finish the work of a process that is killed meanwhile.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use rookery_files::{Error, Staging, writing};
use serde::{Deserialize, Serialize};

pub(super) const AUTOGRADER: &str = "autograder.zip";
const RECORD: &str = ".kit.json";
/// The record of a kit that is being moved into place.
const NEXT_RECORD: &str = ".kit.next.json";

#[derive(Serialize, Deserialize)]
struct Record {
    assignment: String,
    /// The hash of each file.
    files: BTreeMap<String, String>,
}

pub(super) fn is_kit(dir: &Path) -> bool {
    [RECORD, NEXT_RECORD].iter().any(|name| dir.join(name).exists())
        || (dir.join("check.py").exists() && dir.join("problems").is_dir())
}

pub(super) fn write(
    dir: &Path,
    assignment: &str,
    files: &BTreeMap<String, Vec<u8>>,
    warn: &dyn Fn(String),
) -> Result<(), Error> {
    let (earlier, is_new) = (earlier(dir, assignment)?, !dir.exists());
    let hash = |bytes: &[u8]| blake3::hash(bytes).to_hex().to_string();
    let mut record = Record { assignment: assignment.to_owned(), files: BTreeMap::new() };
    let is_inside =
        |name: &&String| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    let known = earlier.iter().flat_map(|it| it.files.keys()).filter(is_inside);
    let (mut renewed, mut gone) = (Vec::new(), Vec::new());
    for name in known.chain(files.keys()).collect::<BTreeSet<_>>() {
        let (path, new) = (dir.join(name), files.get(name));
        let present = fs::read(&path).ok().map(|bytes| hash(&bytes));
        let written = new.map(|bytes| hash(bytes));
        let is_ours =
            present.is_none() || earlier.iter().any(|it| it.files.get(name) == present.as_ref());
        match new {
            _ if present == written => {}
            Some(bytes) if is_ours => renewed.push((name.as_str(), &bytes[..])),
            None if is_ours => gone.push(path),
            _ => warn(format!(
                "{} is not as the last kit had it, and is left; remove it, and hand out again to renew it",
                path.display()
            )),
        }
        record.files.extend(written.map(|hash| (name.clone(), hash)));
    }
    let json = serde_json::to_vec_pretty(&record).expect("it is plain data");
    renewed.insert(0, (NEXT_RECORD, &json));
    replace(dir, &renewed, &gone).inspect_err(|_| {
        if is_new {
            // This succeeds only if the folder is empty.
            let _ = fs::remove_dir(dir);
        }
    })
}

fn replace(dir: &Path, renewed: &[(&str, &[u8])], gone: &[PathBuf]) -> Result<(), Error> {
    let mut staging = Staging::new(dir)?;
    renewed.iter().try_for_each(|(name, bytes)| staging.add(name, bytes))?;
    staging.publish()?;
    for path in gone {
        fs::remove_file(path).map_err(Error::io(path, "remove it"))?;
        // An empty folder under problems/ would still be a problem.
        let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != dir);
        let _ = folders.try_for_each(fs::remove_dir);
    }
    fs::rename(dir.join(NEXT_RECORD), dir.join(RECORD)).map_err(writing(&dir.join(RECORD)))
}

/// Whatever is in the folder goes to the students, so it must be new, or this homework's kit. It
/// may have hidden files, as a fresh clone does.
fn earlier(dir: &Path, assignment: &str) -> Result<Vec<Record>, Error> {
    let refuse =
        |what: &str| Err(Error::new(dir, format!("{what}; name a new folder for the kit")));
    let read = |name| serde_json::from_slice::<Record>(&fs::read(dir.join(name)).ok()?).ok();
    let records: Vec<_> = [RECORD, NEXT_RECORD].into_iter().filter_map(read).collect();
    let mut entries = fs::read_dir(dir).into_iter().flatten().flatten();
    match records.first() {
        _ if dir.join(AUTOGRADER).exists() => {
            refuse("it holds autograder.zip, with the secret tests")
        }
        Some(record) if record.assignment == assignment => Ok(records),
        Some(record) => refuse(&format!("it holds the kit of {}", record.assignment)),
        None => match entries.find(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
            Some(entry) => refuse(&format!(
                "it holds {}, which students would get too",
                entry.file_name().display()
            )),
            None => Ok(records),
        },
    }
}
