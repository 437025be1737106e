//! Choosing among the files that one student handed in for one problem.

use rookery_files::{Source, without_txt};
use rookery_results::{Message, words};

use super::candidate::{
    Candidate, Choice, Evidence, drop_unless_all, keep_assigned, keep_highest, keep_last_attempt,
    keep_last_upload,
};
use super::file_name::{marks_a_test, version};

/// Files that an IDE, a build tool or the kit puts beside a program, by their names without the extension.
const SCAFFOLDING: [&str; 10] = [
    "__init__",
    "conftest",
    "setup",
    "module-info",
    "package-info",
    "tempCodeRunnerFile",
    "pch",
    "stdafx",
    "build",
    "check",
];

/// `skip` gets each file that is not graded, and why.
pub(super) fn choose(
    mut files: Vec<Candidate>,
    mut read: impl FnMut(&Candidate) -> Result<Source, Message>,
    mut skip: impl FnMut(String, Message),
) -> Choice {
    keep_assigned(&mut files, &mut skip);
    keep_last_attempt(&mut files, &mut skip);

    let is_test = |file: &Candidate| file.evidence != Evidence::Named && marks_a_test(file.stem);
    drop_unless_all(&mut files, is_test, words::own_test(), &mut skip);

    let is_scaffolding =
        |file: &Candidate| file.evidence != Evidence::Named && SCAFFOLDING.contains(&file.stem);
    let reason = words::scaffolding();
    drop_unless_all(&mut files, is_scaffolding, reason, &mut skip);

    // An assumed file never displaces another, so `--problem` cannot lower a mark.
    let has = |evidence| files.iter().any(|file| file.evidence == evidence);
    let outranked: &[Evidence] = if has(Evidence::Named) {
        &[Evidence::Implied, Evidence::Assumed]
    } else if has(Evidence::Mentioned) || has(Evidence::Implied) {
        &[Evidence::Assumed]
    } else {
        &[]
    };
    for file in files.extract_if(.., |file| outranked.contains(&file.evidence)) {
        skip(file.file, words::another_is_named());
    }

    let is_txt = |file: &Candidate| without_txt(&file.file) != file.file;
    let reason = words::saved_as_text();
    drop_unless_all(&mut files, is_txt, reason, &mut skip);

    // `main.cpp` and `util.cpp`, uploaded one after the other, are not two attempts.
    let series = files.first().map(|file| file.stem);
    if files.iter().all(|file| file.evidence == Evidence::Named)
        || files.iter().all(|file| Some(file.stem) == series)
    {
        keep_last_upload(&mut files, &mut skip);
    }
    let version = |file: &Candidate| version(file.stem)?[1..].parse::<u64>().ok();
    keep_highest(&mut files, version, &mut skip);

    // Only one source is kept, however many files there are.
    let mut first: Option<Source> = None;
    let (mut readable, mut empty, mut alike) = (Vec::new(), Vec::new(), true);
    for candidate in files {
        match read(&candidate) {
            Ok(source) if source.text.trim().is_empty() => empty.push((candidate.file, source)),
            Ok(source) => {
                alike &= first.as_ref().is_none_or(|first| *first == source);
                first.get_or_insert(source);
                readable.push(candidate.file);
            }
            Err(refusal) => skip(candidate.file, refusal),
        }
    }
    let only_empty =
        if first.is_none() && !empty.is_empty() { Some(empty.remove(0)) } else { None };
    empty.into_iter().for_each(|(file, _)| skip(file, words::empty_file()));
    if !alike {
        let reason = words::one_of_several(readable.len());
        readable.iter().for_each(|file| skip(file.clone(), reason.clone()));
        return Choice::Torn(readable);
    }
    let mut readable = readable.into_iter();
    let Some((graded, source)) = readable.next().zip(first).or(only_empty) else {
        return Choice::Unreadable;
    };
    readable.for_each(|file| skip(file, words::copy_of(&graded)));
    Choice::Graded(graded, source)
}
