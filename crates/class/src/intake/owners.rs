//! Reading from a name in the download whose file it is.

use rookery_course::{FileList, Stamp};
use rookery_files::archive::is_packed_extension;
use rookery_files::{extension, stem};

use super::item::Item;
use super::problem_names::ProblemNames;
use crate::delivery::When;
use crate::file_name::{is_number, version, without_copy_mark};
use crate::roster::Roster;
use crate::sites::gradescope::{Submitter, Submitters};
use crate::sites::{Handle, Kind, SiteName, number_and_name, site_name};

/// Names that programmers give to files and folders, and that no student has.
const COMMON_NAMES: [&str; 20] = [
    "main",
    "solution",
    "solutions",
    "sol",
    "code",
    "program",
    "src",
    "source",
    "include",
    "lib",
    "bin",
    "build",
    "debug",
    "out",
    "test",
    "tests",
    "doc",
    "docs",
    "old",
    "final",
];
const SEPARATORS: [char; 5] = ['-', '_', ' ', '.', '+'];

/// What the name of an item says.
#[derive(Clone, Debug, Default)]
pub(super) struct Label<'a> {
    /// Several for a group; none if the name does not tell.
    pub(super) owners: Vec<Handle<'a>>,
    /// The rest of the name, which may tell the problem.
    pub(super) rest: &'a str,
    /// The name of the assignment, which may tell the problem if nothing else does.
    pub(super) title: &'a str,
    pub(super) order: When,
    pub(super) time: Stamp,
    pub(super) is_receipt: bool,
}

/// What is known before the download is read.
pub(super) struct Naming<'a> {
    pub(super) problems: ProblemNames<'a>,
    /// The `files` of each problem that has that key.
    pub(super) lists: Vec<&'a FileList>,
    /// The course's problems that are not in this homework.
    pub(super) others: ProblemNames<'a>,
    pub(super) roster: &'a Roster,
    pub(super) is_zip: bool,
}

impl Naming<'_> {
    pub(super) fn site<'n>(&self, name: &'n str) -> Option<SiteName<'n>> {
        site_name(name, |text| self.problems.whole(text).is_some())
    }

    /// Whether the name is beyond doubt a student's.
    pub(super) fn is_student(&self, item: Item) -> bool {
        self.site(item.name()).is_some() || self.roster.knows(item.bare_name())
    }

    /// The part of the name that could be a student's.
    pub(super) fn person<'n>(&self, item: Item<'n>) -> Option<&'n str> {
        let name = item.bare_name();
        let person = if item.is_folder() { name } else { self.split(name, 0).0 };
        (self.could_be_person(person) && self.problems.whole(name).is_none()).then_some(person)
    }

    fn could_be_person(&self, name: &str) -> bool {
        let is_common = COMMON_NAMES.iter().any(|common| name.eq_ignore_ascii_case(common));
        !name.is_empty() && !is_common && !name.contains('/') && version(name) != Some(name)
    }

    /// The label of each item on one level.
    pub(super) fn labels<'n>(&self, level: &[Item<'n>]) -> Vec<Label<'n>> {
        let sites: Vec<_> = level.iter().map(|item| self.site(item.name())).collect();
        // Of the sites, only Blackboard writes a login, and it puts the assignment's title before it.
        let titled = sites
            .iter()
            .flatten()
            .filter(|it| it.owner.kind == Kind::Login)
            .map(|it| it.owner.name);
        let title = shared_prefix(&titled.collect::<Vec<_>>(), '_', self.roster);
        let slug = classroom_slug(level, self.roster);
        let submitters = level.iter().find_map(|item| item.submitters());
        let label = |(item, site): (&Item<'n>, Option<SiteName<'n>>)| match site {
            Some(site) => self.site_label(site, title),
            None if is_gradescopes(item.bare_name())
                && (item.is_folder() || submitters.is_some()) =>
            {
                gradescope_label(*item, submitters)
            }
            None if item.is_folder() => {
                let login =
                    item.name().strip_prefix(slug).filter(|it| !it.is_empty() && !slug.is_empty());
                let owner = match login {
                    Some(name) => Handle { name, kind: Kind::Login },
                    None => Handle { name: item.name(), kind: Kind::Typed },
                };
                Label { owners: vec![owner], title: slug, ..Label::default() }
            }
            None => self.flat_label(*item),
        };
        let mut labels: Vec<Label> = level.iter().zip(sites).map(label).collect();

        // `student-01_util.h` goes with `student-01_1321.cpp`, where a glob takes it.
        let sure = labels.iter().filter(|it| !it.rest.is_empty()).flat_map(|it| it.owners.clone());
        let mut sure: Vec<Handle> = sure.collect();
        sure.sort_by_key(|handle| handle.name.len());
        for (item, label) in level.iter().zip(&mut labels).filter(|(it, _)| it.file().is_some()) {
            let rest =
                |handle: &Handle| item.bare_name().strip_prefix(handle.name)?.strip_prefix('_');
            let is_open = label.rest.is_empty()
                && self.lists.iter().any(|list| list.matched_end(item.name()).is_some())
                && self.roster.exactly(item.bare_name()).is_empty();
            let found = sure.iter().rev().find_map(|handle| Some((*handle, rest(handle)?)));
            if let Some((handle, rest)) = found.filter(|_| is_open) {
                (label.owners, label.rest) = (vec![handle], rest);
            }
        }
        // `student-01_notes.docx` goes with `student-01_1321.cpp`, but makes no student itself.
        let mut known: Vec<Handle> = labels.iter().flat_map(|it| it.owners.clone()).collect();
        known.sort_by_key(|handle| handle.name.len());
        for (item, label) in level.iter().zip(&mut labels).filter(|(_, it)| it.owners.is_empty()) {
            let starts = |handle: &&Handle| {
                item.name().strip_prefix(handle.name).is_some_and(|s| s.starts_with(SEPARATORS))
            };
            label.owners.extend(known.iter().rfind(starts));
        }
        labels
    }

    fn site_label<'n>(&self, site: SiteName<'n>, shared_title: &str) -> Label<'n> {
        let SiteName { mut owner, original, order, time } = site;
        let mut label = Label { rest: stem(original), order, time, ..Label::default() };
        if owner.kind == Kind::Login {
            (label.title, owner.name) =
                owner.name.split_at(self.title_end(owner.name, shared_title));
            label.is_receipt = original.is_empty();
        }
        Label { owners: vec![owner], ..label }
    }

    /// Where Blackboard's title ends and the login begins. Each may have a `_` in it.
    fn title_end(&self, both: &str, shared_title: &str) -> usize {
        let starts = || both.match_indices('_').map(|(at, _)| at + 1);
        let last = starts().next_back().unwrap_or(0);
        // A download may hold an assignment for each problem, and then no title is shared.
        let shared = Some(shared_title.len())
            .filter(|&at| at > 0 && self.problems.mentions(&both[at..last.max(at)]).is_empty());
        let is_listed = |at: &usize| !self.roster.exactly(&both[*at..]).is_empty();
        let listed = shared.filter(is_listed).or_else(|| starts().find(is_listed));
        listed.or(shared).unwrap_or(last)
    }

    /// A file or zip that is named by its student: `student-01_1321.cpp`, `学号-姓名.zip`.
    fn flat_label<'n>(&self, item: Item<'n>) -> Label<'n> {
        let (stem, kind) = (stem(item.name()), extension(item.name()));
        let is_archive = is_packed_extension(&kind);
        let (name, rest) = if let Some(at) = self.listed_name_in(item.name()) {
            (stem[..at].trim_end_matches(SEPARATORS), &stem[at..])
        } else if self.roster.exactly(stem).is_empty() {
            // `student_1.zip` is likelier a whole name than an answer to problem 1.
            self.split(stem, if is_archive { 3 } else { 0 })
        } else {
            (stem, "")
        };
        let handle = match number_and_name(name).filter(|_| self.roster.exactly(name).is_empty()) {
            Some((number, name)) => Handle { name, kind: Kind::School { number, email: "" } },
            None => Handle { name, kind: Kind::Typed },
        };
        let is_handed_in = item.may_hold_a_program()
            || !rest.is_empty()
            || handle.number().is_some()
            || self.is_student(item);
        let owner = (is_handed_in && self.could_be_person(name)).then_some(handle);
        Label { owners: Vec::from_iter(owner), rest, ..Label::default() }
    }

    /// Where a name from some problem's `files` begins, if it ends this one: `student-01_util.h`.
    fn listed_name_in(&self, name: &str) -> Option<usize> {
        let starts = name.match_indices(SEPARATORS).map(|(at, _)| at + 1);
        let mut starts = std::iter::once(0).chain(starts).filter(|&at| at < stem(name).len());
        starts.find(|&at| self.lists.iter().any(|list| list.name_for(&name[at..]).is_some()))
    }

    /// Parts a student's name from a problem's name of at least `shortest` bytes.
    fn split<'n>(&self, stem: &'n str, shortest: usize) -> (&'n str, &'n str) {
        let mut mentions = self.problems.mentions(stem);
        mentions.retain(|mention| mention.at.len() >= shortest);
        let Some(mention) = mentions.last() else { return (without_copy_mark(stem), "") };
        // A letter glued to a number, as in `p1321`, belongs to the problem.
        let before = &stem[..mention.at.start];
        let bare = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let is_glued = bare.ends_with(SEPARATORS) || before.len() - bare.len() == 1;
        let before = if is_glued { bare } else { before };
        match before.trim_end_matches(SEPARATORS) {
            "" => {
                let (problem, after) = stem.split_at(mention.at.end);
                (without_copy_mark(after).trim_matches(SEPARATORS), problem)
            }
            name => (name, &stem[before.len()..]),
        }
    }
}

fn is_gradescopes(name: &str) -> bool {
    name.strip_prefix("submission_").is_some_and(is_number)
}

/// The number in the folder's name is Gradescope's own, and must not be taken for a student's.
fn gradescope_label<'n>(item: Item<'n>, all: Option<&'n Submitters>) -> Label<'n> {
    let entry = all.and_then(|all| all.get(item.name()));
    let submitters = entry.into_iter().flat_map(|entry| &entry.submitters);
    let handles = submitters.map(|Submitter { name, sid, email }| Handle {
        name,
        kind: Kind::School { number: sid, email },
    });
    let mut owners: Vec<_> = handles.filter(|handle| !handle.own_id().is_empty()).collect();
    if owners.is_empty() {
        owners.push(Handle { name: item.bare_name(), kind: Kind::Anonymous });
    }
    Label { owners, time: entry.map_or(Stamp::Nothing, |it| it.created), ..Label::default() }
}

/// What comes before `submissions` in the name of a download: GitHub Classroom's is
/// `SLUG-submissions`, and Classroom 50's `SLUG_submissions_TIME`.
pub(super) fn before_submissions(name: &str) -> Option<&str> {
    let (before, after) = name.rsplit_once("submissions")?;
    let is_time = |time: &str| time.starts_with(|c: char| c.is_ascii_digit());
    let is_timed = before.ends_with('_') && after.strip_prefix('_').is_some_and(is_time);
    (after.is_empty() || is_timed).then_some(before)
}

/// The `SLUG-` that GitHub Classroom and Classroom 50 put before each login, or nothing.
fn classroom_slug<'a>(level: &[Item<'a>], roster: &Roster) -> &'a str {
    let folders = || level.iter().filter(|item| item.is_folder());
    let wrapper = level.first().and_then(|item| item.wrappers().last());
    if let Some(before) = wrapper.and_then(|name| before_submissions(name)) {
        let Some(slug) = before.strip_suffix('_') else {
            return if before.ends_with('-') { before } else { "" };
        };
        let slug = format!("{slug}-");
        let start = |folder: &Item<'a>| folder.name().get(..slug.len());
        if let Some(found) = folders().filter_map(start).find(|it| it.eq_ignore_ascii_case(&slug)) {
            return found;
        }
    }
    if !folders().all(|folder| folder.is_repository()) {
        return "";
    }
    let names: Vec<&str> = folders().map(|folder| folder.name()).collect();
    shared_prefix(&names, '-', roster)
}

/// The start of several different names that ends in `separator` and leaves most of them on the
/// roster. Failing that it is the longest, but stops short of leaving a bare counter, as
/// `student_` would of `student_01`.
fn shared_prefix<'a>(names: &[&'a str], separator: char, roster: &Roster) -> &'a str {
    let Some(first) = names.first().filter(|first| names.iter().any(|name| name != *first)) else {
        return "";
    };
    let prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    let mut shared = prefixes.filter(|prefix| names.iter().all(|name| name.starts_with(prefix)));
    let leaves_names = |prefix: &&str| {
        let mut rests = names.iter().map(|name| &name[prefix.len()..]);
        rests.any(|rest| !is_number(rest) || rest.len() >= 4)
    };
    let listed = |prefix: &&str| {
        names.iter().filter(|name| !roster.exactly(&name[prefix.len()..]).is_empty()).count()
    };
    let by_roster = shared.clone().max_by_key(listed).filter(|best| listed(best) > 0);
    by_roster.or_else(|| shared.clone().find(leaves_names)).or(shared.next_back()).unwrap_or("")
}
