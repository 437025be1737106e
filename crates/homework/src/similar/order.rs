//! The class in an order in which like programs follow one another, for markers.

use std::collections::{BTreeMap, HashMap};

use rookery_course::Course;
use rookery_judge::Error;
use rookery_results::StudentId;

use super::entries::{Entry, Groups, Teachers};
use super::pool::Pool;
use crate::selection::{Selected, Selection};

/// Everyone in [a homework](Course::for_assignment)'s class.
pub fn in_order_of_likeness(
    course: &Course,
    selection: &Selection,
) -> Result<Vec<StudentId>, Error> {
    let Selected { problems, mut class, .. } = selection.read(course, &|_| ())?;
    // Partners' work is the most alike of all.
    class.groups.clear();
    let places: HashMap<_, _> = class.students.iter().map(|it| &it.id).zip(0..).collect();
    let mut likeness = BTreeMap::<_, f64>::new();
    for problem in &problems {
        let teachers = Teachers::read(course.languages(), problem)?;
        let entries = Entry::all(course.languages(), problem, &teachers, &class, &[]);
        let groups = Groups::new(&class, &entries);
        let pools = Pool::of_each_family(&entries, &teachers);
        for pair in pools.values().flat_map(|pool| pool.pairs(&groups, false)) {
            *likeness.entry(pair.works.map(|at| places[&entries[at].author.id])).or_default() +=
                pair.score;
        }
    }
    let order = chained(class.students.len(), likeness.into_iter().collect());
    Ok(order.into_iter().map(|at| class.students[at].id.clone()).collect())
}

/// Joins the most alike first, each time turning two chains so that the pair is as near as can be.
fn chained(count: usize, mut pairs: Vec<([usize; 2], f64)>) -> Vec<usize> {
    let gap = |[a, b]: [usize; 2]| a.abs_diff(b);
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1).then(gap(a.0).cmp(&gap(b.0))));
    let mut chains: Vec<_> = (0..count).map(|at| vec![at]).collect();
    let mut homes: Vec<_> = (0..count).collect();
    for (pair, _) in pairs {
        let [a, b] = if homes[pair[0]] < homes[pair[1]] { pair } else { [pair[1], pair[0]] };
        let (home, other) = (homes[a], homes[b]);
        if home == other {
            continue;
        }
        let mut tail = std::mem::take(&mut chains[other]);
        let is_early = |chain: &[usize], own| chain[..chain.len() / 2].contains(&own);
        if is_early(&chains[home], a) {
            chains[home].reverse();
        }
        if !is_early(&tail, b) {
            tail.reverse();
        }
        tail.iter().for_each(|&at| homes[at] = home);
        chains[home].extend(tail);
    }
    chains.iter_mut().filter(|it| it.first() > it.last()).for_each(|it| it.reverse());
    chains.concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_most_alike_are_neighbours() {
        let pairs = vec![([0, 3], 0.9), ([1, 4], 1.0), ([0, 5], 0.8), ([3, 5], 0.7), ([1, 5], 0.1)];
        assert_eq!(super::chained(6, pairs), [3, 0, 5, 1, 4, 2]);
    }
}
