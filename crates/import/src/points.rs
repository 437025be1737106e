//! From the subtasks of any format to a problem's `[[groups]]`.

use std::collections::{BTreeMap, BTreeSet};

use rookery_course::schema::{GroupKeys, GroupScoring};
use toml::Spanned;

use crate::fault::Result;
use crate::file_names::{first_free, plain_name};

/// Tests, by the names under which they are stored, and what they are worth.
#[derive(Clone, Debug)]
pub(super) struct Subtask {
    pub(super) name: String,
    pub(super) worth: Worth,
    /// The names of the subtasks that must pass in full.
    pub(super) requires: Vec<String>,
    pub(super) validator_args: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Worth {
    /// These points, by the least credit of these tests.
    Whole(f64, Vec<String>),
    /// Each test its own points. One that is listed twice earns twice.
    Each(Vec<(String, f64)>),
}

impl Subtask {
    pub(super) fn new(name: impl Into<String>, worth: Worth) -> Self {
        Self { name: name.into(), worth, requires: Vec::new(), validator_args: Vec::new() }
    }

    pub(super) fn requiring(self, requires: Vec<String>) -> Self {
        Self { requires, ..self }
    }
}

impl Worth {
    pub(super) fn points(&self) -> f64 {
        match self {
            Self::Whole(points, _) => *points,
            Self::Each(tests) => tests.iter().map(|(_, points)| points).sum(),
        }
    }

    pub(super) fn tests(&self) -> Vec<&str> {
        match self {
            Self::Whole(_, tests) => tests.iter().map(String::as_str).collect(),
            Self::Each(tests) => tests.iter().map(|(test, _)| test.as_str()).collect(),
        }
    }

    /// What each test is worth to a checker that gives points.
    pub(super) fn full_scores(&self) -> Vec<f64> {
        match self {
            Self::Whole(points, _) => vec![*points],
            Self::Each(tests) => tests.iter().map(|(_, points)| *points).collect(),
        }
    }

    /// The tests of a group weigh the same, so a subtask may need several.
    fn parts(&self) -> Vec<(f64, BTreeSet<&str>)> {
        let Self::Each(tests) = self else {
            return vec![(self.points(), self.tests().into_iter().collect())];
        };
        let mut weights: BTreeMap<&str, f64> = BTreeMap::new();
        tests.iter().for_each(|(test, points)| *weights.entry(test).or_default() += points);
        let mut parts: Vec<(f64, BTreeSet<&str>)> = Vec::new();
        for test in self.tests() {
            match parts.iter_mut().find(|(weight, _)| *weight == weights[test]) {
                Some((_, alike)) => drop(alike.insert(test)),
                None => parts.push((weights[test], BTreeSet::from([test]))),
            }
        }
        parts.into_iter().map(|(weight, tests)| (weight * tests.len() as f64, tests)).collect()
    }
}

/// None if every test earns the same, as it does with no groups. `all` are the stored tests.
pub(super) fn groups(subtasks: &[Subtask], all: &[&str]) -> Result<Vec<GroupKeys>> {
    let (mut groups, mut owners) = (Vec::<GroupKeys>::new(), Vec::new());
    for subtask in subtasks {
        for (points, tests) in subtask.worth.parts().into_iter().filter(|it| !it.1.is_empty()) {
            let is_free = |name: &str| groups.iter().all(|it| it.name.get_ref() != name);
            let name = first_free(&plain_name(&subtask.name), is_free);
            let takes_the_mean = matches!(subtask.worth, Worth::Each(_)) && tests.len() > 1;
            let is_alone = subtasks.len() == 1 && subtask.validator_args.is_empty();
            let is_even = (takes_the_mean || all.len() == 1) && tests.len() == all.len();
            if is_alone && is_even && points > 0.0 {
                return Ok(Vec::new());
            }
            groups.push(GroupKeys {
                name: Spanned::new(0..0, name),
                points: (points * 1e9).round() / 1e9,
                tests: Some(globs(&tests, all)),
                scoring: if takes_the_mean { GroupScoring::Tests } else { GroupScoring::default() },
                requires: Vec::new(),
                validator_args: subtask.validator_args.clone(),
                memory_check: false,
            });
            owners.push(subtask);
        }
    }
    let names: Vec<_> = groups.iter().map(|group| group.name.get_ref().clone()).collect();
    for (group, owner) in groups.iter_mut().zip(&owners) {
        let is_unknown = |name: &&String| subtasks.iter().all(|known| known.name != **name);
        if let (name, Some(unknown)) = (&owner.name, owner.requires.iter().find(is_unknown)) {
            return Err(
                format!("{name} requires {unknown}, and there is none such; mend that").into()
            );
        }
        let required =
            names.iter().zip(&owners).filter(|(_, it)| owner.requires.contains(&it.name));
        group.requires = required.map(|(name, _)| name.clone()).collect();
    }
    if !groups.is_empty() && groups.iter().all(|group| group.points == 0.0) {
        return Err("no test is worth any points; give some".into());
    }
    Ok(groups)
}

/// Each folder that is whole among `tests` stands for its tests.
fn globs(tests: &BTreeSet<&str>, all: &[&str]) -> Vec<String> {
    let others = all.iter().filter(|test| !tests.contains(*test));
    let shared: BTreeSet<&str> = others.flat_map(|test| folders(test)).collect();
    let glob = |test: &&str| {
        // `secret/*` would take the tests that are added to other groups later.
        let is_own = |folder: &&str| *folder != "secret" || folders(test).count() == 1;
        let whole = folders(test).filter(is_own).find(|folder| !shared.contains(folder));
        whole.map_or((*test).to_owned(), |folder| format!("{folder}/*"))
    };
    let mut globs: Vec<_> = tests.iter().map(glob).collect::<BTreeSet<_>>().into_iter().collect();
    alphanumeric_sort::sort_str_slice(&mut globs);
    globs
}

/// The outermost first.
fn folders(test: &str) -> impl Iterator<Item = &str> {
    test.match_indices('/').map(|(at, _)| &test[..at])
}
