//! The page of a problem's statement.

use std::collections::BTreeMap;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use regex_lite::{Captures, Regex};
use rookery_results::{Limits, Statement, StatementPage, words};

use super::{prose, render};
use crate::{show, standing};

/// A longer sample is cut on the page; the kit has it whole.
const SAMPLE_BYTES: usize = 4000;

#[derive(Template)]
#[template(path = "statement.html")]
struct Page<'a> {
    it: &'a Statement,
    body: String,
    limits: Vec<(String, String)>,
    /// Those that the text does not quote itself.
    samples: Vec<[String; 3]>,
}

/// A page that needs no network.
///
/// `picture` gives the bytes of the picture at an address, or why it cannot.
pub fn statement(
    statement: &Statement,
    picture: &dyn Fn(&str) -> Result<Vec<u8>, String>,
) -> StatementPage {
    let mut warnings = Vec::new();
    let html = prose::html(&statement.markdown, &mut warnings);
    let statements = Regex::new(r#"(href="[^":]*statement[\w.-]*)\.md\b"#).expect("it is valid");
    let html = statements.replace_all(&html, "$1.html");
    let is_quoted = |text: &str| statement.markdown.contains(&format!("\n{}\n", text.trim_end()));
    let samples = statement.samples.iter().filter(|it| !is_quoted(&it[1]) || !is_quoted(&it[2]));
    let cut = |text: String| match text.floor_char_boundary(SAMPLE_BYTES) {
        end if end < text.len() => format!("{}\n…", &text[..end]),
        _ => text,
    };
    let page = Page {
        it: statement,
        body: with_pictures(&html, picture, &mut warnings),
        limits: limits(statement),
        samples: samples.map(|sample| sample.clone().map(cut)).collect(),
    };
    let link =
        Regex::new(r##"(?i)<a\s[^>]*?href=["'](?:\./)?([^"'#:]+)["'#]"##).expect("it is valid");
    let links = link.captures_iter(&html).map(|found| path_at(&found[1])).collect();
    StatementPage { html: render(&page), links, warnings }
}

/// Markdown's pictures and those written in HTML are alike by now.
fn with_pictures(
    html: &str,
    picture: &dyn Fn(&str) -> Result<Vec<u8>, String>,
    warnings: &mut Vec<String>,
) -> String {
    let tag = Regex::new(r#"(?i)(<img\b[^>]*?\ssrc\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)"#)
        .expect("it is valid");
    let embed = |found: &Captures| {
        let address = found[2].trim_matches(['"', '\'']);
        if address.starts_with("data:") {
            return found[0].to_owned();
        }
        let path = path_at(address);
        let kind = match path.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "svg" => "svg+xml".to_owned(),
            "jpg" => "jpeg".to_owned(),
            other => other.to_owned(),
        };
        match picture(&path) {
            Ok(bytes) => format!(
                "{}\"data:image/{kind};base64,{}\"",
                &found[1],
                BASE64_STANDARD.encode(bytes)
            ),
            Err(why) => {
                warnings.push(format!("the picture `{path}` is left out: {why}"));
                format!("{}\"data:,\"", &found[1])
            }
        }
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
            format!("{} ms, {}", time.as_millis(), show::memory(memory)),
        )
    };
    alike.into_iter().map(row).collect()
}
