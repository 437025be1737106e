//! Turning all the names in the downloads into the rows of the gradebook.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use rookery_results::{Student, StudentId, Team};

use super::matching::{Match, Sighting, Trust, look_up};
use super::owners::Label;
use super::partners::{self, Listed};
use crate::roster::{Roster, Rows};
use crate::sites::{Handle, Kind};
use crate::{Question, Strangers};

pub(super) struct Enrolment<'a> {
    /// The roster and everyone else who handed in something, in order.
    pub(super) students: Vec<Student>,
    /// Several for a group, and none for Canvas's Test Student.
    owners: BTreeMap<Sighting<'a>, Vec<StudentId>>,
    pub(super) questions: Vec<Question>,
    pub(super) strangers: Vec<Strangers>,
    /// Set if Moodle took the work by the team.
    pub(super) teams: Option<Vec<Team>>,
}

impl<'a> Enrolment<'a> {
    /// Two names that are surely of different people never get the same ID.
    pub(super) fn new(
        roster: &Roster,
        sightings: BTreeSet<Sighting<'a>>,
        sections: &[usize],
    ) -> Self {
        let matches: Vec<_> = sightings.into_iter().map(|it| (it, look_up(roster, it.1))).collect();
        let claimed = |(_, handle): Sighting<'a>, found: &Match| match found {
            Match::One(row, _) => roster.students()[*row].id.to_string(),
            _ => handle.own_id().to_owned(),
        };
        let mut claims: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (sighting, found) in &matches {
            claims.entry(claimed(*sighting, found)).or_default().push((*sighting, found));
        }

        let (students, teams) =
            (roster.students().to_vec(), partners::moodle_teams(roster, &matches));
        let mut enrolment = Self {
            students,
            owners: BTreeMap::new(),
            questions: Vec::new(),
            strangers: Vec::new(),
            teams,
        };
        let (mut listed, mut unlisted) = (Vec::new(), Vec::new());
        for (sighting, found) in &matches {
            let handle = sighting.1;
            let rivals = &claims[&claimed(*sighting, found)];
            let is_contested = rivals.iter().any(|rival| is_rival((*sighting, found), *rival));
            let rows = match found {
                Match::TestStudent => Rows::new(),
                Match::Group(members) => members.clone(),
                Match::One(row, trust) if *trust == Trust::Exact || !is_contested => {
                    if *trust == Trust::Doubtful {
                        enrolment.questions.push(doubt(handle, &roster.students()[*row]));
                    }
                    Rows::from([*row])
                }
                Match::One(row, _) => {
                    unlisted.push((*sighting, Rows::from([*row]), true));
                    continue;
                }
                Match::Unclear(rows) => {
                    unlisted.push((*sighting, rows.clone(), is_contested));
                    continue;
                }
            };
            listed.push((*sighting, found, rows));
        }
        enrolment.questions.extend(partners::share(roster, &mut listed, sections));
        let mut alike = BTreeMap::<_, Strangers>::new();
        for (sighting @ (part, handle), fitting, is_contested) in unlisted {
            let reach = Reach::of(part, handle);
            let open = alike.entry(reach).or_insert_with(|| Strangers {
                could_be: roster.ids(&reach.rows(roster, &listed)),
                ..Strangers::default()
            });
            let is_sure =
                reach == Reach::Accountless && open.could_be.is_empty() && fitting.is_empty();
            let id = enrolment.add_unlisted(roster, sighting, &fitting, is_contested, is_sure);
            open.submitters.extend(fitting.is_empty().then_some(id));
        }
        enrolment.strangers = alike.into_values().collect();
        enrolment
            .owners
            .extend(listed.iter().map(|(sighting, _, rows)| (*sighting, roster.ids(rows))));
        enrolment.students.sort_by(|a, b| a.id.cmp(&b.id));
        enrolment.students.dedup_by(|later, first| {
            first.id == later.id && {
                first.name = first.name.take().or(later.name.take());
                true
            }
        });
        enrolment
    }

    /// Adds the `owners` of the server's attempts, and with no roster its other `members` too.
    pub(super) fn admit(
        &mut self,
        roster: &Roster,
        members: &[Student],
        owners: BTreeSet<StudentId>,
    ) {
        self.students.extend(members.iter().filter(|_| roster.students().is_empty()).cloned());
        let unlisted = owners.into_iter().filter(|id| roster.exactly(id.as_str()).len() != 1);
        self.students.extend(unlisted.map(|id| Student { id, name: None }));
        self.students.sort_by(|a, b| a.id.cmp(&b.id));
        self.students.dedup_by(|later, first| first.id == later.id);
    }

    /// The students for whom a label stands, in the part of this number.
    pub(super) fn owners_of(&self, part: usize, label: &Label<'a>) -> BTreeSet<&StudentId> {
        label.owners.iter().flat_map(|handle| &self.owners[&(part, *handle)]).collect()
    }

    /// Gives a row of their own to one who has none on the roster, or could have any of `fitting`.
    /// `is_sure` says that they can be nobody else.
    fn add_unlisted(
        &mut self,
        roster: &Roster,
        sighting: Sighting<'a>,
        fitting: &Rows,
        is_contested: bool,
        is_sure: bool,
    ) -> StudentId {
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
            let text = format!(
                "{} matches no single row of the roster{why} and is graded under that name",
                described(&student)
            );
            let unsure = roster
                .ids(fitting)
                .into_iter()
                .chain((!is_sure).then(|| student.id.clone()))
                .collect();
            self.questions.push(Question {
                unsure,
                stranger: Some(student.id.clone()),
                ..Question::new(text, cure)
            });
        }
        self.owners.insert(sighting, vec![student.id.clone()]);
        self.students.push(student.clone());
        student.id
    }
}

/// Whom a submitter who fits no row could be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// A name that a person typed may be that of anyone who has nothing in the same part.
    Outside(usize),
    /// A site's is that of someone with nothing at all.
    Absent,
    /// Canvas's own numbers also tell that it is none of those who have one.
    Accountless,
}

impl Reach {
    fn of(part: usize, handle: Handle) -> Self {
        match handle.kind {
            Kind::Typed | Kind::School { .. } => Self::Outside(part),
            Kind::Canvas(_) => Self::Accountless,
            _ => Self::Absent,
        }
    }

    fn rows(self, roster: &Roster, listed: &[Listed]) -> Rows {
        let near = listed
            .iter()
            .filter(|((part, _), ..)| !matches!(self, Self::Outside(own) if own != *part));
        let mut rows = partners::absent(roster, near);
        rows.retain(|&row| self != Self::Accountless || !roster.has_account(row));
        rows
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

fn doubt(handle: Handle, student: &Student) -> Question {
    let written = handle.numbered_id().unwrap_or_else(|| handle.own_id().to_owned());
    let text = format!(
        "`{written}` is taken to be {}, although the roster does not quite agree",
        described(student)
    );
    let cure = format!("put `{written}` in a `login` column of the right row");
    Question { unsure: vec![student.id.clone()], ..Question::new(text, cure) }
}
