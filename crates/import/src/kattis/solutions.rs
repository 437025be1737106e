//! The programs under `submissions/`, and the verdicts that the package allows each.

use glob::{MatchOptions, Pattern};
use rookery_course::Expectation::{
    self, Accepted, CompileError, MemoryLimitExceeded, OutputLimitExceeded, Partial, RunTimeError,
    TimeLimitExceeded, WrongAnswer,
};
use serde_json::Value;

use super::package::Package;
use crate::code::Code;
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::is_script;
use crate::imported::SET_ASIDE;
use crate::tree::Tree;
use crate::values::{entries, words};

const RULES: &str = "submissions.yaml";
const ANY: [&str; 4] = ["WA", "TLE", "RTE", "AC"];

impl Package<'_> {
    pub(super) fn solutions(&self, draft: &mut Draft) -> Result {
        let root = self.tree.folder("submissions");
        let rules = root.yaml(RULES)?;
        let kept = ["permitted", "required", "score", "authors", "language", "entrypoint"];
        for (pattern, rule) in entries(&rules) {
            for (key, _) in entries(rule).filter(|(key, _)| !kept.contains(key)) {
                draft.note(format!("{RULES}: `{key}` for `{pattern}` is not kept"));
            }
        }
        for (verdict, parent) in root.folders() {
            for name in parent.children() {
                let mut allowed = self.allowed(&rules, &verdict, &name);
                if allowed.is_empty() {
                    let why = format!("{RULES} leaves it no verdict");
                    draft.note(format!("{verdict}/{name} is left out, because {why}"));
                    continue;
                }
                let stated = rules_for(&rules, &verdict, &name).filter_map(|it| it.get("score"));
                let stated: Vec<f64> = stated.flat_map(words).flat_map(|it| it.parse()).collect();
                if self.is("scoring") && verdict == "partially_accepted" {
                    allowed = vec![Partial];
                } else if self.is("scoring") && !allowed.contains(&CompileError) {
                    // A validator may accept a solution, and yet give it less than all.
                    match verdict.as_str() {
                        "accepted" => allowed.extend(draft.has_a_judge().then_some(Partial)),
                        _ if self.is_legacy && stated.is_empty() => {}
                        _ => allowed.insert(0, Partial),
                    }
                }
                let before = draft.unsettled.len();
                self.store(draft, &parent, &name, &allowed)?;
                let total: f64 = draft.subtasks.iter().map(|it| it.worth.points()).sum();
                let hundredths = |points: &f64| (points / total * 1e4).round() as u32;
                if let Some(own) = draft.unsettled.get_mut(before) {
                    own.score = stated.first().map(hundredths).zip(stated.last().map(hundredths));
                }
            }
        }
        Ok(())
    }

    fn store(
        &self,
        draft: &mut Draft,
        parent: &Tree,
        name: &str,
        allowed: &[Expectation],
    ) -> Result {
        if parent.has(name) {
            return draft.add_solution(&self.code(parent, name)?, allowed);
        }
        let (folder, verdict) = (parent.folder(name), allowed[0].folder());
        let files: Vec<_> = folder.files().filter(|file| !is_script(file)).collect();
        if let [only] = files[..] {
            let renamed = format!("{name}-{}", only.replace('/', "-"));
            return draft.add_solution(&Code::new(&renamed, self.text(&folder, only)?), allowed);
        }
        if files.iter().all(|file| draft.buildable_name(file).is_none()) {
            let kept = format!("{SET_ASIDE}/{verdict}/{name}");
            draft.note(format!("{kept} is not judged, because it is in an unknown language"));
            return draft.copy_folder(&folder, &kept);
        }
        let to = draft.free_name(&format!("solutions/{verdict}"), name);
        draft.expect(&to, allowed);
        self.store_folder(draft, &folder, &files, &to).map(drop)
    }

    /// What the first failing test of `folder/name` may show, the likeliest first.
    fn allowed(&self, rules: &Value, folder: &str, name: &str) -> Vec<Expectation> {
        let (permitted, required) = match (folder, self.is_legacy) {
            ("accepted", _) => ("AC", "AC"),
            ("wrong_answer", _) => ("AC WA", "WA"),
            ("time_limit_exceeded", true) => ("AC WA TLE", "TLE"),
            ("time_limit_exceeded", false) => ("AC TLE", "TLE"),
            ("run_time_error", true) => ("AC WA TLE RTE", "RTE"),
            ("run_time_error", false) => ("AC RTE", "RTE"),
            ("brute_force", _) => ("AC TLE RTE", "TLE RTE"),
            ("rejected", _) => ("AC WA TLE RTE", "WA TLE RTE"),
            // DOMjudge's addition.
            ("compiler_error" | "compile_error", _) => return vec![CompileError],
            _ => ("AC WA TLE RTE", "AC WA TLE RTE"),
        };
        // In Kattis's terms: every test's verdict is permitted, and some test's is required. A rule
        // under the folder's own name replaces the default; any other adds to it.
        let all_list = |key: &str, default: &str, code: &str| {
            let lists = |list: &Value| words(list).iter().any(|it| it == code);
            lists(rules[folder].get(key).unwrap_or(&default.into()))
                && rules_for(rules, folder, name).all(|rule| rule.get(key).is_none_or(lists))
        };
        let is_required = |code: &str| all_list("required", required, code);
        let is_permitted = |code: &str| all_list("permitted", permitted, code);
        let mut codes = ANY.to_vec();
        codes.retain(|code| is_permitted(code) && (*code != "AC" || is_required(code)));
        codes.sort_by_key(|code| !is_required(code));
        let mut allowed = Vec::new();
        for verdict in codes.into_iter().flat_map(verdicts) {
            if !allowed.contains(verdict) {
                allowed.push(*verdict);
            }
        }
        allowed
    }
}

fn rules_for<'r>(rules: &'r Value, folder: &str, name: &str) -> impl Iterator<Item = &'r Value> {
    let is_meant = move |it| matches(it, folder) || matches(it, &format!("{folder}/{name}"));
    entries(rules).filter(move |(pattern, _)| is_meant(pattern)).map(|(_, rule)| rule)
}

/// Kattis has no verdict for memory or output, and judges differ on where too much output goes.
fn verdicts(code: &str) -> &'static [Expectation] {
    match code {
        "WA" => &[WrongAnswer, OutputLimitExceeded],
        "TLE" => &[TimeLimitExceeded],
        "RTE" => &[RunTimeError, MemoryLimitExceeded, OutputLimitExceeded],
        _ => &[Accepted],
    }
}

/// Matches a glob in which `{a,b}` stands for either.
fn matches(pattern: &str, path: &str) -> bool {
    let braces =
        pattern.split_once('}').and_then(|(head, tail)| Some((head.rsplit_once('{')?, tail)));
    if let Some(((head, choices), tail)) = braces {
        return choices.split(',').any(|choice| matches(&format!("{head}{choice}{tail}"), path));
    }
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_with(path, options))
}
