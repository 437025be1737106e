//! `invite`: the links by which people join.

use rookery_course::{Course, nearest};
use rookery_files::{csv_text, inert};
use rookery_judge::{Error, Event, Listener};

use crate::people::{People, Person};
use crate::store::{Store, StoreError};

/// That of a server which is started with no flags.
const USUAL_URL: &str = "http://127.0.0.1:8321";

/// A link that works once.
pub struct Invitation {
    pub(crate) person: Person,
    pub(crate) link: String,
}

/// Invites those with these `names`, or with none everyone, who has not joined. To `renew` ends
/// their earlier links; and for one who is named, their password and sign-ins too.
pub fn invite(
    course: &Course,
    names: &[String],
    renew: bool,
    listener: Listener<'_>,
) -> Result<Vec<Invitation>, Error> {
    let people = People::of(course)?;
    let mut wanted = Vec::<&Person>::new();
    for name in names {
        let person = people.named(name).ok_or_else(|| {
            let near = nearest(name, people.all().iter().map(|it| it.id.as_str()));
            let cure = near
                .map_or("add them to the roster, or to `staff` in course.toml".into(), |near| {
                    format!("did you mean `{near}`?")
                });
            Error::Usage(format!("`{name}` is not one of the class or the staff; {cure}"))
        })?;
        wanted.extend(wanted.iter().all(|it| it.id != person.id).then_some(person));
    }
    let store = Store::create(course.root())?;
    let joined = store.joined()?;
    let warn = |text: &str| listener(Event::Warning(text));
    let has_joined = |it: &&Person| joined.contains(it.id.as_str());
    if names.is_empty() {
        wanted.extend(people.all().iter().filter(|it| !has_joined(it)));
        if people.all().iter().all(|it| it.is_staff) {
            warn("the class has no students; name its list as `roster` in course.toml");
        }
    } else if !renew {
        for person in wanted.extract_if(.., |it| has_joined(it)) {
            warn(&format!(
                "{} has joined; `--renew` ends their password and gives a new link",
                person.id
            ));
        }
    }
    let url = store.url()?.unwrap_or(USUAL_URL.into());
    Ok(issue(&store, &url, &wanted, renew)?)
}

pub(crate) fn issue(
    store: &Store,
    url: &str,
    people: &[&Person],
    renew: bool,
) -> Result<Vec<Invitation>, StoreError> {
    let tokens = store.invite(&Vec::from_iter(people.iter().map(|it| it.id.as_str())), renew)?;
    let each = people.iter().zip(tokens);
    Ok(each
        .map(|(&person, token)| Invitation {
            person: person.clone(),
            link: format!("{url}/join/{token}"),
        })
        .collect())
}

/// With the columns `id`, `name`, `role` and `link`.
pub fn invitations_csv(invitations: &[Invitation]) -> String {
    let rows = invitations.iter().map(|Invitation { person, link }| {
        let role = if person.is_staff { "staff" } else { "student" };
        [person.id.as_str(), person.name.as_deref().unwrap_or_default(), role, link]
    });
    let all = [["id", "name", "role", "link"]].into_iter().chain(rows);
    // The shell's tools would take a carriage return for the end of the link.
    csv_text(
        &Vec::from_iter(all.map(|row| row.map(inert).to_vec())),
        "",
        csv::QuoteStyle::Necessary,
    )
    .replace("\r\n", "\n")
}
