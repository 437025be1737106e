//! LaTeX as MathML.

use std::sync::LazyLock;
use std::thread;

use pulldown_cmark::Event;
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage};
use regex_lite::{Captures, Regex};

use super::dialect;

/// The parser recurses once for each command that is the argument of another. So their number is
/// bounded, and it gets a stack that is enough for all of them.
const MOST_COMMANDS: usize = 2000;
const STACK_BYTES_EACH: usize = 128 << 10;
const QUOTED_CHARACTERS: usize = 60;

/// An error says why it cannot be drawn, and the cure.
pub(super) fn draw(tex: &str, is_displayed: bool) -> Result<String, String> {
    let refuse = |fault: &str, cure: &str| {
        let quoted: String = tex.trim().chars().take(QUOTED_CHARACTERS).collect();
        let more = if quoted.len() < tex.trim().len() { "…" } else { "" };
        let quoted = quoted.replace('\n', " ");
        format!("the formula `{quoted}{more}` {fault}, and is shown as it is typed; {cure}")
    };
    // Each use of a macro's parameter can at most double the rest.
    let growth = 2_usize.saturating_pow(tex.replace("\\#", "").matches('#').count().min(64) as u32);
    let growth = if tex.contains("def") || tex.contains("command") { growth } else { 1 };
    let commands = tex.matches(['\\', '{']).count().saturating_mul(growth);
    if commands > MOST_COMMANDS {
        let fault = format!("may have more than {MOST_COMMANDS} commands and groups");
        return Err(refuse(&fault, "split it up"));
    }
    let attempt = || {
        let (tex, mathml) = (dialect::with_flat_text(tex), |tex: &str| mathml(tex, is_displayed));
        mathml(&tex).or_else(|| dialect::rewordings(&tex).iter().find_map(|it| mathml(it)))
    };
    let drawn = thread::scope(|scope| {
        let roomy = thread::Builder::new().stack_size((commands + 16) * STACK_BYTES_EACH);
        roomy.spawn_scoped(scope, attempt).ok()?.join().ok()?
    });
    drawn.ok_or_else(|| refuse("cannot be drawn", "use plainer LaTeX"))
}

fn mathml(tex: &str, is_displayed: bool) -> Option<String> {
    let (storage, mut mathml) = (Storage::new(), String::new());
    let display_mode = if is_displayed { DisplayMode::Block } else { DisplayMode::Inline };
    let config = RenderConfig { display_mode, ..Default::default() };
    let events = Parser::new(tex, &storage).collect::<Result<Vec<_>, _>>().ok()?;
    let events = events.into_iter().map(Ok::<_, std::convert::Infallible>);
    pulldown_latex::push_mathml(&mut mathml, events, config).ok()?;
    Some(dialect::mend_text(&mathml))
}

/// A formula as its author meant it, where HTML or Markdown had to be humoured.
pub(super) fn unescape(tex: &str, is_in_a_table: bool) -> String {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"&#?\w+;|(?i:<br\s*/?>)|\n(?: *> )+|\\[\\|%]|%").expect("it is valid")
    });
    let plain = |found: &Captures| match &found[0] {
        "\\|" if is_in_a_table => "|".to_owned(),
        // To LaTeX, the rest of the line would be a comment.
        "%" => "\\%".to_owned(),
        entity if entity.starts_with('&') => {
            let text = pulldown_cmark::Parser::new(entity).filter_map(|event| match event {
                Event::Text(text) => Some(text.replace('\u{a0}', " ")),
                _ => None,
            });
            text.collect()
        }
        kept if kept.starts_with('\\') => kept.to_owned(),
        _ => "\n".to_owned(),
    };
    ESCAPES.replace_all(tex, plain).into_owned()
}
