//! The parts of a problem that students may have. Each is named here; nothing else is given.

use std::fs;
use std::path::{Component, Path, PathBuf};

use rookery_files::{Clue, Error, shown, unix_text};

use super::Problem;
use super::schema::{self, ProblemKeys};

const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "svg", "webp"];
const LARGEST_PICTURE: u64 = 16 << 20;

impl Problem {
    /// A `problem.toml` with only what judging the samples needs.
    pub fn public_keys(&self) -> String {
        let names = ProblemKeys {
            title: Some(self.title.clone()),
            aliases: self.aliases.clone(),
            ..ProblemKeys::default()
        };
        schema::text(&names) + &schema::text(&self.rules.public())
    }

    /// The files under `starter/`, each with its path from there.
    pub fn starter(&self) -> Result<Vec<(String, PathBuf)>, Error> {
        self.files_in("starter")
    }

    /// The name and the text of `statement.md`, and of each `statement.LANGUAGE.md`.
    pub fn statements(&self) -> Result<Vec<(String, String)>, Error> {
        let mut statements = Vec::new();
        for (name, path) in self.files_in("")? {
            let is_statement = match name.to_lowercase().split('.').collect::<Vec<_>>()[..] {
                ["statement", "md"] => true,
                ["statement", code, "md"] => is_a_language(code),
                _ => false,
            };
            if is_statement {
                let bytes = fs::read(&path).map_err(Error::io(&path, "read it"))?;
                let text = self.decoder.text(&bytes, Clue::None, shown(&path));
                statements.push((name, unix_text(text)));
            }
        }
        Ok(statements)
    }

    /// A picture that a statement shows. An error says why it cannot be had, and the cure.
    pub fn picture(&self, address: &str) -> Result<Vec<u8>, String> {
        let path = self.dir.join(address.replace('\\', "/"));
        if address.contains("//") {
            Err("it needs the network; save it in the problem's folder".into())
        } else if !PICTURES.contains(&&*extension(&path)) {
            Err(format!("it is no picture; use one of: {}", PICTURES.join(", ")))
        } else if !path.is_file() {
            Err("there is no such file; give its path from the problem's folder".into())
        } else if is_secret(&path, &self.dir) {
            Err("it lies among the secret tests or the solutions; move it out".into())
        } else if path.metadata().is_ok_and(|it| it.len() > LARGEST_PICTURE) {
            Err(format!("it has more than {} MiB; make it smaller", LARGEST_PICTURE >> 20))
        } else {
            fs::read(&path).map_err(|error| format!("cannot read it: {error}"))
        }
    }

    /// A file that a statement links to, if it is under `attachments/` or `statement/`, or is a PDF
    /// beside the statement.
    pub fn attachment(&self, link: &str) -> Option<PathBuf> {
        let (link, path) = (Path::new(link), self.dir.join(link));
        let is_meant = link.starts_with("attachments")
            || link.starts_with("statement")
            || (link.components().count() == 1 && extension(link) == "pdf");
        let stays_inside = link.components().all(|part| matches!(part, Component::Normal(_)));
        (is_meant && stays_inside && path.is_file()).then_some(path)
    }
}

/// Such as `zh`, `pt-br` or `zh_hans`; not `draft` or `v2`.
fn is_a_language(code: &str) -> bool {
    let (language, region) = code.split_once(['-', '_']).unwrap_or((code, "xx"));
    language.len() == 2
        && (region.len() == 2 || ["hans", "hant"].contains(&region))
        && language.chars().chain(region.chars()).all(|c| c.is_ascii_lowercase())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_secret(path: &Path, problem: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or(path.to_owned());
    let is_in = |folder| real(path).starts_with(real(&problem.join(folder)));
    is_in("solutions") || (is_in("tests") && !is_in("tests/sample"))
}
