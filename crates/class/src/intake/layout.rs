//! Finding the level of a download at which names stand for students.
//!
//! A zip often wraps the class in a folder or two, and a download may lie beside the folders of
//! students who sent theirs by e-mail. What is named for a student is never taken for a download.
//! Without a roster that cannot always be told, so each part has a [`Rank`]: nothing that one
//! student packs can displace another's file.

use std::collections::HashSet;

use super::item::{Item, items};
use super::listing::Listed;
use super::owners::{Naming, before_submissions};
use crate::roster::key;
use crate::sites::number_and_name;

/// The words of the names that teachers and sites give to a download.
const DOWNLOAD_WORDS: [&str; 16] = [
    "assignment",
    "blackboard",
    "brightspace",
    "canvas",
    "download",
    "emailed",
    "export",
    "gradescope",
    "homework",
    "hw",
    "lab",
    "late",
    "moodle",
    "section",
    "week",
    "作业",
];

/// Items that are named after students.
pub(super) struct Part<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) rank: Rank,
    /// The folder or zip that it came out of, if only its contents say that it is a download.
    pub(super) guessed: Option<&'a str>,
}

/// Where two parts have one student's work on one problem, the higher one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// In a folder or zip that holds the work of this many, and lies beside others.
    Guessed(usize),
    /// In one that is named like a download, and lies beside others.
    Download,
    /// Put there by the teacher.
    Loose,
}

pub(super) fn parts<'a>(listing: &'a [Listed], naming: &Naming) -> Vec<Part<'a>> {
    let mut found = Vec::new();
    let mut pending = vec![Part { items: items(listing, 0), rank: Rank::Loose, guessed: None }];
    while let Some(mut part) = pending.pop() {
        let handed_in = handed_in(&part.items, naming);
        let downloads = downloads(&handed_in, naming);
        part.items.retain(|item| downloads.iter().all(|it| it.name() != item.name()));
        let has_loose = downloads.len() < handed_in.len();
        for download in downloads.into_iter().rev() {
            let rank = match is_named_like_a_download(download, naming) {
                _ if handed_in.len() == 1 => Rank::Loose,
                true => Rank::Download,
                false => Rank::Guessed(people_in(download, naming).len()),
            };
            let is_a_groups = !naming.roster.group(download.bare_name()).is_empty();
            let is_guessed = has_loose && rank < Rank::Download && !is_a_groups;
            let guessed = is_guessed.then(|| download.name());
            pending.push(Part { items: download.children(), rank: rank.min(part.rank), guessed });
        }
        found.push(part);
    }
    found
}

/// Those of the items on one level that hold a class.
fn downloads<'a>(level: &[Item<'a>], naming: &Naming) -> Vec<Item<'a>> {
    if let [only] = level {
        return Vec::from_iter(holds_class(*only, true, naming).then_some(*only));
    }
    let (mut found, loose): (Vec<Item>, Vec<Item>) = level
        .iter()
        .partition(|item| holds_class(**item, is_named_like_a_download(**item, naming), naming));
    let people: Vec<_> = found.iter().map(|item| people_in(*item, naming)).collect();
    // Folders `1` and `2` are likelier parts of a homework than two students.
    let mut counts = people.iter().map(|all| all.iter().filter(|name| name.len() > 2).count());
    found.retain(|item| {
        let (name, is_named_so) = (item.bare_name(), is_named_like_a_download(*item, naming));
        let is_a_students = people.iter().any(|people| people.contains(&key(name)))
            || loose.iter().any(|other| are_alike(name, other.bare_name()));
        let is_a_groups = !naming.roster.group(name).is_empty();
        let has_several = counts.next().is_some_and(|count| count > 1);
        !is_a_students && (loose.is_empty() || has_several || is_named_so || is_a_groups)
    });
    found
}

/// The [`key`]s of the names of those who handed in what it holds.
fn people_in(item: Item, naming: &Naming) -> HashSet<String> {
    let mut level = item.children();
    while let [only] = handed_in(&level, naming)[..]
        && holds_class(only, true, naming)
    {
        level = only.children();
    }
    let owners = naming.labels(&level).into_iter().flat_map(|label| label.owners);
    owners.map(|handle| key(handle.own_id())).collect()
}

fn is_named_like_a_download(item: Item, naming: &Naming) -> bool {
    let name = item.bare_name().to_lowercase();
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
    words.last() == Some(&"submissions")
        || before_submissions(&name).is_some_and(|before| before.ends_with('_'))
        || name.starts_with("gradebook_")
        || naming.problems.whole(&name).is_some()
        || (!words.is_empty() && words.iter().all(|word| DOWNLOAD_WORDS.contains(word)))
}

/// As `student-01` and `student-02` are, or two names of the form `NUMBER-NAME`.
fn are_alike(one: &str, other: &str) -> bool {
    let shape = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let digits = |name| number_and_name(name).map(|(number, _)| number.len());
    shape(one) == shape(other) || digits(one).is_some_and(|own| Some(own) == digits(other))
}

/// Leaves out what lies beside the submissions, such as a sheet of marks.
fn handed_in<'a>(level: &[Item<'a>], naming: &Naming) -> Vec<Item<'a>> {
    let counts = |item: &Item| item.may_hold_a_program() || naming.site(item.name()).is_some();
    level.iter().copied().filter(counts).collect()
}

fn holds_class(item: Item, alone: bool, naming: &Naming) -> bool {
    // A number in `assignment_2001_export` is no student's.
    let is_student = naming.is_student(item)
        && !(is_named_like_a_download(item, naming)
            && naming.roster.exactly(item.bare_name()).is_empty());
    if item.file().is_some() || item.is_repository() || is_student {
        return false;
    }
    let name = item.bare_name().to_lowercase();
    let level = item.children();
    let children = handed_in(&level, naming);
    let known = children.iter().filter(|child| naming.is_student(**child)).count();
    if before_submissions(&name).is_some()
        || naming.problems.whole(&name).is_some()
        || known * 2 > children.len()
        || level.iter().any(|child| child.submitters().is_some())
    {
        return true;
    }
    if !alone {
        return false;
    }
    // A class of one, or a folder around a class? Only a class has several names of people in it.
    let mut people: Vec<_> = children.iter().map(|child| naming.person(*child)).collect();
    people.sort_unstable();
    people.dedup();
    let strangers = people.iter().flatten().count();
    // A zip usually has a folder around everything, but a folder on disk is usually a student's,
    // and `dfs.c` and `dp.c` in it are not two people.
    let is_telling = |child: &Item| {
        child.file().is_none()
            || naming.person(*child).is_some_and(|name| name.contains(char::is_numeric))
    };
    let least = if naming.is_zip || children.iter().all(is_telling) { 2 } else { 4 };
    match children[..] {
        [only] => naming.person(only).is_some() && holds_class(only, true, naming),
        _ => strangers >= least && (strangers == people.len() || strangers >= 4),
    }
}
