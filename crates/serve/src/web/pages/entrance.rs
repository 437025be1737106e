//! Joining, signing in and signing out.

use askama::Template;
use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use rookery_results::words;

use super::frame::Frame;
use crate::people::Person;
use crate::refusal::Refusal;
use crate::secrets::PASSWORD_LENGTH;
use crate::store::Store;
use crate::web::gate::Cookie;
use crate::web::reply::{self, escaped};
use crate::web::signing::{self, Welcome};
use crate::web::visit::Visit;

const YEAR: i64 = 365 * 24 * 3600;

#[derive(Template)]
#[template(path = "entrance.html")]
struct Entrance<'a> {
    frame: Frame<'a>,
    /// Set if it is the page of an invitation.
    invited: Option<&'a Person>,
    id: &'a str,
    next: &'a str,
    errors: Vec<String>,
}

fn entrance(visit: &Visit, invited: Option<&Person>, refusal: Option<Refusal>) -> Response {
    let title = visit.say(if invited.is_some() { words::join() } else { words::sign_in() });
    let page = Entrance {
        frame: Frame::new(visit, title),
        invited,
        id: visit.form.field("id"),
        next: visit.form.field("next"),
        errors: refusal.iter().flat_map(|it| visit.lines(it)).collect(),
    };
    reply::page(refusal.map_or(StatusCode::OK, |it| it.status), &page)
}

/// Looking at it uses nothing up, since a mail's scanner may look first.
pub(in crate::web) fn join_form(visit: &Visit) -> Result<Response, Refusal> {
    match signing::invited(visit, visit.param("token")) {
        Ok(person) => Ok(entrance(visit, Some(person), None)),
        Err(refusal) => again(visit, None, refusal),
    }
}

pub(in crate::web) fn join(visit: &Visit) -> Result<Response, Refusal> {
    let token = visit.param("token");
    match signing::join(visit, token) {
        Ok(welcome) => Ok(enter(visit, &welcome)),
        Err(refusal) => again(visit, signing::invited(visit, token).ok(), refusal),
    }
}

pub(in crate::web) fn sign_in_form(visit: &Visit) -> Result<Response, Refusal> {
    Ok(entrance(visit, None, None))
}

pub(in crate::web) fn sign_in(visit: &Visit) -> Result<Response, Refusal> {
    signing::sign_in(visit)
        .map(|welcome| enter(visit, &welcome))
        .or_else(|refusal| again(visit, None, refusal))
}

pub(in crate::web) fn sign_out(visit: &Visit) -> Result<Response, Refusal> {
    visit.caller.iter().try_for_each(|caller| visit.app.store.sign_out(&caller.token))?;
    Ok(([(header::SET_COOKIE, Cookie::SignIn.set(visit, "", 0))], reply::redirect("/sign-in"))
        .into_response())
}

/// For one who asked for the page at `path`, and is not signed in.
pub(in crate::web) fn to_sign_in(path: &str) -> Response {
    reply::redirect(&if path == "/" {
        "/sign-in".into()
    } else {
        format!("/sign-in?next={}", escaped(path))
    })
}

fn again(visit: &Visit, invited: Option<&Person>, refusal: Refusal) -> Result<Response, Refusal> {
    if refusal.fault.is_some() { Err(refusal) } else { Ok(entrance(visit, invited, Some(refusal))) }
}

fn enter(visit: &Visit, Welcome { person, token, mark }: &Welcome) -> Response {
    let cookies = [
        Cookie::SignIn.set(visit, token, Store::SIGN_IN_LASTS.as_secs()),
        Cookie::Known.set(visit, mark, YEAR),
    ];
    let next = Some(visit.form.field("next")).filter(|it| is_a_page_here(it));
    let redirect = reply::redirect(next.unwrap_or(if person.is_staff { "/staff" } else { "/" }));
    (AppendHeaders(cookies.map(|it| (header::SET_COOKIE, it))), redirect).into_response()
}

/// Anyone can make a link to the form, so it must not lead on to another site.
fn is_a_page_here(path: &str) -> bool {
    path.starts_with('/')
        && !path.contains("//")
        && path.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.%".contains(c))
}
