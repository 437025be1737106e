//! Who is asking, and whether they may.

use axum::http::{HeaderMap, StatusCode, header};
use rookery_results::words;

use super::visit::{Caller, Visit};
use crate::refusal::Refusal;
use crate::secrets::{are_equal, derived};

/// Who may take a route. Whose an attempt is, and whether a homework is open, is for `sight` to say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Anyone,
    /// Any student or member of the staff who is signed in.
    Member,
    Staff,
}

/// The cookies.
#[derive(Clone, Copy)]
pub(super) enum Cookie {
    SignIn,
    /// Marks a browser in which someone has given their password before.
    Known,
}

impl Cookie {
    /// A browser sends a host's cookies to all its ports, and each may serve another course.
    fn name(self, visit: &Visit) -> String {
        let prefix = if visit.is_secure() { "__Host-" } else { "" };
        let port = visit
            .app
            .url
            .rsplit(':')
            .next()
            .filter(|it| it.parse::<u16>().is_ok())
            .unwrap_or_default();
        format!("{prefix}rookery{port}{}", if let Self::Known = self { "-known" } else { "" })
    }

    pub(super) fn read<'h>(self, visit: &Visit, headers: &'h HeaderMap) -> Option<&'h str> {
        let all = headers
            .get_all(header::COOKIE)
            .into_iter()
            .flat_map(|it| it.as_bytes().split(|&byte| byte == b';'));
        let name = self.name(visit);
        all.flat_map(str::from_utf8)
            .find_map(|pair| pair.trim().strip_prefix(&name)?.strip_prefix('='))
    }

    /// The value of `Set-Cookie`.
    pub(super) fn set(self, visit: &Visit, value: &str, seconds: i64) -> String {
        let secure = if visit.is_secure() { "; Secure" } else { "" };
        format!(
            "{}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}",
            self.name(visit)
        )
    }
}

/// One who has left the roster or the staff is nobody, from that moment.
pub(super) fn caller(visit: &Visit, headers: &HeaderMap) -> Result<Option<Caller>, Refusal> {
    let bearer =
        headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.split_once(' '));
    let bearer = bearer.filter(|it| it.0.eq_ignore_ascii_case("bearer")).map(|it| it.1.trim());
    let cookie = Cookie::SignIn.read(visit, headers).filter(|_| !visit.is_api);
    let Some(token) = bearer.or(cookie) else { return Ok(None) };
    let person = visit.app.store.signed_in(token)?.and_then(|id| visit.edition.people.get(&id));
    Ok(person.map(|it| Caller {
        person: it.clone(),
        token: token.to_owned(),
        is_by_cookie: bearer.is_none(),
    }))
}

/// Also lets one of the staff look at a student's page `as` that student. A POST has no query, so
/// nothing can be done in another's name.
pub(super) fn admit(visit: &mut Visit, access: Access) -> Result<(), Refusal> {
    match (access, &visit.caller, visit.form.field("as")) {
        (Access::Anyone, ..) => {}
        (_, None, _) => return Err(Refusal::new(StatusCode::UNAUTHORIZED, words::sign_in_first())),
        (Access::Staff, Some(caller), _) if !caller.person.is_staff => {
            return Err(Refusal::not_found());
        }
        (Access::Staff, ..) | (_, _, "") => {}
        (Access::Member, Some(caller), id) => {
            let student =
                visit.edition.people.get(id).filter(|it| caller.person.is_staff && !it.is_staff);
            visit.guise = Some(student.ok_or_else(Refusal::not_found)?.clone());
        }
    }
    Ok(())
}

/// Refuses a POST that a browser says is from another origin. Gives whether it says that it is from ours.
pub(super) fn check_origin(visit: &Visit, headers: &HeaderMap) -> Result<bool, Refusal> {
    let text = |name: &str| headers.get(name).map(|it| it.to_str().unwrap_or_default());
    let is_ours = |origin: &str| {
        let at_this_host =
            origin.split_once("://").filter(|(scheme, _)| *scheme == "https" || !visit.is_secure());
        origin == visit.app.url || at_this_host.is_some_and(|(_, host)| Some(host) == text("host"))
    };
    let signs = [
        text("origin").map(is_ours),
        text("sec-fetch-site").map(|it| ["same-origin", "none"].contains(&it)),
    ];
    if signs.contains(&Some(false)) { Err(foreign()) } else { Ok(signs.contains(&Some(true))) }
}

/// What each form of one sign-in carries, and no other site can know.
pub(super) fn form_key(caller: &Caller) -> String {
    derived("form", &caller.token)
}

/// Where the browser has not said where a form is from, the form must show it.
pub(super) fn check_form(visit: &Visit, is_vouched_for: bool) -> Result<(), Refusal> {
    let by_cookie = visit.caller.as_ref().filter(|it| it.is_by_cookie && !is_vouched_for);
    by_cookie
        .is_none_or(|it| are_equal(visit.form.field("key"), &form_key(it)))
        .then_some(())
        .ok_or_else(foreign)
}

fn foreign() -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, words::foreign_form())
}
