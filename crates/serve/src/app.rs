//! What the threads of a running server share.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use rookery_judge::Options;
use rookery_results::TestResult;

use crate::edition::{Edition, Stamp};
use crate::locks::lock;
use crate::marking::Rota;
use crate::queue::{Queue, Seats};
use crate::store::Store;

const MOST_TROUBLES: usize = 20;

pub(crate) struct App {
    /// Where browsers reach it, with no slash at the end.
    pub(crate) url: String,
    /// Those that the command was given. Each edition adds its own secrets.
    pub(crate) options: Options,
    pub(crate) store: Store,
    pub(crate) queue: Queue,
    pub(crate) seats: Seats,
    pub(crate) rota: Rota,
    /// The tests that have been run so far, of the attempts that are being judged.
    pub(crate) live: Mutex<HashMap<i64, Vec<TestResult>>>,
    /// That of the course's files before they were last read. It is held while they are.
    pub(crate) seen: Mutex<Stamp>,
    /// Why the course on the disk is not the one that runs.
    pub(crate) broken: Mutex<Option<String>>,
    /// What has gone wrong lately on the server's side, the latest first.
    pub(crate) troubles: Mutex<VecDeque<(Timestamp, String)>>,
    edition: Mutex<Arc<Edition>>,
    pub(crate) warn: fn(&str),
}

impl App {
    pub(crate) fn new(
        url: String,
        options: Options,
        store: Store,
        (edition, seen): (Edition, Stamp),
        warn: fn(&str),
    ) -> Self {
        Self {
            url,
            seats: Seats::new(options.jobs.get()),
            options,
            store,
            queue: Queue::default(),
            rota: Rota::default(),
            live: Mutex::default(),
            seen: Mutex::new(seen),
            broken: Mutex::default(),
            troubles: Mutex::default(),
            edition: Mutex::new(Arc::new(edition)),
            warn,
        }
    }

    pub(crate) fn edition(&self) -> Arc<Edition> {
        Arc::clone(&lock(&self.edition))
    }

    pub(crate) fn publish(&self, edition: Edition) {
        // The old one may take a while to go, so that is not done under the lock.
        let old = std::mem::replace(&mut *lock(&self.edition), Arc::new(edition));
        drop(old);
    }

    pub(crate) fn is_ending(&self) -> bool {
        self.options.cancel.is_cancelled()
    }

    /// Tells the staff, on their page and in the terminal. One that goes on is told once.
    pub(crate) fn trouble(&self, text: String) {
        let mut all = lock(&self.troubles);
        match all.iter().position(|it| it.1 == text) {
            Some(at) => drop(all.remove(at)),
            None => (self.warn)(&text),
        }
        all.push_front((Timestamp::now(), text));
        all.truncate(MOST_TROUBLES);
    }
}
