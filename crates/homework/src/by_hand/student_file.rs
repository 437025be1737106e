//! `STUDENT.toml`, which the marking page saves.

use std::collections::BTreeMap;
use std::path::Path;

use rookery_course::{Assignment, Course, TomlFile};
use rookery_files::{Error, is_plain};
use rookery_results::{LineComment, Marking, ProblemId, RubricPart, StudentId, work_mark};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::said::{Entry, origin};

const FORMAT_VERSION: u32 = 1;
const HEADING: &str = "# Marks by hand. The marking page writes this file anew at each change.\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[serde(default)]
    format_version: u32,
    student: Option<Spanned<String>>,
    #[serde(default)]
    parts: BTreeMap<Spanned<String>, PartKeys>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PartKeys {
    marker: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    draft: bool,
    work: Option<String>,
    points: Option<Spanned<f64>>,
    items: Vec<Spanned<String>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<LineKeys>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LineKeys {
    problem: Option<ProblemId>,
    file: String,
    line: usize,
    #[serde(default)]
    code: String,
    #[serde(default)]
    text: String,
    item: Option<Spanned<String>>,
}

/// An ID that cannot be a file's name gives a name that is like it, and no other's.
pub(super) fn name(student: &StudentId) -> String {
    let id = student.as_str();
    if is_plain(id) {
        return format!("{id}.toml");
    }
    let like: String = id.chars().filter(|c| c.is_alphanumeric()).take(40).collect();
    format!("{like}{}.toml", work_mark([id]))
}

pub(super) fn read(course: &Course, homework: &Assignment, path: &Path) -> Result<Entry, Error> {
    #[derive(Deserialize)]
    struct Head {
        format_version: u32,
    }
    let file = TomlFile::read(path, &course.settings().decoder)?;
    if file.parse::<Head>().is_ok_and(|it| it.format_version > FORMAT_VERSION) {
        return Err(Error::new(path, "a later release wrote this; upgrade the grader"));
    }
    let Keys { student, parts, .. } = file.parse()?;
    let mut markings = Vec::new();
    for (name, keys) in parts {
        let Some(part) = homework.rubric.iter().find(|it| it.name.as_str() == name.get_ref())
        else {
            let cure = "give it its old name in course.toml, or rename it here too";
            return Err(file.error(name.span(), format!("the rubric has no part `{name}`; {cure}")));
        };
        markings.push(Marking { origin: origin(course, path), ..marking(&file, part, keys)? });
    }
    let line = student.as_ref().and_then(|it| file.error(it.span(), "").line()).unwrap_or(1);
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Entry { student: student.map_or_else(stem, Spanned::into_inner), line, markings })
}

fn marking(file: &TomlFile, part: &RubricPart, keys: PartKeys) -> Result<Marking, Error> {
    let item = |id: Spanned<String>| match part.item(id.get_ref()) {
        Some(_) => Ok(id.into_inner()),
        None => {
            let cure = "put it back in course.toml, if only with 0 points, or take it out here";
            Err(file.error(id.span(), format!("{} has no item `{id}`; {cure}", part.name)))
        }
    };
    let points = keys.points.map(|it| match *it.get_ref() {
        points if (0.0..=part.points).contains(&points) => Ok(points),
        _ => {
            let why =
                format!("`points` is what the items start from; set it from 0 to {}", part.points);
            Err(file.error(it.span(), why))
        }
    });
    let lines = keys.lines.into_iter().map(|it| {
        let LineKeys { problem, file, line, code, text, item: id } = it;
        Ok(LineComment { problem, file, line, code, text, item: id.map(item).transpose()? })
    });
    Ok(Marking {
        part: part.name.clone(),
        origin: String::new(),
        marker: keys.marker,
        is_done: !keys.draft,
        work: keys.work,
        points: points.transpose()?,
        items: keys.items.into_iter().map(item).collect::<Result<_, _>>()?,
        comment: keys.comment,
        lines: lines.collect::<Result<_, Error>>()?,
    })
}

pub(super) fn text(student: &StudentId, markings: &[Marking]) -> String {
    fn unplaced<T>(value: T) -> Spanned<T> {
        Spanned::new(0..0, value)
    }
    let line = |LineComment { problem, file, line, code, text, item }| LineKeys {
        problem,
        file,
        line,
        code,
        text,
        item: item.map(unplaced),
    };
    let parts = markings.iter().cloned().map(|it| {
        let keys = PartKeys {
            marker: it.marker,
            draft: !it.is_done,
            work: it.work,
            points: it.points.map(unplaced),
            items: it.items.into_iter().map(unplaced).collect(),
            comment: it.comment,
            lines: it.lines.into_iter().map(line).collect(),
        };
        (unplaced(it.part.to_string()), keys)
    });
    let student = Some(unplaced(student.to_string()));
    let keys = Keys { format_version: FORMAT_VERSION, student, parts: parts.collect() };
    format!("{HEADING}{}", toml::to_string(&keys).expect("it is plain data"))
}
