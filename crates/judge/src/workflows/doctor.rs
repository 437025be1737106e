//! `doctor`: trying out each level of isolation, each language and each framework.

use rookery_class::{Blob, Files};
use rookery_course::{Course, Language};
use rookery_results::{Diagnosis, FrameworkStatus, Isolation, LanguageStatus, LevelStatus};
use rookery_sandbox::Secrets;

use crate::error::Error;
use crate::machine::{ISOLATING, Options, prove};
use crate::program::Builder;

/// What this machine can judge, and how safely. It works outside a course too.
pub fn diagnose(course: Option<&Course>, mut options: Options) -> Result<Diagnosis, Error> {
    let status = |level| {
        let fault = prove(level, &options.scratch, &Secrets::default(), &options.cancel).err();
        LevelStatus { level, fault }
    };
    let levels = ISOLATING.map(status);
    let working = levels.iter().filter(|status| status.fault.is_none()).map(|status| status.level);
    let isolation = match options.isolation {
        Some(Isolation::None) => options.isolation,
        asked => working.into_iter().find(|&level| asked.is_none_or(|asked| asked == level)),
    };
    // Self-tests are our own code, so they can be tried even where nothing isolates.
    options.isolation = isolation.or(Some(Isolation::None));
    let cache = options.cache.as_ref().map(|cache| cache.dir().to_owned());
    let builder = Builder::new(course, options)?;

    let mut languages: Vec<&Language> = builder.languages.iter().collect();
    languages.sort_by_key(|language| &language.id);
    let languages = builder.machine.map(&languages, |language| {
        let toolchain = builder.toolchain(language);
        LanguageStatus {
            id: language.id.clone(),
            name: language.name.clone(),
            extensions: language.extensions.clone(),
            version: toolchain.as_ref().ok().map(|toolchain| toolchain.version.clone()),
            fault: toolchain
                .and_then(|toolchain| builder.self_test(toolchain))
                .err()
                .map(|abort| abort.to_string()),
            time_factor: language.time_factor(),
            memory_allowance: language.memory_allowance(),
        }
    });
    let frameworks = builder.machine.map(builder.languages.frameworks(), |language| {
        let name = language.framework.as_ref().map(|it| it.name.clone()).unwrap_or_default();
        let fault = builder
            .harness(language, &brought(course, language))
            .and_then(|it| it.probe(&builder.machine));
        FrameworkStatus {
            id: language.id.clone(),
            name,
            fault: fault.err().map(|it| it.to_string()),
        }
    });
    builder.machine.still_wanted()?;
    Ok(Diagnosis { isolation, levels: levels.to_vec(), languages, frameworks, cache })
}

/// The names of a framework's own files that the course has anywhere.
fn brought(course: Option<&Course>, language: &Language) -> Files {
    let Some((course, framework)) = course.zip(language.framework.as_ref()) else {
        return Files::new();
    };
    let folders =
        ["lib", "include", "problems"].into_iter().filter(|_| !framework.brought.is_empty());
    let paths =
        folders.flat_map(|it| rookery_files::files_under(&course.root().join(it))).flatten();
    let names = paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    names.filter(|name| framework.owns(name)).map(|name| (name, Blob::new(""))).collect()
}
