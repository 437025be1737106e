//! The routes in JSON. Scripts rely on their fields.

use axum::http::StatusCode;
use axum::response::Response;
use rookery_course::Time;
use rookery_report::served::{ShownTest, Sight};
use rookery_results::Verdict;
use serde_json::{Value, json};

use super::visit::Visit;
use super::{reply, signing};
use crate::refusal::Refusal;
use crate::sight::{PartProgress, ProblemProgress, State};
use crate::submitting;

pub(super) fn join(visit: &Visit) -> Result<Response, Refusal> {
    Ok(ok(json!({ "token": signing::join(visit, visit.form.field("token"))?.token })))
}

pub(super) fn sign_in(visit: &Visit) -> Result<Response, Refusal> {
    Ok(ok(json!({ "token": signing::sign_in(visit)?.token })))
}

pub(super) fn homeworks(visit: &Visit) -> Result<Response, Refusal> {
    let (viewer, mut homeworks) = (visit.viewer()?, Vec::new());
    let problem = |it: &ProblemProgress| json!({ "id": it.problem.id, "points": it.points, "score": it.score, "attempts_left": it.attempts_left });
    let part = |it: &PartProgress| {
        let comment = Some(&it.comment).filter(|it| !it.is_empty());
        json!({ "name": it.name, "points": it.points, "earned": it.earned, "comment": comment })
    };
    for homework in viewer.served() {
        let progress = viewer.progress(homework, viewer.person)?;
        let problems = Vec::from_iter(progress.problems.iter().map(problem));
        let parts = Vec::from_iter(progress.parts.iter().map(part));
        let due = homework.ledger.deadline(&viewer.person.id).map(written);
        homeworks.push(json!({ "id": homework.id(), "title": homework.assignment().title, "due": due, "problems": problems, "parts": parts }));
    }
    Ok(ok(json!({ "homeworks": homeworks })))
}

pub(super) fn submit(visit: &Visit) -> Result<Response, Refusal> {
    let (viewer, (homework, problem)) = (visit.viewer()?, visit.problem()?);
    let number = submitting::submit(viewer, homework, problem, &visit.form.files)?;
    let received = written(&homework.ledger.cost(&viewer.person.id, visit.now).received);
    Ok(reply::json(StatusCode::CREATED, &json!({ "id": number, "received": received })))
}

pub(super) fn attempt(visit: &Visit) -> Result<Response, Refusal> {
    let report = visit.viewer()?.report(visit.param("attempt"), Sight::Student)?;
    let test = |it: &ShownTest| json!({ "name": it.name, "verdict": it.verdict.code(), "message": it.message });
    let tests =
        report.live.as_ref().or(report.stored.as_ref()).into_iter().flat_map(|it| &it.tests);
    Ok(ok(json!({
        "id": report.entry.attempt.number,
        "state": match report.state {
            State::Queued => "queued",
            State::Judging => "judging",
            State::Done => "done",
        },
        "verdict": report.verdict.map(Verdict::code),
        "score": report.score,
        "cause": report.stored.as_ref().map(|it| &it.cause),
        "tests": Vec::from_iter(tests.map(test)),
    })))
}

fn ok(value: Value) -> Response {
    reply::json(StatusCode::OK, &value)
}

/// As `results.json` has its times.
fn written(time: &Time) -> String {
    time.at.strftime("%FT%T%:z").to_string()
}
