//! The way of every request: who asks, whether they may, what they sent, and only then the handler.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::Response;
use axum::routing::{MethodFilter, on};
use rookery_homework::Receipt;

use super::form::{self, Form, LARGEST_UPLOAD, Takes};
use super::gate::{self, Access};
use super::limits::Limits;
use super::table::{ROUTES, Route};
use super::visit::Visit;
use super::{pages, reply, signing};
use crate::app::App;
use crate::refusal::Refusal;

/// The address that a request came from.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub(super) IpAddr);

static NOWHERE: Route = Route {
    path: "",
    access: Access::Anyone,
    takes: Takes::Nothing,
    handler: |_| Err(Refusal::not_found()),
};

pub(super) fn router(app: Arc<App>) -> Router {
    let limits = Arc::new(Limits::default());
    let handler = |route: &'static Route| {
        let (app, limits) = (Arc::clone(&app), Arc::clone(&limits));
        move |request: Request| answer(app, limits, route, request)
    };
    let router = ROUTES.iter().fold(Router::new(), |router, route| {
        let method =
            if route.method() == Method::GET { MethodFilter::GET } else { MethodFilter::POST };
        router.route(route.path, on(method, handler(route)))
    });
    let router = router.fallback(handler(&NOWHERE)).method_not_allowed_fallback(handler(&NOWHERE));
    router.layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
}

async fn answer(
    app: Arc<App>,
    limits: Arc<Limits>,
    route: &'static Route,
    request: Request,
) -> Response {
    let (mut head, mut body) = request.into_parts();
    let params = RawPathParams::from_request_parts(&mut head, &()).await;
    let params = params.iter().flatten().map(|(name, value)| (name.to_owned(), value.to_owned()));
    let mut visit = Visit::new(app, &head, params.collect());
    let answered = carry_out(&mut visit, &limits, route, &head, &mut body).await;
    if head.method != Method::GET {
        form::drain(body);
    }
    let mut response = answered.unwrap_or_else(|refusal| refuse(&visit, &head, refusal));
    reply::guard(&mut response, visit.is_secure());
    response
}

async fn carry_out(
    visit: &mut Visit,
    limits: &Limits,
    route: &'static Route,
    head: &Parts,
    body: &mut Body,
) -> Result<Response, Refusal> {
    let headers = head.headers.clone();
    visit.caller = blocking(visit, move |visit| gate::caller(visit, &headers)).await?;
    gate::admit(visit, route.access)?;
    if route.takes == Takes::Nothing {
        let response = blocking(visit, route.handler).await?;
        return match visit.caller.as_ref().filter(|it| !it.person.is_staff && !visit.is_api) {
            Some(student) => limits.count_reply(&student.person.id, response).await,
            None => Ok(response),
        };
    }
    let is_vouched_for = gate::check_origin(visit, &head.headers)?;
    let uploader = visit
        .caller
        .as_ref()
        .filter(|_| route.takes == Takes::Files)
        .map(|it| limits.uploader(&it.person.id));
    let (uploader, length) = (uploader.transpose()?, form::length(head, route.takes)?);
    let _room = match &uploader {
        Some(uploader) => limits.room_for(uploader, length).await,
        None => None,
    };
    let bytes = form::read(body, route.takes).await?;
    // However long the rest takes, the work has come now; and not before, whenever it began to.
    visit.now = Receipt::now();
    visit.form = Arc::new(Form::parse(head, bytes, route.takes, visit.is_api).await?);
    visit.edition = visit.app.edition();
    gate::check_form(visit, is_vouched_for)?;

    let mut guess = None;
    if route.takes == Takes::Password {
        let (headers, peer) = (head.headers.clone(), head.extensions.get::<Peer>().map(|it| it.0));
        let key = blocking(visit, move |visit| signing::guesser(visit, &headers, peer)).await?;
        guess = Some(limits.wait_to_guess(key).await?);
    }
    let _turn = match (&uploader, route.access) {
        (Some(uploader), _) => Some(uploader.turn().await),
        (None, Access::Anyone) => Some(limits.turn_to_hash().await),
        _ => None,
    };
    let response = blocking(visit, route.handler).await?;
    if let Some(key) = guess.filter(|_| !response.status().is_client_error()) {
        limits.forgive(&key);
    }
    Ok(response)
}

/// Anything that reads the store or a file is done away from the thread that has the connections.
async fn blocking<T: Send + 'static>(
    visit: &Visit,
    work: impl FnOnce(&Visit) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let visit = visit.clone();
    tokio::task::spawn_blocking(move || work(&visit)).await.map_err(Refusal::fault)?
}

fn refuse(visit: &Visit, head: &Parts, mut refusal: Refusal) -> Response {
    refusal.fault.take().into_iter().for_each(|fault| visit.app.trouble(fault));
    let mut response = match refusal.status {
        status if visit.is_api => {
            reply::json(status, &serde_json::json!({ "error": visit.lines(&refusal).join(" ") }))
        }
        StatusCode::UNAUTHORIZED if head.method == Method::GET => {
            pages::to_sign_in(head.uri.path())
        }
        _ => pages::refused(visit, &refusal),
    };
    reply::advise(&mut response);
    response
}
