//! Running one failing submission again, to learn why it fails.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_course::{Instrumented, Pattern};
use rookery_results::{CauseKind, Limits, SubmissionResult, Verdict};

use super::reading::{self, Clue};
use crate::error::Abort;
use crate::machine::Data;
use crate::machine::cache::Key;
use crate::problem::{Case, Test};
use crate::program::{BuildPlan, Builder, Profile};
use crate::run::{Runner, TestRun, output_hash};
use crate::schedule::Request;

/// An endless loop that has a cause shows it at once, so one is not waited for.
const SHORT_RUN: Duration = Duration::from_millis(400);
/// What a loop that reads may be waiting for.
const MORE_INPUT: &[u8] = b"\n0\n-1 \" . x\n";
const LARGEST_RELAID: usize = 64 << 10;
const LARGEST_COPIED_INPUT: usize = 16 << 20;

/// One submission, and the test that decided it.
pub(super) struct Inquiry<'a> {
    request: &'a Request<'a>,
    pub(super) plan: BuildPlan,
    test: &'a Test,
    verdict: Verdict,
    output_hash: Option<Arc<String>>,
    limits: Limits,
    key: Key,
    /// What is known without a run.
    known: Option<Option<Clue>>,
}

pub(super) struct Finding {
    pub(super) clue: Option<Clue>,
    /// Whether the language has checks that do not work here.
    pub(super) lacked_checks: bool,
}

impl<'a> Inquiry<'a> {
    /// `None` if there is nothing to be learnt.
    pub(super) fn new(request: &'a Request<'a>, result: &SubmissionResult) -> Option<Self> {
        let (test_set, exercise) = (request.test_set, &request.test_set.exercise);
        let failed = result.deciding_test().filter(|_| result.verdict != Verdict::JudgeError)?;
        let at = test_set.tests.iter().position(|test| test.files.name == failed.name)?;
        let plan = match &test_set.tests[at].unit {
            Some(_) if failed.verdict == Verdict::CompileError => return None,
            Some(unit) => exercise.plan_with(request.program, &unit.least_part()).ok()?,
            None => exercise.plan(request.program).ok()?,
        };
        let key = Key::of(&(
            "cause",
            test_set.verdict_keys(request.program)[at],
            exercise.build_key(),
            failed.verdict,
        ));
        let mut inquiry = Self {
            request,
            known: plan.journal(&exercise.builder.machine).get(key),
            plan,
            test: &test_set.tests[at],
            verdict: failed.verdict,
            output_hash: failed.output_hash.clone(),
            limits: result.limits,
            key,
        };
        if inquiry.known.is_none() && inquiry.never_prints() {
            inquiry.known = Some(Some(Clue::bare(CauseKind::NeverPrints)));
        }
        let has_a_lead = inquiry.has_crashed()
            || inquiry.checks().is_some()
            || inquiry.may_wait_for_a_newline()
            || inquiry.has_a_plain_input();
        has_a_lead.then_some(inquiry)
    }

    /// Counts its build towards a precompiled header.
    pub(super) fn announce(&self) {
        if let Some(profile) = self.known.is_none().then(|| self.profile()).flatten() {
            self.builder().speedups.announce(&self.plan.with(profile));
        }
    }

    pub(super) fn finding(&self) -> Result<Finding, Abort> {
        if let Some(clue) = self.known.clone() {
            return Ok(Finding { clue, lacked_checks: false });
        }
        let (builder, journal) = (self.builder(), self.plan.journal(&self.builder().machine));
        let checked =
            self.profile().map(|it| builder.build_once(&self.plan.with(it))).transpose()?;
        let (clue, is_whole) = match (checked, self.checks()) {
            (Some((Some(executable), said)), Some(checks)) => {
                let runner = Runner::informal(&self.request.test_set.exercise, executable);
                (self.with_checks(&runner, checks, &said)?, true)
            }
            (_, checks) => (self.as_judged()?, checks.is_none()),
        };
        let clue = match clue {
            Some(it) if !may_follow_from_a_misreading(it.kind) => Some(it),
            clue if self.expects_other_lines()? => Some(Clue {
                kind: CauseKind::InputLines,
                ..clue.unwrap_or(Clue::bare(CauseKind::InputLines))
            }),
            None if self.reads_on_at_the_end()? => Some(Clue::bare(CauseKind::EndOfInput)),
            clue => clue,
        };
        if is_whole && self.test.watched.changed().is_none() {
            builder.machine.still_wanted()?;
            journal.put(self.key, &clue);
        }
        Ok(Finding { clue, lacked_checks: self.checks().is_some() && self.profile().is_none() })
    }

    fn builder(&self) -> &'a Builder {
        self.request.test_set.exercise.builder
    }

    fn has_crashed(&self) -> bool {
        self.verdict == Verdict::RuntimeError
    }

    fn never_ended(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimitExceeded | Verdict::OutputLimitExceeded)
    }

    /// Whether it printed nothing, and neither its own code nor the provided code has a way to.
    fn never_prints(&self) -> bool {
        let nothing = output_hash(Data::Bytes(b""), Verdict::WrongAnswer);
        let is_lacking =
            |sign: &Pattern| !self.plan.sources.files.values().any(|it| sign.is_in(it.text()));
        nothing.is_ok_and(|it| self.output_hash == Some(it))
            && self.has_a_plain_input()
            && self.plan.language().prints.as_ref().is_some_and(is_lacking)
    }

    fn may_wait_for_a_newline(&self) -> bool {
        let size = self.test.case().input.size();
        self.test.lacks_last_newline()
            && size <= LARGEST_COPIED_INPUT as u64
            && self.request.test_set.problem.rules.interactor.is_none()
    }

    fn checks(&self) -> Option<&Instrumented> {
        let checks = self.plan.language().instrumented.as_ref()?;
        (self.has_crashed() || !checks.crashes_only).then_some(checks)
    }

    fn profile(&self) -> Option<Profile> {
        self.checks().and_then(|_| self.builder().checks(&self.plan.toolchain))
    }

    /// With the program as it was judged.
    fn as_judged(&self) -> Result<Option<Clue>, Abort> {
        let Some(runner) = self.runner(self.has_crashed() || self.may_wait_for_a_newline())? else {
            return Ok(None);
        };
        let (again, crash) = self.run(&runner, self.test.case(), self.limits)?;
        let waits =
            !again.judgement.is_accepted() && self.waits_for_a_newline(&runner, self.limits)?;
        Ok(if waits { Some(Clue::bare(CauseKind::LastNewline)) } else { crash })
    }

    /// `said` is what the compiler said.
    fn with_checks(
        &self,
        runner: &Runner<'_>,
        checks: &Instrumented,
        said: &str,
    ) -> Result<Option<Clue>, Abort> {
        let time =
            if self.never_ended() { SHORT_RUN.min(self.limits.time) } else { self.limits.time * 3 };
        // The checks need memory of their own, and larger frames.
        let memory = ByteSize((self.limits.memory.as_u64() * 3).max(192 << 20));
        let limits = Limits { time, memory, ..self.limits };
        let (again, crash) = self.run(runner, self.test.case(), limits)?;
        if !again.judgement.is_accepted() && self.waits_for_a_newline(runner, limits)? {
            return Ok(Some(Clue::bare(CauseKind::LastNewline)));
        }
        // The checks may stop, at a lesser fault, a program that as judged only waits for a newline.
        let judged = if crash.is_some() && self.never_ended() { self.as_judged()? } else { None };
        if judged.is_some() {
            return Ok(judged);
        }
        let has_changed = crash.is_none() && self.has_changed(&again, checks);
        let unset = |sign: &Option<Pattern>| {
            reading::warnings_like(sign.as_ref()?, CauseKind::UnsetValue, said).next()
        };
        let has_ended = matches!(self.verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        let crash = crash.filter(|clue| match clue.kind {
            // A program that ended by itself did not recurse too deeply, whatever it does with checks.
            CauseKind::Recursion => !has_ended,
            // The checks make frames larger.
            CauseKind::LargeArray => !has_ended && !self.never_ended(),
            // Any counter overflows in a loop that is endless for another reason.
            CauseKind::Overflow => !self.never_ended(),
            // The zero may be one that the checks gave to an unset variable.
            CauseKind::DivisionByZero => unset(&checks.unset).is_none(),
            _ => true,
        });
        let shown_by_zeroing =
            || unset(&checks.perhaps_unset).unwrap_or(Clue::bare(CauseKind::UnsetValue));
        // A warning may be of code that never ran, so it outranks a crash only on the crash's line.
        // Nor does a faulty comparison say much of a program that never ends.
        let is_a_comparison =
            |kind| matches!(kind, CauseKind::ChainedComparison | CauseKind::StringComparison);
        let warning = reading::warnings(&checks.warnings, said)
            .filter(|warning| !(self.never_ended() && is_a_comparison(warning.kind)))
            .find(|warning| crash.as_ref().is_none_or(|crash| warning.shares_a_line_with(crash)));
        Ok(warning
            .or(crash)
            .or_else(|| unset(&checks.unset))
            .or_else(|| has_changed.then(shown_by_zeroing)))
    }

    /// Whether it does something else once every variable starts at zero.
    fn has_changed(&self, again: &TestRun, checks: &Instrumented) -> bool {
        let mut texts = self.request.program.texts();
        let is_random =
            texts.any(|text| checks.chance.as_ref().is_some_and(|sign| sign.is_in(text)));
        let has_ended = again.judgement.is_accepted() || again.output_hash.is_some();
        // With more memory, or less to optimise, a program may end that is only too large or slow.
        let was_short =
            matches!(self.verdict, Verdict::MemoryLimitExceeded | Verdict::TimeLimitExceeded);
        let is_zeroing = checks.zeroing.is_some()
            && self.profile() == Some(Profile::Instrumented { is_zeroing: true });
        let is_different = again.judgement.is_accepted() || again.output_hash != self.output_hash;
        is_zeroing && has_ended && is_different && !is_random && !was_short
    }

    /// Whether it passes, or at least ends as it should, once the input has its last newline.
    fn waits_for_a_newline(&self, runner: &Runner<'_>, limits: Limits) -> Result<bool, Abort> {
        if !self.may_wait_for_a_newline() {
            return Ok(false);
        }
        let input = [self.test.case().input.head(LARGEST_COPIED_INPUT)?, b"\n".to_vec()].concat();
        let (run, _) =
            self.run(runner, Case { input: Data::Bytes(&input), ..self.test.case() }, limits)?;
        Ok(run.judgement.is_accepted() || (self.never_ended() && run.output_hash.is_some()))
    }

    fn has_a_plain_input(&self) -> bool {
        self.test.unit.is_none()
            && self.request.test_set.problem.rules.interactor.is_none()
            && self.test.case().input.size() <= LARGEST_RELAID as u64
    }

    /// The input's words, each on its own line and all on one, where that is not how they stand.
    fn other_layouts(&self) -> Vec<Vec<u8>> {
        if !self.has_a_plain_input() || self.never_ended() {
            return Vec::new();
        }
        let text = self.test.case().input.head(LARGEST_RELAID).unwrap_or_default();
        let words: Vec<_> =
            text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).collect();
        let layouts = [b'\n', b' '].map(|between| [words.join(&between), b"\n".into()].concat());
        layouts
            .into_iter()
            .filter(|it| words.len() > 1 && it.trim_ascii() != text.trim_ascii())
            .collect()
    }

    /// For the program as it was judged, if that `is_needed`.
    fn runner(&self, is_needed: bool) -> Result<Option<Runner<'a>>, Abort> {
        let built = is_needed.then(|| self.builder().executable(&self.plan)).transpose()?;
        Ok(built
            .and_then(Result::ok)
            .map(|it| Runner::informal(&self.request.test_set.exercise, it)))
    }

    /// Whether a program that never ended does so at once when more input follows.
    fn reads_on_at_the_end(&self) -> Result<bool, Abort> {
        let Some(runner) = self.runner(self.never_ended() && self.has_a_plain_input())? else {
            return Ok(false);
        };
        let input = [self.test.case().input.head(LARGEST_RELAID)?, MORE_INPUT.repeat(8)].concat();
        let limits = Limits { time: SHORT_RUN.min(self.limits.time / 4), ..self.limits };
        let (run, _) =
            runner.try_case(Case { input: Data::Bytes(&input), ..self.test.case() }, limits)?;
        Ok(run.judgement.is_accepted() || run.output_hash.is_some())
    }

    fn expects_other_lines(&self) -> Result<bool, Abort> {
        let layouts = self.other_layouts();
        let Some(runner) = self.runner(!layouts.is_empty())? else { return Ok(false) };
        let limits = Limits { time: SHORT_RUN.min(self.limits.time), ..self.limits };
        let passes =
            |case| Ok::<_, Abort>(runner.try_case(case, limits)?.0.judgement.is_accepted());
        for input in &layouts {
            // One that passes by chance would do so on the input as it is, too.
            if passes(Case { input: Data::Bytes(input), ..self.test.case() })? {
                return Ok(!passes(self.test.case())?);
            }
        }
        Ok(false)
    }

    fn run(
        &self,
        runner: &Runner<'_>,
        case: Case<'_>,
        limits: Limits,
    ) -> Result<(TestRun, Option<Clue>), Abort> {
        let (run, outcome) = match self.test.unit {
            Some(_) => runner.try_once(self.test, limits)?,
            None => runner.try_case(case, limits)?,
        };
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        let has_crashed = run.judgement.verdict == Verdict::RuntimeError;
        let crash = has_crashed.then(|| reading::crash(self.plan.language(), &stderr));
        Ok((run, crash.flatten()))
    }
}

/// These are how a program ends that finds other values on a line than it expects.
fn may_follow_from_a_misreading(kind: CauseKind) -> bool {
    use CauseKind::*;
    matches!(kind, BadValue | EndOfInput | OutOfBounds | NullPointer | UncaughtError)
}
