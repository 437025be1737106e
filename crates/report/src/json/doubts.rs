//! A homework's doubts as they are stored, and the holds that the gradebook makes of them.

use rookery_results as plain;
use rookery_results::{DoubtKind, ProblemId, StudentId};
use serde::{Deserialize, Serialize};

use super::values::Text;

#[derive(Serialize)]
pub(super) struct Hold {
    kind: DoubtKind,
    text: String,
    cure: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Doubt<'a> {
    student: Text<'a>,
    kind: DoubtKind,
    text: Text<'a>,
    cure: Text<'a>,
    instead: Vec<Instead<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Instead<'a> {
    Score(Text<'a>, f64),
    AtLeast(Text<'a>, f64),
    Penalty(f64),
    Grade(Option<f64>),
}

impl Hold {
    pub(super) fn of(doubt: &plain::Doubt) -> Self {
        Self { kind: doubt.kind, text: doubt.text.clone(), cure: doubt.cure.clone() }
    }
}

impl<'a> From<&'a plain::Doubt> for Doubt<'a> {
    fn from(plain::Doubt { student, kind, text, cure, instead }: &'a plain::Doubt) -> Self {
        let instead = instead.iter().map(|it| match *it {
            plain::Instead::Score(ref id, score) => Instead::Score(id.as_str().into(), score),
            plain::Instead::AtLeast(ref id, score) => Instead::AtLeast(id.as_str().into(), score),
            plain::Instead::Penalty(penalty) => Instead::Penalty(penalty),
            plain::Instead::Grade(grade) => Instead::Grade(grade),
        });
        let (student, instead) = (student.as_str().into(), instead.collect());
        Self { student, kind: *kind, text: text.into(), cure: cure.into(), instead }
    }
}

impl From<Doubt<'_>> for plain::Doubt {
    fn from(Doubt { student, kind, text, cure, instead }: Doubt) -> Self {
        let instead = instead.into_iter().map(|it| match it {
            Instead::Score(id, score) => plain::Instead::Score(ProblemId::new(id), score),
            Instead::AtLeast(id, score) => plain::Instead::AtLeast(ProblemId::new(id), score),
            Instead::Penalty(penalty) => plain::Instead::Penalty(penalty),
            Instead::Grade(grade) => plain::Instead::Grade(grade),
        });
        let (student, instead) = (StudentId::new(student), instead.collect());
        Self { student, kind, text: text.into(), cure: cure.into(), instead }
    }
}
