//! The tests under `data/`, and the arguments that they give the validators.

use std::collections::HashMap;

use serde_json::Value;

use super::Package;
use crate::Error;
use crate::import::draft::Draft;
use crate::import::test_data::Data;
use crate::import::tree::words;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// A package may give arguments test by test; a problem here has one set.
#[derive(Default)]
pub(super) struct Arguments {
    pub(super) output: Vec<String>,
    /// Each different setting that some test has.
    pub(super) input: Vec<Value>,
}

impl Package<'_> {
    pub(super) fn tests(&self, draft: &mut Draft) -> Result<Arguments, Error> {
        let data = self.tree.folder("data");
        let is_judged = |file: &&str| file.starts_with("sample/") || file.starts_with("secret/");
        if let Some(file) = data.files().filter(is_judged).find(|file| file.contains(".files/")) {
            let message = "this test hands files to the program; only standard input can be given";
            return Err(data.error(file, message));
        }
        let mut settings = HashMap::new();
        for file in data.files().filter(|file| is_judged(file) || GROUP_FILES.contains(file)) {
            if file.ends_with(".yaml") {
                settings.insert(file, data.parse_yaml(file, &self.text(&data, file)?)?);
            }
        }

        let mut arguments = Arguments::default();
        let mut previous: Option<&str> = None;
        for name in data.files().filter(is_judged).filter_map(|file| file.strip_suffix(".in")) {
            let (input, answer) = (format!("{name}.in"), format!("{name}.ans"));
            let setting = |keys: &[&str]| inherited(&settings, name, keys);
            if !words(setting(&["args"])).is_empty() {
                let message =
                    "this test passes `args` to the program; only standard input can be given";
                return Err(data.error(&input, message));
            }
            if !data.has(&answer) {
                return Err(data.error(&input, format!("this test has no answer; add {answer}")));
            }
            draft.tests.add(
                name,
                Data::Exact(data.take(&input)?),
                Data::Exact(data.take(&answer)?),
            )?;

            let for_input = setting(&["input_validator_args", "input_validator_flags"]);
            if !arguments.input.contains(for_input) {
                arguments.input.push(for_input.clone());
            }
            let for_output = setting(&["output_validator_args", "output_validator_flags"]);
            let for_output = words(for_output.get("flags").unwrap_or(for_output));
            match previous.filter(|_| for_output != arguments.output) {
                Some(other) if other.starts_with("sample/") => {
                    draft.note("the samples' output is judged by the arguments of the other tests");
                }
                Some(other) => {
                    let message = format!(
                        "this test and {other} give the output validator different arguments, \
                         and a problem has one set; make them the same"
                    );
                    return Err(data.error(&input, message));
                }
                None => {}
            }
            (arguments.output, previous) = (for_output, Some(name));
            if name.starts_with("secret/") && setting(&["full_feedback"]) == true {
                draft.note("`full_feedback` is not kept: students see the samples only");
            }
        }
        arguments.output.splice(..0, words(&self.problem["validator_flags"]));
        Ok(arguments)
    }
}

/// The value of one of `keys` in the test's own file, or else in that of the nearest folder.
fn inherited<'a>(settings: &'a HashMap<&str, Value>, test: &str, keys: &[&str]) -> &'a Value {
    let folders = test.rmatch_indices('/').map(|(at, _)| &test[..=at]).chain([""]);
    let groups = folders.flat_map(|folder| GROUP_FILES.map(|file| format!("{folder}{file}")));
    let files = std::iter::once(format!("{test}.yaml")).chain(groups);
    let mut found = files.filter_map(|file| settings.get(file.as_str()));
    found.find_map(|file| keys.iter().find_map(|key| file.get(key))).unwrap_or(&Value::Null)
}
