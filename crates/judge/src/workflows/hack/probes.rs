//! What all the searches on one problem share: its inputs, their answers, and the rules.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::{Arc, Mutex, OnceLock};

use rookery_class::Program;
use rookery_results::{DiffLine, DiffSide, HackReport, TestName, Verdict};

use super::options::HackOptions;
use super::suspect::Suspect;
use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::machine::{Data, lock};
use crate::problem::{Authoring, Case, Role, TestSet};
use crate::program::Builder;
use crate::run::{Runner, TestRun, answer_for};

/// How many bytes of inputs and answers are remembered for the other searches.
const MEMORY: usize = 24 << 20;

pub(super) struct Prober<'j> {
    pub(super) builder: &'j Builder,
    pub(super) test_set: &'j TestSet<'j>,
    pub(super) authoring: Authoring<'j>,
    pub(super) options: HackOptions,
    /// The [`Data::words`] of inputs that must not be shown.
    pub(super) forbidden: HashSet<blake3::Hash>,
    /// What a saved test would be called, if that narrows the inputs.
    pub(super) new_test: Option<TestName>,
    largest_test: u64,
    memo: Mutex<Memo>,
    accepted: OnceLock<Result<Vec<(Program, Runner<'j>)>, Abort>>,
}

/// A valid input and its answer.
pub(super) struct Probe {
    pub(super) input: Vec<u8>,
    pub(super) answer: Vec<u8>,
}

/// How a program failed on a probe.
pub(super) struct Failure {
    pub(super) run: TestRun,
    pub(super) output: Vec<u8>,
}

/// Probes by how they were asked for; `None` for an invalid input.
#[derive(Default)]
struct Memo {
    probes: HashMap<Key, Option<Arc<Probe>>>,
    bytes: usize,
}

impl Failure {
    pub(super) fn verdict(&self) -> Verdict {
        self.run.judgement.verdict
    }
}

impl Probe {
    pub(super) fn case(&self) -> Case<'_> {
        Case { input: Data::Bytes(&self.input), answer: Data::Bytes(&self.answer), command: None }
    }
}

impl<'j> Prober<'j> {
    /// Fails if the problem has no reference or no generator.
    pub(super) fn new(test_set: &'j TestSet<'j>, options: HackOptions) -> Result<Self, Error> {
        let builder = test_set.exercise.builder;
        if let Some(test) = test_set.tests.iter().find(|test| test.command.is_some()) {
            return Err(Error::Usage(format!(
                "{}: this test is a command, and a generator makes only stdin; add tests with \
                 `grader add-test {} -- ARG…`",
                test.files.place().display(),
                test_set.problem.id
            )));
        }
        let authoring = Authoring::new(builder, test_set.problem)?;
        if authoring.needs_a_reference() {
            authoring.need(&authoring.reference, Role::Reference)?;
        }
        let new_test = test_set.problem.name_for_test(None, false);
        let new_test = if options.save {
            Some(new_test?)
        } else {
            new_test.ok().filter(|_| test_set.problem.chosen_group().is_some())
        };
        // Without arguments of a group's own, the validators have nothing more to say.
        let new_test = new_test.filter(|name| test_set.problem.validator_args(name) != [[""; 0]]);
        authoring.need(&authoring.generator, Role::Generator)?;
        let sizes = test_set.tests.iter().flat_map(|test| fs::metadata(test.input()));
        let largest_test = sizes.map(|found| found.len()).max().unwrap_or(0);
        Ok(Self {
            builder,
            test_set,
            authoring,
            options,
            forbidden: HashSet::new(),
            new_test,
            largest_test,
            memo: Mutex::default(),
            accepted: OnceLock::new(),
        })
    }

    /// With nothing in it yet.
    pub(super) fn report(&self) -> HackReport {
        let isolation = self.builder.machine.isolation();
        HackReport { problem: self.test_set.problem.id.clone(), isolation, ..Default::default() }
    }

    pub(super) fn build(&'j self, program: &Program) -> Result<Suspect<'j>, Abort> {
        let runner = Runner::build(&self.authoring.exercise, program)?;
        Ok(Suspect { runner, hash: program.hash(), original: None })
    }

    /// Whether a validator or the problem's own shrinker vouches for a smaller input.
    pub(super) fn can_validate(&self) -> bool {
        self.authoring.shrinker.is_some() || !self.authoring.validators.is_empty()
    }

    /// Why an accepted solution fails on `probe`, if one does. That with this hash is not asked.
    pub(super) fn disagreement(
        &'j self,
        probe: &Probe,
        except: &str,
    ) -> Result<Option<String>, Abort> {
        let exercise = &self.authoring.exercise;
        let build = || {
            let built = exercise.accepted_solutions()?.into_iter().map(|model| {
                let named = |abort: Abort| abort.reword(|why| format!("{}: {why}", model.path));
                Runner::build(exercise, &model).map_err(named).map(|runner| (model, runner))
            });
            built.collect()
        };
        for (model, runner) in self.accepted.get_or_init(build).as_ref().map_err(Abort::clone)? {
            let limits = runner.limits(self.authoring.problem.rules.limits);
            let judgement = runner.try_checked(probe.case(), limits, None)?.0.judgement;
            if !judgement.is_accepted() && model.hash() != except {
                return Ok(Some(format!(
                    "{} gets {} on it: {}",
                    model.path, judgement.verdict, judgement.reason
                )));
            }
        }
        Ok(None)
    }

    /// With no validator, a cut is used only if the accepted solutions agree on it.
    pub(super) fn is_plausible(
        &'j self,
        probe: &Probe,
        suspect: &Suspect<'_>,
    ) -> Result<bool, Abort> {
        Ok(self.can_validate() || self.disagreement(probe, &suspect.hash)?.is_none())
    }

    /// As `probe`. With no validator, an input on which the reference fails is taken for invalid.
    pub(super) fn cut(&self, input: Vec<u8>) -> Result<Option<Arc<Probe>>, Abort> {
        self.builder.machine.still_wanted()?;
        match self.probe(input) {
            Err(Abort::JudgeError(_)) if !self.can_validate() => Ok(None),
            made => made,
        }
    }

    /// The generator's input for this step of the seed's sequence, at this size.
    pub(super) fn generated(&self, step: usize, size: u32) -> Result<Option<Arc<Probe>>, Abort> {
        let key = Key::of_bytes(format!("{} {step} {size}", self.options.seed).as_bytes());
        self.remember(key, || {
            let generator =
                self.authoring.generator.as_ref().expect("a prober is made only with one");
            // 31 bits, which a generator in any language can read as an integer.
            self.answered(self.authoring.generate(generator, key.number() >> 1, size, &[])?)
        })
    }

    /// `None` if the input is invalid.
    pub(super) fn probe(&self, input: Vec<u8>) -> Result<Option<Arc<Probe>>, Abort> {
        self.remember(Key::of(&Key::of_bytes(&input)), || {
            match self.authoring.objection(Data::Bytes(&input), None)? {
                Some(_) => Ok(None),
                None => self.answered(input),
            }
        })
    }

    /// `None` if it does not suit the group that new tests are for.
    fn answered(&self, input: Vec<u8>) -> Result<Option<Probe>, Abort> {
        let data = Data::Bytes(&input);
        if self.new_test.is_some()
            && self.authoring.objection(data, self.new_test.as_ref())?.is_some()
        {
            return Ok(None);
        }
        let answer = answer_for(&self.authoring, data, None)?.map_err(|failure| {
            Abort::JudgeError(format!(
                "the reference fails on an input that was tried: {}",
                failure.reason
            ))
        })?;
        Ok(Some(Probe { input, answer }))
    }

    fn remember(
        &self,
        key: Key,
        make: impl FnOnce() -> Result<Option<Probe>, Abort>,
    ) -> Result<Option<Arc<Probe>>, Abort> {
        if let Some(known) = lock(&self.memo).probes.get(&key) {
            return Ok(known.clone());
        }
        let made = make()?.map(Arc::new);
        let bytes = 150 + made.as_ref().map_or(0, |probe| probe.input.len() + probe.answer.len());
        let mut memo = lock(&self.memo);
        if memo.bytes + bytes <= MEMORY {
            memo.bytes += bytes;
            memo.probes.insert(key, made.clone());
        }
        Ok(made)
    }

    /// How the program fails on `probe`, if it does so in a way that is fair to count.
    pub(super) fn challenge(
        &self,
        suspect: &Suspect<'_>,
        probe: &Probe,
    ) -> Result<Option<Failure>, Abort> {
        if !self.forbidden.is_empty()
            && self.forbidden.contains(&Data::Bytes(&probe.input).words(u64::MAX)?)
        {
            return Ok(None);
        }
        let Some((run, outcome)) =
            suspect.fails(probe.case(), self.authoring.problem.rules.limits)?
        else {
            return Ok(None);
        };
        // A mutant's time is its original's, on the same input.
        let counts = run.judgement.verdict != Verdict::TimeLimitExceeded
            || suspect.original.is_some()
            || probe.input.len() as u64 <= self.largest_test;
        let output = match self.authoring.problem.rules.interactor {
            None => outcome.stdout.head(16 << 10)?,
            Some(_) => as_text(&run.judgement.diff).into_bytes(),
        };
        Ok(counts.then_some(Failure { run, output }))
    }
}

/// A transcript, with a mark where lines are left out.
fn as_text(lines: &[DiffLine]) -> String {
    let (mut text, mut next) = (String::new(), 1);
    for DiffLine { side, line, text: said } in lines {
        let gap = if *line > next { "      …\n" } else { "" };
        let side = if *side == DiffSide::Program { "program" } else { "judge" };
        text += &format!("{gap}{side:>7}: {said}\n");
        next = line + 1;
    }
    text
}
