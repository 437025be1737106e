//! Making the tests that a package has only the recipe for.

use std::fs;

use bytesize::ByteSize;
use rookery_course::{NamedProgram, Problem, ProgramSource};
use rookery_import::Order;

use super::fitness::{accepted, lacks_its_toolchain};
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::machine::Data;
use crate::problem::{Authoring, Exercise, OwnProgram, Role};
use crate::program::Builder;
use crate::run::answer_for;
use crate::workflows::progress::each_with_progress;

/// For a generator that writes all of its tests in one run.
const ROOM: ByteSize = ByteSize::gib(1);

pub(super) fn make(
    builder: &Builder,
    problem: &Problem,
    orders: &[Order],
    listener: Listener<'_>,
) -> Result<(), Error> {
    let (mut runs, mut programs): (Vec<&NamedProgram>, Vec<NamedProgram>) = Default::default();
    for generator in orders.iter().filter_map(|order| order.generator.as_ref()) {
        let bare = NamedProgram { args: Vec::new(), ..generator.clone() };
        programs.extend((!programs.contains(&bare)).then_some(bare));
        runs.extend((!runs.contains(&generator)).then_some(generator));
    }
    let generators =
        programs.iter().map(|it| OwnProgram::new(builder, problem, Role::Generator, it));
    let generators = generators.collect::<Result<Vec<_>, _>>()?;
    let generate = |run: &&NamedProgram| {
        let own = generators.iter().find(|it| it.program.source == run.source);
        let orders = orders.iter().filter(|order| order.generator.as_ref() == Some(run));
        generate(builder, own.expect("each has been built"), &run.args, &orders.collect::<Vec<_>>())
    };
    each_with_progress(&builder.machine, &runs, listener, generate)?
        .into_iter()
        .collect::<Result<(), _>>()?;

    let problem = with_a_reference_that_runs(builder, problem)?;
    let authoring = Authoring::new(builder, &problem)?;
    let unanswered: Vec<_> = orders.iter().filter(|order| order.generator.is_none()).collect();
    let answer = |order: &&Order| {
        let failed = |why: String| format!("test {}: {why}", order.name);
        let answer = answer_for(&authoring, Data::File(&order.input), None)
            .map_err(|abort| abort.reword(failed))?;
        let answer = answer.map_err(|it| {
            Abort::JudgeError(failed(format!("the main solution fails: {}", it.reason)))
        })?;
        Ok(order.answer.iter().try_for_each(|path| fs::write(path, &answer))?)
    };
    Ok(each_with_progress(&builder.machine, &unanswered, listener, answer)?
        .into_iter()
        .collect::<Result<(), Abort>>()?)
}

/// Any accepted solution can make the answers, if the main one's toolchain is missing.
fn with_a_reference_that_runs(builder: &Builder, problem: &Problem) -> Result<Problem, Error> {
    let (exercise, mut changed) = (Exercise::new(builder, problem)?, problem.clone());
    if let Some(NamedProgram { source: ProgramSource::File(main), .. }) = &mut changed.reference
        && lacks_its_toolchain(&exercise, main)
        && let Some(other) =
            accepted(problem)?.into_iter().find(|path| !lacks_its_toolchain(&exercise, path))
    {
        *main = other;
    }
    Ok(changed)
}

/// One run of a generator, and the tests that come of it.
fn generate(
    builder: &Builder,
    generator: &OwnProgram<'_>,
    args: &[String],
    orders: &[&Order],
) -> Result<(), Abort> {
    let dir = builder.machine.temp_dir()?;
    let (mut job, left) = (generator.job(&[])?, dir.path().join("left"));
    job.command.extend_from_slice(args);
    if orders.iter().any(|order| order.input_file.is_some() || order.answer_file.is_some()) {
        (job.keep, job.limits.disk) = (Some(left.clone()), ROOM);
        job.limits.cpu *= orders.len() as u32;
        job.limits.wall *= orders.len() as u32;
    }
    let outcome = generator
        .output_of(&job, None)
        .map_err(|abort| abort.reword(|why| format!("test {}: {why}", orders[0].name)))?;
    // The package chooses the name, so it must not lead out of the folder.
    let fetch = |name: &String, to| match Some(left.join(name))
        .filter(|it| !name.contains('/') && it.is_file())
    {
        Some(file) => Ok(Data::File(&file).save(to)?),
        None => Err(generator.error(format!("wrote no file `{name}`"))),
    };
    for order in orders {
        match &order.input_file {
            Some(name) => fetch(name, &order.input)?,
            None => Data::Output(&outcome.stdout).save(&order.input)?,
        }
        order.answer_file.iter().zip(&order.answer).try_for_each(|(name, to)| fetch(name, to))?;
    }
    Ok(())
}
