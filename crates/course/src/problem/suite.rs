//! The files of a problem whose tests are unit tests.

use std::path::{Path, PathBuf};

use rookery_files::{Error, base, files_under};

use super::Problem;
use crate::names::nearest;
use crate::{Language, Languages};

/// In a kit, which has no solution to ask: the list of the samples, under `tests/`.
pub const KIT_LISTING: &str = "listing.json";

/// The runner of doctest knows a file by this first line.
const OUTLINE: &str = "# These examples call the student's module of this name.\n";

/// A file under `tests/`.
#[derive(Clone, Debug)]
pub struct SuiteFile {
    /// Its path beside the student's files, which is that from `tests/sample/` or `tests/secret/`.
    pub name: String,
    /// Its path from `tests/`.
    pub label: String,
    pub is_sample: bool,
    pub path: PathBuf,
}

#[derive(Debug, Default)]
pub struct SuiteFiles {
    /// The samples' come first.
    pub files: Vec<SuiteFile>,
    /// The framework's own files that the course has, each with its path beside the student's.
    pub brought: Vec<(String, PathBuf)>,
}

impl Problem {
    /// If it has a `suite`: the language as that builds and runs it.
    pub fn framework<'l>(&self, all: &'l Languages) -> Result<Option<&'l Language>, Error> {
        let Some(id) = &self.rules.suite else { return Ok(None) };
        let ids = || all.frameworks().iter().map(|it| it.id.as_str());
        let Some(found) = all.frameworks().iter().find(|it| it.id == *id) else {
            let cure = match nearest(id, ids()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("use one of: {}", Vec::from_iter(ids()).join(", ")),
            };
            return Err(self.error_at("suite", format!("there is no framework `{id}`; {cure}")));
        };
        let is_taken = |id: &String| {
            all.named(id)
                .is_some_and(|it| found.extensions.contains(&it.extensions[0]) && !it.on_request)
        };
        if !self.rules.languages.iter().all(is_taken) {
            let why = format!("{id} is for {}; drop this key", found.name);
            return Err(self.error_at("languages", why));
        }
        Ok(Some(found))
    }

    /// A file of its suite as programs get it. Where that has the name of a student's module, as for
    /// doctest, it may well be the solution, so only its docstrings are kept.
    pub fn read_suite_file(&self, file: &SuiteFile, language: &Language) -> Result<Vec<u8>, Error> {
        let bytes = self.read_as_given(&file.path, language.is_code(&file.name))?;
        let has_suffix = language.framework.as_ref().is_some_and(|it| !it.suffix.is_empty());
        let text = String::from_utf8_lossy(&bytes);
        if !has_suffix || !file.name.ends_with(".py") || !language.has_tests(&file.name, &text) {
            return Ok(bytes);
        }
        let is_asked_for =
            self.rules.files.as_ref().is_some_and(|it| it.name_for(&file.name).is_some());
        let own = [self.files_in("solutions")?, self.files_in("starter")?].concat();
        match is_asked_for || own.iter().any(|(name, _)| base(name) == base(&file.name)) {
            true => Ok(format!("{OUTLINE}{}", rookery_syntax::docstrings_only(&text)).into_bytes()),
            false => Ok(bytes),
        }
    }

    /// `language` is its [framework](Self::framework), and `course` the course's folder.
    pub fn suite_files(
        &self,
        language: &Language,
        languages: &Languages,
        course: &Path,
    ) -> Result<SuiteFiles, Error> {
        let Some(framework) = &language.framework else { return Ok(SuiteFiles::default()) };
        let mut found = SuiteFiles::default();
        let has_examples = |name: &str, path: &Path| {
            let text = || self.decoder.read_own_text(path).unwrap_or_default();
            !framework.suffix.is_empty() && language.has_tests(name, &text())
        };
        for (label, path) in self.files_in("tests")?.into_iter().filter(|it| it.0 != KIT_LISTING) {
            let sample = label.strip_prefix("sample/");
            let name = sample.or(label.strip_prefix("secret/")).unwrap_or(&label).to_owned();
            let asked = self.rules.files.as_ref().and_then(|list| list.name_for(&name));
            if framework.owns(&name) {
                found.brought.push((name, path));
            } else if let Some(asked) = asked.filter(|_| !has_examples(&name, &path)) {
                return Err(Error::new(
                    &path,
                    format!(
                        "students hand in {asked}, and this would be judged in its place; move it to \
                     solutions/accepted/ or starter/"
                    ),
                ));
            } else {
                found.files.push(SuiteFile { name, is_sample: sample.is_some(), label, path });
            }
        }
        found.files.sort_by_key(|file| !file.is_sample);
        let provided = self.provided(languages)?.into_iter().map(|it| (it.name, it.path));
        let mut shared = Vec::new();
        for folder in ["lib", "include"].into_iter().filter(|_| !framework.brought.is_empty()) {
            let named = |path: PathBuf| (base(&path.to_string_lossy()).to_owned(), path);
            shared.extend(files_under(&course.join(folder))?.into_iter().map(named));
        }
        found.brought.extend(provided.chain(shared).filter(|(name, _)| framework.owns(name)));
        Ok(found)
    }
}
