//! What a marker can do to one part of one student.

use rookery_results::{LineComment, Marking, RubricPart, work_mark};

use super::work::{followed, place};
use crate::store::WorkFile;

pub(crate) enum Change {
    /// What the items start from, and the comment on the whole part.
    Fields(Option<f64>, String),
    /// Gives the item, or takes it away from the part and all its lines.
    Toggle(String),
    AddLine(LineComment),
    RemoveLine(usize),
    /// Starts from another student's marking.
    Copy(Marking),
    /// Makes another marker's part one's own. Of a sheet's, these are the points.
    TakeOver(Option<f64>),
    Finish,
    Clear,
}

/// One marker, at one student's work.
pub(crate) struct Hand<'a> {
    pub(crate) marker: &'a str,
    pub(crate) work: Option<&'a str>,
    pub(crate) files: &'a [WorkFile],
    /// Whether the student sees what is finished. Half a sentence must not reach them then.
    pub(crate) is_watched: bool,
}

impl Hand<'_> {
    /// A marking is a draft, or is for earlier work, until it is finished.
    pub(crate) fn apply(
        &self,
        part: &RubricPart,
        known: Option<Marking>,
        change: Change,
    ) -> Option<Marking> {
        let work = self.work.map(str::to_owned);
        let blank = Marking { part: part.name.clone(), work: work.clone(), ..Marking::default() };
        let (is_new, mut own) = (known.is_none(), known.unwrap_or(blank));
        let stays_done = !self.is_watched || matches!(change, Change::TakeOver(_) | Change::Finish);
        match change {
            Change::Fields(points, comment) if (points, &comment) == (own.points, &own.comment) => {
                return (!is_new).then_some(own);
            }
            Change::Fields(points, comment) => (own.points, own.comment) = (points, comment),
            Change::Toggle(item) if own.has(&item) => {
                own.items.retain(|it| *it != item);
                own.lines.iter_mut().for_each(|line| drop(line.item.take_if(|it| *it == item)));
                own.lines.retain(|line| !line.text.is_empty() || line.item.is_some());
            }
            Change::Toggle(item) => own.items.push(item),
            Change::AddLine(line) => own.lines.push(line),
            Change::RemoveLine(at) if at < own.lines.len() => drop(own.lines.remove(at)),
            Change::RemoveLine(_) => {}
            Change::Copy(other) => {
                let is_here =
                    |it: &LineComment| !it.code.is_empty() && place(it, self.files).is_some();
                let (lines, gone): (_, Vec<_>) = other.lines.into_iter().partition(is_here);
                let mut items: Vec<_> = other
                    .items
                    .into_iter()
                    .chain(gone.into_iter().flat_map(|it| it.item))
                    .collect();
                items.sort();
                items.dedup();
                own = followed(
                    Marking { items, lines, points: other.points, comment: other.comment, ..own },
                    self.files,
                );
            }
            Change::TakeOver(points) => own.points = own.points.or(points.filter(|_| is_new)),
            Change::Finish => own = followed(Marking { is_done: true, work, ..own }, self.files),
            Change::Clear => return None,
        }
        Some(Marking { marker: self.marker.to_owned(), is_done: own.is_done && stays_done, ..own })
    }
}

/// A word that differs once anything in it does. A form carries the one that its marker saw.
pub(crate) fn version(marking: Option<&Marking>) -> String {
    let pieces = marking.into_iter().flat_map(|it| {
        let lines = it
            .lines
            .iter()
            .map(|line| serde_json::json!([line.file, line.line, line.text, line.item]));
        [serde_json::json!([it.marker, it.is_done, it.work, it.points, it.items, it.comment])]
            .into_iter()
            .chain(lines)
    });
    work_mark([&*serde_json::Value::from_iter(pieces).to_string()])
}
