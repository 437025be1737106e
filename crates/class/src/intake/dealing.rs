//! Giving each file of a download to its owners, or listing it as skipped.

use std::collections::BTreeSet;
use std::sync::Arc;

use rookery_results::{Message, Skipped, StudentId};

use super::assign::Rules;
use super::item::Item;
use super::kit_files;
use super::owners::{Label, Naming};
use super::piles::{Piles, Precedence};
use super::placing::{Intake, Placed};
use crate::sites::attachment;
use crate::{Class, Delivery, Unplaced};

/// The part of a download in which an item lies.
pub(super) struct Origin<'a> {
    pub(super) intake: &'a Intake<'a>,
    pub(super) naming: &'a Naming<'a>,
    pub(super) precedence: Precedence,
}

pub(super) struct Dealer<'a> {
    pub(super) rules: &'a Rules<'a>,
    pub(super) piles: Piles<'a>,
}

impl<'a> Dealer<'a> {
    pub(super) fn into_piles(self) -> Piles<'a> {
        self.piles
    }

    /// Deals the files of one item. `owners` are the students whom its label stands for.
    pub(super) fn deal(
        &mut self,
        &Origin { intake, naming, precedence }: &Origin<'a>,
        item: Item<'a>,
        label: &Label<'a>,
        owners: &BTreeSet<&'a StudentId>,
        class: &mut Class,
    ) {
        let is_packed = item.file().is_none();
        let delivery = Arc::new(Delivery {
            owners: owners.iter().map(|&id| id.clone()).collect(),
            time: label.time,
            order: label.order,
            attachment: label.owners.first().and_then(|&it| attachment(item.name(), it, is_packed)),
        });
        class.deliveries.push(Arc::clone(&delivery));
        class.groups.extend((owners.len() > 1).then(|| delivery.owners.clone()));
        let kits = kit_files::roots(item.listing);
        for listed in item.listing.iter().filter(|it| !kit_files::is_given(&kits, it)) {
            let file = listed.parts.join("/");
            let (assigned, given) = self.rules.for_file(&file, owners).unzip();
            let owners = given.flatten().map_or(owners.clone(), |id| BTreeSet::from([id]));
            let assigned = intake.problems.iter().map(|it| &it.id).find(|&id| Some(id) == assigned);
            let is_nobodys = label.owners.is_empty() && owners.is_empty();
            let placed = intake.place(listed, item.depth, (label, &delivery), naming, assigned);
            if is_nobodys && placed.is_ok() && intake.is_source(&file) {
                let problem = match &placed {
                    Ok(Placed::Answer(problems, _)) => Some(problems[0].clone()),
                    _ => None,
                };
                let file = file.clone();
                class.unplaced.push(Unplaced { file, student: None, problem, program: None });
            }
            let reason = match placed {
                Ok(Placed::Nothing) => continue,
                Ok(Placed::Spare(_, reason)) if is_nobodys => reason,
                Ok(_) if is_nobodys => Message::verbatim(
                    "its name does not tell whose it is; put it in a student's folder",
                ),
                Ok(_) if owners.is_empty() => {
                    Message::verbatim("it is the work of Canvas's Test Student")
                }
                Ok(placed) => {
                    for &student in &owners {
                        self.piles.add(student, precedence, &placed);
                        if let Placed::Answer(..) = &placed {
                            class.answers.push((student.clone(), Arc::clone(&delivery)));
                        }
                    }
                    continue;
                }
                Err(reason) => reason,
            };
            let students = owners.iter().map(|&id| Some(id.clone()));
            let students = students.chain(owners.is_empty().then_some(None));
            class.skipped.extend(students.map(|it| Skipped::new(file.clone(), it, reason.clone())));
        }
    }
}
