//! What is judged next. It runs nothing.
//!
//! A first verdict is what a student waits for, so each core has a lane for those alone, and nothing
//! else ever stands in it. All other work is in the background: it goes a step at a time, and only on
//! the cores that first verdicts leave free (`seats`). Within each class of work, students take turns
//! (`order`). One who has had more than a share of the lanes lately waits for a lull.

mod order;
mod seats;

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use self::order::Order;
pub(crate) use self::order::{Class, Item, Job, Lane};
pub(crate) use self::seats::Seats;
use crate::locks::lock;

#[derive(Default)]
pub(crate) struct Queue {
    order: Mutex<Order>,
    changed: Condvar,
}

impl Queue {
    /// A job that is here already stays as it is; one that is running is looked at again afterwards.
    pub(crate) fn push(&self, items: impl IntoIterator<Item = Item>) {
        let mut order = lock(&self.order);
        items.into_iter().for_each(|item| order.push(item));
        self.changed.notify_all();
    }

    /// `None` if there has been nothing for this lane for about that long.
    pub(crate) fn take(&self, lane: Lane, patience: Duration) -> Option<Item> {
        let (mut order, until) = (lock(&self.order), Instant::now() + patience);
        loop {
            let now = Instant::now();
            if let item @ Some(_) = order.take(lane, now) {
                return item;
            }
            let left = until.checked_duration_since(now)?;
            order =
                self.changed.wait_timeout(order, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// `item` has kept a core for `spent`, and `next` is what its job needs now.
    pub(crate) fn finish(&self, item: &Item, spent: Duration, next: Option<Item>) {
        lock(&self.order).finish(item, spent, next, Instant::now());
        self.changed.notify_all();
    }

    pub(crate) fn is_running(&self, job: &Job) -> bool {
        lock(&self.order).is_running(job)
    }

    /// How many jobs of each class wait or run.
    pub(crate) fn counts(&self) -> [usize; Class::ALL.len()] {
        lock(&self.order).counts()
    }
}
