//! The holds of a homework, as every report lists them.

use std::borrow::Cow;
use std::collections::HashMap;

use rookery_results::Doubt;
use rookery_results::gradebook::{Gradebook, Row};

use crate::show;

/// How many students a line names.
const NAMES: usize = 12;

/// One doubt, with all whom it concerns in the same words.
pub(crate) struct Shared<'g> {
    pub(crate) doubt: &'g Doubt,
    pub(crate) rows: Vec<&'g Row<'g>>,
}

/// What holds marks.
pub(crate) fn to_decide<'g>(gradebook: &'g Gradebook) -> Vec<Shared<'g>> {
    shared(gradebook, |row| &row.held)
}

/// What `release` covers.
pub(crate) fn released<'g>(gradebook: &'g Gradebook) -> Vec<Shared<'g>> {
    shared(gradebook, |row| &row.released)
}

fn shared<'g>(
    gradebook: &'g Gradebook,
    of: fn(&'g Row) -> &'g [Cow<'g, Doubt>],
) -> Vec<Shared<'g>> {
    let (mut all, mut places) = (Vec::<Shared>::new(), HashMap::new());
    for (row, doubt) in
        gradebook.rows.iter().flat_map(|row| of(row).iter().map(move |it| (row, it)))
    {
        let at = *places.entry((&doubt.text, &doubt.cure)).or_insert(all.len());
        match all.get_mut(at) {
            Some(known) => known.rows.push(row),
            None => all.push(Shared { doubt, rows: vec![row] }),
        }
    }
    all
}

impl Shared<'_> {
    pub(crate) fn who(&self) -> String {
        match &self.rows[..] {
            [only] => show::student(only.student),
            rows => show::some_of(rows.iter().map(|row| &row.student.id), NAMES),
        }
    }
}

/// The line of `course.toml` that lets all that are held stand as judged, if it would free any.
pub(crate) fn release_line(gradebook: &Gradebook) -> Option<String> {
    let is_freed = |row: &&Row| row.held.iter().any(|it| it.kind.can_be_released());
    let ids = gradebook.rows.iter().filter(|row| is_freed(row) || !row.released.is_empty());
    let ids: Vec<_> = ids.map(|row| serde_json::json!(row.student.id).to_string()).collect();
    gradebook
        .rows
        .iter()
        .any(|row| is_freed(&row))
        .then(|| format!("release = [{}]", ids.join(", ")))
}
