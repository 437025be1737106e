//! What `doctor` found.

use rookery_results::{Diagnosis, Isolation, LanguageStatus};

use super::page::{BAD, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Page, Span, plain, span};
use crate::show;

/// The isolation in force, the languages found, and how to get what is missing.
pub fn diagnosis(diagnosis: &Diagnosis) -> String {
    let mut page = Page::default();
    let in_force = match diagnosis.isolation {
        Some(Isolation::None) => {
            span(DOUBTFUL, "none (limits only: programs can reach your files)")
        }
        Some(level) => span(GOOD, level),
        None => span(BAD, "the level asked for does not work here"),
    };
    page.line(0, span(BOLD, "Isolation: ").join(&in_force));
    for level in &diagnosis.levels {
        let name = plain(level.level).left(12);
        match &level.fault {
            None => page.line(2, name.and(GOOD, "works")),
            Some(fault) => page.labelled(2, name.and(BAD, "unavailable").and(PLAIN, ": "), fault),
        }
    }

    page.gap();
    let working = diagnosis.languages.iter().filter(|it| it.fault.is_none()).count();
    let count = format!("{working} of {} work", diagnosis.languages.len());
    page.line(0, span(BOLD, "Languages: ").and(PLAIN, count));
    let headings = ["", "", "files", "time", "memory", "toolchain"].map(|it| span(DIM, it));
    let rows = [headings.to_vec()].into_iter().chain(diagnosis.languages.iter().map(row));
    page.table(2, rows.collect());
    page.gap();
    for language in &diagnosis.languages {
        if let Some(fault) = &language.fault {
            page.labelled(2, span(BAD, &language.name).and(PLAIN, ": "), fault);
        }
    }

    page.gap();
    let found = diagnosis.frameworks.iter().filter(|it| it.fault.is_none()).map(|it| &*it.name);
    page.line(0, span(BOLD, "Unit tests: ").and(PLAIN, Vec::from_iter(found).join(", ")));
    for framework in &diagnosis.frameworks {
        if let Some(fault) = &framework.fault {
            page.labelled(2, span(BAD, &framework.name).and(PLAIN, ": "), fault);
        }
    }

    page.gap();
    let cache = diagnosis.cache.as_ref().map_or("none".into(), |dir| dir.to_string_lossy());
    page.line(0, span(BOLD, "Cache: ").and(PLAIN, cache));
    page.coloured()
}

fn row(language: &LanguageStatus) -> Vec<Span> {
    let status = match (&language.fault, &language.version) {
        (None, _) => span(GOOD, "ok"),
        (Some(_), None) => span(BAD, "missing"),
        (Some(_), Some(_)) => span(BAD, "broken"),
    };
    let extensions = language.extensions.iter().map(|it| format!(".{}", it.trim_matches('.')));
    vec![
        plain(&language.name),
        status,
        plain(extensions.collect::<Vec<_>>().join(" ")),
        plain(format_args!("x{}", language.time_factor)),
        plain(format_args!("+{}", show::memory(language.memory_allowance))),
        plain(language.version.as_deref().unwrap_or("")),
    ]
}
