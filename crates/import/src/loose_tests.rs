//! A folder or a zip of inputs for `add-test`, with or without their answers.

use std::path::{Path, PathBuf};

use rookery_course::Problem;
use rookery_files::{Error, base};

use crate::fault::Result;
use crate::plain::pairs::{AnyCase, as_input};
use crate::tree::Tree;
use crate::unpack;

const ANSWER_WORDS: [&str; 7] = ["out", "output", "ans", "answer", "expected", "result", "sol"];

/// The tests of a folder or a zip. The files of a zip last as long as this does.
pub struct LooseTests {
    /// In natural order.
    pub tests: Vec<LooseTest>,
    /// The names of the files that are neither an input nor an input's answer.
    pub left_out: Vec<String>,
    _unpacked: Tree,
}

/// An input and perhaps its answer: each by its name, and by where it is on disk.
#[derive(Clone, Debug)]
pub struct LooseTest {
    pub input: (String, PathBuf),
    pub answer: Option<(String, PathBuf)>,
}

/// Pairs the files by their names, as import does. Where none is named like an input, each
/// plain text file is one. A zip is unpacked under `scratch`.
pub fn loose_tests(
    problem: &Problem,
    path: &Path,
    scratch: &Path,
) -> std::result::Result<LooseTests, Error> {
    let tree = unpack::open(path, scratch, &problem.decoder);
    tree.and_then(|tree| pair_up(&tree, path)).map_err(|fault| fault.at(path))
}

fn pair_up(tree: &Tree, path: &Path) -> Result<LooseTests> {
    tree.refuse_lost(|_| true)?;
    let mut names: Vec<_> = tree.files().collect();
    alphanumeric_sort::sort_str_slice(&mut names);
    let files = AnyCase::of(names.iter().copied());
    // A zip often wraps `in/` and `out/` in a folder of its own.
    let top = tree.unwrapped().full_name("");
    let paired = names.iter().filter_map(|&name| {
        let (_, answers) = as_input(name.strip_prefix(&top)?)?;
        Some((name, files.first(answers.iter().map(|answer| format!("{top}{answer}")))))
    });
    let mut pairs: Vec<_> = paired.collect();
    if pairs.is_empty() {
        for &name in names.iter().filter(|name| is_plain_text(name)) {
            if has_a_word(name, &ANSWER_WORDS) {
                let why = "this looks like an answer, but to which input is unclear; name each \
                           input NAME.in, and its answer NAME.ans";
                return Err(tree.error(name, why));
            }
            let stem = name.to_ascii_lowercase();
            let answers =
                ["ans", "out"].map(|end| format!("{}.{end}", stem.trim_end_matches(".txt")));
            pairs.push((name, files.first(answers)));
        }
    }
    if pairs.is_empty() {
        return Err("there is no input here; name each NAME.in, and its answer NAME.ans".into());
    }
    let shown = |name: &str| path.join(name).display().to_string();
    let file = |name: &str| tree.take(name).map(|file| (shown(name), file.to_owned()));
    let mut tests = Vec::new();
    for (input, answer) in pairs {
        tests.push(LooseTest { input: file(input)?, answer: answer.map(file).transpose()? });
        names.retain(|&name| name != input && Some(name) != answer);
    }
    let left_out = names.into_iter().map(shown).collect();
    Ok(LooseTests { tests, left_out, _unpacked: tree.clone() })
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
