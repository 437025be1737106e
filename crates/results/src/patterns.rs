//! What shows only in a class as a whole: submissions that fail alike, and tests that may be wrong.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::{
    CauseKind, DiffSide, Message, ProblemId, Results, Similarity, SubmissionResult, TestName,
    TestResult, Verdict,
};

/// Fewer submissions than this may share a mistake by chance.
const FEWEST_WITNESSES: usize = 3;

/// A test on which most otherwise right submissions agree with each other against the answer.
pub struct SuspectTest<'a> {
    pub problem: &'a ProblemId,
    /// How one of those that agree fared on it.
    pub witness: &'a TestResult,
    /// How many agree.
    pub agreeing: usize,
    /// How many are otherwise right.
    pub of: usize,
}

impl Results {
    /// Each set of two or more submissions to one problem that fail the same tests in the same way,
    /// the largest first. Compile Errors are in none.
    pub fn alike(&self) -> Vec<Vec<&SubmissionResult>> {
        let mut sets = HashMap::<_, Vec<_>>::new();
        for submission in &self.submissions {
            let failures = submission.tests.iter().filter(|test| test.verdict != Verdict::Accepted);
            let ways: Vec<_> =
                failures.map(|it| (&it.name, it.verdict.code(), behaviour(it))).collect();
            let unbuilt = ways.is_empty().then_some(&submission.message);
            if !matches!(submission.verdict, Verdict::Accepted | Verdict::CompileError) {
                sets.entry((&submission.problem, ways, unbuilt)).or_default().push(submission);
            }
        }
        let mut sets: Vec<_> = sets.into_values().filter(|set| set.len() > 1).collect();
        sets.sort_by_key(|set| (Reverse(set.len()), &set[0].problem, &set[0].student));
        sets
    }

    /// In the order of the problems and their tests. A shard has none, as it sees only a part.
    pub fn suspect_tests(&self) -> Vec<SuspectTest<'_>> {
        // Where many print prompts, those are what they agree on.
        let (mut suspects, wordy) = (Vec::new(), self.in_want_of_prompts());
        let is_polled = |id: &ProblemId| self.shard.is_none() && wordy.iter().all(|it| it.0 != id);
        for problem in self.problems.iter().filter(|it| is_polled(&it.id)) {
            let all = self.submissions.iter().filter(|it| it.problem == problem.id);
            let votes = poll(all.clone());
            // Several answers may be wrong at once, so none of those counts against a submission.
            let is_contested = |test: &TestName| {
                votes
                    .get(test)
                    .is_some_and(|it| it.against().is_some_and(|(_, count)| count > it.passed))
            };
            let contested: HashSet<_> =
                problem.tests.iter().filter(|it| is_contested(it)).collect();
            let is_excused =
                |it: &TestResult| it.verdict == Verdict::Accepted || contested.contains(&it.name);
            let votes = poll(all.filter(|submission| submission.tests.iter().all(is_excused)));
            for vote in problem.tests.iter().filter_map(|test| votes.get(test)) {
                let Some((witness, agreeing)) = vote.against().filter(|it| it.1 * 2 > vote.ran)
                else {
                    continue;
                };
                suspects.push(SuspectTest {
                    problem: &problem.id,
                    witness,
                    agreeing,
                    of: vote.ran,
                });
            }
        }
        suspects
    }

    /// Each problem that a fifth of its submissions fail with extra text although it has no
    /// `prompts`, with their number and that of all. A shard has none.
    pub fn in_want_of_prompts(&self) -> Vec<(&ProblemId, usize, usize)> {
        let problems = self.problems.iter().filter(|_| self.shard.is_none());
        let wanting = problems.filter_map(|problem| {
            let all = self.submissions.iter().filter(|it| it.problem == problem.id);
            let mut lines = all.clone().flat_map(|it| &it.tests).flat_map(|test| &test.diff);
            // A prompt spoils every test. Extra text on only some may be what their answers lack.
            let passes_none =
                |it: &&SubmissionResult| it.tests.iter().all(|it| it.verdict != Verdict::Accepted);
            let causes = all.clone().filter(passes_none).filter_map(|it| it.cause.as_ref());
            let wordy = causes.filter(|cause| cause.kind == CauseKind::ExtraText).count();
            let all = all.count();
            let is_much = wordy >= FEWEST_WITNESSES && wordy * 5 >= all;
            (is_much && !lines.any(|line| matches!(line.side, DiffSide::Prompt | DiffSide::Input)))
                .then_some((&problem.id, wordy, all))
        });
        wanting.collect()
    }
}

impl Similarity {
    /// Adds to the evidence the wrong outputs that a pair shares with few others. Results of other
    /// files than those compared add nothing.
    pub fn add_wrong_outputs(&mut self, results: &Results) {
        for compared in &mut self.problems {
            let judged = results.submissions.iter().filter(|it| it.problem == compared.problem);
            let (mut outputs, mut counts) = (HashMap::new(), HashMap::<_, usize>::new());
            for result in judged {
                let tests = result.tests.iter();
                let wrong = tests.filter_map(|test| Some((&test.name, test.output_hash.as_ref()?)));
                let wrong: Vec<_> = wrong.collect();
                wrong.iter().for_each(|&output| *counts.entry(output).or_default() += 1);
                outputs.insert((&result.student, &result.source_hash), wrong);
            }
            for pair in &mut compared.pairs {
                let works = pair.works.map(|at| &compared.works[at]);
                let [a, b] = works.map(|work| outputs.get(&(&work.author.id, &work.source_hash)));
                if let (Some(evidence), Some(a), Some(b)) = (&mut pair.evidence, a, b) {
                    let rare = a.iter().filter(|it| counts[it] <= 2 + outputs.len() / 20);
                    let shared = rare.filter(|output| b.contains(output));
                    evidence.wrong_outputs = shared.map(|(test, _)| (*test).clone()).collect();
                }
            }
        }
    }
}

/// Only a wrong output has a hash.
fn behaviour(test: &TestResult) -> Result<&str, &Message> {
    test.output_hash.as_deref().map(String::as_str).ok_or(&test.message)
}

/// What the submissions say on one test.
#[derive(Default)]
struct Vote<'a> {
    ran: usize,
    passed: usize,
    /// By the wrong output.
    wrong: HashMap<&'a str, (&'a TestResult, usize)>,
}

impl<'a> Vote<'a> {
    /// The commonest wrong output, if enough give it.
    fn against(&self) -> Option<(&'a TestResult, usize)> {
        let most = self.wrong.iter().max_by_key(|(output, (_, count))| (*count, **output))?.1;
        Some(*most).filter(|(_, count)| *count >= FEWEST_WITNESSES)
    }
}

fn poll<'a>(
    submissions: impl Iterator<Item = &'a SubmissionResult>,
) -> HashMap<&'a TestName, Vote<'a>> {
    let mut votes = HashMap::<_, Vote>::new();
    for test in submissions.flat_map(|submission| &submission.tests) {
        let vote = votes.entry(&test.name).or_default();
        vote.ran += 1;
        vote.passed += usize::from(test.verdict == Verdict::Accepted);
        if let Some(output) = &test.output_hash {
            vote.wrong.entry(output).or_insert((test, 0)).1 += 1;
        }
    }
    votes
}
