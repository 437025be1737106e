//! Giving each file of a download to its owners, or listing it as skipped.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rookery_course::LITTER;
use rookery_files::archive::is_packed_extension;
use rookery_files::{base, extension, stem};
use rookery_results::{Message, ProblemId, Skipped, StudentId, words};

use super::assign::Rules;
use super::item::Item;
use super::kit_files;
use super::layout::Rank;
use super::listing::{Content, Listed};
use super::owners::{Label, Naming};
use super::piles::Piles;
use super::placing::{Intake, Placed};
use super::rounds::Round;
use crate::delivery::When;
use crate::program::Bearing;
use crate::sites::attachment;
use crate::{Class, Delivery, Leftover, UnreadFile};

/// The part of a download in which an item lies.
pub(super) struct Origin<'a> {
    pub(super) download: Arc<Path>,
    pub(super) intake: &'a Intake<'a>,
    pub(super) naming: &'a Naming<'a>,
    pub(super) rules: &'a Rules<'a>,
    pub(super) source: usize,
    pub(super) rank: Rank,
}

impl<'a> Origin<'a> {
    /// Deals the files of one item. `owners` are the students whom its label stands for.
    pub(super) fn deal(
        &self,
        item: Item<'a>,
        label: &Label<'a>,
        owners: &BTreeSet<&'a StudentId>,
        piles: &mut Piles<'a>,
        class: &mut Class,
    ) {
        let &Self { intake, naming, rules, source, rank, .. } = self;
        let is_packed = item.file().is_none();
        let delivery = Arc::new(Delivery {
            owners: owners.iter().map(|&id| id.clone()).collect(),
            time: label.time,
            source,
            order: label.order,
            attachment: label.owners.first().and_then(|&it| attachment(item.name(), it, is_packed)),
        });
        let attempt = if let When::Attempt(time) = label.order { Some(time) } else { None };
        class.deliveries.push(Arc::clone(&delivery));
        class.groups.extend((owners.len() > 1).then(|| delivery.owners.clone()));
        let kits = kit_files::roots(item.listing);
        for listed in item.listing.iter().filter(|it| !kit_files::is_given(&kits, it)) {
            let file = listed.parts.join("/");
            let (assigned, given) = rules.for_file(&file, owners).unzip();
            let owners = given.flatten().map_or(owners.clone(), |id| BTreeSet::from([id]));
            let assigned = intake.problems.iter().map(|it| &it.id).find(|&id| Some(id) == assigned);
            let is_nobodys = label.owners.is_empty() && owners.is_empty();
            let stray = intake.is_source(&file).then_some(Bearing::Stray);
            let placed = intake.place(listed, item.depth, (label, &delivery), naming, assigned);
            let (reason, bearing, problem) = match placed {
                Ok(Placed::Nothing) => continue,
                Ok(Placed::Spare(_, reason)) if is_nobodys => (reason, stray, None),
                Ok(Placed::Answer(problems, _)) if is_nobodys => {
                    let reason = "its name does not tell whose it is; put it in a student's folder";
                    (Message::verbatim(reason), stray, Some(problems[0]))
                }
                Ok(_) if owners.is_empty() => {
                    (Message::verbatim("it is the work of Canvas's Test Student"), None, None)
                }
                Ok(placed) => {
                    let round = Round { source, rank, attempt };
                    owners.iter().for_each(|student| piles.add(student, round, &placed));
                    continue;
                }
                Err(reason) => {
                    if let Content::Submitters(Err(why)) = &listed.content {
                        class.faults.push(format!("{file}: {why}").into());
                    }
                    let (bearing, problem) = self.unplaced(listed, item.depth, label).unzip();
                    (
                        reason,
                        bearing.filter(|_| is_nobodys || !owners.is_empty()),
                        problem.flatten(),
                    )
                }
            };
            if matches!(listed.content, Content::Other(_)) && reason != words::receipt() {
                class.unread.extend(owners.iter().map(|&id| UnreadFile {
                    student: id.clone(),
                    file: file.clone(),
                    download: Arc::clone(&self.download),
                }));
            }
            let students = owners.iter().map(|&id| Some(id.clone()));
            for student in students.chain(owners.is_empty().then_some(None)) {
                class.skipped.push(Skipped::new(file.clone(), student.clone(), reason.clone()));
                class.leftovers.extend(bearing.map(|bearing| Leftover {
                    file: file.clone(),
                    student,
                    problem: problem.cloned(),
                    delivery: Arc::clone(&delivery),
                    bearing,
                    program: None,
                    size: if let Content::Other(size) = listed.content { Some(size) } else { None },
                    is_a_helper: false,
                }));
            }
        }
    }

    /// How a file that is no candidate could bear on a mark, and on which problem's.
    fn unplaced(
        &self,
        listed: &Listed,
        depth: usize,
        label: &Label,
    ) -> Option<(Bearing, Option<&'a ProblemId>)> {
        let inside = listed.parts[depth + 1..].join("/");
        let path = if inside.is_empty() { &listed.parts[depth] } else { &inside };
        let is_source = self.intake.is_source(path);
        let own = if inside.is_empty() { label.rest } else { stem(base(path)) };
        let kind = extension(path);
        let is_archive = is_packed_extension(&kind);
        let is_aside = LITTER.is_at(&inside)
            || (!is_source && !is_archive && (LITTER.is_aside(path) || LITTER.is_aside(own)));
        let bearing = match &listed.content {
            _ if label.is_receipt => return Some((Bearing::Aside, None)),
            Content::Submitters(_) | Content::Trace => return None,
            // It answers a problem that is not being graded.
            Content::Source(_) if is_source => return None,
            Content::Refused(_) if LITTER.is_unread(base(path)) => {
                return Some((Bearing::Aside, None));
            }
            _ if is_aside => Bearing::Aside,
            Content::Refused(_) | Content::Shadowed => Bearing::Unread,
            Content::Source(_) | Content::Other(_) => Bearing::Foreign,
        };
        // An archive may hold more than its name says.
        match &self.naming.problems.mentions(own)[..] {
            [only] if is_source || bearing != Bearing::Unread => {
                Some((bearing, Some(only.problem)))
            }
            _ => Some((bearing, None)),
        }
    }
}
