//! Every route.

use axum::http::Method;
use axum::response::Response;

use super::form::Takes::{self, Fields, Files, Nothing, Password, Prose};
use super::gate::Access::{self, Anyone, Member, Staff};
use super::visit::Visit;
use super::{api, marking, pages, staff};
use crate::refusal::Refusal;

pub(super) struct Route {
    pub(super) path: &'static str,
    pub(super) access: Access,
    /// One that takes nothing is a GET, and changes nothing.
    pub(super) takes: Takes,
    pub(super) handler: fn(&Visit) -> Result<Response, Refusal>,
}

const fn route(
    access: Access,
    takes: Takes,
    path: &'static str,
    handler: fn(&Visit) -> Result<Response, Refusal>,
) -> Route {
    Route { path, access, takes, handler }
}

pub(super) static ROUTES: &[Route] = &[
    route(Anyone, Fields, "/api/join", api::join),
    route(Anyone, Password, "/api/sign-in", api::sign_in),
    route(Member, Nothing, "/api/homeworks", api::homeworks),
    route(Member, Files, "/api/homeworks/{homework}/problems/{problem}/attempts", api::submit),
    route(Member, Nothing, "/api/attempts/{attempt}", api::attempt),
    route(Anyone, Nothing, "/site.css", pages::style),
    route(Anyone, Nothing, "/site.js", pages::script),
    route(Anyone, Nothing, "/join/{token}", pages::join_form),
    route(Anyone, Fields, "/join/{token}", pages::join),
    route(Anyone, Nothing, "/sign-in", pages::sign_in_form),
    route(Anyone, Password, "/sign-in", pages::sign_in),
    route(Member, Fields, "/sign-out", pages::sign_out),
    route(Member, Nothing, "/", pages::home),
    route(Member, Nothing, "/homeworks/{homework}/kit.zip", pages::kit),
    route(Member, Nothing, "/homeworks/{homework}/marks", pages::marks),
    route(Member, Nothing, "/homeworks/{homework}/standings", pages::standings),
    route(Member, Nothing, "/homeworks/{homework}/problems/{problem}/", pages::problem),
    route(Member, Files, "/homeworks/{homework}/problems/{problem}/", pages::submit),
    route(Member, Nothing, "/homeworks/{homework}/problems/{problem}/{*file}", pages::given_file),
    route(Member, Nothing, "/attempts/{attempt}", pages::attempt),
    route(Member, Nothing, "/attempts/{attempt}/files/{place}", pages::sent_file),
    route(Staff, Nothing, "/staff", staff::overview),
    route(Staff, Fields, "/staff/reload", staff::reload),
    route(Staff, Nothing, "/staff/backup", staff::backup),
    route(Staff, Nothing, "/staff/people", staff::people),
    route(Staff, Nothing, "/staff/person", staff::person),
    route(Staff, Fields, "/staff/invitations", staff::invitations),
    route(Staff, Nothing, "/staff/homeworks/{homework}", staff::class),
    route(Staff, Fields, "/staff/homeworks/{homework}/extensions", staff::extend),
    route(Staff, Nothing, "/staff/homeworks/{homework}/uploads.zip", staff::uploads),
    route(Staff, Nothing, "/staff/homeworks/{homework}/report/{*file}", staff::report),
    route(Staff, Nothing, "/staff/homeworks/{homework}/marking", marking::progress),
    route(Staff, Fields, "/staff/homeworks/{homework}/marking", marking::start),
    route(Staff, Nothing, "/staff/homeworks/{homework}/marking/{student}", marking::student),
    route(Staff, Prose, "/staff/homeworks/{homework}/marking/{student}", marking::change),
    route(
        Staff,
        Nothing,
        "/staff/homeworks/{homework}/marking/{student}/files/{place}",
        marking::other_file,
    ),
    route(Staff, Fields, "/staff/homeworks/{homework}/items", marking::set_item),
    route(Staff, Fields, "/staff/homeworks/{homework}/publication", marking::publish),
];

impl Route {
    pub(super) fn method(&self) -> Method {
        if self.takes == Nothing { Method::GET } else { Method::POST }
    }
}

/// Each as its method and its pattern, such as `GET /api/attempts/{attempt}`.
pub fn routes() -> Vec<String> {
    ROUTES.iter().map(|it| format!("{} {}", it.method(), it.path)).collect()
}
