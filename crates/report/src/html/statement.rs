//! The page of a problem's statement.

use std::collections::BTreeMap;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use bytesize::{ByteSize, MIB};
use regex_lite::{Captures, Regex};
use rookery_results::{Limits, Sample, Statement, StatementPage, StatementWarning, Turn, words};

use super::prose::{self, Source};
use super::render;
use crate::{show, standing};

/// A longer sample is cut on the page; the kit has it whole.
const SAMPLE_BYTES: usize = 4000;
const SAMPLE_TURNS: usize = 100;

#[derive(Template)]
#[template(path = "statement.html")]
struct Page<'a> {
    it: &'a Statement,
    title: &'a str,
    body: String,
    /// It lets the page's own script run, and no other: a body cannot hold its own hash.
    nonce: String,
    limits: Vec<(String, String)>,
    /// Those that the text does not quote itself, by name. Each turn says whether it is cut short.
    samples: Vec<(String, Vec<(Turn, bool)>)>,
}

/// A page that needs no network.
///
/// `picture` gives the bytes of the picture at an address, or why it cannot.
pub fn statement(
    statement: &Statement,
    picture: &dyn Fn(&str) -> Result<Vec<u8>, String>,
) -> StatementPage {
    let (source, mut warnings) = (Source::new(&statement.markdown), Vec::new());
    let own_title = prose::title(&source).filter(|_| statement.version.has_own_title);
    let title = own_title.as_ref().unwrap_or(&statement.title);
    // The sanitiser writes every tag in one way, which the patterns here rely on.
    let html = prose::html(&source, title, &mut warnings);
    let statements = Regex::new(r#"(href="[^":]*statement[\w.-]*)\.md\b"#).expect("it is valid");
    let html = statements.replace_all(&html, "$1.html");
    let is_quoted = |text: &str| source.text.contains(&format!("\n{}\n", text.trim_end()));
    let samples = statement.samples.iter();
    let samples = samples.filter(|it| !it.turns.iter().all(|turn| is_quoted(&turn.text)));
    let body = with_pictures(&html, &source, picture, &mut warnings);
    let page = Page {
        it: statement,
        title,
        nonce: blake3::hash(body.as_bytes()).to_hex()[..32].to_owned(),
        body,
        limits: limits(statement),
        samples: samples.cloned().map(cut).collect(),
    };
    let link = Regex::new(r##"<a(?: [\w-]+="[^"]*")*? href="(?:\./)?([^"#:]+)["#]"##);
    let link = link.expect("it is valid");
    let links = link.captures_iter(&html).map(|found| path_at(&found[1])).collect();
    StatementPage { html: render(&page), links, warnings }
}

fn cut(Sample { name, turns }: Sample) -> (String, Vec<(Turn, bool)>) {
    let goes_on = turns.len() > SAMPLE_TURNS;
    let turns = turns.into_iter().take(SAMPLE_TURNS).enumerate().map(|(at, mut turn)| {
        let (is_long, is_last) =
            (turn.text.len() > SAMPLE_BYTES, goes_on && at + 1 == SAMPLE_TURNS);
        if is_long {
            turn.text.replace_range(turn.text.floor_char_boundary(SAMPLE_BYTES).., "\n…");
        } else if is_last {
            turn.text += "…";
        }
        (turn, is_long || is_last)
    });
    (name, turns.collect())
}

/// Markdown's pictures and those written in HTML are alike by now.
fn with_pictures(
    html: &str,
    source: &Source,
    picture: &dyn Fn(&str) -> Result<Vec<u8>, String>,
    warnings: &mut Vec<StatementWarning>,
) -> String {
    let tag = Regex::new(r#"<img(?: src="([^"]*)"| [\w-]+="[^"]*")*>"#).expect("it is valid");
    let embed = |found: &Captures| {
        let Some(address) = found.get(1).map(|it| it.as_str()) else {
            let text = "a picture is left out, as its address is no path; give its path from the \
                        problem's folder";
            warnings.push(StatementWarning { line: None, text: text.into() });
            return found[0].to_owned();
        };
        if address.starts_with("data:") {
            return found[0].to_owned();
        }
        let path = path_at(address);
        let kind = match path.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "svg" => "svg+xml".to_owned(),
            "jpg" => "jpeg".to_owned(),
            other => other.to_owned(),
        };
        let data = match picture(&path) {
            Ok(bytes) => format!("image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)),
            Err(why) => {
                let line = source.text.find(&path).map(|at| source.line(at));
                warnings.push(StatementWarning {
                    line,
                    text: format!("the picture `{path}` is left out: {why}"),
                });
                ",".to_owned()
            }
        };
        found[0].replacen(&format!(" src=\"{address}\""), &format!(" src=\"data:{data}\""), 1)
    };
    tag.replace_all(html, embed).into_owned()
}

fn path_at(address: &str) -> String {
    percent_encoding::percent_decode_str(address).decode_utf8_lossy().replace("&amp;", "&")
}

/// The languages that have the same limits, with those limits, the tightest first.
fn limits(statement: &Statement) -> Vec<(String, String)> {
    let mut alike = BTreeMap::<_, Vec<&str>>::new();
    for (name, Limits { time, memory, .. }) in &statement.languages {
        alike.entry((*time, *memory)).or_default().push(name);
    }
    let row = |((time, memory), names): ((std::time::Duration, _), Vec<&str>)| {
        (
            statement.locale.say(words::limits_for(names.join(", "))),
            format!("{} ms, {}", time.as_millis(), memory_limit(memory)),
        )
    };
    alike.into_iter().map(row).collect()
}

/// In MiB where that is exact.
fn memory_limit(size: ByteSize) -> String {
    match size.as_u64() {
        bytes if bytes.is_multiple_of(MIB) => format!("{} MiB", bytes / MIB),
        _ => show::memory(size),
    }
}
