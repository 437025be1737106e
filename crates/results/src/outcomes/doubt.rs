//! What is unknown or in dispute about a student's mark.

use serde::{Deserialize, Serialize};

use crate::{ProblemId, StudentId};

/// Whoever meets a doubt only states it. Whether it holds the mark is for the
/// [gradebook](crate::gradebook) to work out, from what might be true `instead`.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub student: StudentId,
    pub kind: DoubtKind,
    /// What is unknown, for the teacher.
    pub text: String,
    /// What would settle it: a sentence, and then any lines for `course.toml`.
    pub cure: String,
    pub instead: Vec<Instead>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DoubtKind {
    /// A file of theirs is not graded.
    File,
    /// It is not sure whose some work is.
    Owner,
    /// The download lacks work that should be there.
    Download,
    /// It lacks work that an earlier run graded.
    Lost,
    /// The site does not count their work as handed in.
    Draft,
    /// What came later is empty, or only a part of a program.
    Incomplete,
    /// It is not known how late their work is.
    Time,
    /// A checker's points can be read two ways.
    Points,
    JudgeError,
    /// The site has a grade that the upload must not, or cannot, replace.
    Grade,
    /// Nobody has finished marking a part of the rubric.
    Unmarked,
    /// Two files give a part different points.
    Disputed,
    /// A part was marked on other work than now counts.
    Resubmitted,
}

impl DoubtKind {
    /// The others leave no mark that could stand.
    pub fn can_be_released(self) -> bool {
        !matches!(self, Self::JudgeError | Self::Unmarked | Self::Disputed)
    }
}

/// One thing that might be true.
#[derive(Clone, Debug, PartialEq)]
pub enum Instead {
    /// The problem, or the part of the rubric, has this score.
    Score(ProblemId, f64),
    /// The same, if that is better than the judged one.
    AtLeast(ProblemId, f64),
    /// The late penalty is this.
    Penalty(f64),
    /// The grade on the site is right; `None` if that is no number.
    Grade(Option<f64>),
}

impl Instead {
    /// The problem may have any score at all.
    pub fn anything(problem: &ProblemId) -> [Self; 2] {
        [0.0, 100.0].map(|score| Self::Score(problem.clone(), score))
    }

    /// The problem may have any score from the judged one up.
    pub fn more(problem: &ProblemId) -> Self {
        Self::AtLeast(problem.clone(), 100.0)
    }
}
