//! `grader init`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use rookery_course::machines_zone;

use crate::bundled::{COURSE, PROBLEMS, SUBMISSIONS, write_new};
use crate::console;
use crate::exit::Exit;

const TOUR: &str = "
  grader verify             check the problems
  grader handout hw1 kit/   write the students' kit
  grader serve              let students submit in a browser, and learn at once what is wrong
  grader grade hw1          grade the sample class (it is in C, C++, Python and Rust)
  grader term               total the homeworks so far
  grader new ID             start a problem of your own
For a real class, start with `grader init --empty DIR`.
";

const FIRST_STEPS: &str = "
  grader new ID        start a problem of your own; `grader import PATH` converts another judge's
Then define a homework in course.toml, as its hw1 shows, and take in the work:
  grader serve         in a browser; or save your course site's download as submissions/hw1.zip
  grader grade hw1     write the marks, the feedback and the files to upload
";

/// Make a course with the bundled problems, a sample class and a CI workflow
#[derive(Args)]
#[command(after_help = "Example:\n  grader init course && cd course && grader verify")]
pub(crate) struct Init {
    /// Its folder. Nothing that is already there is overwritten
    dir: PathBuf,
    /// Leave out the bundled problems and the sample class
    #[arg(long)]
    empty: bool,
}

impl Init {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        // Each file with its unit. A unit that exists is left whole: sample students must not join
        // a real class, nor our tests a teacher's own problem of the same name.
        let in_dir = |folder, name| self.dir.join(folder).join(name);
        let first = |name: &'static str| name.split('/').next().unwrap_or(name);
        let problems = PROBLEMS.iter().map(|&(name, bytes)| {
            (in_dir("problems", first(name)), in_dir("problems", name), bytes)
        });
        let class = SUBMISSIONS.iter().map(|&(name, bytes)| {
            (self.dir.join("submissions"), in_dir("submissions", name), bytes)
        });
        let others =
            COURSE.iter().map(|&(name, bytes)| (self.dir.join(name), self.dir.join(name), bytes));
        let samples = problems.chain(class).filter(|_| !self.empty);
        // Git keeps no folder that is empty.
        let keeper = |folder| (self.dir.join(folder), in_dir(folder, ".gitkeep"), &[][..]);
        let keepers = ["problems", "submissions"].map(keeper).into_iter().filter(|_| self.empty);
        let files: Vec<_> = samples.chain(keepers).chain(others).collect();
        let kept: BTreeSet<&Path> =
            files.iter().map(|(unit, ..)| &**unit).filter(|unit| unit.exists()).collect();

        for (_, path, bytes) in files.iter().filter(|(unit, ..)| !kept.contains(&**unit)) {
            match path.ends_with("course.toml") {
                true => write_new(path, settings(str::from_utf8(bytes)?, self.empty).as_bytes())?,
                false => write_new(path, bytes)?,
            }
        }
        for unit in kept {
            console::warn(format!("{} exists, and was left as it is", unit.display()));
        }
        let steps = if self.empty { FIRST_STEPS } else { TOUR };
        console::text(format!("The course is in {}. From there, try:{steps}", self.dir.display()))?;
        Ok(Exit::Done)
    }
}

/// The template with this machine's zone. Its homework names the bundled problems, so in an `empty`
/// course it is only an example.
fn settings(template: &str, empty: bool) -> String {
    let line = |line: &str| match line {
        _ if line.starts_with("# time_zone =")
            && let Some(zone) = machines_zone() =>
        {
            format!("time_zone = \"{zone}\"\n")
        }
        _ if empty && !line.is_empty() && !line.starts_with('#') => format!("# {line}\n"),
        _ => format!("{line}\n"),
    };
    template.lines().map(line).collect()
}
