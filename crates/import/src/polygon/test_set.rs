//! A Polygon package's tests, of which most are made at import.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use rookery_course::{NamedProgram, Protocol};
use rookery_files::{Error, base, hash_of_words};
use roxmltree::Node;

use super::Package;
use crate::draft::Draft;
use crate::file_names::split;
use crate::orders::Order;
use crate::programs::unusable;
use crate::test_data::Data;
use crate::values::positive;
use crate::xml::{all, value};

impl Package<'_> {
    pub(super) fn tests(&self, draft: &mut Draft) -> Result<(), Error> {
        let sets = self.find("judging/testset");
        let set = sets.iter().find(|set| set.attribute("name") == Some("tests")).or(sets.first());
        let set = *set.ok_or_else(|| {
            self.refuse(self.root, "there is no <testset>; download the package again")
        })?;
        let own = self.recipes(set);
        if let Some(other) =
            sets.iter().find(|it| **it != set && !self.recipes(**it).is_subset(&own))
        {
            let message = "this testset has tests that the main one lacks, and a problem has one set; join them in Polygon, as groups";
            return Err(self.refuse(*other, message));
        }
        if let Some(millis) = positive(&value(set, "time-limit")) {
            draft.set_time_limit(millis);
        }
        if let Some(bytes) = positive(&value(set, "memory-limit")) {
            draft.set_memory_limit(bytes / 1024.0);
        }
        let tests: Vec<_> = all(set, "tests").flat_map(|list| all(list, "test")).collect();
        if value(set, "test-count").trim().parse().is_ok_and(|count: usize| count != tests.len()) {
            return Err(self.refuse(
                set,
                "<test-count> is not the number of tests; download the package again",
            ));
        }
        let bench = draft.workbench()?;
        let is_tidied = self.find("properties/property").iter().any(|it| {
            it.attribute("name") == Some("tests-wellformed")
                && it.attribute("value") == Some("true")
        });
        let (mut inputs, mut answers, mut files) = (Vec::new(), Vec::new(), Vec::new());
        for (test, number) in tests.iter().zip(1..) {
            let [input, answer] = ["input", "answer"]
                .map(|side| numbered(&value(set, &format!("{side}-path-pattern")), number));
            let (name, made) =
                (split(base(&input)).0, |side: &str| bench.path().join(format!("{number}.{side}")));
            let mut order = Order::new(name, made("made"), None);
            let data = match test.attribute("cmd").filter(|_| !self.tree.has(&input)) {
                Some(command) => {
                    order.generator = Some(self.generator(*test, command, draft)?);
                    order.input_file = test.attribute("from-file").map(str::to_owned);
                    inputs.push(order);
                    made("made")
                }
                None => self.tree.take(&input)?.to_owned(),
            };
            let answer = if self.tree.has(&answer) {
                self.tree.take(&answer)?.to_owned()
            } else {
                answers.push(Order::new(name, made("in"), Some(made("ans"))));
                made("ans")
            };
            let folder = match test.attribute("group") {
                _ if test.attribute("sample") == Some("true") => "sample".to_owned(),
                Some(group) => format!("secret/{}", group.replace('/', "-")),
                None => "secret".to_owned(),
            };
            files.push((format!("{folder}/{name}"), [data, made("in"), answer]));
        }
        if !answers.is_empty() && draft.keys.reference.is_none() {
            let message = "the answers must be made, and the main solution is missing or cannot be built here; download a full package";
            return Err(self.refuse(set, message));
        }
        draft.make(&inputs, |why| self.refuse(set, why))?;
        // The reference must get each input as programs will.
        for (_, [from, to, _]) in &files {
            let is_made = from.starts_with(bench.path());
            draft.tests.clean(
                if is_made && is_tidied { Data::Tidied(from) } else { Data::Saved(from) },
                to,
            )?;
        }
        draft.make(&answers, |why| self.refuse(set, why))?;
        let add = |(name, [_, input, answer]): &(String, [PathBuf; 3])| {
            draft.tests.add(name, Data::Exact(input), Data::Saved(answer))
        };
        let stored = files.iter().map(add).collect::<Result<Vec<_>, _>>()?;
        self.points(set, &tests, &stored, draft)
    }

    /// What tells a set's tests apart: each one's command, or else the hash of its input.
    fn recipes(&self, set: Node) -> HashSet<String> {
        let tests = all(set, "tests").flat_map(|list| all(list, "test")).zip(1..);
        let recipe = |(test, number): (Node, usize)| {
            let input = numbered(&value(set, "input-path-pattern"), number);
            let hash = || hash_of_words(File::open(self.tree.peek(&input)?).ok()?).ok();
            test.attribute("cmd")
                .map(str::to_owned)
                .or_else(|| Some(hash()?.to_string()))
                .unwrap_or(input)
        };
        tests.map(recipe).collect()
    }

    fn generator(
        &self,
        test: Node,
        command: &str,
        draft: &mut Draft,
    ) -> Result<NamedProgram, Error> {
        let mut words = shlex::split(command).unwrap_or_default().into_iter();
        let name = words.next().unwrap_or_default();
        let has_name = |node: &Node| {
            all(*node, "source")
                .filter_map(|it| it.attribute("path"))
                .any(|path| split(base(path)).0 == split(&name).0)
        };
        let node = self.find("files/executables/executable").into_iter().find(has_name);
        let code = self.code(node.ok_or_else(|| {
            self.refuse(
                test,
                format!("there is no generator for `{command}`; download a full package"),
            )
        })?)?;
        let known = draft
            .buildable_name(&code.name)
            .map(|name| format!("generators/{name}"))
            .filter(|it| draft.has(it));
        let file = match known {
            Some(file) => file,
            None => {
                let stored = draft.add_own_program(
                    "generators",
                    &code,
                    &self.resources()?,
                    Protocol::Testlib,
                )?;
                stored.map_err(|why| self.refuse(test, unusable("generator", &why)))?.file
            }
        };
        Ok(draft.command(&file, words.collect()))
    }
}

/// Fills in the `%02d` of a pattern.
fn numbered(pattern: &str, number: usize) -> String {
    let parts = pattern
        .trim()
        .split_once('%')
        .and_then(|(start, rest)| Some((start, rest.split_once('d')?)));
    parts.map_or(String::new(), |(start, (width, end))| {
        format!("{start}{number:0width$}{end}", width = width.parse().unwrap_or(0).min(9))
    })
}
