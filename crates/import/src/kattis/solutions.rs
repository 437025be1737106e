//! The programs under `submissions/`, and the verdicts that the package allows each.

use glob::{MatchOptions, Pattern};
use rookery_course::Expectation::{
    self, Accepted, CompileError, MemoryLimitExceeded, OutputLimitExceeded, Partial, RunTimeError,
    TimeLimitExceeded, WrongAnswer,
};
use rookery_files::Error;
use serde_json::Value;

use super::Package;
use super::validators::is_script;
use crate::code::Code;
use crate::draft::Draft;
use crate::imported::SET_ASIDE;
use crate::tree::Tree;
use crate::values::words;

const RULES: &str = "submissions.yaml";
const ANY: [&str; 4] = ["WA", "TLE", "RTE", "AC"];

/// In Kattis's terms: every test's verdict is permitted, and some test's is required.
struct Promise {
    permitted: Vec<String>,
    required: Vec<String>,
}

impl Package<'_> {
    pub(super) fn solutions(&self, draft: &mut Draft) -> Result<(), Error> {
        let root = self.tree.folder("submissions");
        let rules = root.yaml(RULES)?;
        let is_kept = |key: &&String| {
            ["permitted", "required", "score", "authors", "language", "entrypoint"]
                .contains(&key.as_str())
        };
        for (pattern, rule) in rules.as_object().into_iter().flatten() {
            for key in
                rule.as_object().into_iter().flat_map(|rule| rule.keys()).filter(|k| !is_kept(k))
            {
                draft.note(format!("{RULES}: `{key}` for `{pattern}` is not kept"));
            }
        }
        for verdict in root.children().into_iter().filter(|name| root.has_folder(name)) {
            let parent = root.folder(&verdict);
            for name in parent.children() {
                let mut allowed = self.allowed(&rules, &verdict, &name);
                if allowed.is_empty() {
                    draft.note(format!(
                        "{verdict}/{name} is left out, because {RULES} leaves it no verdict"
                    ));
                    continue;
                }
                let stated = rules_for(&rules, &verdict, &name)
                    .into_iter()
                    .filter_map(|rule| rule.get("score"));
                let stated: Vec<f64> = stated.flat_map(words).flat_map(|it| it.parse()).collect();
                if self.is("scoring") && verdict == "partially_accepted" {
                    allowed = vec![Partial];
                } else if self.is("scoring") && !allowed.contains(&CompileError) {
                    // A validator may accept a solution, and yet give it less than all.
                    let is_scored = draft.keys.checker.is_some() || draft.keys.interactor.is_some();
                    match verdict.as_str() {
                        "accepted" => allowed.extend(is_scored.then_some(Partial)),
                        _ if self.is_legacy && stated.is_empty() => {}
                        _ => allowed.insert(0, Partial),
                    }
                }
                let before = draft.unsettled.len();
                self.store(draft, &parent, &name, &allowed)?;
                let total: f64 = draft.subtasks.iter().map(|it| it.worth.points()).sum();
                if let (Some(own), Some((least, most))) =
                    (draft.unsettled.get_mut(before), stated.first().zip(stated.last()))
                {
                    own.score = Some(
                        [least, most].map(|points| (points / total * 1e4).round() as u32).into(),
                    );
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
    ) -> Result<(), Error> {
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
        // A rule under the folder's own name replaces the default; any other adds to it.
        let promise = |rule: &Value, permitted: &str, required: &str| Promise {
            permitted: words(rule.get("permitted").unwrap_or(&permitted.into())),
            required: words(rule.get("required").unwrap_or(&required.into())),
        };
        let mut promises = vec![promise(&rules[folder], permitted, required)];
        for rule in rules_for(rules, folder, name) {
            promises.push(promise(rule, &ANY.join(" "), &ANY.join(" ")));
        }

        let is_required =
            |code: &str| promises.iter().all(|it| it.required.iter().any(|c| c == code));
        let is_permitted =
            |code: &str| promises.iter().all(|it| it.permitted.iter().any(|c| c == code));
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

fn rules_for<'r>(rules: &'r Value, folder: &str, name: &str) -> Vec<&'r Value> {
    let all = rules.as_object().into_iter().flatten();
    let own = all.filter(|(pattern, _)| {
        matches(pattern, folder) || matches(pattern, &format!("{folder}/{name}"))
    });
    own.map(|(_, rule)| rule).collect()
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
