//! The tests under `data/`, and their settings.

use std::collections::HashMap;

use rookery_files::{Error, base};
use serde_json::Value;

use super::Package;
use super::validators::is_script;
use crate::draft::Draft;
use crate::test_data::Data;
use crate::tree::Tree;
use crate::unpack::is_archive;
use crate::values::{items, words};

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const GENERATORS: &str = "generators/generators.yaml";

/// What `data/` holds. A folder's name is its path from there, with a `/` at the end.
pub(super) struct TestTree {
    pub(super) data: Tree,
    /// Each YAML file.
    settings: HashMap<String, Value>,
    /// In the order in which Kattis runs them.
    pub(super) tests: Vec<Test>,
}

pub(super) struct Test {
    pub(super) name: String,
    pub(super) stored: String,
}

impl TestTree {
    /// A folder's own settings; null if it has none.
    pub(super) fn own(&self, folder: &str) -> &Value {
        GROUP_FILES
            .iter()
            .find_map(|file| self.settings.get(&format!("{folder}{file}")))
            .unwrap_or(&Value::Null)
    }

    pub(super) fn has_own(&self, folder: &str) -> bool {
        GROUP_FILES.iter().any(|file| self.data.has(&format!("{folder}{file}")))
    }

    /// The value of one of `keys` for a test or a folder: its own, or else the nearest folder's.
    pub(super) fn inherited(&self, name: &str, keys: &[&str]) -> &Value {
        let folders = name.rmatch_indices('/').map(|(at, _)| &name[..=at]).chain([""]);
        let own = self.settings.get(&format!("{name}.yaml"));
        let mut files = own.into_iter().chain(folders.map(|folder| self.own(folder)));
        files.find_map(|file| keys.iter().find_map(|key| file.get(key))).unwrap_or(&Value::Null)
    }

    /// Whether any file has one of these keys.
    pub(super) fn mentions(&self, keys: &[&str]) -> bool {
        self.settings.values().any(|file| keys.iter().any(|key| file.get(key).is_some()))
    }

    pub(super) fn under(&self, folder: &str) -> Vec<&Test> {
        self.tests.iter().filter(|test| test.name.starts_with(folder)).collect()
    }

    /// The tests and the folders of tests that lie directly in `folder`, in order.
    pub(super) fn children(&self, folder: &str) -> Vec<&str> {
        let child = |name: &'_ str| {
            name[folder.len()..].find('/').map_or(name.len(), |at| folder.len() + at + 1)
        };
        let mut names: Vec<_> =
            self.under(folder).iter().map(|it| &it.name[..child(&it.name)]).collect();
        names.dedup();
        names
    }

    pub(super) fn for_input(&self, test: &Test) -> &Value {
        self.inherited(&test.name, &["input_validator_args", "input_validator_flags"])
    }

    /// An error about a folder's settings.
    pub(super) fn error(&self, folder: &str, message: impl Into<String>) -> Error {
        let file = GROUP_FILES
            .map(|file| format!("{folder}{file}"))
            .into_iter()
            .find(|it| self.data.has(it));
        self.data.error(file.as_deref().unwrap_or(folder), message)
    }
}

fn is_judged(file: &str) -> bool {
    file.starts_with("sample/") || file.starts_with("secret/")
}

impl Package<'_> {
    pub(super) fn tests(&self, draft: &mut Draft) -> Result<TestTree, Error> {
        let data = self.tree.folder("data");
        let is_remark = |file: &str| {
            [".desc", ".hint", ".png", ".jpg", ".svg"].iter().any(|it| file.ends_with(it))
                || is_script(base(file))
        };
        if let Some(file) = data.files().find(|file| is_archive(file)) {
            return Err(data.error(file, "this may hold tests, which Kattis takes only as plain files; unpack it, or remove it"));
        }
        data.refuse_lost(|file| {
            (is_judged(&format!("{file}/")) || file.ends_with(".yaml")) && !is_remark(file)
        })?;
        let mut tree = TestTree { data: data.clone(), settings: HashMap::new(), tests: Vec::new() };
        for file in data.files().filter(|file| is_judged(file) || GROUP_FILES.contains(file)) {
            if file.contains(".files/") {
                let message =
                    "this test hands files to the program; only standard input can be given";
                return Err(data.error(file, message));
            } else if file.ends_with(".yaml") {
                tree.settings
                    .insert(file.to_owned(), data.parse_yaml(file, &self.text(&data, file)?)?);
            } else if let Some(name) =
                file.strip_suffix(".ans").filter(|it| it.starts_with("secret/"))
            {
                data.take(&format!("{name}.in"))?;
            } else if file.starts_with("sample/") && file.ends_with(".interaction") {
                draft.copy(&data, file, &format!("attachments/{file}"))?;
            }
        }

        let mut names: Vec<_> = data
            .files()
            .filter(|it| is_judged(it))
            .filter_map(|it| it.strip_suffix(".in"))
            .collect();
        names.sort_by_key(|name| name.split('/').collect::<Vec<_>>());
        for name in names {
            let (input, answer) = (format!("{name}.in"), format!("{name}.ans"));
            if !words(tree.inherited(name, &["args"])).is_empty() {
                let message =
                    "this test passes `args` to the program; only standard input can be given";
                return Err(data.error(&input, message));
            }
            let answer = match data.has(&answer) {
                true => Data::Exact(data.take(&answer)?),
                false if self.is("interactive") => Data::Text(""),
                false => {
                    return Err(
                        data.error(&input, format!("this test has no answer; add {answer}"))
                    );
                }
            };
            let stored = draft.tests.add(name, Data::Exact(data.take(&input)?), answer)?;
            if name.starts_with("secret/") && tree.inherited(name, &["full_feedback"]) == true {
                draft.note("`full_feedback` is not kept: students see the samples only");
            }
            tree.tests.push(Test { name: name.to_owned(), stored });
        }
        self.refuse_ungenerated(tree.under("secret/").len())?;
        Ok(tree)
    }

    /// Many packages keep only a script, or BAPCtools' list, in place of their secret tests.
    fn refuse_ungenerated(&self, present: usize) -> Result<(), Error> {
        let listed =
            self.tree.yaml(GENERATORS).map_or(0, |list| count_tests(&list["data"]["secret"]));
        let makes_tests = |file: &&str| {
            file.starts_with("generators/")
                || (file.starts_with("data/")
                    && [".sh", ".py", ".bash"].iter().any(|it| file.ends_with(it)))
        };
        let script = self.tree.files().find(makes_tests).filter(|_| present == 0);
        match Some(GENERATORS).filter(|_| listed > present).or(script) {
            Some(file) => Err(self.tree.error(
                file,
                "secret tests are still to be generated; do that first, as with `bt generate`",
            )),
            None => Ok(()),
        }
    }

    /// The arguments of the output validator, of which a problem has one set.
    pub(super) fn output_arguments(
        &self,
        tree: &TestTree,
        draft: &mut Draft,
    ) -> Result<Vec<String>, Error> {
        let arguments = |test: &Test| {
            let setting =
                tree.inherited(&test.name, &["output_validator_args", "output_validator_flags"]);
            words(setting.get("flags").unwrap_or(setting))
        };
        let Some(last) = tree.tests.last() else { return Ok(Vec::new()) };
        match tree.tests.iter().rfind(|test| arguments(test) != arguments(last)) {
            Some(other) if other.name.starts_with("sample/") && self.is("scoring") => {
                draft.note("the samples' output is judged by the arguments of the other tests");
            }
            Some(other) => {
                let message = format!(
                    "this test and {} give the output validator different arguments, and a problem \
                     has one set; make them the same",
                    other.name
                );
                return Err(tree.data.error(&format!("{}.in", last.name), message));
            }
            None => {}
        }
        Ok([words(&self.problem["validator_flags"]), arguments(last)].concat())
    }
}

/// At least how many tests an entry of `generators.yaml` makes.
fn count_tests(entry: &Value) -> usize {
    let Some(data) = entry.get("data") else {
        let is_test = entry.is_string()
            || ["generate", "copy", "in"].iter().any(|key| entry.get(key).is_some());
        return usize::from(is_test);
    };
    let lists = items(data).iter().chain([data]).filter_map(Value::as_object);
    lists.flat_map(|list| list.values()).map(count_tests).sum()
}
