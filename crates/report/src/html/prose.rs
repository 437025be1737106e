//! A teacher's Markdown and formulas as HTML.

use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;

/// The page has a heading of its own, so a first one is left out. So are comments, in which a
/// teacher may have noted the solution.
pub(super) fn html(markdown: &str, warnings: &mut Vec<String>) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES;
    let markdown = without_comments(markdown, options);
    if markdown.contains("\\(") && markdown.contains("\\)") {
        warnings.push("`\\(…\\)` is not drawn as a formula; write `$…$`".into());
    }
    let mut events = Parser::new_ext(&markdown, options).peekable();
    if matches!(events.peek(), Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }))) {
        events.find(|event| matches!(event, Event::End(TagEnd::Heading(_))));
    }
    let events = events.map(|event| match event {
        Event::InlineMath(tex) => formula(tex, DisplayMode::Inline, warnings),
        Event::DisplayMath(tex) => formula(tex, DisplayMode::Block, warnings),
        Event::InlineHtml(tag) if !is_a_tag(&tag) => Event::Text(tag),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Those that start in code are part of that.
fn without_comments(markdown: &str, options: Options) -> String {
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let code: Vec<_> = Parser::new_ext(markdown, options)
        .into_offset_iter()
        .filter(|it| is_code(&it.0))
        .map(|it| it.1)
        .collect();
    let (mut kept, mut from) = (String::new(), 0);
    for (at, _) in markdown.match_indices("<!--") {
        if at >= from && !code.iter().any(|range| range.contains(&at)) {
            kept += &markdown[from..at];
            from = markdown[at..].find("-->").map_or(markdown.len(), |end| at + end + 3);
        }
    }
    kept + &markdown[from..]
}

/// `vector<int>` has none.
fn is_a_tag(text: &str) -> bool {
    const NAMES: &str = "a abbr b big br center code del div em font i img ins kbd li mark ol p pre s samp \
                         small span strong sub sup table td th tr tt u ul var";
    let name = text.trim_start_matches(['<', '/']).split([' ', '\n', '/', '>']).next();
    NAMES.split(' ').any(|known| name.is_some_and(|name| name.eq_ignore_ascii_case(known)))
}

fn formula<'a>(
    tex: CowStr<'a>,
    display_mode: DisplayMode,
    warnings: &mut Vec<String>,
) -> Event<'a> {
    let (storage, mut mathml) = (pulldown_latex::Storage::new(), String::new());
    let parse = || pulldown_latex::Parser::new(&tex, &storage);
    let config = pulldown_latex::RenderConfig { display_mode, ..Default::default() };
    if parse().all(|it| it.is_ok())
        && pulldown_latex::push_mathml(&mut mathml, parse(), config).is_ok()
    {
        return Event::InlineHtml(mathml.into());
    }
    warnings.push(format!(
        "the formula `{tex}` cannot be drawn, and is shown as it is typed; use plainer LaTeX"
    ));
    Event::Code(tex)
}
