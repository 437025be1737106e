//! A homework's rubric and markings as they are stored, and the parts that the gradebook makes of them.

use rookery_results as plain;
use rookery_results::gradebook::PartMark;
use rookery_results::{ProblemId, StudentId};
use serde::{Deserialize, Serialize};

use super::files::{Attachment, File};
use super::values::Text;

/// A student's.
#[derive(Serialize)]
pub(super) struct Earned {
    name: String,
    points: f64,
    earned: Option<f64>,
    comment: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ByHand<'a> {
    rubric: Vec<Part<'a>>,
    marks: Vec<Marking<'a>>,
    work: Vec<Work<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Part<'a> {
    name: Text<'a>,
    points: f64,
    items: Vec<Item<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Item<'a> {
    id: Text<'a>,
    text: Text<'a>,
    points: f64,
}

#[derive(Serialize, Deserialize)]
struct Marking<'a> {
    student: Text<'a>,
    part: Text<'a>,
    origin: Text<'a>,
    marker: Text<'a>,
    draft: bool,
    work: Option<Text<'a>>,
    points: Option<f64>,
    items: Vec<Text<'a>>,
    comment: Text<'a>,
    lines: Vec<Line<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    problem: Option<Text<'a>>,
    file: Text<'a>,
    line: usize,
    code: Text<'a>,
    text: Text<'a>,
    item: Option<Text<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Work<'a> {
    student: Text<'a>,
    files: Vec<File<'a>>,
    others: Vec<Text<'a>>,
    attachments: Vec<(Attachment<'a>, Text<'a>)>,
}

impl From<&PartMark<'_>> for Earned {
    fn from(mark: &PartMark) -> Self {
        let comment = Some(mark.comments().join("\n")).filter(|it| !it.is_empty());
        Self {
            name: mark.part.name.to_string(),
            points: mark.part.points,
            earned: mark.earned(),
            comment,
        }
    }
}

impl<'a> ByHand<'a> {
    /// `None` without a rubric.
    pub(super) fn of(
        plain::ByHand { rubric, markings, work, .. }: &'a plain::ByHand,
    ) -> Option<Self> {
        let item = |plain::RubricItem { id, text, points }: &'a _| Item {
            id: id.into(),
            text: text.into(),
            points: *points,
        };
        let parts = rubric.iter().map(|it| Part {
            name: it.name.as_str().into(),
            points: it.points,
            items: it.items.iter().map(item).collect(),
        });
        let marks = markings.iter().flat_map(|(id, all)| all.iter().map(|it| Marking::new(id, it)));
        let work = work.iter().map(|(id, it)| Work {
            student: id.as_str().into(),
            files: it.files.iter().map(File::from).collect(),
            others: it.others.iter().map(Text::from).collect(),
            attachments: it
                .attachments
                .iter()
                .map(|(own, text)| (own.into(), text.into()))
                .collect(),
        });
        (!rubric.is_empty()).then(|| Self {
            rubric: parts.collect(),
            marks: marks.collect(),
            work: work.collect(),
        })
    }
}

impl<'a> Marking<'a> {
    fn new(student: &'a StudentId, from: &'a plain::Marking) -> Self {
        let line = |it: &'a plain::LineComment| Line {
            problem: it.problem.as_ref().map(|id| id.as_str().into()),
            file: Text::from(&it.file),
            line: it.line,
            code: Text::from(&it.code),
            text: Text::from(&it.text),
            item: it.item.as_ref().map(Text::from),
        };
        Self {
            student: student.as_str().into(),
            part: from.part.as_str().into(),
            origin: Text::from(&from.origin),
            marker: Text::from(&from.marker),
            draft: !from.is_done,
            work: from.work.as_ref().map(Text::from),
            points: from.points,
            items: from.items.iter().map(Text::from).collect(),
            comment: Text::from(&from.comment),
            lines: from.lines.iter().map(line).collect(),
        }
    }
}

impl From<Marking<'_>> for plain::Marking {
    fn from(wire: Marking) -> Self {
        let line = |it: Line| plain::LineComment {
            problem: it.problem.map(ProblemId::new),
            file: it.file.into(),
            line: it.line,
            code: it.code.into(),
            text: it.text.into(),
            item: it.item.map(Into::into),
        };
        Self {
            part: ProblemId::new(wire.part),
            origin: wire.origin.into(),
            marker: wire.marker.into(),
            is_done: !wire.draft,
            work: wire.work.map(Into::into),
            points: wire.points,
            items: wire.items.into_iter().map(Into::into).collect(),
            comment: wire.comment.into(),
            lines: wire.lines.into_iter().map(line).collect(),
        }
    }
}

impl From<ByHand<'_>> for plain::ByHand {
    fn from(ByHand { rubric, marks, work }: ByHand) -> Self {
        let item = |Item { id, text, points }| plain::RubricItem {
            id: id.into(),
            text: text.into(),
            points,
        };
        let rubric = rubric.into_iter().map(|Part { name, points, items }| plain::RubricPart {
            name: ProblemId::new(name),
            points,
            items: items.into_iter().map(item).collect(),
        });
        let work = work.into_iter().map(|it| {
            let own = plain::UnjudgedWork {
                files: it.files.into_iter().map(Into::into).collect(),
                others: it.others.into_iter().map(Into::into).collect(),
                attachments: it
                    .attachments
                    .into_iter()
                    .map(|(own, text)| (own.into(), text.into()))
                    .collect(),
            };
            (StudentId::new(it.student), own)
        });
        let mut all = Self { rubric: rubric.collect(), work: work.collect(), ..Self::default() };
        for marking in marks {
            all.markings.entry(StudentId::new(&*marking.student)).or_default().push(marking.into());
        }
        all
    }
}
