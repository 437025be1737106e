//! What the binary carries with it: the bundled problems' programs, and the files of a new course.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use rookery_judge::Builtins;

/// Each file's path within its folder, and its bytes.
pub(crate) type Files = &'static [(&'static str, &'static [u8])];

include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The first argument with which the grader runs itself as `builtin:ID`.
const BUILTIN: &str = "--builtin";

pub(crate) fn builtins() -> anyhow::Result<Builtins> {
    let own = std::env::current_exe().context("cannot find the grader's own binary")?;
    Ok(Builtins {
        command: vec![own.display().to_string(), BUILTIN.to_owned()],
        ids: rookery_reference::PROBLEMS.map(String::from).to_vec(),
    })
}

pub(crate) fn serve_if_builtin() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    args.next().filter(|first| first == BUILTIN)?;
    Some(rookery_reference::main(args.next()?.to_str()?, args))
}

/// Writes a new file. One that is already there is left as it is.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let failed = || format!("{}: cannot write it", path.display());
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(failed)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        file => file.and_then(|mut file| file.write_all(bytes)).with_context(failed),
    }
}
