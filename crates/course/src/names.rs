//! Comparing the names of problems, and telling of one that is unknown.

use rookery_results::ProblemId;

/// The form in which problem names are compared: case and `-` against `_` do not count.
pub fn fold(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// The known name that `given` is most likely a slip for.
pub fn nearest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let given = given.to_lowercase();
    known
        .map(|name| (strsim::jaro_winkler(&given, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The message for a name that is no problem's.
pub(crate) fn unknown_problem(name: &str, ids: &[ProblemId]) -> String {
    let known: Vec<&str> = ids.iter().map(ProblemId::as_str).collect();
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("there is no problem `{name}`; did you mean `{near}`?"),
        None => format!("there is no problem `{name}`; use one of: {}", known.join(", ")),
    }
}

/// The message for a name that is no homework's.
pub(crate) fn unknown_assignment<'a>(name: &str, ids: impl Iterator<Item = &'a str>) -> String {
    match &ids.collect::<Vec<_>>()[..] {
        [] => format!("there is no homework `{name}`; define one under [assignments.ID]"),
        known => format!("there is no homework `{name}`; use one of: {}", known.join(", ")),
    }
}
