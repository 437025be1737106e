//! One request, as a handler sees it.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::http::request::Parts;
use jiff::{Timestamp, tz::TimeZone};
use rookery_course::Problem;
use rookery_homework::Receipt;
use rookery_results::{Locale, Message, words};

use super::form::Form;
use crate::app::App;
use crate::edition::{Edition, Homework};
use crate::locks::lock;
use crate::people::Person;
use crate::refusal::Refusal;
use crate::sight::Viewer;

#[derive(Clone)]
pub(super) struct Visit {
    pub(super) app: Arc<App>,
    pub(super) edition: Arc<Edition>,
    pub(super) is_api: bool,
    pub(super) caller: Option<Caller>,
    /// The student through whose eyes one of the staff is looking.
    pub(super) guise: Option<Person>,
    /// When the last byte of the request came.
    pub(super) now: Receipt,
    /// The fields of the query; for a POST, those of the body.
    pub(super) form: Arc<Form>,
    params: Vec<(String, String)>,
}

/// One who is signed in.
#[derive(Clone)]
pub(super) struct Caller {
    pub(super) person: Person,
    pub(super) token: String,
    /// A browser sends a cookie by itself, whichever page makes it ask.
    pub(super) is_by_cookie: bool,
}

impl Visit {
    pub(super) fn new(app: Arc<App>, head: &Parts, params: Vec<(String, String)>) -> Self {
        let query = head.uri.query().filter(|_| head.method.is_safe()).unwrap_or_default();
        Self {
            edition: app.edition(),
            app,
            is_api: head.uri.path().starts_with("/api/"),
            caller: None,
            guise: None,
            now: Receipt::now(),
            form: Arc::new(Form::of_query(query.as_bytes())),
            params,
        }
    }

    /// A part of the path, by its name in the route's pattern.
    pub(super) fn param(&self, name: &str) -> &str {
        self.params.iter().find(|it| it.0 == name).map_or("", |it| &it.1)
    }

    pub(super) fn viewer(&self) -> Result<Viewer<'_>, Refusal> {
        let person = self.guise.as_ref().or(self.caller.as_ref().map(|it| &it.person));
        let person = person.ok_or_else(Refusal::not_found)?;
        Ok(Viewer { app: &self.app, edition: &self.edition, person, now: self.now })
    }

    /// The one in the path, if the viewer may see it.
    pub(super) fn homework(&self) -> Result<&Homework, Refusal> {
        self.viewer()?.homework(self.param("homework"))
    }

    pub(super) fn problem(&self) -> Result<(&Homework, &Problem), Refusal> {
        let homework = self.homework()?;
        Ok((homework, homework.problem(self.param("problem")).ok_or_else(Refusal::not_found)?))
    }

    /// Reads the course again after a change to `homework` has been `written`, and refuses unless that
    /// is then in effect.
    pub(super) fn take_up(
        &self,
        homework: &Homework,
        written: Result<(), rookery_files::Error>,
    ) -> Result<(), Refusal> {
        let failed = |why: String| {
            let mut refusal = Refusal::new(StatusCode::CONFLICT, words::not_in_effect());
            refusal.lines.push(Message::verbatim(why));
            refusal
        };
        written.map_err(|error| failed(error.to_string()))?;
        crate::reload::reload(&self.app);
        let now = self.app.edition();
        let is_kept = now.homework(homework.id()).is_none_or(|it| std::ptr::eq(&**it, homework));
        let fault =
            lock(&self.app.broken).iter().chain(&now.faults).next().filter(|_| is_kept).cloned();
        fault.map_or(Ok(()), |why| Err(failed(why)))
    }

    pub(super) fn is_secure(&self) -> bool {
        self.app.url.starts_with("https:")
    }

    pub(super) fn locale(&self) -> Locale {
        self.edition.course.settings().locale
    }

    pub(super) fn say(&self, message: impl AsRef<Message>) -> String {
        self.locale().say(message)
    }

    pub(super) fn lines(&self, refusal: &Refusal) -> Vec<String> {
        refusal.lines.iter().map(|line| self.say(line)).collect()
    }

    /// In the course's zone, to the second.
    pub(super) fn clock(&self, at: Timestamp) -> String {
        let homework = self.edition.course.settings().assignments.first();
        let zone = homework.map_or_else(TimeZone::system, |it| it.zone.clone());
        at.to_zoned_datetime(zone).strftime("%F %T").to_string()
    }
}
