//! Files that want one place in a program, and the one ranking that chooses among them.

use std::rc::Rc;
use std::sync::Arc;

use rookery_course::LITTER;
use rookery_files::archive::is_archive_extension;
use rookery_files::{Source, base, extension, without_txt};
use rookery_results::{Message, words};

use crate::delivery::{Delivery, When};
use crate::file_name::version;

/// How a file came to be taken for an answer to its problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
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

/// A file that may be part of an answer.
#[derive(Clone)]
pub(crate) struct Candidate<'a> {
    /// Its path among the submissions.
    pub(crate) file: String,
    /// Its path within what the student handed in, without the site's additions.
    pub(crate) path: String,
    /// The path that it wants in the program, once that is known.
    pub(crate) name: Option<String>,
    /// Its name without the site's additions and the extension.
    pub(crate) stem: String,
    pub(crate) evidence: Evidence,
    pub(crate) delivery: Arc<Delivery>,
    /// Gives its text, or why it is no source.
    pub(crate) read: Rc<dyn Fn() -> Result<Source, Message> + 'a>,
}

/// How a file that is left out could still bear on a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    /// It may be or hold an answer, and cannot be judged.
    Unread,
    /// Its name is not one that is taken, but it may hold a source, as `answer.txt` may.
    Foreign,
    /// It is of a kind that goes with a program, such as a report.
    Aside,
    /// It is a source whose problem or owner is not known.
    Stray,
    /// Another file is there for its problem, and nothing tells which counts.
    Rival,
    /// Another file looks more like the answer.
    Lesser,
    /// It is empty, and came after what is graded.
    Blank,
    /// The later files, which are graded, lack it.
    Lacking,
}

impl Bearing {
    /// Whether a file that is nobody's may be some student's work, and no note of the site's.
    pub fn may_be_work(self) -> bool {
        matches!(self, Self::Stray | Self::Unread)
    }
}

/// A file that is no part of the program.
pub(crate) struct LeftOut<'a> {
    pub(crate) file: Candidate<'a>,
    pub(crate) reason: Message,
    /// `None` if it is sure not to count.
    pub(crate) bearing: Option<Bearing>,
}

impl<'a> Candidate<'a> {
    pub(crate) fn left_out(self, reason: Message, bearing: Option<Bearing>) -> LeftOut<'a> {
        LeftOut { file: self, reason, bearing }
    }

    /// Its path in the program.
    pub(super) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(base(&self.file))
    }

    pub(super) fn is_packed(&self) -> bool {
        self.file.split('/').any(|it| is_archive_extension(&extension(it)))
    }
}

/// Candidates that are being thinned out.
pub(super) struct Rivals<'a, 'l> {
    pub(super) files: Vec<Candidate<'a>>,
    /// Gets each one that is dropped.
    pub(super) left_out: &'l mut Vec<LeftOut<'a>>,
}

/// Takes out those that are lesser, provided that another is left.
pub(super) fn narrow<T>(all: &mut Vec<T>, is_lesser: impl Fn(&T) -> bool) -> Vec<T> {
    let has_better = !all.iter().all(&is_lesser);
    all.extract_if(.., |it| has_better && is_lesser(it)).collect()
}

impl<'a> Rivals<'a, '_> {
    /// Keeps the best. The first step that tells two apart decides. `any_name` says that the place is
    /// that of a problem's one source, so that the rivals' names may tell something.
    pub(super) fn rank(&mut self, any_name: bool) {
        let reason = words::another_is_assigned();
        self.drop_lesser(reason, |file| file.evidence != Evidence::Assigned);

        let is_unnamed = |file: &Candidate| any_name && file.evidence != Evidence::Named;
        self.drop_lesser(words::own_test(), |it| is_unnamed(it) && LITTER.marks_a_test(&it.stem));
        self.drop_lesser(words::scaffolding(), |it| {
            is_unnamed(it) && LITTER.is_scaffolding(&it.stem)
        });
        self.drop(words::litter(), Some(Bearing::Lesser), |it| {
            is_unnamed(it) && LITTER.is_at(&it.path)
        });
        // An assumed file never displaces another, so `--problem` cannot lower a mark.
        let has = |evidence| self.files.iter().any(|file| file.evidence == evidence);
        let has_named = has(Evidence::Named);
        self.drop(words::another_is_named(), Some(Bearing::Lesser), |file| {
            let is_implied = has_named && file.evidence == Evidence::Implied;
            any_name && (is_implied || file.evidence == Evidence::Assumed)
        });
        self.drop(words::saved_as_text(), Some(Bearing::Lesser), |it| {
            any_name && without_txt(&it.file) != it.file
        });
        // `main.cpp` and `util.cpp`, uploaded one after the other, are not two attempts.
        let is_a_series = self.files.iter().all(|file| file.stem == self.files[0].stem);
        if is_a_series || !self.files.iter().any(is_unnamed) {
            self.keep_last_upload();
        }
        self.keep_highest(|file| version(&file.stem)?[1..].parse::<u64>().ok());
    }

    /// Reads those that are left. Gives the first with its text, or all of them if they differ.
    /// `copy_of` gives the reason for one that is the same as the first.
    pub(super) fn settle(
        &mut self,
        copy_of: impl Fn(&str) -> Message,
    ) -> Result<Option<(Candidate<'a>, Source)>, Vec<Candidate<'a>>> {
        // Only one text is kept, however many files there are.
        let (mut best, mut others, mut are_alike) = (None::<(Candidate, Source)>, Vec::new(), true);
        let is_empty = |source: &Source| source.text.trim().is_empty();
        for file in std::mem::take(&mut self.files) {
            match ((file.read)(), &best) {
                (Err(refusal), _) => {
                    self.left_out.push(file.left_out(refusal, Some(Bearing::Unread)))
                }
                (Ok(source), Some(_)) if is_empty(&source) => {
                    self.left_out.push(file.left_out(words::empty_file(), None));
                }
                (Ok(source), Some((first, text))) if !is_empty(text) => {
                    are_alike &= source == *text && extension(&file.file) == extension(&first.file);
                    others.push(file);
                }
                (Ok(source), _) => {
                    let empty = best.replace((file, source));
                    self.left_out
                        .extend(empty.map(|(file, _)| file.left_out(words::empty_file(), None)));
                }
            }
        }
        let Some((first, source)) = best else { return Ok(None) };
        if !are_alike {
            return Err([first].into_iter().chain(others).collect());
        }
        self.left_out
            .extend(others.into_iter().map(|copy| copy.left_out(copy_of(&first.file), None)));
        Ok(Some((first, source)))
    }

    /// Drops the files that `is_lesser` takes, provided that another is left.
    pub(super) fn drop_lesser(&mut self, why: Message, is_lesser: impl Fn(&Candidate) -> bool) {
        self.drop(why, None, is_lesser);
    }

    pub(super) fn drop(
        &mut self,
        why: Message,
        bearing: Option<Bearing>,
        is_lesser: impl Fn(&Candidate) -> bool,
    ) {
        let lesser = narrow(&mut self.files, is_lesser);
        self.left_out.extend(lesser.into_iter().map(|file| file.left_out(why.clone(), bearing)));
    }

    pub(super) fn keep_last_upload(&mut self) {
        self.keep_highest(
            |it| if let When::Upload(at) = it.delivery.order { Some(at) } else { None },
        );
    }

    /// If every file has a rank, drops all but those with the highest.
    fn keep_highest<R: Ord>(&mut self, rank: impl Fn(&Candidate) -> Option<R>) {
        if self.files.iter().all(|file| rank(file).is_some()) {
            let highest = self.files.iter().filter_map(&rank).max();
            self.drop_lesser(words::later_attempt(), |file| rank(file) != highest);
        }
    }
}
