//! A homework's rubric, and what its markers have said.

use std::collections::BTreeMap;

use crate::{Attachment, ProblemId, SourceFile, StudentId};

/// Nothing here is a mark yet: the [gradebook](crate::gradebook) works those out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ByHand {
    pub rubric: Vec<RubricPart>,
    pub markings: BTreeMap<StudentId, Vec<Marking>>,
    /// In a homework with no problems: what each student handed in.
    pub work: BTreeMap<StudentId, UnjudgedWork>,
    /// Whether the parts are not to be shown yet. They then earn nothing, and hold nobody.
    pub is_withheld: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RubricPart {
    /// It stands beside the problems' IDs, and is none of those.
    pub name: ProblemId,
    pub points: f64,
    pub items: Vec<RubricItem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RubricItem {
    pub id: String,
    pub text: String,
    /// Below 0 for a deduction.
    pub points: f64,
}

/// What one file says of one student's part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marking {
    pub part: ProblemId,
    /// The file, from the course's folder; of a sheet, with the line.
    pub origin: String,
    pub marker: String,
    /// Until then it is a draft, which no student sees.
    pub is_done: bool,
    /// The [mark](work_mark) of the work that its marker saw, if the file tells.
    pub work: Option<String>,
    /// What the items start from, if not from full points.
    pub points: Option<f64>,
    pub items: Vec<String>,
    pub comment: String,
    pub lines: Vec<LineComment>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineComment {
    /// `None` in a homework with no problems.
    pub problem: Option<ProblemId>,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// The start of that line, as its marker saw it.
    pub code: String,
    pub text: String,
    pub item: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnjudgedWork {
    /// Those that are sources.
    pub files: Vec<SourceFile>,
    /// The paths of the rest, each with its size, by which a new version is told.
    pub others: Vec<String>,
    /// The uploads under whose names feedback can go back, each with its text unless it is an archive.
    pub attachments: Vec<(Attachment, String)>,
}

impl ByHand {
    /// What the parts are worth together.
    pub fn points(&self) -> f64 {
        self.rubric.iter().map(|part| part.points).sum()
    }
}

impl RubricPart {
    pub fn item(&self, id: &str) -> Option<&RubricItem> {
        self.items.iter().find(|item| item.id == id)
    }

    /// Those that a marking has, by themselves or on a line. Each is there once.
    pub fn applied<'p>(&'p self, marking: &Marking) -> Vec<&'p RubricItem> {
        self.items.iter().filter(|item| marking.has(&item.id)).collect()
    }

    /// To two decimals.
    pub fn earned(&self, marking: &Marking) -> f64 {
        let moved: f64 = self.applied(marking).iter().map(|item| item.points).sum();
        let sum = marking.points.unwrap_or(self.points) + moved;
        ((sum * 100.0).round() / 100.0).clamp(0.0, self.points) + 0.0
    }
}

impl Marking {
    pub fn has(&self, item: &str) -> bool {
        let on_lines = self.lines.iter().filter_map(|line| line.item.as_ref());
        self.items.iter().chain(on_lines).any(|own| own == item)
    }
}

impl LineComment {
    /// What `code` keeps of a line.
    pub fn excerpt(line: &str) -> &str {
        let line = line.trim();
        line[..line.floor_char_boundary(200)].trim_end()
    }

    /// Whether it could be on a line with this text. One that quotes none could be on any.
    pub fn is_of(&self, line: &str) -> bool {
        self.code.is_empty() || self.code == Self::excerpt(line)
    }
}

/// A short word that tells these pieces from any others. It starts with a letter, so that a
/// spreadsheet leaves it alone.
pub fn work_mark<'p>(pieces: impl IntoIterator<Item = &'p str>) -> String {
    let mut hasher = blake3::Hasher::new();
    for piece in pieces {
        hasher.update(piece.as_bytes()).update(b"\0");
    }
    format!("w{}", &hasher.finalize().to_hex()[..10])
}
