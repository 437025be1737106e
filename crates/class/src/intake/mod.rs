//! From downloads to a [`Class`].
//!
//! `walk` lists the files. `layout` finds the levels at which names stand for students, `owners`
//! reads those names, `matching` looks each up on the roster and `enrol` settles their claims.
//! `placing` finds each source file's problem, and `dealing` puts it on its owners' `piles`. Of a
//! pile a [program](crate::program) is chosen.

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
mod piles;
mod placing;
mod problem_names;
mod site_sheet;
mod walk;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use rookery_course::{Course, Problem};
use rookery_files::Error;
use rookery_results::ProblemId;

use self::assign::Rules;
use self::dealing::{Dealer, Origin};
use self::enrol::Enrolment;
pub use self::named_paths::read_program;
pub use self::outside::outside_work;
use self::owners::Naming;
use self::piles::Precedence;
use self::placing::Intake;
use self::problem_names::ProblemNames;
use crate::Class;
use crate::people::People;
use crate::program::{Wanted, extensions_for};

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
    let (mut class, decoder) = (Class::default(), &course.settings().decoder);
    let (roster, site) = site_sheet::roster_and_sheet(course, &mut class.warnings)?;
    let (lists, languages) =
        (problems.iter().filter_map(|it| it.rules.files.as_ref()), course.languages());
    let kept = extensions_for(lists.clone(), languages.extensions());
    let walked = sources.iter().map(|from| {
        let (listing, store) = walk::list(from, &kept, decoder)?;
        Ok((listing, Intake { course, problems, only, store: RefCell::new(store) }))
    });
    let (listings, intakes): (Vec<_>, Vec<_>) = walked.collect::<Result<_, Error>>()?;
    let namings = sources.iter().map(|from| Naming {
        problems: ProblemNames::new(problems),
        lists: lists.clone().collect(),
        others: course.other_problem_ids(),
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
    let enrolment = Enrolment::new(&roster, sightings);
    class.warnings.extend(enrolment.warnings);

    let people = People { course, roster: &roster, students: &enrolment.students };
    let rules = Rules::new(&course.settings().assigns, &people, &mut class.warnings);
    let mut dealer = Dealer { rules: &rules, piles: Default::default() };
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
    let wanted = problems.iter().map(|problem| Ok((&problem.id, Wanted::by(problem, languages)?)));
    dealer.into_piles().settle(&wanted.collect::<Result<_, Error>>()?, languages, &mut class);
    class.warnings.extend(rules.idle(course.settings_file()));

    class.skipped.sort_by(|a, b| a.file.cmp(&b.file));
    class.students = enrolment.students;
    class.groups.extend(roster.named_groups());
    class.groups.sort();
    class.groups.dedup();
    // One name may stand in several parts.
    let mut seen = HashSet::new();
    class.warnings.retain(|warning| seen.insert(warning.clone()));
    Ok(Class { sheet: site, roster, ..class })
}
