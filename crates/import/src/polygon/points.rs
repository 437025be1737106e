//! A Polygon package's groups and points, and the validators that are told each test's group.

use rookery_files::Error;
use rookery_results::Scoring;
use roxmltree::Node;

use super::Package;
use crate::draft::Draft;
use crate::points::{Subtask, Worth};
use crate::values::positive;
use crate::xml::all;

impl Package<'_> {
    /// `stored` has the name under which each of `tests` is stored.
    pub(super) fn points(
        &self,
        set: Node,
        tests: &[Node],
        stored: &[String],
        draft: &mut Draft,
    ) -> Result<(), Error> {
        let points = |node: &Node| node.attribute("points").and_then(positive).unwrap_or(0.0);
        let groups: Vec<_> = all(set, "groups").flat_map(|list| all(list, "group")).collect();
        let validators = self
            .find("assets/validators/validator")
            .into_iter()
            .filter_map(|node| self.code(node).ok());
        let mut asks_for_groups = false;
        for code in validators {
            asks_for_groups |= code.text.contains("group()");
            draft.add_validator(&code, &self.resources()?)?;
        }
        if tests.iter().chain(&groups).all(|node| points(node) == 0.0) {
            draft.keys.scoring = Scoring::AllOrNothing;
            return Ok(());
        }
        let mut names: Vec<_> = groups.iter().map(|group| group.attribute("name")).collect();
        for name in tests.iter().map(|test| test.attribute("group")) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        for name in names {
            let group = groups.iter().find(|group| group.attribute("name") == name);
            let own = tests.iter().zip(stored).filter(|(test, _)| test.attribute("group") == name);
            let mut worth =
                Worth::Each(own.map(|(test, stored)| (stored.clone(), points(test))).collect());
            if let Some(group) =
                group.filter(|it| it.attribute("points-policy") == Some("complete-group"))
            {
                let total = Some(points(group)).filter(|&it| it > 0.0).unwrap_or(worth.points());
                worth = Worth::Whole(total, worth.tests().into_iter().map(str::to_owned).collect());
            }
            let required = group
                .into_iter()
                .flat_map(Node::descendants)
                .filter(|it| it.has_tag_name("dependency"));
            let arguments =
                name.filter(|_| asks_for_groups).into_iter().flat_map(|name| ["--group", name]);
            draft.subtasks.push(Subtask {
                requires: required
                    .filter_map(|it| it.attribute("group"))
                    .map(str::to_owned)
                    .collect(),
                validator_args: arguments.map(str::to_owned).collect(),
                ..Subtask::new(name.unwrap_or("tests"), worth)
            });
        }
        let judges = [self.find("assets/checker"), self.find("assets/interactor")].concat();
        if judges.iter().any(|node| self.code(*node).is_ok_and(|code| code.gives_points())) {
            let as_percent = set
                .ancestors()
                .any(|it| it.attribute("treat-points-from-checker-as-percent") == Some("true"));
            match as_percent {
                true => draft.keys.accept_score = Some(100.0),
                false => draft.expect_points().map_err(|why| self.refuse(set, why))?,
            }
        }
        Ok(())
    }
}
