//! What the points of both formats share: which reads them, and how they become groups.

use std::collections::HashMap;

use indexmap::IndexMap;
use rookery_results::Scoring;

use super::data::{TestTree, group_name};
use super::package::{PROBLEM, Package};
use super::{legacy_points, modern_points};
use crate::draft::Draft;
use crate::fault::Result;
use crate::points::{Subtask, Worth};

impl Package<'_> {
    /// `arguments` are the input validators' for each test, if they are not the same for all.
    pub(super) fn points(
        &self,
        tree: &TestTree,
        arguments: &[Vec<String>],
        draft: &mut Draft,
    ) -> Result {
        if tree.mentions(&["static_validation_score"]) {
            return tree.inexpressible("", "points from a static validator");
        }
        if ["grading", "scoring"].iter().any(|key| self.problem[key]["objective"] == "min") {
            let why = "a lower score is better here, which marks cannot express";
            return Err(self.tree.error(PROBLEM, why));
        }
        let is_scored = self.is("score")
            || (!self.is_legacy && self.validator_writes(&["score.txt", "with_score("])?);
        let has_credit = is_scored || self.validator_writes(&["score_multiplier"])?;
        draft.subtasks = if !self.is("scoring") {
            draft.keys.scoring = Scoring::AllOrNothing;
            let all = Subtask::new("secret", Worth::Whole(100.0, tree.under("")));
            if arguments.is_empty() { Vec::new() } else { vec![all] }
        } else if self.is_legacy || tree.mentions(&["accept_score", "grader_flags", "on_reject"]) {
            legacy_points::subtasks(tree, is_scored)?
        } else {
            modern_points::subtasks(tree)?
        };
        if is_scored && self.is("scoring") {
            draft.expect_points().map_err(|why| self.tree.error(PROBLEM, why))?;
        }
        if !arguments.is_empty() {
            draft.subtasks = by_arguments(draft.subtasks.clone(), tree, arguments, has_credit);
        }
        let stored = |name: &mut String| {
            if let Some(test) = tree.tests.iter().find(|test| test.name == *name) {
                name.clone_from(&test.stored);
            }
        };
        for subtask in &mut draft.subtasks {
            match &mut subtask.worth {
                Worth::Whole(_, tests) => tests.iter_mut().for_each(stored),
                Worth::Each(tests) => tests.iter_mut().for_each(|(name, _)| stored(name)),
            }
        }
        Ok(())
    }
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
    let by_test: HashMap<_, _> = all.map(|(test, own)| (test.name.as_str(), own)).collect();
    let of = |name: &str| by_test.get(name).copied().cloned().unwrap_or_default();
    let mut split = Vec::new();
    for subtask in subtasks {
        let mut pieces: IndexMap<_, Vec<_>> = IndexMap::new();
        for test in subtask.worth.tests() {
            pieces.entry(of(test)).or_default().push(test.to_owned());
        }
        let pieces = Vec::from_iter(pieces);
        let piece = |worth, validator_args| Subtask { worth, validator_args, ..subtask.clone() };
        match (&subtask.worth, &pieces[..]) {
            (Worth::Each(each), _) => split.extend(pieces.into_iter().map(|(own, tests)| {
                let each = each.iter().filter(|(test, _)| tests.contains(test));
                piece(Worth::Each(each.cloned().collect()), own)
            })),
            // To require the other pieces would lose their partial credit.
            (Worth::Whole(points, _), [others @ .., (own, tests)])
                if !has_credit || others.is_empty() =>
            {
                let mut last = piece(Worth::Whole(*points, tests.clone()), own.clone());
                for (validator_args, tests) in others.iter().cloned() {
                    let own = folder_name(&tests[0]);
                    let name = if own == last.name { format!("{own}-part") } else { own };
                    last.requires.push(name.clone());
                    let other = Subtask::new(name, Worth::Whole(0.0, tests));
                    split.push(Subtask { validator_args, ..other });
                }
                split.push(last);
            }
            _ => split.push(subtask),
        }
    }
    split
}

fn folder_name(test: &str) -> String {
    group_name(test.rsplit_once('/').map_or("", |(folder, _)| folder))
}
