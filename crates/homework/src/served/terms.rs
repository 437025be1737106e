//! One student's attempts under the homework's rules: which count, how late they are, and what
//! stays in doubt.

use std::collections::{BTreeMap, BTreeSet};

use rookery_class::{Calendar, Came, Class, LARGEST_TEAM, Submission};
use rookery_course::{Assignment, Counts, Course, Problem};
use rookery_results::{
    Doubt, DoubtKind, Homework, Instead, Override, ProblemId, Skipped, StudentId, words,
};

use super::attempts::Attempt;
use super::counting::{Outcome, Stake, Work, counted};
use crate::doubts::few;
use crate::rules::lateness_of;

/// Where a piece of work is from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Download(&'a Submission),
    Server(&'a Attempt),
}

/// All that bears on the choice, but for the work.
pub(crate) struct Terms<'a> {
    homework: &'a Assignment,
    class: &'a Class,
    calendar: &'a Calendar,
    problems: Vec<(&'a ProblemId, f64)>,
    overrides: &'a [Override],
}

/// What counts for one student.
pub(crate) struct Settled {
    /// Places in the work that was given.
    pub(crate) counted: Vec<usize>,

    /// What they might have expected to count.
    pub(crate) skipped: Vec<Skipped>,
}

impl<'a> Source<'a> {
    pub(crate) fn problem(self) -> &'a ProblemId {
        match self {
            Self::Download(it) => &it.problem,
            Self::Server(it) => &it.problem,
        }
    }

    fn is_served(self) -> bool {
        matches!(self, Self::Server(_))
    }

    fn path(self) -> String {
        match self {
            Self::Download(it) => it.program.path.clone(),
            Self::Server(it) => it.origin(),
        }
    }
}

impl<'a> Terms<'a> {
    /// For a class that was read as [a homework's](Course::for_assignment).
    pub(crate) fn new(
        course: &'a Course,
        problems: &'a [Problem],
        class: &'a Class,
        overrides: &'a [Override],
    ) -> Self {
        let (homework, calendar) =
            course.assignment().zip(class.calendar.as_ref()).expect("attempts are at a homework");
        let problems = problems.iter().map(|it| (&it.id, course.settings().weight(&it.id)));
        Self { homework, class, calendar, problems: problems.collect(), overrides }
    }

    fn came(&self, id: &StudentId, source: Source) -> Vec<Came> {
        match source {
            Source::Server(Attempt { received, .. }) => {
                vec![Came::At(self.calendar.time_of(id, received.at, received.offset))]
            }
            Source::Download(it) => {
                it.program.files.iter().map(|file| self.calendar.came(id, &file.delivery)).collect()
            }
        }
    }

    /// How late it is at the least. If it may be later, and counts, its time is in doubt.
    pub(crate) fn days(&self, id: &StudentId, source: Source) -> u32 {
        let each = self.came(id, source).into_iter().map(|came| match came {
            Came::At(time) => self.calendar.days_late(id, &time),
            Came::Late => u32::from(!self.calendar.is_extended(id)),
            Came::InTime | Came::Unknown(_) => 0,
        });
        each.max().unwrap_or_default()
    }

    /// Whether the outcome of this one of `all` could bear on the choice.
    pub(crate) fn heeds(&self, id: &StudentId, source: Source, all: &[Source]) -> bool {
        let has_rival = all.iter().filter(|it| it.problem() == source.problem()).count() > 1;
        match self.homework.serving.counts {
            Counts::Best => has_rival || all.iter().any(|&it| self.days(id, it) > 0),
            Counts::Last => has_rival && !source.is_served(),
        }
    }

    /// In `stated`, it replaces the lateness and the doubts that their downloads alone would have.
    pub(crate) fn settle(
        &self,
        id: &StudentId,
        work: &[(Source, Outcome)],
        stated: &mut Homework,
    ) -> Settled {
        let mut doubts: Vec<_> = stated.doubts.extract_if(.., |it| it.student == *id).collect();
        let time = |source| {
            let all = self.came(id, source).into_iter();
            all.filter_map(|it| if let Came::At(time) = it { Some(time.at) } else { None }).max()
        };
        let mut order: Vec<_> = (0..work.len()).collect();
        // The server's clock may have been set back, so its own work goes by its numbers.
        let mut latest = None;
        order.sort_by_cached_key(|&at| match work[at].0 {
            source @ Source::Server(_) => {
                latest = latest.take().max(time(source));
                latest.clone()
            }
            source => time(source),
        });
        let ordered = order.iter().map(|&at| {
            let (source, outcome) = work[at];
            let problem = self.problems.iter().position(|it| it.0 == source.problem());
            Work { problem: problem.unwrap_or(usize::MAX), days: self.days(id, source), outcome }
        });
        let stakes = self.problems.iter().map(|&(problem, points)| {
            let mut own = self.overrides.iter().filter(|it| it.student == *id);
            let given = own.find(|it| it.problem.as_ref() == Some(problem)).map(|it| it.score);
            Stake { points, given }
        });
        let (counts, rule) = (self.homework.serving.counts, self.homework.late);
        let by_hand = self.homework.rubric.iter().map(|part| part.points).sum();
        let picks =
            counted(counts, rule, (&Vec::from_iter(stakes), by_hand), &Vec::from_iter(ordered));
        let counted: Vec<_> = picks.into_iter().map(|at| order[at]).collect();
        let winner = |problem: &ProblemId| {
            counted.iter().map(|&at| work[at].0).find(|it| it.problem() == problem)
        };

        doubts.retain_mut(|doubt| {
            let is_lost = doubt.kind == DoubtKind::Lost;
            doubt.instead.retain_mut(|instead| {
                let (Instead::Score(problem, score) | Instead::AtLeast(problem, score)) = &*instead
                else {
                    return true;
                };
                if is_lost {
                    return work.iter().all(|it| it.0.problem() != problem);
                }
                // Whatever the download may hold is one more attempt, which can only be better.
                if counts == Counts::Best && winner(problem).is_some_and(Source::is_served) {
                    *instead = Instead::AtLeast(problem.clone(), *score);
                }
                true
            });
            doubt.kind != DoubtKind::Time && !doubt.instead.is_empty()
        });
        let came: Vec<_> = counted.iter().flat_map(|&at| self.came(id, work[at].0)).collect();
        let lateness = lateness_of(self.homework, self.calendar, id, &came, &mut doubts);

        let mut skipped = Vec::new();
        for (at, &(source, outcome)) in work.iter().enumerate() {
            let problem = source.problem();
            let is_last = work[at + 1..].iter().all(|it| it.0.problem() != problem);
            let reason = match winner(problem) {
                _ if counted.contains(&at) => continue,
                Some(other) if !source.is_served() => {
                    if counts == Counts::Last && time(source).is_none() {
                        doubts.push(self.unordered(id, source, outcome));
                    }
                    words::graded_instead(other.path())
                }
                None if is_last && rule.is_past(self.days(id, source)) => words::too_late(),
                None if is_last => words::better_without(),
                _ => continue,
            };
            let file = Skipped::new(source.path(), Some(id.clone()), reason);
            skipped.push(Skipped { problem: Some(problem.clone()), ..file });
        }
        stated.doubts.extend(doubts);
        stated.lateness.insert(id.clone(), lateness);
        Settled { counted, skipped }
    }

    fn unordered(&self, id: &StudentId, source: Source, outcome: Outcome) -> Doubt {
        let (problem, name) = (source.problem(), toml::Value::from(id.as_str()));
        Doubt {
            student: id.clone(),
            kind: DoubtKind::Time,
            text: format!("nothing tells whether {} came after their last attempt", source.path()),
            cure: format!(
                "Take it out of the submissions, or give its time in the homework's `received`:\n\
                 {name} = YYYY-MM-DDThh:mm:00"
            ),
            instead: match outcome.score {
                Some(score) => vec![Instead::Score(problem.clone(), score)],
                None => Instead::anything(problem).into(),
            },
        }
    }

    /// Doubts about those with attempts at a problem that the course no longer has. It may be one of
    /// those that they had not tried until then, under a new name.
    pub(crate) fn about_the_orphaned<'t>(
        &self,
        course: &Course,
        attempts: impl Iterator<Item = &'t Attempt>,
    ) -> Vec<Doubt> {
        let is_known = |id: &ProblemId| {
            course.problem_ids().contains(id) || course.other_problem_ids().contains(id)
        };
        let mut all = BTreeMap::<_, Vec<_>>::new();
        attempts.for_each(|it| all.entry(&it.student).or_default().push(it));
        let doubt = |(student, own): (&StudentId, Vec<&Attempt>)| {
            let last = own.iter().rposition(|it| !is_known(&it.problem))?;
            let is_untried = |id: &&ProblemId| own[..last].iter().all(|it| it.problem != **id);
            Some(Doubt {
                student: student.clone(),
                kind: DoubtKind::Lost,
                text: format!("the server has their attempts at {}, and the course has no such problem", own[last].problem),
                cure: "If you renamed its folder, give that its old name; `title` and `aliases` may change".into(),
                instead: course.problem_ids().iter().filter(is_untried).map(Instead::more).collect(),
            })
        };
        all.into_iter().filter_map(doubt).filter(|it| !it.instead.is_empty()).collect()
    }

    /// Doubts about those who have no work at all, where that of one of the `owners` of attempts may
    /// be theirs.
    pub(crate) fn about_the_absent(
        &self,
        owners: &BTreeSet<StudentId>,
        release: &BTreeSet<StudentId>,
    ) -> Vec<Doubt> {
        let class = self.class;
        let is_absent = |id: &&StudentId| !owners.contains(id) && class.work_of(id).is_empty();
        let doubt = |id: &StudentId, text: String, cure: &str| Doubt {
            student: id.clone(),
            kind: DoubtKind::Owner,
            text,
            cure: cure.to_owned(),
            instead: self.problems.iter().map(|it| Instead::more(it.0)).collect(),
        };
        let mut doubts = Vec::new();
        for group in class.groups.iter().filter(|group| group.len() <= LARGEST_TEAM) {
            let Some(partner) = group.iter().find(|id| owners.contains(id)) else { continue };
            let text = format!("their partner {partner} handed in on the server, and they did not");
            let cure =
                "There each hands in alone: have them do so, or set their mark with an override";
            doubts.extend(group.iter().filter(is_absent).map(|id| doubt(id, text.clone(), cure)));
        }
        let listed: BTreeSet<_> = class.listed().iter().map(|it| &it.id).collect();
        let strangers = owners.iter().filter(|id| !listed.contains(id) && !release.contains(id));
        let strangers: Vec<_> = strangers.map(StudentId::as_str).collect();
        if !strangers.is_empty() {
            let text = format!(
                "the attempts of {}, who is no longer on the roster, may be theirs",
                few(strangers.into_iter())
            );
            let cure = "Put that ID in a `login` column of the right row; or release it, if it is someone else's";
            doubts.extend(
                listed.into_iter().filter(is_absent).map(|id| doubt(id, text.clone(), cure)),
            );
        }
        doubts
    }
}
