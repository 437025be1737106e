//! The flags that choose the class.

use std::path::PathBuf;

use clap::Args;
use rookery_homework::Selection;

// The flags of `grade`, `run` and `hack` that choose the class.
#[derive(Args)]
pub(crate) struct ClassFlags {
    /// A folder or an archive of submissions. Repeat it for several; the later one wins
    /// [default: the homework's, or the course's submissions/]
    #[arg(long, value_name = "DIR_OR_ZIP")]
    submissions: Vec<PathBuf>,
    /// Only this student, by ID, login or name
    #[arg(long, value_name = "NAME")]
    student: Option<String>,
}

impl ClassFlags {
    pub(crate) fn selection(self, problems: Vec<String>) -> Selection {
        Selection {
            submissions: self.submissions,
            student: self.student,
            problems,
            store: Some(rookery_serve::attempts),
        }
    }
}
