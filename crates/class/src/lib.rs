//! A class as it was handed in: who is in it, what they submitted, and what was left out; and what
//! goes back to the course site. It applies none of the teacher's rules for marks, and runs nothing.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```no_run
//! let course = rookery_course::Course::find(".".as_ref())?;
//! let class = rookery_class::read_class(&course, &["download.zip".into()], &course.problems()?, None)?;
//! for submission in &class.submissions {
//!     println!("{} answers {}", submission.student, submission.problem);
//! }
//! # Ok::<(), rookery_files::Error>(())
//! ```

mod calendar;
mod class;
mod delivery;
mod file_name;
mod intake;
mod leftover;
mod people;
mod program;
mod roster;
mod sites;

pub use calendar::{Calendar, Came, Untimed};
pub use class::{Class, Question, Strangers, Submission};
pub use delivery::Delivery;
pub use intake::{
    LARGEST_TEAM, Served, Unfit, UploadedFile, outside_work, read_class, read_program,
    read_served_class, read_upload,
};
pub use leftover::{Leftover, UnreadFile};
pub use people::{Fault, People};
pub use program::{
    Assembly, Bearing, Blob, Files, Misfit, Program, ProgramFile, SourceSet, SuiteBuild,
    find_entry, is_linked, provided_entry,
};
pub use roster::{Row as SheetRow, read_rows};
pub use sites::{
    EXCUSED, Feedback, Handed, SiteRow, SiteSheet, Upload, attachment_at, grades_in, upload,
};
