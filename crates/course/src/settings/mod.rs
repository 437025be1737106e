//! The keys of `course.toml`.

mod assignment;
mod entries;
mod rubric;
mod serving;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::tz::TimeZone;
use rookery_files::{Decoder, Error, encoding_named, is_legacy};
use rookery_results::{Locale, Message, ProblemId, words};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

pub use self::assignment::Assignment;
use self::assignment::AssignmentKeys;
pub use self::entries::{Assign, OverrideEntry, Remark};
use self::entries::{AssignKeys, CommentKeys, OverrideKeys, Scope};
pub use self::rubric::MOST_POINTS;
pub use self::serving::{Counts, Reveal, Serving};
use crate::TomlFile;
use crate::toml_file::COURSE_KEYS;

/// What `course.toml` says, apart from its languages.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The heading of reports.
    pub title: Message,
    /// The language of feedback and of the students' kit.
    pub locale: Locale,
    /// The class list, a CSV or `.xlsx` file.
    pub roster: Option<PathBuf>,
    /// The IDs of those who run the server's course.
    pub staff: Vec<String>,
    /// The share of a test's credit, from 0 to 1, that a Presentation Error earns.
    pub pe_credit: f64,
    /// The CPU time after which a build is a Compile Error.
    pub build_time_limit: Duration,
    /// Scores set by the teacher.
    pub overrides: Vec<OverrideEntry>,
    /// Reads the course's files by its `encoding`, and remembers every guess.
    pub decoder: Decoder,
    /// The homeworks, in the file's order.
    pub assignments: Vec<Assignment>,
    /// How many of each student's homeworks the term leaves out.
    pub drop_lowest: usize,
    pub assigns: Vec<Assign>,
    pub comments: Vec<Remark>,
    /// What is wrong with each rule that names no problem or homework, and with each such comment.
    pub idle_assigns: Vec<String>,
    pub idle_comments: Vec<String>,
    /// The `time_zone` key.
    pub zone_name: Option<String>,
    weights: BTreeMap<ProblemId, f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    title: Option<String>,
    #[serde(default)]
    language: Locale,
    roster: Option<Spanned<String>>,
    staff: Option<Spanned<Vec<String>>>,
    pe_credit: Option<Spanned<f64>>,
    build_time_limit_ms: Option<u64>,
    #[serde(default)]
    weights: BTreeMap<Spanned<String>, f64>,
    #[serde(default)]
    overrides: Vec<OverrideKeys>,
    time_zone: Option<Spanned<String>>,
    #[serde(default)]
    assignments: BTreeMap<Spanned<String>, AssignmentKeys>,
    #[serde(default)]
    term: TermKeys,
    #[serde(default)]
    assign: Vec<AssignKeys>,
    #[serde(default)]
    comments: Vec<CommentKeys>,
    #[serde(rename = "encoding")]
    _encoding: Option<IgnoredAny>,
    #[serde(rename = "languages")]
    _languages: Option<IgnoredAny>,
    #[serde(rename = "suites")]
    _suites: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TermKeys {
    drop_lowest: usize,
}

impl Settings {
    /// A problem's weight in the total; 1 unless the course says otherwise.
    pub fn weight(&self, problem: &ProblemId) -> f64 {
        self.weights.get(problem).copied().unwrap_or(1.0)
    }

    /// For the homework `chosen`, its title and points stand for the course's title and weights,
    /// and only the overrides, rules and comments that bear on it are kept.
    pub(crate) fn parse(
        file: &TomlFile,
        root: &Path,
        ids: &[ProblemId],
        decoder: Decoder,
        chosen: Option<&str>,
    ) -> Result<Self, Error> {
        refuse_misplaced_keys(file, ids)?;
        let keys: Keys = file.parse()?;
        let named = keys.time_zone.as_ref().map(|name| zone(file, name)).transpose()?;
        // Finding the system's zone lists its whole database, so only a homework asks for it.
        let zone = || named.clone().unwrap_or_else(TimeZone::system);
        let names: Vec<_> = keys.assignments.keys().map(|id| id.get_ref().clone()).collect();
        let assignments = keys.assignments.into_iter();
        let assignments =
            assignments.map(|(id, keys)| Assignment::parse(file, root, &zone(), &names, &id, keys));
        let mut assignments = assignments.collect::<Result<Vec<_>, _>>()?;
        assignments.sort_by_key(|assignment| assignment.span.start);
        // Work that one homework calls its own is not for another, which students hand in on the server.
        let all = root.join("submissions");
        if assignments.iter().any(|it| it.names_its_sources && it.submissions.contains(&all)) {
            let served = assignments
                .iter_mut()
                .filter(|it| it.serving.opens.is_some() && !it.names_its_sources);
            served
                .filter(|it| it.submissions == [all.clone()])
                .for_each(|it| it.submissions = vec![all.join(&it.id)]);
        }
        let chosen = assignments.iter().find(|it| Some(&*it.id) == chosen);
        let scope = Scope { file, ids, assignments: &assignments, chosen };

        let mut weights = BTreeMap::new();
        for (name, &weight) in keys.weights.iter().chain(chosen.iter().flat_map(|it| &it.problems))
        {
            let weight = within(file, &Spanned::new(name.span(), weight), 1e6, "a weight")?;
            weights.insert(scope.problem(name)?, weight);
        }
        let (mut idle_assigns, mut idle_comments) = (Vec::new(), Vec::new());
        let (overrides, assigns, comments) = (
            scope.overrides(keys.overrides)?,
            scope.assigns(keys.assign, &mut idle_assigns),
            scope.comments(keys.comments, &mut idle_comments),
        );
        let title = chosen.map(|assignment| assignment.title.clone()).or(keys.title);

        let roster = keys.roster.map(|name| match root.join(name.get_ref()) {
            path if path.is_file() => Ok(path),
            _ => Err(file.error(
                name.span(),
                format!("there is no file `{name}`; give its path from the course's folder"),
            )),
        });
        let pe_credit = keys.pe_credit.map(|credit| within(file, &credit, 1.0, "`pe_credit`"));
        let build_time = keys.build_time_limit_ms.unwrap_or(15_000);
        let build_time = file.limit("build_time_limit_ms", build_time, 100..=600_000)?;
        Ok(Self {
            title: title
                .filter(|title| !title.is_empty())
                .map_or_else(words::class_results, Message::verbatim),
            locale: keys.language,
            roster: roster.transpose()?,
            staff: serving::staff(file, keys.staff)?,
            pe_credit: pe_credit.transpose()?.unwrap_or(0.0),
            build_time_limit: Duration::from_millis(build_time),
            overrides,
            decoder,
            assignments,
            drop_lowest: keys.term.drop_lowest,
            assigns,
            comments,
            idle_assigns,
            idle_comments,
            zone_name: keys.time_zone.map(Spanned::into_inner),
            weights,
        })
    }
}

fn within(file: &TomlFile, value: &Spanned<f64>, most: f64, what: &str) -> Result<f64, Error> {
    match *value.get_ref() {
        number if (0.0..=most).contains(&number) => Ok(number),
        _ => Err(file.error(value.span(), format!("set {what} from 0 to {most}"))),
    }
}

fn zone(file: &TomlFile, name: &Spanned<String>) -> Result<TimeZone, Error> {
    TimeZone::get(name.get_ref()).map_err(|_| {
        let cure = "write one such as \"Asia/Shanghai\", \"America/New_York\" or \"UTC\"";
        file.error(name.span(), format!("`{name}` is no time zone; {cure}"))
    })
}

/// The decoder that the `encoding` key of this `course.toml` asks for.
///
/// The key is ASCII, so it is found whatever is guessed of the rest of the file.
pub(crate) fn decoder_for(path: &Path) -> Result<Decoder, Error> {
    #[derive(Deserialize)]
    struct Key {
        encoding: Option<Spanned<String>>,
    }
    let file = TomlFile::read(path, &Decoder::default())?;
    let Some(name) = file.parse::<Key>()?.encoding else { return Ok(Decoder::default()) };
    match encoding_named(name.get_ref()) {
        Some(encoding) if is_legacy(encoding) || encoding == encoding_rs::UTF_8 => {
            Ok(Decoder::stating(encoding))
        }
        _ => Err(file.error(
            name.span(),
            format!(
                "`{name}` is no encoding of files that are not Unicode; write one such as \"gbk\", \
                 \"big5\", \"shift_jis\", \"euc-kr\", \"windows-1251\" or \"windows-1252\""
            ),
        )),
    }
}

/// A key that is added at the end of the file lands in the last table, usually `[weights]`.
fn refuse_misplaced_keys(file: &TomlFile, ids: &[ProblemId]) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Weights {
        weights: BTreeMap<Spanned<String>, IgnoredAny>,
    }
    let Ok(Weights { weights }) = file.parse() else { return Ok(()) };
    let is_misplaced = |key: &Spanned<String>| {
        COURSE_KEYS.contains(&key.get_ref().as_str())
            && !ids.iter().any(|id| id.as_str() == key.get_ref())
    };
    match weights.into_keys().find(is_misplaced) {
        Some(key) => Err(file.error(key.span(), format!("move `{key}` above the first [table]"))),
        None => Ok(()),
    }
}
