//! The `[[groups]]` of a problem: which tests are worth what.

use std::collections::BTreeSet;
use std::ops::Range;

use glob::Pattern;
use rookery_files::Error;
use rookery_results::{TestGroup, TestName, is_unsafe_to_show};

use super::Problem;
use super::schema::{GroupKeys, GroupScoring};
use crate::TomlFile;
use crate::names::nearest;

#[derive(Clone, Debug)]
pub(super) struct Group {
    keys: GroupKeys,
    patterns: Vec<Pattern>,
    /// With what those require in turn.
    requires: BTreeSet<usize>,
}

pub(super) fn read(file: &TomlFile, all: &[GroupKeys]) -> Result<Vec<Group>, Error> {
    let names: Vec<&str> = all.iter().map(|keys| keys.name.get_ref().as_str()).collect();
    let mut groups = Vec::new();
    for (index, keys) in all.iter().enumerate() {
        let name = names[index];
        let refuse = |what: String| file.error(keys.name.span(), format!("group `{name}`: {what}"));
        // It is a folder's name too.
        let is_odd = |c: char| c == '/' || c.is_control() || is_unsafe_to_show(c);
        if name.is_empty() || name.len() > 200 || name.starts_with('.') || name.contains(is_odd) {
            return Err(refuse("give it a short name, with no `/` and no leading dot".into()));
        }
        if names[..index].contains(&name) {
            return Err(refuse("another group has this name; rename one".into()));
        }
        if !(0.0..=1e6).contains(&keys.points) {
            return Err(refuse("set `points` from 0 to 1000000".into()));
        }
        let globs =
            keys.tests.clone().unwrap_or_else(|| vec![Pattern::escape(&format!("secret/{name}"))]);
        let pattern = |glob: &String| {
            let bare = glob.trim_end_matches('/').trim_end_matches(".in");
            Pattern::new(bare)
                .map_err(|error| refuse(format!("`{glob}` is no glob ({}); mend it", error.msg)))
        };
        let place = |required: &String| {
            names
                .iter()
                .position(|name| name == required)
                .ok_or_else(|| refuse(unknown(required, &names)))
        };
        groups.push(Group {
            patterns: globs.iter().map(pattern).collect::<Result<_, _>>()?,
            requires: keys.requires.iter().map(place).collect::<Result<_, _>>()?,
            keys: keys.clone(),
        });
    }
    for through in 0..groups.len() {
        let more = groups[through].requires.clone();
        for group in groups.iter_mut().filter(|group| group.requires.contains(&through)) {
            group.requires.extend(&more);
        }
    }
    if let Some((_, group)) = groups.iter().enumerate().find(|(at, it)| it.requires.contains(at)) {
        let message = format!(
            "group `{}` requires itself, perhaps through others; break the circle",
            group.name()
        );
        return Err(file.error(group.span(), message));
    }
    match groups.first() {
        Some(first) if all.iter().all(|keys| keys.points == 0.0) => {
            Err(file.error(first.span(), "no group is worth anything; give one some `points`"))
        }
        _ => Ok(groups),
    }
}

fn unknown(name: &str, known: &[&str]) -> String {
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("there is no group `{name}`; did you mean `{near}`?"),
        None if known.is_empty() => format!("there is no group `{name}`; add one under [[groups]]"),
        None => format!("there is no group `{name}`; use one of: {}", known.join(", ")),
    }
}

impl Group {
    fn name(&self) -> &str {
        self.keys.name.get_ref()
    }

    fn span(&self) -> Range<usize> {
        self.keys.name.span()
    }

    fn holds(&self, test: &TestName) -> bool {
        self.patterns.iter().any(|pattern| takes(pattern, test))
    }
}

/// A pattern that names a folder takes all that is in it, and one that names a unit test its cases.
fn takes(pattern: &Pattern, test: &TestName) -> bool {
    let name = test.as_str();
    name.match_indices(['/', '['])
        .map(|(at, _)| &name[..at])
        .chain([name])
        .any(|it| pattern.matches(it))
}

impl Problem {
    /// Its groups, over these tests. A group without a test is an error.
    pub fn groups(&self, tests: &[TestName]) -> Result<Vec<TestGroup>, Error> {
        let resolve = |group: &Group| {
            let (name, own) =
                (group.name(), (0..tests.len()).filter(|&at| group.holds(&tests[at])));
            let resolved = TestGroup {
                name: name.to_owned(),
                points: group.keys.points,
                tests: own.collect(),
                takes_the_mean: group.keys.scoring == GroupScoring::Tests,
                requires: group.requires.iter().copied().collect(),
                checks_memory: group.keys.memory_check,
            };
            let cure = match tests.last().filter(|_| self.rules.suite.is_some()) {
                Some(last) => format!("give its `tests` as names such as \"{last}\", or as globs"),
                None => format!(
                    "mend its `tests`, or add one with `grader add-test {} --group {name}`",
                    self.id
                ),
            };
            let empty =
                || self.file.error(group.span(), format!("group `{name}` has no test; {cure}"));
            Some(resolved).filter(|it| !it.tests.is_empty()).ok_or_else(empty)
        };
        self.groups.iter().map(resolve).collect()
    }

    /// What may be a slip in its groups: a glob that takes no test, and secret tests in no group.
    pub fn doubts_about_groups(&self, tests: &[TestName]) -> Vec<Error> {
        let mut doubts = Vec::new();
        for group in &self.groups {
            let idle = group.patterns.iter().filter(|it| !tests.iter().any(|test| takes(it, test)));
            doubts.extend(idle.map(|glob| {
                let message =
                    format!("group `{}`: `{glob}` takes no test; mend or drop it", group.name());
                self.file.error(group.span(), message)
            }));
        }
        let lost: Vec<_> =
            tests.iter().filter(|test| self.earns_nothing(test)).map(TestName::as_str).collect();
        if let Some(first) = self.groups.first().filter(|_| !lost.is_empty()) {
            let message = format!(
                "these secret tests are in no group, and so earn nothing: {}; add them to a group's `tests`",
                lost.join(", ")
            );
            doubts.push(self.file.error(first.span(), message));
        }
        doubts
    }

    fn earns_nothing(&self, test: &TestName) -> bool {
        !self.groups.is_empty() && !test.is_sample() && !self.groups.iter().any(|it| it.holds(test))
    }

    /// Each different list of arguments with which the validators must accept this test.
    pub fn validator_args(&self, test: &TestName) -> Vec<Vec<String>> {
        let own = self.groups.iter().filter(|group| group.holds(test));
        let lists: BTreeSet<_> = own.map(|group| group.keys.validator_args.clone()).collect();
        if lists.is_empty() { vec![Vec::new()] } else { lists.into_iter().collect() }
    }

    /// Whether `memory_check` holds for this test; with none, for a test that is yet to be added.
    pub fn checks_memory(&self, test: Option<&TestName>) -> bool {
        let mut checking = self.groups.iter().filter(|group| group.keys.memory_check);
        self.rules.memory_check
            || checking.any(|group| {
                test.map_or(self.chosen_group() == Some(group.name()), |test| group.holds(test))
            })
    }

    /// This problem, with its new secret tests going to `secret/GROUP/`.
    pub fn for_group(mut self, group: &str) -> Result<Self, Error> {
        let names: Vec<_> = self.groups.iter().map(Group::name).collect();
        if !names.contains(&group) {
            return Err(Error::new(&self.dir.join("problem.toml"), unknown(group, &names)));
        }
        self.chosen_group = Some(group.to_owned());
        Ok(self)
    }

    /// The group of [`Problem::for_group`].
    pub fn chosen_group(&self) -> Option<&str> {
        self.chosen_group.as_deref()
    }

    /// Whether the test earns points: in the group of [`Problem::for_group`], or else in any.
    pub fn counts(&self, test: &TestName) -> bool {
        match self.chosen() {
            Some(group) => group.holds(test),
            None => self.groups.is_empty() || self.groups.iter().any(|group| group.holds(test)),
        }
    }

    fn chosen(&self) -> Option<&Group> {
        self.groups.iter().find(|group| Some(group.name()) == self.chosen_group.as_deref())
    }

    /// Refuses a name under which a new test would not earn what it is meant to.
    pub(super) fn check_group_of(&self, test: &TestName) -> Result<(), Error> {
        if let Some(group) = self.chosen().filter(|group| !group.holds(test)) {
            let name = group.name();
            let message = format!(
                "group `{name}` would not take {test}; add \"secret/{name}/*\" to its `tests`"
            );
            return Err(self.file.error(group.span(), message));
        }
        if self.earns_nothing(test) {
            let names: Vec<_> = self.groups.iter().map(Group::name).collect();
            let message = format!(
                "{test} would be in no group, and so earn nothing; pass `--group` with one of: {}",
                names.join(", ")
            );
            return Err(Error::new(&self.dir.join("problem.toml"), message));
        }
        Ok(())
    }
}
