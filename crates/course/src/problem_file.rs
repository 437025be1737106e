//! The keys of `problem.toml`, and the checks that turn them into a [`Problem`].

use std::ops::RangeInclusive;
use std::path::{Component, Path};
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::problem::{Program, ProgramSource, Protocol, Scoring, TokenRules};
use crate::{Comparison, Error, Limits, Problem, ProblemId, TomlFile};

pub(crate) const TIME_LIMIT_MS: RangeInclusive<u64> = 10..=600_000;
pub(crate) const MEMORY_LIMIT_KIB: RangeInclusive<u64> = 2048..=64 << 20;
pub(crate) const OUTPUT_LIMIT_KIB: RangeInclusive<u64> = 1..=4 << 20;
pub(crate) const DEFAULT_OUTPUT_KIB: u64 = 16384;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    title: Option<String>,
    #[serde(default)]
    aliases: Vec<String>,
    time_limit_ms: Option<Spanned<u64>>,
    memory_limit_kib: Option<Spanned<u64>>,
    output_limit_kib: Option<Spanned<u64>>,
    compare: Option<Compare>,
    float_tolerance: Option<Spanned<f64>>,
    float_absolute_tolerance: Option<Spanned<f64>>,
    float_relative_tolerance: Option<Spanned<f64>>,
    ignore_case: Option<Spanned<bool>>,
    exact_spacing: Option<Spanned<bool>>,
    #[serde(default)]
    scoring: Scoring,
    reference: Option<Spanned<Value>>,
    validator: Option<Spanned<Value>>,
    generator: Option<Spanned<Value>>,
    shrinker: Option<Spanned<Value>>,
    checker: Option<Spanned<Value>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Compare {
    Poj,
    Tokens,
    Exact,
}

/// The long form of a program: `{ file = "…", protocol = "…", args = […] }`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgramKeys {
    file: String,
    #[serde(default)]
    protocol: Protocol,
    #[serde(default)]
    args: Vec<String>,
}

impl Problem {
    /// Reads the problem in `dir`, which need not be part of a course.
    pub fn load(dir: &Path) -> Result<Self, Error> {
        let file = TomlFile::read(&dir.join("problem.toml"))?;
        let keys: Keys = file.parse()?;
        let id = dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let limit = |key, value, default, range| limit(&file, key, value, default, range);
        let limits = Limits {
            time: Duration::from_millis(limit(
                "time_limit_ms",
                &keys.time_limit_ms,
                1000,
                TIME_LIMIT_MS,
            )?),
            memory: ByteSize::kib(limit(
                "memory_limit_kib",
                &keys.memory_limit_kib,
                65536,
                MEMORY_LIMIT_KIB,
            )?),
            output: ByteSize::kib(limit(
                "output_limit_kib",
                &keys.output_limit_kib,
                DEFAULT_OUTPUT_KIB,
                OUTPUT_LIMIT_KIB,
            )?),
        };
        let one = |key: &Option<Spanned<Value>>| {
            key.as_ref().map(|value| program(&file, dir, value, value.get_ref())).transpose()
        };
        let validators = keys.validator.iter().flat_map(|key| {
            let list = key.get_ref().as_array().map(Vec::as_slice);
            let list = list.unwrap_or(std::slice::from_ref(key.get_ref()));
            list.iter().map(|value| program(&file, dir, key, value))
        });
        Ok(Self {
            limits,
            comparison: comparison(&file, &keys)?,
            scoring: keys.scoring,
            reference: one(&keys.reference)?,
            validators: validators.collect::<Result<_, _>>()?,
            generator: one(&keys.generator)?,
            shrinker: one(&keys.shrinker)?,
            checker: one(&keys.checker)?,
            title: keys.title.filter(|title| !title.is_empty()).unwrap_or_else(|| id.clone()),
            aliases: keys.aliases,
            id: ProblemId::new(id),
            dir: dir.to_owned(),
        })
    }
}

/// The lower bounds catch a limit given in seconds or in MiB.
pub(crate) fn limit(
    file: &TomlFile,
    key: &str,
    value: &Option<Spanned<u64>>,
    default: u64,
    range: RangeInclusive<u64>,
) -> Result<u64, Error> {
    let Some(value) = value else { return Ok(default) };
    if range.contains(value.get_ref()) {
        return Ok(*value.get_ref());
    }
    let unit = if key.ends_with("_ms") { "milliseconds" } else { "KiB" };
    let (low, high) = range.into_inner();
    Err(file.error(value.span(), format!("`{key}` is in {unit}; set it from {low} to {high}")))
}

fn comparison(file: &TomlFile, keys: &Keys) -> Result<Comparison, Error> {
    let tolerances =
        [&keys.float_tolerance, &keys.float_absolute_tolerance, &keys.float_relative_tolerance];
    let tolerances = tolerances.into_iter().flatten();
    if let Some(bad) = tolerances.clone().find(|t| !(0.0..f64::INFINITY).contains(t.get_ref())) {
        return Err(file.error(bad.span(), "a tolerance is a number of 0 or more, such as 1e-6"));
    }
    let switches = [&keys.ignore_case, &keys.exact_spacing].into_iter().flatten();
    let token_key = tolerances.map(Spanned::span).chain(switches.map(Spanned::span)).next();
    let tolerance = |own: &Option<Spanned<f64>>| {
        own.as_ref().or(keys.float_tolerance.as_ref()).map(|value| *value.get_ref())
    };
    let is_on = |switch: &Option<Spanned<bool>>| switch.as_ref().is_some_and(|on| *on.get_ref());
    match (keys.compare, token_key) {
        (Some(Compare::Tokens), _) => Ok(Comparison::Tokens(TokenRules {
            absolute_tolerance: tolerance(&keys.float_absolute_tolerance),
            relative_tolerance: tolerance(&keys.float_relative_tolerance),
            ignore_case: is_on(&keys.ignore_case),
            exact_spacing: is_on(&keys.exact_spacing),
        })),
        (_, Some(span)) => {
            Err(file.error(span, "this key applies to tokens only; set `compare = \"tokens\"`"))
        }
        (Some(Compare::Exact), None) => Ok(Comparison::Exact),
        (Some(Compare::Poj) | None, None) => Ok(Comparison::Poj),
    }
}

fn program(
    file: &TomlFile,
    dir: &Path,
    key: &Spanned<Value>,
    value: &Value,
) -> Result<Program, Error> {
    let fault = |message: String| file.error(key.span(), message);
    let keys = match value {
        Value::String(name) => {
            ProgramKeys { file: name.clone(), protocol: Protocol::default(), args: Vec::new() }
        }
        other => other.clone().try_into().map_err(|error: toml::de::Error| {
            let form = "\"FILE\" or { file = \"FILE\", protocol = \"…\", args = […] }";
            fault(format!("{}; write a program as {form}", error.message()))
        })?,
    };
    let name = keys.file;
    let source = if let Some(id) = name.strip_prefix("builtin:") {
        ProgramSource::Builtin(id.to_owned())
    } else if Path::new(&name).components().any(|part| part == Component::RootDir) {
        return Err(fault(format!("`{name}` is absolute; give it from the problem's folder")));
    } else if dir.join(&name).is_file() {
        ProgramSource::File(dir.join(&name))
    } else {
        return Err(fault(format!(
            "`{name}` is not in the problem's folder; add the file, or drop the key"
        )));
    };
    Ok(Program { source, protocol: keys.protocol, args: keys.args })
}
