//! The steps of judging one attempt.

use rookery_class::Program;
use rookery_course::Problem;
use rookery_homework::{Receipt, grade_one, unreadable};
use rookery_judge::{Error, Event, GradeOptions, Judge, Listener};
use rookery_results::{Locale, Results, Verdict};

use super::needs::Need;
use crate::app::App;
use crate::edition::Homework;
use crate::locks::lock;
use crate::store::{Entry, Run, Stage};

/// So many of a problem's first accepted attempts lend their statements to the wrong ones.
const LENDERS: u32 = 40;

pub(super) struct Step<'a> {
    pub(super) app: &'a App,
    pub(super) homework: &'a Homework,
    pub(super) entry: &'a Entry,
}

impl Step<'_> {
    pub(super) fn take(
        &self,
        need: Need,
        judge: &Judge,
        listener: Listener<'_>,
    ) -> Result<(), Error> {
        let (store, number, ledger) =
            (&self.app.store, self.entry.attempt.number, &self.homework.ledger);
        let (student, plain) = (&self.entry.attempt.student, GradeOptions::default());
        let on_samples = |listener| {
            let options = GradeOptions { samples_only: true, causes: true, ..plain };
            Ok::<_, Error>(store.record_samples(number, &self.judge(judge, options, listener)?)?)
        };
        let telling = |event: Event<'_>| {
            if let Event::Tested(test) = event {
                lock(&self.app.live).entry(number).or_default().push(test.clone());
            }
            listener(event);
        };
        match need {
            Need::Samples => on_samples(&telling),
            Need::Verdict => {
                let results =
                    self.judge(judge, GradeOptions { fail_fast: true, ..plain }, &telling)?;
                // Once an attempt has its score, its student's mark must be whole too.
                if !results.submissions[0].has_failed_a_test()
                    && ledger.unjudged(Some(student)).is_empty()
                {
                    return self.record_score(&results);
                }
                Ok(store.record(number, &results, Stage::Decided, "")?)
            }
            Need::Score | Need::NewScore => {
                ledger.judge_downloads(judge, student, listener)?;
                if need == Need::NewScore && self.entry.on_samples.is_some() {
                    on_samples(listener)?;
                }
                let is_watched = need == Need::Score && !self.homework.is_sealed(Receipt::now());
                let listener = if is_watched { &telling } else { listener };
                self.record_score(&self.judge(
                    judge,
                    GradeOptions { causes: true, ..plain },
                    listener,
                )?)
            }
            Need::Advice => self.advise(judge, listener),
        }
    }

    fn problem(&self) -> Result<&Problem, Error> {
        let id = &self.entry.attempt.problem;
        self.homework
            .problem(id.as_str())
            .ok_or_else(|| Error::Usage(format!("the homework no longer has {id}")))
    }

    fn judge(
        &self,
        judge: &Judge,
        options: GradeOptions,
        listener: Listener<'_>,
    ) -> Result<Results, Error> {
        let (attempt, course, problem) =
            (&self.entry.attempt, self.homework.ledger.course(), self.problem()?);
        let results =
            match attempt.program(course, problem, &self.app.store.files(attempt.number)?)? {
                Ok(program) => grade_one(judge, course, problem, program, options, listener)?,
                Err(unfit) => self.homework.ledger.alone(unreadable(attempt, &unfit)),
            };
        // Stored results have English and one other language, so the course can change its own.
        Ok(Results { locale: Locale::Chinese, ..results })
    }

    fn record_score(&self, results: &Results) -> Result<(), Error> {
        let (problem, result) = (self.problem()?, &results.submissions[0]);
        let basis =
            self.homework.sure_basis(problem).filter(|_| result.verdict != Verdict::JudgeError);
        // Each try of a conversation that stalls would take its whole time, while others wait.
        let stalls =
            problem.rules.interactor.is_some() && result.verdict == Verdict::TimeLimitExceeded;
        let stage =
            if result.has_failed_a_test() && !stalls { Stage::Scored } else { Stage::Explained };
        Ok(self.app.store.record(
            self.entry.attempt.number,
            results,
            stage,
            basis.unwrap_or_default(),
        )?)
    }

    /// Only for a student's latest attempt at a problem, if that is wrong. It changes no verdict and no score.
    fn advise(&self, judge: &Judge, listener: Listener<'_>) -> Result<(), Error> {
        let (store, Entry { attempt, homework, basis, .. }) = (&self.app.store, self.entry);
        let Some(mut results) = store.results(attempt.number, Run::AllTests)? else {
            return Ok(());
        };
        let own = || store.entries_of(homework, self.homework.ledger.ids_of(&attempt.student));
        if results.submissions[0].has_failed_a_test()
            && own()?.iter().all(|it| {
                it.attempt.problem != attempt.problem || it.attempt.number <= attempt.number
            })
            && let Some(program) = self.program(self.entry)?
        {
            let accepted = store.first_accepted(homework, &attempt.problem, LENDERS)?;
            let right = accepted.iter().filter_map(|it| self.program(it).transpose());
            let (right, result) =
                (right.collect::<Result<Vec<_>, _>>()?, &mut results.submissions[0]);
            judge.advise(self.problem()?, (&program, result), &right, listener)?;
        }
        Ok(store.record(attempt.number, &results, Stage::Explained, basis)?)
    }

    /// `None` if its files make none.
    fn program(&self, Entry { attempt, .. }: &Entry) -> Result<Option<Program>, Error> {
        let files = self.app.store.files(attempt.number)?;
        Ok(attempt.program(self.homework.ledger.course(), self.problem()?, &files)?.ok())
    }

    /// An attempt that has a score keeps it.
    pub(super) fn give_up(&self, error: &Error) -> Result<(), Error> {
        let (store, attempt) = (&self.app.store, &self.entry.attempt);
        let results = self.homework.ledger.alone(attempt.judge_error(error.to_string()));
        if self.entry.on_samples.is_none() && self.homework.is_sealed(Receipt::now()) {
            store.record_samples(attempt.number, &results)?;
        }
        if self.entry.stage < Stage::Scored {
            store.record(attempt.number, &results, Stage::Explained, "")?;
        }
        Ok(())
    }
}
