//! Hydro's `problem.yaml`, statements and `config.yaml`.

use rookery_course::Comparison;
use rookery_files::{Error, base};
use serde_json::Value;

use super::checkers;
use crate::code::Code;
use crate::draft::Draft;
use crate::file_names::{is_header, split};
use crate::programs::{unsupported, unusable};
use crate::standard::Standard;
use crate::tree::Tree;
use crate::values::{items, positive, scalar, words};

const HONOURED: [&str; 14] = [
    "type",
    "time",
    "memory",
    "checker_type",
    "checker",
    "interactor",
    "validator",
    "cases",
    "subtasks",
    "filename",
    "langs",
    "user_extra_files",
    "judge_extra_files",
    "multi_pass",
];
/// Each unit with its worth in milliseconds or KiB, a longer before one that it ends in.
const TIME_UNITS: [(&str, f64); 4] = [("ms", 1.0), ("us", 0.001), ("s", 1000.0), ("", 1.0)];
const MEMORY_UNITS: [(&str, f64); 4] = [("k", 1.0), ("m", 1024.0), ("g", 1048576.0), ("", 1024.0)];

/// Reads the title and the statements.
pub(super) fn describe(tree: &Tree, draft: &mut Draft) -> Result<(), Error> {
    let problem = tree.yaml("problem.yaml")?;
    draft.keys.title = scalar(&problem["title"]);
    if let Some(id) = scalar(&problem["pid"]).filter(|id| !id.is_empty()) {
        draft.name = id;
    }
    let is_statement = |file: &&str| {
        !file.contains('/')
            && file.ends_with(".md")
            && (file.starts_with("problem") || *file == "statement.md")
    };
    let mut files: Vec<&str> = tree.files().filter(is_statement).collect();
    files.sort_by_key(|file| !file.contains("_en"));
    for file in files {
        let language = split(file).0.split_once('_').map_or("original", |(_, language)| language);
        draft.add_statement(language, &tree.text(file)?.replace("file://", "attachments/"))?;
    }
    draft.copy_folder(&tree.folder("additional_file"), "attachments")
}

pub(super) struct Config<'a> {
    pub(super) data: &'a Tree,
    file: &'a str,
    pub(super) keys: Value,
}

impl<'a> Config<'a> {
    /// An export of Hydro's may have no such file.
    pub(super) fn read(data: &'a Tree, is_hydros: bool) -> Result<Option<Self>, Error> {
        let file = ["config.yaml", "config.yml"].into_iter().find(|name| data.has(name));
        let file = file.or(is_hydros.then_some("config.yaml"));
        file.map(|file| Ok(Self { data, file, keys: data.yaml(file)? })).transpose()
    }

    pub(super) fn apply(&self, draft: &mut Draft) -> Result<(), Error> {
        let kind = scalar(&self.keys["type"]).unwrap_or("default".into());
        if !["default", "interactive"].contains(&kind.as_str()) {
            return Err(self.refuse(unsupported(&kind)));
        } else if self.keys["multi_pass"].as_u64() > Some(1) {
            return Err(self.refuse(unsupported("multi-pass")));
        }
        for (key, value) in self.keys.as_object().into_iter().flatten() {
            if key.ends_with(".in") {
                return Err(self.refuse("Luogu's points are not read; remove this file to import the bare tests, and set those by hand".into()));
            } else if !HONOURED.contains(&key.as_str()) && !value.is_null() {
                draft.note(format!("{}: `{key}` is not kept", self.file));
            }
        }
        draft.set_time_limit(self.limit("time", &TIME_UNITS, 1000.0)?);
        draft.set_memory_limit(self.limit("memory", &MEMORY_UNITS, 256.0 * 1024.0)?);
        draft.allow(&words(&self.keys["langs"])).map_err(|why| self.refuse(why))?;
        if kind == "interactive" {
            let name = self
                .program("interactor")
                .ok_or_else(|| self.refuse("`interactor` is missing; name its file".into()))?;
            draft.set_interactor(
                &Code::read(self.data, &name)?,
                &Code::headers(self.data)?,
                |why| self.refuse(why),
            )?;
        } else {
            self.checker(draft)?;
            let name = scalar(&self.keys["filename"]).filter(|name| !name.is_empty());
            draft.keys.input_file = name.as_ref().map(|name| format!("{name}.in"));
            draft.keys.output_file = name.map(|name| format!("{name}.out"));
        }
        if let Some(name) = self.program("validator").filter(|name| self.data.has(name)) {
            draft.add_validator(&Code::read(self.data, &name)?, &Code::headers(self.data)?)?;
        }
        self.extra_files(draft)?;
        self.tests(draft)
    }

    pub(super) fn refuse(&self, message: String) -> Error {
        self.data.error(self.file, message)
    }

    /// The limit that all tests have.
    fn limit(&self, key: &str, units: &[(&str, f64)], default: f64) -> Result<f64, Error> {
        let parse = |level: &Value, inherited: f64| {
            let Some(text) = scalar(&level[key]) else { return Ok(inherited) };
            let lower = text.trim().to_lowercase();
            let bare = lower.trim_end_matches('b').trim_end_matches('i');
            let limit = units
                .iter()
                .find_map(|(unit, worth)| Some(positive(bare.strip_suffix(unit)?)? * worth));
            limit.ok_or_else(|| {
                self.refuse(format!(
                    "`{key}` is `{text}`; write a limit as in `time: 1s`, `memory: 256m`"
                ))
            })
        };
        let top = parse(&self.keys, default)?;
        let mut limits = Vec::new();
        for group in std::iter::once(&self.keys).chain(items(&self.keys["subtasks"])) {
            let (own, cases) = (parse(group, top)?, items(&group["cases"]));
            for case in cases {
                limits.push(parse(case, own)?);
            }
            if cases.is_empty() && !std::ptr::eq(group, &self.keys) {
                limits.push(own);
            }
        }
        limits.dedup();
        match limits[..] {
            [] => Ok(top),
            [one] => Ok(one),
            _ => Err(self.refuse(format!(
                "the tests differ in `{key}`, and a problem has one limit; make them the same"
            ))),
        }
    }

    /// A program is a file's name, or `{file, lang}`.
    fn program(&self, key: &str) -> Option<String> {
        scalar(self.keys[key].get("file").unwrap_or(&self.keys[key]))
            .filter(|name| !name.is_empty())
    }

    fn checker(&self, draft: &mut Draft) -> Result<(), Error> {
        let kind = scalar(&self.keys["checker_type"]).unwrap_or("default".into());
        let standard = match (kind.as_str(), self.program("checker")) {
            ("strict", _) => Standard::Script("strict"),
            ("default", named) => {
                for file in named
                    .iter()
                    .map(String::as_str)
                    .chain(checkers::suspects(self.data, draft))
                    .take(1)
                {
                    draft.note(format!("{file} is not used, as Hydro would not use it; for that, {} needs a `checker_type`", self.file));
                }
                Standard::Compare(Comparison::Poj)
            }
            (_, None) => return Err(self.refuse("`checker` is missing; name its file".into())),
            (kind, Some(name)) => match Standard::of_testlib(&name) {
                Some(standard) if !self.data.has(&name) => standard,
                _ => {
                    return checkers::set(
                        &Code::read(self.data, &name)?,
                        kind,
                        self.data,
                        draft,
                        |it| self.refuse(it),
                    );
                }
            },
        };
        standard.set(draft, |why| self.refuse(why))
    }

    fn extra_files(&self, draft: &mut Draft) -> Result<(), Error> {
        for name in words(&self.keys["user_extra_files"]) {
            if ["compile.sh", "execute.sh"].contains(&base(&name)) {
                return Err(self.refuse(format!("{name} needs Hydro's own way of building; set this problem by hand, with provided files")));
            }
            let to = draft.provided(None, base(&name));
            draft.copy(self.data, &name, &to)?;
        }
        let judges = draft.keys.checker.is_some() || draft.keys.interactor.is_some();
        for name in
            words(&self.keys["judge_extra_files"]).iter().filter(|it| judges && !is_header(it))
        {
            if !name.ends_with(".py") {
                return Err(self.refuse(unusable(
                    "checker",
                    &format!("it reads {name}; put that into its source"),
                )));
            }
            let role = if draft.keys.checker.is_some() { "checker" } else { "interactor" };
            draft.write(&format!("{role}/{}", base(name)), &Code::read(self.data, name)?.text)?;
        }
        Ok(())
    }
}
