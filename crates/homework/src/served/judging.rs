//! Putting the attempts that count among a class's submissions, for a command.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rookery_class::{Class, Submission};
use rookery_course::{Counts, Course, Problem};
use rookery_judge::{Error, Event, GradeOptions, Judge, Listener};
use rookery_results::{Homework, Override, Shard, StudentId, SubmissionResult};

use super::attempts::{Attempt, Attempts, unreadable};
use super::counting::Outcome;
use super::terms::{Source, Terms};

/// How many students' attempts are in hand at a time.
const BATCH: usize = 50;

/// Judges as many attempts as it takes to know which count, and leaves those in the class. Gives
/// the results of the ones that count and cannot be read.
pub(crate) fn count_attempts(
    judge: &Judge,
    (course, problems): (&Course, &[Problem]),
    (class, homework): (&mut Class, &mut Homework),
    (attempts, overrides): (&Attempts, &[Override]),
    listener: Listener<'_>,
) -> Result<Vec<SubmissionResult>, Error> {
    let terms = Terms::new(course, problems, class, overrides);
    let mut all = attempts.of(&class.students, problems);
    all.retain(|id, _| homework.lateness.contains_key(id));
    let read = |source| match source {
        Source::Download(it) => Ok::<_, Error>(Ok(it.clone())),
        Source::Server(it) => Ok(match attempts.program(course, problems, it)? {
            Ok(program) => Ok(submission(it, program)),
            Err(unfit) => Err(unreadable(it, &unfit)),
        }),
    };
    let (mut kept, mut unread, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    let students: Vec<_> = all.iter().collect();
    for (number, batch) in students.chunks(BATCH).enumerate() {
        listener(Event::Progress { done: number * BATCH, total: students.len() });
        let (mut work, mut places, mut trials) = (Vec::new(), Vec::new(), Vec::new());
        for (row, &(id, own)) in batch.iter().enumerate() {
            let downloads = class.work_of(id).iter().map(Source::Download);
            let sources: Vec<_> =
                downloads.chain(own.iter().map(|it| Source::Server(it))).collect();
            for (at, &source) in sources.iter().enumerate() {
                if terms.heeds(id, source, &sources)
                    && let Ok(submission) = read(source)?
                {
                    places.push((row, at));
                    trials.push(submission);
                }
            }
            work.push(Vec::from_iter(sources.into_iter().map(|it| (it, Outcome::default()))));
        }
        if !trials.is_empty() {
            let judged = judge.grade(problems, trials, GradeOptions::default(), &|_| ())?;
            for ((row, at), result) in places.into_iter().zip(&judged.submissions) {
                work[row][at].1 = result.into();
            }
        }
        for (&(&id, _), work) in batch.iter().zip(work) {
            let settled = terms.settle(id, &work, homework);
            skipped.extend(settled.skipped);
            for at in settled.counted {
                read(work[at].0)?.map_or_else(|it| unread.push(it), |it| kept.push(it));
            }
        }
    }
    let mut absent = terms.about_the_absent(&attempts.owners(), &homework.release);
    absent.extend(terms.about_the_orphaned(course, attempts.list.iter()));
    homework
        .doubts
        .extend(absent.into_iter().filter(|it| homework.lateness.contains_key(&it.student)));
    homework.doubts.sort_by(|a, b| a.student.cmp(&b.student));
    class.submissions.retain(|it| !all.contains_key(&it.student));
    class.submissions.extend(kept);
    class.submissions.sort_by(|a, b| (&a.student, &a.problem).cmp(&(&b.student, &b.problem)));
    class.skipped.extend(skipped);
    class.skipped.sort_by(|a, b| (&a.file, &a.student).cmp(&(&b.file, &b.student)));
    Ok(unread)
}

/// Which attempts count depends on all of a student's work, so whole students are dealt out. Of
/// one who has attempts and is another shard's, nothing is kept but the name: `merge` brings the rest.
pub(crate) fn keep_share(
    (class, homework): (&mut Class, &mut Homework),
    attempts: &Attempts,
    (index, count): (usize, usize),
    fingerprint: String,
) -> Shard {
    let owners = attempts.owners();
    let workers = class.submissions.iter().map(|it| &it.student).chain(&owners);
    let hands = BTreeSet::from_iter(workers).into_iter().zip((1..=count).cycle());
    let others: BTreeSet<_> = hands.filter(|it| it.1 != index).map(|it| it.0.clone()).collect();
    let is_kept = |id: &StudentId| !(others.contains(id) && owners.contains(id));
    class.submissions.retain(|it| !others.contains(&it.student));
    class.skipped.retain(|it| it.student.as_ref().is_none_or(is_kept));
    homework.lateness.retain(|id, _| is_kept(id));
    homework.doubts.retain(|it| is_kept(&it.student));
    Shard { index, count, fingerprint }
}

/// For a command that gives no marks: each student's best or last attempt, by the server's scores.
pub(crate) fn take_likeliest(
    course: &Course,
    problems: &[Problem],
    class: &mut Class,
    attempts: &Attempts,
) -> Result<(), Error> {
    let heeds_scores = course.assignment().is_some_and(|it| it.serving.counts == Counts::Best);
    let mut likeliest = HashMap::<_, &Attempt>::new();
    for attempt in attempts.of(&class.students, problems).into_values().flatten() {
        let known = likeliest.entry((&attempt.student, &attempt.problem)).or_insert(attempt);
        if !heeds_scores || attempt.score > known.score || known.score.is_none() {
            *known = attempt;
        }
    }
    let downloads = std::mem::take(&mut class.submissions).into_iter();
    let mut all: BTreeMap<_, _> =
        downloads.map(|it| ((it.student.clone(), it.problem.clone()), it)).collect();
    for ((student, problem), attempt) in likeliest {
        if let Ok(program) = attempts.program(course, problems, attempt)? {
            all.insert((student.clone(), problem.clone()), submission(attempt, program));
        }
    }
    class.submissions = all.into_values().collect();
    Ok(())
}

fn submission(attempt: &Attempt, program: rookery_class::Program) -> Submission {
    Submission { student: attempt.student.clone(), problem: attempt.problem.clone(), program }
}
