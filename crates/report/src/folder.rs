//! The report folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rookery_judge::Results;
use tempfile::TempDir;

use crate::file_names::feedback_names;
use crate::gradebook::Gradebook;
use crate::sheet::StudentView;
use crate::{Error, csv, html, json, junit, show};

/// Writes `index.html`, `gradebook.csv`, `results.json`, `junit.xml` and `feedback/STUDENT.html`.
///
/// Every file is complete on disk before the first one is renamed into place, so a full disk
/// spoils no earlier report. Other files in `dir` stay, and so do the pages of students whom these
/// results do not cover.
pub fn write_folder(results: &Results, dir: &Path) -> Result<(), Error> {
    let mut top = Staging::new(dir)?;
    // Its own staging folder, because `feedback` may be a link to another disk.
    let mut feedback = Staging::new(&dir.join("feedback"))?;

    let gradebook = Gradebook::new(results);
    let names = feedback_names(&results.students, &feedback.dir);
    let title = show::title(results);
    for row in gradebook.covered() {
        let page = html::feedback(&title, &StudentView::new(results, row));
        feedback.add(&names[&row.student.id], &page)?;
    }
    top.add("results.json", &json::results(results, None))?;
    top.add("gradebook.csv", &csv(results))?;
    top.add("junit.xml", &junit(results))?;
    top.add("index.html", &html::index(results, &gradebook, &names))?;

    feedback.publish()?;
    top.publish()
}

/// Files that wait in a hidden folder inside `dir`. Dropping it removes them.
struct Staging {
    dir: PathBuf,
    hidden: TempDir,
    names: Vec<String>,
}

impl Staging {
    fn new(dir: &Path) -> Result<Self, Error> {
        let hidden = fs::create_dir_all(dir)
            .and_then(|()| tempfile::Builder::new().prefix(".staging-").tempdir_in(dir))
            .map_err(Error::writing(dir))?;
        Ok(Self { dir: dir.into(), hidden, names: Vec::new() })
    }

    fn add(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let target = self.dir.join(name);
        let stage = || {
            // The rename would fail, and by then other files would be in place.
            if target.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let mut file = File::create_new(self.hidden.path().join(name))?;
            // A teacher who made the gradebook private expects it to stay so.
            if let Ok(earlier) = target.metadata() {
                let _ = file.set_permissions(earlier.permissions());
            }
            file.write_all(text.as_bytes())?;
            // Network file systems report a full disk only now.
            file.sync_all()
        };
        stage().map_err(Error::writing(&target))?;
        self.names.push(name.into());
        Ok(())
    }

    fn publish(self) -> Result<(), Error> {
        self.names.iter().try_for_each(|name| {
            let target = self.dir.join(name);
            fs::rename(self.hidden.path().join(name), &target).map_err(Error::writing(target))
        })
    }
}
