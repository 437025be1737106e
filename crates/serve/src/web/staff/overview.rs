//! How the server is doing: what is broken, what waits, and what has changed.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use jiff::Timestamp;
use rookery_results::{Message, words};

use crate::edition::Edition;
use crate::locks::lock;
use crate::refusal::Refusal;
use crate::store::{Change, Entry, Run};
use crate::web::pages::{Frame, figure};
use crate::web::reply;
use crate::web::visit::Visit;

const MOST_ERRORS: usize = 20;
const MOST_CHANGES: u32 = 500;

#[derive(Template)]
#[template(path = "overview.html")]
struct Page<'a> {
    frame: Frame<'a>,
    edition: &'a Edition,
    faults: Vec<String>,
    troubles: Vec<(Timestamp, String)>,
    joined: Message,
    queue: [(Message, usize); 4],
    error_count: usize,
    /// The latest Judge Errors, each with its reason.
    errors: Vec<(Entry, String)>,
    changes: Vec<Change>,
}

pub(in crate::web) fn overview(visit: &Visit) -> Result<Response, Refusal> {
    let (app, edition) = (&*visit.app, &*visit.edition);
    let (all, mut errors) = (app.store.judge_errors()?, Vec::new());
    for entry in all.iter().rev().take(MOST_ERRORS) {
        let results = app.store.results(entry.attempt.number, Run::AllTests)?;
        errors.push((
            entry.clone(),
            results.map(|it| it.submissions[0].message.to_string()).unwrap_or_default(),
        ));
    }
    let (joined, students) = (app.store.joined()?, edition.people.students());
    let [verdicts, scores, slow, again, advice, slow_advice] = app.queue.counts();
    let page = Page {
        frame: Frame::new(visit, visit.say(words::overview())).refreshing(Some(2000)),
        edition,
        faults: lock(&app.broken).iter().chain(&edition.faults).cloned().collect(),
        troubles: lock(&app.troubles).iter().cloned().collect(),
        joined: words::joined_of(
            students.iter().filter(|it| joined.contains(it.id.as_str())).count(),
            students.len(),
        ),
        queue: [
            (words::awaiting_verdict(), verdicts),
            (words::awaiting_score(), scores + slow),
            (words::awaiting_rejudging(), again),
            (words::awaiting_advice(), advice + slow_advice),
        ],
        error_count: all.len(),
        errors,
        changes: app.store.changes(MOST_CHANGES)?,
    };
    Ok(reply::page(StatusCode::OK, &page))
}

/// For when the machine has been mended, which no file of the course shows.
pub(in crate::web) fn reload(visit: &Visit) -> Result<Response, Refusal> {
    lock(&visit.app.troubles).clear();
    crate::reload::reload(&visit.app);
    Ok(reply::redirect("/staff"))
}
