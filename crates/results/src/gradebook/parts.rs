//! From what markers have said to the points of a part.

use super::Cell;
use crate::{
    ByHand, Doubt, DoubtKind, Homework, Instead, LineComment, Marking, RubricItem, RubricPart,
    StudentId, work_mark,
};

/// One student on one part of the rubric.
#[derive(Clone)]
pub struct PartMark<'a> {
    pub part: &'a RubricPart,
    pub state: PartState,
    /// The finished ones that make that state.
    pub markings: Vec<&'a Marking>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartState {
    Earned(f64),
    /// It is worth 0, and waits for no marker.
    NoWork,
    Unmarked,
    Disputed,
    /// It earned this, for other work than now counts.
    Outdated(f64),
    Withheld,
}

/// A comment on a line, with the item that it carries.
#[derive(Clone, Copy, PartialEq)]
pub struct Remark<'a> {
    pub line: &'a LineComment,
    pub item: Option<&'a RubricItem>,
}

/// What the rubric adds to a row.
#[derive(Default)]
pub(super) struct Parts<'a> {
    pub(super) marks: Vec<PartMark<'a>>,
    pub(super) work: Option<String>,
    pub(super) has_work: bool,
}

/// It also puts the remarks in their `cells`. `has_files` says that some of the student's are not graded.
pub(super) fn of<'a>(
    by_hand: &'a ByHand,
    student: &StudentId,
    cells: &mut [Cell<'a>],
    has_files: bool,
) -> Parts<'a> {
    if by_hand.rubric.is_empty() {
        return Default::default();
    }
    let work = work(by_hand, student, cells);
    // An override may stand for work that came another way.
    let has_credit = cells.iter().any(|cell| cell.mark.score.is_some_and(|it| it.value > 0.0));
    // Where nothing is handed in, as for a talk, all have work.
    let takes_nothing = cells.is_empty() && by_hand.work.is_empty();
    let has_work = work.is_some() || has_files || has_credit || takes_nothing;
    let mark = |part| PartMark::new(by_hand, (student, part), (work.as_deref(), has_work));
    let parts: Vec<_> = by_hand.rubric.iter().map(mark).collect();
    let present = parts.iter().filter(|it| matches!(it.state, PartState::Earned(_)));
    for remark in present.flat_map(PartMark::remarks) {
        let cell = cells.iter_mut().find(|it| remark.line.problem.as_ref() == Some(&it.problem.id));
        cell.into_iter().for_each(|cell| cell.remarks.push(remark));
    }
    Parts { marks: parts, work, has_work }
}

fn work(by_hand: &ByHand, student: &StudentId, cells: &[Cell]) -> Option<String> {
    let judged = cells.iter().filter_map(|cell| cell.submission);
    let mut pieces: Vec<_> = judged.flat_map(|it| [it.problem.as_str(), &it.source_hash]).collect();
    if let Some(own) = by_hand.work.get(student) {
        pieces.extend(own.files.iter().flat_map(|it| [&*it.name, &it.source]));
        pieces.extend(own.others.iter().map(String::as_str));
    }
    (!pieces.is_empty()).then(|| work_mark(pieces))
}

impl<'a> PartMark<'a> {
    /// `has_work` may be set without `work`, as for a file that could not be graded.
    fn new(
        by_hand: &'a ByHand,
        (student, part): (&StudentId, &'a RubricPart),
        (work, has_work): (Option<&str>, bool),
    ) -> Self {
        let own = by_hand.markings.get(student).into_iter().flatten();
        let own = own.filter(|it| it.part == part.name && it.is_done && !by_hand.is_withheld);
        let mut markings: Vec<_> = own.collect();
        let is_outdated = |it: &Marking| it.work.is_some() && it.work.as_deref() != work;
        // One who has seen the present work replaces those who saw earlier work.
        if markings.iter().any(|it| it.work.is_some() && !is_outdated(it)) {
            markings.retain(|it| !is_outdated(it));
        }
        let state = match markings.first().map(|it| part.earned(it)) {
            _ if by_hand.is_withheld => PartState::Withheld,
            None if has_work => PartState::Unmarked,
            None => PartState::NoWork,
            Some(first) if markings.iter().any(|it| part.earned(it) != first) => {
                PartState::Disputed
            }
            Some(first) if markings.iter().any(|it| is_outdated(it)) => PartState::Outdated(first),
            Some(first) => PartState::Earned(first),
        };
        Self { part, state, markings }
    }

    /// `None` while it has no points that could stand.
    pub fn earned(&self) -> Option<f64> {
        match self.state {
            PartState::Earned(points) | PartState::Outdated(points) => Some(points),
            PartState::NoWork => Some(0.0),
            PartState::Unmarked | PartState::Disputed | PartState::Withheld => None,
        }
    }

    /// Whether a marker has still to look at it.
    pub fn is_open(&self) -> bool {
        matches!(self.state, PartState::Unmarked | PartState::Disputed | PartState::Outdated(_))
    }

    /// The items that its markers gave, each once.
    pub fn items(&self) -> Vec<&'a RubricItem> {
        let is_given = |item: &&RubricItem| self.markings.iter().any(|it| it.has(&item.id));
        self.part.items.iter().filter(is_given).collect()
    }

    /// Its markers' words on the whole part, each once.
    pub fn comments(&self) -> Vec<&'a str> {
        let mut all = Vec::new();
        for text in self.markings.iter().map(|it| &*it.comment).filter(|it| !it.is_empty()) {
            all.extend((!all.contains(&text)).then_some(text));
        }
        all
    }

    /// In the order of the files and their lines.
    pub fn remarks(&self) -> Vec<Remark<'a>> {
        let remark = |line: &'a LineComment| Remark {
            line,
            item: line.item.as_ref().and_then(|id| self.part.item(id)),
        };
        let mut all: Vec<_> = self.markings.iter().flat_map(|it| &it.lines).map(remark).collect();
        all.sort_by_key(|it| (&it.line.problem, &it.line.file, it.line.line));
        all.dedup();
        all
    }

    pub(super) fn doubt(&self, student: &StudentId, homework: &Homework) -> Option<Doubt> {
        let (name, id) = (&self.part.name, &homework.id);
        let (kind, text, cure) = match self.state {
            PartState::Unmarked => (
                DoubtKind::Unmarked,
                format!("{name} is not marked"),
                format!(
                    "Mark it in `grader serve`; or fill in the report's unmarked.csv, and save it in marks/{id}/"
                ),
            ),
            PartState::Disputed => {
                let each = self.markings.iter();
                let each = each.map(|it| format!("{} in {}", self.part.earned(it), it.origin));
                let text = format!("{name} has {}", Vec::from_iter(each).join(", and "));
                (DoubtKind::Disputed, text, "Make them agree, or take one out".into())
            }
            PartState::Outdated(_) => (
                DoubtKind::Resubmitted,
                format!("{name} was marked on other work than now counts"),
                "Mark it again: `grader serve` shows what changed, and the report's unmarked.csv has a row for it"
                    .into(),
            ),
            PartState::Earned(_) | PartState::NoWork | PartState::Withheld => return None,
        };
        let instead = Instead::anything(name).into();
        Some(Doubt { student: student.clone(), kind, text, cure, instead })
    }
}

#[cfg(test)]
mod tests {
    use super::PartState::{Disputed, Earned, NoWork, Outdated, Unmarked};
    use super::*;
    use crate::ProblemId;

    fn style() -> RubricPart {
        let item = |id: &str, points| RubricItem { id: id.into(), text: id.into(), points };
        let items = vec![item("names", -4.0), item("long", -18.5), item("neat", 2.0)];
        RubricPart { name: ProblemId::new("style"), points: 20.0, items }
    }

    #[test]
    fn a_part_starts_full_and_stays_within_its_points() {
        for (points, items, on_lines, earned) in [
            (None, &[][..], &[][..], 20.0),
            (None, &["names"], &["names", "names"], 16.0),
            (None, &[], &["long"], 1.5),
            (None, &["names", "long"], &[], 0.0),
            (None, &["neat"], &[], 20.0),
            (Some(10.1), &["neat", "names"], &[], 8.1),
        ] {
            let line = |&id: &&str| LineComment { item: Some(id.into()), ..Default::default() };
            let (items, lines) =
                (items.iter().map(|&id| id.into()).collect(), on_lines.iter().map(line).collect());
            let marking = Marking { points, items, lines, ..Default::default() };
            assert_eq!(style().earned(&marking), earned, "{marking:?}");
        }
    }

    #[test]
    fn markings_count_if_they_agree_and_are_of_the_present_work() {
        let (student, part) = (StudentId::new("student-01"), style());
        let (now, old) = (Some("now"), Some("old"));
        for (markings, has_work, state) in [
            (&[][..], true, Unmarked),
            (&[], false, NoWork),
            (&[(15.0, None)], false, Earned(15.0)),
            (&[(15.0, None), (15.0, now)], true, Earned(15.0)),
            (&[(15.0, None), (16.0, now)], true, Disputed),
            (&[(15.0, old)], true, Outdated(15.0)),
            (&[(15.0, old), (15.0, None)], true, Outdated(15.0)),
            (&[(15.0, old), (16.0, now)], true, Earned(16.0)),
        ] {
            let marking = |&(points, work): &(f64, Option<&str>)| Marking {
                part: part.name.clone(),
                is_done: true,
                points: Some(points),
                work: work.map(Into::into),
                ..Default::default()
            };
            let draft = Marking { is_done: false, ..marking(&(3.0, now)) };
            let all = markings.iter().map(marking).chain([draft]).collect();
            let by_hand =
                ByHand { markings: [(student.clone(), all)].into(), ..Default::default() };
            let mark = PartMark::new(&by_hand, (&student, &part), (now, has_work));
            assert_eq!(mark.state, state, "{markings:?}");
        }
    }
}
