//! Turning all the names in the downloads into the rows of the gradebook.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use rookery_results::{Student, StudentId};

use super::matching::{Match, Trust, look_up};
use crate::roster::{Roster, Rows, key};
use crate::sites::{Handle, Kind};

/// A name, with the number of the part of a download in which it stands.
pub(super) type Sighting<'a> = (usize, Handle<'a>);

pub(super) struct Enrolment<'a> {
    /// The roster and everyone else who handed in something, in order.
    pub(super) students: Vec<Student>,
    /// Several for a group, and none for Canvas's Test Student.
    pub(super) owners: BTreeMap<Sighting<'a>, Vec<StudentId>>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Enrolment<'a> {
    /// Two names that are surely of different people never get the same ID.
    pub(super) fn new(roster: &Roster, sightings: BTreeSet<Sighting<'a>>) -> Self {
        let matches: Vec<_> = sightings.into_iter().map(|it| (it, look_up(roster, it.1))).collect();
        let claimed = |(_, handle): Sighting<'a>, found: &Match| match found {
            Match::One(row, _) => roster.students()[*row].id.to_string(),
            _ => handle.own_id().to_owned(),
        };
        let mut claims: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (sighting, found) in &matches {
            claims.entry(claimed(*sighting, found)).or_default().push((*sighting, found));
        }

        let students = roster.students().to_vec();
        let mut enrolment = Self { students, owners: BTreeMap::new(), warnings: Vec::new() };
        let mut present = Rows::new();
        for (sighting, found) in &matches {
            let handle = sighting.1;
            let rivals = &claims[&claimed(*sighting, found)];
            let is_contested = rivals.iter().any(|rival| is_rival((*sighting, found), *rival));
            let rows = match found {
                Match::TestStudent => Rows::new(),
                Match::Group(members) => members.clone(),
                Match::One(row, trust) if *trust == Trust::Exact || !is_contested => {
                    if *trust == Trust::Doubtful {
                        enrolment.warnings.push(doubt(handle, &roster.students()[*row]));
                    }
                    Rows::from([*row])
                }
                Match::One(row, _) => {
                    enrolment.add_unlisted(roster, *sighting, &Rows::from([*row]), true);
                    continue;
                }
                Match::Unclear(rows) => {
                    enrolment.add_unlisted(roster, *sighting, rows, is_contested);
                    continue;
                }
            };
            let ids = rows.iter().map(|&row| roster.students()[row].id.clone()).collect();
            enrolment.owners.insert(*sighting, ids);
            present.extend(rows);
        }
        enrolment.warnings.extend(canvas_partners(roster, &matches, &present));
        enrolment.warnings.extend(without_a_group(roster, &matches, &present));
        enrolment.students.sort_by(|a, b| a.id.cmp(&b.id));
        enrolment.students.dedup_by(|later, first| {
            first.id == later.id && {
                first.name = first.name.take().or(later.name.take());
                true
            }
        });
        enrolment
    }

    /// Gives a row of their own to one who has none on the roster, or could have any of `fitting`.
    fn add_unlisted(
        &mut self,
        roster: &Roster,
        sighting: Sighting<'a>,
        fitting: &Rows,
        is_contested: bool,
    ) {
        let handle = sighting.1;
        let is_taken = |id: &str| roster.students().iter().any(|it| it.id.as_str() == id);
        let is_unclear = match handle.kind {
            Kind::School { .. } => false,
            _ => is_contested || !fitting.is_empty(),
        };
        let numbered = handle.numbered_id().filter(|_| is_unclear || is_taken(handle.own_id()));
        let login = numbered.unwrap_or_else(|| handle.own_id().to_owned());
        let (id, cure) = match is_taken(&login) {
            true => (format!("{login} (unmatched)"), format!("give `{login}` to one row only")),
            false => (
                login.clone(),
                format!("add a row, or put `{login}` in a `login` column of theirs"),
            ),
        };
        let name = Some(handle.name).filter(|name| !["", &login].contains(name));
        let student = Student { id: StudentId::new(id), name: name.map(str::to_owned) };
        if !roster.students().is_empty() {
            let ids: Vec<_> =
                fitting.iter().map(|&row| roster.students()[row].id.as_str()).collect();
            let why = match ids[..] {
                [] => String::new(),
                [only] => format!(" (another submitter fits {only} too)"),
                _ => format!(" (it fits {} alike)", ids.join(" and ")),
            };
            self.warnings.push(format!(
                "{} matches no single row of the roster{why} and is graded under that name; {cure}",
                described(&student)
            ));
        }
        self.owners.insert(sighting, vec![student.id.clone()]);
        self.students.push(student);
    }
}

/// Whether `other`, which claims the same ID, shows that `own` may be someone else.
fn is_rival(own: (Sighting, &Match), other: (Sighting, &Match)) -> bool {
    let (((own_part, own_handle), own_match), ((part, handle), other_match)) = (own, other);
    let is_exact = matches!(other_match, Match::One(_, Trust::Exact));
    match (own_handle.kind, handle.kind) {
        _ if own_handle == handle
            || matches!(other_match, Match::Group(_) | Match::TestStudent) =>
        {
            false
        }
        _ if is_exact && matches!(own_match, Match::One(_, Trust::Doubtful)) => true,
        (one, another) if discriminant(&one) != discriminant(&another) => false,
        (Kind::Login, _) => own_handle.name != handle.name,
        (Kind::Moodle(_), _) if own_part != part => false,
        _ => own_handle.number() != handle.number(),
    }
}

fn described(student: &Student) -> String {
    student.name.as_ref().map_or(student.id.to_string(), |name| format!("{} ({name})", student.id))
}

fn doubt(handle: Handle, student: &Student) -> String {
    let written = handle.numbered_id().unwrap_or_else(|| handle.own_id().to_owned());
    format!(
        "`{written}` is taken to be {}, although the roster does not quite agree; put `{written}` \
         in a `login` column of the right row",
        described(student)
    )
}

/// Canvas exports a group's work under one member, and the partners would seem to have none.
fn canvas_partners(
    roster: &Roster,
    matches: &[(Sighting, Match)],
    present: &Rows,
) -> Option<String> {
    let alone = matches.iter().filter_map(|((_, handle), found)| match (handle.kind, found) {
        (Kind::Canvas(_), Match::One(row, _)) => Some((*row, handle.name)),
        _ => None,
    });
    let is_sign = |(row, name): &(usize, &str)| {
        let is_only_one = |group: &Rows| group.len() > 1 && (group & present) == Rows::from([*row]);
        let is_foreign = |own: &str| own.split(' ').all(|word| !key(name).contains(&key(word)));
        (!name.is_empty() && roster.students()[*row].name.as_deref().is_some_and(is_foreign))
            || roster.groups().any(is_only_one)
    };
    let absent = roster.students().len() - present.len();
    let (_, name) = (alone.clone().find(is_sign))
        .or_else(|| alone.clone().next().filter(|_| absent >= present.len()))
        .filter(|_| absent > 0)?;
    Some(format!(
        "{absent} of the roster handed in nothing. If this was group work, Canvas exported each \
         group's under one member: give the roster a `group` column, with each group's name as \
         its files have it, such as `{name}`"
    ))
}

/// A group's cell that is merged over its members' rows is filled for the first alone.
fn without_a_group(
    roster: &Roster,
    matches: &[(Sighting, Match)],
    present: &Rows,
) -> Option<String> {
    matches.iter().find(|(_, found)| matches!(found, Match::Group(_)))?;
    let is_left =
        |row: &usize| !present.contains(row) && roster.groups().all(|it| !it.contains(row));
    let left = (0..roster.students().len()).filter(is_left);
    let left: Vec<_> = left.map(|row| roster.students()[row].id.as_str()).collect();
    (!left.is_empty()).then(|| {
        format!(
            "this is group work, and the roster gives no group for {}; fill it in on each line",
            left.join(", ")
        )
    })
}
