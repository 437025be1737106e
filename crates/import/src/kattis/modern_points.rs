//! Points in the format of 2025-09, where each group states its most and how its tests add up.

use serde_json::Value;

use super::data::{TestTree, group_name};
use crate::fault::Result;
use crate::points::{Subtask, Worth};
use crate::values::{number, scalar, words};

const SECRET: &str = "secret/";

pub(super) fn subtasks(tree: &TestTree) -> Result<Vec<Subtask>> {
    // The drafts of this format had the keys under `scoring`.
    let setting = |folder: &str, key: &str, in_drafts: &str| {
        let own = tree.own(folder);
        own.get(key).or(own["scoring"].get(in_drafts)).cloned().unwrap_or(Value::Null)
    };
    let most = |folder: &str| match setting(folder, "max_score", "score") {
        Value::Null => Ok(None),
        value if number(&value).is_none() => tree.inexpressible(folder, "a score with no maximum"),
        value => Ok(number(&value)),
    };
    let rule = |folder: &str, usual: &str| {
        scalar(&setting(folder, "score_aggregation", "aggregation")).unwrap_or(usual.into())
    };
    let subtask = |folder: &str, points: f64, rule: &str| {
        let tests = tree.under(folder);
        let worth = match (rule, points / tests.len() as f64) {
            ("sum", each) => Worth::Each(tests.into_iter().map(|test| (test, each)).collect()),
            ("min" | "pass-fail", _) => Worth::Whole(points, tests),
            _ => return tree.inexpressible(folder, &format!("`{rule}`")),
        };
        let required =
            [SECRET, folder].map(|it| words(&setting(it, "require_pass", "require_pass"))).concat();
        let requires = required.iter().map(|name| group_name(name)).collect();
        Ok(Subtask::new(group_name(folder), worth).requiring(requires))
    };

    let (total, overall, children) =
        (most(SECRET)?.unwrap_or(100.0), rule(SECRET, "sum"), tree.children(SECRET));
    let is_group = |name: &&str| name.ends_with('/') && tree.file_of(name).is_some();
    let groups: Vec<_> = children.iter().copied().filter(is_group).collect();
    if !groups.is_empty() && groups.len() < children.len() {
        let why = "some tests are in groups and some are not; give each folder a test_group.yaml";
        return Err(tree.error(SECRET, why));
    }
    let mut inner = groups.iter().flat_map(|it| tree.children(it)).filter(|it| it.ends_with('/'));
    if let Some(nested) = inner.find(|it| !matches!(most(it), Ok(None)) || !rule(it, "").is_empty())
    {
        return tree.inexpressible(nested, "groups within groups");
    }
    let mut subtasks = Vec::new();
    if groups.is_empty() || overall != "sum" {
        if groups.iter().any(|group| rule(group, "") == "sum") {
            return tree.inexpressible(SECRET, "the least of several sums");
        }
        subtasks.push(subtask(SECRET, total, &overall)?);
    } else {
        let stated = groups.iter().map(|group| most(group)).collect::<Result<Vec<_>>>()?;
        let unstated = stated.iter().filter(|points| points.is_none()).count();
        let rest = (total - stated.iter().flatten().sum::<f64>()).max(0.0) / unstated as f64;
        for (group, points) in groups.iter().zip(stated) {
            subtasks.push(subtask(group, points.unwrap_or(rest), &rule(group, "pass-fail"))?);
        }
    }
    if subtasks.iter().any(|it| it.requires.iter().any(|name| name == "sample")) {
        subtasks.insert(0, Subtask::new("sample", Worth::Whole(0.0, tree.under("sample/"))));
    }
    Ok(subtasks)
}
