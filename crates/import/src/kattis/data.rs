//! The tests under `data/`, and their settings.

use std::collections::HashMap;

use rookery_course::STAND_INS;
use rookery_files::base;
use serde_json::Value;

use super::package::Package;
use crate::draft::Draft;
use crate::fault::{Fault, Result, inexpressible};
use crate::file_names::{is_archive, is_script, plain_name};
use crate::test_data::Data;
use crate::tree::Tree;
use crate::values::{bare_or, entries, items, words};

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
    /// The file of a folder's own settings.
    pub(super) fn file_of(&self, folder: &str) -> Option<String> {
        GROUP_FILES.iter().map(|file| format!("{folder}{file}")).find(|it| self.data.has(it))
    }

    /// A folder's own settings; null if it has none.
    pub(super) fn own(&self, folder: &str) -> &Value {
        self.file_of(folder).and_then(|file| self.settings.get(&file)).unwrap_or(&Value::Null)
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

    /// The names of the tests at any depth.
    pub(super) fn under(&self, folder: &str) -> Vec<String> {
        self.tests.iter().map(|it| &it.name).filter(|it| it.starts_with(folder)).cloned().collect()
    }

    /// The tests and the folders of tests that lie directly in `folder`, in order.
    pub(super) fn children(&self, folder: &str) -> Vec<&str> {
        let child = |name: &'_ str| {
            name[folder.len()..].find('/').map_or(name.len(), |at| folder.len() + at + 1)
        };
        let under = self.tests.iter().map(|test| &test.name).filter(|it| it.starts_with(folder));
        let mut names: Vec<_> = under.map(|name| &name[..child(name)]).collect();
        names.dedup();
        names
    }

    pub(super) fn for_input(&self, test: &Test) -> &Value {
        self.inherited(&test.name, &["input_validator_args", "input_validator_flags"])
    }

    /// Keeps what students are to see of the samples. A `.out` is shown in place of the answer.
    fn add_stand_ins(&self, draft: &mut Draft) -> Result {
        for (from, to) in
            STAND_INS.map(|it| (it, it)).into_iter().chain([(".out", ".ans.statement")])
        {
            for file in self.data.files().filter(|file| file.starts_with("sample/")) {
                let Some(name) = file.strip_suffix(from) else { continue };
                if from != to && self.data.has(&format!("{name}{to}")) {
                    continue;
                }
                // Two samples with one input are stored as one, and may differ in these.
                let stored =
                    self.tests.iter().find(|it| it.name == name).map(|it| it.stored.clone());
                let own = name.split('/').map(plain_name).collect::<Vec<_>>().join("/");
                let mut targets =
                    stored.into_iter().chain([own]).map(|it| format!("tests/{it}{to}"));
                if let Some(target) = targets.find(|it| !draft.has(it)) {
                    draft.copy(&self.data, file, &target)?;
                }
            }
        }
        Ok(())
    }

    /// Places a fault at a folder's settings.
    pub(super) fn error(&self, folder: &str, fault: impl Into<Fault>) -> Fault {
        self.data.error(self.file_of(folder).as_deref().unwrap_or(folder), fault)
    }

    pub(super) fn inexpressible<T>(&self, folder: &str, what: &str) -> Result<T> {
        Err(self.error(folder, inexpressible(what)))
    }
}

pub(super) fn group_name(folder: &str) -> String {
    match folder.strip_prefix("secret/").unwrap_or(folder).trim_end_matches('/') {
        "" => "secret".to_owned(),
        name => name.replace('/', "-"),
    }
}

fn is_judged(file: &str) -> bool {
    file.starts_with("sample/") || file.starts_with("secret/")
}

impl Package<'_> {
    pub(super) fn tests(&self, draft: &mut Draft) -> Result<TestTree> {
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
            }
        }

        let judged = data.files().filter(|file| is_judged(file));
        let mut names: Vec<_> = judged.filter_map(|file| file.strip_suffix(".in")).collect();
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
                false => Err(data.error(&input, format!("this test has no answer; add {answer}")))?,
            };
            let stored = draft.tests.add(name, Data::Exact(data.take(&input)?), answer)?;
            if name.starts_with("secret/") && tree.inherited(name, &["full_feedback"]) == true {
                draft.note("`full_feedback` is not kept: students see the samples only");
            }
            tree.tests.push(Test { name: name.to_owned(), stored });
        }
        tree.add_stand_ins(draft)?;
        self.refuse_ungenerated(tree.under("secret/").len())?;
        Ok(tree)
    }

    /// Many packages keep only a script, or BAPCtools' list, in place of their secret tests.
    fn refuse_ungenerated(&self, present: usize) -> Result {
        let listed =
            self.tree.yaml(GENERATORS).map_or(0, |list| count_tests(&list["data"]["secret"]));
        let makes_tests = |file: &&str| {
            file.starts_with("generators/")
                || (file.starts_with("data/")
                    && [".sh", ".py", ".bash"].iter().any(|it| file.ends_with(it)))
        };
        let script = self.tree.files().find(makes_tests).filter(|_| present == 0);
        let why = "secret tests are still to be generated; do that first, as with `bt generate`";
        let recipe = Some(GENERATORS).filter(|_| listed > present).or(script);
        recipe.map_or(Ok(()), |file| Err(self.tree.error(file, why)))
    }

    /// The arguments of the output validator, of which a problem has one set.
    pub(super) fn output_arguments(
        &self,
        tree: &TestTree,
        draft: &mut Draft,
    ) -> Result<Vec<String>> {
        let arguments = |test: &Test| {
            let keys = ["output_validator_args", "output_validator_flags"];
            words(bare_or(tree.inherited(&test.name, &keys), "flags"))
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
    items(data).iter().chain([data]).flat_map(entries).map(|(_, it)| count_tests(it)).sum()
}
