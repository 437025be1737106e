//! `grade` and `run`: a class, or one file, in; results out.

mod shards;
mod suggestions;
mod warnings;

use std::collections::HashMap;
use std::mem::take;

use rookery_class::{Class, Submission};
use rookery_course::{Problem, Settings};
use rookery_results::{ProblemInfo, Results, Shard, Student, StudentId, SubmissionResult, Verdict};

use super::causes;
use super::hack::explain;
use super::target::Target;
use crate::error::{Abort, Error};
use crate::event::{Event, Listener};
use crate::problem::{Exercise, TestSet};
use crate::program::Builder;
use crate::schedule::{Request, judge_all};

/// How to grade a class.
#[derive(Clone, Copy, Debug, Default)]
pub struct GradeOptions {
    /// Drop a submission's tests after its first failure; with groups, those that cannot change its
    /// score.
    pub fail_fast: bool,
    /// Grade only part `.0` of `.1`, counted from 1.
    pub shard: Option<(usize, usize)>,
    /// Look for the cause of each failure.
    pub causes: bool,
    /// Do that, and look for a small failing input for each wrong submission.
    pub explain: bool,
}

pub(crate) fn grade(
    builder: &Builder,
    settings: &Settings,
    problems: &[Problem],
    mut class: Class,
    options: GradeOptions,
    listener: Listener<'_>,
) -> Result<Results, Error> {
    let test_sets = problems.iter().map(|problem| {
        let test_set = TestSet::new(builder, settings, problem, &problem.tests()?)?;
        Ok(test_set.with_groups()?.fail_fast(options.fail_fast))
    });
    let test_sets = test_sets.collect::<Result<Vec<_>, Error>>()?;
    let warn = |all: Vec<String>| all.iter().for_each(|warning| listener(Event::Warning(warning)));
    for test_set in &test_sets {
        warn(warnings::about_tests(test_set)?);
    }
    suggestions::add(builder, settings, problems, &mut class)?;
    let requests = class.submissions.iter().filter_map(|submission| {
        let Submission { student, problem, file, source } = submission;
        let test_set = test_sets.iter().find(|test_set| test_set.problem.id == *problem)?;
        Some(Request { test_set, student: student.clone(), file, source })
    });
    let mut requests: Vec<_> = requests.collect();
    let shard = options.shard.map(|(index, count)| {
        let fingerprint =
            shards::fingerprint(settings, &test_sets, &requests, &class, options.explain);
        requests = shards::share(take(&mut requests), index, count);
        Shard { index, count, fingerprint: fingerprint.to_string() }
    });

    let mut submissions = judge_all(builder, &requests, listener)?;
    if !options.causes && !options.explain {
        submissions.iter_mut().for_each(|result| result.cause = None);
    }
    for test_set in &test_sets {
        let all = requests.iter().map(|request| request.source).zip(&mut submissions);
        let own = all.filter(|(_, result)| result.problem == test_set.problem.id);
        causes::printed_answers(test_set, own).map_err(Abort::from)?;
    }
    if options.causes || options.explain {
        causes::find(builder, &requests, &mut submissions, listener)?;
    }
    if options.explain {
        for test_set in &test_sets {
            let pairs = requests.iter().zip(&mut submissions);
            let wrong = pairs.filter(|(request, result)| {
                request.test_set.problem.id == test_set.problem.id
                    && !matches!(
                        result.verdict,
                        Verdict::Accepted | Verdict::CompileError | Verdict::JudgeError
                    )
            });
            explain(builder, test_set, wrong.collect(), listener)?;
        }
    }

    // The texts are moved, since a large class has no room for them twice.
    let places: HashMap<_, _> =
        requests.iter().map(|it| std::ptr::from_ref(it.source)).zip(0..).collect();
    for Submission { source, .. } in &mut class.submissions {
        if let Some(&at) = places.get(&std::ptr::from_ref(source)) {
            let result: &mut SubmissionResult = &mut submissions[at];
            (result.source, result.files) = (take(&mut source.text), take(&mut source.files));
        }
    }

    let info = |test_set: &TestSet<'_>| ProblemInfo {
        id: test_set.problem.id.clone(),
        title: test_set.problem.title.clone(),
        weight: settings.weight(&test_set.problem.id),
        tests: test_set.names(),
        groups: test_set.scoring.groups().iter().map(|group| group.name.clone()).collect(),
    };
    let overrides = settings.overrides.iter().filter(|set| {
        problems.iter().any(|problem| problem.id == set.problem)
            && class.students.iter().any(|student| student.id == set.student)
    });
    class.comments.retain(|comment| {
        class.students.iter().any(|student| student.id == comment.student)
            && comment.problem.as_ref().is_none_or(|id| problems.iter().any(|it| it.id == *id))
    });
    let results = Results {
        title: settings.title.clone(),
        locale: settings.locale,
        isolation: builder.machine.isolation(),
        fail_fast: options.fail_fast,
        problems: test_sets.iter().map(info).collect(),
        overrides: overrides.cloned().collect(),
        students: class.students,
        submissions,
        skipped: class.skipped,
        shard,
        comments: class.comments,
        homework: class.homework,
    };
    warn(warnings::about_overrides(&results));
    warn(Vec::from_iter(warnings::about_lowered(&results, class.points_on_site)));
    Ok(results)
}

pub(crate) fn run(
    builder: &Builder,
    settings: &Settings,
    problem: &Problem,
    Target { file, source }: Target,
    options: GradeOptions,
    listener: Listener<'_>,
) -> Result<Results, Error> {
    Exercise::new(builder, problem)?.require_language(&file, &source)?;
    let student = StudentId::new(&file);
    let class = Class {
        students: vec![Student { id: student.clone(), name: None }],
        submissions: vec![Submission { student, problem: problem.id.clone(), file, source }],
        ..Class::default()
    };
    let options = GradeOptions { shard: None, ..options };
    let results =
        grade(builder, settings, std::slice::from_ref(problem), class, options, listener)?;
    Ok(Results { overrides: Vec::new(), ..results })
}
