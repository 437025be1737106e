//! Pairing inputs with answers by their names.

use std::collections::{BTreeSet, HashMap};

use rookery_results::TestName;

use crate::draft::Draft;
use crate::fault::Result;
use crate::test_data::Data;
use crate::tree::Tree;

/// The cure for settings that are not read.
pub(super) const BARE: &str = "remove this file to import the bare tests, and set those by hand";

/// Files that are found whatever the case of their names.
pub(crate) struct AnyCase<'a>(HashMap<String, &'a str>);

impl<'a> AnyCase<'a> {
    pub(crate) fn of(files: impl Iterator<Item = &'a str>) -> Self {
        Self(files.map(|file| (file.to_ascii_lowercase(), file)).collect())
    }

    pub(crate) fn first(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Option<&'a str> {
        names.into_iter().find_map(|name| self.0.get(&name.as_ref().to_ascii_lowercase())).copied()
    }
}

/// A test as a folder of data has it.
pub(super) struct Pair {
    pub(super) name: TestName,
    pub(super) input: String,
    pub(super) answer: Option<String>,
}

impl Pair {
    /// Gives the name under which it is stored.
    pub(super) fn store(&self, data: &Tree, draft: &mut Draft) -> Result<String> {
        let file = |name| data.take(name).map(Data::Saved);
        let input = if self.input.is_empty() { Data::Text("") } else { file(&self.input)? };
        let answer = self.answer.as_deref().map_or(Ok(Data::Text("")), file)?;
        draft.tests.add(self.name.as_str(), input, answer)
    }
}

/// The tests that show by their names, in order.
pub(super) fn find(data: &Tree, draft: &mut Draft) -> Result<Vec<Pair>> {
    let (files, mut pairs) = (AnyCase::of(data.files()), Vec::new());
    for input in data.files() {
        let Some((name, answers)) = as_input(input) else { continue };
        let answer = files.first(&answers).map(str::to_owned);
        // A checker or an interactor may need no answer.
        if answer.is_none() && !draft.has_a_judge() {
            let message = format!("this test has no answer; add {}, or remove it", answers[0]);
            return Err(data.error(input, message));
        }
        pairs.push(Pair { name: place(&name), input: input.to_owned(), answer });
    }
    let secret = pairs.iter().filter(|pair| !pair.name.is_sample());
    let folders: BTreeSet<&str> = secret.map(|pair| pair.name.group()).collect();
    if folders.len() > 1 {
        draft.note(format!(
            "the tests of {} folders are taken as one problem's; \
             if they are several problems, import each folder",
            folders.len()
        ));
    }
    pairs.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(pairs)
}

/// If `file` is named like an input: the test's name, and its answer's possible names in lower case.
pub(crate) fn as_input(file: &str) -> Option<(String, Vec<String>)> {
    let lower = file.to_ascii_lowercase();
    let (stem, extension) = lower.rsplit_once('.')?;
    let (stem, number) = match extension.strip_prefix("in") {
        Some(number) if number.bytes().all(|byte| byte.is_ascii_digit()) => (stem, number),
        _ if extension == "txt" => (stem.strip_suffix(".in").unwrap_or(stem), ""),
        _ => return None,
    };
    // `input1.txt` goes with `output1.txt`, and `in/1.txt` with `out/1.txt`.
    let mut others = vec![stem.replace("input", "output"), stem.replace("input", "answer")];
    others.extend(stem.strip_prefix("in/").map(|rest| format!("out/{rest}")));
    others.retain(|other| other != stem);
    let is_bare_text = lower == format!("{stem}.txt");
    let mut answers: Vec<String> = others.iter().map(|other| format!("{other}.txt")).collect();
    if is_bare_text && answers.is_empty() {
        return None;
    }
    let endings = ["out", "ans", "out.txt", "ans.txt", "ou"];
    let stems = std::iter::once(stem).chain(others.iter().map(String::as_str));
    let usual = stems.flat_map(|stem| endings.map(|ending| format!("{stem}.{ending}{number}")));
    let at = if is_bare_text { answers.len() } else { 0 };
    answers.splice(at..at, usual.collect::<Vec<_>>());

    let name = format!("{}{number}", &file[..stem.len()]);
    let name =
        ["input/", "in/"].iter().find_map(|folder| name.strip_prefix(folder)).unwrap_or(&name);
    let bare = name.strip_prefix("input").filter(|rest| !rest.is_empty());
    Some((bare.unwrap_or(name).to_owned(), answers))
}

/// The name under `tests/` for a test that the package calls `name`.
pub(crate) fn place(name: &str) -> TestName {
    let (folder, rest) = name.split_once('/').unwrap_or(("", name));
    let says_sample =
        |name: &str| ["sample", "example"].iter().any(|word| name.to_lowercase().starts_with(word));
    TestName::new(match folder {
        "secret" => name.to_owned(),
        _ if says_sample(name) => format!("sample/{rest}"),
        _ => format!("secret/{name}"),
    })
}
