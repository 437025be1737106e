//! A file that may be an answer, and the ways of thinning out several.
//!
//! Each `skip` gets the files that are dropped, with the reason.

use rookery_course::Stamp;
use rookery_files::Source;
use rookery_results::{Message, words};

use super::listing::Place;
use super::owners::When;

/// How a file came to be taken for an answer to its problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// An `[[assign]]` says so.
    Assigned,
    /// Its name is the problem's.
    Named,
    /// Only the problem's `files` has its name, which a program for another problem may have too.
    Listed,
    /// The problem's name is part of its name.
    Mentioned,
    /// By its folder.
    Implied,
    /// For want of another problem.
    Assumed,
}

#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub(super) file: String,
    /// Its path within what the student handed in, without the site's additions.
    pub(super) path: String,
    pub(super) place: &'a Place,
    /// Its name without the site's additions and the extension.
    pub(super) stem: &'a str,
    pub(super) evidence: Evidence,
    pub(super) when: When,
    pub(super) stamp: Stamp,
}

/// What became of one student's files for one problem.
pub(super) enum Choice {
    Graded(String, Source),
    /// These differ, and nothing tells which counts.
    Torn(Vec<String>),
    Unreadable,
}

/// Drops the files that `is_lesser` takes, provided that another is left.
pub(super) fn drop_unless_all(
    files: &mut Vec<Candidate>,
    is_lesser: impl Fn(&Candidate) -> bool,
    reason: Message,
    skip: &mut dyn FnMut(String, Message),
) {
    if !files.iter().all(&is_lesser) {
        for file in files.extract_if(.., |file| is_lesser(file)) {
            skip(file.file, reason.clone());
        }
    }
}

pub(super) fn keep_assigned(files: &mut Vec<Candidate>, skip: &mut impl FnMut(String, Message)) {
    let reason = words::another_is_assigned();
    drop_unless_all(files, |file| file.evidence != Evidence::Assigned, reason, skip);
}

pub(super) fn keep_last_attempt(
    files: &mut Vec<Candidate>,
    skip: &mut impl FnMut(String, Message),
) {
    keep_highest(
        files,
        |it| if let When::Attempt(time) = it.when { Some(time) } else { None },
        skip,
    );
}

pub(super) fn keep_last_upload(files: &mut Vec<Candidate>, skip: &mut impl FnMut(String, Message)) {
    keep_highest(
        files,
        |it| if let When::Upload(number) = it.when { Some(number) } else { None },
        skip,
    );
}

/// If every file has a rank, drops all but those with the highest.
pub(super) fn keep_highest<R: Ord>(
    files: &mut Vec<Candidate>,
    rank: impl Fn(&Candidate) -> Option<R>,
    skip: &mut impl FnMut(String, Message),
) {
    if files.iter().all(|file| rank(file).is_some()) {
        let highest = files.iter().filter_map(&rank).max();
        for file in files.extract_if(.., |file| rank(file) != highest) {
            skip(file.file, words::later_attempt());
        }
    }
}
