//! Input validators, output validators, and the flags of the default one.

use rookery_course::schema::ProgramKeys;
use rookery_course::{Comparison, Protocol, TokenRules};
use rookery_files::base;
use serde_json::Value;

use super::data::TestTree;
use super::package::{PROBLEM, Package};
use crate::draft::Draft;
use crate::fault::{Fault, Result, unusable};
use crate::file_names::{is_header, is_inert, is_script, may_be_built, plain_name, split};
use crate::tree::Tree;
use crate::values::words;

impl Package<'_> {
    /// The folder that holds the output validator, and the names of all programs there; `None` for
    /// the default one. A legacy package may carry a validator that it does not use.
    pub(super) fn output_validators(&self) -> Option<(Tree, Vec<String>)> {
        let has = |name| self.tree.has_folder(name);
        let name = if has("output_validator") { "output_validator" } else { "output_validators" };
        let is_used = self.is("custom")
            || self.is("interactive")
            || has("output_validator")
            || ((!self.is_legacy || !self.tree.has(PROBLEM)) && has(name));
        let (folder, programs) = (self.tree.folder(name), programs_in(&self.tree.folder(name)));
        let parts = folder.children().into_iter().filter(|it| !is_header(it) && !is_script(it));
        let is_one = parts.count() > 1 && (has("output_validator") || folder.has("build"));
        is_used.then(|| {
            if is_one { (self.tree.clone(), vec![name.to_owned()]) } else { (folder, programs) }
        })
    }

    /// Whether the output validator's own code, not the usual header's, has one of these words.
    pub(super) fn validator_writes(&self, words: &[&str]) -> Result<bool> {
        let Some((parent, names)) = self.output_validators() else { return Ok(false) };
        let is_own = |file: &&str| {
            names.iter().any(|name| file.starts_with(name))
                && !["validate.h", "validation.h", "testlib.h"].contains(&base(file))
        };
        let texts = parent.files().filter(is_own).map(|file| parent.text(file));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        Ok(texts.iter().any(|text| words.iter().any(|word| text.contains(word))))
    }

    /// Sets the comparison, the checker or the interactor.
    pub(super) fn output_validator(&self, draft: &mut Draft, args: Vec<String>) -> Result {
        let Some((parent, programs)) = self.output_validators() else {
            let rules = token_rules(&args).map_err(|error| self.tree.error(PROBLEM, error))?;
            draft.keys.set_comparison(Comparison::Tokens(rules));
            return Ok(());
        };
        let [name] = &programs[..] else {
            let (count, names) = (programs.len(), programs.join(", "));
            let why =
                format!("there are {count} output validators here ({names}); keep exactly one");
            return Err(parent.error("", why));
        };
        let talks = self.is("interactive");
        let role = if talks { "interactor" } else { "checker" };
        let program = self.own_program(draft, &parent, name, role);
        let program =
            program.map_err(Fault::reword(|why| parent.error(name, unusable(role, why))))?;
        let key = if talks { &mut draft.keys.interactor } else { &mut draft.keys.checker };
        *key = Some(ProgramKeys { args, ..program }.into());
        Ok(())
    }

    /// Gives their arguments for each test, if those are not the same for all.
    pub(super) fn input_validators(
        &self,
        draft: &mut Draft,
        tree: &TestTree,
    ) -> Result<Vec<Vec<String>>> {
        let mut all = Vec::new();
        for place in ["input_validators", "input_format_validators"] {
            let parent = self.tree.folder(place);
            for name in programs_in(&parent) {
                let stem = if parent.has(&name) { split(&name).0 } else { &name };
                let arguments = |test| arguments_for(tree.for_input(test), &name, stem);
                let by_test: Vec<_> = tree.tests.iter().map(arguments).collect();
                let folder = draft.free_name("validators", &plain_name(stem));
                let outcome = match self.own_program(draft, &parent, &name, &folder) {
                    Err(Fault::Reason(why)) => Err(why),
                    stored => Ok(stored?),
                };
                all.push((format!("{place}/{name}"), outcome, by_test));
            }
        }
        // A group's arguments go to every validator.
        let varies = |by_test: &[Vec<String>]| by_test.windows(2).any(|pair| pair[0] != pair[1]);
        let varying = all.iter().find(|(_, outcome, by_test)| outcome.is_ok() && varies(by_test));
        let by_group = varying.map(|(.., by_test)| by_test.clone()).unwrap_or_default();
        for (name, outcome, by_test) in all {
            match outcome {
                Ok(validator) if by_test == by_group => draft.keys.add_validator(validator),
                Ok(validator) if by_group.is_empty() => {
                    let args = by_test.into_iter().next().unwrap_or_default();
                    draft.keys.add_validator(ProgramKeys { args, ..validator });
                }
                outcome => {
                    let reason =
                        outcome.err().unwrap_or("its arguments are not those of the groups".into());
                    self.tree.pass(&name);
                    draft.note(format!("{name} is left out, because {reason}"));
                }
            }
        }
        Ok(by_group)
    }

    /// Stores the program `name`, a file or a folder in `parent`, under `to`. A reason completes
    /// "it cannot be used, because …".
    fn own_program(
        &self,
        draft: &mut Draft,
        parent: &Tree,
        name: &str,
        to: &str,
    ) -> Result<ProgramKeys> {
        let is_file = parent.has(name);
        let folder = if is_file { parent.clone() } else { parent.folder(name) };
        if folder.has("build") || folder.has("run") {
            draft.note(format!("{name} is built and run directly, without its scripts"));
        }
        let is_own = |file: &&str| {
            if is_file {
                *file == name || (is_header(file) && !file.contains('/'))
            } else {
                !is_script(file)
            }
        };
        let files: Vec<_> = folder.files().filter(is_own).collect();
        let (sources, others): (Vec<&str>, Vec<&str>) =
            files.iter().partition(|file| draft.buildable_name(file).is_some());
        let code = |file: &&str| self.code(&folder, file);
        let is_flat = files.iter().all(|file| !file.contains('/'));
        let file = match sources[..] {
            [] => {
                let all: Vec<_> = folder.files().filter(|it| !is_file || *it == name).collect();
                return Err(format!("{} is in an unknown language", all.join(", ")).into());
            }
            [main] if is_flat && others.iter().all(|file| is_header(file)) => {
                let headers = others.iter().map(code).collect::<Result<Vec<_>>>()?;
                draft.store(to, &code(&main)?, &headers)?.file
            }
            _ => {
                let texts = self.store_folder(draft, &folder, &files, to)?;
                draft.supply_testlib(to, &texts.iter().collect::<Vec<_>>())?;
                to.to_owned()
            }
        };
        Ok(ProgramKeys { file, protocol: Protocol::Kattis, args: Vec::new() })
    }
}

/// What a judge would take for a program: not a document, data, or what was built from a source here.
fn programs_in(folder: &Tree) -> Vec<String> {
    let is_code = |file: &str| {
        let is_data = ["txt", "in", "ans", "out", "json", "yaml"].contains(&split(file).1);
        !is_header(file) && !is_inert(file) && !is_data
    };
    let mut names = folder.children();
    names.retain(|name| {
        let has_code = folder.has(name) || folder.folder(name).files().any(is_code);
        has_code && is_code(name) && !is_script(name)
    });
    let sources: Vec<_> = names.iter().filter(|name| !may_be_built(name)).cloned().collect();
    names.retain(|name| {
        let has_a_source = sources.iter().any(|source| split(source).0 == split(name).0);
        !(folder.has(name) && may_be_built(name) && has_a_source)
    });
    names
}

/// A setting is a list for every validator, a list for each by name, or `{name, flags}`.
fn arguments_for(setting: &Value, name: &str, stem: &str) -> Vec<String> {
    if !setting.is_object() {
        return words(setting);
    }
    let is_meant = setting.get("name").is_none_or(|meant| meant == name || meant == stem);
    let flags = setting.get("flags").filter(|_| is_meant);
    flags.or(setting.get(name)).or(setting.get(stem)).map(words).unwrap_or_default()
}

fn token_rules(flags: &[String]) -> Result<TokenRules> {
    let mut rules = TokenRules { ignore_case: true, ..TokenRules::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let number = flags.next().and_then(|number| number.parse::<f64>().ok());
            let number = number.filter(|number| (0.0..f64::INFINITY).contains(number));
            number.map(Some).ok_or(format!("`{flag}` needs a number after it, such as 1e-6"))
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.exact_spacing = true,
            "float_absolute_tolerance" => rules.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => rules.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                rules.absolute_tolerance = tolerance()?;
                rules.relative_tolerance = rules.absolute_tolerance;
            }
            _ => {
                let cure = "remove it, or add the validator that reads it";
                return Err(
                    format!("the default output validator has no flag `{flag}`; {cure}").into()
                );
            }
        }
    }
    Ok(rules)
}
