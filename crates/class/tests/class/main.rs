//! Reading classes from downloads that the tests build.

mod any_names;
mod archives;
mod attempts;
mod downloads;
mod owners;
mod right_owner;
mod roster;
mod several_files;
mod support;
