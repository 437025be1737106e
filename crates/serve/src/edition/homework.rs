//! One homework of an edition.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use axum::body::Bytes;
use rookery_course::{Assignment, Course, Problem, Reveal};
use rookery_homework::{Ledger, Marked, Marks, Receipt, judging_basis, kit_files};
use rookery_judge::{Error, Judge, Listener};
use rookery_results::{ProblemId, Results, StudentId, SubmissionResult};

use super::stamp::Stamp;
use crate::locks::lock;
use crate::store::{Entry, Run, Stage, Store, StoreError, live_attempts};

/// The class's marks are worked out for at most one part in this many of the time.
const THRIFT: u32 = 10;

/// With no more attempts than this, they are worked out for every page.
const FEW: usize = 200;

pub(crate) struct Homework {
    pub(crate) ledger: Ledger,
    /// Students get no file but these.
    pub(crate) kit: BTreeMap<String, Bytes>,
    /// All of them in a zip, once someone has asked for that.
    pub(crate) packed_kit: OnceLock<Bytes>,
    /// The paths in the kit of the statements' pages. Those in the course's language come first.
    pub(crate) statements: Vec<String>,
    /// For each problem, the hash of its files, and their stamp before they were read.
    bases: HashMap<ProblemId, (String, Stamp)>,
    /// With the time until which it will do.
    class: Mutex<Option<(Arc<ClassMarks>, Instant)>>,
}

/// Every student's attempts, and the marks that they make.
pub(crate) struct ClassMarks {
    pub(crate) entries: Vec<Entry>,
    pub(crate) marks: Marks,
}

impl ClassMarks {
    pub(crate) fn with(&self, marked: &Marked) -> Results {
        let mut results = self.marks.results.clone();
        marked.lay_over(&mut results);
        results
    }

    /// Those with work that is still being judged.
    pub(crate) fn unready(&self) -> HashSet<StudentId> {
        let open =
            self.entries.iter().filter(|it| it.stage < Stage::Scored).map(|it| &it.attempt.student);
        open.chain(self.marks.waiting.iter().map(|it| &it.0)).cloned().collect()
    }
}

impl Homework {
    pub(super) fn read(
        course: &Course,
        id: &str,
        judge: &Judge,
        before: Option<&Self>,
        listener: Listener<'_>,
    ) -> Result<Self, Error> {
        let course = course.for_assignment(id)?;
        let stamps: Vec<_> =
            course.problem_ids().iter().map(|id| Stamp::of(&[course.problem_dir(id)])).collect();
        let ledger = Ledger::read(course, live_attempts, judge, listener)?;
        let has_kit = ledger.assignment().serving.opens.is_some() && !ledger.problems().is_empty();
        let kit =
            has_kit.then(|| kit_files(ledger.course(), ledger.assignment(), Some(judge), listener));
        let (kit, given) = kit.transpose()?.unwrap_or_default();
        let kit = kit.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        let mut bases = HashMap::new();
        for (problem, stamp) in ledger.problems().iter().zip(stamps) {
            bases.insert(problem.id.clone(), (judging_basis(ledger.course(), problem)?, stamp));
        }
        let homework = Self {
            ledger,
            kit,
            packed_kit: OnceLock::new(),
            statements: given.statements,
            bases,
            class: Mutex::default(),
        };
        if let Some(before) = before {
            homework.ledger.inherit(&before.ledger, |id| before.basis(id) == homework.basis(id));
        }
        Ok(homework)
    }

    pub(crate) fn id(&self) -> &str {
        &self.assignment().id
    }

    pub(crate) fn assignment(&self) -> &Assignment {
        self.ledger.assignment()
    }

    pub(crate) fn problem(&self, id: &str) -> Option<&Problem> {
        self.ledger.problems().iter().find(|it| it.id.as_str() == id)
    }

    pub(crate) fn is_open(&self, now: Receipt) -> bool {
        self.assignment().serving.opens.as_ref().is_some_and(|it| it.at.timestamp() <= now.at)
    }

    /// Whether students may learn nothing of its secret tests yet.
    pub(crate) fn is_sealed(&self, now: Receipt) -> bool {
        self.assignment().serving.reveal == Reveal::Nothing && !self.ledger.is_over(now)
    }

    pub(crate) fn basis(&self, problem: &ProblemId) -> Option<&str> {
        self.bases.get(problem).map(|it| &*it.0)
    }

    /// The same, unless the problem's files have changed since, so that a result may not be of them.
    pub(crate) fn sure_basis(&self, problem: &Problem) -> Option<&str> {
        let (basis, stamp) = self.bases.get(&problem.id)?;
        (*stamp == Stamp::of(&[&problem.dir])).then_some(basis)
    }

    /// The same marks, with the evidence for all work that counts.
    pub(crate) fn with_evidence(
        &self,
        store: &Store,
        marks: &Marks,
    ) -> Result<Results, StoreError> {
        let mut results = marks.results.clone();
        for bare in &mut results.submissions {
            let whole = match marks.counted.get(&(bare.student.clone(), bare.problem.clone())) {
                Some(&number) => {
                    store.results(number, Run::AllTests)?.and_then(|mut it| it.submissions.pop())
                }
                None => self.ledger.download(&bare.student, &bare.problem),
            };
            if let Some(whole) = whole {
                *bare = SubmissionResult { student: bare.student.clone(), ..whole };
            }
        }
        Ok(results)
    }

    /// In a large class they may be a moment old. The parts by hand are withheld.
    pub(crate) fn class(&self, store: &Store) -> Result<Arc<ClassMarks>, StoreError> {
        let mut known = lock(&self.class);
        let start = Instant::now();
        if let Some((class, _)) =
            known.as_ref().filter(|(class, until)| class.entries.len() > FEW && start < *until)
        {
            return Ok(class.clone());
        }
        let mut entries = store.entries(self.id())?;
        entries.retain(|it| !it.is_trial);
        let marks = self.ledger.marks(None, entries.iter().filter_map(Entry::scored).collect());
        let class = Arc::new(ClassMarks { entries, marks });
        *known = Some((class.clone(), start + start.elapsed() * THRIFT));
        Ok(class)
    }
}
