//! Annotations and the step summary of GitHub Actions.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use rookery_files::{Error, writing};
use rookery_results::{Finding, Severity, Verification};

use crate::show;

/// GitHub drops a step's summary altogether if it is larger.
const SUMMARY_LIMIT: u64 = 1024 * 1024;

const CUT_NOTICE: &str = "\n_Cut here: a step summary holds 1 MiB. `--report` writes all of it._\n";

/// A workflow command for each finding, one a line, with paths relative to `root`.
pub fn annotations(verification: &Verification, root: &Path) -> String {
    let mut commands = String::new();
    for problem in &verification.problems {
        for Finding { severity, file, line, message } in &problem.findings {
            commands += &format!(
                "::{} file={}{},title={}::{}\n",
                if *severity == Severity::Warning { "warning" } else { "error" },
                property(&show::relative(file, root)),
                line.map(|line| format!(",line={line}")).unwrap_or_default(),
                property(&format!("grader verify {}", problem.id)),
                data(message),
            );
        }
    }
    commands
}

fn data(text: &str) -> String {
    show::block(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Appends to the step summary at `path`, which `$GITHUB_STEP_SUMMARY` names.
///
/// What would take the file past GitHub's limit is left out, from the end of a line, with a notice
/// if that still fits.
pub fn append_summary(path: &Path, markdown: &str) -> Result<(), Error> {
    append(path, markdown).map_err(writing(path))
}

fn append(path: &Path, markdown: &str) -> io::Result<()> {
    let mut file = OpenOptions::new().create(true).append(true).open(path)?;
    let used = file.metadata()?.len();
    let room = SUMMARY_LIMIT.saturating_sub(used) as usize;
    // A blank line keeps this from running into what is there.
    let mut text = format!("{}{markdown}", if used == 0 { "" } else { "\n\n" });
    if text.len() > room {
        let Some(room) = room.checked_sub(CUT_NOTICE.len()) else { return Ok(()) };
        let end = text.as_bytes()[..room].iter().rposition(|byte| *byte == b'\n');
        text.truncate(end.map_or(0, |end| end + 1));
        text += CUT_NOTICE;
    }
    file.write_all(text.as_bytes())
}
