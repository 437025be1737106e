//! Keeping every core busy to the end.
//!
//! Long steps go first, so that the end is made of short ones: speed-ups are prepared, then
//! sources are built, then tests run. A worker stays with one program, whose files are mounted
//! and warm, and joins another worker's only when nothing is untouched. So `--fail-fast` runs a
//! test that may be dropped only on a core that would otherwise be idle.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::work::{State, Work};
use super::{Event, Listener};
use crate::Judge;
use crate::cache::Key;
use crate::parallel::{lock, on_threads};
use crate::trial::Contestant;

enum Step<'a> {
    Prepare(usize, Key),
    Build(usize),
    Test(usize, usize, Arc<Contestant<'a>>),
}

/// One source on the board.
struct Slot<'a> {
    state: State,
    /// Dropped, with its files, when its last test has started.
    contestant: Option<Arc<Contestant<'a>>>,
    /// The tests that no worker has taken.
    waiting: VecDeque<usize>,
    /// How many of its tests the listener has been told of.
    told: usize,
}

struct Board<'a> {
    slots: Vec<Slot<'a>>,
    to_prepare: VecDeque<(usize, Key)>,
    unprepared: HashSet<Key>,
    /// Each with the speed-ups that it waits for.
    to_build: VecDeque<(usize, Vec<Key>)>,
    /// Built, with no test taken yet.
    untouched: VecDeque<usize>,
    busy_workers: usize,
    done: usize,
    total: usize,
}

pub(super) fn run<'a>(
    judge: &Judge<'_>,
    works: &[Work<'a, '_>],
    states: Vec<State>,
    listener: Listener<'_>,
) -> Vec<State> {
    let mut board = Board::new(works, states);
    (0..works.len()).for_each(|index| board.slots[index].tell(listener));
    let workers = judge.jobs().min(board.total + board.to_prepare.len());
    let (board, changed) = (Mutex::new(board), Condvar::new());
    on_threads(workers, || {
        let mut current = None;
        let mut guard = lock(&board);
        while judge.still_wanted().is_ok() {
            let Some(step) = guard.next(&mut current) else {
                if guard.busy_workers == 0 {
                    break;
                }
                guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            guard.busy_workers += 1;
            drop(guard);
            let busy = Busy(&board, &changed);
            perform(step, works, &board, listener);
            drop(busy);
            guard = lock(&board);
        }
    });
    let board = board.into_inner().unwrap_or_else(PoisonError::into_inner);
    board.slots.into_iter().map(|slot| slot.state).collect()
}

/// Ends a worker's step even if it panics, so that the others do not wait for ever.
struct Busy<'b, 'a>(&'b Mutex<Board<'a>>, &'b Condvar);

impl Drop for Busy<'_, '_> {
    fn drop(&mut self) {
        lock(self.0).busy_workers -= 1;
        self.1.notify_all();
    }
}

fn perform<'a>(
    step: Step<'a>,
    works: &[Work<'a, '_>],
    board: &Mutex<Board<'a>>,
    listener: Listener<'_>,
) {
    match step {
        Step::Prepare(index, key) => {
            works[index].recipe.iter().for_each(|recipe| recipe.prepare(key));
            lock(board).unprepared.remove(&key);
        }
        Step::Build(index) => {
            let mut contestant = None;
            let report = works[index].build().map(|(report, built)| {
                contestant = built.map(Arc::new);
                report
            });
            let mut board = lock(board);
            board.untouched.push_back(index);
            board.slots[index].contestant = contestant;
            board.slots[index].state.record_build(report);
            board.settle(index, listener);
        }
        Step::Test(index, test, contestant) => {
            let result = works[index].test(&contestant, test);
            drop(contestant);
            let mut board = lock(board);
            board.slots[index].state.record_test(test, result);
            board.settle(index, listener);
        }
    }
}

impl<'a> Board<'a> {
    fn new(works: &[Work<'a, '_>], states: Vec<State>) -> Self {
        let slot = |state: State| Slot {
            waiting: state.open().collect(),
            state,
            contestant: None,
            told: 0,
        };
        let slots: Vec<Slot<'a>> = states.into_iter().map(slot).collect();
        let (mut to_prepare, mut unprepared, mut to_build) =
            (VecDeque::new(), HashSet::new(), VecDeque::new());
        let mut total = 0;
        for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| !slot.waiting.is_empty()) {
            let recipe = works[index].recipe.as_ref().ok().filter(|_| slot.state.is_new);
            let speedups = recipe.map(|recipe| recipe.announce()).unwrap_or_default();
            to_prepare.extend(
                speedups.iter().filter(|&&key| unprepared.insert(key)).map(|&key| (index, key)),
            );
            to_build.push_back((index, speedups));
            total += 1 + slot.waiting.len();
        }
        Self {
            slots,
            to_prepare,
            unprepared,
            to_build,
            untouched: VecDeque::new(),
            busy_workers: 0,
            done: 0,
            total,
        }
    }

    /// `current` is the source whose tests this worker has been running.
    fn next(&mut self, current: &mut Option<usize>) -> Option<Step<'a>> {
        if let Some((index, key)) = self.to_prepare.pop_front() {
            return Some(Step::Prepare(index, key));
        }
        let can_start = |(_, speedups): &(usize, Vec<Key>)| {
            !speedups.iter().any(|key| self.unprepared.contains(key))
        };
        if let Some(place) = self.to_build.iter().position(can_start) {
            return self.to_build.remove(place).map(|(index, _)| Step::Build(index));
        }
        let runnable = |index: &usize| self.slots[*index].contestant.is_some();
        let index = (current.filter(runnable))
            .or_else(|| std::iter::from_fn(|| self.untouched.pop_front()).find(runnable))
            .or_else(|| {
                (0..self.slots.len())
                    .filter(runnable)
                    .max_by_key(|&index| self.slots[index].waiting.len())
            })?;
        *current = Some(index);
        let slot = &mut self.slots[index];
        let test = slot.waiting.pop_front()?;
        let contestant =
            if slot.waiting.is_empty() { slot.contestant.take() } else { slot.contestant.clone() };
        Some(Step::Test(index, test, contestant?))
    }

    /// After a step of this source: drops the tests that no longer count, and reports.
    fn settle(&mut self, index: usize, listener: Listener<'_>) {
        let slot = &mut self.slots[index];
        self.done += 1;
        while slot.waiting.pop_back_if(|test| *test >= slot.state.cutoff).is_some() {
            self.done += 1;
        }
        if slot.waiting.is_empty() {
            slot.contestant = None;
        }
        slot.tell(listener);
        listener(Event::Progress { done: self.done, total: self.total });
    }
}

impl Slot<'_> {
    fn tell(&mut self, listener: Listener<'_>) {
        while let Some(Some(result)) = self.state.results[..self.state.cutoff].get(self.told) {
            listener(Event::Tested(result));
            self.told += 1;
        }
    }
}
