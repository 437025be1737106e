//! `grade` and `run`: a class, or one file, in; results out.

use rookery_course::{Class, Problem, Source, Submission};

use crate::cache::Key;
use crate::grading::{Entry, Suite};
use crate::{Error, Judge, Listener, ProblemInfo, Results, Shard, Student, StudentId, Verdict};

/// How to grade a class.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GradeOptions {
    /// Drop a submission's tests after its first failure.
    pub fail_fast: bool,
    /// Grade only part `.0` of `.1`, counted from 1.
    pub shard: Option<(usize, usize)>,
    /// Look for a small failing input for each wrong submission.
    pub explain: bool,
}

impl Judge<'_> {
    /// Grades the class's submissions to `problems`.
    pub fn grade(
        &self,
        problems: &[Problem],
        class: Class,
        options: GradeOptions,
        listener: Listener<'_>,
    ) -> Result<Results, Error> {
        let suites = problems.iter().map(|problem| Suite::new(self, problem, &problem.tests()?));
        let suites = suites.collect::<Result<Vec<_>, _>>()?;
        let entries = class.submissions.iter().filter_map(|submission| {
            let Submission { student, problem, file, source } = submission;
            let suite = suites.iter().find(|suite| suite.problem.id == *problem)?;
            Some(Entry { suite, student: student.clone(), file: file.clone(), source })
        });
        let mut entries: Vec<_> = entries.collect();
        let shard = options.shard.map(|(index, count)| {
            let fingerprint = self.fingerprint(&suites, &class, options);
            entries = share(std::mem::take(&mut entries), index, count);
            Shard { index, count, fingerprint: fingerprint.to_string() }
        });

        let mut submissions = self.judge_all(&entries, options.fail_fast, listener)?;
        if options.explain {
            for suite in &suites {
                let pairs = entries.iter().zip(&mut submissions);
                let wrong = pairs.filter(|(entry, result)| {
                    entry.suite.problem.id == suite.problem.id
                        && !matches!(
                            result.verdict,
                            Verdict::Accepted | Verdict::CompileError | Verdict::JudgeError
                        )
                });
                self.explain(
                    suite,
                    wrong.map(|(entry, result)| (entry.source, result)).collect(),
                    listener,
                )?;
            }
        }

        let settings = self.course().settings();
        let info = |suite: &Suite<'_>| ProblemInfo {
            id: suite.problem.id.clone(),
            title: suite.problem.title.clone(),
            weight: settings.weight(&suite.problem.id),
            tests: suite.tests.iter().map(|test| test.files.name.clone()).collect(),
        };
        let overrides = settings.overrides.iter().filter(|set| {
            problems.iter().any(|problem| problem.id == set.problem)
                && class.students.iter().any(|student| student.id == set.student)
        });
        Ok(Results {
            title: settings.title.clone(),
            isolation: self.isolation(),
            fail_fast: options.fail_fast,
            problems: suites.iter().map(info).collect(),
            overrides: overrides.cloned().collect(),
            students: class.students,
            submissions,
            skipped: class.skipped,
            shard,
        })
    }

    /// Judges one file. It belongs to no student, so no override applies.
    pub fn run(
        &self,
        problem: &Problem,
        file: &str,
        source: Source,
        fail_fast: bool,
        listener: Listener<'_>,
    ) -> Result<Results, Error> {
        self.require_language(file, &source)?;
        let student = StudentId::new(file);
        let class = Class {
            students: vec![Student { id: student.clone(), name: None }],
            submissions: vec![Submission {
                student,
                problem: problem.id.clone(),
                file: file.to_owned(),
                source,
            }],
            ..Class::default()
        };
        let options = GradeOptions { fail_fast, ..GradeOptions::default() };
        let results = self.grade(std::slice::from_ref(problem), class, options, listener)?;
        Ok(Results { overrides: Vec::new(), ..results })
    }

    /// Everything that shards must agree on. Toolchains may differ; each result names its own.
    fn fingerprint(&self, suites: &[Suite<'_>], class: &Class, options: GradeOptions) -> Key {
        let problems = suites.iter().map(|suite| {
            let Problem { id, title, limits, comparison, scoring, checker, .. } = suite.problem;
            let tests: Vec<_> =
                suite.tests.iter().map(|test| (test.files.name.as_str(), test.contents)).collect();
            let checker = checker.as_ref().map(|program| match &program.source {
                rookery_course::ProgramSource::File(path) => {
                    (Key::of_file(path).ok(), &program.args)
                }
                rookery_course::ProgramSource::Builtin(_) => (None, &program.args),
            });
            let weight = self.course().settings().weight(id);
            (format!("{id} {title} {limits:?} {comparison:?} {scoring:?}"), weight, tests, checker)
        });
        let files = class
            .submissions
            .iter()
            .map(|one| [one.student.as_str(), one.problem.as_str(), &one.source.hash]);
        let languages =
            self.languages().map(|one| (one, one.time_factor(), one.memory_allowance().as_u64()));
        let settings = self.course().settings();
        Key::of(&(
            problems.collect::<Vec<_>>(),
            files.collect::<Vec<_>>(),
            languages.collect::<Vec<_>>(),
            format!("{:?} {:?}", class.students, settings.overrides),
            (settings.pe_credit, settings.build_time_limit, options.explain),
        ))
    }
}

/// Deals the entries out like cards, by problem and language, which set what one costs.
fn share<'a, 'j>(entries: Vec<Entry<'a, 'j>>, index: usize, count: usize) -> Vec<Entry<'a, 'j>> {
    let mut deck: Vec<_> = entries.into_iter().enumerate().collect();
    deck.sort_by_key(|(_, entry)| (&entry.suite.problem.id, &entry.source.extension));
    let mut hand: Vec<_> = deck.into_iter().skip(index - 1).step_by(count).collect();
    hand.sort_by_key(|(place, _)| *place);
    hand.into_iter().map(|(_, entry)| entry).collect()
}
