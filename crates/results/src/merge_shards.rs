//! Joining the shards of one run.

use std::collections::BTreeMap;

use crate::{Homework, Results, Shard, StudentId};

/// Why some files are not the shards of one run. It quotes their names, with nothing escaped.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(String);

/// The results that one run over the whole class would have given.
///
/// Each part comes with its file's name, for messages. A single file that is no shard passes
/// through. Missing, repeated and mismatched shards are refused.
pub fn merge(parts: Vec<(String, Results)>) -> Result<Results, MergeError> {
    check(&parts).map_err(MergeError)?;
    let mut parts = parts.into_iter().map(|(_, results)| results);
    let nothing = || MergeError("there is nothing to merge; name each shard's JSON file".into());
    let mut whole = parts.next().ok_or_else(nothing)?;
    whole.shard = None;
    for mut part in parts {
        whole.submissions.append(&mut part.submissions);
        add_students_of(part, &mut whole);
    }
    whole.submissions.sort_by(|a, b| (&a.student, &a.problem).cmp(&(&b.student, &b.problem)));
    Ok(whole)
}

/// Which of a student's attempts on the server count, and so how late the work is and what is in
/// doubt, is known only to the shard that has that student.
fn add_students_of(part: Results, whole: &mut Results) {
    let (Some(mut own), Some(all)) = (part.homework, &mut whole.homework) else { return };
    own.lateness.retain(|id, _| !all.lateness.contains_key(id));
    if own.lateness.is_empty() {
        return;
    }
    let is_new = |id: &StudentId| own.lateness.contains_key(id);
    all.doubts.extend(own.doubts.into_iter().filter(|it| is_new(&it.student)));
    all.doubts.sort_by(|a, b| a.student.cmp(&b.student));
    let skipped = part.skipped.into_iter().filter(|it| it.student.as_ref().is_some_and(is_new));
    whole.skipped.extend(skipped);
    whole.skipped.sort_by(|a, b| (&a.file, &a.student).cmp(&(&b.file, &b.student)));
    all.lateness.extend(own.lateness);
}

/// The homework of `part`, as far as it is about students of whom `other` tells too.
fn in_common(part: &Results, other: &Results) -> Option<Homework> {
    let mut homework = part.homework.clone()?;
    if let Some(other) = &other.homework {
        homework.lateness.retain(|id, _| other.lateness.contains_key(id));
        homework.doubts.retain(|it| other.lateness.contains_key(&it.student));
    }
    Some(homework)
}

fn check(parts: &[(String, Results)]) -> Result<(), String> {
    let (first_name, first) = match parts {
        [] | [(_, Results { shard: None, .. })] => return Ok(()),
        [first, ..] => first,
    };
    let first_shard = shard_of(first_name, first)?;
    let count = first_shard.count;
    let (mut shards, mut graded) = (BTreeMap::new(), BTreeMap::new());
    for (name, part) in parts {
        let shard = shard_of(name, part)?;
        if let Some(how) = mismatch((first, first_shard), (part, shard)) {
            return Err(format!(
                "{first_name} and {name} are not shards of the same run: {how}; \
                 grade every shard from the same files with the same options"
            ));
        }
        if let Some(other) = shards.insert(shard.index, name) {
            let index = shard.index;
            return Err(format!(
                "shard {index}/{count} is repeated, in {other} and {name}; name each shard once"
            ));
        }
        for it in &part.submissions {
            if let Some(other) = graded.insert((&it.student, &it.problem), name) {
                return Err(format!(
                    "{other} and {name} both hold the result of {} on {}; grade those shards again",
                    it.student, it.problem
                ));
            }
        }
    }
    // The count comes from a file, so the missing ones are counted rather than listed in full.
    let absent = (1..=count).filter(|index| !shards.contains_key(index));
    let absent: Vec<_> = absent.take(10).map(|index| format!("{index}/{count}")).collect();
    match count.saturating_sub(shards.len()) {
        0 => Ok(()),
        1 => Err(format!(
            "shard {0} is missing; grade it with `--shard {0}` and name its file too",
            absent[0]
        )),
        missing => Err(format!(
            "{missing} shards are missing ({}{}); grade them with `--shard` and name their files too",
            absent.join(", "),
            if missing > absent.len() { ", …" } else { "" }
        )),
    }
}

fn shard_of<'a>(name: &str, results: &'a Results) -> Result<&'a Shard, String> {
    results.shard.as_ref().ok_or_else(|| {
        format!("{name} holds a whole run, not a shard; merge only files graded with `--shard I/N`")
    })
}

fn mismatch((a, a_shard): (&Results, &Shard), (b, b_shard): (&Results, &Shard)) -> Option<String> {
    Some(if a_shard.count != b_shard.count {
        format!("one is of {} shards and the other of {}", a_shard.count, b_shard.count)
    } else if a.isolation != b.isolation {
        format!("the isolation was {} for one and {} for the other", a.isolation, b.isolation)
    } else if a.fail_fast != b.fail_fast {
        "only one was graded with --fail-fast".into()
    } else if a_shard.fingerprint != b_shard.fingerprint {
        "their problems, tests, settings or submissions differ, or the grader's release".into()
    } else if (&a.problems, &a.students, &a.overrides) != (&b.problems, &b.students, &b.overrides) {
        "their problems, weights, students or overrides differ".into()
    } else if (in_common(a, b), &a.comments) != (in_common(b, a), &b.comments) {
        "their homeworks, deadlines, sheets, comments or marks by hand differ".into()
    } else {
        return None;
    })
}
