//! What a homework's run ends with: the holds, each with what would settle it.

use rookery_results::gradebook::Gradebook;
use rookery_results::{DoubtKind, Results};

use super::page::{BOLD, DIM, DOUBTFUL, PLAIN, Page, plain, span};
use crate::{holds, show};

/// What `release` covered, and "To decide". Nothing for a clean class.
pub fn to_decide(results: &Results) -> String {
    let (gradebook, mut page) = (Gradebook::new(results), Page::default());
    let Some(homework) = &results.homework else { return String::new() };
    for (at, covered) in holds::released(&gradebook).iter().enumerate() {
        if at == 0 {
            page.line(0, span(BOLD, "Released"));
        }
        page.line(2, plain(covered.who()).and(DIM, format_args!(": {}", covered.doubt.text)));
    }
    for (at, hold) in holds::to_decide(&gradebook).iter().enumerate() {
        if at == 0 {
            let held = gradebook.rows.iter().filter(|row| !row.held.is_empty()).count();
            let count = format!(" ({} held, and in no upload or total)", show::count(held, "mark"));
            page.gap();
            page.line(0, span(BOLD, "To decide").and(DIM, count));
        }
        page.line(2, span(DOUBTFUL, hold.who()).and(PLAIN, format_args!(": {}", hold.doubt.text)));
        let unjudged = hold.rows[0].cells.iter().filter(|cell| cell.mark.score.is_none());
        let why = unjudged.filter_map(|cell| cell.submission).map(|it| &it.message);
        why.filter(|_| hold.doubt.kind == DoubtKind::JudgeError).for_each(|it| page.block(4, it));
        page.block(4, &hold.doubt.cure);
    }
    if let Some(line) = holds::release_line(&gradebook) {
        let place =
            if homework.release.is_empty() { "under" } else { "in place of the `release` of" };
        let table = format!("[assignments.{}]", homework.id);
        page.line(
            2,
            plain(format_args!("Or let marks stand as the table has them, {place} {table}:")),
        );
        page.line(4, plain(line));
    }
    page.coloured()
}
