//! What the staff take away: the class's report, the uploads and a backup.

use std::fs::File;
use std::io::Write;

use axum::response::Response;
use rookery_class::UploadedFile;
use rookery_files::{csv_text, inert};
use rookery_homework::{Selection, compare};
use rookery_report::served;
use rookery_results::Results;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::edition::Homework;
use crate::refusal::Refusal;
use crate::secrets::new_token;
use crate::store::live_attempts;
use crate::web::reply;
use crate::web::visit::Visit;

/// A file of the report that `grade` would write now.
pub(in crate::web) fn report(visit: &Visit) -> Result<Response, Refusal> {
    let (homework, path) = (visit.homework()?, visit.param("file"));
    let text = match path {
        "similar.html" => {
            let selection = Selection { store: Some(live_attempts), ..Selection::default() };
            served::similar(
                &compare(homework.ledger.course(), &selection, &[], false, None, &|_| ())?
                    .similarity,
            )
        }
        _ => {
            served::report_file(&in_full(visit, homework)?, path).ok_or_else(Refusal::not_found)?
        }
    };
    if !path.ends_with(".html") {
        return Ok(reply::download(path, text));
    }
    // All other text is escaped, so this is the page's own script.
    let nonce = new_token();
    let mut response = reply::of_type(
        reply::HTML,
        text.replacen("<script>", &format!("<script nonce=\"{nonce}\">"), 1),
    );
    reply::allow_scripts(&mut response, &format!("'nonce-{nonce}'"));
    Ok(response)
}

/// The class's results, with the evidence and the marks by hand.
fn in_full(visit: &Visit, homework: &Homework) -> Result<Results, Refusal> {
    let store = &visit.app.store;
    let mut results = homework.with_evidence(store, &homework.class(store)?.marks)?;
    homework.ledger.marked().lay_over(&mut results);
    Ok(results)
}

/// Every attempt as it was sent, and a list of them.
pub(in crate::web) fn uploads(visit: &Visit) -> Result<Response, Refusal> {
    let (homework, store) = (visit.homework()?, &visit.app.store);
    let mut zip = ZipWriter::new(tempfile::tempfile_in(&visit.app.options.scratch)?);
    let mut add = |path: &str, bytes: &[u8]| {
        zip.start_file(path, SimpleFileOptions::default()).map_err(Refusal::fault)?;
        Ok::<_, Refusal>(zip.write_all(bytes)?)
    };
    let class = homework.class(store)?;
    let mut rows = vec![
        ["attempt", "student", "problem", "received", "verdict", "score", "counts"]
            .map(String::from)
            .to_vec(),
    ];
    for entry in &class.entries {
        let attempt = &entry.attempt;
        let owner =
            UploadedFile::new(&attempt.student.as_str().replace(['/', '\\'], "_"), Vec::new());
        for file in store.files(attempt.number)? {
            add(
                &format!(
                    "{}/{}/{}/{}",
                    owner.name(),
                    attempt.problem,
                    attempt.origin(),
                    file.name()
                ),
                &file.bytes,
            )?;
        }
        let counted = class.marks.counted.get(&(attempt.student.clone(), attempt.problem.clone()));
        rows.push(vec![
            attempt.number.to_string(),
            inert(attempt.student.as_str()),
            inert(attempt.problem.as_str()),
            visit.clock(attempt.received.at),
            entry.verdict.map(|it| it.to_string()).unwrap_or_default(),
            attempt.score.map(|it| it.to_string()).unwrap_or_default(),
            (counted == Some(&attempt.number)).to_string(),
        ]);
    }
    add("attempts.csv", csv_text(&rows, "\u{feff}", csv::QuoteStyle::Necessary).as_bytes())?;
    Ok(reply::download_file(
        &format!("{}-uploads.zip", homework.id()),
        zip.finish().map_err(Refusal::fault)?,
    )?)
}

/// The whole store, as it is at one moment.
pub(in crate::web) fn backup(visit: &Visit) -> Result<Response, Refusal> {
    let folder = tempfile::tempdir_in(&visit.app.options.scratch)?;
    let path = folder.path().join("store.db");
    visit.app.store.back_up(&path)?;
    Ok(reply::download_file("store.db", File::open(path)?)?)
}
