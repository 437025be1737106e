//! A folder or a zip of inputs for `add-test`, with or without their answers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rookery_course::Problem;
use rookery_files::{Error, base};
use tempfile::TempDir;

use super::plain::pairs::as_input;
use super::unpack;

const ANSWER_WORDS: [&str; 7] = ["out", "output", "ans", "answer", "expected", "result", "sol"];

/// The tests of a folder or a zip. The files of a zip last as long as this does.
#[derive(Debug)]
pub struct LooseTests {
    /// In natural order.
    pub tests: Vec<LooseTest>,
    /// The names of the files that are neither an input nor an input's answer.
    pub left_out: Vec<String>,
    _unpacked: Option<TempDir>,
}

/// An input and perhaps its answer: each by its name, and by where it is on disk.
#[derive(Clone, Debug)]
pub struct LooseTest {
    /// The input.
    pub input: (String, PathBuf),
    /// The answer.
    pub answer: Option<(String, PathBuf)>,
}

/// Pairs the files by their names, as import does. Where none is named like an input, each
/// plain text file is one. A zip is unpacked under `scratch`.
pub fn loose_tests(problem: &Problem, path: &Path, scratch: &Path) -> Result<LooseTests, Error> {
    let (tree, _unpacked) = unpack::open(path, scratch, &problem.decoder)?;
    tree.refuse_lost(|_| true)?;
    let mut names: Vec<_> = tree.files().collect();
    alphanumeric_sort::sort_str_slice(&mut names);
    let by_lower_case: HashMap<_, _> =
        names.iter().map(|&it| (it.to_ascii_lowercase(), it)).collect();
    // A zip often wraps `in/` and `out/` in a folder of its own.
    let top = tree.unwrapped().full_name("");
    let paired = names.iter().filter_map(|&name| {
        let (_, answers) = as_input(name.strip_prefix(&top)?)?;
        Some((
            name,
            answers
                .iter()
                .find_map(|it| by_lower_case.get(&(top.to_ascii_lowercase() + it)))
                .copied(),
        ))
    });
    let mut pairs: Vec<_> = paired.collect();
    if pairs.is_empty() {
        let answer = |name: &str| {
            let stem = name.to_ascii_lowercase();
            let stem = stem.trim_end_matches(".txt");
            ["ans", "out"]
                .iter()
                .find_map(|end| by_lower_case.get(&format!("{stem}.{end}")).copied())
        };
        pairs.extend(
            names.iter().filter(|name| is_plain_text(name)).map(|&name| (name, answer(name))),
        );
        if let Some((name, _)) = pairs.iter().find(|(name, _)| has_a_word(name, &ANSWER_WORDS)) {
            let message = "this looks like an answer, but to which input is unclear; name each \
                               input NAME.in, and its answer NAME.ans";
            return Err(tree.error(name, message));
        }
    }
    if pairs.is_empty() {
        return Err(Error::new(
            path,
            "there is no input here; name each NAME.in, and its answer NAME.ans",
        ));
    }
    let shown = |name: &str| path.join(name).display().to_string();
    let file = |name: &str| Ok::<_, Error>((shown(name), tree.take(name)?.to_owned()));
    let tests = pairs.iter().map(|&(input, answer)| {
        Ok(LooseTest { input: file(input)?, answer: answer.map(file).transpose()? })
    });
    let tests = tests.collect::<Result<_, Error>>()?;
    names
        .retain(|&name| pairs.iter().all(|&(input, answer)| name != input && Some(name) != answer));
    Ok(LooseTests { tests, left_out: names.into_iter().map(shown).collect(), _unpacked })
}

/// Not `Makefile`, `LICENSE` or `readme.txt`.
fn is_plain_text(path: &str) -> bool {
    let name = base(path);
    let is_text = match name.rsplit_once('.') {
        Some((_, extension)) => extension.eq_ignore_ascii_case("txt"),
        None => !name.starts_with(char::is_uppercase) && name != "makefile",
    };
    is_text && !has_a_word(name, &["readme"])
}

fn has_a_word(path: &str, words: &[&str]) -> bool {
    path.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
}
