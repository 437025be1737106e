//! The files that take the place of a job's stdin and stdout.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Seek};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;

use super::streams::Stdout;
use crate::{Job, Outcome, Resource, Termination};

pub(super) fn place_input(job: &Job, mut stdin: &File, scratch: &Path) -> io::Result<()> {
    let Some(name) = &job.streams.input_file else { return Ok(()) };
    io::copy(&mut stdin, &mut File::create(scratch.join(name))?)?;
    if job.streams.keeps_stdin { stdin.rewind() } else { Ok(()) }
}

const ERRORS_KEPT: u64 = 32 << 10;

/// As [`take_output`], for stderr.
pub(super) fn take_errors(job: &Job, scratch: &Path, outcome: &mut Outcome) -> io::Result<()> {
    let path = job.streams.error_file.as_ref().map(|name| scratch.join(name));
    if let Some(path) = path.filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_file())) {
        fs::set_permissions(&path, Permissions::from_mode(0o600))?;
        let file = File::options().read(true).custom_flags(libc::O_NOFOLLOW).open(path)?;
        outcome.stderr.clear();
        file.take(ERRORS_KEPT).read_to_end(&mut outcome.stderr)?;
    }
    Ok(())
}

/// Nothing of the program is running any more, so the file stays what it is seen to be.
pub(super) fn take_output(
    job: &Job,
    scratch: &Path,
    spool_dir: &Path,
    outcome: &mut Outcome,
) -> io::Result<()> {
    let path = job.streams.output_file.as_ref().map(|name| scratch.join(name));
    // A link or a pipe of that name is no output.
    let Some(path) = path.filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_file()))
    else {
        return Ok(());
    };
    // `open` with no mode makes a file that its own owner may not be able to read.
    fs::set_permissions(&path, Permissions::from_mode(0o600))?;
    let file = File::options().read(true).custom_flags(libc::O_NOFOLLOW).open(path)?;
    let limit = job.limits.output.as_u64();
    let mut output = Stdout::new(limit, spool_dir);
    io::copy(&mut file.take(limit + 1), &mut output)?;
    if output.overflowed {
        outcome.termination = Termination::Stopped(Resource::Output);
    }
    (outcome.stdout, outcome.wrote_output_file) = (output.captured, true);
    Ok(())
}
