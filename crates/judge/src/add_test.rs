//! `add-test`: from an input to a stored test.

use std::fs;

use rookery_course::Problem;

use crate::checker::Case;
use crate::data::Data;
use crate::error::Fault;
use crate::helper::Role;
use crate::oracle::{self, LARGEST_SIZE, Oracle};
use crate::{DiffLine, Error, Judge, TestName};

/// How often in a row the generator may repeat a test before we give up.
const REPEATS: usize = 200;

/// Adds tests to one problem.
pub struct TestMaker<'j> {
    judge: &'j Judge<'j>,
    oracle: Oracle<'j>,
}

/// Where a new test goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement<'a> {
    /// Its name; by default the next free number.
    pub name: Option<&'a str>,
    /// Whether students may see it.
    pub sample: bool,
}

/// What became of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Added {
    /// It is now this test.
    Stored(TestName),
    /// It is this test already, and was not stored again.
    Duplicate(TestName),
    /// It is invalid, or the answer given with it is wrong. Nothing was stored.
    Refused {
        /// The line and the rule that it breaks.
        reason: String,
        /// The reference's answer against the one given.
        diff: Vec<DiffLine>,
    },
}

impl<'j> TestMaker<'j> {
    /// Nothing is built until it is needed.
    pub fn new(judge: &'j Judge<'j>, problem: &'j Problem) -> Result<Self, Error> {
        Ok(Self { judge, oracle: Oracle::new(judge, problem)? })
    }

    /// Validates `input`, gets its answer from the reference or checks the one given against
    /// that, and stores the pair.
    pub fn add(
        &self,
        input: &[u8],
        given: Option<&[u8]>,
        place: Placement<'_>,
    ) -> Result<Added, Error> {
        let added = self.try_add(input, given, place);
        self.judge.still_wanted().and(added)
    }

    fn try_add(
        &self,
        input: &[u8],
        given: Option<&[u8]>,
        place: Placement<'_>,
    ) -> Result<Added, Error> {
        let oracle = &self.oracle;
        if let Some(reason) = oracle.objection(Data::Bytes(input))? {
            return Ok(Added::Refused { reason, diff: Vec::new() });
        }
        let no_answer = || {
            let file = oracle.problem.dir.join("problem.toml");
            Error::Usage(format!(
                "{}: it names no `reference`; add one, or pass `--answer FILE`",
                file.display()
            ))
        };
        let answer = match (&oracle.reference, given) {
            (None, Some(given)) => given.to_vec(),
            (reference, _) => {
                let right =
                    oracle::answer(reference.as_ref().ok_or_else(no_answer)?, Data::Bytes(input))?;
                let case = Case { input: Data::Bytes(input), answer: Data::Output(&right) };
                let checked = given.map(|given| oracle.checker.check(case, Data::Bytes(given)));
                if let Some(mismatch) = checked.transpose()?.flatten() {
                    let reason = format!(
                        "the answer given disagrees with the reference: {}",
                        mismatch.message
                    );
                    return Ok(Added::Refused { reason, diff: mismatch.diff });
                }
                given
                    .map_or_else(|| right.head(u64::MAX), |given| Ok(given.to_vec()))
                    .map_err(Fault::from)?
            }
        };
        store(oracle.problem, input, &answer, place)
    }

    /// Adds `count` new tests from the generator, in sizes that rise to the limits. The same
    /// `seed` on the same tests gives the same new ones.
    pub fn generate(
        &self,
        count: usize,
        seed: u32,
        sample: bool,
        each: &mut dyn FnMut(Added),
    ) -> Result<(), Error> {
        let generator = self.oracle.need(&self.oracle.generator, Role::Generator)?;
        let mut seeds = (0..).map(|step| seed.wrapping_add(step));
        for number in 1..=count {
            let size = (LARGEST_SIZE as usize * number).div_ceil(count) as u32;
            let mut tries = (0..REPEATS as u32).zip(&mut seeds).map(|(repeats, seed)| {
                // A small size may have no new input left, so the size grows with each repeat.
                let input =
                    self.oracle.generate(generator, seed, (size + repeats).min(LARGEST_SIZE));
                self.judge.still_wanted()?;
                self.add(&input?, None, Placement { name: None, sample })
            });
            let new = tries.find(|added| !matches!(added, Ok(Added::Duplicate(_))));
            each(new.ok_or_else(|| {
                generator.fault(format!("made no new input in {REPEATS} tries"))
            })??);
        }
        Ok(())
    }
}

/// Stores the pair, unless the input is a test already.
pub(crate) fn store(
    problem: &Problem,
    input: &[u8],
    answer: &[u8],
    place: Placement<'_>,
) -> Result<Added, Error> {
    let twin = problem.list_tests()?.tests.into_iter().find(|test| {
        fs::metadata(&test.input).is_ok_and(|found| found.len() == input.len() as u64)
            && fs::read(&test.input).is_ok_and(|stored| stored == input)
    });
    Ok(match twin {
        Some(test) => Added::Duplicate(test.name),
        None => Added::Stored(problem.add_test(place.name, place.sample, input, answer)?),
    })
}
