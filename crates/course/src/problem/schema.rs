//! The keys of `problem.toml`. Loading reads them and import writes them.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use rookery_files::Error;
use rookery_results::Scoring;
use serde::{Deserialize, Serialize};
use toml::{Spanned, Table, Value};

pub use super::comparison::Compare;
use super::comparison::{Comparison, Lines, TokenRules};
pub use super::named_program::ProgramKeys;
use crate::TomlFile;

pub const TIME_LIMIT_MS: RangeInclusive<u64> = 10..=600_000;
pub const MEMORY_LIMIT_KIB: RangeInclusive<u64> = 2048..=64 << 20;
pub const OUTPUT_LIMIT_KIB: RangeInclusive<u64> = 1..=4 << 20;
pub const DEFAULT_OUTPUT_KIB: u64 = 16384;

/// The file as it stands, unchecked, in the order in which it is written.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemKeys {
    pub title: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_kib: Option<u64>,
    pub output_limit_kib: Option<u64>,
    #[serde(skip_serializing_if = "is_poj")]
    pub compare: Option<Compare>,
    pub ignore_case: Option<bool>,
    pub exact_spacing: Option<bool>,
    pub lines: Option<Lines>,
    pub float_tolerance: Option<f64>,
    pub float_absolute_tolerance: Option<f64>,
    pub float_relative_tolerance: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub scoring: Scoring,
    #[serde(skip_serializing_if = "is_default")]
    pub raw_tests: bool,
    pub accept_score: Option<f64>,
    pub languages: Option<Vec<String>>,
    pub files: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub forbid: Vec<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub suite: Option<String>,
    pub build: Option<String>,
    pub run: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub processes: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub memory_check: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub prompts: bool,
    // Each of these is a file's name or `ProgramKeys`; `validator` may be a list of them.
    pub reference: Option<Value>,
    pub validator: Option<Value>,
    pub generator: Option<Value>,
    pub shrinker: Option<Value>,
    pub checker: Option<Value>,
    pub interactor: Option<Value>,
    pub withheld: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupKeys>,
}

/// One of the `[[groups]]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupKeys {
    pub name: Spanned<String>,
    pub points: f64,
    pub tests: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scoring: GroupScoring,
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub validator_args: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory_check: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GroupScoring {
    #[default]
    AllOrNothing,
    Tests,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_poj(compare: &Option<Compare>) -> bool {
    matches!(compare, None | Some(Compare::Poj))
}

impl ProblemKeys {
    pub fn validators(&self) -> &[Value] {
        match &self.validator {
            Some(Value::Array(list)) => list,
            one => one.as_slice(),
        }
    }

    pub fn add_validator(&mut self, program: ProgramKeys) {
        self.validator = Some(match self.validators() {
            [] => program.into(),
            others => [others, &[program.into()]].concat().into(),
        });
    }

    pub fn remove_validator(&mut self, index: usize) {
        let mut all = self.validators().to_vec();
        all.remove(index);
        self.validator = (!all.is_empty()).then(|| all.into());
    }

    pub(super) fn comparison(&self, file: &TomlFile) -> Result<Comparison, Error> {
        let tolerances = [
            ("float_tolerance", self.float_tolerance),
            ("float_absolute_tolerance", self.float_absolute_tolerance),
            ("float_relative_tolerance", self.float_relative_tolerance),
        ];
        let tolerances = tolerances.into_iter().filter_map(|(key, value)| Some((key, value?)));
        if let Some((key, _)) =
            tolerances.clone().find(|(_, it)| !(0.0..f64::INFINITY).contains(it))
        {
            return Err(file.error_at(key, "a tolerance is a number of 0 or more, such as 1e-6"));
        }
        let switches = [
            ("ignore_case", self.ignore_case),
            ("exact_spacing", self.exact_spacing),
            ("lines", self.lines.map(|_| true)),
        ];
        let switches = switches.into_iter().filter_map(|(key, value)| value.map(|_| key));
        match (self.compare, tolerances.map(|(key, _)| key).chain(switches).next()) {
            (Some(Compare::Tokens), _) => Ok(Comparison::Tokens(TokenRules {
                absolute_tolerance: self.float_absolute_tolerance.or(self.float_tolerance),
                relative_tolerance: self.float_relative_tolerance.or(self.float_tolerance),
                ignore_case: self.ignore_case == Some(true),
                exact_spacing: self.exact_spacing == Some(true),
                lines: self.lines.unwrap_or_default(),
            })),
            (_, Some(key)) => {
                Err(file
                    .error_at(key, "this key applies to tokens only; set `compare = \"tokens\"`"))
            }
            (Some(Compare::Exact), None) => Ok(Comparison::Exact),
            (Some(Compare::Poj) | None, None) => Ok(Comparison::Poj),
        }
    }

    pub fn set_comparison(&mut self, comparison: Comparison) {
        let (compare, rules) = match comparison {
            Comparison::Poj => (Compare::Poj, Default::default()),
            Comparison::Exact => (Compare::Exact, Default::default()),
            Comparison::Tokens(rules) => (Compare::Tokens, rules),
        };
        self.compare = Some(compare);
        self.ignore_case = rules.ignore_case.then_some(true);
        self.exact_spacing = rules.exact_spacing.then_some(true);
        self.lines = Some(rules.lines).filter(|lines| *lines != Lines::Any);
        let (absolute, relative) = (rules.absolute_tolerance, rules.relative_tolerance);
        (self.float_tolerance, self.float_absolute_tolerance, self.float_relative_tolerance) =
            if absolute == relative { (absolute, None, None) } else { (None, absolute, relative) };
    }

    pub fn write(&self, dir: &Path) -> Result<(), Error> {
        let path = dir.join("problem.toml");
        fs::write(&path, text(self)).map_err(Error::io(&path, "write it"))
    }
}

/// The file, with no `[table]`, in which a key that a teacher adds at the end would land.
pub(super) fn text(keys: &impl Serialize) -> String {
    let keys = Table::try_from(keys).expect("a problem's keys are plain data");
    let lines = keys.iter().map(|(key, value)| match value {
        Value::Float(tolerance) if *tolerance < 0.01 => format!("{key} = {tolerance:e}\n"),
        Value::Array(list) => {
            let items: String = list.iter().map(|item| format!("  {item},\n")).collect();
            format!("{key} = [\n{items}]\n")
        }
        _ => format!("{key} = {value}\n"),
    });
    lines.collect()
}
