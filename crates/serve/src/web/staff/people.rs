//! The list of people, one student's page, invitations and extensions.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_course::Time;
use rookery_results::words;

use crate::course_file::set_extension;
use crate::edition::Homework;
use crate::invite::{Invitation, issue};
use crate::people::Person;
use crate::refusal::Refusal;
use crate::sight::Progress;
use crate::web::pages::{Frame, figure};
use crate::web::reply::{self, escaped};
use crate::web::visit::Visit;

#[derive(Template)]
#[template(path = "people.html")]
struct PeoplePage<'a> {
    frame: Frame<'a>,
    /// Each with whether they have joined.
    people: Vec<(&'a Person, bool)>,
}

#[derive(Template)]
#[template(path = "person.html")]
struct PersonPage<'a> {
    frame: Frame<'a>,
    person: &'a Person,
    has_joined: bool,
    /// False for one who has work, and is no longer of the class.
    is_member: bool,
    homeworks: Vec<(&'a Homework, Option<&'a Time>, Progress<'a>)>,
}

#[derive(Template)]
#[template(path = "slips.html")]
struct Slips<'a> {
    frame: Frame<'a>,
    invitations: Vec<Invitation>,
}

pub(in crate::web) fn people(visit: &Visit) -> Result<Response, Refusal> {
    let joined = visit.app.store.joined()?;
    let people = visit.edition.people.all().iter().map(|it| (it, joined.contains(it.id.as_str())));
    Ok(reply::page(
        StatusCode::OK,
        &PeoplePage {
            frame: Frame::new(visit, visit.say(words::people())),
            people: people.collect(),
        },
    ))
}

pub(in crate::web) fn person(visit: &Visit) -> Result<Response, Refusal> {
    let (viewer, id) = (visit.viewer()?, visit.form.field("id"));
    let member = visit.edition.people.get(id);
    let former = Person { id: rookery_results::StudentId::new(id), name: None, is_staff: false };
    let (person, mut homeworks) = (member.unwrap_or(&former), Vec::new());
    for homework in viewer.homeworks() {
        homeworks.push((
            &**homework,
            homework.ledger.deadline(&person.id),
            viewer.progress(homework, person)?,
        ));
    }
    let has_work = |progress: &Progress| {
        progress.problems.iter().any(|it| it.score.is_some() || !it.attempts.is_empty())
    };
    if member.is_none() && !homeworks.iter().any(|it| has_work(&it.2)) {
        return Err(Refusal::not_found());
    }
    let has_joined = visit.app.store.password_hash(id)?.is_some();
    let page = PersonPage {
        frame: Frame::new(visit, person.label()),
        person,
        has_joined,
        is_member: member.is_some(),
        homeworks,
    };
    Ok(reply::page(StatusCode::OK, &page))
}

fn marking_page(homework: &Homework, person: &Person) -> String {
    crate::web::marking::page_of(homework, &person.id)
}

/// With an `id`, renews that person's invitation. Else it makes one more for each student who has
/// not joined.
pub(in crate::web) fn invitations(visit: &Visit) -> Result<Response, Refusal> {
    let (people, joined) = (&visit.edition.people, visit.app.store.joined()?);
    let id = visit.form.field("id");
    let wanted = match id {
        "" => people
            .all()
            .iter()
            .filter(|it| !it.is_staff && !joined.contains(it.id.as_str()))
            .collect(),
        id => vec![people.get(id).ok_or_else(Refusal::not_found)?],
    };
    let invitations = issue(&visit.app.store, &visit.app.url, &wanted, !id.is_empty())?;
    Ok(reply::page(
        StatusCode::OK,
        &Slips { frame: Frame::new(visit, visit.say(words::invitations())), invitations },
    ))
}

/// With no time, it takes the extension away.
pub(in crate::web) fn extend(visit: &Visit) -> Result<Response, Refusal> {
    let (homework, until) = (visit.homework()?, visit.form.field("until").trim());
    let (ledger, due) = (&homework.ledger, homework.assignment().due.as_ref());
    let student = ledger.student_named(visit.form.field("id")).ok_or_else(Refusal::not_found)?;
    let deadline = (!until.is_empty() && visit.form.field("remove").is_empty()).then(|| {
        let time = rookery_course::deadline(until, &homework.assignment().zone);
        let time = time.filter(|time| due.is_some_and(|due| time.at > due.at))?;
        // It is written as `due` is, so that the two are in one zone on any machine.
        let form =
            if due.is_some_and(|it| it.has_offset) { "%FT%H:%M:00%:z" } else { "%FT%H:%M:00" };
        time.at.strftime(form).to_string().parse().ok()
    });
    let deadline = deadline.map(|it| {
        it.ok_or_else(|| Refusal::new(StatusCode::BAD_REQUEST, words::give_a_later_time()))
    });
    let is_theirs = |name: &str| ledger.student_named(name).is_some_and(|id| id == student);
    let written = set_extension(
        &visit.edition.course,
        homework.id(),
        (student.as_str(), is_theirs),
        deadline.transpose()?,
    );
    visit.take_up(homework, written)?;
    Ok(reply::redirect(&format!("/staff/person?id={}", escaped(student.as_str()))))
}
