//! The fields that a homework adds to the document of a class.

use rookery_results as plain;
use rookery_results::gradebook::Row;
use rookery_results::{Lateness, ProblemId, StudentId};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::by_hand::{ByHand, Earned};
use super::doubts::{Doubt, Hold};
use super::values::{SiteName, Text};

#[derive(Serialize, Deserialize)]
pub(super) struct Assignment<'a> {
    id: Text<'a>,
    #[serde(skip_deserializing)]
    points: f64,
    definition: Text<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    inputs: Option<Inputs<'a>>,
    selection: bool,
    excused: Vec<Text<'a>>,
    #[serde(default)]
    release: Vec<Text<'a>>,
    #[serde(default)]
    doubts: Vec<Doubt<'a>>,
    sheet: Option<Sheet<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_hand: Option<ByHand<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Inputs<'a> {
    problems: Text<'a>,
    downloads: Text<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    marks: Option<Text<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Sheet<'a> {
    site: SiteName,
    headings: Vec<Text<'a>>,
    column: usize,
    rows: Vec<SheetRow<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    teams: Option<Vec<Team<'a>>>,
}

#[derive(Serialize, Deserialize)]
struct Team<'a> {
    name: Text<'a>,
    number: Text<'a>,
    members: Vec<Text<'a>>,
}

#[derive(Serialize, Deserialize)]
struct SheetRow<'a> {
    student: Text<'a>,
    cells: Vec<Text<'a>>,
}

/// What a student gains.
#[derive(Serialize, Deserialize)]
pub(super) struct Standing<'a> {
    #[serde(skip_deserializing)]
    points: Option<f64>,
    #[serde(skip_deserializing)]
    before_penalty: Option<f64>,
    received: Option<Text<'a>>,
    deadline: Option<Text<'a>>,
    extended: bool,
    late_days: Option<u32>,
    penalty: f64,
    #[serde(skip_deserializing)]
    excused: bool,
    #[serde(skip_deserializing)]
    held: Vec<Hold>,
    #[serde(skip_deserializing)]
    released: Vec<Hold>,
    #[serde(skip_deserializing)]
    parts: Vec<Earned>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Comment<'a> {
    student: Text<'a>,
    problem: Option<Text<'a>>,
    text: Text<'a>,
}

impl<'a> Assignment<'a> {
    pub(super) fn new(homework: &'a plain::Homework, points: f64) -> Self {
        let texts = |all: &'a [String]| all.iter().map(Text::from).collect();
        let team = |it: &'a plain::Team| Team {
            name: Text::from(&it.name),
            number: Text::from(&it.number),
            members: ids(&it.members),
        };
        let sheet = homework.sheet.as_ref().map(|sheet| Sheet {
            site: SiteName(sheet.site),
            headings: texts(&sheet.headings),
            column: sheet.column,
            rows: (sheet.rows.iter())
                .map(|(id, cells)| SheetRow { student: id.as_str().into(), cells: texts(cells) })
                .collect(),
            teams: sheet.teams.as_ref().map(|teams| teams.iter().map(team).collect()),
        });
        Self {
            id: Text::from(&homework.id),
            points,
            definition: Text::from(&homework.definition),
            selection: homework.is_partial,
            inputs: homework.inputs.as_ref().map(|it| Inputs {
                problems: Text::from(&it.problems),
                downloads: Text::from(&it.downloads),
                marks: it.marks.as_ref().map(Text::from),
            }),
            excused: ids(&homework.excused),
            release: ids(&homework.release),
            doubts: homework.doubts.iter().map(Doubt::from).collect(),
            by_hand: ByHand::of(&homework.by_hand),
            sheet,
        }
    }

    pub(super) fn into_plain(self, lateness: Vec<(StudentId, Lateness)>) -> plain::Homework {
        let owned = |all: Vec<Text>| all.into_iter().map(String::from).collect();
        let team = |Team { name, number, members }| plain::Team {
            name: name.into(),
            number: number.into(),
            members: students(members),
        };
        let sheet = self.sheet.map(|Sheet { site, headings, column, rows, teams }| plain::Sheet {
            teams: teams.map(|teams| teams.into_iter().map(team).collect()),
            site: site.0,
            headings: owned(headings),
            column,
            rows: rows
                .into_iter()
                .map(|it| (StudentId::new(it.student), owned(it.cells)))
                .collect(),
        });
        plain::Homework {
            id: self.id.into(),
            definition: self.definition.into(),
            is_partial: self.selection,
            lateness: lateness.into_iter().collect(),
            inputs: self.inputs.map(|it| plain::Inputs {
                problems: it.problems.into(),
                downloads: it.downloads.into(),
                marks: it.marks.map(Into::into),
            }),
            excused: students(self.excused),
            release: students(self.release),
            doubts: self.doubts.into_iter().map(Into::into).collect(),
            by_hand: self.by_hand.map(Into::into).unwrap_or_default(),
            sheet,
        }
    }
}

fn ids<'a>(all: impl IntoIterator<Item = &'a StudentId>) -> Vec<Text<'a>> {
    all.into_iter().map(|id| id.as_str().into()).collect()
}

fn students<T: FromIterator<StudentId>>(ids: Vec<Text>) -> T {
    ids.into_iter().map(StudentId::new).collect()
}

impl<'a> Standing<'a> {
    /// A shard may say nothing of another's student, but a damaged standing is not a missing one.
    pub(super) fn if_told<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Self>, D::Error> {
        let fields = Map::deserialize(from)?;
        let is_told = fields.contains_key("penalty") || fields.contains_key("extended");
        is_told.then(|| Self::deserialize(Value::Object(fields))).transpose().map_err(|error| {
            D::Error::custom(format!(
                "a student lacks a sound `penalty`, `late_days` or time: {error}"
            ))
        })
    }

    pub(super) fn of(row: &Row<'a>) -> Option<Self> {
        let lateness = row.lateness?;
        Some(Self {
            points: row.points,
            before_penalty: row.before_penalty.map(|score| score.value),
            received: lateness.received.as_ref().map(Text::from),
            deadline: lateness.deadline.as_ref().map(Text::from),
            extended: lateness.is_extended,
            late_days: lateness.days,
            penalty: lateness.penalty,
            excused: row.is_excused,
            held: row.held.iter().map(|it| Hold::of(it)).collect(),
            released: row.released.iter().map(|it| Hold::of(it)).collect(),
            parts: row.parts.iter().map(Earned::from).collect(),
        })
    }
}

impl From<Standing<'_>> for Lateness {
    fn from(wire: Standing) -> Self {
        Self {
            received: wire.received.map(Into::into),
            deadline: wire.deadline.map(Into::into),
            is_extended: wire.extended,
            days: wire.late_days,
            penalty: wire.penalty,
        }
    }
}

impl<'a> From<&'a plain::Comment> for Comment<'a> {
    fn from(plain::Comment { student, problem, text }: &'a plain::Comment) -> Self {
        let problem = problem.as_ref().map(|id| id.as_str().into());
        Self { student: student.as_str().into(), problem, text: text.into() }
    }
}

impl From<Comment<'_>> for plain::Comment {
    fn from(Comment { student, problem, text }: Comment) -> Self {
        let (student, problem) = (StudentId::new(student), problem.map(ProblemId::new));
        Self { student, problem, text: text.into() }
    }
}
