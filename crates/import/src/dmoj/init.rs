//! The settings in `init.yml`.

use serde_json::Value;

use crate::code::Code;
use crate::fault::{Result, unusable};
use crate::file_names::is_c;
use crate::tree::Tree;
use crate::values::{items, words};

pub(super) struct Init<'a> {
    pub(super) tree: &'a Tree,
    pub(super) keys: Value,
}

impl Init<'_> {
    /// A key of the first of `levels` that has it, or else of the whole problem.
    pub(super) fn inherited<'v>(&'v self, levels: &[&'v Value], key: &str) -> &'v Value {
        levels.iter().find_map(|level| level.get(key)).unwrap_or(&self.keys[key])
    }

    /// A program from a file's name, or from a list whose first is its source.
    pub(super) fn program(&self, role: &str, files: &Value) -> Result<(Code, Vec<Code>)> {
        let read = words(files).into_iter().map(|name| Code::read(self.tree, &name));
        let mut files = read.collect::<Result<Vec<_>>>()?;
        files.retain(|code| code.name != "testlib.h");
        if files.is_empty() || files[1..].iter().any(|code| is_c(&code.name)) {
            return Err(unusable(role, "it must have one source; join them"));
        }
        Ok((files.remove(0), files))
    }
}

/// A unit, which is worth some points, is a case or a batch of cases.
pub(super) fn cases_of(unit: &Value) -> &[Value] {
    unit.get("batched").map_or(std::slice::from_ref(unit), items)
}
