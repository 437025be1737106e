//! Making a language of each framework, from the one that it is for.

use std::collections::BTreeMap;
use std::path::Path;

use rookery_files::{Error, is_plain};
use serde::Deserialize;
use toml::{Spanned, Table};

use super::{Framework, Language};
use crate::TomlFile;

/// The course's own Python.
const VENV_PYTHON: &str = ".venv/bin/python";

macro_rules! runners {
    ($($id:literal: $($name:literal)*,)*) => {
        [$(($id, &[$(($name, include_str!(concat!("runners/", $name)))),*] as &[_])),*]
    };
}

const RUNNERS: [(&str, &[(&str, &str)]); 7] = runners! {
    "pytest": "_rookery.py" "_rookery_pytest.py" "_rookery_start.py",
    "unittest": "_rookery.py" "_rookery_unittest.py",
    "doctest": "_rookery.py" "_rookery_doctest.py",
    "junit": "Runner.java" "Four.java" "Five.java" "Warm4.java" "Warm5.java",
    "googletest": "records.h" "records.c" "googletest.cpp",
    "catch2": "records.h" "records.c" "catch2.cpp",
    "unity": "records.h" "records.c" "unity_runner.c",
};

/// The `[suites]` table of a file whose other keys are not ours to check.
#[derive(Deserialize)]
struct Section<T> {
    #[serde(default = "BTreeMap::new")]
    suites: BTreeMap<Spanned<String>, T>,
}

fn builtin() -> BTreeMap<String, Table> {
    let mut all: BTreeMap<String, Table> =
        toml::from_str(include_str!("frameworks.toml")).expect("the built-in frameworks are valid");
    // What Python's three have in common.
    let common = all.remove("python").unwrap_or_default();
    for keys in all.values_mut().filter(|keys| !keys.contains_key("language")) {
        *keys = common.clone().into_iter().chain(keys.clone()).collect();
    }
    all
}

/// The keys that `file` sets for each framework. They are known to make one.
pub(super) fn changes(
    file: &TomlFile,
    languages: &[Language],
) -> Result<BTreeMap<String, Table>, Error> {
    // Read with its types first, while a mistake can still be traced to its line.
    if file.parse::<Section<Framework>>()?.suites.is_empty() {
        return Ok(BTreeMap::new());
    }
    let (mut builtin, mut all) = (builtin(), BTreeMap::new());
    for (id, changes) in file.parse::<Section<Table>>()?.suites {
        let mut keys = builtin.remove(id.get_ref()).unwrap_or_default();
        keys.extend(changes.clone());
        derive(id.get_ref(), keys, languages, None)
            .map_err(|what| file.error(id.span(), format!("suite `{id}`: {what}")))?;
        all.insert(id.into_inner(), changes);
    }
    Ok(all)
}

pub(super) fn all(
    changes: &BTreeMap<String, Table>,
    languages: &[Language],
    course: Option<&Path>,
) -> Vec<Language> {
    let mut all = builtin();
    changes.iter().for_each(|(id, keys)| all.entry(id.clone()).or_default().extend(keys.clone()));
    let each = all.into_iter().map(|(id, keys)| derive(&id, keys, languages, course));
    each.collect::<Result<_, _>>().expect("they were checked when they were read")
}

fn derive(
    id: &str,
    keys: Table,
    languages: &[Language],
    course: Option<&Path>,
) -> Result<Language, String> {
    let mut own: Framework =
        keys.try_into().map_err(|it: toml::de::Error| it.message().to_owned())?;
    let base = languages.iter().find(|it| it.id == own.language);
    let Some(base) = base.filter(|_| own.tests.is_some() && !own.run.is_empty()) else {
        let known = Vec::from_iter(RUNNERS.map(|it| it.0)).join(", ");
        return Err(format!(
            "a new one needs `tests`, `run` and the ID of a `language`; the built-in ones are {known}"
        ));
    };
    if languages.iter().any(|it| it.id == id) {
        return Err("this is a language's ID too; choose another".into());
    } else if !own.files.keys().all(|name| is_plain(name.trim_start_matches('_'))) {
        return Err("give `files` as plain file names, such as \"runner.sh\"".into());
    } else if own.memory_allowance_kib > 64 << 20 {
        return Err("`memory_allowance_kib` is in KiB; set it from 0 to 67108864".into());
    }
    for (name, text) in RUNNERS.iter().filter(|it| it.0 == id).flat_map(|it| it.1) {
        own.files.entry((*name).into()).or_insert_with(|| (*text).into());
    }
    let mut language = base.clone();
    if own.check.is_empty() {
        own.check.clone_from(&base.build);
    }
    // They follow the language to the interpreter that the course has chosen.
    let has_venv = course.is_some_and(|it| it.join(VENV_PYTHON).exists());
    for command in [&mut own.probe, &mut own.prepare, &mut own.check, &mut own.run] {
        if let Some(first) = command.first_mut().filter(|it| *it == "python3") {
            *first = if has_venv { VENV_PYTHON.into() } else { base.run[0].clone() };
            language.locate.retain(|_| !has_venv);
        }
    }
    language.id = id.to_owned();
    language.extensions.extend(own.extensions.clone());
    language.flags.extend(own.flags.clone());
    language.env.extend(own.env.clone());
    language.read.extend(own.read.clone());
    language.apt.extend(own.apt.clone());
    language.memory_allowance_kib += own.memory_allowance_kib;
    language.speedups.retain(|it| it.first_line.is_none() && it.run_flags.is_empty());
    (language.build, language.run) = (own.build.clone(), own.run.clone());
    if !language.build.iter().any(|word| word == "{flags}") {
        (language.retries, language.speedups, language.instrumented) = Default::default();
    }
    own.name = if own.name.is_empty() { id.to_owned() } else { own.name };
    own.compiles = base.compiles();
    Ok(Language { framework: Some(Box::new(own)), ..language })
}
