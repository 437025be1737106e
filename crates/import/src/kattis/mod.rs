//! Kattis problem packages, in the legacy format and that of 2025-09.
//!
//! Real packages mix the two, so either's names are read in both. The version decides only what
//! differs in meaning: points, the defaults of the time limit, and what a solution's folder promises.

mod data;
mod legacy_points;
mod modern_points;
mod points;
mod solutions;
mod statements;
mod validators;

use rookery_files::{Error, base};
use serde_json::Value;

use super::code::Code;
use super::draft::Draft;
use super::file_names::{is_header, split};
use super::harness;
use super::plain::suspects;
use super::programs::unsupported;
use super::tree::Tree;
use super::values::{positive, scalar, words};

const PROBLEM: &str = "problem.yaml";
const DOMJUDGE: &str = "domjudge-problem.ini";
/// What the specification calls typical for a judge to use.
const MEMORY_MIB: f64 = 2048.0;

struct Package<'a> {
    tree: &'a Tree,
    problem: Value,
    is_legacy: bool,
}

pub(super) fn is_at(tree: &Tree) -> bool {
    tree.has_folder("data/secret") || (tree.has_folder("data/sample") && tree.has(PROBLEM))
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result<(), Error> {
    let problem = tree.yaml(PROBLEM)?;
    let version = scalar(&problem["problem_format_version"]).unwrap_or("legacy".to_owned());
    let is_legacy = version.starts_with("legacy");
    if !is_legacy && version != "2025-09" {
        draft.note(format!("the format version `{version}` is read as 2025-09"));
    }
    let package = Package { tree, problem, is_legacy };
    package.refuse_other_kinds()?;
    let judging = ["include", "output_validator", PROBLEM, ".timelimit", DOMJUDGE];
    tree.refuse_lost(|name| name == "data" || judging.iter().any(|start| name.starts_with(start)))?;
    package.refuse_undeclared_judges(draft)?;
    package.limits(draft)?;
    let tests = package.tests(draft)?;
    let arguments = package.output_arguments(&tests, draft)?;
    package.output_validator(draft, arguments)?;
    let arguments = package.input_validators(draft, &tests)?;
    package.points(&tests, &arguments, draft)?;
    package.solutions(draft)?;
    package.include(draft)?;
    package.statements(draft)?;
    package.note_the_rest(draft);
    if tree.has(PROBLEM) {
        // It holds the credits and the licence.
        draft.copy(tree, PROBLEM, "kattis-problem.yaml")?;
    }
    Ok(())
}

impl Package<'_> {
    fn kinds(&self) -> Vec<String> {
        [words(&self.problem["type"]), words(&self.problem["validation"])].concat()
    }

    fn is(&self, kind: &str) -> bool {
        self.kinds().iter().any(|own| own == kind)
    }

    fn refuse_other_kinds(&self) -> Result<(), Error> {
        let known = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
        let other = self.kinds().into_iter().find(|kind| !known.contains(&kind.as_str()));
        other.map_or(Ok(()), |kind| Err(self.tree.error(PROBLEM, unsupported(&kind))))
    }

    /// The value of a key in DOMjudge's own file.
    fn domjudges(&self, key: &str) -> Result<Option<String>, Error> {
        let text = if self.tree.has(DOMJUDGE) { self.tree.text(DOMJUDGE)? } else { String::new() };
        let line = text.lines().find_map(|line| line.trim().strip_prefix(key));
        let value = line.map(|line| line.trim_matches(['=', ' ', '\'', '"']).to_owned());
        Ok(value.filter(|value| !value.is_empty()))
    }

    /// Other tools keep their tests in `data/secret` too, and DOMjudge keeps judges of its own.
    fn refuse_undeclared_judges(&self, draft: &Draft) -> Result<(), Error> {
        let has_validator = self.output_validators().is_some();
        let cure = "put it in output_validators/ in Kattis's convention, and declare it as `validation` in problem.yaml";
        for (key, is_there) in
            [("special_compare", has_validator), ("special_run", self.is("interactive"))]
        {
            if let Some(name) = self.domjudges(key)?.filter(|_| !is_there) {
                let why = format!("`{key}` names `{name}`, a program that the site has; {cure}");
                return Err(self.tree.error(DOMJUDGE, why));
            }
        }
        let is_a_judge =
            |file: &&str| !file.starts_with("submissions/") && !file.starts_with("input_");
        match suspects(self.tree, draft).into_iter().find(is_a_judge) {
            Some(file) if !self.tree.has(PROBLEM) && !has_validator => Err(self
                .tree
                .error(file, format!("this looks like a checker; {cure}, or remove it"))),
            _ => Ok(()),
        }
    }

    /// `include/`, and the languages that are allowed.
    fn include(&self, draft: &mut Draft) -> Result<(), Error> {
        let mut allowed = words(&self.problem["languages"]);
        allowed.retain(|name| name != "all");
        draft.allow(&allowed).map_err(|why| self.tree.error(PROBLEM, why))?;
        let (root, mut drivers) = (self.tree.folder("include"), Vec::new());
        for name in root.children().into_iter().filter(|name| root.has_folder(name)) {
            let (folder, built_in) =
                (root.folder(&name), harness::language(&name).map(|(id, _)| id));
            let files: Vec<_> = folder.files().collect();
            // A language of the course's own is known by its extension; Python 2 would pass for 3.
            let is_known = files.iter().any(|it| {
                draft.buildable_name(it).is_some() && harness::language(split(it).1).is_none()
            });
            let language = built_in.or((name != "default").then_some(&name));
            let to = format!("provided/{}", language.unwrap_or_default());
            if name == "default" || (built_in.is_some() || is_known) && !draft.has(&to) {
                let to = draft.provided(language, "");
                drivers.extend(self.store_folder(
                    draft,
                    &folder,
                    &files,
                    to.trim_end_matches('/'),
                )?);
            }
        }
        let accepted = self.tree.folder("submissions/accepted");
        let names: Vec<_> = accepted.files().map(|file| base(file).to_owned()).collect();
        draft.name_students_files(&drivers, &names);
        Ok(())
    }

    /// Stores these files of a folder under `to`, and gives those that are code.
    fn store_folder(
        &self,
        draft: &Draft,
        folder: &Tree,
        files: &[&str],
        to: &str,
    ) -> Result<Vec<Code>, Error> {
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

    fn limits(&self, draft: &mut Draft) -> Result<(), Error> {
        let number = |file: &str, key: &str, text: Option<String>| {
            let refuse =
                |text| self.tree.error(file, format!("{key} is `{text}`; give a number above 0"));
            text.map(|text| positive(&text).ok_or_else(|| refuse(text.trim().to_owned())))
                .transpose()
        };
        let limit = |path: &str| {
            let value = self.problem.pointer(&format!("/limits/{path}")).filter(|it| !it.is_null());
            let text = value.map(|value| scalar(value).unwrap_or_else(|| value.to_string()));
            number(PROBLEM, &format!("`{path}`"), text)
        };
        let mut seconds = limit("time_limit")?;
        // BAPCtools and DOMjudge keep a legacy package's limit in files of their own.
        let own = self.tree.has(".timelimit").then(|| self.tree.text(".timelimit")).transpose()?;
        let own = own.and_then(|text| Some(text.lines().next()?.to_owned()));
        for (file, text) in [(".timelimit", own), (DOMJUDGE, self.domjudges("timelimit")?)] {
            seconds = seconds.or(number(file, "the time limit", text)?);
        }
        let multiplier = limit("time_multiplier")?.or(limit("time_multipliers/ac_to_time_limit")?);
        match seconds {
            Some(seconds) => draft.set_time_limit(seconds * 1000.0),
            None if self.is_legacy => draft.time_multiplier = multiplier.or(Some(5.0)),
            None => draft.time_multiplier = multiplier.or(Some(2.0)),
        }
        draft.set_memory_limit(limit("memory")?.unwrap_or(MEMORY_MIB) * 1024.0);
        if let Some(mib) = limit("output")? {
            draft.set_output_limit(mib * 1024.0);
        }
        Ok(())
    }

    fn note_the_rest(&self, draft: &mut Draft) {
        let honoured = ["time_limit", "time_multiplier", "time_multipliers", "memory", "output"];
        for key in self.problem["limits"].as_object().into_iter().flat_map(|limits| limits.keys()) {
            if !honoured.contains(&key.as_str()) {
                draft.note(format!("the limit `{key}` is not kept"));
            }
        }
    }

    /// A file with each `{{constant}}` filled in.
    fn text(&self, folder: &Tree, name: &str) -> Result<String, Error> {
        let mut text = folder.text(name)?;
        for (name, value) in self.problem["constants"].as_object().into_iter().flatten() {
            let variants = value.as_object().into_iter().flatten();
            let variants = variants.map(|(variant, value)| (format!("{name}.{variant}"), value));
            let plain = (name.clone(), value.get("value").unwrap_or(value));
            for (name, value) in variants.chain([plain]) {
                if let Some(value) = scalar(value) {
                    text = text.replace(&format!("{{{{{name}}}}}"), &value);
                }
            }
        }
        Ok(text)
    }

    fn code(&self, folder: &Tree, name: &str) -> Result<Code, Error> {
        Ok(Code::new(name, self.text(folder, name)?))
    }
}
