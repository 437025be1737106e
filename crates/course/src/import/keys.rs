//! Writing `problem.toml`.

use std::fs;
use std::path::Path;

use toml::Value;

use crate::{Comparison, Error, Protocol, Scoring};

/// What an imported problem's file says. An absent key keeps its default.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    pub(super) title: Option<String>,
    pub(super) time_limit_ms: Option<u64>,
    pub(super) memory_limit_kib: Option<u64>,
    pub(super) output_limit_kib: Option<u64>,
    pub(super) comparison: Option<Comparison>,
    pub(super) scoring: Scoring,
    pub(super) reference: Option<String>,
    pub(super) validators: Vec<Helper>,
    pub(super) checker: Option<Helper>,
}

#[derive(Clone, Debug)]
pub(super) struct Helper {
    /// Its path from the problem's folder.
    pub(super) file: String,
    pub(super) protocol: Protocol,
    pub(super) args: Vec<String>,
}

impl Keys {
    pub(super) fn write(&self, dir: &Path) -> Result<(), Error> {
        let mut text = String::new();
        let mut set = |key: &str, value: Option<String>| {
            text.extend(value.map(|value| format!("{key} = {value}\n")));
        };
        let quoted = |text: &str| Value::from(text).to_string();
        set("title", self.title.as_deref().map(quoted));
        set("time_limit_ms", self.time_limit_ms.map(|limit| limit.to_string()));
        set("memory_limit_kib", self.memory_limit_kib.map(|limit| limit.to_string()));
        set("output_limit_kib", self.output_limit_kib.map(|limit| limit.to_string()));
        match self.comparison {
            None | Some(Comparison::Poj) => {}
            Some(Comparison::Exact) => set("compare", Some(quoted("exact"))),
            Some(Comparison::Tokens(rules)) => {
                set("compare", Some(quoted("tokens")));
                set("ignore_case", rules.ignore_case.then(|| "true".into()));
                set("exact_spacing", rules.exact_spacing.then(|| "true".into()));
                let [absolute, relative] = [rules.absolute_tolerance, rules.relative_tolerance]
                    .map(|tolerance| tolerance.map(|tolerance| format!("{tolerance:e}")));
                if absolute == relative {
                    set("float_tolerance", absolute);
                } else {
                    set("float_absolute_tolerance", absolute);
                    set("float_relative_tolerance", relative);
                }
            }
        }
        let scoring = match self.scoring {
            Scoring::Tests => None,
            Scoring::Groups => Some("groups"),
            Scoring::AllOrNothing => Some("all-or-nothing"),
        };
        set("scoring", scoring.map(quoted));
        set("reference", self.reference.as_deref().map(quoted));
        let validators: Vec<String> = self.validators.iter().map(Helper::to_toml).collect();
        let list = || format!("[\n  {},\n]", validators.join(",\n  "));
        set(
            "validator",
            if validators.len() > 1 { Some(list()) } else { validators.first().cloned() },
        );
        set("checker", self.checker.as_ref().map(Helper::to_toml));
        let path = dir.join("problem.toml");
        fs::write(&path, text).map_err(Error::io(&path, "write it"))
    }
}

impl Helper {
    fn to_toml(&self) -> String {
        let file = Value::from(self.file.as_str());
        let protocol = match self.protocol {
            Protocol::Testlib => "testlib",
            Protocol::Kattis => "kattis",
            Protocol::Hustoj => "hustoj",
        };
        let args = Some(Value::from(self.args.clone())).filter(|_| !self.args.is_empty());
        let args = args.map(|args| format!(", args = {args}")).unwrap_or_default();
        format!("{{ file = {file}, protocol = \"{protocol}\"{args} }}")
    }
}
