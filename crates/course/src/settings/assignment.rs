//! A homework as `course.toml` defines it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

use rookery_files::{Error, is_plain};
use rookery_results::RubricPart;
use rookery_results::gradebook::lateness::LateRule;
use serde::Deserialize;
use serde_json::json;
use toml::{Spanned, Value};

use super::rubric::{PartKeys, rubric};
use super::serving::{self, Counts, Reveal, Serving};
use crate::TomlFile;
use crate::times::{self, Stamp, Time};

/// One of the `[assignments]`.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub id: String,
    /// The heading of its reports.
    pub title: String,
    /// Where its submissions are. For one student and problem, the later wins.
    pub submissions: Vec<PathBuf>,
    /// Whether its `submissions` key names those.
    pub names_its_sources: bool,
    /// Where its report goes.
    pub report: PathBuf,
    /// The points of each problem, which need not exist until the homework is used.
    pub problems: BTreeMap<Spanned<String>, f64>,
    /// The parts that are marked by hand.
    pub rubric: Vec<RubricPart>,
    /// Where their marks are.
    pub marks: PathBuf,
    pub sheet: Option<PathBuf>,
    pub column: Option<String>,
    pub zone: TimeZone,
    pub due: Option<Time>,
    pub late: LateRule,
    pub extensions: BTreeMap<Spanned<String>, Time>,
    pub received: BTreeMap<Spanned<String>, Time>,
    pub excused: Vec<Spanned<String>>,
    /// Those whose marks stand as judged, whatever is in doubt.
    pub release: Vec<Spanned<String>>,
    pub serving: Serving,
    /// Its place in the file.
    pub span: Range<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AssignmentKeys {
    title: Option<String>,
    problems: Option<Spanned<Value>>,
    #[serde(default)]
    rubric: Vec<PartKeys>,
    submissions: Option<Spanned<Value>>,
    sheet: Option<String>,
    column: Option<String>,
    due: Option<Spanned<Value>>,
    late: Option<Spanned<LateRule>>,
    #[serde(default)]
    extensions: BTreeMap<Spanned<String>, Value>,
    #[serde(default)]
    received: BTreeMap<Spanned<String>, Value>,
    #[serde(default)]
    excused: Vec<Spanned<String>>,
    #[serde(default)]
    release: Vec<Spanned<String>>,
    opens: Option<Spanned<Value>>,
    attempts: Option<Spanned<u32>>,
    #[serde(default)]
    counts: Counts,
    #[serde(default)]
    reveal: Reveal,
    #[serde(default)]
    standings: bool,
    #[serde(default)]
    published: bool,
}

impl Assignment {
    /// What it is worth.
    pub fn points(&self) -> f64 {
        self.problems.values().chain(self.rubric.iter().map(|part| &part.points)).sum()
    }

    /// Its deadline, for people to read.
    pub fn due(&self) -> Option<String> {
        self.due.as_ref().map(|due| due.at.strftime("%F %H:%M %Z").to_string())
    }

    /// Whether it sets the problem with this ID.
    pub fn has(&self, problem: &str) -> bool {
        self.problems.contains_key(problem)
    }

    /// `ids` are those of all the homeworks.
    pub(crate) fn parse(
        file: &TomlFile,
        root: &Path,
        zone: &TimeZone,
        ids: &[String],
        name: &Spanned<String>,
        keys: AssignmentKeys,
    ) -> Result<Self, Error> {
        let id = name.get_ref().clone();
        if !is_plain(&id) {
            let message = "name a homework with letters, digits, `-`, `_` and `.`";
            return Err(file.error(name.span(), message));
        }
        let late =
            keys.late.map(|late| checked_rule(file, late, keys.due.is_some())).transpose()?;
        let no_time = |span| file.error(span, "write a time as 2026-09-21T23:59:00");
        let deadline = |span: Range<usize>, value: &Value| {
            times::deadline(&as_text(value), zone).ok_or_else(|| no_time(span))
        };
        let extensions = (keys.extensions.into_iter())
            .map(|(name, value)| deadline(name.span(), &value).map(|time| (name, time)));
        let received = keys.received.into_iter().map(|(name, value)| {
            let time = Stamp::of(&as_text(&value)).time(zone);
            time.ok_or_else(|| no_time(name.span())).map(|time| (name, time))
        });
        let opens = keys.opens.map(|opens| {
            serving::opening(&as_text(opens.get_ref()), zone).ok_or_else(|| no_time(opens.span()))
        });
        let serving = Serving {
            opens: opens.transpose()?,
            attempts: keys.attempts.map(|it| serving::attempts(file, it)).transpose()?,
            counts: keys.counts,
            reveal: keys.reveal,
            standings: keys.standings,
            is_published: keys.published,
        };
        let problems = points(file, name, keys.problems, !keys.rubric.is_empty())?;
        Ok(Self {
            serving,
            names_its_sources: keys.submissions.is_some(),
            title: keys.title.filter(|title| !title.is_empty()).unwrap_or_else(|| id.clone()),
            submissions: sources(file, root, (&id, problems.is_empty()), ids, keys.submissions)?,
            report: root.join("reports").join(&id),
            rubric: rubric(file, keys.rubric, problems.keys().map(|id| id.get_ref().as_str()))?,
            marks: root.join("marks").join(&id),
            problems,
            sheet: keys.sheet.map(|sheet| root.join(sheet)),
            column: keys.column,
            zone: zone.clone(),
            due: keys.due.map(|due| deadline(due.span(), due.get_ref())).transpose()?,
            late: late.unwrap_or_default(),
            extensions: extensions.collect::<Result<_, _>>()?,
            received: received.collect::<Result<_, _>>()?,
            excused: keys.excused,
            release: keys.release,
            span: name.span(),
            id,
        })
    }

    /// All of it that bears on marks, in a form that changes only when they could.
    pub(crate) fn terms(&self) -> serde_json::Value {
        let clock = |time: &Time| time.at.datetime().to_string();
        let times = |all: &BTreeMap<Spanned<String>, Time>| {
            json!(Vec::from_iter(all.iter().map(|(name, time)| (name.get_ref(), clock(time)))))
        };
        let names = |all: &[Spanned<String>]| {
            let mut names: Vec<_> = all.iter().map(Spanned::get_ref).collect();
            names.sort();
            json!(names)
        };
        let terms = [
            json!(Vec::from_iter(self.problems.iter().map(|(id, points)| (id.get_ref(), points)))),
            json!(self.due.as_ref().map(clock)),
            json!(self.late),
            times(&self.extensions),
            times(&self.received),
            names(&self.excused),
        ];
        // Stored results hold a hash of this, so a later key joins it only where it is used.
        let release = (!self.release.is_empty()).then(|| names(&self.release));
        let counts = (self.serving.counts == Counts::Last).then(|| json!("last"));
        let parts = self.rubric.iter().map(|part| {
            let items = part.items.iter().map(|item| (&item.id, item.points));
            json!([part.name, part.points, BTreeMap::from_iter(items)])
        });
        terms.into_iter().chain(release).chain(counts).chain(parts).collect()
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Datetime(time) => time.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}

fn checked_rule(file: &TomlFile, late: Spanned<LateRule>, is_due: bool) -> Result<LateRule, Error> {
    let rule = *late.get_ref();
    if ![rule.flat, rule.per_day].iter().all(|it| (0.0..=100.0).contains(it)) {
        Err(file.error(late.span(), "`flat` and `per_day` are per cent; set them from 0 to 100"))
    } else if rule.counts_days() && !is_due {
        Err(file.error(late.span(), "days are counted from a deadline; set `due`"))
    } else {
        Ok(rule)
    }
}

fn points(
    file: &TomlFile,
    homework: &Spanned<String>,
    listed: Option<Spanned<Value>>,
    has_rubric: bool,
) -> Result<BTreeMap<Spanned<String>, f64>, Error> {
    let listed = listed.unwrap_or_else(|| Spanned::new(homework.span(), toml::Table::new().into()));
    let span = listed.span();
    let points = listed.into_inner().try_into::<BTreeMap<String, f64>>().ok().filter(|points| {
        points.values().all(|it| (0.0..=1e6).contains(it))
            && (has_rubric || points.values().any(|&it| it > 0.0))
    });
    let form = "give each problem its points, as in `problems = { sum = 60, trees = 40 }`";
    let points = points.ok_or_else(|| file.error(span.clone(), form))?;
    Ok(points.into_iter().map(|(id, points)| (Spanned::new(span.clone(), id), points)).collect())
}

fn sources(
    file: &TomlFile,
    root: &Path,
    (id, takes_any_file): (&str, bool),
    ids: &[String],
    listed: Option<Spanned<Value>>,
) -> Result<Vec<PathBuf>, Error> {
    let Some(listed) = listed else {
        let all = root.join("submissions");
        let places = |id: &str| [all.join(format!("{id}.zip")), all.join(id)];
        let own: Vec<_> = places(id).into_iter().filter(|place| place.exists()).collect();
        // Another homework's work must not be taken for this one's.
        let is_divided = ids.iter().flat_map(|id| places(id)).any(|place| place.exists())
            || (takes_any_file && ids.len() > 1);
        return Ok(if !own.is_empty() {
            own
        } else {
            vec![if is_divided { all.join(id) } else { all }]
        });
    };
    let names = match listed.get_ref() {
        Value::Array(names) if !names.is_empty() => &names[..],
        one => std::slice::from_ref(one),
    };
    let paths = names.iter().map(|name| Some(root.join(name.as_str()?)));
    let form = "list folders or archives, as in `submissions = [\"downloads/hw1.zip\"]`";
    paths.collect::<Option<_>>().ok_or_else(|| file.error(listed.span(), form))
}
