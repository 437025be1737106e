//! The files under `provided/`: which language each is for, and whether students may see it.

use std::fs;
use std::path::PathBuf;

use rookery_files::Error;

use super::Problem;
use crate::Languages;

/// One of the teacher's files that are laid beside a student's.
#[derive(Clone, Debug)]
pub struct ProvidedFile {
    /// Its path in the program.
    pub name: String,
    /// The ID of the language whose folder it lies in.
    pub language: Option<String>,
    /// Whether it lies in a folder `secret`.
    pub is_secret: bool,
    pub path: PathBuf,
}

impl Problem {
    pub fn provided(&self, languages: &Languages) -> Result<Vec<ProvidedFile>, Error> {
        let read = |(name, path): (String, _)| {
            let (name, is_secret) = laid_as(&name);
            let own = name.split_once('/').map(|(folder, rest)| (folder.to_lowercase(), rest));
            let own = own.filter(|(folder, _)| languages.named(folder).is_some());
            let (language, name) = own.map_or((None, &*name), |(id, rest)| (Some(id), rest));
            ProvidedFile { name: name.to_owned(), language, is_secret, path }
        };
        Ok(self.files_in("provided")?.into_iter().map(read).collect())
    }

    /// A provided file replaces the student's, so one that they must write would never be judged.
    /// Their makefile is not the work, and may be replaced.
    pub fn refuse_clash(&self, provided: &[ProvidedFile]) -> Result<(), Error> {
        let recipe = self.rules.recipe();
        let is_product = |file: &&ProvidedFile| {
            recipe.as_ref().is_some_and(|it| it.product() == Some(&file.name))
                && fs::read(&file.path).is_ok_and(|bytes| bytes.starts_with(b"\x7fELF"))
        };
        if let Some(file) = provided.iter().find(is_product) {
            let why = "this built program would be run in place of every student's; delete it";
            return Err(Error::new(&file.path, why));
        }
        let asked = |file: &ProvidedFile| {
            let name = self.rules.files.as_ref()?.name_for(&file.name)?;
            recipe.as_ref().is_none_or(|it| !it.is_script(name)).then_some(name)
        };
        let Some((file, name)) = provided.iter().find_map(|file| Some((file, asked(file)?))) else {
            return Ok(());
        };
        let path = file.path.strip_prefix(&self.dir).unwrap_or(&file.path).display();
        Err(self.error_at("files", format!(
            "this asks for {name}, but {path} would be judged in its place; if students write it, \
             move that file to starter/, and if not, take its name off this list"
        )))
    }
}

/// A path from `provided/` without any folder `secret`, and whether it had one.
pub(super) fn laid_as(path: &str) -> (String, bool) {
    let parts = path.split_inclusive('/').filter(|part| !part.eq_ignore_ascii_case("secret/"));
    let name = String::from_iter(parts);
    let is_secret = name != path;
    (name, is_secret)
}
