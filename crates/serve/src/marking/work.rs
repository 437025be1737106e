//! One student's work, as a marker has it before them.

use rookery_homework::Marked;
use rookery_results::{LineComment, Marking, Results, StudentId};

use crate::edition::Homework;
use crate::store::{Stage, Store, StoreError, WorkFile};

pub(crate) struct Work {
    /// The student's alone, with the evidence and the markings.
    pub(crate) results: Results,
    pub(crate) files: Vec<WorkFile>,
    /// Whether all of it has been judged, so that it is known which files count.
    pub(crate) is_ready: bool,
}

impl Work {
    pub(crate) fn of(
        store: &Store,
        homework: &Homework,
        student: &StudentId,
        marked: &Marked,
    ) -> Result<Self, StoreError> {
        let mut entries = store.entries_of(homework.id(), homework.ledger.ids_of(student))?;
        entries.retain(|it| !it.is_trial && homework.assignment().has(it.attempt.problem.as_str()));
        let marks = homework
            .ledger
            .marks(Some(student), entries.iter().filter_map(|it| it.scored()).collect());
        let is_ready =
            marks.waiting.is_empty() && entries.iter().all(|it| it.stage >= Stage::Scored);
        let mut results = homework.with_evidence(store, &marks)?;
        marked.lay_over(&mut results);
        results.submissions.sort_by(|a, b| a.problem.cmp(&b.problem));
        let judged = results
            .submissions
            .iter()
            .flat_map(|it| it.files.iter().map(|file| (Some(&it.problem), file)));
        let others = results.homework.iter().flat_map(|it| it.by_hand.work.values());
        let all = judged.chain(others.flat_map(|it| &it.files).map(|file| (None, file)));
        let files = all.map(|(problem, file)| WorkFile {
            problem: problem.cloned(),
            name: file.name.clone(),
            text: file.source.clone(),
        });
        Ok(Self { files: files.collect(), results, is_ready })
    }
}

/// Where a comment's line is among these files: the nearest with its text, if need be in a file that
/// has another name now.
pub(super) fn place(comment: &LineComment, files: &[WorkFile]) -> Option<(String, usize)> {
    let own = files.iter().filter(|it| it.problem == comment.problem);
    let lines = own.flat_map(|file| {
        let found = file.text.lines().zip(1..).filter(|it| comment.is_of(it.0));
        found.map(move |(_, number)| (&file.name, number))
    });
    let nearest = lines.min_by_key(|&(name, number): &(_, usize)| {
        (*name != comment.file, number.abs_diff(comment.line))
    });
    nearest.map(|(name, number)| (name.clone(), number))
}

/// With each comment where its line is now. One whose line is gone stays as it was.
pub(crate) fn followed(mut marking: Marking, files: &[WorkFile]) -> Marking {
    for comment in &mut marking.lines {
        if let Some(found) = place(comment, files) {
            (comment.file, comment.line) = found;
        }
    }
    marking
}
