//! Which step comes next, so that every core is busy to the end. It runs nothing.
//!
//! Long steps go first, so that the end is made of short ones: speed-ups are prepared, then
//! sources are built, then tests run. A worker stays with one program, whose files are mounted
//! and warm, and joins another worker's only when nothing is untouched. So `--fail-fast` runs a
//! test that may be dropped only on a core that would otherwise be idle.

use std::collections::{HashSet, VecDeque};

use crate::machine::cache::Key;

/// What is left to do for one source.
pub(super) struct Needs {
    /// Whether it is not yet known to build. If it is, it is built only for a test.
    pub(super) is_untried: bool,
    pub(super) tests: VecDeque<usize>,
    /// The speed-ups that its build waits for.
    pub(super) speedups: Vec<Key>,
}

/// Each starts with the index of its source. `P` is a handle on a built program.
#[derive(Debug, PartialEq)]
pub(super) enum Step<P> {
    Prepare(usize, Key),
    Build(usize),
    Test(usize, usize, P),
}

struct Slot<P> {
    /// Dropped, with its files, when its last test has started.
    program: Option<P>,
    /// The tests that no worker has taken.
    waiting: VecDeque<usize>,
}

pub(super) struct Agenda<P> {
    slots: Vec<Slot<P>>,
    to_prepare: VecDeque<(usize, Key)>,
    unprepared: HashSet<Key>,
    /// Each with the speed-ups that it waits for.
    to_build: VecDeque<(usize, Vec<Key>)>,
    /// Built, with no test taken yet.
    untouched: VecDeque<usize>,
    /// Of builds and tests. A dropped test counts as done.
    done: usize,
    total: usize,
}

impl<P: Clone> Agenda<P> {
    pub(super) fn new(needs: Vec<Needs>) -> Self {
        let (slots, to_prepare, unprepared, to_build, untouched) = Default::default();
        let mut agenda =
            Self { slots, to_prepare, unprepared, to_build, untouched, done: 0, total: 0 };
        for (index, Needs { is_untried, tests, speedups }) in needs.into_iter().enumerate() {
            if is_untried || !tests.is_empty() {
                let new = speedups.iter().filter(|&&key| agenda.unprepared.insert(key));
                agenda.to_prepare.extend(new.map(|&key| (index, key)));
                agenda.to_build.push_back((index, speedups));
                agenda.total += 1 + tests.len();
            }
            agenda.slots.push(Slot { program: None, waiting: tests });
        }
        agenda
    }

    pub(super) fn steps_left(&self) -> usize {
        self.to_prepare.len() + self.total - self.done
    }

    /// `None` if nothing can start until another step ends. `current` is the source whose tests
    /// this worker has been running.
    pub(super) fn next(&mut self, current: &mut Option<usize>) -> Option<Step<P>> {
        if let Some((index, key)) = self.to_prepare.pop_front() {
            return Some(Step::Prepare(index, key));
        }
        let can_start = |(_, speedups): &(usize, Vec<Key>)| {
            !speedups.iter().any(|key| self.unprepared.contains(key))
        };
        if let Some(place) = self.to_build.iter().position(can_start) {
            return self.to_build.remove(place).map(|(index, _)| Step::Build(index));
        }
        let runnable = |index: &usize| self.slots[*index].program.is_some();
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
        let program =
            if slot.waiting.is_empty() { slot.program.take() } else { slot.program.clone() };
        Some(Step::Test(index, test, program?))
    }

    pub(super) fn prepared(&mut self, key: Key) {
        self.unprepared.remove(&key);
    }

    /// There is no program after a failed build.
    pub(super) fn built(&mut self, index: usize, program: Option<P>) {
        self.untouched.push_back(index);
        self.slots[index].program = program;
    }

    /// After a build or a test of this source: drops the tests that are no longer `wanted`, and
    /// says how many steps are done, of how many.
    pub(super) fn step_done(&mut self, index: usize, wanted: &[bool]) -> (usize, usize) {
        let slot = &mut self.slots[index];
        let before = slot.waiting.len();
        slot.waiting.retain(|&test| wanted[test]);
        self.done += 1 + before - slot.waiting.len();
        if slot.waiting.is_empty() {
            slot.program = None;
        }
        (self.done, self.total)
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::Step::{Build, Prepare, Test};
    use super::*;

    fn needs(tests: usize, speedups: &[Key]) -> Needs {
        Needs { is_untried: false, tests: (0..tests).collect(), speedups: speedups.to_vec() }
    }

    /// An agenda on which every source is built, and has this many tests waiting.
    fn all_built<P: Clone>(counts: &[usize], program: &P) -> Agenda<P> {
        let mut agenda = Agenda::new(counts.iter().map(|&count| needs(count, &[])).collect());
        for (index, &count) in counts.iter().enumerate() {
            assert!(matches!(agenda.next(&mut None), Some(Build(built)) if built == index));
            agenda.built(index, Some(program.clone()));
            agenda.step_done(index, &vec![true; count]);
        }
        agenda
    }

    #[test]
    fn a_speedup_is_prepared_once_and_only_its_own_builds_wait() {
        let key = Key::of(&"header");
        let mut agenda = Agenda::<()>::new(vec![needs(1, &[key]), needs(1, &[key]), needs(1, &[])]);
        assert_eq!(agenda.steps_left(), 7);
        let three = |agenda: &mut Agenda<()>| [(); 3].map(|()| agenda.next(&mut None));
        assert_eq!(three(&mut agenda), [Some(Prepare(0, key)), Some(Build(2)), None]);
        agenda.prepared(key);
        assert_eq!(three(&mut agenda), [Some(Build(0)), Some(Build(1)), None]);
    }

    #[test]
    fn a_source_with_no_test_to_run_is_not_built() {
        let mut agenda = Agenda::<()>::new(vec![needs(0, &[Key::of(&"header")])]);
        assert_eq!((agenda.steps_left(), agenda.next(&mut None)), (0, None));
    }

    #[test]
    fn a_worker_stays_with_its_program_and_helps_only_when_none_is_untouched() {
        let mut agenda = all_built(&[2, 5, 1, 2], &());
        let (mut one, mut two) = (None, None);
        assert_eq!(agenda.next(&mut one), Some(Test(0, 0, ())));
        assert_eq!(agenda.next(&mut two), Some(Test(1, 0, ())));
        let rest: Vec<_> = std::iter::from_fn(|| agenda.next(&mut one)).collect();
        let order = [(0, 1), (2, 0), (3, 0), (3, 1), (1, 1), (1, 2), (1, 3), (1, 4)];
        assert_eq!(rest, order.map(|(source, test)| Test(source, test, ())));
    }

    #[test]
    fn an_idle_worker_joins_the_program_with_most_tests_left() {
        let mut agenda = all_built(&[2, 4, 3], &());
        for source in 0..3 {
            assert_eq!(agenda.next(&mut None), Some(Test(source, 0, ())));
        }
        assert_eq!(agenda.next(&mut None), Some(Test(1, 1, ())));
    }

    #[test]
    fn dropped_tests_are_never_run_and_count_as_done() {
        let (mut agenda, mut current) = (all_built(&[4], &()), None);
        agenda.next(&mut current);
        assert_eq!(agenda.step_done(0, &[true, false, true, false]), (4, 5));
        assert_eq!([(); 2].map(|()| agenda.next(&mut current)), [Some(Test(0, 2, ())), None]);
        assert_eq!(agenda.step_done(0, &[true, false, true, false]), (5, 5));
    }

    #[test]
    fn a_failed_build_ends_its_source() {
        let mut agenda = Agenda::<()>::new(vec![needs(3, &[])]);
        agenda.next(&mut None);
        agenda.built(0, None);
        assert_eq!((agenda.step_done(0, &[false; 3]), agenda.next(&mut None)), ((4, 4), None));
    }

    #[test]
    fn a_program_is_let_go_when_it_has_no_test_left() {
        let program = Rc::new(());
        let (mut agenda, mut current) = (all_built(&[1, 3], &program), None);
        assert_eq!(Rc::strong_count(&program), 3);
        drop(agenda.next(&mut current));
        assert_eq!(Rc::strong_count(&program), 2);
        drop(agenda.next(&mut current));
        agenda.step_done(1, &[true, false, false]);
        assert_eq!(Rc::strong_count(&program), 1);
    }
}
