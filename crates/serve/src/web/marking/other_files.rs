//! A student's files that are no sources, which a marker opens with a program of their own.

use axum::http::StatusCode;
use axum::response::Response;
use rookery_results::Message;

use super::desk::{Desk, page_of};
use crate::marking::{Mask, Work};
use crate::refusal::Refusal;
use crate::web::reply;
use crate::web::visit::Visit;

fn name(desk: &Desk, mask: &Mask, path: &str) -> String {
    if desk.hides_names { mask.file_name(rookery_files::base(path)) } else { path.to_owned() }
}

/// Each with the address at which it can be had, if any.
pub(super) fn other_files(desk: &Desk, work: &Work, mask: &Mask) -> Vec<(String, Option<String>)> {
    let student = &work.results.students[0].id;
    let (unread, page) = (desk.homework.ledger.unread(student), page_of(desk.homework, student));
    let query = if desk.hides_names { "?blind=1" } else { "" };
    let link = |place| Some(format!("{page}/files/{place}{query}"));
    let unjudged = work.results.homework.iter().flat_map(|it| it.by_hand.work.values());
    let rest =
        unjudged.flat_map(|it| &it.others).chain(work.results.skipped.iter().map(|it| &it.file));
    let rest = rest.filter(|path| unread.iter().all(|it| !path.starts_with(&it.file)));
    let all = unread.iter().enumerate().map(|(place, it)| (&it.file, link(place)));
    all.chain(rest.map(|it| (it, None)))
        .map(|(path, link)| (name(desk, mask, path), link))
        .collect()
}

pub(in crate::web) fn other_file(visit: &Visit) -> Result<Response, Refusal> {
    let desk = Desk::of(visit)?;
    let (id, ledger) = (desk.student(visit.param("student"))?, &desk.homework.ledger);
    let place: usize = visit.param("place").parse().map_err(|_| Refusal::not_found())?;
    let file = *ledger.unread(&id).get(place).ok_or_else(Refusal::not_found)?;
    let unreadable = |why: rookery_files::Error| {
        Refusal::new(StatusCode::CONFLICT, Message::verbatim(why.to_string()))
    };
    let bytes = file.read(&ledger.course().settings().decoder).map_err(unreadable)?;
    let mask = desk.mask(&ledger.marks(Some(&id), Vec::new()).results.students[0]);
    Ok(reply::download(&name(&desk, &mask, &file.file), bytes))
}
