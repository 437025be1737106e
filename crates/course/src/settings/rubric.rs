//! The parts of a homework that are marked by hand.

use std::collections::HashSet;

use rookery_files::Error;
use rookery_results::{ProblemId, RubricItem, RubricPart};
use serde::Deserialize;
use toml::Spanned;

use crate::{TomlFile, fold};

/// The headings of a marker's sheet that are no part's.
const HEADINGS: [&str; 4] = ["student", "name", "comment", "work"];
/// The most points of a part, and of an item either way.
pub const MOST_POINTS: f64 = 1e6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartKeys {
    name: Spanned<String>,
    points: Spanned<f64>,
    #[serde(default)]
    items: Vec<ItemKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemKeys {
    id: Spanned<String>,
    text: Spanned<String>,
    points: Spanned<f64>,
}

/// `problems` are the IDs of the homework's own.
pub(super) fn rubric<'p>(
    file: &TomlFile,
    parts: Vec<PartKeys>,
    problems: impl Iterator<Item = &'p str>,
) -> Result<Vec<RubricPart>, Error> {
    let mut taken: HashSet<_> = problems.map(fold).chain(HEADINGS.map(fold)).collect();
    let part = |PartKeys { name, points, items }| {
        let own = name.get_ref().trim();
        if fold(own).is_empty() {
            return Err(file.error(name.span(), "name the part, as in `name = \"style\"`"));
        } else if !taken.insert(fold(own)) {
            let why = "is a problem, another part, or a heading of the markers' sheets";
            return Err(file.error(name.span(), format!("`{own}` {why}; choose another name")));
        } else if !(0.01..=MOST_POINTS).contains(points.get_ref()) {
            return Err(file.error(points.span(), "give the part its points, from 0.01 to 1000000"));
        }
        let (name, points) = (ProblemId::new(own), points.into_inner());
        Ok(RubricPart { name, points, items: checked(file, items)? })
    };
    parts.into_iter().map(part).collect()
}

fn checked(file: &TomlFile, items: Vec<ItemKeys>) -> Result<Vec<RubricItem>, Error> {
    let mut ids = HashSet::new();
    let item = |ItemKeys { id, text, points }| {
        if id.get_ref().is_empty() || !ids.insert(id.get_ref().clone()) {
            return Err(file.error(id.span(), "give each item of a part an `id` of its own"));
        } else if text.get_ref().trim().is_empty() {
            return Err(file.error(text.span(), "say in `text` what the item is for"));
        } else if !(-MOST_POINTS..=MOST_POINTS).contains(points.get_ref()) {
            return Err(file.error(points.span(), "give the item its points, such as -4"));
        }
        let (id, text, points) = (id.into_inner(), text.into_inner(), points.into_inner());
        Ok(RubricItem { id, text, points })
    };
    items.into_iter().map(item).collect()
}
