//! One attempt, as its tests come in.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_files::Clue;
use rookery_report::served::Sight;
use rookery_results::gradebook::lateness::late_by;
use rookery_results::words;

use super::frame::Frame;
use crate::refusal::Refusal;
use crate::sight::{Report, State};
use crate::web::reply;
use crate::web::visit::Visit;

#[derive(Template)]
#[template(path = "attempt.html")]
struct Page<'a> {
    frame: Frame<'a>,
    report: Report<'a>,
    /// Whose it is, for the staff.
    owner: Option<String>,
    files: Vec<String>,
    /// How it stands, and how late it is.
    remarks: Vec<String>,
}

pub(in crate::web) fn attempt(visit: &Visit) -> Result<Response, Refusal> {
    let viewer = visit.viewer()?;
    let report = viewer.report(visit.param("attempt"), Sight::Teacher)?;
    let attempt = &report.entry.attempt;
    let mut remarks = vec![words::received(visit.clock(attempt.received.at))];
    remarks.extend(late_by(report.homework.ledger.cost(&attempt.student, attempt.received).days));
    let refresh = match report.state {
        State::Queued | State::Judging => Some(200),
        State::Done => report.is_searching.then_some(1000),
    };
    let page = Page {
        frame: Frame::new(visit, visit.say(words::attempt_number(attempt.number.to_string())))
            .refreshing(refresh),
        owner: viewer.person.is_staff.then(|| attempt.student.to_string()),
        files: visit.app.store.file_names(attempt.number)?,
        remarks: remarks.iter().map(|it| visit.say(it)).collect(),
        report,
    };
    Ok(reply::page(StatusCode::OK, &page))
}

/// Text is shown as plain text, whatever its name says. Anything else is saved.
pub(in crate::web) fn sent_file(visit: &Visit) -> Result<Response, Refusal> {
    let (_, entry) = visit.viewer()?.entry(visit.param("attempt"))?;
    let place = visit.param("place").parse().map_err(|_| Refusal::not_found())?;
    let file = visit
        .app
        .store
        .files(entry.attempt.number)?
        .into_iter()
        .nth(place)
        .ok_or_else(Refusal::not_found)?;
    Ok(match file.bytes.contains(&0) {
        true => reply::download(file.name(), file.bytes.clone()),
        false => reply::of_type(
            reply::TEXT,
            visit
                .edition
                .course
                .settings()
                .decoder
                .decode(&file.bytes, Clue::None)
                .text
                .into_owned(),
        ),
    })
}
