//! The checks that turn the keys of `problem.toml` into a [`Problem`].

use std::path::{Component, Path};
use std::time::Duration;

use bytesize::ByteSize;
use rookery_files::{Decoder, Error, is_plain};
use rookery_results::{Limits, ProblemId, Scoring};
use toml::Value;

use super::schema::{
    Compare, DEFAULT_OUTPUT_KIB, MEMORY_LIMIT_KIB, OUTPUT_LIMIT_KIB, ProblemKeys, ProgramKeys,
    TIME_LIMIT_MS,
};
use super::{
    Comparison, FileList, NamedProgram, Problem, ProgramSource, Protocol, TokenRules, groups,
};
use crate::TomlFile;

impl Problem {
    /// Reads the problem in `dir`, whose files a course's `decoder` is to make text of.
    pub fn load(dir: &Path, decoder: &Decoder) -> Result<Self, Error> {
        let file = TomlFile::read(&dir.join("problem.toml"), decoder)?;
        let keys: ProblemKeys = file.parse()?;
        let id = dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let one = |key, value: &Option<Value>| {
            value.as_ref().map(|value| program(&file, dir, key, value)).transpose()
        };
        let validators = keys.validators().iter().map(|it| program(&file, dir, "validator", it));
        refuse_clashes(&file, &keys)?;
        let files = keys.files.as_deref().map(FileList::new).transpose();
        Ok(Self {
            limits: limits(&file, &keys)?,
            comparison: comparison(&file, &keys)?,
            scoring: keys.scoring,
            raw_tests: keys.raw_tests,
            decoder: decoder.clone(),
            reference: one("reference", &keys.reference)?,
            validators: validators.collect::<Result<_, _>>()?,
            generator: one("generator", &keys.generator)?,
            shrinker: one("shrinker", &keys.shrinker)?,
            checker: one("checker", &keys.checker)?,
            interactor: one("interactor", &keys.interactor)?,
            withheld: keys.withheld.clone(),
            accept_score: keys.accept_score,
            languages: keys.languages.iter().flatten().map(|id| id.to_lowercase()).collect(),
            files: files.map_err(|message| file.error_at("files", message))?,
            forbid: forbidden(&file, &keys.forbid)?,
            groups: groups::read(&file, &keys.groups)?,
            chosen_group: None,
            input_file: keys.input_file,
            output_file: keys.output_file,
            title: keys.title.filter(|title| !title.is_empty()).unwrap_or_else(|| id.clone()),
            aliases: keys.aliases,
            id: ProblemId::new(id),
            dir: dir.to_owned(),
            file,
        })
    }
}

fn refuse_clashes(file: &TomlFile, keys: &ProblemKeys) -> Result<(), Error> {
    let refuse = |key, message: &str| Err(file.error_at(key, message));
    for (key, name) in [("input_file", &keys.input_file), ("output_file", &keys.output_file)] {
        match name {
            Some(name) if !is_plain(name) => {
                return refuse(key, "give a plain file name, such as \"add.in\"");
            }
            Some(_) if keys.interactor.is_some() => {
                return refuse(
                    key,
                    "an interactive program talks on stdin and stdout; drop this key or `interactor`",
                );
            }
            _ => {}
        }
    }
    let protocol = keys.interactor.as_ref().and_then(|it| it.get("protocol")?.as_str());
    if keys.input_file.is_some() && keys.input_file == keys.output_file {
        refuse("output_file", "this is the input's name too; choose another")
    } else if keys.languages.as_ref().is_some_and(Vec::is_empty) {
        refuse(
            "languages",
            "this allows no language; list some, such as [\"c\", \"cpp\"], or drop the key",
        )
    } else if !keys.groups.is_empty() && keys.scoring != Scoring::Tests {
        refuse("scoring", "[[groups]] say how the score comes about; drop this key")
    } else if keys.accept_score.is_some_and(|it| !it.is_normal() || it < 0.0) {
        refuse("accept_score", "give the score of a right output, which is more than 0")
    } else if protocol == Some("hustoj") {
        refuse("interactor", "an interactor's protocol is \"testlib\" or \"kattis\"")
    } else if protocol == Some("kattis") && keys.checker.is_some() {
        refuse("checker", "a Kattis interactor decides alone; drop this key")
    } else {
        Ok(())
    }
}

/// A rule that could match nothing would let the whole class through in silence.
fn forbidden(file: &TomlFile, rules: &[String]) -> Result<Vec<String>, Error> {
    let checked = |rule: &String| {
        let bare = rule.trim().trim_matches(['<', '>', '(', ')', '!', '"']);
        let is_part = |c: char| {
            c.is_alphanumeric() || "_.:/".contains(c) || (bare.contains(".h") && "+-".contains(c))
        };
        let is_a_path = bare.chars().all(is_part) && bare.chars().any(char::is_alphabetic);
        is_a_path.then(|| bare.to_owned()).ok_or_else(|| {
            let cure =
                "give each by itself, as in [\"sort\", \"math.gcd\", \"string.h\", \"goto\"]";
            file.error_at(
                "forbid",
                format!("`{rule}` is no name, module, header or keyword; {cure}"),
            )
        })
    };
    rules.iter().map(checked).collect()
}

fn limits(file: &TomlFile, keys: &ProblemKeys) -> Result<Limits, Error> {
    let time = keys.time_limit_ms.unwrap_or(1000);
    let memory = keys.memory_limit_kib.unwrap_or(65536);
    let output = keys.output_limit_kib.unwrap_or(DEFAULT_OUTPUT_KIB);
    Ok(Limits {
        time: Duration::from_millis(file.limit("time_limit_ms", time, TIME_LIMIT_MS)?),
        memory: ByteSize::kib(file.limit("memory_limit_kib", memory, MEMORY_LIMIT_KIB)?),
        output: ByteSize::kib(file.limit("output_limit_kib", output, OUTPUT_LIMIT_KIB)?),
    })
}

fn comparison(file: &TomlFile, keys: &ProblemKeys) -> Result<Comparison, Error> {
    let tolerances = [
        ("float_tolerance", keys.float_tolerance),
        ("float_absolute_tolerance", keys.float_absolute_tolerance),
        ("float_relative_tolerance", keys.float_relative_tolerance),
    ];
    let tolerances = tolerances.into_iter().filter_map(|(key, value)| Some((key, value?)));
    if let Some((key, _)) = tolerances.clone().find(|(_, it)| !(0.0..f64::INFINITY).contains(it)) {
        return Err(file.error_at(key, "a tolerance is a number of 0 or more, such as 1e-6"));
    }
    let switches = [
        ("ignore_case", keys.ignore_case),
        ("exact_spacing", keys.exact_spacing),
        ("lines", keys.lines.map(|_| true)),
    ];
    let switches = switches.into_iter().filter_map(|(key, value)| value.map(|_| key));
    match (keys.compare, tolerances.map(|(key, _)| key).chain(switches).next()) {
        (Some(Compare::Tokens), _) => Ok(Comparison::Tokens(TokenRules {
            absolute_tolerance: keys.float_absolute_tolerance.or(keys.float_tolerance),
            relative_tolerance: keys.float_relative_tolerance.or(keys.float_tolerance),
            ignore_case: keys.ignore_case == Some(true),
            exact_spacing: keys.exact_spacing == Some(true),
            lines: keys.lines.unwrap_or_default(),
        })),
        (_, Some(key)) => {
            Err(file.error_at(key, "this key applies to tokens only; set `compare = \"tokens\"`"))
        }
        (Some(Compare::Exact), None) => Ok(Comparison::Exact),
        (Some(Compare::Poj) | None, None) => Ok(Comparison::Poj),
    }
}

fn program(file: &TomlFile, dir: &Path, key: &str, value: &Value) -> Result<NamedProgram, Error> {
    let refuse = |message: String| file.error_at(key, message);
    let keys = match value {
        Value::String(name) => {
            ProgramKeys { file: name.clone(), protocol: Protocol::default(), args: Vec::new() }
        }
        other => other.clone().try_into().map_err(|error: toml::de::Error| {
            let form = "\"FILE\" or { file = \"FILE\", protocol = \"…\", args = […] }";
            refuse(format!("{}; write a program as {form}", error.message()))
        })?,
    };
    let name = keys.file;
    let source = if let Some(id) = name.strip_prefix("builtin:") {
        ProgramSource::Builtin(id.to_owned())
    } else if Path::new(&name).components().any(|part| part == Component::RootDir) {
        return Err(refuse(format!("`{name}` is absolute; give it from the problem's folder")));
    } else if Path::new(&name).file_name().is_some() && dir.join(&name).exists() {
        ProgramSource::File(dir.join(&name))
    } else {
        return Err(refuse(format!(
            "`{name}` is not in the problem's folder; add the file, or drop the key"
        )));
    };
    Ok(NamedProgram { source, protocol: keys.protocol, args: keys.args })
}
