//! The one answer to "which files make the program?".
//!
//! `choose` takes the files that one student handed in for one problem, gives each its name in the
//! program (`naming`), and where several want one name ranks them (`rivals`). Names decide only at
//! first: whatever the chosen files include, import or call (`reach`) is taken back (`recall`). That is
//! a [`Program`]. To be built, it is put together with the provided files (`assembly`), `entry` says
//! where it starts, and what is not reached from there is left out. Under a problem's `build`
//! nothing is left out, and a project with its own makefile keeps its `layout`.

mod assembly;
mod choose;
mod entry;
mod layout;
mod model;
mod naming;
mod reach;
mod recall;
mod rivals;
mod source_set;

pub use self::assembly::{Assembly, Misfit};
pub(crate) use self::choose::choose;
pub use self::entry::{find as find_entry, is_linked, provided_entry};
pub use self::model::{Program, ProgramFile};
pub(crate) use self::naming::{Wanted, extensions_for};
pub use self::rivals::Bearing;
pub(crate) use self::rivals::{Candidate, Evidence, LeftOut};
pub use self::source_set::{Blob, Files, SourceSet, SuiteBuild};
