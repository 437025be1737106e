//! The report folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use rookery_files::{Error, Staging, writing};
use rookery_results::gradebook::Gradebook;
use rookery_results::{Homework, Results, Similarity, StudentId};

use crate::file_names::feedback_names;
use crate::view::StudentView;
use crate::{csv, html, json, junit};

const SIMILAR: &str = "similar.html";

/// Writes `index.html`, `gradebook.csv`, `results.json`, `junit.xml` and `feedback/STUDENT.html`;
/// and the files of `upload/`, where one without bytes is removed.
///
/// Two runs on one folder take turns. Every file is complete on disk before the first one is renamed into place, so a full disk
/// spoils no earlier report. Other files in `dir` stay, and so do the pages of students whom these
/// results do not cover, unless they are all of a homework's marks. If the earlier `results.json` has a submission that these results lack,
/// it is kept under another name, which is returned.
pub fn write_folder(
    results: &Results,
    dir: &Path,
    uploads: &[(&str, Option<Vec<u8>>)],
) -> Result<Option<PathBuf>, Error> {
    let mut top = Staging::new(dir)?;
    let earlier = json::Brief::read(&dir.join("results.json")).ok();
    let homework = results.homework.as_ref().filter(|_| !results.is_partial());
    check_replaceable(
        dir,
        earlier.as_ref().and_then(|it| it.as_ref().ok()),
        homework.map(|it| &*it.id),
    )?;
    let is_wider = earlier.as_ref().is_some_and(|earlier| is_wider(earlier, results));
    // Its own staging folder, because `feedback` may be a link to another disk.
    let mut feedback = Staging::new(&dir.join("feedback"))?;

    let names = feedback_names(&results.students, &dir.join("feedback"));
    // The earlier results go here, since a large class has no room for them beside its pages.
    let earlier = earlier.and_then(Result::ok).filter(|_| homework.is_some());
    let mut stale =
        earlier.map(|it| former_pages(&it, &names, &dir.join("feedback"))).unwrap_or_default();

    let gradebook = Gradebook::new(results);
    for row in gradebook.covered() {
        let page = html::feedback(&StudentView::new(results, row));
        feedback.add(&names[&row.student.id], page)?;
    }
    top.stream("results.json", |out| json::results(out, results, None))?;
    top.add("gradebook.csv", csv(results))?;
    top.stream("junit.xml", |out| junit(out, results))?;
    let has_similar = dir.join(SIMILAR).exists();
    top.stream("index.html", |out| html::index(out, results, &gradebook, &names, has_similar))?;
    let upload_dir = dir.join("upload");
    let has_any = uploads.iter().any(|(_, bytes)| bytes.is_some() || upload_dir.is_dir());
    let mut upload = has_any.then(|| Staging::new(&upload_dir)).transpose()?;
    for (name, bytes) in uploads {
        match upload.as_mut().zip(bytes.as_ref()) {
            Some((upload, bytes)) => upload.add(name, bytes)?,
            None => stale.push(upload_dir.join(name)),
        }
    }

    let kept = is_wider.then(|| keep_earlier(dir)).transpose()?;
    // An earlier run's file would hold other marks than the report beside it.
    for path in stale.iter().filter(|path| path.exists()) {
        fs::remove_file(path).map_err(writing(path))?;
    }
    upload.map_or(Ok(()), Staging::publish)?;
    feedback.publish()?;
    top.publish().map(|()| kept)
}

/// Writes `similar.html`, and gives its path. A report that is written after it links to it.
pub fn write_similar(similarity: &Similarity, dir: &Path) -> Result<PathBuf, Error> {
    let mut staging = Staging::new(dir)?;
    staging.add(SIMILAR, html::similar(similarity))?;
    staging.publish().map(|()| dir.join(SIMILAR))
}

/// Only all the marks of a homework may replace all its `earlier` ones in `dir`. `whole` is the
/// homework of which the new results are all the marks, if any.
pub fn check_replaceable(
    dir: &Path,
    earlier: Option<&json::Brief>,
    whole: Option<&str>,
) -> Result<(), Error> {
    match earlier.and_then(json::Brief::whole_homework) {
        Some(Homework { id, .. }) if whole != Some(id) => {
            let run = whole.map_or("only a part, or no homework".into(), |own| format!("of {own}"));
            Err(Error::new(
                dir,
                format!(
                    "it holds the marks of {id}, and this run is {run}; name another folder with `--report`"
                ),
            ))
        }
        _ => Ok(()),
    }
}

/// A roster may have given a student another ID, and the page under the old one has an old mark.
fn former_pages(
    earlier: &json::Brief,
    names: &HashMap<&StudentId, String>,
    folder: &Path,
) -> Vec<PathBuf> {
    let now: HashSet<_> = names.values().map(|name| name.to_lowercase()).collect();
    let before = feedback_names(earlier.students(), folder).into_values();
    before
        .filter(|name| !now.contains(&name.to_lowercase()))
        .map(|name| folder.join(name))
        .collect()
}

/// A run on one student or the wrong download must not destroy the only record of the class.
fn is_wider(earlier: &Result<json::Brief, json::BadResults>, results: &Results) -> bool {
    let now: HashSet<_> = results.submissions.iter().map(|it| (&it.student, &it.problem)).collect();
    match earlier {
        Ok(earlier) => earlier.cells().any(|cell| !now.contains(&cell)),
        Err(error) => matches!(error, json::BadResults::Newer(_)),
    }
}

fn keep_earlier(dir: &Path) -> Result<PathBuf, Error> {
    let mut names = (1..).map(|number| dir.join(format!("results-earlier-{number}.json")));
    let kept = names.find(|path| !path.exists()).expect("the numbers do not run out");
    fs::copy(dir.join("results.json"), &kept).map_err(writing(&kept))?;
    Ok(kept)
}
