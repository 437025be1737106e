//! Which runs may go at once: as many as fit in the memory, in the order in which they asked.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use bytesize::ByteSize;

/// Whether a run may share the machine with our others.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Shared,
    /// It waits until nothing else of ours is running, and nothing starts meanwhile.
    Alone,
}

pub(super) struct Turns {
    pub(super) budget: u64,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The bytes that are promised to the runs under way.
    promised: u64,
    asked: u64,
    admitted: u64,
}

/// A run's part of the memory, until it is dropped.
pub(super) struct Share<'a>(&'a Turns, u64);

/// A panic in another thread ends the command anyway, when its work is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Turns {
    pub(super) fn new(budget: ByteSize) -> Self {
        Self { budget: budget.as_u64().max(1), queue: Mutex::default(), changed: Condvar::new() }
    }

    /// Waits for room. A run that may need more than there is goes alone, since few use it all.
    pub(super) fn take(&self, turn: Turn, need: ByteSize) -> Share<'_> {
        let bytes = match turn {
            Turn::Shared => need.as_u64().clamp(1, self.budget),
            Turn::Alone => self.budget,
        };
        let mut queue = lock(&self.queue);
        let place = queue.asked;
        queue.asked += 1;
        let waits = |it: &mut Queue| it.admitted != place || bytes > self.budget - it.promised;
        queue = self.changed.wait_while(queue, waits).unwrap_or_else(PoisonError::into_inner);
        queue.admitted += 1;
        queue.promised += bytes;
        self.changed.notify_all();
        Share(self, bytes)
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        lock(&self.0.queue).promised -= self.1;
        self.0.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn runs_wait_for_room_and_none_overtakes() {
        for (turn, need) in [(Turn::Shared, 3), (Turn::Shared, 99), (Turn::Alone, 1)] {
            let turns = &Turns::new(ByteSize(10));
            let running = [4, 4].map(|need| turns.take(Turn::Shared, ByteSize(need)));
            thread::scope(|scope| {
                for (count, (turn, need)) in (3..).zip([(turn, need), (Turn::Shared, 1)]) {
                    scope.spawn(move || drop(turns.take(turn, ByteSize(need))));
                    while lock(&turns.queue).asked < count {
                        thread::yield_now();
                    }
                }
                let admitted = lock(&turns.queue).admitted;
                drop(running);
                assert_eq!(admitted, 2);
            });
            let queue = lock(&turns.queue);
            assert_eq!((queue.admitted, queue.promised), (4, 0));
        }
    }
}
