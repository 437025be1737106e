//! The front page of a homework's marking: how far it has got, and how its markers compare.

use std::collections::BTreeMap;

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_report::served::signed;
use rookery_results::gradebook::{Gradebook, PartMark, PartState, Row, Score};
use rookery_results::{Message, ProblemId, words};

use super::desk::{Desk, handle};
use crate::marking::waits_for;
use crate::refusal::Refusal;
use crate::web::pages::Frame;
use crate::web::reply;
use crate::web::visit::Visit;

#[derive(Template)]
#[template(path = "marking.html")]
struct Page<'a> {
    frame: Frame<'a>,
    desk: &'a Desk<'a>,
    /// One for each part.
    tallies: Vec<Message>,
    unready: usize,
    /// For each marker and part: how many they have marked, and their mean.
    markers: BTreeMap<&'a str, Vec<Option<(usize, Score)>>>,
    /// Each student's label, their page, and how each part stands.
    students: Vec<(String, String, Vec<String>)>,
}

/// How many have these parts marked, of those who need that.
pub(super) fn tally(gradebook: &Gradebook, parts: &[ProblemId]) -> Message {
    let has_points = |it: &PartMark| {
        !parts.contains(&it.part.name)
            || matches!(it.state, PartState::Earned(_) | PartState::Disputed)
    };
    let done = gradebook.rows.iter().filter(|row| row.parts.iter().all(has_points)).count();
    words::marked_of(done, done + gradebook.rows.iter().filter(|row| waits_for(row, parts)).count())
}

pub(in crate::web) fn progress(visit: &Visit) -> Result<Response, Refusal> {
    let desk = Desk::of(visit)?;
    let class = desk.homework.class(&visit.app.store)?;
    let (results, unready) = (class.with(&desk.marked), class.unready());
    let (gradebook, rubric) = (Gradebook::new(&results), results.rubric());
    let mut given = BTreeMap::<_, Vec<Vec<f64>>>::new();
    for (at, mark) in gradebook.rows.iter().flat_map(|row| row.parts.iter().enumerate()) {
        for marking in &mark.markings {
            let own =
                given.entry(&*marking.marker).or_insert_with(|| vec![Vec::new(); rubric.len()]);
            own[at].push(mark.part.earned(marking));
        }
    }
    let mean = |all: Vec<f64>| {
        (!all.is_empty())
            .then(|| (all.len(), Score::exact(all.iter().sum::<f64>() / all.len() as f64)))
    };
    let line = |row: &Row| {
        let id = &row.student.id;
        let label = match desk.hides_names {
            true => visit.say(words::hidden_student(&handle(desk.homework, id)[..6])),
            false => format!("{id} {}", row.student.name.as_deref().unwrap_or_default()),
        };
        let state = |it| match unready.contains(id) {
            true => words::being_judged(),
            false => state(&desk, row, it),
        };
        (label, desk.link(Some(id)), row.parts.iter().map(|it| visit.say(state(it))).collect())
    };
    let mut students: Vec<_> = gradebook.rows.iter().map(line).collect();
    if desk.hides_names {
        students.sort();
    }
    let page = Page {
        frame: Frame::new(visit, visit.say(words::mark_by_hand())).refreshing(Some(3000)),
        desk: &desk,
        tallies: rubric
            .iter()
            .map(|it| tally(&gradebook, std::slice::from_ref(&it.name)))
            .collect(),
        unready: unready.len(),
        markers: given
            .into_iter()
            .map(|(marker, all)| (marker, all.into_iter().map(mean).collect()))
            .collect(),
        students,
    };
    Ok(reply::page(StatusCode::OK, &page))
}

fn state(desk: &Desk, row: &Row, mark: &PartMark) -> Message {
    let id = &row.student.id;
    let drafter = desk.saved(id, mark.part).filter(|it| !it.is_done).map(|it| it.marker.clone());
    let holder = drafter
        .or_else(|| desk.visit.app.rota.holder((desk.homework.id(), ""), id, &mark.part.name));
    match (mark.state, holder) {
        (PartState::Earned(points), _) => {
            Message::verbatim(format!("{points} ({})", mark.markings[0].marker))
        }
        (PartState::Disputed, _) => {
            let each =
                mark.markings.iter().map(|it| format!("{} ({})", mark.part.earned(it), it.marker));
            words::markers_disagree(Vec::from_iter(each).join(", "))
        }
        (_, Some(marker)) => words::being_marked_by(marker),
        _ if row.is_excused => words::is_excused(),
        (PartState::Outdated(_), _) => words::marked_on_other_work(),
        (PartState::NoWork, _) => words::no_submission(),
        (PartState::Unmarked | PartState::Withheld, _) => words::not_marked_yet(),
    }
}
