//! The programs that `problem.toml` names.

use std::path::{Component, Path, PathBuf};

use rookery_files::Error;
use serde::{Deserialize, Serialize};
use toml::Value;

use crate::TomlFile;

/// A program of the problem's own, which `problem.toml` names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NamedProgram {
    /// Where its code is, which differs from machine to machine.
    #[serde(skip)]
    pub source: ProgramSource,
    /// Whose convention for arguments and exit codes it follows.
    pub protocol: Protocol,
    /// Arguments that follow those of the convention.
    pub args: Vec<String>,
}

/// Where a program's code is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProgramSource {
    /// Part of the bundled problem with this ID.
    Builtin(String),
    /// A source file, or the folder of a program of several.
    File(PathBuf),
}

/// A convention for a checker's or validator's arguments and exit codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// A checker takes INPUT OUTPUT ANSWER; 0 means right, or valid.
    #[default]
    Testlib,
    /// A checker takes INPUT ANSWER FEEDBACK_DIR, with the output on stdin; 42 means right.
    Kattis,
    /// A checker takes INPUT ANSWER OUTPUT; 0 means right.
    Hustoj,
}

/// The long form of a program: `{ file = "…", protocol = "…", args = […] }`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProgramKeys {
    /// Its path from the problem's folder.
    pub file: String,
    #[serde(default)]
    pub protocol: Protocol,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
}

impl From<ProgramKeys> for Value {
    fn from(program: ProgramKeys) -> Self {
        Self::try_from(program).expect("a program's keys are plain data")
    }
}

impl NamedProgram {
    pub(super) fn optional(
        file: &TomlFile,
        dir: &Path,
        key: &str,
        value: &Option<Value>,
    ) -> Result<Option<Self>, Error> {
        value.as_ref().map(|value| Self::read(file, dir, key, value)).transpose()
    }

    pub(super) fn read(
        file: &TomlFile,
        dir: &Path,
        key: &str,
        value: &Value,
    ) -> Result<Self, Error> {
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
        Ok(Self { source, protocol: keys.protocol, args: keys.args })
    }
}
