//! `doctor`: trying out each level of isolation and each language.

use rookery_course::{Course, Language};
use rookery_results::{Diagnosis, Isolation, LanguageStatus, LevelStatus};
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
    builder.machine.still_wanted()?;
    Ok(Diagnosis { isolation, levels: levels.to_vec(), languages, cache })
}
