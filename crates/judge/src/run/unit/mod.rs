//! One process that runs unit tests. Each test is a lap of the sandbox, and so has the limits to itself.

mod judgement;
mod records;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use bytesize::ByteSize;
use rookery_course::FileList;
use rookery_results::{Limits, printable};
use rookery_sandbox::Laps;

pub(super) use self::judgement::Reader;
pub(super) use self::records::{Begun, End, Hearing};
use super::fairness::Fairness;
use crate::error::Abort;
use crate::problem::{Exercise, Unit};
use crate::program::Executable;

/// The further time for each step that is no test: the framework's start, imports, a class's fixture.
const SLACK: Duration = Duration::from_secs(5);
pub(super) const MOST_TESTS: usize = 10_000;
const ALL_RECORDS: ByteSize = ByteSize::mib(256);

/// Runs the `wanted` tests of a part, or all that it has, until they or the process end.
pub(super) fn hear(
    (exercise, executable): (&Exercise<'_>, &Executable),
    is_sample: bool,
    wanted: Option<&[&Unit]>,
    limits: Limits,
    fairness: &Fairness,
) -> Result<Hearing, Abort> {
    let (machine, language) = (&exercise.builder.machine, &executable.toolchain.language);
    let mut job = executable.job(limits);
    // What was built goes on top.
    let built = std::mem::take(&mut job.seeds);
    exercise.furnish(&mut job, Some(language), 0);
    job.seeds.extend(built);
    exercise.suite.iter().for_each(|suite| suite.furnish(&mut job, is_sample));
    let asked = exercise.problem.rules.files.iter().flat_map(FileList::names);
    job.env.push(("ROOKERY_FILES".into(), Vec::from_iter(asked).join(":")));
    let dir = machine.temp_dir()?;
    if let Some(wanted) = wanted {
        let list = dir.path().join("tests");
        fs::write(&list, String::from_iter(wanted.iter().flat_map(|unit| [&unit.id, "\n"])))?;
        job.exchange.given.push((".tests".into(), list));
    }
    // A record counts only with this mark, which a program cannot guess.
    let mark = format!("{:016x}", RandomState::new().hash_one(()));
    let most = 3 * wanted.map_or(MOST_TESTS, <[_]>::len) as u32 + 100;
    job.streams.laps = Some(Laps { mark, most, slack: SLACK });
    job.limits.output = ALL_RECORDS;

    let run = |turn| Ok(Hearing::of(machine.run_in_turn(turn, &job, None)?)?);
    let hearing = fairness.run(limits, run, |hearing| Some(&hearing.last))?;
    if hearing.is_ready {
        return Ok(hearing);
    }
    let said = printable(hearing.last.stderr.trim_ascii(), usize::MAX);
    let why =
        said.lines().next_back().map_or(format!("{:?}", hearing.last.termination), Into::into);
    let framework = language.framework.as_deref().expect("it runs a suite");
    let cure = framework.install.as_ref().map(|cure| format!("; {cure}")).unwrap_or_default();
    Err(Abort::JudgeError(format!("{} does not start ({why}){cure}", framework.name)))
}
