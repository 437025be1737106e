//! What one person may see of homeworks and attempts. The pages and the JSON both come from here.

use std::sync::Arc;

use rookery_course::Problem;
use rookery_homework::{Marked, Receipt};
use rookery_report::served::{self, Shown, Sight};
use rookery_results::gradebook::{Gradebook, PartMark, Score};
use rookery_results::{ProblemId, SubmissionResult, Verdict, words};

use crate::app::App;
use crate::edition::{Edition, Homework};
use crate::locks::lock;
use crate::people::Person;
use crate::queue::Job;
use crate::refusal::Refusal;
use crate::store::{Entry, Run, Stage};

/// One person's eyes, at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    pub(crate) app: &'a App,
    pub(crate) edition: &'a Edition,
    pub(crate) person: &'a Person,
    pub(crate) now: Receipt,
}

/// How someone stands in a homework. While it is sealed, nothing here depends on a secret test.
pub(crate) struct Progress<'a> {
    pub(crate) is_sealed: bool,
    /// The points so far, and what bears on them, in words.
    pub(crate) points: Option<String>,
    pub(crate) standing: Option<String>,
    pub(crate) problems: Vec<ProblemProgress<'a>>,
    pub(crate) parts: Vec<PartProgress>,
    /// Whether the marks by hand are among these.
    pub(crate) is_published: bool,
}

pub(crate) struct ProblemProgress<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) points: f64,
    /// Of the work that counts.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) score: Option<f64>,
    /// That score's share of the points, before any penalty.
    pub(crate) earned: Option<f64>,
    /// Whether that work is a download's.
    pub(crate) is_from_a_download: bool,
    pub(crate) attempts_left: Option<u32>,
    pub(crate) attempts: Vec<Glimpse>,
}

pub(crate) struct PartProgress {
    pub(crate) name: ProblemId,
    pub(crate) points: f64,
    pub(crate) earned: Option<f64>,
    pub(crate) comment: String,
}

/// An attempt in a list.
pub(crate) struct Glimpse {
    pub(crate) number: i64,
    pub(crate) received: Receipt,
    pub(crate) is_done: bool,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) score: Option<f64>,
    pub(crate) counts: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Queued,
    Judging,
    Done,
}

/// One attempt in full.
pub(crate) struct Report<'a> {
    pub(crate) homework: &'a Homework,
    pub(crate) entry: Entry,
    pub(crate) is_sealed: bool,
    pub(crate) state: State,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) score: Option<f64>,
    /// The stored result.
    pub(crate) stored: Option<Shown>,
    /// The tests of a run that is under way, once they are more than that has.
    pub(crate) live: Option<Shown>,
    /// Whether a small failing input may yet come.
    pub(crate) is_searching: bool,
}

impl<'a> Viewer<'a> {
    /// The staff also see those that have not opened yet.
    pub(crate) fn homeworks(self) -> impl Iterator<Item = &'a Arc<Homework>> {
        self.edition.homeworks.iter().filter(move |it| self.person.is_staff || it.is_open(self.now))
    }

    /// Those of them that students will see.
    pub(crate) fn served(self) -> impl Iterator<Item = &'a Arc<Homework>> {
        self.homeworks().filter(|it| it.assignment().serving.opens.is_some())
    }

    pub(crate) fn homework(self, id: &str) -> Result<&'a Homework, Refusal> {
        self.homeworks().find(|it| it.id() == id).map(|it| &**it).ok_or_else(|| {
            let mut all = self.edition.course.settings().assignments.iter();
            let is_unserved = all.any(|it| it.id == id && it.serving.opens.is_none());
            let mut refusal = Refusal::not_found();
            refusal.lines.extend((is_unserved && self.person.is_staff).then(words::not_served));
            refusal
        })
    }

    pub(crate) fn is_sealed(self, homework: &Homework) -> bool {
        !self.person.is_staff && homework.is_sealed(self.now)
    }

    /// The marks by hand, if they may see those. A broken file may have been one of two that disagree.
    pub(crate) fn marked(self, homework: &Homework) -> Option<Marked> {
        let own = homework.assignment();
        // They are on the attempts that count, and which those are tells of the secret tests.
        let is_out = own.serving.is_published && !self.is_sealed(homework);
        let may_see = !own.rubric.is_empty() && (is_out || self.person.is_staff);
        may_see.then(|| homework.ledger.marked()).filter(|it| it.faults.is_empty())
    }

    /// Their own, or for the staff anyone's.
    pub(crate) fn entry(self, number: &str) -> Result<(&'a Homework, Entry), Refusal> {
        let number = number.parse().map_err(|_| Refusal::not_found())?;
        let entry = self.app.store.entry(number)?.ok_or_else(Refusal::not_found)?;
        let homework = self.homework(&entry.homework)?;
        let is_own = !entry.is_trial
            && homework.ledger.ids_of(&self.person.id).any(|id| *id == entry.attempt.student);
        (is_own || self.person.is_staff).then_some((homework, entry)).ok_or_else(Refusal::not_found)
    }

    /// `None` if there is no limit. `entries` are the owner's in this homework.
    pub(crate) fn attempts_left(
        self,
        homework: &Homework,
        (owner, problem): (&Person, &ProblemId),
        entries: &[Entry],
    ) -> Option<u32> {
        let most = homework.assignment().serving.attempts.filter(|_| !owner.is_staff)?;
        let is_sealed = homework.is_sealed(self.now);
        let own = entries.iter().filter(|it| it.attempt.problem == *problem && !it.is_trial);
        Some(most.saturating_sub(own.filter(|it| it.costs_one(is_sealed)).count() as u32))
    }

    /// How `owner` stands, who is the viewer unless that is one of the staff.
    pub(crate) fn progress(
        self,
        homework: &'a Homework,
        owner: &Person,
    ) -> Result<Progress<'a>, Refusal> {
        let (ledger, id, is_sealed) = (&homework.ledger, &owner.id, self.is_sealed(homework));
        let mut entries = self.app.store.entries_of(homework.id(), ledger.ids_of(id))?;
        // One who has joined the staff since keeps the attempts that count.
        let are_trials = owner.is_staff && entries.iter().all(|it| it.is_trial);
        entries.retain(|it| it.is_trial == are_trials);
        let mut marks = ledger.marks(Some(id), entries.iter().filter_map(Entry::scored).collect());
        let marked = self.marked(homework).filter(|_| !are_trials && marks.waiting.is_empty());
        // One who still waits for a marker keeps seeing the points of their problems.
        let marked = marked.filter(|it| {
            let mut whole = marks.results.clone();
            it.lay_over(&mut whole);
            self.person.is_staff
                || !Gradebook::new(&whole).rows[0].parts.iter().any(PartMark::is_open)
        });
        marked.iter().for_each(|it| it.lay_over(&mut marks.results));
        let gradebook = Gradebook::new(&marks.results);
        let row = &gradebook.rows[0];
        let problems = ledger.problems().iter().zip(&row.cells).map(|(problem, cell)| {
            let key = (id.clone(), problem.id.clone());
            let own: Vec<_> =
                entries.iter().filter(|it| it.attempt.problem == problem.id).collect();
            let counted = marks.counted.get(&key).filter(|_| !is_sealed);
            let has_any = cell.submission.is_some()
                || cell.mark.overridden.is_some()
                || own.iter().any(|it| it.stage >= Stage::Scored);
            let mark =
                Some(cell.mark).filter(|_| has_any && !is_sealed && !marks.waiting.contains(&key));

            let glimpse = |entry: &&Entry| Glimpse {
                counts: counted == Some(&entry.attempt.number),
                ..Glimpse::of(entry, is_sealed)
            };
            ProblemProgress {
                problem,
                points: cell.problem.weight,
                verdict: mark.and_then(|it| it.status.verdict()),
                score: mark.and_then(|it| it.score).map(|it| it.value),
                earned: mark
                    .and_then(|it| it.score)
                    .map(|it| Score::exact(it.value * cell.problem.weight / 100.0).value),
                is_from_a_download: mark.is_some()
                    && cell.submission.is_some()
                    && counted.is_none(),
                attempts_left: self.attempts_left(homework, (owner, &problem.id), &entries),
                attempts: own.iter().map(glimpse).collect(),
            }
        });
        let problems: Vec<_> = problems.collect();
        let has_work =
            row.cells.iter().any(|it| it.submission.is_some() || it.mark.overridden.is_some());
        let is_told = (has_work
            || (row.has_work && marked.is_some())
            || row.is_excused
            || row.overridden.is_some())
            && !is_sealed
            && marks.waiting.is_empty();
        let (points, standing) =
            if is_told { served::standing(&marks.results, row) } else { (None, None) };
        let parts = served::parts(row).into_iter().map(|(part, earned, comment)| PartProgress {
            name: part.name.clone(),
            points: part.points,
            earned,
            comment,
        });
        Ok(Progress {
            is_sealed,
            points,
            standing,
            problems,
            parts: parts.collect(),
            is_published: marked.is_some(),
        })
    }

    /// `sight` is the most that is wanted. A student never gets more than a student's.
    pub(crate) fn report(self, number: &str, sight: Sight) -> Result<Report<'a>, Refusal> {
        // A run leaves the live list only after it is in the store, so this order misses nothing.
        let live = number.parse().ok().and_then(|it| lock(&self.app.live).get(&it).cloned());
        let (homework, entry) = self.entry(number)?;
        let (attempt, is_sealed) = (&entry.attempt, self.is_sealed(homework));
        let (sight, run) = match (is_sealed, self.person.is_staff) {
            (true, _) => (Sight::Samples, Run::Samples),
            (false, true) => (sight, Run::AllTests),
            (false, false) => (Sight::Student, Run::AllTests),
        };
        let Glimpse { is_done, score, .. } = Glimpse::of(&entry, is_sealed);
        let locale = self.edition.course.settings().locale;
        let stored = self.app.store.results(attempt.number, run)?;
        let stored = stored.and_then(|results| served::attempt(&results, sight, is_done, locale));
        let known = stored.as_ref().map_or(0, |it| it.tests.len());
        let live = live.filter(|tests| !is_done && tests.len() > known).and_then(|tests| {
            let (student, problem) = (attempt.student.clone(), attempt.problem.clone());
            let so_far = SubmissionResult {
                student,
                problem,
                tests,
                verdict: Verdict::Accepted,
                ..Default::default()
            };
            served::attempt(&homework.ledger.alone(so_far), sight, false, locale)
        });
        let failure = live
            .iter()
            .flat_map(|it| &it.tests)
            .map(|it| it.verdict)
            .find(|&it| it != Verdict::Accepted);
        let has_begun =
            stored.is_some() || self.app.queue.is_running(&Job::Attempt(attempt.number));
        Ok(Report {
            state: match (is_done, has_begun) {
                (true, _) => State::Done,
                (false, true) => State::Judging,
                (false, false) => State::Queued,
            },
            verdict: stored.as_ref().map_or(failure, |it| it.verdict),
            is_searching: !is_sealed
                && entry.stage == Stage::Scored
                && Some(&*entry.basis) == homework.basis(&attempt.problem),
            homework,
            entry,
            is_sealed,
            score,
            stored,
            live,
        })
    }
}

impl Glimpse {
    fn of(entry: &Entry, is_sealed: bool) -> Self {
        let (is_done, verdict, score) = match is_sealed {
            // To pass the samples is no verdict.
            true => (
                entry.on_samples.is_some(),
                entry.on_samples.filter(|&it| it != Verdict::Accepted),
                None,
            ),
            false => (entry.stage >= Stage::Scored, entry.verdict, entry.attempt.score),
        };
        Self {
            number: entry.attempt.number,
            received: entry.attempt.received,
            is_done,
            verdict,
            score,
            counts: false,
        }
    }
}
