//! The threads that take steps from the agenda and carry them out.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::agenda::{Agenda, Needs, Step};
use super::task::{Built, State, Task};
use crate::event::{Event, Listener};
use crate::machine::lock;
use crate::program::Builder;

/// What the workers share.
struct Shared<'a> {
    agenda: Agenda<Arc<Built<'a>>>,
    states: Vec<State>,
    /// For each source, how many of its tests have been told to the listener or passed over.
    told: Vec<usize>,
    busy_workers: usize,
}

/// Does all that `states` lack, unless it is cancelled.
pub(super) fn run<'a>(
    builder: &Builder,
    tasks: &[Task<'a>],
    states: Vec<State>,
    listener: Listener<'_>,
) -> Vec<State> {
    let needs = tasks.iter().zip(&states).map(|(task, state)| needs(builder, task, state));
    let agenda = Agenda::new(needs.collect());
    let workers = builder.machine.jobs().min(agenda.steps_left());
    let mut shared = Shared { agenda, states, told: vec![0; tasks.len()], busy_workers: 0 };
    for (index, task) in tasks.iter().enumerate() {
        shared.tell(index, task, &task.wanted(&shared.states[index]), listener);
    }
    let (shared, changed) = (Mutex::new(shared), Condvar::new());
    let work = || {
        let mut current = None;
        let mut guard = lock(&shared);
        while builder.machine.still_wanted().is_ok() {
            let Some(step) = guard.agenda.next(&mut current) else {
                if guard.busy_workers == 0 {
                    break;
                }
                guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            guard.busy_workers += 1;
            drop(guard);
            let busy = Busy(&shared, &changed);
            perform(step, builder, tasks, &shared, listener);
            drop(busy);
            guard = lock(&shared);
        }
    };
    builder.machine.threads.broadcast(|thread| (thread.index() < workers).then(work));
    shared.into_inner().unwrap_or_else(PoisonError::into_inner).states
}

fn needs(builder: &Builder, task: &Task<'_>, state: &State) -> Needs {
    let wanted = task.wanted(state);
    let open = (0..wanted.len()).filter(|&test| wanted[test] && state.runs[test].is_none());
    let to_compile = task.plan.as_ref().filter(|_| state.build.is_none());
    let speedups = to_compile.map(|plan| builder.speedups.announce(plan)).unwrap_or_default();
    Needs { is_untried: to_compile.is_some(), tests: open.collect(), speedups }
}

/// Ends a worker's step even if it panics, so that the others do not wait for ever.
struct Busy<'b, 'a>(&'b Mutex<Shared<'a>>, &'b Condvar);

impl Drop for Busy<'_, '_> {
    fn drop(&mut self) {
        lock(self.0).busy_workers -= 1;
        self.1.notify_all();
    }
}

fn perform<'a>(
    step: Step<Arc<Built<'a>>>,
    builder: &Builder,
    tasks: &[Task<'a>],
    shared: &Mutex<Shared<'a>>,
    listener: Listener<'_>,
) {
    match step {
        Step::Prepare(index, key) => {
            if let Some(plan) = &tasks[index].plan {
                builder.speedups.prepare(&builder.machine, plan, key);
            }
            lock(shared).agenda.prepared(key);
        }
        Step::Build(index) => {
            let mut runner = None;
            let report = tasks[index].build().map(|(report, built)| {
                runner = built.map(Arc::new);
                report
            });
            let mut shared = lock(shared);
            shared.agenda.built(index, runner);
            shared.states[index].build = Some(report);
            shared.after_step(index, &tasks[index], listener);
        }
        Step::Test(index, test, runner) => {
            let run = tasks[index].test(&runner, test);
            drop(runner);
            let mut shared = lock(shared);
            shared.states[index].runs[test] = Some(run);
            shared.after_step(index, &tasks[index], listener);
        }
    }
}

impl Shared<'_> {
    fn after_step(&mut self, index: usize, task: &Task<'_>, listener: Listener<'_>) {
        let wanted = task.wanted(&self.states[index]);
        let (done, total) = self.agenda.step_done(index, &wanted);
        self.tell(index, task, &wanted, listener);
        listener(Event::Progress { done, total });
    }

    /// Reports a source's tests in their order, as far as they are judged.
    fn tell(&mut self, index: usize, task: &Task<'_>, wanted: &[bool], listener: Listener<'_>) {
        let told = &mut self.told[index];
        while let Some(&is_wanted) = wanted.get(*told) {
            if is_wanted {
                let Some(run) = self.states[index].runs[*told].clone() else { break };
                let test_set = task.request.test_set;
                let test = &test_set.tests[*told];
                listener(Event::Tested(&run.into_result(test, &test_set.scoring)));
            }
            *told += 1;
        }
    }
}
