//! Which student each marker has, and who comes next. Nothing is lost with it: a part that someone
//! has begun is theirs by its file.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rookery_homework::{Selection, in_order_of_likeness};
use rookery_results::gradebook::{Gradebook, PartState, Row};
use rookery_results::{DoubtKind, ProblemId, StudentId};

use crate::edition::Homework;
use crate::locks::lock;
use crate::store::live_attempts;

/// A claim ends after this long without a change.
const PATIENCE: Duration = Duration::from_secs(20 * 60);

#[derive(Default)]
pub(crate) struct Rota {
    /// By homework and marker.
    claims: Mutex<HashMap<(String, String), Claim>>,
    /// By homework, with how many students had work when it was made.
    orders: Mutex<HashMap<String, (usize, Vec<StudentId>)>>,
}

struct Claim {
    student: Option<StudentId>,
    parts: Vec<ProblemId>,
    renewed: Instant,
    /// The last whom its marker finished.
    previous: Option<StudentId>,
}

/// Whether the student's mark waits for a marker of one of these parts.
pub(crate) fn waits_for(row: &Row, parts: &[ProblemId]) -> bool {
    let is_held =
        row.held.iter().any(|it| matches!(it.kind, DoubtKind::Unmarked | DoubtKind::Resubmitted));
    let mut own = row.parts.iter().filter(|it| parts.contains(&it.part.name));
    is_held && own.any(|it| matches!(it.state, PartState::Unmarked | PartState::Outdated(_)))
}

impl Rota {
    /// Who else has claimed this part of this student.
    pub(crate) fn holder(
        &self,
        (homework, marker): (&str, &str),
        student: &StudentId,
        part: &ProblemId,
    ) -> Option<String> {
        let claims = lock(&self.claims);
        let mut others = live(&claims, homework, marker);
        others
            .find(|(_, it)| it.student.as_ref() == Some(student) && it.parts.contains(part))
            .map(|it| it.0.to_owned())
    }

    pub(crate) fn previous(&self, (homework, marker): (&str, &str)) -> Option<StudentId> {
        lock(&self.claims).get(&(homework.into(), marker.into()))?.previous.clone()
    }

    /// Gives the marker this student, or none, in place of the last.
    pub(crate) fn claim(
        &self,
        key: (&str, &str),
        student: Option<&StudentId>,
        parts: &[ProblemId],
    ) {
        claim(&mut lock(&self.claims), key, student, parts);
    }

    pub(crate) fn finished(&self, (homework, marker): (&str, &str), student: &StudentId) {
        if let Some(own) = lock(&self.claims).get_mut(&(homework.into(), marker.into())) {
            own.previous = Some(student.clone());
        }
    }

    /// Claims the next student `after` this one of those who are `free`, for these parts.
    pub(crate) fn next(
        &self,
        (homework, marker): (&Homework, &str),
        (gradebook, mut free): (&Gradebook, HashSet<StudentId>),
        parts: &[ProblemId],
        after: Option<&StudentId>,
    ) -> Result<Option<StudentId>, rookery_judge::Error> {
        let order = self.order(homework, gradebook)?;
        let mut claims = lock(&self.claims);
        let rivals = live(&claims, homework.id(), marker)
            .filter(|(_, it)| it.parts.iter().any(|own| parts.contains(own)));
        let taken: Vec<_> = rivals.filter_map(|(_, it)| it.student.as_ref()).collect();
        free.retain(|id| !taken.contains(&id) && Some(id) != after);
        let own =
            claims.get(&(homework.id().into(), marker.into())).and_then(|it| it.student.as_ref());
        let start = match order.iter().position(|id| Some(id) == after.or(own)) {
            Some(at) => at,
            None if taken.is_empty() => 0,
            // Two who took turns along one stretch would each get half of every set of like programs.
            None => {
                middle_of_the_longest(&Vec::from_iter(order.iter().map(|id| free.contains(id))))
            }
        };
        let found = order[start..].iter().chain(&order[..start]).find(|id| free.contains(id));
        claim(&mut claims, (homework.id(), marker), found, parts);
        Ok(found.cloned())
    }

    /// The whole class, with like programs side by side. Comparing them takes seconds, so it is done
    /// again only once a tenth more have work.
    fn order(
        &self,
        homework: &Homework,
        gradebook: &Gradebook,
    ) -> Result<Vec<StudentId>, rookery_judge::Error> {
        let (mut orders, workers) =
            (lock(&self.orders), gradebook.rows.iter().filter(|it| it.has_work).count());
        if orders.get(homework.id()).is_none_or(|known| workers > known.0 + known.0 / 10) {
            let selection = Selection { store: Some(live_attempts), ..Selection::default() };
            let order = in_order_of_likeness(homework.ledger.course(), &selection)?;
            orders.insert(homework.id().into(), (workers, order));
        }
        let known = &orders[homework.id()].1;
        let placed: HashSet<_> = known.iter().collect();
        let later =
            gradebook.rows.iter().map(|row| &row.student.id).filter(|id| !placed.contains(id));
        Ok(known.iter().chain(later).cloned().collect())
    }
}

type Claims = HashMap<(String, String), Claim>;

/// The others' claims in this homework, each with its marker.
fn live<'c>(
    claims: &'c Claims,
    homework: &str,
    marker: &str,
) -> impl Iterator<Item = (&'c str, &'c Claim)> {
    let others = claims.iter().filter(move |((own, other), _)| own == homework && other != marker);
    others
        .filter(|it| it.1.renewed.elapsed() < PATIENCE)
        .map(|((_, other), claim)| (&**other, claim))
}

fn claim(
    claims: &mut Claims,
    (homework, marker): (&str, &str),
    student: Option<&StudentId>,
    parts: &[ProblemId],
) {
    let key = (homework.to_owned(), marker.to_owned());
    let previous = claims.remove(&key).and_then(|it| it.previous);
    claims.insert(
        key,
        Claim {
            student: student.cloned(),
            parts: parts.to_vec(),
            renewed: Instant::now(),
            previous,
        },
    );
}

/// Of the stretches of those who are free.
fn middle_of_the_longest(are_free: &[bool]) -> usize {
    let (mut start, mut best) = (0, (0, 0));
    for run in are_free.chunk_by(|a, b| a == b) {
        if run[0] && run.len() > best.0 {
            best = (run.len(), start + run.len() / 2);
        }
        start += run.len();
    }
    best.1
}
