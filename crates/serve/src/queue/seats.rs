//! Which work in the background may take its next step.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::locks::lock;

/// The cores, as the lanes share them.
pub(crate) struct Seats {
    cores: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    in_front: usize,
    behind: usize,
    /// By the time that each has had so far: the least goes first, so short jobs end soon.
    waiting: BTreeSet<(Duration, u64)>,
    tickets: u64,
}

/// A core, until it is dropped.
pub(crate) struct Seat<'a> {
    seats: &'a Seats,
    is_in_front: bool,
    /// What it counts as having had before it began.
    handicap: Duration,
    /// The time that it has had, and since when it has been running on top of that.
    used: Mutex<(Duration, Instant)>,
}

impl Seats {
    pub(crate) fn new(cores: usize) -> Self {
        Self { cores, state: Mutex::default(), changed: Condvar::new() }
    }

    /// How many steps may run in the background at once. One core is kept for the next verdict.
    pub(crate) fn background(&self) -> usize {
        (self.cores - 1).max(1)
    }

    /// For a first verdict, which never waits.
    pub(crate) fn in_front(&self) -> Seat<'_> {
        lock(&self.state).in_front += 1;
        self.seat(true, Duration::ZERO)
    }

    /// Waits for a core that is free.
    pub(crate) fn behind(&self, handicap: Duration) -> Seat<'_> {
        self.wait(lock(&self.state), handicap);
        self.seat(false, handicap)
    }

    fn seat(&self, is_in_front: bool, handicap: Duration) -> Seat<'_> {
        Seat {
            seats: self,
            is_in_front,
            handicap,
            used: Mutex::new((Duration::ZERO, Instant::now())),
        }
    }

    fn wait(&self, mut state: MutexGuard<State>, rank: Duration) {
        state.tickets += 1;
        let place = (rank, state.tickets);
        state.waiting.insert(place);
        self.changed.notify_all();
        let must_wait = |it: &mut State| {
            it.waiting.first() != Some(&place)
                || it.behind >= self.background()
                || it.behind + it.in_front >= self.cores
        };
        let mut state =
            self.changed.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        state.waiting.remove(&place);
        state.behind += 1;
        self.changed.notify_all();
    }
}

impl Seat<'_> {
    /// Between two steps: lets more urgent work have the core first.
    pub(crate) fn give_way(&self) {
        if !self.is_in_front {
            let used = self.used();
            let mut state = lock(&self.seats.state);
            state.behind -= 1;
            self.seats.wait(state, self.handicap + used);
            *lock(&self.used) = (used, Instant::now());
        }
    }

    /// For how long it has had the core.
    pub(crate) fn used(&self) -> Duration {
        let (before, since) = *lock(&self.used);
        before + since.elapsed()
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.seats.state);
        *(if self.is_in_front { &mut state.in_front } else { &mut state.behind }) -= 1;
        self.seats.changed.notify_all();
    }
}
