//! Doubts that show only in the class as a whole: whose work is whose, and what the download lacks.

use std::collections::{BTreeSet, HashSet};

use rookery_class::{Bearing, Class, Handed, Leftover, Strangers};
use rookery_course::Problem;
use rookery_results::{Doubt, DoubtKind, Instead, ProblemId, RubricPart, StudentId};

use super::few;

/// If this many have work and none of it answers a problem, a download is likelier to be missing.
const TELLING_CLASS: usize = 5;

struct Doubts<'a> {
    class: &'a Class,
    /// In a homework that has none, the parts of its rubric stand for them.
    problems: Vec<&'a ProblemId>,
    /// Those with a skipped file that may be an answer.
    with_leftovers: HashSet<&'a StudentId>,
    found: Vec<Doubt>,
}

/// Where the server takes the homework, a problem that no download answers is no sign of anything.
pub(crate) fn about_the_class(
    class: &Class,
    (problems, rubric): (&[Problem], &[RubricPart]),
    release: &BTreeSet<StudentId>,
    is_served: bool,
) -> Vec<Doubt> {
    let real =
        class.leftovers.iter().filter(|it| it.bearing != Bearing::Aside || problems.is_empty());
    let with_leftovers = real.filter_map(|it| it.student.as_ref()).collect();
    let at_stake = match problems {
        [] => rubric.iter().map(|it| &it.name).collect(),
        _ => problems.iter().map(|it| &it.id).collect(),
    };
    let mut doubts = Doubts { class, problems: at_stake, with_leftovers, found: Vec::new() };
    doubts.about_owners(release);
    doubts.about_strangers(release);
    doubts.about_nobodys_files(problems.is_empty());
    if !is_served && !problems.is_empty() {
        doubts.about_the_download();
    }
    doubts.about_what_the_site_says();
    doubts.found
}

impl Doubts<'_> {
    fn add(
        &mut self,
        student: &StudentId,
        kind: DoubtKind,
        (text, cure): (&str, &str),
        instead: Vec<Instead>,
    ) {
        let (student, text, cure) = (student.clone(), text.to_owned(), cure.to_owned());
        self.found.extend((!instead.is_empty()).then_some(Doubt {
            student,
            kind,
            text,
            cure,
            instead,
        }));
    }

    fn anything(&self) -> Vec<Instead> {
        self.problems.iter().copied().flat_map(Instead::anything).collect()
    }

    /// They may have answered those of the problems that they seem to lack.
    fn lacking(&self, student: &StudentId, among: impl Fn(&ProblemId) -> bool) -> Vec<Instead> {
        let lacks = |id: &&ProblemId| among(id) && self.class.program(student, id).is_none();
        self.problems.iter().copied().filter(lacks).map(Instead::more).collect()
    }

    fn about_owners(&mut self, release: &BTreeSet<StudentId>) {
        let class = self.class;
        for question in &class.questions {
            if question
                .stranger
                .as_ref()
                .is_some_and(|id| class.work_of(id).is_empty() && !self.with_leftovers.contains(id))
            {
                continue;
            }
            let (first, rest) = question.cure.split_at(1);
            let words = (&*question.text, &*(first.to_uppercase() + rest));
            // To release a stranger is to say that they are nobody else.
            let settled = question.stranger.as_ref().filter(|id| release.contains(id));
            for student in question.unsure.iter().filter(|&id| settled.is_none_or(|it| it == id)) {
                self.add(student, DoubtKind::Owner, words, self.anything());
            }
            for student in &question.lacking {
                self.add(student, DoubtKind::Owner, words, self.lacking(student, |_| true));
            }
        }
    }

    fn about_strangers(&mut self, release: &BTreeSet<StudentId>) {
        let class = self.class;
        for Strangers { submitters, could_be } in &class.strangers {
            let answers = |id: &StudentId, problem: &ProblemId| {
                class.program(id, problem).is_some() || self.with_leftovers.contains(id)
            };
            let has_work =
                |id: &&StudentId| self.problems.iter().any(|problem| answers(id, problem));
            let open: Vec<_> =
                submitters.iter().filter(|id| !release.contains(id)).filter(has_work).collect();
            let answered =
                self.problems.iter().filter(|problem| open.iter().any(|id| answers(id, problem)));
            let instead: Vec<_> = answered.copied().map(Instead::more).collect();
            let text = format!(
                "the work of {}, who fits no row of the roster, may be theirs",
                few(open.iter().map(|id| id.as_str()))
            );
            let cure = "Put that name in a `login` column of the right row; or release it, if it is someone else's";
            for student in could_be {
                self.add(student, DoubtKind::Owner, (&text, cure), instead.clone());
            }
        }
    }

    fn about_nobodys_files(&mut self, takes_any_file: bool) {
        let is_nobodys =
            |it: &&Leftover| it.student.is_none() && (takes_any_file || it.bearing.may_be_work());
        let files: Vec<_> = self.class.leftovers.iter().filter(is_nobodys).collect();
        let Some(first) = files.first() else { return };
        let text = format!(
            "nothing tells whose this is, so it may be theirs: {}",
            few(files.iter().map(|it| &*it.file))
        );
        let cure = format!(
            "Take it out of the submissions, or give it to its student in course.toml:\n{}",
            first.rule(first.problem.as_ref(), None)
        );
        let answered: HashSet<_> = files.iter().map(|it| it.problem.as_ref()).collect();
        let is_answered =
            |id: &&ProblemId| answered.contains(&None) || answered.contains(&Some(id));
        let instead: Vec<_> =
            self.problems.iter().copied().filter(is_answered).map(Instead::more).collect();
        for student in &self.class.students {
            self.add(&student.id, DoubtKind::Owner, (&text, &cure), instead.clone());
        }
    }

    fn about_the_download(&mut self) {
        let class = self.class;
        let workers = class.submissions.chunk_by(|a, b| a.student == b.student).count();
        let is_answered = |id: &ProblemId| {
            class.submissions.iter().any(|it| it.problem == *id)
                || class
                    .leftovers
                    .iter()
                    .any(|it| it.bearing == Bearing::Rival && it.problem.as_ref() == Some(id))
        };
        let unanswered: Vec<_> =
            self.problems.iter().copied().filter(|id| !is_answered(id)).collect();
        if unanswered.len() < self.problems.len() && workers < TELLING_CLASS {
            return;
        }
        let names = Vec::from_iter(unanswered.iter().map(|id| id.as_str())).join(", ");
        let text =
            format!("nobody handed in {names}, so this may be the wrong download, or a part of it");
        let cure = "Check the homework's `submissions` and `problems`, and the skipped files";
        for student in &class.students {
            let instead = self.lacking(&student.id, |id| unanswered.contains(&id));
            self.add(&student.id, DoubtKind::Download, (&text, cure), instead);
        }
    }

    fn about_what_the_site_says(&mut self) {
        let class = self.class;
        let with_files: HashSet<_> =
            class.skipped.iter().filter_map(|it| it.student.as_ref()).collect();
        for row in class.sheet.iter().flat_map(|sheet| &sheet.rows) {
            let has_files =
                with_files.contains(&row.student) || !class.work_of(&row.student).is_empty();
            match &row.handed {
                Handed::Unfinished(state) => {
                    let text = format!(
                        "the site does not count their work as handed in: it says `{state}`"
                    );
                    let cure = "Have them hand it in, and download again; or set their mark with an override";
                    self.add(&row.student, DoubtKind::Draft, (&text, cure), self.anything());
                }
                Handed::In if !has_files => {
                    let text = "the sheet says that they handed in, and the download has nothing of theirs";
                    self.add(
                        &row.student,
                        DoubtKind::Download,
                        (text, "Download the submissions again"),
                        self.anything(),
                    );
                }
                Handed::In | Handed::Untold => {}
            }
        }
    }
}
