//! The work of a homework that has no problems.

use std::collections::{BTreeMap, HashMap};

use rookery_class::Class;
use rookery_results::{SourceFile, StudentId, UnjudgedWork, words};

/// With no problem to answer, every file has been skipped. This takes those that are someone's.
pub(crate) fn take_unjudged(class: &mut Class) -> BTreeMap<StudentId, UnjudgedWork> {
    let leftovers = std::mem::take(&mut class.leftovers);
    let known: HashMap<_, _> = leftovers.iter().map(|it| ((&it.student, &it.file), it)).collect();
    let mut all = BTreeMap::<_, UnjudgedWork>::new();
    for file in class.skipped.extract_if(.., |it| it.student.is_some()) {
        let Some(student) = file.student.clone().filter(|_| file.reason != words::receipt()) else {
            continue;
        };
        let (work, leftover) =
            (all.entry(student).or_default(), known.get(&(&file.student, &file.file)));
        let source = leftover.and_then(|it| it.program.as_ref()).map(|it| it.main());
        let attachment = leftover.and_then(|it| it.delivery.attachment.clone());
        let attachment = attachment.filter(|it| it.is_packed || source.is_some());
        if let Some(new) = attachment.filter(|it| work.attachments.iter().all(|own| own.0 != *it)) {
            let text = source.filter(|_| !new.is_packed).map(|it| it.source.text.clone());
            work.attachments.push((new, text.unwrap_or_default()));
        }
        match source {
            Some(it) => {
                let is_taken = work.files.iter().any(|own| own.name == it.name);
                let name = if is_taken { file.file } else { it.name.clone() };
                work.files.push(SourceFile { name, source: it.source.text.clone() });
            }
            None => work.others.push(match leftover.and_then(|it| it.size) {
                Some(size) => format!("{} ({size} B)", file.file),
                None => file.file,
            }),
        }
    }
    all
}
