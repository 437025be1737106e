//! The order of the jobs that wait. It is told the time, and so can be tested without a clock.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use rookery_results::StudentId;

/// A student may have one part in this many of a lane for first verdicts…
const SHARE: u32 = 10;
/// …and save up for this long.
const SAVINGS: Duration = Duration::from_secs(40);
/// Past that, they are judged only if nobody else has begun to be for this long. A timeout on a busy
/// machine is run again with the machine to itself, so even the background is not free to others.
const LULL: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    Attempt(i64),
    /// A student's work in the downloads of this homework.
    Downloads(String, StudentId),
}

/// Why a job waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Verdict,
    Score,
    /// The score of a program that runs out of time.
    SlowScore,
    /// Nobody waits for it.
    Again,
    /// A small failing input, and the line to change.
    Advice,
    /// That for a program that runs out of time. The search is long, and waits until all else is done.
    SlowAdvice,
}

/// A kind of thread that judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    Verdicts,
    Scores,
    Slow,
    Advice,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) job: Job,
    pub(crate) student: StudentId,
    pub(crate) class: Class,
    /// How often it could not be carried out, and when to try it again.
    pub(crate) setbacks: Option<(u32, Instant)>,
}

#[derive(Default)]
pub(super) struct Order {
    lines: [Line; Class::ALL.len()],
    waiting: HashSet<Job>,
    /// Each with what was asked of it meanwhile.
    running: HashMap<Job, (Item, Option<Item>)>,
    /// Until when each student has used up their share.
    spent_until: HashMap<StudentId, Instant>,
    /// Whose first verdict began last, and when.
    latest: Option<(StudentId, Instant)>,
    arrivals: u64,
}

/// The jobs of one class, by their rounds. A student has one job in a round.
#[derive(Default)]
struct Line {
    items: BTreeMap<(u64, u64), Item>,
    round: u64,
    next_rounds: HashMap<StudentId, u64>,
}

impl Class {
    pub(crate) const ALL: [Self; 6] =
        [Self::Verdict, Self::Score, Self::SlowScore, Self::Again, Self::Advice, Self::SlowAdvice];
}

impl Item {
    pub(crate) fn new(job: Job, student: &StudentId, class: Class) -> Self {
        Self { job, student: student.clone(), class, setbacks: None }
    }
}

impl Order {
    pub(super) fn push(&mut self, item: Item) {
        if let Some((_, again)) = self.running.get_mut(&item.job) {
            *again = Some(item);
        } else if self.waiting.insert(item.job.clone()) {
            let line = &mut self.lines[item.class as usize];
            let next = line.next_rounds.entry(item.student.clone()).or_default();
            let round = line.round.max(*next);
            *next = round + 1;
            self.arrivals += 1;
            line.items.insert((round, self.arrivals), item);
        }
    }

    pub(super) fn take(&mut self, lane: Lane, now: Instant) -> Option<Item> {
        let classes: &[Class] = match lane {
            Lane::Verdicts => &[Class::Verdict],
            Lane::Scores => &[Class::Score, Class::Verdict],
            Lane::Slow => &[Class::SlowScore, Class::Again],
            Lane::Advice if self.is_calm() => &[Class::Advice, Class::SlowAdvice],
            Lane::Advice => &[Class::Advice],
        };
        let may_start = |item: &Item| {
            let is_greedy =
                self.spent_until.get(&item.student).is_some_and(|&until| until > now + SAVINGS);
            let mut running = self.running.values().map(|it| &it.0);
            // One student cannot fill the lanes of a kind.
            let is_served = running.any(|it| it.class == item.class && it.student == item.student);
            item.setbacks.is_none_or(|(_, until)| until <= now)
                && !is_served
                && match (item.class, lane) {
                    (Class::Verdict, Lane::Verdicts) => !is_greedy,
                    (Class::Verdict, _) => {
                        is_greedy
                            && self
                                .latest
                                .as_ref()
                                .is_none_or(|(id, at)| *id == item.student || now > *at + LULL)
                    }
                    _ => true,
                }
        };
        let (class, key) = classes.iter().find_map(|&class| {
            let mut items = self.lines[class as usize].items.iter();
            items.find(|it| may_start(it.1)).map(|it| (class, *it.0))
        })?;
        let line = &mut self.lines[class as usize];
        line.round = line.round.max(key.0);
        let item = line.items.remove(&key)?;
        if lane == Lane::Verdicts {
            self.latest = Some((item.student.clone(), now));
        }
        self.waiting.remove(&item.job);
        self.running.insert(item.job.clone(), (item.clone(), None));
        Some(item)
    }

    pub(super) fn finish(
        &mut self,
        item: &Item,
        spent: Duration,
        next: Option<Item>,
        now: Instant,
    ) {
        if item.class == Class::Verdict {
            let until = self.spent_until.entry(item.student.clone()).or_insert(now);
            // A debt has a bound, so that an hour's excess does not cost the rest of the day.
            *until = (now.max(*until) + spent * SHARE).min(now + SAVINGS * 3);
        }
        let again = self.running.remove(&item.job).and_then(|it| it.1);
        next.or(again).into_iter().for_each(|item| self.push(item));
    }

    fn is_calm(&self) -> bool {
        self.counts()[..Class::Advice as usize].iter().all(|&count| count == 0)
    }

    pub(super) fn is_running(&self, job: &Job) -> bool {
        self.running.contains_key(job)
    }

    pub(super) fn counts(&self) -> [usize; Class::ALL.len()] {
        let running = |class| self.running.values().filter(|it| it.0.class == class).count();
        Class::ALL.map(|class| self.lines[class as usize].items.len() + running(class))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(items: &[(i64, &str, Class)]) -> Order {
        let mut order = Order::default();
        for &(number, student, class) in items {
            order.push(Item::new(Job::Attempt(number), &StudentId::new(student), class));
        }
        order
    }

    /// The jobs that a lane does one after another, if each takes `seconds` and no time passes.
    fn done(order: &mut Order, lane: Lane, seconds: u64, now: Instant) -> Vec<Job> {
        let next = || {
            let item = order.take(lane, now)?;
            order.finish(&item, Duration::from_secs(seconds), None, now);
            Some(item.job)
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn students_take_turns_and_no_other_work_is_in_the_way_of_a_verdict() {
        let [a, b] = ["a", "b"].map(|id| move |number| (number, id, Class::Verdict));
        let mut order =
            order(&[(9, "c", Class::Again), (8, "c", Class::Score), a(1), a(2), a(3), b(4), a(1)]);
        assert_eq!(
            done(&mut order, Lane::Verdicts, 0, Instant::now()),
            [1, 4, 2, 3].map(Job::Attempt)
        );
        assert_eq!(order.counts(), [0, 1, 0, 1, 0, 0]);
    }

    #[test]
    fn one_student_has_one_lane_and_past_a_share_goes_to_the_background() {
        let (mut order, now) =
            (order(&[1, 2, 3, 4].map(|number| (number, "a", Class::Verdict))), Instant::now());
        let first = order.take(Lane::Verdicts, now).unwrap();
        assert!(
            order.take(Lane::Verdicts, now).is_none() && order.take(Lane::Scores, now).is_none()
        );
        order.finish(&first, Duration::from_secs(3), None, now);
        assert_eq!(done(&mut order, Lane::Verdicts, 3, now), [Job::Attempt(2)]);
        order.push(Item::new(Job::Attempt(5), &StudentId::new("b"), Class::Verdict));
        assert_eq!(done(&mut order, Lane::Verdicts, 0, now), [Job::Attempt(5)]);
        assert!(order.take(Lane::Scores, now).is_none());
        let third = order.take(Lane::Scores, now + LULL * 2).unwrap();
        order.finish(&third, Duration::from_secs(3), None, now);
        assert_eq!(done(&mut order, Lane::Verdicts, 3, now + SAVINGS * 2), [Job::Attempt(4)]);
    }

    #[test]
    fn what_is_asked_of_a_running_job_is_not_lost() {
        let (mut order, now) = (order(&[(1, "a", Class::Again)]), Instant::now());
        let item = order.take(Lane::Slow, now).unwrap();
        order.push(item.clone());
        assert!(order.take(Lane::Slow, now).is_none());
        order.finish(&item, Duration::ZERO, None, now);
        assert_eq!(done(&mut order, Lane::Slow, 0, now), [Job::Attempt(1)]);
    }
}
