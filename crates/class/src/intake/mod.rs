//! From downloads to a [`Class`].
//!
//! `walk` lists the files. `layout` finds the levels at which names stand for students, `owners`
//! reads those names, `matching` looks each up on the roster and `enrol` settles their claims.
//! `placing` finds each source file's problem, and `dealing` puts it on its owners' `piles`. Of a
//! pile `attempts` chooses one file, or `gather` puts a program of several together.

mod assign;
mod attempts;
mod budget;
mod candidate;
mod dealing;
mod enrol;
mod file_name;
mod gather;
mod gradescope;
mod handle;
mod item;
mod kit_files;
mod layout;
mod listing;
mod matching;
mod named_paths;
mod outside;
mod owners;
mod piles;
mod placing;
mod problem_names;
mod site_sheet;
mod sites;
mod walk;

use std::collections::{BTreeSet, HashSet};

use rookery_course::Course;
use rookery_files::Error;
use rookery_results::Override;

use self::assign::Rules;
pub use self::assign::Unplaced;
use self::dealing::{Dealer, Origin};
use self::enrol::Enrolment;
pub use self::named_paths::read_program;
pub use self::outside::{OutsideWork, outside_work};
use self::owners::Naming;
use self::piles::Precedence;
pub use self::placing::Intake;
use self::problem_names::ProblemNames;
use crate::people::People;
use crate::{Class, homework, sheet_checks};

/// Reads the submissions and the roster.
///
/// What is wrong with one student's files is no error: they are listed in [`Class::skipped`].
/// For one student and problem, the later source wins.
pub fn read_class(course: &Course, intakes: &[Intake]) -> Result<Class, Error> {
    let (mut class, decoder) = (Class::default(), &course.settings().decoder);
    let (roster, site) = site_sheet::roster_and_sheet(course, &mut class.warnings)?;
    let walked = intakes.iter().map(|intake| {
        let kept = gather::extensions_for(intake.lists(), intake.extensions);
        walk::list(intake.from, &kept, decoder)
    });
    let (listings, mut stores): (Vec<_>, Vec<_>) = walked.collect::<Result<_, _>>()?;
    let namings = intakes.iter().map(|intake| Naming {
        problems: ProblemNames::new(intake.problems),
        lists: intake.lists().collect(),
        others: course.other_problem_ids(),
        roster: &roster,
        is_zip: intake.from.is_file(),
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
    let enrolment = Enrolment::new(&roster, sightings);
    class.warnings.extend(enrolment.warnings);

    let people = People { course: course, roster: &roster, students: &enrolment.students };
    let rules = Rules::new(&course.settings().assigns, &people, &mut class.warnings);
    let mut dealer = Dealer::new(&rules);
    for (index, &(source, ref labels, ref part)) in parts.iter().enumerate() {
        class.warnings.extend(part.guessed.map(|name| {
            format!(
                "{name} holds files under several students' names, and is read as a download, so \
                     they count as theirs; if it is one student's, put its name on the roster"
            )
        }));
        let precedence = Precedence { source, rank: part.rank };
        let origin = Origin { intake: &intakes[source], naming: &namings[source], precedence };
        for (item, label) in part.items.iter().zip(labels) {
            let owners = label.owners.iter().flat_map(|it| &enrolment.owners[&(index, *it)]);
            dealer.deal(&origin, *item, label, &owners.collect(), &mut class);
        }
    }
    let Dealer { piles, of_any_file, of_answers, .. } = dealer;
    let mut stamps = piles.settle(intakes, &mut stores, decoder, &mut class)?;
    // An override may stand for a file that could not be graded, and that may be late too.
    for Override { student, problem, .. } in &course.settings().overrides {
        if !class.submissions.iter().any(|it| it.student == *student && it.problem == *problem) {
            stamps
                .entry(student.clone())
                .or_default()
                .extend(of_any_file.get(student).into_iter().flatten());
        }
    }
    for (student, time) in site.iter().flat_map(|site| &site.times) {
        stamps.entry(student.clone()).and_modify(|own| own.push(*time));
    }
    class.warnings.extend(rules.idle(course.settings_file()));
    class.warnings.extend(people.idle_overrides());
    class.skipped.sort_by(|a, b| a.file.cmp(&b.file));
    class.students = enrolment.students;
    class.groups.extend(roster.named_groups());
    class.groups.sort();
    class.groups.dedup();
    let sheet = site.as_ref().map(|it| it.sheet.clone());
    homework::apply(course, &roster, &stamps, &of_answers, sheet, &mut class);
    if let Some(site) = site {
        class.warnings.extend(sheet_checks::doubts(course, &site, &class));
        let workers: HashSet<_> = class.submissions.iter().map(|it| &it.student).collect();
        class.points_on_site = site.points().filter(|it| workers.contains(&it.0)).collect();
    }
    // One name may stand in several parts.
    let mut seen = HashSet::new();
    class.warnings.retain(|warning| seen.insert(warning.clone()));
    Ok(class)
}
