//! Joining and signing in, for the pages and the JSON alike.

use std::net::IpAddr;

use axum::http::{HeaderMap, StatusCode};
use rookery_results::words;

use super::gate::Cookie;
use super::visit::Visit;
use crate::people::Person;
use crate::refusal::Refusal;
use crate::secrets::{PASSWORD_LENGTH, are_equal, derived, digest, hash_password, is_password};

/// A sign-in that has just begun.
pub(super) struct Welcome<'a> {
    pub(super) person: &'a Person,
    pub(super) token: String,
    /// The value of [`Cookie::Known`], which holds until the password is ended.
    pub(super) mark: String,
}

/// Whom an invitation is for.
pub(super) fn invited<'a>(visit: &'a Visit, token: &str) -> Result<&'a Person, Refusal> {
    visit
        .app
        .store
        .invited(token)?
        .and_then(|id| visit.edition.people.get(&id))
        .ok_or_else(spent_link)
}

pub(super) fn join<'a>(visit: &'a Visit, token: &str) -> Result<Welcome<'a>, Refusal> {
    let (person, password) = (invited(visit, token)?, visit.form.field("password"));
    if !PASSWORD_LENGTH.contains(&password.chars().count()) {
        let rule = words::password_rule(*PASSWORD_LENGTH.start(), *PASSWORD_LENGTH.end());
        return Err(Refusal::new(StatusCode::BAD_REQUEST, rule));
    }
    let hash = hash_password(password);
    let token = visit.app.store.join(token, &hash)?.ok_or_else(spent_link)?;
    Ok(Welcome { person, token, mark: mark(&hash) })
}

pub(super) fn sign_in(visit: &Visit) -> Result<Welcome<'_>, Refusal> {
    let wrong = || Refusal::new(StatusCode::UNAUTHORIZED, words::wrong_password());
    let (person, hash) = account(visit)?;
    let is_right = is_password(visit.form.field("password"), hash.as_deref());
    let (person, hash) = person.zip(hash).filter(|_| is_right).ok_or_else(wrong)?;
    let token = visit.app.store.sign_in(person.id.as_str(), &hash)?.ok_or_else(wrong)?;
    Ok(Welcome { person, token, mark: mark(&hash) })
}

/// What guesses are counted by: the account, and where they come from. A class may share one address,
/// so a browser that has had the right password is a place of its own.
pub(super) fn guesser(
    visit: &Visit,
    headers: &HeaderMap,
    peer: Option<IpAddr>,
) -> Result<String, Refusal> {
    let (person, hash) = account(visit)?;
    let is_known = Cookie::Known
        .read(visit, headers)
        .zip(hash)
        .is_some_and(|(own, hash)| are_equal(own, &mark(&hash)));
    let place = match peer.map(|it| it.to_canonical()).filter(|_| !is_known) {
        Some(IpAddr::V4(address)) => address.to_string(),
        // One machine has a whole network of these.
        Some(IpAddr::V6(address)) => format!("{:x}", address.to_bits() >> 64),
        None => "known".into(),
    };
    let id = person
        .map_or_else(|| visit.form.field("id").trim().to_ascii_lowercase(), |it| it.id.to_string());
    Ok(digest(&format!("{place} {id}")))
}

fn account(visit: &Visit) -> Result<(Option<&Person>, Option<String>), Refusal> {
    let person = visit.edition.people.typed(visit.form.field("id"));
    let hash = person.map(|it| visit.app.store.password_hash(it.id.as_str())).transpose()?;
    Ok((person, hash.flatten()))
}

fn mark(password_hash: &str) -> String {
    derived("known browser", password_hash)
}

fn spent_link() -> Refusal {
    Refusal::new(StatusCode::UNAUTHORIZED, words::spent_link())
}
