//! What the points of both formats share: which reads them, and how they become groups.

use rookery_files::Error;
use rookery_results::Scoring;

use super::data::TestTree;
use super::{PROBLEM, Package, legacy_points, modern_points};
use crate::draft::Draft;
use crate::points::{Subtask, Worth};

impl Package<'_> {
    /// `arguments` are the input validators' for each test, if they are not the same for all.
    pub(super) fn points(
        &self,
        tree: &TestTree,
        arguments: &[Vec<String>],
        draft: &mut Draft,
    ) -> Result<(), Error> {
        if tree.mentions(&["static_validation_score"]) {
            return Err(inexpressible(tree, "", "points from a static validator"));
        }
        if ["grading", "scoring"].iter().any(|key| self.problem[key]["objective"] == "min") {
            return Err(self
                .tree
                .error(PROBLEM, "a lower score is better here, which marks cannot express"));
        }
        let is_scored = self.is("score")
            || (!self.is_legacy && self.validator_writes(&["score.txt", "with_score("])?);
        let has_credit = is_scored || self.validator_writes(&["score_multiplier"])?;
        let subtasks = if !self.is("scoring") {
            draft.keys.scoring = Scoring::AllOrNothing;
            let all = Subtask::new("secret", Worth::Whole(100.0, names(tree, "")));
            if arguments.is_empty() { Vec::new() } else { vec![all] }
        } else if self.is_legacy || tree.mentions(&["accept_score", "grader_flags", "on_reject"]) {
            legacy_points::subtasks(tree, is_scored)?
        } else {
            modern_points::subtasks(tree)?
        };
        draft.subtasks = subtasks.clone();
        if is_scored && self.is("scoring") {
            draft.expect_points().map_err(|why| self.tree.error(PROBLEM, why))?;
        }
        let subtasks = match arguments {
            [] => subtasks,
            _ => by_arguments(subtasks, tree, arguments, has_credit),
        };
        let stored = |name: &mut String| {
            if let Some(test) = tree.tests.iter().find(|test| test.name == *name) {
                name.clone_from(&test.stored);
            }
        };
        draft.subtasks = subtasks;
        for subtask in &mut draft.subtasks {
            match &mut subtask.worth {
                Worth::Whole(_, tests) => tests.iter_mut().for_each(stored),
                Worth::Each(tests) => tests.iter_mut().for_each(|(name, _)| stored(name)),
            }
        }
        Ok(())
    }
}

pub(super) fn group_name(folder: &str) -> String {
    match folder.strip_prefix("secret/").unwrap_or(folder).trim_end_matches('/') {
        "" => "secret".to_owned(),
        name => name.replace('/', "-"),
    }
}

pub(super) fn inexpressible(tree: &TestTree, folder: &str, what: &str) -> Error {
    tree.error(
        folder,
        format!("groups cannot express {what}; change that, or set the problem by hand"),
    )
}

pub(super) fn names(tree: &TestTree, folder: &str) -> Vec<String> {
    tree.under(folder).iter().map(|test| test.name.clone()).collect()
}

/// Gives each subtask the arguments of its tests. One whose tests differ in them is split, with the
/// same marks; tests that earn nothing get a subtask for their arguments' sake.
fn by_arguments(
    mut subtasks: Vec<Subtask>,
    tree: &TestTree,
    arguments: &[Vec<String>],
    has_credit: bool,
) -> Vec<Subtask> {
    let all = tree.tests.iter().zip(arguments);
    let idle = all.clone().filter(|(test, own)| {
        !own.is_empty() && subtasks.iter().all(|it| !it.worth.tests().contains(&&*test.name))
    });
    let idle: Vec<_> = idle.map(|(test, _)| test.name.clone()).collect();
    if let Some(first) = idle.first() {
        subtasks.insert(0, Subtask::new(folder_name(first), Worth::Whole(0.0, idle)));
    }
    let of = |name: &str| {
        all.clone()
            .find(|(test, _)| test.name == name)
            .map(|(_, own)| own.clone())
            .unwrap_or_default()
    };
    let mut split = Vec::new();
    for subtask in subtasks {
        let mut pieces: Vec<(Vec<String>, Vec<String>)> = Vec::new();
        for test in subtask.worth.tests() {
            match pieces.iter_mut().find(|(own, _)| *own == of(test)) {
                Some((_, tests)) => tests.push(test.to_owned()),
                None => pieces.push((of(test), vec![test.to_owned()])),
            }
        }
        match &subtask.worth {
            Worth::Each(each) => split.extend(pieces.into_iter().map(|(validator_args, tests)| {
                let own = each.iter().filter(|(test, _)| tests.contains(test)).cloned().collect();
                Subtask { worth: Worth::Each(own), validator_args, ..subtask.clone() }
            })),
            // To require the other pieces would lose their partial credit.
            Worth::Whole(..) if has_credit && pieces.len() > 1 => split.push(subtask),
            Worth::Whole(points, _) => {
                let Some((validator_args, tests)) = pieces.pop() else {
                    split.push(subtask);
                    continue;
                };
                let mut last = Subtask {
                    worth: Worth::Whole(*points, tests),
                    validator_args,
                    ..subtask.clone()
                };
                for (validator_args, tests) in pieces {
                    let own = folder_name(&tests[0]);
                    let name = if own == last.name { format!("{own}-part") } else { own };
                    last.requires.push(name.clone());
                    split.push(Subtask {
                        validator_args,
                        ..Subtask::new(name, Worth::Whole(0.0, tests))
                    });
                }
                split.push(last);
            }
        }
    }
    split
}

fn folder_name(test: &str) -> String {
    group_name(test.rsplit_once('/').map_or("", |(folder, _)| folder))
}
