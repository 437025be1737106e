//! Trying a package's input validators. They change no mark, so none may stop an import.

use rookery_course::{Problem, Settings};
use rookery_import::Imported;

use crate::error::Error;
use crate::event::Listener;
use crate::problem::{Authoring, Test, TestSet};
use crate::program::Builder;
use crate::workflows::progress::each_with_progress;

pub(super) fn drop_failing(
    builder: &Builder,
    settings: &Settings,
    imported: &mut Imported,
    listener: Listener<'_>,
) -> Result<(), Error> {
    let mut problem = Problem::load(&imported.dir, &settings.decoder)?;
    for (index, validator) in problem.validators.clone().into_iter().enumerate().rev() {
        problem.validators = vec![validator];
        let test_set = TestSet::new(builder, settings, &problem, &problem.tests()?)?;
        let authoring = Authoring::new(builder, &problem)?;
        let complaint =
            |test: &Test| match authoring.objection(test.case().input, Some(&test.files.name)) {
                Ok(reason) => {
                    reason.map(|why| format!("it calls test {} invalid: {why}", test.files.name))
                }
                Err(abort) => Some(abort.to_string()),
            };
        let complaints =
            each_with_progress(&builder.machine, &test_set.tests, listener, complaint)?;
        if let Some(complaint) = complaints.into_iter().flatten().next() {
            imported.drop_validator(index, &complaint)?;
        }
    }
    Ok(())
}
