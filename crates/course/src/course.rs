//! Finding a course and its problems.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rookery_files::{Error, STAGING, is_litter, is_plain};
use rookery_results::ProblemId;
use tempfile::TempDir;

use crate::names::{fold, unknown_assignment, unknown_problem};
use crate::settings::decoder_for;
use crate::{Assignment, Languages, Problem, Settings, TomlFile, staging};

/// A folder that has `problems/`.
#[derive(Clone, Debug)]
pub struct Course {
    root: PathBuf,
    ids: Vec<ProblemId>,
    file: TomlFile,
    settings: Settings,
    languages: Arc<Languages>,
    /// The ID of the homework that it is narrowed to.
    chosen: Option<String>,
    /// The problems that this leaves out.
    others: Vec<ProblemId>,
}

impl Course {
    /// The nearest course at or above `start`.
    pub fn find(start: &Path) -> Result<Self, Error> {
        let start = fs::canonicalize(start).map_err(Error::io(start, "open this folder"))?;
        Self::open(start.ancestors().find(|dir| Self::is_at(dir)).unwrap_or(&start))
    }

    /// Whether `dir` is a course.
    pub fn is_at(dir: &Path) -> bool {
        dir.join("problems").is_dir()
    }

    /// The course in exactly this folder.
    pub fn open(root: &Path) -> Result<Self, Error> {
        let root = fs::canonicalize(root).map_err(Error::io(root, "open this folder"))?;
        if !Self::is_at(&root) {
            let cure = "name one with `-C DIR`, or make one with `grader init DIR`";
            return Err(Error::new(&root, format!("no course here (no problems/ folder); {cure}")));
        }
        let dir = root.join("problems");
        let mut ids = Vec::new();
        for entry in fs::read_dir(&dir).map_err(Error::io(&dir, "list it"))? {
            let entry = entry.map_err(Error::io(&dir, "list it"))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(STAGING) {
                staging::clear_if_abandoned(&entry.path());
            } else if entry.path().is_dir() && !is_litter(&name) {
                ids.push(ProblemId::new(name));
            }
        }
        ids.sort();
        let path = root.join("course.toml");
        let decoder = decoder_for(&path)?;
        let file = TomlFile::read(&path, &decoder)?;
        let settings = Settings::parse(&file, &root, &ids, decoder, None)?;
        let languages = Arc::new(Languages::read(&file, &root)?);
        Ok(Self { root, ids, file, settings, languages, chosen: None, others: Vec::new() })
    }

    /// The course as one homework has it: only its problems, weighted by their points, under its
    /// title, and with a class that is held to its deadline.
    pub fn for_assignment(&self, id: &str) -> Result<Self, Error> {
        let (root, file, all) = (&self.root, &self.file, &self.settings.assignments);
        let Some(assignment) = all.iter().find(|it| it.id == id) else {
            let message = unknown_assignment(id, all.iter().map(|it| &*it.id));
            return Err(Error::new(&root.join("course.toml"), message));
        };
        let decoder = self.settings.decoder.clone();
        let settings = Settings::parse(file, root, &self.ids, decoder, Some(id))?;
        let (ids, others) = self.ids.iter().cloned().partition(|id| assignment.has(id.as_str()));
        Ok(Self { ids, settings, chosen: Some(id.to_owned()), others, ..self.clone() })
    }

    /// The homework of [`Course::for_assignment`].
    pub fn assignment(&self) -> Option<&Assignment> {
        self.settings.assignments.iter().find(|it| Some(&it.id) == self.chosen.as_ref())
    }

    /// The course's problems that are not in that homework.
    pub fn other_problem_ids(&self) -> &[ProblemId] {
        &self.others
    }

    /// Those of them that can be read.
    pub fn other_problems(&self) -> Vec<Problem> {
        self.others.iter().flat_map(|id| self.load(id)).collect()
    }

    /// A hash of all in `course.toml` that bears on the marks of that homework.
    pub fn definition(&self) -> String {
        let Settings { overrides, assigns, pe_credit, zone_name, .. } = &self.settings;
        let overrides =
            overrides.iter().map(|it| (it.student.get_ref().trim(), &it.problem, it.score));
        let assigns = assigns.iter().map(|it| {
            (it.file.get_ref(), it.student.as_ref().map(|name| name.get_ref()), &it.problem)
        });
        let assignment = self.assignment();
        let sources = assignment.iter().flat_map(|it| it.submissions.iter().chain(&it.sheet));
        let sources = sources.map(|it| it.strip_prefix(&self.root).unwrap_or(it).to_string_lossy());
        let mut all = serde_json::json!([
            assignment.map(Assignment::terms),
            sources.collect::<Vec<_>>(),
            overrides.collect::<Vec<_>>(),
            assigns.collect::<Vec<_>>(),
            pe_credit,
            zone_name,
        ]);
        all.sort_all_objects();
        blake3::hash(all.to_string().as_bytes()).to_hex().to_string()
    }

    /// The course's folder, as an absolute path without links.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What `course.toml` says.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    /// `course.toml` itself, for errors that name a line of it.
    pub fn settings_file(&self) -> &TomlFile {
        &self.file
    }

    /// The names of the problems' folders, in order.
    pub fn problem_ids(&self) -> &[ProblemId] {
        &self.ids
    }

    /// Where the problem `id` is, or would be.
    pub fn problem_dir(&self, id: &ProblemId) -> PathBuf {
        self.root.join("problems").join(id.as_str())
    }

    fn load(&self, id: &ProblemId) -> Result<Problem, Error> {
        Problem::load(&self.problem_dir(id), &self.settings.decoder)
    }

    /// Every problem, in order. Only a homework can have none. Two answer to the same name only if the
    /// course has homeworks, and none has both.
    pub fn problems(&self) -> Result<Vec<Problem>, Error> {
        if self.ids.is_empty() && self.chosen.is_none() {
            let message = "there is no problem here; make one with `grader new ID`";
            return Err(Error::new(&self.root.join("problems"), message));
        }
        let load = |id| self.load(id);
        let problems = self.ids.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let homeworks = &self.settings.assignments;
        let can_meet = |both: [&ProblemId; 2]| {
            homeworks.is_empty()
                || homeworks.iter().any(|it| both.iter().all(|id| it.has(id.as_str())))
        };
        let mut owners: HashMap<_, Vec<&ProblemId>> = HashMap::new();
        for problem @ Problem { id, .. } in &problems {
            for name in problem.names() {
                let others = owners.entry(fold(name)).or_default();
                if let Some(owner) = others.iter().find(|&&it| it != id && can_meet([it, id])) {
                    let message = format!("`{name}` also names {owner}; drop it from one of them");
                    return Err(Error::new(&problem.dir.join("problem.toml"), message));
                }
                others.push(id);
            }
        }
        Ok(problems)
    }

    /// The problem with this ID or alias.
    pub fn problem(&self, name: &str) -> Result<Problem, Error> {
        // A shell completes a folder's name with its parent and a slash.
        let name = name.trim_end_matches('/').trim_start_matches("problems/");
        if let Some(id) = self.ids.iter().find(|id| id.as_str() == name) {
            return self.load(id);
        }
        let mut found = self.problems()?.into_iter().filter(|problem| problem.answers_to(name));
        let message = match (found.next(), found.next()) {
            (Some(only), None) => return Ok(only),
            (Some(one), Some(other)) => {
                format!("`{name}` names both {} and {}; give the ID", one.id, other.id)
            }
            (None, _) => unknown_problem(name, &self.ids),
        };
        Err(Error::new(&self.root.join("problems"), message))
    }

    /// Checks that `name` can be the ID of a new problem.
    pub fn free_id(&self, name: &str) -> Result<ProblemId, Error> {
        let dir = self.root.join("problems");
        if !is_plain(name) {
            let rule = "use letters, digits, `-`, `_` and `.`, starting with a letter or digit";
            return Err(Error::new(&dir, format!("`{name}` cannot be a problem's ID; {rule}")));
        }
        let taken = self.ids.iter().find(|id| {
            fold(id.as_str()) == fold(name)
                || self.load(id).is_ok_and(|other| other.answers_to(name))
        });
        match taken {
            Some(id) => Err(Error::new(
                &self.problem_dir(id),
                format!("this problem already has the name `{name}`; choose another ID"),
            )),
            None => Ok(ProblemId::new(name)),
        }
    }

    /// A hidden folder in which to build problems. Dropping it removes what was not installed.
    pub fn staging(&self) -> Result<TempDir, Error> {
        staging::new_in(&self.root.join("problems"))
    }

    /// Moves a folder from under [`Course::staging`] into place as the problem `id`, and gives
    /// its new path. It never overwrites. Open the course again to see the problem.
    pub fn install(&self, staged: &Path, id: &ProblemId) -> Result<PathBuf, Error> {
        let dir = self.problem_dir(&self.free_id(id.as_str())?);
        // Should another grader get there after this check, the rename itself refuses: it can
        // replace nothing but an empty folder.
        if dir.symlink_metadata().is_ok() {
            return Err(Error::new(&dir, "this exists already; choose another ID"));
        }
        fs::rename(staged, &dir).map_err(Error::io(&dir, "put the problem here"))?;
        Ok(dir)
    }
}
