//! Ending a command cleanly, after Ctrl-C too: the work stops, and temporary folders go.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rookery_sandbox::Cancel;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// How long the work gets to unwind after a signal. It may be stuck reading stdin.
const GRACE: Duration = Duration::from_millis(500);

pub(crate) struct Shutdown {
    pub(crate) cancel: Cancel,
    leftovers: Arc<Leftovers>,
}

/// What must be seen to however the command ends.
#[derive(Default)]
struct Leftovers {
    folders: Mutex<Vec<PathBuf>>,
    signal: OnceLock<i32>,
}

impl Leftovers {
    /// Removes the folders; then, if a signal came, dies of it, as shells expect.
    fn clear(&self) {
        // The lock is held to the end, so that neither thread exits while the other is removing.
        let folders = self.folders.lock();
        for folder in folders.iter().flat_map(|folders| folders.iter()) {
            let _ = fs::remove_dir_all(folder);
        }
        if let Some(&signal) = self.signal.get() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}

impl Shutdown {
    pub(crate) fn listen() -> anyhow::Result<Self> {
        let shutdown = Self { cancel: Cancel::new()?, leftovers: Arc::default() };
        let hangup = (!ignores_hangup()).then_some(SIGHUP);
        let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
        let (cancel, leftovers) = (shutdown.cancel.clone(), Arc::clone(&shutdown.leftovers));
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                leftovers.signal.get_or_init(|| signal);
                cancel.cancel();
                std::thread::sleep(GRACE);
                leftovers.clear();
            }
        });
        Ok(shutdown)
    }

    pub(crate) fn finish(self) {
        self.leftovers.clear();
    }

    /// Has `folder` removed when the command ends, by a signal too.
    pub(crate) fn remove_at_end(&self, folder: &Path) {
        self.leftovers
            .folders
            .lock()
            .iter_mut()
            .for_each(|folders| folders.push(folder.to_owned()));
    }
}

/// `nohup` has told this process to ignore a closed terminal, and a handler would undo that.
fn ignores_hangup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}
