//! The files under `provided/`: which language each is for, and whether students may see it.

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
    /// Whether it lies under `secret/`, which may be inside a language's folder or around it.
    pub is_secret: bool,
    pub path: PathBuf,
}

impl Problem {
    pub fn provided_files(&self, languages: &Languages) -> Result<Vec<ProvidedFile>, Error> {
        let read = |(name, path)| {
            let mut file = ProvidedFile { name, language: None, is_secret: false, path };
            while let Some((folder, rest)) = file.name.split_once('/') {
                match folder.to_lowercase() {
                    folder if folder == "secret" && !file.is_secret => file.is_secret = true,
                    id if file.language.is_none() && languages.named(&id).is_some() => {
                        file.language = Some(id)
                    }
                    _ => break,
                }
                file.name = rest.to_owned();
            }
            file
        };
        Ok(self.files_in("provided")?.into_iter().map(read).collect())
    }

    /// A provided file replaces the student's, so one that they must write would never be judged.
    pub fn refuse_clash(&self, provided: &[ProvidedFile]) -> Result<(), Error> {
        let asked = |file: &ProvidedFile| self.rules.files.as_ref()?.name_for(&file.name);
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
