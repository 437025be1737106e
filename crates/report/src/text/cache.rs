//! What the cache holds.

use rookery_results::CacheUsage;

use super::page::{BOLD, PLAIN, Page, plain, span};
use crate::show;

/// The cache's place and cap, and the size of each part.
pub fn cache(cache: CacheUsage) -> String {
    let mut page = Page::default();
    let place = format!("{} (at most {})", cache.dir.display(), show::memory(cache.cap));
    page.line(0, span(BOLD, "Cache: ").and(PLAIN, place));
    let rows = cache.shelves.into_iter().map(|shelf| {
        vec![
            plain(shelf.name),
            plain(show::count(shelf.entries, "item")),
            plain(show::memory(shelf.size)),
        ]
    });
    page.table(2, rows.collect());
    page.coloured()
}
