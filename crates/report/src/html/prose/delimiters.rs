//! Which dollars and brackets enclose a formula, and which are text, as in `$3-$7`.

use super::source::Source;

/// How each kind opens and closes, and whether it stands on a line of its own. Codeforces has three
/// dollars for one.
const KINDS: [(&str, &str, bool); 5] = [
    ("$$$", "$$$", false),
    ("$$", "$$", true),
    ("$", "$", false),
    ("\\(", "\\)", false),
    ("\\[", "\\]", true),
];
/// These need no dollars.
const ENVIRONMENTS: &str = "align aligned bmatrix cases equation gather multline pmatrix";
/// How many closers may lie within braces, as those of `\text{if $x$}` do.
const NESTED: usize = 16;

pub(super) struct Enclosed<'a> {
    pub(super) tex: &'a str,
    pub(super) is_displayed: bool,
    /// Just after its closer.
    pub(super) end: usize,
}

pub(super) fn formula_at(source: &Source, at: usize) -> Option<Enclosed<'_>> {
    let text = &source.text;
    if let Some(rest) = text[at..].strip_prefix("\\begin{") {
        let name = ENVIRONMENTS
            .split(' ')
            .find(|name| rest.strip_prefix(name).is_some_and(|it| it.starts_with(['*', '}'])))?;
        let within = &text[at..source.reach(at, true)];
        let last =
            1 + length(&within[1..], &format!("\\begin{{{name}"), &format!("\\end{{{name}"))?;
        let tex = &within[..=last + within[last..].find('}')?];
        return Some(Enclosed { tex, is_displayed: true, end: at + tex.len() });
    }
    let (open, close, is_displayed) = KINDS.into_iter().find(|it| text[at..].starts_with(it.0))?;
    let start = at + open.len();
    let rest = text.get(start..source.reach(at, is_displayed))?;
    let tex = &rest[..length(rest, open, close)?];
    let end = start + tex.len() + close.len();
    let is_formula = match open {
        _ if tex.trim().is_empty() || leaves_its_element(tex) => false,
        "$" => !is_text(&text[..at], tex, &text[end..]),
        // These are also how Markdown escapes brackets.
        "\\(" => has_markup(tex) || !has_words(tex),
        "\\[" => {
            !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']')
                && (has_markup(tex) || tex.contains('=') || tex.starts_with([' ', '\n']))
        }
        _ => true,
    };
    is_formula.then_some(Enclosed { tex, is_displayed, end })
}

/// Up to the first closer outside braces; if the braces do not match, up to the very first.
fn length(rest: &str, open: &str, close: &str) -> Option<usize> {
    let (bytes, mut at, mut depth, mut within) = (rest.as_bytes(), 0, 0, Vec::new());
    while at < bytes.len() && within.len() <= NESTED {
        if bytes[at..].starts_with(close.as_bytes()) {
            if depth <= 0 {
                return Some(at);
            }
            within.push(at);
        } else if bytes[at..].starts_with(open.as_bytes()) {
            break;
        }
        depth += i64::from(bytes[at] == b'{') - i64::from(bytes[at] == b'}');
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    within.first().copied()
}

fn leaves_its_element(tex: &str) -> bool {
    tex.split("</").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Whether the dollars around `tex` belong to prices, to a shell's variables or to no pair at all.
fn is_text(before: &str, tex: &str, after: &str) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    let padded = [tex.starts_with(char::is_whitespace), tex.ends_with(char::is_whitespace)];
    let is_quoted = ["''", "\"\"", "“”", "‘’"].iter().any(|pair| {
        let mut quotes = pair.chars();
        quotes.next() == before.chars().last() && quotes.next() == tex.chars().next()
    });
    if is_quoted {
        return true;
    } else if has_commands(tex) {
        // The closer may be the opener of a real formula, after a price.
        return padded == [false, true] && tex.starts_with(digit) && has_words(tex);
    }
    let leads_twice = (tex.starts_with(digit) && after.starts_with(digit))
        || (tex.len() > 1 && tex.ends_with(['/', ':']) && after.starts_with(char::is_alphabetic));
    let trails_twice = before.ends_with(digit) && tex.ends_with(digit) && !has_markup(tex);
    let parts_cells = tex.matches('|').count() % 2 == 1 || !tex.contains(char::is_alphanumeric);
    match padded {
        _ if leads_twice || trails_twice => true,
        [false, false] => {
            tex.starts_with(digit)
                && !has_markup(tex)
                && (has_words(tex) || tex.ends_with([',', '，', '、']))
        }
        _ if parts_cells || tex.contains(['，', '。', '、']) => true,
        [true, true] if has_markup(tex) || tex.contains(['<', '>', '=', '≤', '≥']) => false,
        [true, true] => {
            has_words(tex)
                || (before.trim_end().ends_with(digit) && tex.trim_end().ends_with(digit))
                || (tex.trim_start().starts_with(digit) && after.trim_start().starts_with(digit))
        }
        _ => has_words(tex) || (tex.starts_with(digit) && !has_markup(tex)),
    }
}

fn has_commands(tex: &str) -> bool {
    tex.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

fn has_markup(tex: &str) -> bool {
    has_commands(tex) || tex.contains(['^', '_'])
}

/// Whether it reads as a sentence, in which a formula has single letters and calls.
fn has_words(tex: &str) -> bool {
    tex.split_whitespace().map(|it| it.trim_end_matches([',', '.', ';', ':'])).any(|word| {
        (word.chars().count() > 1 && word.chars().all(char::is_alphabetic))
            || word.contains(|c: char| c >= '\u{3000}' && c.is_alphabetic())
    })
}
