//! The grades that are on the site already. An upload may replace only those that Rookery wrote.

use std::collections::{BTreeSet, HashSet};

use rookery_class::{EXCUSED, SiteSheet};
use rookery_course::Assignment;
use rookery_results::{Doubt, DoubtKind, Instead, Site, StudentId};
use toml::Value;

use crate::record::Record;
use crate::rules::Rules;

/// What someone has entered by hand.
#[derive(Default)]
pub(crate) struct OnTheSite {
    pub(crate) excused: BTreeSet<StudentId>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) warnings: Vec<String>,
}

impl OnTheSite {
    pub(crate) fn new(
        homework: &Assignment,
        site: &SiteSheet,
        record: &Record,
        rules: &Rules,
    ) -> Self {
        let excused = &rules.excused;
        let is_set: HashSet<_> = rules
            .overrides
            .iter()
            .filter(|it| it.problem.is_none())
            .map(|it| &it.student)
            .collect();
        let (mut found, sheet) = (Self::default(), &site.sheet);
        let name = sheet.site.name();
        let by_hand = record.by_hand(sheet);
        for (row, (id, cells)) in site.rows.iter().zip(&sheet.rows) {
            let (grade, points) = (row.grade.as_deref(), row.points());
            let is_ours = !by_hand.contains_key(&cells[sheet.key_column()]);
            let is_excused_there = sheet.site == Site::Canvas
                && grade.is_some_and(|it| it.eq_ignore_ascii_case(EXCUSED));
            let (text, cure) = match grade {
                _ if is_excused_there && (!is_ours || excused.contains(id)) => {
                    found.excused.insert(id.clone());
                    continue;
                }
                _ if excused.contains(id) && sheet.site != Site::Canvas => {
                    found.warnings.extend(grade.map(|grade| {
                        format!("{id} is excused, and no upload can clear their {grade} on {name}; do that there")
                    }));
                    continue;
                }
                _ if row.is_locked => (
                    format!("their grade is locked on {name}, which would pass over a new one"),
                    "Unlock it, and export the sheet again".to_owned(),
                ),
                Some(grade) if !is_ours => {
                    let cure = match points {
                        _ if excused.contains(id) => format!(
                            "To keep it, take them off `excused`; to send {EXCUSED}, release them"
                        ),
                        None => {
                            "To keep it, leave them held; to replace it, release them".to_owned()
                        }
                        Some(points) if is_set.contains(id) => {
                            format!("To keep it, change their override to `points = {points}`")
                        }
                        Some(points) => {
                            let [student, id] = [id.as_str(), &homework.id].map(Value::from);
                            format!(
                                "To keep it, add to course.toml:\n[[overrides]]\nstudent = {student}\nassignment = {id}\npoints = {points}\nreason = \"Given on {name}\""
                            )
                        }
                    };
                    (format!("{name} has the grade {grade}, which Rookery did not put there"), cure)
                }
                _ => continue,
            };
            let (student, instead) = (id.clone(), vec![Instead::Grade(points)]);
            found.doubts.push(Doubt { student, kind: DoubtKind::Grade, text, cure, instead });
        }
        found
    }
}
