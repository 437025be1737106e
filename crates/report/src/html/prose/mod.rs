//! A teacher's Markdown, HTML and formulas as safe HTML.
//!
//! Markdown would take a formula's bars for a table's, and `a<b and b>c` for a tag, and it does not
//! look for formulas inside HTML. So `shield` first puts a token in the place of all such text.
//! The tokens go through Markdown unharmed and are then replaced, and the sanitiser has the last word.

mod delimiters;
mod dialect;
mod formula;
mod sanitiser;
mod shield;
mod source;
mod tags;
#[cfg(test)]
mod tests;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use rookery_results::StatementWarning;

use self::shield::Shielded;
pub(super) use self::source::Source;

const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_FOOTNOTES);

/// The sanitiser's time grows with the square of the depth, so deeper elements give only their text.
const DEEPEST: usize = 200;

pub(super) fn html(source: &Source, title: &str, warnings: &mut Vec<StatementWarning>) -> String {
    let shielded = Shielded::new(source, warnings);
    let (mut events, mut cells_end, mut depth) = (Vec::new(), 0, 0);
    for (event, range) in Parser::new_ext(&shielded.text, OPTIONS).into_offset_iter() {
        let (starts, ends) = (matches!(event, Event::Start(_)), matches!(event, Event::End(_)));
        depth += usize::from(starts);
        let nests = matches!(
            event,
            Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item)
                | Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item)
        );
        let is_too_deep = nests && depth > DEEPEST;
        depth -= usize::from(ends);
        match event {
            _ if is_too_deep => continue,
            Event::End(TagEnd::TableCell) => cells_end = range.end,
            // Markdown drops the cells that a row has more than its heading.
            Event::End(TagEnd::TableRow) => {
                let rest = shielded.text.get(cells_end..range.end).unwrap_or_default();
                let rest = rest.trim_matches(|c: char| c == '|' || c.is_whitespace());
                if !rest.is_empty() {
                    let text = "this row has more cells than the table's heading; write a bar \
                                that is text as `\\|`";
                    let line = source.line(shielded.origin(range.start));
                    warnings.push(StatementWarning { line: Some(line), text: text.into() });
                    let cell = Event::Start(Tag::TableCell);
                    events.extend([cell, Event::Text(rest.into()), Event::End(TagEnd::TableCell)]);
                }
            }
            _ => {}
        }
        events.push(event);
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, without_title(events, title, &shielded));
    sanitiser::clean(&shielded.restore(&html))
}

/// The heading that a text begins with, if it is the only one of its level and is plain words.
pub(super) fn title(source: &Source) -> Option<String> {
    let is_top =
        |it: &Event| matches!(it, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }));
    let mut events = Parser::new_ext(&source.text, OPTIONS);
    events.next().filter(is_top)?;
    let mut title = String::new();
    loop {
        match events.next()? {
            Event::Text(text) if !text.contains(['$', '\\', '<']) => title += &text,
            Event::End(TagEnd::Heading(_)) => break,
            _ => return None,
        }
    }
    (!title.is_empty() && !events.any(|it| is_top(&it))).then_some(title)
}

/// The page has a title of its own, which a first heading need not repeat.
fn without_title<'a>(
    events: Vec<Event<'a>>,
    title: &str,
    shielded: &Shielded,
) -> impl Iterator<Item = Event<'a>> + use<'a> {
    let end = events.iter().position(|it| matches!(it, Event::End(TagEnd::Heading(_))));
    let text = |event: &Event| {
        if let Event::Text(text) = event { text.to_string() } else { String::new() }
    };
    let heading: String = events[..end.unwrap_or(0)].iter().map(text).collect();
    let heading = shielded.restore(&heading);
    let mut words = heading.split(|c: char| !c.is_alphanumeric());
    let has_title =
        matches!(events.first(), Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })))
            && words.all(|word| title.to_lowercase().contains(&word.to_lowercase()));
    events.into_iter().skip(end.filter(|_| has_title).map_or(0, |end| end + 1))
}
