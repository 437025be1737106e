//! `add-test`: from an input to a stored test.

use rookery_course::Problem;
use rookery_results::{Added, Judgement, Verdict};

use crate::error::{Abort, Error};
use crate::machine::Data;
use crate::problem::authoring::LARGEST_SIZE;
use crate::problem::{Authoring, Role};
use crate::run::answer_for;
use crate::workflows::judge::Judge;

/// How often in a row the generator may repeat a test before we give up.
const REPEATS: usize = 200;

/// Adds tests to one problem.
pub struct TestMaker<'j> {
    pub(super) authoring: Authoring<'j>,
}

/// Where a new test goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement<'a> {
    /// Its name; by default the next free number.
    pub name: Option<&'a str>,
    /// Whether students may see it.
    pub sample: bool,
}

/// What to ask of the generator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Generation<'a> {
    pub count: usize,
    pub seed: u32,
    /// The size of each; by default they rise to the limits.
    pub size: Option<u32>,
    /// Arguments that follow the seed, the size and those of `problem.toml`.
    pub args: &'a [String],
    /// Where they go. Several with one name are numbered.
    pub place: Placement<'a>,
}

impl<'j> TestMaker<'j> {
    /// Nothing is built until it is needed.
    pub fn new(judge: &'j Judge<'j>, problem: &'j Problem) -> Result<Self, Error> {
        if problem.rules.suite.is_some() {
            let cure = "its tests are unit tests; write one in a file under tests/secret/ or tests/sample/";
            return Err(problem.error_at("suite", cure).into());
        }
        Ok(Self { authoring: Authoring::new(&judge.builder, problem)? })
    }

    /// Validates `input`, gets its answer from the reference or checks the one given against
    /// that, and stores the pair.
    pub fn add(
        &self,
        input: &[u8],
        given: Option<&[u8]>,
        place: Placement<'_>,
    ) -> Result<Added, Error> {
        let authoring = &self.authoring;
        let problem = authoring.problem;
        let name = problem.name_for_input(place.name, place.sample, input)?;
        if let Some(reason) = authoring.objection(Data::Bytes(input), Some(&name))? {
            return Ok(Added::Refused { reason: reason.to_string(), diff: Vec::new() });
        }
        if given.is_none() && authoring.needs_a_reference() && authoring.reference.is_none() {
            return Err(Error::Usage(format!(
                "{}: it names no `reference`; add one, or pass `--answer FILE`",
                problem.dir.join("problem.toml").display()
            )));
        }
        if let (Some(reference), None, None) =
            (&authoring.reference, given, &problem.rules.interactor)
        {
            let answer = authoring.answer(reference, Data::Bytes(input))?;
            return store(problem, input, Data::Output(&answer), place);
        }
        match answer_for(authoring, Data::Bytes(input), given)? {
            Ok(answer) => store(problem, input, Data::Bytes(&answer), place),
            Err(Judgement { verdict, reason, diff, .. }) => {
                let reason = match problem.rules.interactor {
                    Some(_) if verdict == Verdict::TimeLimitExceeded => {
                        format!(
                            "the reference fails on it: {reason}. The interactor must flush too"
                        )
                    }
                    Some(_) => format!("the reference fails on it: {reason}"),
                    None => format!("the answer given disagrees with the reference: {reason}"),
                };
                Ok(Added::Refused { reason, diff })
            }
        }
    }

    /// Adds new tests from the generator. The same seed on the same tests gives the same new ones.
    pub fn generate(
        &self,
        asked: Generation<'_>,
        each: &mut dyn FnMut(Added),
    ) -> Result<(), Error> {
        let (Generation { count, seed, place, .. }, problem) = (asked, self.authoring.problem);
        let authoring = &self.authoring;
        let generator = authoring.need(&authoring.generator, Role::Generator)?;
        let mut seeds = (0..).map(|step| seed.wrapping_add(step));
        'tests: for number in 1..=count {
            let mut size = (LARGEST_SIZE as usize * number).div_ceil(count) as u32;
            let shared = place.name.filter(|_| count > 1);
            let numbered = shared.map(|it| problem.numbered_name(it, place.sample)).transpose()?;
            let place = Placement { name: numbered.as_deref().or(place.name), ..place };
            for seed in seeds.by_ref().take(REPEATS) {
                let input =
                    authoring.generate(generator, seed, asked.size.unwrap_or(size), asked.args)?;
                let name = problem.name_for_test(place.name, place.sample)?;
                if authoring.objection(Data::Bytes(&input), Some(&name))?.is_some() {
                    // The generator knows nothing of a group's narrower limits.
                    size = (size * 2 / 3).max(1);
                } else if problem.test_with_input(&input)?.is_some() {
                    // A small size may have no new input left, so the size grows with each repeat.
                    size = (size + 1).min(LARGEST_SIZE);
                } else {
                    let added = self.add(&input, None, place)?;
                    // Another grader may have stored it meanwhile.
                    if !matches!(added, Added::Duplicate(_)) {
                        each(added);
                        continue 'tests;
                    }
                }
            }
            let size = asked.size.map(|size| format!(" at size {size}")).unwrap_or_default();
            return Err(generator
                .error(format!("made no new input{size} in {REPEATS} tries"))
                .into());
        }
        Ok(())
    }
}

/// Stores the pair, unless the input is a test already.
pub(crate) fn store(
    problem: &Problem,
    input: &[u8],
    answer: Data<'_>,
    place: Placement<'_>,
) -> Result<Added, Error> {
    let answer = answer.reader().map_err(Abort::from)?;
    Ok(match problem.add_test(place.name, place.sample, input, answer)? {
        Added::Duplicate(twin) if problem.chosen_group().is_some() && !problem.counts(&twin) => {
            let reason = format!(
                "it is test {twin}, which the group lacks; add that to the group's `tests`"
            );
            Added::Refused { reason, diff: Vec::new() }
        }
        added => added,
    })
}
