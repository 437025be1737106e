//! The files that a new test's arguments name.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use rookery_course::TestFile;

/// The arguments as the test has them, and the files that go into its working folder.
///
/// A program sees only that folder, so a file that lies outside the working directory goes by its
/// own name. The value of an `--option=FILE` counts too.
pub(crate) fn gather(words: &[String]) -> anyhow::Result<(Vec<String>, Vec<TestFile>)> {
    let (mut args, mut files) = (Vec::new(), BTreeMap::<PathBuf, PathBuf>::new());
    for word in words {
        let value = word.find('=').filter(|_| word.starts_with('-')).map_or(0, |at| at + 1);
        let (option, path) = (&word[..value], Path::new(&word[value..]));
        if !path.is_file() {
            args.push(word.clone());
            continue;
        }
        let parts = path.components().filter(|part| *part != Component::CurDir);
        let is_inside = parts.clone().all(|part| matches!(part, Component::Normal(_)));
        let name: PathBuf =
            if is_inside { parts.collect() } else { path.file_name().unwrap_or_default().into() };
        args.push(if is_inside { word.clone() } else { format!("{option}{}", name.display()) });
        let real = path.canonicalize().with_context(|| format!("{word}: cannot read it"))?;
        let first = files.entry(name).or_insert(real.clone());
        ensure!(*first == real, "{word}: another file of the test has its name; rename one");
    }
    Ok((args, files.into_iter().map(|(name, path)| (name.display().to_string(), path)).collect()))
}
