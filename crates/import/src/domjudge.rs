//! DOMjudge's own file of settings, which lies in a Kattis package or beside bare tests.

use rookery_course::{Comparison, TokenRules};

use crate::draft::Draft;
use crate::fault::Result;
use crate::tree::Tree;
use crate::values::positive;

pub(super) const FILE: &str = "domjudge-problem.ini";

/// The value of a key, if there is such a file and it has one.
pub(super) fn value(tree: &Tree, key: &str) -> Result<Option<String>> {
    let text = if tree.has(FILE) { tree.text(FILE)? } else { String::new() };
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let value = pairs.rfind(|(own, _)| own.trim() == key).map(|(_, value)| unquoted(value.trim()));
    Ok(value.filter(|value| !value.is_empty()))
}

/// A `;` outside quotes starts a comment.
fn unquoted(value: &str) -> String {
    let quoted = ['"', '\''].into_iter().find_map(|it| value.strip_prefix(it)?.rsplit_once(it));
    let bare = quoted.or(value.split_once(';')).map_or(value, |(text, _)| text);
    bare.trim().replace("\\\"", "\"")
}

/// Refuses a `key` that names a checker or an interactor of the site's.
pub(super) fn refuse_program(tree: &Tree, key: &str, cure: &str) -> Result {
    value(tree, key)?.map_or(Ok(()), |name| {
        Err(tree
            .error(FILE, format!("`{key}` names `{name}`, a program that the site has; {cure}")))
    })
}

/// DOMjudge's older packages have their tests at the top, and Kattis's default comparison.
pub(super) fn read_beside_tests(data: &Tree, draft: &mut Draft) -> Result {
    if !data.has(FILE) {
        return Ok(());
    }
    for key in ["special_compare", "special_run"] {
        refuse_program(data, key, "export the problem from a newer DOMjudge, which includes it")?;
    }
    draft.keys.title = value(data, "name")?.or(draft.keys.title.take());
    if let Some(text) = value(data, "timelimit")? {
        let why = format!("the time limit is `{text}`; give a number above 0");
        draft.set_time_limit(Some(positive(&text).ok_or_else(|| data.error(FILE, why))? * 1000.0));
    }
    if !draft.has_a_judge() {
        let rules = TokenRules { ignore_case: true, ..TokenRules::default() };
        draft.keys.set_comparison(Comparison::Tokens(rules));
    }
    Ok(())
}
