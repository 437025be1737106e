//! A Polygon package's tests, of which most are made at import.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use rookery_course::NamedProgram;
use rookery_files::{base, hash_of_words, temporary_folder};
use roxmltree::Node;

use super::manifest::{code, resources, source};
use super::points;
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::split;
use crate::order::Order;
use crate::test_data::Data;
use crate::values::positive;
use crate::xml::{Xml, all, says, value};

pub(super) fn read(xml: &Xml, draft: &mut Draft) -> Result {
    let sets = xml.all("judging/testset");
    let Some(&set) = sets.iter().find(|set| says(**set, "name", "tests")).or(sets.first()) else {
        return Err(xml.error(xml.root(), "there is no <testset>; download the package again"));
    };
    let own = recipes(xml, set);
    if let Some(&other) = sets.iter().find(|&&it| it != set && !recipes(xml, it).is_subset(&own)) {
        let why = "this testset has tests that the main one lacks, and a problem has one set; join \
                   them in Polygon, as groups";
        return Err(xml.error(other, why));
    }
    draft.set_time_limit(positive(&value(set, "time-limit")));
    draft.set_memory_limit(positive(&value(set, "memory-limit")).map(|bytes| bytes / 1024.0));
    let outcome = store(xml, set, draft).and_then(|stored| points::read(xml, set, &stored, draft));
    outcome.map_err(|fault| xml.error(set, fault))
}

/// Gives the name under which each test is stored.
fn store(xml: &Xml, set: Node, draft: &mut Draft) -> Result<Vec<String>> {
    let (tree, tests) = (xml.tree, all(set, "tests/test"));
    if value(set, "test-count").trim().parse().is_ok_and(|count: usize| count != tests.len()) {
        return Err("<test-count> is not the number of tests; download the package again".into());
    }
    let bench = temporary_folder(draft.staging.into)?;
    let (mut inputs, mut answers, mut files) = (Vec::new(), Vec::new(), Vec::new());
    for (test, number) in tests.into_iter().zip(1..) {
        let [input, answer] = ["input", "answer"].map(|side| path_of(set, side, number));
        let name = split(base(&input)).0;
        let made = |side: &str| bench.path().join(format!("{number}.{side}"));
        let data = match test.attribute("cmd").filter(|_| !tree.has(&input)) {
            Some(command) => {
                let program = generator(xml, command, draft).map_err(|it| xml.error(test, it))?;
                let input_file = test.attribute("from-file").map(str::to_owned);
                let order = Order::new(name, made("made"), None);
                inputs.push(Order { generator: Some(program), input_file, ..order });
                made("made")
            }
            None => tree.take(&input)?.to_owned(),
        };
        let answer = if tree.has(&answer) {
            tree.take(&answer)?.to_owned()
        } else {
            answers.push(Order::new(name, made("in"), Some(made("ans"))));
            made("ans")
        };
        let folder = match test.attribute("group") {
            _ if says(test, "sample", "true") => "sample".to_owned(),
            Some(group) => format!("secret/{}", group.replace('/', "-")),
            None => "secret".to_owned(),
        };
        files.push((format!("{folder}/{name}"), [data, made("in"), answer]));
    }
    if !answers.is_empty() && draft.keys.reference.is_none() {
        let why = "the answers must be made, and the main solution is missing or cannot be built \
                   here; download a full package";
        return Err(why.into());
    }
    draft.make(&inputs)?;
    // The reference must get each input as programs will.
    let asks_for_it = |it| says(it, "name", "tests-wellformed") && says(it, "value", "true");
    let tidies = xml.all("properties/property").into_iter().any(asks_for_it);
    for (_, [from, to, _]) in &files {
        let is_tidied = tidies && from.starts_with(bench.path());
        draft.tests.clean(if is_tidied { Data::Tidied(from) } else { Data::Saved(from) }, to)?;
    }
    draft.make(&answers)?;
    let add = |(name, [_, input, answer]): &(String, [PathBuf; 3])| {
        draft.tests.add(name, Data::Exact(input), Data::Saved(answer))
    };
    files.iter().map(add).collect()
}

/// What tells a set's tests apart: each one's command, or else the hash of its input.
fn recipes(xml: &Xml, set: Node) -> HashSet<String> {
    let recipe = |(test, number): (Node, usize)| {
        let input = path_of(set, "input", number);
        let hash = || hash_of_words(File::open(xml.tree.peek(&input)?).ok()?).ok();
        let command = test.attribute("cmd").map(str::to_owned);
        command.or_else(|| Some(hash()?.to_string())).unwrap_or(input)
    };
    all(set, "tests/test").into_iter().zip(1..).map(recipe).collect()
}

fn generator(xml: &Xml, command: &str, draft: &Draft) -> Result<NamedProgram> {
    let mut words = shlex::split(command).unwrap_or_default().into_iter();
    let name = words.next().unwrap_or_default();
    let has_name =
        |node: &Node| source(*node).is_some_and(|it| split(base(it)).0 == split(&name).0);
    let Some(node) = xml.all("files/executables/executable").into_iter().find(has_name) else {
        return Err(
            format!("there is no generator for `{command}`; download a full package").into()
        );
    };
    let code = code(xml, node)?;
    let file = match draft.stored_in("generators", &code) {
        Some(file) => file,
        None => draft.add_generator(&code, &resources(xml)?)?,
    };
    Ok(draft.command(&file, words.collect()))
}

/// A test's `input` or `answer`, by the set's pattern with its `%02d` filled in.
fn path_of(set: Node, side: &str, number: usize) -> String {
    let pattern = value(set, &format!("{side}-path-pattern"));
    let parts =
        pattern.trim().split_once('%').and_then(|(it, rest)| Some((it, rest.split_once('d')?)));
    parts.map_or(String::new(), |(start, (width, end))| {
        format!("{start}{number:0width$}{end}", width = width.parse().unwrap_or(0).min(9))
    })
}
