//! Reading a crash's report and a compiler's warnings.

use rookery_class::{Program, ProgramFile};
use rookery_course::{Language, Pattern, Signs};
use rookery_files::base;
use rookery_results::{CauseKind, printable};
use serde::{Deserialize, Serialize};

use crate::program::own_file;

const DETAIL_WIDTH: usize = 140;
/// A stack that overflows with fewer frames than this held one large array.
const FEWEST_RECURSIONS: usize = 20;
const MOST_PLACES: usize = 30;

/// A bug, as a tool reports it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Clue {
    pub(super) kind: CauseKind,
    /// Paths as the build had them, and lines; the innermost first.
    pub(super) places: Vec<(String, u32)>,
    pub(super) detail: String,
}

impl Clue {
    pub(super) fn bare(kind: CauseKind) -> Self {
        Self { kind, places: Vec::new(), detail: String::new() }
    }

    /// Tools spell paths differently, so only the files' names are compared.
    pub(super) fn shares_a_line_with(&self, other: &Self) -> bool {
        let named = |(path, line): &(String, u32)| (base(path).to_owned(), *line);
        self.places.iter().any(|own| other.places.iter().any(|it| named(it) == named(own)))
    }

    fn new(kind: CauseKind, places: Vec<(&str, u32)>, said: &str) -> Self {
        let places =
            places.into_iter().take(MOST_PLACES).map(|(file, line)| (file.to_owned(), line));
        let said = said.trim_end_matches(['[', ' ']).split(" [-W").next().unwrap_or_default();
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { kind, places: places.collect(), detail: printable(said.as_bytes(), DETAIL_WIDTH) }
    }
}

/// What a program's stderr says of its end.
pub(super) fn crash(language: &Language, stderr: &str) -> Option<Clue> {
    // Python prints the exceptions that were handled before the one that was not.
    let last = stderr.rfind("Traceback (most").filter(|_| language.innermost_last);
    let report = &stderr[last.unwrap_or(0)..];
    let (said, kind) =
        language.causes.iter().find_map(|(sign, kind)| Some((sign.first_in(report)?.1, *kind)))?;
    let mut places =
        language.frame.as_ref().map(|frame| frame.places_in(report)).unwrap_or_default();
    if language.innermost_last {
        places.reverse();
    }
    if kind == CauseKind::Recursion {
        if said.contains("Sanitizer") && places.len() < FEWEST_RECURSIONS {
            return Some(Clue::new(CauseKind::LargeArray, places, said));
        }
        // The call that repeats says more than the line at which the stack happened to end.
        let all = places.clone();
        places.sort_by_key(|place| std::cmp::Reverse(all.iter().filter(|it| *it == place).count()));
    }
    Some(Clue::new(kind, places, said))
}

/// The warnings that these signs match, in the order of the signs.
pub(super) fn warnings(signs: &Signs, said: &str) -> impl Iterator<Item = Clue> {
    signs.iter().flat_map(|(sign, kind)| warnings_like(sign, *kind, said))
}

pub(super) fn warnings_like(
    sign: &Pattern,
    kind: CauseKind,
    said: &str,
) -> impl Iterator<Item = Clue> {
    said.lines().filter_map(move |line| {
        let (place, warning) = line.split_once(": warning: ")?;
        sign.first_in(warning)?;
        let mut parts = place.split(':');
        Some(Clue::new(kind, vec![(parts.next()?, parts.next()?.parse().ok()?)], warning))
    })
}

/// The first of these places that is a line of one of the student's files, under its own name. A
/// program can print any place that it likes, so no other is passed on.
///
/// `built` has the path of each of those files in the build, with its index among them.
pub(super) fn own_place(
    program: &Program,
    built: &[(String, usize)],
    places: &[(String, u32)],
) -> Option<(String, u32)> {
    places.iter().find_map(|(path, line)| {
        let (_, at) = own_file(path, built)?;
        let ProgramFile { name, source, .. } = program.files.get(*at)?;
        (1..=source.text.lines().count()).contains(&(*line as usize)).then(|| (name.clone(), *line))
    })
}
