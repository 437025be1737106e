//! One process that runs unit tests. Each test is a lap of the sandbox, and so has the limits to itself.

mod judgement;
mod records;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use bytesize::ByteSize;
use rookery_course::FileList;
use rookery_results::{Limits, printable};
use rookery_sandbox::{Job, Laps};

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

/// The secret tests to which a process may go on from the samples, with their build.
pub(super) struct Sequel<'a> {
    pub(super) executable: &'a Executable,
    pub(super) wanted: &'a [&'a Unit],
}

/// Runs the `wanted` tests of a part, or all that it has, until they or the process end.
pub(super) fn hear(
    (exercise, executable): (&Exercise<'_>, &Executable),
    (is_sample, wanted, sequel): (bool, Option<&[&Unit]>, Option<Sequel<'_>>),
    limits: Limits,
    fairness: &Fairness,
) -> Result<Hearing, Abort> {
    let (machine, language) = (&exercise.builder.machine, &executable.toolchain.language);
    let mut job = furnished(exercise, executable, is_sample, limits);
    let asked = exercise.problem.rules.files.iter().flat_map(FileList::names);
    job.env.push(("ROOKERY_FILES".into(), Vec::from_iter(asked).join(":")));
    let (dir, ids) = (machine.temp_dir()?, |units: &[&Unit]| {
        String::from_iter(units.iter().flat_map(|it| [&it.id, "\n"]))
    });
    if let Some(wanted) = wanted {
        fs::write(dir.path().join(".tests"), ids(wanted))?;
        job.exchange.given.push((".tests".into(), dir.path().join(".tests")));
    }
    let (mut count, mut later) = (wanted.map_or(MOST_TESTS, <[_]>::len), Vec::new());
    if let Some(Sequel { executable, wanted }) = sequel {
        let next = furnished(exercise, executable, false, limits);
        let files = wanted[0].part.files.join("\t");
        fs::write(dir.path().join("rookery-next"), format!("{files}\n{}", ids(wanted)))?;
        later.extend(next.seeds.into_iter().map(|it| it.0).chain([dir.path().to_owned()]));
        job.env.push(("ROOKERY_NEXT".into(), String::new()));
        (job.limits.disk, count) = (job.limits.disk.max(next.limits.disk), count + wanted.len());
    }
    // A record counts only with this mark, which a program cannot guess.
    let mark = format!("{:016x}", RandomState::new().hash_one(()));
    job.streams.laps = Some(Laps { mark, most: 3 * count as u32 + 100, slack: SLACK, later });
    job.limits.output = ALL_RECORDS;

    let run = |turn| Ok(Hearing::of(machine.run_in_turn(turn, &job, None)?)?);
    let hearing = fairness.run(limits, run, |it| Some(&it.next.as_deref().unwrap_or(it).last))?;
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

fn furnished(
    exercise: &Exercise<'_>,
    executable: &Executable,
    is_sample: bool,
    limits: Limits,
) -> Job {
    let mut job = executable.job(limits);
    // What was built goes on top.
    let built = std::mem::take(&mut job.seeds);
    exercise.furnish(&mut job, Some(&executable.toolchain.language), 0);
    job.seeds.extend(built);
    exercise.suite.iter().for_each(|suite| suite.furnish(&mut job, is_sample));
    job
}
