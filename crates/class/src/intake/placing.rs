//! Which problem a file answers.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rookery_course::{Course, FileList, Problem, fold, nearest};
use rookery_files::{HEADERS, base, extension, stem, without_txt};
use rookery_results::{Message, ProblemId, words};

use super::listing::{Content, Listed, Store};
use super::owners::{Label, Naming};
use crate::Delivery;
use crate::delivery::When;
use crate::file_name::{is_number, without_copy_mark};
use crate::program::{Candidate, Evidence};

/// One of the folders or archives of a class's work, and what to look for in it.
pub(super) struct Intake<'a> {
    pub(super) course: &'a Course,
    pub(super) problems: &'a [Problem],
    /// The one problem to grade. A file that names no problem is taken to answer it.
    pub(super) only: Option<&'a ProblemId>,
    pub(super) store: RefCell<Store>,
}

/// What one listed file is.
pub(super) enum Placed<'a> {
    /// No file.
    Nothing,
    /// Part of the answer to each of these. Only a name from `files` can belong to several.
    Answer(Vec<&'a ProblemId>, Candidate<'a>),
    /// It names no problem, but may go with other files of its owner. If not, this is why.
    Spare(Candidate<'a>, Message),
}

impl<'a> Intake<'a> {
    /// An error is the reason why the file is skipped.
    pub(super) fn place(
        &'a self,
        listed: &'a Listed,
        depth: usize,
        (label, delivery): (&Label<'a>, &Arc<Delivery>),
        naming: &Naming<'a>,
        assigned: Option<&'a ProblemId>,
    ) -> Result<Placed<'a>, Message> {
        let place = match &listed.content {
            Content::Trace => return Ok(Placed::Nothing),
            Content::Refused(reason) => return Err(reason.clone()),
            Content::Shadowed => return Err(words::repeated_names()),
            Content::Submitters(Ok(_)) => return Err(words::submitters()),
            Content::Submitters(Err(reason)) => return Err(Message::verbatim(reason)),
            _ if label.is_receipt => return Err(words::receipt()),
            Content::Other(_) => return Err(self.not_source(&listed.parts[listed.parts.len() - 1])),
            Content::Source(place) => place,
        };
        let names = &naming.problems;
        let (own, folders) = match listed.parts[depth + 1..].split_last() {
            Some((name, folders)) => (stem(name), folders),
            None => (label.rest, &[][..]),
        };
        // Canvas renames a file that is handed in again from `main.v2.cpp` to `main-1.v2.cpp`.
        let (first, rest) = own.split_at(own.find('.').unwrap_or(own.len()));
        let is_count =
            |count: &str| is_number(count) && count.len() <= 2 && names.whole(own).is_none();
        let own = &*match (label.order, first.rsplit_once('-'), own.rsplit_once('-')) {
            (When::Upload(_), Some((bare, count)), _) if is_count(count) => format!("{bare}{rest}"),
            (When::Upload(_), _, Some((bare, count))) if is_count(count) => bare.to_owned(),
            _ => own.to_owned(),
        };

        let name = without_txt(&listed.parts[listed.parts.len() - 1]);
        let bare_name = match without_copy_mark(own) {
            "" => name.to_owned(),
            bare => format!("{bare}{}", &name[stem(name).len()..]),
        };
        let path = folders.iter().chain([&bare_name]).cloned().collect::<Vec<_>>().join("/");
        let (file, decoder) = (|| listed.parts.join("/"), &self.course.settings().decoder);
        let candidate = |evidence| Candidate {
            file: file(),
            path: path.clone(),
            name: None,
            stem: own.to_owned(),
            evidence,
            delivery: Arc::clone(delivery),
            read: Rc::new(move || self.store.borrow_mut().read(place, &file(), decoder)),
        };
        if let Some(problem) = assigned {
            return Ok(Placed::Answer(self.chosen(vec![problem])?, candidate(Evidence::Assigned)));
        }
        let (by_list, evidence) = self.by_list(&path, folders, label, naming);
        if !by_list.is_empty() {
            return Ok(Placed::Answer(self.chosen(by_list)?, candidate(evidence)));
        }

        let another =
            |id| Placed::Spare(candidate(Evidence::Mentioned), words::not_in_homework(id));
        // One that cannot be read is known by its ID alone.
        let by_id =
            self.course.other_problem_ids().iter().find(|id| fold(id.as_str()) == fold(own));
        if let Some(other) =
            by_id.or(naming.others.whole(own)).filter(|_| names.whole(own).is_none())
        {
            return Ok(another(other));
        }

        // The name nearest to the file decides.
        let inside = folders.iter().rev().map(String::as_str);
        let outside = listed.parts[..depth].iter().rev().map(String::as_str);
        let clues = [own].into_iter().chain(inside).chain([label.rest, label.title]).chain(outside);
        let found = clues.map(|clue| names.mentions(clue)).enumerate().find(|(_, m)| !m.is_empty());
        let (problem, evidence) = match found {
            Some((distance, mentions)) => {
                let first = &mentions[0];
                if let Some(other) = mentions.iter().find(|other| other.problem != first.problem) {
                    let (one, other) = (first.problem, other.problem);
                    let reason = words::fits_two_problems(one, other);
                    return Ok(Placed::Spare(candidate(Evidence::Mentioned), reason));
                }
                match distance {
                    0 if first.at.len() == own.len() => (first.problem, Evidence::Named),
                    0 => (first.problem, Evidence::Mentioned),
                    _ => (first.problem, Evidence::Implied),
                }
            }
            None if let [other, ..] = &naming.others.mentions(own)[..]
                && self.is_source(name)
                && self.problems.iter().all(|it| it.rules.files.is_none()) =>
            {
                return Ok(another(other.problem));
            }
            None => match self.only_problem() {
                Some(only) => (only, Evidence::Assumed),
                None if self.is_source(name) => {
                    return Ok(Placed::Spare(candidate(Evidence::Assumed), self.no_problem(own)));
                }
                None => {
                    return Ok(Placed::Spare(candidate(Evidence::Assumed), self.not_source(name)));
                }
            },
        };
        if !self.is_source(name) && self.list_of(problem).is_none() {
            return match HEADERS.contains(&&*extension(name)) {
                true => Ok(Placed::Spare(candidate(Evidence::Mentioned), self.not_source(name))),
                false => Err(self.not_source(name)),
            };
        }
        Ok(Placed::Answer(self.chosen(vec![problem])?, candidate(evidence)))
    }

    /// The problems whose `files` claim this one. There a folder says more than the file's own
    /// name: `stack/list.c` is part of `stack`, although another problem is called `list`.
    fn by_list(
        &self,
        path: &str,
        folders: &[String],
        label: &Label,
        naming: &Naming<'a>,
    ) -> (Vec<&'a ProblemId>, Evidence) {
        let around = folders.iter().rev().map(String::as_str);
        let around = around.chain(Some(label.rest).filter(|rest| *rest != stem(path)));
        let mut named = around.filter_map(|clue| match &naming.problems.mentions(clue)[..] {
            [only] => Some(only.problem),
            _ => None,
        });
        let takes =
            |id: &&ProblemId| self.list_of(id).is_some_and(|it| it.matched_end(path).is_some());
        if let Some(problem) = named.next() {
            return (Vec::from_iter(Some(problem).filter(takes)), Evidence::Named);
        }
        let names_it = |it: &&Problem| {
            it.rules.files.as_ref().is_some_and(|list| list.name_for(path).is_some())
        };
        let mut claims: Vec<_> = self.problems.iter().filter(names_it).map(|it| &it.id).collect();
        let own = naming.problems.whole(stem(base(path)));
        let is_also =
            |id: &&ProblemId| !claims.is_empty() && !claims.contains(id) && self.is_source(path);
        claims.extend(own.filter(is_also));
        let is_sure = own.is_some() || self.problems.len() == 1 || !self.is_source(path);
        (claims, if is_sure { Evidence::Named } else { Evidence::Listed })
    }

    fn chosen(&self, problems: Vec<&'a ProblemId>) -> Result<Vec<&'a ProblemId>, Message> {
        match self.only {
            Some(only) if problems.contains(&only) => Ok(vec![only]),
            Some(only) => Err(words::only_another(problems[0], only)),
            None => Ok(problems),
        }
    }

    pub(super) fn list_of(&self, id: &ProblemId) -> Option<&'a FileList> {
        self.problems.iter().find(|problem| problem.id == *id)?.rules.files.as_ref()
    }

    pub(super) fn is_source(&self, name: &str) -> bool {
        self.course.languages().is_source(name)
    }

    fn only_problem(&self) -> Option<&'a ProblemId> {
        self.only.or(self.problems.first().filter(|_| self.problems.len() == 1).map(|one| &one.id))
    }

    fn no_problem(&self, stem: &str) -> Message {
        let near = nearest(stem, self.problems.iter().flat_map(Problem::names));
        near.map_or_else(words::matches_no_problem, words::nearly_a_problem)
    }

    fn not_source(&self, name: &str) -> Message {
        match extension(name).as_str() {
            "txt" if self.is_source(stem(name)) => words::text_extension(),
            "" => words::no_extension(),
            other => words::unknown_extension(other),
        }
    }
}
