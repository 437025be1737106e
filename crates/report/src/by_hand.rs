//! The parts by hand, as their student may see them: with no marker's name, no draft, and nothing
//! that is in dispute.

use rookery_results::gradebook::{PartMark, PartState, Remark, Row};
use rookery_results::{DoubtKind, Locale, RubricItem, RubricPart, words};

#[derive(Clone, PartialEq)]
pub(crate) struct PartView<'a> {
    pub(crate) part: &'a RubricPart,
    /// `None` while it has no mark.
    pub(crate) earned: Option<f64>,
    pub(crate) items: Vec<&'a RubricItem>,
    /// A sheet's comment stands under the last part of its row.
    pub(crate) comments: Vec<&'a str>,
    pub(crate) remarks: Vec<Remark<'a>>,
}

impl<'a> PartView<'a> {
    pub(crate) fn all(row: &Row<'a>) -> Vec<Self> {
        let is_stale = row.held.iter().any(|it| it.kind == DoubtKind::Resubmitted);
        let view = |mark: &PartMark<'a>| {
            let earned = mark
                .earned()
                .filter(|_| !(is_stale && matches!(mark.state, PartState::Outdated(_))));
            let (items, comments, remarks) =
                earned.map(|_| (mark.items(), mark.comments(), mark.remarks())).unwrap_or_default();
            Self { part: mark.part, earned, items, comments, remarks }
        };
        let (mut all, mut later): (Vec<_>, _) = (row.parts.iter().map(view).collect(), Vec::new());
        for view in all.iter_mut().rev() {
            view.comments.retain(|it| !later.contains(it));
            later.extend(view.comments.clone());
        }
        all
    }

    /// Such as `16 / 20`.
    pub(crate) fn points(&self) -> String {
        format!("{} / {}", self.earned.map_or("–".into(), |it| it.to_string()), self.part.points)
    }

    /// For places that take no page.
    pub(crate) fn lines(&self, locale: Locale) -> Vec<String> {
        let mark =
            if self.earned.is_some() { self.points() } else { locale.say(words::not_marked_yet()) };
        let items = self.items.iter().map(|it| item(it));
        let remarks =
            self.remarks.iter().map(|it| format!("{}: {}", place(it, &locale), remark(it)));
        let details = items.chain(remarks).chain(self.comments.iter().map(|&it| it.to_owned()));
        [format!("{}: {mark}", self.part.name)]
            .into_iter()
            .chain(details.map(|it| format!("  {it}")))
            .collect()
    }
}

/// Such as `-4` or `+2`.
pub fn signed(points: &f64) -> String {
    format!("{}{}", if *points > 0.0 { "+" } else { "" }, points + 0.0)
}

pub(crate) fn item(item: &RubricItem) -> String {
    format!("{} ({})", item.text, signed(&item.points))
}

/// Its item's points stand with the part, since those count once however many lines have it.
pub(crate) fn remark(Remark { line, item }: &Remark) -> String {
    match item.filter(|it| it.text != line.text) {
        Some(item) if line.text.is_empty() => item.text.clone(),
        Some(item) => format!("{} [{}]", line.text, item.text),
        None => line.text.clone(),
    }
}

pub(crate) fn place(Remark { line, .. }: &Remark, locale: &Locale) -> String {
    let place = locale.say(words::place(&line.file, line.line));
    let is_named = |id: &&rookery_results::ProblemId| line.file.starts_with(id.as_str());
    line.problem
        .as_ref()
        .filter(|id| !is_named(id))
        .map_or(place.clone(), |id| format!("{id}: {place}"))
}

/// All that is said of this line of a file, if it is still the one that its marker saw.
pub(crate) fn said_of(
    remarks: &[Remark],
    file: &str,
    number: &usize,
    text: &str,
) -> Option<String> {
    let own = remarks
        .iter()
        .filter(|it| it.line.line == *number && it.line.file == file && it.line.is_of(text));
    Some(Vec::from_iter(own.map(remark)).join("\n")).filter(|it| !it.is_empty())
}
