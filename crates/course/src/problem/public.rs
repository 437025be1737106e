//! The parts of a problem that students may have. Each is named here; nothing else is given.

use std::fs;
use std::path::{Component, Path, PathBuf};

use rookery_files::{Clue, Error, shown, unix_text};

use super::provided::laid_as;
use super::schema::{self, ProblemKeys};
use super::{NamedProgram, Problem, ProgramSource, RunRules};

const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "svg", "webp"];
const LARGEST_PICTURE: u64 = 16 << 20;
const LARGEST_STATEMENT: u64 = 8 << 20;
/// The folders of a course that hold students' work and marks.
const ABOUT_STUDENTS: [&str; 2] = ["submissions", "reports"];

impl Problem {
    /// A `problem.toml` with only what judging the samples needs.
    pub fn public_keys(&self) -> Result<String, Error> {
        let names = ProblemKeys {
            title: Some(self.title.clone()),
            aliases: self.aliases.clone(),
            ..ProblemKeys::default()
        };
        Ok(schema::text(&names) + &schema::text(&self.public_rules()?))
    }

    /// The rules as students may have them. They say what is withheld, if it takes that to judge.
    pub fn public_rules(&self) -> Result<RunRules, Error> {
        let mut rules = self.rules.public();
        let public = self.public_provided()?;
        let is_given = |name: &str| public.iter().any(|(other, _)| *other == laid_as(name).0);
        if !self.files_in("provided")?.iter().all(|(name, _)| is_given(name)) {
            rules.withheld = Some("harness".into());
        }
        Ok(rules)
    }

    /// The files under `provided/` but not `provided/secret/`, each with its path from the former.
    pub fn public_provided(&self) -> Result<Vec<(String, PathBuf)>, Error> {
        self.public_files_in("provided")
    }

    fn public_files_in(&self, folder: &str) -> Result<Vec<(String, PathBuf)>, Error> {
        let mut files = self.files_in(folder)?;
        files.retain(|(_, path)| !self.is_harness(path));
        Ok(files)
    }

    /// Refuses a file for the kit that is a link to one which students must not have.
    pub fn refuse_private(&self, course: &Path, path: &Path) -> Result<(), Error> {
        match self.is_private(course, &real(path)) {
            true => Err(Error::new(
                path,
                "it is a link to a secret test, a solution or one of the problem's own programs, and would give that to students; remove it, or put a copy here if they should have it",
            )),
            false => Ok(()),
        }
    }

    /// `path` is a real one.
    fn is_private(&self, course: &Path, path: &Path) -> bool {
        let siblings = fs::read_dir(course.join("problems")).into_iter().flatten().flatten();
        let mut problems = siblings.map(|it| it.path()).chain([real(&self.dir)]);
        let named = [
            &self.reference,
            &self.generator,
            &self.shrinker,
            &self.rules.checker,
            &self.rules.interactor,
        ];
        let is_it = |program: &NamedProgram| {
            // One that the teacher keeps among the public files is meant to be there.
            matches!(&program.source, ProgramSource::File(own) if path.starts_with(real(own))
                && ["provided", "starter", "attachments"].iter().all(|it| !path.starts_with(real(&self.dir.join(it)))))
        };
        problems.any(|problem| is_secret(path, &problem)) || named.into_iter().flatten().any(is_it)
    }

    fn is_harness(&self, path: &Path) -> bool {
        is_harness(path, &self.dir)
    }

    /// The files under `starter/`, each with its path from there.
    pub fn starter(&self) -> Result<Vec<(String, PathBuf)>, Error> {
        self.public_files_in("starter")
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
                if path.metadata().is_ok_and(|it| it.len() > LARGEST_STATEMENT) {
                    let most = LARGEST_STATEMENT >> 20;
                    return Err(Error::new(
                        &path,
                        format!(
                            "it has more than {most} MiB; move data and pictures into files of their own"
                        ),
                    ));
                }
                let bytes = fs::read(&path).map_err(Error::io(&path, "read it"))?;
                let text = self.decoder.text(&bytes, Clue::None, shown(&path));
                statements.push((name, unix_text(text)));
            }
        }
        Ok(statements)
    }

    /// A picture that a statement shows. An error says why it cannot be had, and the cure.
    pub fn picture(&self, course: &Path, address: &str) -> Result<Vec<u8>, String> {
        // Some editors put a picture's alignment after its name.
        let path = self.dir.join(address.replace('\\', "/"));
        let bare = address.split_once(['#', '?']).filter(|_| !path.is_file());
        let path = bare.map_or(path, |(name, _)| self.dir.join(name));
        if address.contains("//") {
            Err("it needs the network; save it in the problem's folder".into())
        } else if !PICTURES.contains(&&*extension(&path)) {
            Err(format!("it is no picture; use one of: {}", PICTURES.join(", ")))
        } else if !path.is_file() {
            Err("there is no such file; give its path from the problem's folder".into())
        } else if let Some(why) = self.why_private(course, &path) {
            Err(why.into())
        } else if path.metadata().is_ok_and(|it| it.len() > LARGEST_PICTURE) {
            Err(format!("it has more than {} MiB; make it smaller", LARGEST_PICTURE >> 20))
        } else {
            fs::read(&path).map_err(|error| format!("cannot read it: {error}"))
        }
    }

    /// A file that a statement links to, if it is under `attachments/` or `statement/`, or is a PDF
    /// beside the statement.
    pub fn attachment(&self, course: &Path, link: &str) -> Option<PathBuf> {
        let (link, path) = (Path::new(link), self.dir.join(link));
        let is_meant = link.starts_with("attachments")
            || link.starts_with("statement")
            || (link.components().count() == 1 && extension(link) == "pdf");
        let stays_inside = link.components().all(|part| matches!(part, Component::Normal(_)));
        let is_public = path.is_file() && self.why_private(course, &path).is_none();
        (is_meant && stays_inside && is_public).then_some(path)
    }

    /// Why a statement may not give away this file, wherever links lead, and the cure.
    fn why_private(&self, course: &Path, path: &Path) -> Option<&'static str> {
        let (path, own) = (real(path), real(&self.dir));
        let is_in = |folder: &str| path.starts_with(real(&course.join(folder)));
        if !is_in("") && !path.starts_with(&own) {
            Some("it lies outside the course; copy it into the problem's folder")
        } else if self.is_private(course, &path) {
            Some(
                "it lies among the secret tests, the secret provided files, the solutions or the problem's own programs; move it out",
            )
        } else if ABOUT_STUDENTS.into_iter().any(is_in) {
            Some("it lies among the students' work; copy it into the problem's folder")
        } else {
            None
        }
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

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

/// Whether a file is one of this problem's secret provided ones, or a link to one.
fn is_harness(path: &Path, problem: &Path) -> bool {
    let provided = problem.join("provided");
    let is_there = |path: &Path, provided: &Path| {
        path.strip_prefix(provided).is_ok_and(|name| laid_as(&name.to_string_lossy()).1)
    };
    is_there(path, &provided)
        || is_there(&real(path), &real(&provided))
        || real(path).starts_with(real(&provided.join("secret")))
}

fn is_secret(path: &Path, problem: &Path) -> bool {
    let is_in = |folder| path.starts_with(real(&problem.join(folder)));
    is_in("solutions") || is_harness(path, problem) || (is_in("tests") && !is_in("tests/sample"))
}
