//! Every key of a problem that can change a verdict.

use std::ops::Not;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_files::{Error, is_plain};
use rookery_results::{Limits, Scoring};
use serde::{Serialize, Serializer};
use toml::Table;

use super::comparison::Comparison;
use super::file_list::FileList;
use super::named_program::NamedProgram;
use super::recipe::Recipe;
use super::schema::{
    DEFAULT_OUTPUT_KIB, MEMORY_LIMIT_KIB, OUTPUT_LIMIT_KIB, ProblemKeys, TIME_LIMIT_MS,
};
use crate::TomlFile;

/// It is serialised as the keys of `problem.toml`. The cache's key, shards and the students' kit
/// take it whole, so a new field reaches them all.
#[derive(Clone, Debug, Serialize)]
pub struct RunRules {
    /// The limits for native code.
    #[serde(flatten, serialize_with = "limit_keys")]
    pub limits: Limits,
    /// How output is held against the answer when there is no checker.
    #[serde(flatten, serialize_with = "comparison_keys")]
    pub comparison: Comparison,
    /// Whether its test files are taken byte for byte.
    #[serde(skip_serializing_if = "Not::not")]
    pub raw_tests: bool,
    /// Decides whether an output is right.
    pub checker: Option<NamedProgram>,
    /// Talks with the program, and decides whether it is right.
    pub interactor: Option<NamedProgram>,
    /// In a students' kit: the program that it needs and that was left out, such as `checker`.
    pub withheld: Option<String>,
    /// The `points` or the `score.txt` by which its checker or interactor gives full credit.
    pub accept_score: Option<f64>,
    /// The IDs of the languages allowed; all, if it is empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub languages: Vec<String>,
    /// What a student hands in; `None` for one source of any name.
    pub files: Option<FileList>,
    /// The names, modules, headers and keywords that a student must not use.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forbid: Vec<String>,
    /// The file that programs read in place of stdin.
    pub input_file: Option<String>,
    /// The file that programs write in place of stdout.
    pub output_file: Option<String>,
    /// The ID of the framework whose unit tests are its tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suite: Option<String>,
    /// A shell line that takes the place of the language's build.
    pub build: Option<String>,
    /// What a test starts, where `build` is set.
    pub run: Option<String>,
    /// Whether a program may start others, which share its limits.
    #[serde(skip_serializing_if = "Not::not")]
    pub processes: bool,
    /// Whether a leak or a bad access is a Runtime Error in every test.
    #[serde(skip_serializing_if = "Not::not")]
    pub memory_check: bool,
    /// Whether what a program prints to ask for its input is passed over.
    #[serde(skip_serializing_if = "Not::not")]
    pub prompts: bool,
}

impl RunRules {
    pub(super) fn read(file: &TomlFile, dir: &Path, keys: &ProblemKeys) -> Result<Self, Error> {
        super::suite_keys::check(file, keys)?;
        Recipe::check(file, keys)?;
        refuse_clashes(file, keys)?;
        refuse_beside_prompts(file, keys)?;
        let files = keys.files.as_deref().map(FileList::new).transpose();
        Ok(Self {
            limits: limits(file, keys)?,
            comparison: keys.comparison(file)?,
            raw_tests: keys.raw_tests,
            checker: NamedProgram::optional(file, dir, "checker", &keys.checker)?,
            interactor: NamedProgram::optional(file, dir, "interactor", &keys.interactor)?,
            withheld: keys.withheld.clone(),
            accept_score: keys.accept_score,
            languages: keys.languages.iter().flatten().map(|id| id.to_lowercase()).collect(),
            files: files.map_err(|message| file.error_at("files", message))?,
            forbid: forbidden(file, &keys.forbid)?,
            input_file: keys.input_file.clone(),
            output_file: keys.output_file.clone(),
            suite: keys.suite.as_ref().map(|id| id.to_lowercase()),
            build: keys.build.clone(),
            run: keys.run.clone(),
            processes: keys.processes,
            memory_check: keys.memory_check,
            prompts: keys.prompts,
        })
    }

    /// Its `build` and `run`, if it has them.
    pub fn recipe(&self) -> Option<Recipe> {
        Recipe::new(self.build.as_ref(), self.run.as_ref())
    }

    /// As students may have them: the program that judges is only said to be withheld.
    pub fn public(&self) -> Self {
        let own = self.interactor.as_ref().map(|_| "interactor");
        let own = own.or(self.checker.as_ref().map(|_| "checker"));
        let withheld = own.or(self.withheld.as_deref()).map(str::to_owned);
        Self { checker: None, interactor: None, accept_score: None, withheld, ..self.clone() }
    }
}

fn limit_keys<S: Serializer>(limits: &Limits, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([
        ("time_limit_ms", limits.time.as_millis() as u64),
        ("memory_limit_kib", limits.memory.as_u64() >> 10),
        ("output_limit_kib", limits.output.as_u64() >> 10),
    ])
}

fn comparison_keys<S: Serializer>(comparison: &Comparison, to: S) -> Result<S::Ok, S::Error> {
    let mut keys = ProblemKeys::default();
    keys.set_comparison(*comparison);
    to.collect_map(Table::try_from(keys).map_err(serde::ser::Error::custom)?)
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

fn refuse_beside_prompts(file: &TomlFile, keys: &ProblemKeys) -> Result<(), Error> {
    let clashes = [
        ("processes", keys.processes, "it is not known which of several processes asks"),
        ("interactor", keys.interactor.is_some(), "an interactor reads all that a program prints"),
        ("input_file", keys.input_file.is_some(), "a program does not wait for a file"),
        (
            "output_file",
            keys.output_file.is_some(),
            "with an output file, stdout counts for nothing",
        ),
        (
            "checker",
            keys.checker.is_some(),
            "prompts are told from answers by the answers' words, and a checker may accept others",
        ),
    ];
    match clashes.into_iter().find(|(_, is_set, _)| keys.prompts && *is_set) {
        Some((key, _, why)) => {
            Err(file.error_at("prompts", format!("{why}; drop this key or `{key}`")))
        }
        None => Ok(()),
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
