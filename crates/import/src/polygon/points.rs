//! A Polygon package's groups and points, and the validators that are told each test's group.

use rookery_results::Scoring;
use roxmltree::Node;

use super::manifest::{code, resources};
use crate::draft::Draft;
use crate::fault::Result;
use crate::points::{Subtask, Worth};
use crate::values::positive;
use crate::xml::{Xml, all, says};

/// `stored` has the name under which each test of `set` is stored.
pub(super) fn read(xml: &Xml, set: Node, stored: &[String], draft: &mut Draft) -> Result {
    let points = |node: &Node| node.attribute("points").and_then(positive).unwrap_or(0.0);
    let programs = |path| xml.all(path).into_iter().filter_map(|node| code(xml, node).ok());
    let (tests, groups) = (all(set, "tests/test"), all(set, "groups/group"));
    let mut asks_for_groups = false;
    for code in programs("assets/validators/validator") {
        asks_for_groups |= code.text.contains("group()");
        draft.add_validator(&code, &resources(xml)?)?;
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
        let mut worth = Worth::Each(own.map(|(test, it)| (it.clone(), points(test))).collect());
        if let Some(group) = group.filter(|it| says(**it, "points-policy", "complete-group")) {
            let total = Some(points(group)).filter(|&it| it > 0.0).unwrap_or(worth.points());
            worth = Worth::Whole(total, worth.tests().into_iter().map(str::to_owned).collect());
        }
        let inner = group.into_iter().flat_map(Node::descendants);
        let required = inner.filter(|it| it.has_tag_name("dependency"));
        let requires = required.filter_map(|it| it.attribute("group")).map(str::to_owned);
        let mut subtask =
            Subtask::new(name.unwrap_or("tests"), worth).requiring(requires.collect());
        if let Some(name) = name.filter(|_| asks_for_groups) {
            subtask.validator_args = vec!["--group".into(), name.into()];
        }
        draft.subtasks.push(subtask);
    }
    if programs("assets/checker").chain(programs("assets/interactor")).any(|it| it.gives_points()) {
        match set.ancestors().any(|it| says(it, "treat-points-from-checker-as-percent", "true")) {
            true => draft.keys.accept_score = Some(100.0),
            false => draft.expect_points()?,
        }
    }
    Ok(())
}
