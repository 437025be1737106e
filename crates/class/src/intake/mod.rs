//! From downloads to a [`Class`].
//!
//! `walk` lists the files. `layout` finds the levels at which names stand for students, `owners`
//! reads those names, `matching` looks each up on the roster and `enrol` settles their claims.
//! `placing` finds each source file's problem, and `dealing` puts it on its owners' `piles`. Of a
//! pile one of its `rounds` counts, and of that a [program](crate::program) is chosen.

mod assign;
mod budget;
mod dealing;
mod enrol;
mod item;
mod kit_files;
mod layout;
mod listing;
mod matching;
mod named_paths;
mod outside;
mod owners;
mod partners;
mod piles;
mod placing;
mod problem_names;
mod rounds;
mod site_sheet;
mod unread;
mod uploaded;
mod walk;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use rookery_course::{Course, Problem};
use rookery_files::Error;
use rookery_results::{ProblemId, Site, Student, StudentId};

use self::assign::Rules;
use self::dealing::Origin;
use self::enrol::Enrolment;
pub use self::named_paths::read_program;
pub use self::outside::outside_work;
use self::owners::Naming;
pub use self::partners::LARGEST_TEAM;
use self::piles::Piles;
use self::placing::Intake;
use self::problem_names::ProblemNames;
pub use self::uploaded::{Unfit, UploadedFile, read_upload};
use crate::people::People;
use crate::program::{Wanted, extensions_for};
use crate::{Calendar, Class, Question};

/// Those whom the server knows.
#[derive(Default)]
pub struct Served<'a> {
    /// They are in the class, unless a roster or a sheet says who is.
    pub members: &'a [Student],
    /// They have attempts, and so are in it anyway.
    pub owners: BTreeSet<StudentId>,
}

/// Reads the submissions and the roster.
///
/// What is wrong with one student's files is no error: they are listed in [`Class::skipped`].
/// For one student and problem, the later of `sources` wins. With `only`, just that one of `problems`
/// is graded, and a file that names no problem is taken to answer it.
pub fn read_class(
    course: &Course,
    sources: &[PathBuf],
    problems: &[Problem],
    only: Option<&ProblemId>,
) -> Result<Class, Error> {
    read_served_class(course, sources, problems, only, Served::default())
}

/// As [`read_class`], with further students who may have nothing in `sources`.
pub fn read_served_class(
    course: &Course,
    sources: &[PathBuf],
    problems: &[Problem],
    only: Option<&ProblemId>,
    served: Served<'_>,
) -> Result<Class, Error> {
    let (mut class, decoder) = (Class::default(), &course.settings().decoder);
    let (roster, mut site) = site_sheet::roster_and_sheet(course, &mut class.warnings)?;
    let (lists, languages) =
        (problems.iter().filter_map(|it| it.rules.files.as_ref()), course.languages());
    let kept = extensions_for(lists.clone(), languages.extensions());
    let walked = sources.iter().map(|from| {
        let (listing, store) = walk::list(from, &kept, decoder)?;
        Ok((listing, Intake { course, problems, only, store: RefCell::new(store) }))
    });
    let (listings, intakes): (Vec<_>, Vec<_>) = walked.collect::<Result<_, Error>>()?;
    let others = course.other_problems();
    let namings = sources.iter().map(|from| Naming {
        problems: ProblemNames::new(problems),
        lists: lists.clone().collect(),
        others: ProblemNames::new(&others),
        roster: &roster,
        is_zip: from.is_file(),
    });
    let namings: Vec<_> = namings.collect();
    let mut parts = Vec::new();
    for (source, (listing, naming)) in listings.iter().zip(&namings).enumerate() {
        let found = layout::parts(listing, naming).into_iter();
        parts.extend(found.map(|part| (source, naming.labels(&part.items), part)));
    }
    let sightings = parts.iter().enumerate().flat_map(|(index, (_, labels, _))| {
        labels.iter().flat_map(|label| &label.owners).map(move |handle| (index, *handle))
    });
    let sightings: BTreeSet<_> = sightings.collect();
    if let Some(site) = &site {
        site_sheet::check_sheet_fits(course, site, &roster, sightings.iter().map(|it| it.1))?;
    }
    let is_a_section = |&at: &usize| {
        let folder = parts[at].2.items.first().and_then(|item| item.wrappers().last());
        folder.is_some_and(|name| !roster.group(name).is_empty())
    };
    let sections: Vec<_> = (0..parts.len()).filter(is_a_section).collect();
    let mut enrolment = Enrolment::new(&roster, sightings, &sections);
    enrolment.admit(&roster, served.members, served.owners);
    class.questions = std::mem::take(&mut enrolment.questions);
    class.strangers = std::mem::take(&mut enrolment.strangers);
    if let Some(site) = site.as_mut().filter(|site| site.sheet.site == Site::Moodle) {
        site.sheet.teams = enrolment.teams.take();
    }

    let people = People::new(course, &roster, &enrolment.students);
    let rules = Rules::new(&course.settings().assigns, &people, &mut class.faults);
    let mut piles = Piles::default();
    for (index, &(source, ref labels, ref part)) in parts.iter().enumerate() {
        let (intake, naming) = (&intakes[source], &namings[source]);
        let download = sources[source].as_path().into();
        let origin = Origin { download, intake, naming, rules: &rules, source, rank: part.rank };
        let owners_of = |label| enrolment.owners_of(index, label);
        for (item, label) in part.items.iter().zip(labels) {
            origin.deal(*item, label, &owners_of(label), &mut piles, &mut class);
        }
        class.questions.extend(part.guessed.map(|name| {
            let text = format!(
                "{name} holds files under several students' names, and is read as a download, so they count as theirs"
            );
            let cure = "if it is one, rename it `submissions`; if it is one student's, put its name on the roster";
            let unsure = BTreeSet::from_iter(labels.iter().flat_map(owners_of));
            Question { unsure: unsure.into_iter().cloned().collect(), ..Question::new(text, cure) }
        }));
    }
    class.calendar = course.assignment().map(|homework| {
        Calendar::new(
            (course, homework),
            &people,
            site.as_ref(),
            (&class.deliveries, piles.untimed()),
            &mut class.faults,
        )
    });
    let wanted = problems.iter().map(|problem| Ok((&problem.id, Wanted::by(problem, languages)?)));
    piles.settle(&wanted.collect::<Result<_, Error>>()?, course, &mut class);
    rules.report_idle(course.settings_file(), &mut class);
    let holds_nobody = |it: &&Question| it.unsure.is_empty() && it.lacking.is_empty();
    let told =
        class.questions.iter().filter(|it| course.assignment().is_none() || holds_nobody(it));
    class.warnings.extend(told.map(|it| format!("{}; {}", it.text, it.cure)));

    class.skipped.sort_by(|a, b| a.file.cmp(&b.file));
    for (index, (_, labels, _)) in parts.iter().enumerate() {
        let owners_of =
            |label: &_| enrolment.owners_of(index, label).into_iter().cloned().collect();
        class.groups.extend(partners::teams_in_names(labels, owners_of, &class));
    }
    class.students = enrolment.students;
    class.groups.extend(roster.named_groups());
    class.groups.sort();
    class.groups.dedup();
    // One name may stand in several parts.
    let mut seen = HashSet::new();
    class.warnings.retain(|warning| seen.insert(warning.clone()));
    Ok(Class { sheet: site, roster, ..class })
}
