//! The keys that go with `suite`, and those that do not.

use rookery_files::Error;

use super::schema::{Compare, ProblemKeys};
use crate::TomlFile;

pub(super) fn check(file: &TomlFile, keys: &ProblemKeys) -> Result<(), Error> {
    if keys.suite.is_none() {
        return Ok(());
    }
    let idle = [
        ("compare", !matches!(keys.compare, None | Some(Compare::Poj))),
        ("checker", keys.checker.is_some()),
        ("interactor", keys.interactor.is_some()),
        ("validator", keys.validator.is_some()),
        ("generator", keys.generator.is_some()),
        ("shrinker", keys.shrinker.is_some()),
        ("input_file", keys.input_file.is_some()),
        ("output_file", keys.output_file.is_some()),
        ("prompts", keys.prompts),
        ("build", keys.build.is_some()),
        ("run", keys.run.is_some()),
    ];
    if let Some((key, _)) = idle.into_iter().find(|(_, is_set)| *is_set) {
        let why = "a suite's framework builds, runs and judges the tests; drop this key or `suite`";
        return Err(file.error_at(key, why));
    }
    let cure = "say what students hand in too, as in `files = [\"stack.py\"]`";
    keys.files.as_ref().map(drop).ok_or_else(|| file.error_at("suite", cure))
}
