//! Kattis problem packages, in the legacy format and that of 2025-09.
//!
//! Real packages mix the two, so either's names are read in both. The version decides only what
//! differs in meaning: points, the defaults of the time limit, and what a solution's folder promises.

mod data;
mod legacy_points;
mod modern_points;
mod package;
mod points;
mod solutions;
mod statements;
mod validators;

use rookery_files::base;

use self::package::{PROBLEM, Package};
use crate::domjudge::{self, FILE as DOMJUDGE};
use crate::draft::Draft;
use crate::fault::{Result, unsupported};
use crate::file_names::split;
use crate::harness::{HARNESS, language};
use crate::plain::suspects;
use crate::tree::Tree;
use crate::values::{entries, positive, scalar, words};

/// What the specification calls typical for a judge to use.
const MEMORY_MIB: f64 = 2048.0;

pub(super) fn is_at(tree: &Tree) -> bool {
    let parts = ["data/sample", "generators", "submissions", "problem_statement", "statement"];
    tree.has_folder("data/secret")
        || (tree.has(PROBLEM) && parts.iter().any(|it| tree.has_folder(it)))
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result {
    let mut problem = tree.yaml(PROBLEM)?;
    if let Some(name) = domjudge::value(tree, "name")?.filter(|_| problem["name"].is_null()) {
        problem["name"] = name.into();
    }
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
    fn refuse_other_kinds(&self) -> Result {
        let known = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
        let other = self.kinds().into_iter().find(|kind| !known.contains(&kind.as_str()));
        other.map_or(Ok(()), |kind| Err(self.tree.error(PROBLEM, unsupported(&kind))))
    }

    /// Other tools keep their tests in `data/secret` too, and DOMjudge keeps judges of its own.
    fn refuse_undeclared_judges(&self, draft: &Draft) -> Result {
        let has_validator = self.output_validators().is_some();
        let cure = "put it in output_validators/ in Kattis's convention, and declare it as `validation` in problem.yaml";
        for (key, is_there) in
            [("special_compare", has_validator), ("special_run", self.is("interactive"))]
        {
            if !is_there {
                domjudge::refuse_program(self.tree, key, cure)?;
            }
        }
        let is_a_judge =
            |file: &&str| !file.starts_with("submissions/") && !file.starts_with("input_");
        let suspect = suspects(self.tree, draft).into_iter().find(is_a_judge);
        let why = format!("this looks like a checker; {cure}, or remove it");
        let undeclared = suspect.filter(|_| !self.tree.has(PROBLEM) && !has_validator);
        undeclared.map_or(Ok(()), |file| Err(self.tree.error(file, why)))
    }

    /// `include/`, and the languages that are allowed.
    fn include(&self, draft: &mut Draft) -> Result {
        let mut allowed = words(&self.problem["languages"]);
        allowed.retain(|name| name != "all");
        draft.allow(&allowed).map_err(|why| self.tree.error(PROBLEM, why))?;
        let mut drivers = Vec::new();
        for (name, folder) in self.tree.folder("include").folders() {
            let (files, built_in) = (folder.files().collect::<Vec<_>>(), language(&name));
            // A language of the course's own is known by its extension; Python 2 would pass for 3.
            let is_own = |it| draft.buildable_name(it).is_some() && language(split(it).1).is_none();
            let is_known = built_in.is_some() || files.iter().copied().any(is_own);
            let id = built_in.or((name != "default").then_some(&name));
            if id.is_none_or(|id| is_known && !draft.has(&format!("{HARNESS}/{id}"))) {
                let to = draft.provided(id, "").trim_end_matches('/').to_owned();
                drivers.extend(self.store_folder(draft, &folder, &files, &to)?);
            }
        }
        let accepted = self.tree.folder("submissions/accepted");
        draft.name_students_files(&drivers, &accepted.files().map(base).collect::<Vec<_>>());
        Ok(())
    }

    fn limits(&self, draft: &mut Draft) -> Result {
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
        for (file, text) in
            [(".timelimit", own), (DOMJUDGE, domjudge::value(self.tree, "timelimit")?)]
        {
            seconds = seconds.or(number(file, "the time limit", text)?);
        }
        let multiplier = limit("time_multiplier")?.or(limit("time_multipliers/ac_to_time_limit")?);
        let usual = if self.is_legacy { 5.0 } else { 2.0 };
        draft.time_multiplier = seconds.is_none().then(|| multiplier.unwrap_or(usual));
        draft.set_time_limit(seconds.map(|seconds| seconds * 1000.0));
        draft.set_memory_limit(Some(limit("memory")?.unwrap_or(MEMORY_MIB) * 1024.0));
        draft.set_output_limit(limit("output")?.map(|mib| mib * 1024.0));
        Ok(())
    }

    fn note_the_rest(&self, draft: &mut Draft) {
        let honoured = ["time_limit", "time_multiplier", "time_multipliers", "memory", "output"];
        for (key, _) in entries(&self.problem["limits"]) {
            if !honoured.contains(&key) {
                draft.note(format!("the limit `{key}` is not kept"));
            }
        }
    }
}
