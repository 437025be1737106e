//! The values of a package's YAML and JSON, however they are written.

use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

/// The most keys, values and brackets of a YAML file, with its aliases written out. That is over
/// twenty for each test of the largest package.
const YAML_ITEMS: usize = 320_000;

/// The first document of a YAML file.
pub(super) fn from_yaml(text: &str) -> Result<Value, serde_saphyr::Error> {
    let options = serde_saphyr::options! {
        // Every test may take its settings from one anchor. The budget of events stops a bomb.
        budget: serde_saphyr::budget! {
            max_events: YAML_ITEMS,
            // What anchors hold is kept in a form that is many times larger.
            max_recorded_anchor_events: YAML_ITEMS / 4,
            max_total_scalar_bytes: 16 << 20,
            max_aliases: usize::MAX,
            max_merge_keys: usize::MAX,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: YAML_ITEMS },
        strict_booleans: true,
        null_as_string: true,
        ignore_binary_tag_for_string: true,
        skip_null_documents: false,
        with_snippet: false,
    };
    let documents = serde_saphyr::from_multiple_with_options(&spell_numbers(text), options)?;
    Ok(documents.into_iter().next().unwrap_or_default())
}

/// Makes text of every number but an integer, so that `1e-6` reaches a validator as it was written,
/// and keeps `007` an integer, which would be read as `7.0`.
fn spell_numbers(text: &str) -> String {
    let (mut spelt, mut done) = (String::new(), 0);
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        if let Event::Scalar { value: word, style: ScalarStyle::Plain { .. }, .. } = event
            && let Some(at) = span.byte_range()
            && word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-._".contains(c))
            && !["0x", "0o"].iter().any(|radix| word.starts_with(radix))
        {
            spelt += &text[done..at.start];
            spelt += &word.parse().map_or(format!("'{word}'"), |integer: i64| integer.to_string());
            done = at.end;
        }
    }
    spelt + &text[done..]
}

/// A string, number or switch as text.
pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The items of a list; none if it is anything else.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The keys of a mapping with their values; none if it is anything else.
pub(super) fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

/// What is written either by itself, or under `key` in a mapping that says more.
pub(super) fn bare_or<'v>(value: &'v Value, key: &str) -> &'v Value {
    value.get(key).unwrap_or(value)
}

/// A list of words, whether it is written as a list or as one string.
pub(super) fn words(value: &Value) -> Vec<String> {
    match scalar(value) {
        Some(text) => text.split_whitespace().map(str::to_owned).collect(),
        None => items(value).iter().filter_map(scalar).collect(),
    }
}

/// A finite number, however it is written.
pub(super) fn number(value: &Value) -> Option<f64> {
    scalar(value)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A finite number above 0.
pub(super) fn positive(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_stay_as_they_are_written() {
        let keys = from_yaml("é: [1e-6, 1.50, 007, '007', 1_000, .inf, no, 0x10]\n---\n").unwrap();
        assert_eq!(words(&keys["é"]), ["1e-6", "1.50", "7", "007", "1_000", ".inf", "no", "16"]);
    }

    #[test]
    fn keys_are_merged_but_not_repeated() {
        let cases = "- {<<: [*a, {x: 2, z: 2}], y: 3}\n".repeat(500);
        let keys = from_yaml(&format!("a: &a {{x: 1, y: 1}}\nb:\n{cases}")).unwrap();
        assert_eq!(keys["b"][499], serde_json::json!({ "x": 1, "y": 3, "z": 2 }));
        assert_eq!(from_yaml("a: 1.0\n\na: 2").unwrap_err().location().unwrap().line(), 3);
    }
}
