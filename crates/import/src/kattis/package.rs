//! A package's `problem.yaml`, and its files as the constants there make them.

use serde_json::Value;

use crate::code::Code;
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::is_header;
use crate::tree::Tree;
use crate::values::{bare_or, entries, scalar, words};

pub(super) const PROBLEM: &str = "problem.yaml";

pub(super) struct Package<'a> {
    pub(super) tree: &'a Tree,
    pub(super) problem: Value,
    pub(super) is_legacy: bool,
}

impl Package<'_> {
    pub(super) fn kinds(&self) -> Vec<String> {
        [words(&self.problem["type"]), words(&self.problem["validation"])].concat()
    }

    pub(super) fn is(&self, kind: &str) -> bool {
        self.kinds().iter().any(|own| own == kind)
    }

    /// Stores these files of a folder under `to`, and gives those that are code.
    pub(super) fn store_folder(
        &self,
        draft: &Draft,
        folder: &Tree,
        files: &[&str],
        to: &str,
    ) -> Result<Vec<Code>> {
        let mut sources = Vec::new();
        for file in files {
            let is_code = is_header(file) || draft.buildable_name(file).is_some();
            if is_code || (self.problem["constants"].is_object() && file.ends_with(".txt")) {
                let code = self.code(folder, file)?;
                draft.write(&format!("{to}/{file}"), &code.text)?;
                sources.push(code);
            } else {
                draft.copy(folder, file, &format!("{to}/{file}"))?;
            }
        }
        Ok(sources)
    }

    /// A file with each `{{constant}}` filled in.
    pub(super) fn text(&self, folder: &Tree, name: &str) -> Result<String> {
        let mut text = folder.text(name)?;
        for (name, value) in entries(&self.problem["constants"]) {
            let variants =
                entries(value).map(|(variant, value)| (format!("{name}.{variant}"), value));
            let plain = (name.to_owned(), bare_or(value, "value"));
            for (name, value) in variants.chain([plain]) {
                if let Some(value) = scalar(value) {
                    text = text.replace(&format!("{{{{{name}}}}}"), &value);
                }
            }
        }
        Ok(text)
    }

    pub(super) fn code(&self, folder: &Tree, name: &str) -> Result<Code> {
        Ok(Code::new(name, self.text(folder, name)?))
    }
}
