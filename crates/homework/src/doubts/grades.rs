//! The grades that are on the site already. An upload may replace only those that Rookery wrote.

use std::collections::BTreeSet;

use rookery_class::{EXCUSED, SiteSheet};
use rookery_course::Assignment;
use rookery_results::{Doubt, DoubtKind, Instead, Site, StudentId};
use toml::Value;

use crate::record::Record;

/// What someone has entered by hand.
#[derive(Default)]
pub(crate) struct OnTheSite {
    pub(crate) excused: BTreeSet<StudentId>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) warnings: Vec<String>,
}

impl OnTheSite {
    /// `excused` are those whom `course.toml` excuses.
    pub(crate) fn new(
        homework: &Assignment,
        site: &SiteSheet,
        record: &Record,
        excused: &BTreeSet<StudentId>,
    ) -> Self {
        let (mut found, sheet) = (Self::default(), &site.sheet);
        let name = sheet.site.name();
        for (row, (id, cells)) in site.rows.iter().zip(&sheet.rows) {
            let (grade, points) = (row.grade.as_deref(), row.points());
            let is_ours =
                grade.is_none_or(|text| record.has(&cells[sheet.key_column()], text, points));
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
                    let keep = points.map(|points| {
                        let [student, id] = [id.as_str(), &homework.id].map(Value::from);
                        format!(
                            "To keep it, add to course.toml:\n[[overrides]]\nstudent = {student}\nassignment = {id}\npoints = {points}\nreason = \"Given on {name}\""
                        )
                    });
                    let text = format!("{name} has the grade {grade}, which Rookery did not write");
                    (
                        text,
                        keep.unwrap_or(
                            "To keep it, list them as `excused`, or give an override".into(),
                        ),
                    )
                }
                _ => continue,
            };
            let (student, instead) = (id.clone(), vec![Instead::Grade(points)]);
            found.doubts.push(Doubt { student, kind: DoubtKind::Grade, text, cure, instead });
        }
        found
    }
}
