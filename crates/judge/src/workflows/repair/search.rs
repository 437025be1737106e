//! The search for one program's repair.

use rookery_class::Program;
use rookery_results::{Repair, SubmissionResult, printable};
use rookery_syntax::repair::{Change, Size, changes};
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};

use super::bench::{Bench, Woven, rewritten};
use super::variations::Variations;
use crate::error::Abort;
use crate::machine::cache::Key;
use crate::problem::TestSet;
use crate::run::{Runner, SuiteRunner};
use crate::workflows::hack::Examiner;

/// How many changes may be judged in full, and fail there.
const MOST_SETBACKS: usize = 6;
/// Lines that are no further apart than this are one place.
const NEAR: usize = 2;
/// A change at another place is a rival if it is at least this likely, beside the first.
const RIVAL: f32 = 0.4;
/// Of a program's files, so many are searched.
const MOST_FILES: usize = 3;
/// What a change that needs a build of its own is worth, beside one that does not.
const UNWOVEN: f32 = 0.3;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Found {
    /// Its place among the program's.
    pub(super) file: usize,
    pub(super) repair: Repair,
    pub(super) sets_a_variable: bool,
}

/// The inputs that a change must survive besides the tests.
pub(super) enum Trial<'a> {
    Generated(Box<Examiner<'a>>),
    Varied(Variations<'a>),
}

impl Trial<'_> {
    /// What was found before there were enough right programs is looked for again.
    pub(super) fn key(&self) -> Key {
        match self {
            Self::Generated(examiner) => examiner.key(),
            Self::Varied(all) => Key::of(&all.have_witnesses()),
        }
    }
}

pub(super) struct Search<'a> {
    test_set: &'a TestSet<'a>,
    program: &'a Program,
    trial: &'a Trial<'a>,
    bench: Bench<'a>,
    setbacks: usize,
    /// Whether its output shows what is wrong, so that a change which mends that is no luck.
    has_a_slip: bool,
}

/// One change to try.
struct Candidate<'c> {
    file: usize,
    /// Its place among its file's.
    at: usize,
    change: &'c Change,
    woven: Option<&'c Woven>,
    likelihood: f32,
    lines: Vec<usize>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        test_set: &'a TestSet<'a>,
        (program, result): (&'a Program, &SubmissionResult),
        trial: &'a Trial<'a>,
    ) -> Result<Self, Abort> {
        Ok(Self {
            test_set,
            program,
            trial,
            bench: Bench::new(test_set, program, result)?,
            setbacks: 0,
            has_a_slip: result.cause.as_ref().is_some_and(|it| it.kind.is_of_layout()),
        })
    }

    /// `right` are the sources of programs that pass. `None` also if unrelated places would do.
    pub(super) fn run(mut self, right: &[&str]) -> Result<Option<Found>, Abort> {
        let (exercise, files) = (&self.test_set.exercise, &self.program.files);
        let (dialect, plan) =
            (exercise.language_of(self.program)?.dialect(), exercise.plan(self.program)?);
        let own = plan
            .sources
            .own
            .iter()
            .map(|&(_, at)| (at, changes(dialect, &files[at].source.text, right)));
        let mut own: Vec<_> = own.filter(|it| !it.1.is_empty()).collect();
        own.sort_by(|a, b| {
            b.1[0].likelihood.total_cmp(&a.1[0].likelihood).then(b.1.len().cmp(&a.1.len()))
        });
        own.truncate(MOST_FILES);
        let mut builds = Vec::new();
        for (file, all) in &mut own {
            // So that a long list of slips does not crowd out the likeliest of the larger changes.
            all.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
            builds.push(self.bench.weave(*file, all)?);
        }
        let mut candidates = Vec::new();
        for (&(file, ref all), woven) in own.iter().zip(&builds) {
            candidates.extend(all.iter().enumerate().map(|(at, change)| {
                let suspicion = woven.as_ref().and_then(|it| it.suspicion(at)).unwrap_or(UNWOVEN);
                let lines = change.lines(&files[file].source.text);
                Candidate {
                    file,
                    at,
                    change,
                    woven: woven.as_ref(),
                    likelihood: change.likelihood * suspicion,
                    lines,
                }
            }));
        }
        candidates.retain(|it| it.likelihood > 0.0);
        candidates.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        // Those that can be paid for, the smallest first.
        let mut builds_left = if builds.iter().any(Option::is_some) { 8 } else { usize::MAX };
        candidates.retain(|it| {
            let is_woven = it.woven.is_some_and(|woven| woven.suspicion(it.at).is_some());
            is_woven || builds_left.checked_sub(1).inspect(|&left| builds_left = left).is_some()
        });
        let affordable = (self.bench.budget.runs() * 2 / 3).min(candidates.len());
        candidates[..affordable].sort_by_key(|it| it.change.size);
        Ok(self.best_of(&candidates)?.map(|it| self.found(it)))
    }

    fn best_of<'c>(
        &mut self,
        candidates: &'c [Candidate<'c>],
    ) -> Result<Option<&'c Candidate<'c>>, Abort> {
        let mut best: Option<&Candidate> = None;
        for candidate in candidates {
            if self.bench.budget.runs() == 0 || self.setbacks >= MOST_SETBACKS {
                break;
            } else if best
                .is_some_and(|it| !candidate.could_rival(it) && !candidate.is_a_part_of(it))
                || !self.mends(candidate)?
            {
                continue;
            } else if best.is_some_and(|it| !candidate.is_a_part_of(it)) {
                return Ok(None);
            }
            best = Some(candidate);
        }
        Ok(best)
    }

    fn mends(&mut self, candidate: &Candidate) -> Result<bool, Abort> {
        let &Candidate { file, at, change, woven, .. } = candidate;
        if !self.bench.passes(woven, file, (at, change))? {
            return Ok(false);
        }
        let text = change.applied_to(&self.program.files[file].source.text);
        let is_right = self.is_right(&rewritten(self.program, file, text));
        self.test_set.exercise.builder.machine.still_wanted()?;
        // One that does not build, or uses what is forbidden, is an error here.
        let is_right = is_right.unwrap_or(false);
        self.setbacks += usize::from(!is_right);
        Ok(is_right)
    }

    /// As a student's work is judged, and then on further inputs.
    fn is_right(&self, program: &Program) -> Result<bool, Abort> {
        let TestSet { exercise, tests, listing, .. } = self.test_set;
        let (limits, plan) = (exercise.limits_for(program), exercise.plan(program)?);
        if exercise.suite.is_some() {
            let runner = SuiteRunner::new(exercise, program, &listing.tests, limits).going_on(true);
            let failure = listing
                .tests
                .iter()
                .map(|unit| runner.try_test(unit))
                .find(|it| !it.as_ref().is_ok_and(|it| it.0.judgement.is_accepted()));
            return failure.transpose().map(|it| it.is_none());
        }
        let Some(executable) = exercise.builder.build_once(&plan)?.0 else { return Ok(false) };
        let runner = Runner::informal(exercise, executable);
        for test in tests {
            if !runner.try_test(test, limits)?.0.judgement.is_accepted() {
                return Ok(false);
            }
        }
        match self.trial {
            Trial::Generated(examiner) => examiner.passes(&runner, limits),
            Trial::Varied(_) if self.has_a_slip => Ok(true),
            Trial::Varied(all) => all.are_mostly_passed(&runner, limits, self.bench.budget.runs()),
        }
    }

    fn found(&self, candidate: &Candidate) -> Found {
        let before = &self.program.files[candidate.file].source.text;
        let after = candidate.change.applied_to(before);
        let diff = TextDiff::from_lines(before, &after);
        let changed = diff.iter_all_changes().filter(|it| it.tag() != ChangeTag::Equal);
        let lines = changed
            .map(|it| format!("{} {}", it.tag(), printable(it.value().trim_end().as_bytes(), 200)));
        let change = Vec::from_iter(lines.take(16)).join("\n");
        let repair =
            Repair { lines: candidate.lines.iter().map(|&it| it as u32).collect(), change };
        Found { file: candidate.file, repair, sets_a_variable: candidate.change.sets_a_variable }
    }
}

impl Candidate<'_> {
    fn could_rival(&self, first: &Self) -> bool {
        let is_near = |line: &usize| first.lines.iter().any(|it| it.abs_diff(*line) <= NEAR);
        let is_elsewhere = self.file != first.file || !self.lines.iter().any(is_near);
        is_elsewhere
            && self.change.size == first.change.size
            && self.likelihood >= RIVAL * first.likelihood
    }

    fn is_a_part_of(&self, first: &Self) -> bool {
        first.change.size == Size::Several
            && self.file == first.file
            && self.lines.len() < first.lines.len()
            && self.lines.iter().all(|line| first.lines.contains(line))
    }
}
