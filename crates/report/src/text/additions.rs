//! What `add-test` did.

use rookery_results::{Added, ProblemId};

use super::failure::write_diff;
use super::page::{BAD, DOUBTFUL, GOOD, PLAIN, Page, span};

/// What became of each input, which is given with the name of where it came from.
pub fn additions(problem: &ProblemId, outcomes: &[(String, Added)]) -> String {
    let mut page = Page::default();
    for (from, added) in outcomes {
        match added {
            Added::Stored(name) => {
                let place = format!(" problems/{problem}/tests/{name}.in and .ans, from {from}");
                page.line(0, span(GOOD, "Added").and(PLAIN, place));
            }
            Added::Command(name, endings) => {
                let endings = endings.join(", ");
                let place = format!(" problems/{problem}/tests/{name}{endings}, from {from}");
                page.line(0, span(GOOD, "Added").and(PLAIN, place));
            }
            Added::Duplicate(name) => {
                let twin = format!(" {from}: it is already test {name}");
                page.line(0, span(DOUBTFUL, "Not added").and(PLAIN, twin));
            }
            Added::Refused { reason, diff } => {
                page.labelled(0, span(BAD, "Refused").and(PLAIN, format!(" {from}: ")), reason);
                write_diff(&mut page, 2, diff, false);
            }
        }
    }
    page.coloured()
}
