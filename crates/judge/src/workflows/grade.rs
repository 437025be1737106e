//! `grade` and `run`: programs in; verdicts, scores and causes out. No rule of the teacher's about a
//! student, such as an override or a deadline, is known here.

use rookery_class::{Program, Submission};
use rookery_course::Problem;
use rookery_results::{
    CauseKind, Isolation, ScoringPlan, Shard, SubmissionResult, TestName, Verdict,
};

use super::advice;
use super::causes;
use super::judge::Judge;
use super::test_sets::idle_files;
use crate::error::{Abort, Error};
use crate::event::{Event, Listener};
use crate::machine::cache::Key;
use crate::problem::{Exercise, TestSet};
use crate::run::MemoryFault;
use crate::schedule::{Request, judge_all};

#[derive(Clone, Copy, Debug, Default)]
pub struct GradeOptions {
    /// Drop a submission's tests after its first failure; with groups, those that cannot change its
    /// score.
    pub fail_fast: bool,
    /// Grade only part `.0` of `.1`, counted from 1.
    pub shard: Option<(usize, usize)>,
    /// Look for the cause of each failure.
    pub causes: bool,
    /// Also look for the lines that a change would mend, and with a little effort for small inputs.
    pub advice: bool,
    /// Do both, and look hard for a small failing input for each wrong submission.
    pub explain: bool,
    /// Run only the samples, so that not even the time taken tells of a secret test. A problem that
    /// has none gets only the build.
    pub samples_only: bool,
}

/// How some submissions fared.
pub struct Judged {
    pub isolation: Isolation,
    pub fail_fast: bool,
    /// For each problem, its tests and groups.
    pub plans: Vec<ScoringPlan>,
    /// In the order given. A shard has only its own.
    pub submissions: Vec<SubmissionResult>,
    pub shard: Option<Shard>,
}

impl Judge<'_> {
    /// Each submission must answer one of `problems`.
    pub fn grade(
        &self,
        problems: &[Problem],
        mut submissions: Vec<Submission>,
        options: GradeOptions,
        listener: Listener<'_>,
    ) -> Result<Judged, Error> {
        let builder = &self.builder;
        let test_sets = problems.iter().map(|problem| {
            if options.samples_only {
                return self.test_set(problem, |names| names.retain(TestName::is_sample));
            }
            let test_set = self.test_set(problem, |_| ())?;
            Ok(test_set.with_groups()?.fail_fast(options.fail_fast))
        });
        let test_sets = self.checking_meanwhile(problems, &submissions, || {
            test_sets.collect::<Result<Vec<_>, _>>()
        })?;
        for test_set in test_sets.iter().filter(|_| !options.samples_only) {
            doubts(test_set)?.iter().for_each(|doubt| listener(Event::Warning(doubt)));
        }
        let shard = options.shard.map(|(index, count)| {
            let fingerprint = fingerprint(&test_sets, &submissions, options.explain).to_string();
            keep_share(&mut submissions, index, count);
            Shard { index, count, fingerprint }
        });

        let requests = requests(&test_sets, &submissions);
        let mut results = judge_all(builder, &requests, listener)?;
        if !options.causes && !options.explain {
            // What `memory_check` found is all that a student is told of a secret test, and much extra
            // text in a class calls for `prompts`.
            let is_kept = |kind| MemoryFault::KINDS.contains(&kind) || kind == CauseKind::ExtraText;
            for result in &mut results {
                result.cause.take_if(|cause| !is_kept(cause.kind));
            }
        }
        for test_set in &test_sets {
            let all = requests.iter().map(|request| request.program).zip(&mut results);
            let own = all.filter(|(_, result)| result.problem == test_set.problem.id);
            causes::printed_answers(test_set, own).map_err(Abort::from)?;
            ask_for_the_scale(test_set, &mut results);
        }
        if options.causes || options.explain {
            causes::find(builder, &requests, &mut results, listener)?;
        }
        for test_set in test_sets.iter().filter(|_| options.explain || options.advice) {
            let all = requests.iter().zip(&mut results);
            let own = all.filter(|(_, result)| result.problem == test_set.problem.id);
            advice::add(test_set, own.collect(), &[], options.explain, listener)?;
        }
        // The texts are moved, since a large class has no room for them twice.
        for (result, submission) in results.iter_mut().zip(submissions) {
            result.files = submission.program.into_texts();
        }
        let plans = test_sets.into_iter().map(|test_set| test_set.scoring).collect();
        let (isolation, fail_fast) = (builder.machine.isolation(), options.fail_fast);
        Ok(Judged { isolation, fail_fast, plans, submissions: results, shard })
    }

    /// For each submission, whether it passes its problem's samples; `None` if there are none.
    pub fn passes_samples(
        &self,
        problems: &[Problem],
        submissions: &[Submission],
    ) -> Result<Vec<Option<bool>>, Error> {
        let mut samples = Vec::new();
        for problem in problems.iter().filter(|_| !submissions.is_empty()) {
            let test_set = self.test_set(problem, |names| names.retain(TestName::is_sample))?;
            samples.extend((!test_set.tests.is_empty()).then(|| test_set.fail_fast(true)));
        }
        let mut tried =
            judge_all(&self.builder, &requests(&samples, submissions), &|_| ())?.into_iter();
        let passes = |it: &Submission| {
            samples.iter().find(|test_set| test_set.problem.id == it.problem)?;
            Some(tried.next()?.verdict == Verdict::Accepted)
        };
        Ok(submissions.iter().map(passes).collect())
    }

    /// A program that the user names must be in a known language: that is wrong usage, not a verdict.
    pub fn require_language(&self, problem: &Problem, program: &Program) -> Result<(), Error> {
        Exercise::new(&self.builder, problem)?.require_language(program)
    }
}

fn requests<'a>(test_sets: &'a [TestSet<'a>], submissions: &'a [Submission]) -> Vec<Request<'a>> {
    let request = |Submission { student, problem, program }: &'a Submission| {
        let test_set = test_sets.iter().find(|test_set| test_set.problem.id == *problem)?;
        Some(Request { test_set, student: student.clone(), file: &program.path, program })
    };
    submissions.iter().filter_map(request).collect()
}

/// A class may be too small to show that its checker gives per cent, but the answer's own points do.
fn ask_for_the_scale(test_set: &TestSet<'_>, results: &mut [SubmissionResult]) {
    let own = results.iter_mut().filter(|it| it.problem == test_set.problem.id);
    let unsure: Vec<_> =
        own.filter_map(|it| it.per_cent.as_mut()).filter(|it| !it.is_seen).collect();
    let Some(case) = test_set.tests.first().map(|test| test.case()).filter(|_| !unsure.is_empty())
    else {
        return;
    };
    let judgement = test_set.exercise.checker.check(case, case.answer);
    let is_seen = judgement.is_ok_and(|it| it.stated > Some(1.0));
    unsure.into_iter().for_each(|it| it.is_seen = is_seen);
}

/// What about its tests could make marks wrong.
fn doubts(test_set: &TestSet<'_>) -> Result<Vec<String>, Error> {
    let problem = test_set.problem;
    let strays = problem.list_tests()?.strays.into_iter().map(|stray| {
        let name = stray.path.strip_prefix(&problem.dir).unwrap_or(&stray.path).display();
        format!("problems/{}/{name} is not used: {}", problem.id, stray.reason)
    });
    let others =
        idle_files(test_set).into_iter().chain(problem.doubts_about_groups(&test_set.names()));
    Ok(strays.chain(others.map(|it| it.to_string())).collect())
}

/// All that shards must have judged alike. Toolchains may differ; each result names its own.
fn fingerprint(test_sets: &[TestSet<'_>], submissions: &[Submission], explain: bool) -> Key {
    let problems = test_sets.iter().map(|it| (&it.problem.id, &it.scoring));
    let verdicts = requests(test_sets, submissions).into_iter().map(|it| {
        Key::of(&(it.student, &it.test_set.problem.id, it.test_set.verdict_keys(it.program)))
    });
    Key::of(&(problems.collect::<Vec<_>>(), verdicts.collect::<Vec<_>>(), explain))
}

/// Deals the submissions out like cards, by problem and language, which set what one costs.
fn keep_share(submissions: &mut Vec<Submission>, index: usize, count: usize) {
    submissions.sort_by_cached_key(|it| (it.problem.clone(), it.program.extension()));
    let mut hands = (1..=count).cycle();
    submissions.retain(|_| hands.next() == Some(index));
    submissions.sort_by(|a, b| (&a.student, &a.problem).cmp(&(&b.student, &b.problem)));
}
