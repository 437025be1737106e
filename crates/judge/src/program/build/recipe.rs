//! Building by a problem's own `build`, whose makefile may be the student's.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use rookery_class::Blob;
use rookery_course::Recipe;
use rookery_results::{printable, words};
use rookery_sandbox::Termination;
use walkdir::WalkDir;

use super::compile::{BuildReport, Built, Compilation, first_errors};
use super::missing_tool::refuse_missing;
use super::plan::Profile;
use super::stand_ins::redirect;
use super::tool::{Attempt, limits, run_script};
use crate::error::Abort;
use crate::program::toolchain::Workshop;

/// A makefile may ask for a sanitizer itself, whose search for leaks cannot work in the sandbox.
pub(super) const NO_LEAK_SANITIZER: (&str, &str) = ("ASAN_OPTIONS", "detect_leaks=0");
/// How a failure shows that is not a compiler's.
const FAILURES: [&str; 5] =
    ["CMake Error", "not found", "No such file", "Permission denied", "*** "];
/// How a failure shows that installing something might mend.
const LACKS: [&str; 5] = ["not found", "No such file", "cannot find", "NOT find", "not find"];
/// How it shows that a makefile cannot be read, whatever the sources are.
const SLIPS: [&str; 4] =
    [NO_TAB, "and no makefile found", "to contain CMakeLists.txt", "Parse error.  Expected"];
const NO_TAB: &str = "*** missing separator";
/// What a compiler leaves under `-save-temps`, which has the source in it.
const HALF_BUILT: [&str; 3] = ["i", "ii", "s"];
/// A shorter text may turn up in any file.
const SHORTEST_SECRET: usize = 24;

impl Compilation<'_> {
    pub(super) fn by_recipe(&self, recipe: &Recipe, workshop: &Workshop) -> Result<Built, Abort> {
        let (attempt, sources) = (self.follow(recipe)?, &self.plan.sources);
        let (mut error, mut output) = (None, String::new());
        if attempt.succeeded() {
            self.tidy(attempt.dir.path())?;
            let unmade =
                recipe.product().filter(|name| !is_program(&attempt.dir.path().join(name)));
            error = unmade.map(words::not_made);
        }
        if error.is_some() || !attempt.succeeded() {
            refuse_missing(workshop, (sources, recipe), &attempt.said)?;
            let is_teachers = !sources.own.iter().any(|(name, _)| recipe.is_script(name));
            let slip = attempt.said.lines().find(|line| SLIPS.iter().any(|it| line.contains(it)));
            if let Some(line) = slip.filter(|_| is_teachers) {
                return Err(Abort::JudgeError(format!(
                    "the problem's `build` has no sound makefile ({}); mend the one in provided/, or \
                     list the students' in `files`",
                    printable(line.as_bytes(), 200)
                )));
            }
            let (first, lines) = first_errors(&attempt.said, &FAILURES.map(String::from));
            (error, output) =
                (error.or(self.why_stopped(attempt.termination)).or(Some(first)), lines);
        }
        let may_be_mended = error.is_some() && LACKS.iter().any(|it| attempt.said.contains(it));
        let needs_a_tab = error.is_some() && attempt.said.contains(NO_TAB);
        Ok(Built {
            is_refusal: error.is_some() && !matches!(attempt.termination, Termination::Stopped(_)),
            is_repeatable: !attempt.may_be_bad_luck() && !may_be_mended,
            dir: error.is_none().then_some(attempt.dir),
            report: BuildReport {
                error,
                output,
                notes: Vec::from_iter(needs_a_tab.then(words::needs_a_tab)),
            },
            said: attempt.said,
        })
    }

    fn follow(&self, recipe: &Recipe) -> Result<Attempt, Abort> {
        let plan = self.plan;
        let shell = ["/bin/sh", "-c"].map(String::from);
        let mut job = plan.toolchain.job(&shell, &plan.values(), limits(plan.time_limit));
        job.env.push((NO_LEAK_SANITIZER.0.into(), NO_LEAK_SANITIZER.1.into()));
        let stand_ins = self.stand_ins.serve(self.machine, plan, &mut job)?;
        let (mut line, mut files) = (recipe.build.clone(), plan.sources.files.clone());
        if plan.profile != Profile::Judged {
            line = redirect(&line, &stand_ins);
            for (_, blob) in files.iter_mut().filter(|(name, _)| recipe.is_script(name)) {
                *blob = Blob::new(redirect(blob.text(), &stand_ins));
            }
        }
        job.command.push(line);
        run_script(self.machine, job, &files)
    }

    /// Removes what no run may see: the secret files, with any copy of one. CMake's own files go too,
    /// since each run gets a copy of all that is left.
    fn tidy(&self, dir: &Path) -> Result<(), Abort> {
        let sources = &self.plan.sources;
        let is_own = |name: &&String| sources.own.iter().any(|(own, _)| own == *name);
        let texts = sources.secret.iter().filter(|it| !is_own(it));
        let texts = texts.map(|name| sources.files[name].text().trim());
        let texts: Vec<_> = texts.filter(|text| text.len() >= SHORTEST_SECRET).collect();
        for path in files_in(dir) {
            let name = path.strip_prefix(dir).unwrap_or(&path);
            let is_half_built =
                name.extension().is_some_and(|own| HALF_BUILT.iter().any(|it| own == *it));
            let is_a_copy = || {
                let bytes = fs::read(&path).unwrap_or_default();
                let own = String::from_utf8_lossy(&bytes);
                texts.iter().any(|text| own.contains(text))
            };
            if sources.secret.iter().any(|secret| name == Path::new(secret))
                || name.iter().any(|part| part == "CMakeFiles")
                || (!texts.is_empty() && (is_half_built || is_a_copy()))
            {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

pub(super) fn files_in(dir: &Path) -> Vec<PathBuf> {
    let all = WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    all.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// The shell runs a script that has no `#!` too.
fn is_program(path: &Path) -> bool {
    fs::File::open(path).is_ok_and(|mut file| file.read_exact(&mut [0]).is_ok())
}
