//! Trying a package's input validators. They change no mark, so none may stop an import.

use rookery_course::Problem;
use rookery_import::Imported;

use crate::error::Error;
use crate::event::Listener;
use crate::problem::{Authoring, Test, TestSet};
use crate::workflows::judge::Judge;
use crate::workflows::progress::each_with_progress;

pub(super) fn drop_failing(
    Judge { course, builder, .. }: &Judge,
    imported: &mut Imported,
    listener: Listener<'_>,
) -> Result<(), Error> {
    let mut problem = Problem::load(&imported.dir, &course.settings().decoder)?;
    for (index, validator) in problem.validators.clone().into_iter().enumerate().rev() {
        problem.validators = vec![validator];
        let test_set = TestSet::new(builder, course.settings(), &problem, &problem.tests()?)?;
        let authoring = Authoring::new(builder, &problem)?;
        let complaint = |test: &Test| {
            let name = &test.files.name;
            match authoring.objection(test.case().input, Some(name)) {
                Ok(reason) => reason.map(|why| format!("it calls test {name} invalid: {why}")),
                Err(abort) => Some(abort.to_string()),
            }
        };
        let complaints =
            each_with_progress(&builder.machine, &test_set.tests, listener, complaint)?;
        if let Some(complaint) = complaints.into_iter().flatten().next() {
            imported.drop_validator(index, &complaint)?;
        }
    }
    Ok(())
}
