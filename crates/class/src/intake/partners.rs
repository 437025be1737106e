//! Group work: who else has the work that one student, or one team, handed in.

use std::collections::{BTreeMap, BTreeSet};

use rookery_results::{StudentId, Team};

use super::matching::{Match, Sighting};
use super::owners::Label;
use crate::roster::{Roster, Rows, key};
use crate::sites::Kind;
use crate::{Class, Question};

/// A larger group may be a tutorial's, whose students work alone.
pub const LARGEST_TEAM: usize = 6;
/// It is surely group work if this many groups hand in once for each in which several do.
const SURE_ODDS: usize = 4;

/// A name that is on the roster, with the rows whose work its files are.
pub(super) type Listed<'a, 'm> = (Sighting<'a>, &'m Match, Rows);

/// Those who have nothing among these.
pub(super) fn absent<'l>(
    roster: &Roster,
    listed: impl Iterator<Item = &'l Listed<'l, 'l>>,
) -> Rows {
    let present: Rows = listed.flat_map(|it| it.2.clone()).collect();
    (0..roster.students().len()).filter(|row| !present.contains(row)).collect()
}

/// Gives the work of a group's members to the partners who handed in none, if it is group work.
/// Gives what stays open. The parts in `sections` are folders in which a group's members have one each.
pub(super) fn share(roster: &Roster, listed: &mut [Listed], sections: &[usize]) -> Vec<Question> {
    let before = absent(roster, listed.iter());
    let alone = listed.iter().filter(|((part, _), ..)| !sections.contains(part));
    let alone =
        alone.filter_map(|it| if let Match::One(row, _) = it.1 { Some(*row) } else { None });
    let alone: Rows = alone.collect();
    // A roster's groups hold for the whole term, so the class must show that this homework is theirs.
    let groups = roster.own_groups().filter(|group| group.len() > 1 && !group.is_subset(&before));
    let groups: Vec<_> = groups.map(|group| (group, group & &alone)).collect();
    let several = groups.iter().filter(|(_, submitters)| submitters.len() > 1).count();
    let once = groups.len() - several;

    let mut questions = Vec::new();
    for (group, submitters) in groups.iter().filter(|it| once >= several && !it.1.is_empty()) {
        let is_sure = once >= SURE_ODDS * several && group.len() <= LARGEST_TEAM;
        let mut open = *group & &before;
        if is_sure {
            let is_theirs =
                |it: &&mut Listed| matches!(it.1, Match::One(row, _) if submitters.contains(row));
            listed.iter_mut().filter(is_theirs).for_each(|it| it.2.extend(&open));
            open.clear();
        }
        // They may have split the problems between them.
        open.extend(submitters.iter().filter(|_| submitters.len() > 1));
        if !open.is_empty() {
            let text = format!(
                "{} are a group, and it is not sure that each has only their own work",
                names(roster, group)
            );
            let cure =
                "to count one program for them all, put it in a folder with the group's name";
            questions.push(Question { lacking: roster.ids(&open), ..Question::new(text, cure) });
        }
    }
    let absent = absent(roster, listed.iter());
    questions.extend(under_one_member(roster, listed, &absent));
    questions.extend(without_a_group(roster, listed, &absent));
    questions
}

/// Canvas exports a group's work under the group's name and the number of one member.
fn under_one_member(roster: &Roster, listed: &[Listed], absent: &Rows) -> Option<Question> {
    let name = listed.iter().find_map(|((_, handle), found, rows)| {
        let (Kind::Canvas(_), Match::One(row, _), 1) = (handle.kind, found, rows.len()) else {
            return None;
        };
        let (own, given) = (roster.students()[*row].name.as_deref()?, key(handle.name));
        let is_telling = |word: &String| word.len() >= 3;
        let is_own = (&roster.named(handle.name) | &roster.loosely(handle.name)).contains(row)
            || own.split([' ', ',']).map(key).filter(is_telling).any(|word| given.contains(&word));
        (!is_own && !given.is_empty()).then_some(handle.name)
    });
    let name = name.filter(|_| !absent.is_empty())?;
    let text = format!(
        "{} of the roster handed in nothing, but `{name}` may be a group, whose work Canvas exports under one member",
        absent.len()
    );
    let cure = "give the roster a `group` column";
    Some(Question { lacking: roster.ids(absent), ..Question::new(text, cure) })
}

/// A group's cell that is merged over its members' rows is filled for the first alone.
fn without_a_group(roster: &Roster, listed: &[Listed], absent: &Rows) -> Option<Question> {
    listed.iter().find(|it| matches!(it.1, Match::Group(_)))?;
    let left = absent.iter().filter(|row| roster.groups().all(|it| !it.contains(row)));
    let left = Some(left.copied().collect::<Rows>()).filter(|left| !left.is_empty())?;
    let text =
        format!("this is group work, and the roster gives no group for {}", names(roster, &left));
    Some(Question { lacking: roster.ids(&left), ..Question::new(text, "fill it in on each line") })
}

/// `None` unless the download has a folder for each team. Those in no team have one with no number.
pub(super) fn moodle_teams(roster: &Roster, matches: &[(Sighting, Match)]) -> Option<Vec<Team>> {
    let teams = matches.iter().filter_map(|((_, handle), found)| match (handle.kind, found) {
        (Kind::Moodle(number), Match::Group(rows)) => Some(Team {
            name: handle.name.into(),
            number: number.into(),
            members: roster.ids(rows),
        }),
        _ => None,
    });
    let mut teams: Vec<_> = teams.collect();
    let is_teamed = !teams.is_empty();
    teams.retain(|team| !team.number.is_empty());
    teams.sort();
    teams.dedup();
    is_teamed.then_some(teams)
}

/// An older Moodle gives each member a copy of the team's work, under `Team-Member`. A name may have a
/// dash for other reasons, so most of a download's must, and every team must have just one work.
pub(super) fn teams_in_names<'a>(
    labels: &[Label<'a>],
    owners_of: impl Fn(&Label<'a>) -> Vec<StudentId>,
    class: &Class,
) -> Vec<Vec<StudentId>> {
    let named = labels.iter().filter_map(|label| {
        let owner = label.owners.first().filter(|it| matches!(it.kind, Kind::Moodle(_)))?;
        Some((owner.name, label))
    });
    let (dashed, others): (Vec<_>, Vec<_>) = named.partition(|it| it.0.contains('-'));
    let Some(&(first, _)) = dashed.first().filter(|_| dashed.len() > others.len()) else {
        return Vec::new();
    };
    // `Team-` in `Team-1-Member`.
    let mut starts = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
    let shared = starts.find(|start| dashed.iter().all(|it| it.0.starts_with(start))).unwrap_or("");
    let mut teams = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, label) in dashed {
        if let Some((team, _)) = name[shared.len()..].split_once('-') {
            teams.entry(team).or_default().extend(owners_of(label));
        }
    }
    let work = |id| Vec::from_iter(class.work_of(id).iter().map(|it| it.program.hash()));
    let is_one = |members| BTreeSet::from_iter(BTreeSet::iter(members).map(work)).len() == 1;
    let are_teams = teams.values().all(is_one);
    teams.into_values().filter(|it| are_teams && it.len() > 1).map(Vec::from_iter).collect()
}

fn names(roster: &Roster, rows: &Rows) -> String {
    Vec::from_iter(rows.iter().map(|&row| roster.students()[row].id.as_str())).join(", ")
}
