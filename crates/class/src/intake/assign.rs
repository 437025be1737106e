//! The `[[assign]]` rules, by which the teacher settles a file.

use std::cell::Cell;
use std::collections::BTreeSet;

use glob::Pattern;
use rookery_course::{Assign, TomlFile};
use rookery_results::{ProblemId, StudentId};

use crate::Class;
use crate::people::{Fault, People};

/// The rules with their students found, and whether each has been of use.
pub(super) struct Rules<'a>(Vec<(&'a Assign, Option<StudentId>, Cell<bool>)>);

impl<'a> Rules<'a> {
    pub(super) fn new(all: &'a [Assign], people: &People, faults: &mut Vec<Fault>) -> Self {
        let rules = all.iter().filter_map(|rule| {
            let student = rule.student.as_ref().map(|name| people.find(name)).transpose();
            Some((
                rule,
                student.map_err(|fault| faults.push(fault.text.into())).ok()?,
                Cell::new(false),
            ))
        });
        Self(rules.collect())
    }

    /// The problem that the last rule for this file gives it, and perhaps a new owner.
    ///
    /// A rule's student says whose files it is about. It makes the file theirs only if that has no
    /// owner, or the rule has its whole path: a classmate may have a file of the same name.
    pub(super) fn for_file(
        &self,
        path: &str,
        owners: &BTreeSet<&StudentId>,
    ) -> Option<(&'a ProblemId, Option<&StudentId>)> {
        self.0.iter().rev().filter(|(rule, ..)| takes(rule, path)).find_map(
            |(rule, student, is_used)| {
                let newcomer = student.as_ref().filter(|id| !owners.contains(id));
                let applies =
                    newcomer.is_none() || owners.is_empty() || rule.file.get_ref() == path;
                is_used.set(is_used.get() || applies);
                applies.then_some((&rule.problem, newcomer))
            },
        )
    }

    /// Tells of each rule that took no file.
    pub(super) fn report_idle(&self, file: &TomlFile, class: &mut Class) {
        for (rule, student, _) in self.0.iter().filter(|(.., is_used)| !is_used.get()) {
            let whose = student.as_ref().map(|id| format!(" of {id}")).unwrap_or_default();
            let message = format!(
                "this [[assign]] settles nothing, as no file{whose} ends in `{}`; mend or drop it",
                rule.file
            );
            match file.error(rule.file.span(), message).to_string() {
                text if rule.is_shared => class.warnings.push(text),
                text => class.faults.push(text.into()),
            }
        }
    }
}

fn takes(rule: &Assign, path: &str) -> bool {
    let (file, glob) = (rule.file.get_ref(), Pattern::new(rule.file.get_ref()).ok());
    // Before a name may stand its folder, or a site's words, which end in a number or a dash.
    let is_start = |&at: &usize| {
        let before = &path[..at];
        let is_sites = before.strip_suffix('_').is_some_and(|it| it.ends_with(char::is_numeric));
        at == 0 || is_sites || ["/", " - ", "_file_"].iter().any(|it| before.ends_with(it))
    };
    let mut ends = path.char_indices().map(|it| it.0).filter(is_start).map(|at| &path[at..]);
    ends.any(|end| end == file || glob.as_ref().is_some_and(|glob| glob.matches(end)))
}
