//! The files among test data that nothing has read, and that could change a mark.
//!
//! Bare data has no list of its tests, so only names tell what belongs to one. A test imported
//! without its arguments, its exit status or the file that it opens would fail right programs.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;

use rookery_files::base;

use super::pairs::Pair;
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::{is_header, is_inert, may_be_built, split};
use crate::tree::Tree;

/// How much of an input is searched for the name of a file.
const HEAD: u64 = 4 << 10;

pub(super) fn is_answer(file: &str) -> bool {
    ["a", "ans", "out", "ok", "sol"].contains(&split(file).1)
}

/// An answer and a namesake, both unread, are a test whose names were not understood.
pub(super) fn refuse_tests(data: &Tree) -> Result {
    let unread: Vec<_> = data.unread().collect();
    let others: HashSet<_> =
        unread.iter().filter(|it| !is_answer(it)).map(|it| split(it)).collect();
    let endings = ["", "dat", "data", "txt", "i", "inp", "input"];
    let has_an_input = |file| endings.iter().any(|it| others.contains(&(split(file).0, *it)));
    let why = "this answer's input is not named like one; name the two NAME.in and NAME.ans";
    let found = unread.iter().find(|file| is_answer(file) && has_an_input(file));
    found.map_or(Ok(()), |file| Err(data.error(file, why)))
}

/// Refuses an unread file that is a part of a test.
pub(super) fn refuse_parts(data: &Tree, tests: &[Pair], draft: &Draft) -> Result {
    refuse_tests(data)?;
    let (answers, others): (Vec<_>, Vec<_>) =
        data.unread().filter(|file| !is_inert(file)).partition(|file| is_answer(file));
    let is_data = |file: &&str| {
        draft.buildable_name(base(file)).is_none() && !is_header(file) && !may_be_built(file)
    };
    let (plain, programs): (Vec<_>, Vec<_>) = others.into_iter().partition(is_data);
    let inputs: Vec<_> = tests.iter().map(|test| test.input.as_str()).collect();
    let found = namesake(&[&inputs[..], &answers].concat(), &plain)
        .or_else(|| series(&inputs, &plain, numbers))
        .or_else(|| series(&inputs, &programs, |file| split(file).0))
        .or_else(|| series(&inputs, &programs, folder))
        .or_else(|| mentioned(data, &inputs, &plain));
    let why = "this seems to be a part of a test, and only inputs and answers are imported; remove \
               such files if they change no mark, or else set the problem by hand";
    found.map_or(Ok(()), |file| Err(data.error(file, why)))
}

/// A file such as `3.rc` or `3.files/words.txt`, which has the stem of just one test.
fn namesake<'f>(tests: &[&str], files: &[&'f str]) -> Option<&'f str> {
    let mut stems: HashMap<&str, HashSet<Vec<&str>>> = HashMap::new();
    for test in tests {
        stems.entry(split(test).0).or_default().insert(numbers(test));
    }
    let is_a_tests = |stem: &str| stems.get(stem).is_some_and(|tests| tests.len() == 1);
    let has_its_stem =
        |file: &&str| file.match_indices(['.', '/']).any(|(at, _)| is_a_tests(&file[..at]));
    files.iter().copied().find(has_its_stem)
}

/// A file such as `args3.txt`, of which several tests have one each: it has the same `label`.
fn series<'f, L: Eq + std::hash::Hash>(
    tests: &[&'f str],
    files: &[&'f str],
    label: impl Fn(&'f str) -> L,
) -> Option<&'f str> {
    let mut counts: HashMap<L, usize> = HashMap::new();
    tests.iter().for_each(|test| *counts.entry(label(test)).or_default() += 1);
    let mut kinds: HashMap<String, HashSet<L>> = HashMap::new();
    files.iter().copied().filter(|file| counts.get(&label(file)) == Some(&1)).find(|file| {
        let labels = kinds.entry(file.replace(|c: char| c.is_ascii_digit(), "")).or_default();
        labels.insert(label(file));
        labels.len() > 1
    })
}

/// A file that an input names, for the program to open.
fn mentioned<'f>(data: &Tree, inputs: &[&str], files: &[&'f str]) -> Option<&'f str> {
    let by_name: HashMap<_, _> = files.iter().map(|&file| (base(file), file)).collect();
    inputs.iter().filter(|_| !files.is_empty()).find_map(|input| {
        let mut head = Vec::new();
        File::open(data.peek(input)?).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
        let head = String::from_utf8_lossy(&head);
        head.split_whitespace().find_map(|word| by_name.get(base(word)).copied())
    })
}

fn numbers(file: &str) -> Vec<&str> {
    file.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect()
}

fn folder(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(folder, _)| folder)
}
