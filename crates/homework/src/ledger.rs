//! A homework's marks while its attempts still come in, for the server's pages.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rookery_class::{Calendar, Class, Submission};
use rookery_course::{Assignment, Course, Problem, Time};
use rookery_judge::{Error, GradeOptions, Judge, Listener};
use rookery_results::{
    ByHand, Homework, Marking, Override, PerCent, ProblemId, Results, Student, StudentId,
    SubmissionResult, Verdict,
};

use crate::by_hand::{Marked, MarksFolder};
use crate::grade::Grading;
use crate::selection::{Selected, Selection};
use crate::served::{Attempt, Receipt, Source, Store, Terms};

type Cell = (StudentId, ProblemId);

/// All that `grade` knows of a homework before it looks at the server's attempts.
pub struct Ledger {
    course: Course,
    problems: Vec<Problem>,
    class: Class,
    /// The class's results, with no submission in them.
    blank: Results,
    /// Earlier IDs, each with the row of the roster that has it as a login.
    renamed: BTreeMap<StudentId, StudentId>,
    /// Those of the downloads' work, as far as it has been judged.
    downloads: Mutex<HashMap<Cell, SubmissionResult>>,
    by_hand: MarksFolder,
}

/// An attempt whose score is settled, or which met a Judge Error.
pub struct Scored {
    pub attempt: Attempt,
    pub verdict: Verdict,
    pub per_cent: Option<PerCent>,
    pub source_hash: String,
}

/// The marks of one student, or of the class.
pub struct Marks {
    /// Its submissions have a verdict, a score and a hash, and no evidence.
    pub results: Results,
    /// The number of the attempt that counts, where that is not a download's work.
    pub counted: HashMap<Cell, i64>,
    /// Where a download's work is not judged yet, and so is left out.
    pub waiting: HashSet<Cell>,
}

/// What a student's work would cost if it came at some time.
pub struct Cost {
    pub received: Time,
    pub days: u32,
    /// Per cent of the mark.
    pub penalty: f64,
}

impl Ledger {
    /// Reads [a homework](Course::for_assignment), and refuses what `grade` would.
    pub fn read(
        course: Course,
        store: Store,
        judge: &Judge,
        listener: Listener<'_>,
    ) -> Result<Self, Error> {
        let selection = Selection { store: Some(store), ..Selection::default() };
        let mut grading = Grading::new(&course, &selection, None, listener)?;
        grading.weigh_downloads(judge)?;
        let (Selected { mut problems, class, rules, renamed, .. }, homework) = grading.into_parts();
        problems.iter_mut().try_for_each(Problem::keep_tests)?;
        let nothing = judge.grade(&problems, Vec::new(), GradeOptions::default(), listener)?;
        let people = (class.students.clone(), class.skipped.clone());
        let blank = rules.apply(&course, &problems, people, homework, nothing);
        let (downloads, by_hand) = Default::default();
        Ok(Self { course, problems, class, blank, renamed, downloads, by_hand })
    }

    /// The course, as far as this homework goes.
    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn assignment(&self) -> &Assignment {
        self.course.assignment().expect("a ledger is of a homework")
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn calendar(&self) -> &Calendar {
        self.class.calendar.as_ref().expect("a homework has one")
    }

    /// The student's own.
    pub fn deadline(&self, student: &StudentId) -> Option<&Time> {
        self.calendar().deadline(student)
    }

    /// Whether there is a deadline, and it has passed with every extension.
    pub fn is_over(&self, now: Receipt) -> bool {
        self.calendar().is_over(now.at)
    }

    pub fn cost(&self, student: &StudentId, receipt: Receipt) -> Cost {
        let received = self.calendar().time_of(student, receipt.at, receipt.offset);
        let days = self.calendar().days_late(student, &received);
        Cost { received, days, penalty: self.assignment().late.penalty(Some(days)) }
    }

    /// The one whom `course.toml` means by this name.
    pub fn student_named(&self, name: &str) -> Option<StudentId> {
        self.class.people(&self.course).only(name.trim())
    }

    pub fn logins(&self, student: &StudentId) -> Vec<&str> {
        self.class.logins(student)
    }

    /// The student's files in the downloads that are no sources.
    pub fn unread(&self, student: &StudentId) -> Vec<&rookery_class::UnreadFile> {
        self.class.unread.iter().filter(|it| it.student == *student).collect()
    }

    /// The IDs under which the student's attempts are stored.
    pub fn ids_of<'a>(&'a self, student: &'a StudentId) -> impl Iterator<Item = &'a StudentId> {
        let earlier = self.renamed.iter().filter(move |it| it.1 == student).map(|it| it.0);
        [student].into_iter().chain(earlier)
    }

    fn judged(&self) -> MutexGuard<'_, HashMap<Cell, SubmissionResult>> {
        self.downloads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The downloads' work that is not judged yet: one student's, or everyone's.
    pub fn unjudged(&self, only: Option<&StudentId>) -> Vec<&Submission> {
        let (work, judged) = (self.work(only), self.judged());
        work.iter().filter(|it| !judged.contains_key(&cell(it))).collect()
    }

    fn work(&self, only: Option<&StudentId>) -> &[Submission] {
        only.map_or(&self.class.submissions, |id| self.class.work_of(id))
    }

    pub fn judge_downloads(
        &self,
        judge: &Judge,
        student: &StudentId,
        listener: Listener<'_>,
    ) -> Result<(), Error> {
        let work: Vec<_> = self.unjudged(Some(student)).into_iter().cloned().collect();
        if !work.is_empty() {
            let options = GradeOptions { causes: true, ..GradeOptions::default() };
            let results = judge.grade(&self.problems, work, options, listener)?.submissions;
            let keyed =
                results.into_iter().map(|it| ((it.student.clone(), it.problem.clone()), it));
            self.judged().extend(keyed);
        }
        Ok(())
    }

    /// The whole result of a download's work.
    pub fn download(&self, student: &StudentId, problem: &ProblemId) -> Option<SubmissionResult> {
        self.judged().get(&(student.clone(), problem.clone())).cloned()
    }

    /// Takes over what an `earlier` ledger has judged of the same work, on problems that are the same.
    pub fn inherit(&self, earlier: &Self, is_same: impl Fn(&ProblemId) -> bool) {
        for work in self.work(None).iter().filter(|it| is_same(&it.problem)) {
            let known = earlier.download(&work.student, &work.problem).filter(|it| {
                it.score.is_some()
                    && (&it.file, &it.source_hash) == (&work.program.path, &work.program.hash())
            });
            self.judged().extend(known.map(|it| (cell(work), it)));
        }
    }

    /// What the markers have said by now.
    pub fn marked(&self) -> Marked {
        self.by_hand.read(&self.course, &self.class.people(&self.course))
    }

    /// Lets `change` alter the student's saved markings, with no other change in between.
    pub fn mark<E>(
        &self,
        student: &StudentId,
        change: impl FnOnce(&mut Vec<Marking>) -> Result<(), E>,
    ) -> Result<Result<(), E>, rookery_files::Error> {
        self.by_hand.save((&self.course, &self.class.people(&self.course)), student, change)
    }

    /// The marks of one student, or of all. `scored` are their attempts, in order. The parts by hand
    /// are withheld, until they are [laid over](Marked::lay_over) these.
    pub fn marks(&self, only: Option<&StudentId>, mut scored: Vec<Scored>) -> Marks {
        for Scored { attempt, .. } in &mut scored {
            attempt.student =
                self.renamed.get(&attempt.student).unwrap_or(&attempt.student).clone();
        }
        let terms = Terms::new(&self.course, &self.problems, &self.class, &self.blank.overrides);
        let orphaned = terms.about_the_orphaned(&self.course, scored.iter().map(|it| &it.attempt));
        scored.retain(|it| self.assignment().has(it.attempt.problem.as_str()));
        let (mut work, mut waiting) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
        let judged = self.judged();
        for it in self.work(only) {
            match judged.get(&cell(it)) {
                Some(SubmissionResult { verdict, score, per_cent, source_hash, .. }) => {
                    let own = work.entry(&it.student).or_default();
                    own.push((
                        Source::Download(it),
                        (*verdict, *score, *per_cent, source_hash.clone()),
                    ));
                }
                None => drop(waiting.insert(cell(it))),
            }
        }
        drop(judged);
        for Scored { attempt, verdict, per_cent, source_hash } in &scored {
            let own = work.entry(&attempt.student).or_default();
            own.push((
                Source::Server(attempt),
                (*verdict, attempt.score, *per_cent, source_hash.clone()),
            ));
        }
        let owners: BTreeSet<_> = scored.iter().map(|it| it.attempt.student.clone()).collect();

        let (mut results, mut homework) = self.blank_for(only);
        let mut counted = HashMap::new();
        for (id, own) in work {
            let mut picks: Vec<_> = (0..own.len()).collect();
            if owners.contains(id) {
                let outcomes = own.iter().map(|&(source, (verdict, score, ..))| {
                    (source, crate::served::Outcome { verdict, score })
                });
                let settled = terms.settle(id, &Vec::from_iter(outcomes), &mut homework);
                results.skipped.extend(settled.skipped);
                picks = settled.counted;
            }
            for (source, (verdict, score, per_cent, source_hash)) in
                picks.into_iter().map(|at| own[at].clone())
            {
                let (student, problem) = (id.clone(), source.problem().clone());
                if let Source::Server(attempt) = source {
                    counted.insert((student.clone(), problem.clone()), attempt.number);
                }
                let bare = SubmissionResult { student, problem, source_hash, ..Default::default() };
                results.submissions.push(SubmissionResult { verdict, score, per_cent, ..bare });
            }
        }
        homework.doubts.extend(orphaned);
        if only.is_none() {
            homework.doubts.extend(terms.about_the_absent(&owners, &homework.release));
        }
        let known: HashSet<_> = results.students.iter().map(|it| it.id.clone()).collect();
        let new = BTreeSet::from_iter(owners.iter().chain(only).filter(|id| !known.contains(id)));
        results.students.extend(new.into_iter().map(|id| Student { id: id.clone(), name: None }));
        results.students.sort_by(|a, b| a.id.cmp(&b.id));

        results.homework = Some(homework);
        Marks { results, counted, waiting }
    }

    /// Results that have this one alone, as those of `run` do. No rule about a student applies.
    pub fn alone(&self, result: SubmissionResult) -> Results {
        let (mut results, _) = self.blank_for(Some(&result.student));
        results.problems.retain(|it| it.id == result.problem);
        Results {
            students: vec![Student { id: result.student.clone(), name: None }],
            submissions: vec![result],
            skipped: Vec::new(),
            overrides: Vec::new(),
            comments: Vec::new(),
            ..results
        }
    }

    /// A page for one student must not cost as much as the class's.
    fn blank_for(&self, only: Option<&StudentId>) -> (Results, Homework) {
        fn some<T: Clone>(all: &[T], is_kept: impl Fn(&T) -> bool) -> Vec<T> {
            all.iter().filter(|it| is_kept(it)).cloned().collect()
        }
        let is_kept = |id: &StudentId| only.is_none_or(|own| own == id);
        let (all, whole) = (&self.blank, self.blank.homework.as_ref().expect("it is a homework's"));
        let results = Results {
            title: all.title.clone(),
            problems: all.problems.clone(),
            students: some(&all.students, |it| is_kept(&it.id)),
            submissions: Vec::new(),
            skipped: some(&all.skipped, |it| it.student.as_ref().map_or(only.is_none(), is_kept)),
            overrides: some(&all.overrides, |it: &Override| is_kept(&it.student)),
            comments: some(&all.comments, |it| is_kept(&it.student)),
            shard: None,
            homework: None,
            ..*all
        };

        let homework = Homework {
            id: whole.id.clone(),
            definition: whole.definition.clone(),
            // They were hashed before the latest attempts came.
            inputs: None,
            is_partial: only.is_some(),
            lateness: of_students(&whole.lateness, only).collect(),
            excused: whole.excused.clone(),
            sheet: whole.sheet.as_ref().map(|sheet| rookery_results::Sheet {
                headings: sheet.headings.clone(),
                rows: some(&sheet.rows, |it| is_kept(&it.0)),
                teams: None,
                ..*sheet
            }),
            doubts: some(&whole.doubts, |it| is_kept(&it.student)),
            release: whole.release.clone(),
            by_hand: ByHand {
                rubric: whole.by_hand.rubric.clone(),
                work: of_students(&whole.by_hand.work, only).collect(),
                markings: BTreeMap::new(),
                is_withheld: true,
            },
        };
        (results, homework)
    }
}

fn cell(submission: &Submission) -> Cell {
    (submission.student.clone(), submission.problem.clone())
}

/// A copy of the entry of `only` that one, or of all.
fn of_students<T: Clone>(
    all: &BTreeMap<StudentId, T>,
    only: Option<&StudentId>,
) -> impl Iterator<Item = (StudentId, T)> {
    let own =
        only.map_or_else(|| all.range::<StudentId, _>(..), |id| all.range::<StudentId, _>(id..=id));
    own.map(|(id, it)| (id.clone(), it.clone()))
}
