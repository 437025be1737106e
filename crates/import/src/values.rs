//! The values of a package's YAML and JSON, however they are written.

use serde_json::{Map, Value};
use yaml_rust2::Yaml;

pub(super) fn from_yaml(yaml: Yaml) -> Value {
    match yaml {
        // As text, so that `1e-6` reaches a validator as it was written.
        Yaml::String(text) | Yaml::Real(text) => Value::String(text),
        Yaml::Integer(number) => number.into(),
        Yaml::Boolean(switch) => switch.into(),
        Yaml::Array(items) => items.into_iter().map(from_yaml).collect(),
        Yaml::Hash(keys) => {
            let pair = |(key, value)| Some((scalar(&from_yaml(key))?, from_yaml(value)));
            let (merged, own): (Vec<_>, Vec<_>) =
                keys.into_iter().filter_map(pair).partition(|(key, _)| key == "<<");
            // The mapping's own keys win over those that `<<` brings, and of those the first.
            let merged = merged.iter().flat_map(|(_, it)| items(it).iter().rev().chain([it]));
            merged.filter_map(Value::as_object).flat_map(Map::clone).chain(own).collect()
        }
        Yaml::Alias(_) | Yaml::Null | Yaml::BadValue => Value::Null,
    }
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
