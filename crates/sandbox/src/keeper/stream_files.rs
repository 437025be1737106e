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
    if let Some(file) = open_left(scratch, job.streams.error_file.as_ref())? {
        outcome.stderr.clear();
        file.take(ERRORS_KEPT).read_to_end(&mut outcome.stderr)?;
    }
    Ok(())
}

/// A link or a pipe of that name is no output. Nothing of the program is running any more, so the
/// file stays what it is seen to be.
fn open_left(scratch: &Path, name: Option<impl AsRef<Path>>) -> io::Result<Option<File>> {
    let path = name.map(|name| scratch.join(name));
    let Some(path) = path.filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_file()))
    else {
        return Ok(None);
    };
    // `open` with no mode makes a file that its own owner may not be able to read.
    fs::set_permissions(&path, Permissions::from_mode(0o600))?;
    File::options().read(true).custom_flags(libc::O_NOFOLLOW).open(path).map(Some)
}

/// Puts the file that the program wrote in the place of its stdout.
pub(super) fn take_output(
    job: &Job,
    scratch: &Path,
    spool_dir: &Path,
    outcome: &mut Outcome,
) -> io::Result<()> {
    let Some(file) = open_left(scratch, job.streams.output_file.as_ref())? else { return Ok(()) };
    let limit = job.limits.output.as_u64();
    let mut output = Stdout::new(limit, spool_dir);
    io::copy(&mut file.take(limit + 1), &mut output)?;
    if output.overflowed {
        outcome.termination = Termination::Stopped(Resource::Output);
    }
    (outcome.stdout, outcome.wrote_output_file) = (output.captured, true);
    Ok(())
}
