//! What every page has around it.

use askama::Template;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use jiff::Timestamp;
use rookery_course::Time;
use rookery_report::served::{STATEMENT_SCRIPT, STATEMENT_STYLE, STYLE};
use rookery_results::{Message, words};

use crate::people::Person;
use crate::refusal::Refusal;
use crate::web::gate::form_key;
use crate::web::reply::{self, escaped};
use crate::web::visit::Visit;

pub(in crate::web) struct Frame<'a> {
    visit: &'a Visit,
    pub(in crate::web) title: String,
    /// The page is fetched again after so many milliseconds, and its live parts are replaced.
    pub(in crate::web) refresh: Option<u32>,
}

#[derive(Template)]
#[template(path = "refused.html")]
struct Refused<'a> {
    frame: Frame<'a>,
    lines: Vec<String>,
}

impl<'a> Frame<'a> {
    pub(in crate::web) fn new(visit: &'a Visit, title: impl Into<String>) -> Self {
        Self { visit, title: title.into(), refresh: None }
    }

    pub(in crate::web) fn refreshing(self, refresh: Option<u32>) -> Self {
        Self { refresh, ..self }
    }

    pub(in crate::web) fn say(&self, message: impl AsRef<Message>) -> String {
        self.visit.say(message)
    }

    pub(in crate::web) fn language(&self) -> &'static str {
        self.visit.locale().code()
    }

    pub(in crate::web) fn course(&self) -> String {
        let title = &self.visit.edition.course.settings().title;
        if *title == words::class_results() { "Rookery".into() } else { self.say(title) }
    }

    pub(in crate::web) fn person(&self) -> Option<&Person> {
        self.visit.caller.as_ref().map(|it| &it.person)
    }

    pub(in crate::web) fn guise(&self) -> Option<&Person> {
        self.visit.guise.as_ref()
    }

    /// For the hidden field that each form has.
    pub(in crate::web) fn key(&self) -> String {
        self.visit.caller.as_ref().map(form_key).unwrap_or_default()
    }

    /// What a link to a student's page ends with, so that one of the staff stays in their guise.
    pub(in crate::web) fn tail(&self) -> String {
        self.guise().map(|it| format!("?as={}", escaped(it.id.as_str()))).unwrap_or_default()
    }

    pub(in crate::web) fn clock(&self, at: &Timestamp) -> String {
        self.visit.clock(*at)
    }

    pub(in crate::web) fn deadline(&self, time: &Time) -> String {
        time.at.strftime("%F %H:%M %Z").to_string()
    }
}

pub(in crate::web) fn figure(value: &Option<f64>) -> String {
    value.map_or("–".into(), |it| it.to_string())
}

pub(in crate::web) fn refused(visit: &Visit, refusal: &Refusal) -> Response {
    let mut lines = visit.lines(refusal);
    reply::page(refusal.status, &Refused { frame: Frame::new(visit, lines.remove(0)), lines })
}

pub(in crate::web) fn style(_: &Visit) -> Result<Response, Refusal> {
    let all = [
        STYLE,
        STATEMENT_STYLE,
        include_str!("../../../templates/site.css"),
        include_str!("../../../templates/marking.css"),
    ];
    Ok(asset("text/css; charset=utf-8", all.concat()))
}

pub(in crate::web) fn script(_: &Visit) -> Result<Response, Refusal> {
    let all = [
        include_str!("../../../templates/site.js"),
        STATEMENT_SCRIPT,
        include_str!("../../../templates/marking.js"),
    ];
    Ok(asset("text/javascript; charset=utf-8", all.concat()))
}

fn asset(kind: &'static str, text: String) -> Response {
    let mut response = reply::of_type(kind, text);
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("max-age=300"));
    response
}
