//! Tokens in the place of what Markdown would misread.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use regex_lite::{Captures, Regex};
use rookery_results::StatementWarning;

use super::delimiters::formula_at;
use super::formula;
use super::source::{MARKS, Source};
use super::tags::{ACTIVE, HtmlTag, is_among, tags};

/// Elements that hold no formulas.
const VERBATIM: &str = "code kbd pre samp script style tt";

pub(super) struct Shielded {
    pub(super) text: String,
    pieces: Vec<Piece>,
}

/// What a token stands for.
struct Piece {
    html: String,
    /// For the inside of a tag, such as a picture's description.
    typed: String,
    /// Where it ends in the shielded text, and in the source.
    ends: (usize, usize),
}

impl Shielded {
    pub(super) fn new(source: &Source, warnings: &mut Vec<StatementWarning>) -> Self {
        let (text, tags) = (&source.text, tags(source));
        let mut it = Self { text: String::new(), pieces: Vec::new() };
        let (mut at, mut code_end, mut verbatim_end) = (0, 0, 0);
        while let Some(first) = text[at..].chars().next() {
            let mut warn =
                |text| warnings.push(StatementWarning { line: Some(source.line(at)), text });
            code_end = if at < code_end { code_end } else { source.end_of_code(at).unwrap_or(0) };
            let next = at + first.len_utf8();
            let (end, html) = if at < code_end {
                let is_a_bar = first == '|' && !text[..at].ends_with('\\');
                (next, (is_a_bar && source.is_in_a_table(at)).then(|| "|".to_owned()))
            } else if let Some(tag) = tags.get(&at) {
                if is_among(VERBATIM, &tag.name) {
                    verbatim_end = verbatim_end.max(tag.closed_at.unwrap_or(0));
                }
                if tag.is_start && is_among(ACTIVE, &tag.name) {
                    warn(format!(
                        "`<{}>` is left out; a statement has text, tables, pictures and links",
                        tag.name
                    ));
                }
                drawing(text, at, tag).map_or((tag.end, None), |(end, html)| (end, Some(html)))
            } else if let Some(found) =
                (at >= verbatim_end).then(|| formula_at(source, at)).flatten()
            {
                let tex = formula::unescape(found.tex, source.is_in_a_table(at));
                let html = formula::draw(&tex, found.is_displayed).unwrap_or_else(|why| {
                    warn(why);
                    format!("<code>{}</code>", escaped(&tex))
                });
                (found.end, Some(html))
            } else {
                plain(text, at, first)
            };
            match html {
                Some(html) => it.push(html, &text[at..end], end),
                None => it.text += &text[at..end],
            }
            at = end;
        }
        it
    }

    fn push(&mut self, html: String, typed: &str, end: usize) {
        self.text += &format!("{}{}{}", MARKS[0], self.pieces.len(), MARKS[1]);
        self.pieces.push(Piece { html, typed: escaped(typed), ends: (self.text.len(), end) });
    }

    /// The place in the source of a place in the shielded text.
    pub(super) fn origin(&self, at: usize) -> usize {
        let before = &self.pieces[..self.pieces.partition_point(|it| it.ends.0 <= at)];
        before.last().map_or(at, |it| it.ends.1 + at - it.ends.0)
    }

    pub(super) fn restore(&self, html: &str) -> String {
        let token = format!(r"{}(\d+){}", MARKS[0], MARKS[1]);
        let [token, tag_or_token] =
            [&token, &format!("<[^<>]*>|{token}")].map(|it| Regex::new(it).expect("it is valid"));
        // A character reference can spell a token that stands for nothing.
        let piece = |found: &Captures| self.pieces.get(found[1].parse::<usize>().ok()?);
        let typed = |found: &Captures| piece(found).map_or("", |it| &it.typed);
        let restored = tag_or_token.replace_all(html, |found: &Captures| match found.get(1) {
            Some(_) => piece(found).map_or("", |it| &it.html).to_owned(),
            None => token.replace_all(&found[0], typed).into_owned(),
        });
        restored.into_owned()
    }
}

/// An `<svg>` as a picture, in which nothing runs or loads.
fn drawing(text: &str, at: usize, tag: &HtmlTag) -> Option<(usize, String)> {
    let end = tag.closed_at.filter(|_| tag.name == "svg")?;
    let has_space = text[at..tag.end].contains("xmlns=");
    let space = if has_space { "" } else { " xmlns=\"http://www.w3.org/2000/svg\"" };
    let svg = BASE64_STANDARD.encode(format!("<svg{space}{}", &text[at + "<svg".len()..end]));
    Some((end, format!("<img src=\"data:image/svg+xml;base64,{svg}\">")))
}

/// Where the next bit of ordinary text ends, and its HTML if Markdown is not to see it.
fn plain(text: &str, at: usize, first: char) -> (usize, Option<String>) {
    /// Escapes, the addresses of links, and the declarations with which a document starts.
    static AS_IT_IS: LazyLock<Regex> = LazyLock::new(|| {
        let all = [
            r"\\[!-;=-~]",
            r"\](?:\(|: *)<[^<>\n]*>",
            r"\]\([^\s()\[\]<>]*\)",
            r"<(?:(?:https?|ftp|mailto):|[\w.+-]+@)[^\s<>]+>",
            r"<(?i:!doctype|\?xml|!\[if|!\[endif)[^<>]*>",
        ];
        Regex::new(&format!("^(?:{})", all.join("|"))).expect("it is valid")
    });
    static SPECIAL_NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^__[a-z_]+__").expect("it is valid"));
    let (rest, next) = (&text[at..], at + first.len_utf8());
    if rest.starts_with("\\$") || rest.starts_with("\\<") {
        return (at + 2, Some(escaped(&rest[1..2])));
    }
    // The search is bounded, so that a text full of these takes linear time.
    let near = &rest[..rest.floor_char_boundary(2000)];
    match first {
        '\\' | ']' | '<' if let Some(found) = AS_IT_IS.find(near) => (at + found.end(), None),
        '<' => (next, Some("&lt;".into())),
        // As in `2*n*m`, `2**10`, `长*宽` and `1~5`.
        '*' | '~' => {
            let end = at + rest.bytes().take(2).take_while(|&it| it == b'*').count().max(1);
            let is_operand =
                |c: char| c.is_ascii_alphanumeric() || (end == next && c.is_alphabetic());
            let is_an_operator = text[..at].ends_with(|c| is_operand(c) || c == ')' || c == ']')
                && text[end..].starts_with(|c| is_operand(c) || c == '(');
            (end, is_an_operator.then(|| text[at..end].into()))
        }
        '_' if let Some(found) = SPECIAL_NAME.find(near) => {
            (at + found.end(), Some(found.as_str().into()))
        }
        '[' if is_an_idle_label(text, at, near) => (next, Some("[".into())),
        _ => (next, None),
    }
}

/// Markdown takes `[Hint]: overflow` for the address of a link, and drops it if there is no such link.
/// `[//]: #` is how a comment is written.
fn is_an_idle_label(text: &str, at: usize, near: &str) -> bool {
    let starts_a_line = text[..at].bytes().last().is_none_or(|it| it == b'\n');
    let line = near.lines().next().filter(|_| starts_a_line).unwrap_or_default();
    line.split_once("]:").is_some_and(|(label, rest)| {
        let is_an_address = rest.trim_start().starts_with(['#', '<']) || rest.contains('/');
        !is_an_address
            && !label.starts_with("[^")
            && text.matches(&format!("{label}]")).nth(1).is_none()
    })
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text).into_owned()
}
