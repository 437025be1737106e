//! `handout`: a homework as students get it, or as Gradescope runs it. Nothing is run.

mod autograder;
mod check_script;
mod kit;
mod kit_folder;

use rookery_course::Problem;

pub use self::autograder::write_autograder;
pub use self::kit::write_kit;
use crate::error::Error;
use crate::problem::listed_languages;
use crate::program::Language;

const AUTOGRADER: &str = "autograder.zip";

/// The languages in which the problem may be answered. Of two with one extension, the first has it.
fn allowed<'l>(all: &'l [Language], problem: &Problem) -> Result<Vec<&'l Language>, Error> {
    match listed_languages(&all.iter().collect::<Vec<_>>(), problem)? {
        none if none.is_empty() => Ok(all.iter().filter(|it| !it.on_request).collect()),
        listed => Ok(listed),
    }
}
