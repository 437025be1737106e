//! A cache for the tests that would otherwise repeat each other's slowest builds.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

/// It starts empty in each run of the tests, so that nothing passes on an earlier run's results.
pub(super) fn cache() -> &'static Path {
    static CACHE: LazyLock<(PathBuf, Child)> = LazyLock::new(|| {
        let dir = tempfile::tempdir().unwrap().keep().canonicalize().unwrap();
        // A static is never dropped. This waits for the end of its input, which comes when the
        // tests end in any way, and is in a group of its own to outlive a Ctrl-C.
        let mut sweeper = Command::new("sh");
        sweeper.args(["-c", "read -r end; rm -rf \"$0\""]).arg(&dir).process_group(0);
        sweeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        (dir, sweeper.spawn().unwrap())
    });
    &CACHE.0
}
