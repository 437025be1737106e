//! Free Problem Set XML, which HUSTOJ exports.

use rookery_course::{Expectation, Protocol};
use rookery_files::{Error, base};
use roxmltree::Node;

use super::code::Code;
use super::draft::{Draft, Staging};
use super::file_names::split;
use super::imported::Imported;
use super::plain::weigh_by_names;
use super::programs::{unsupported, unusable};
use super::statement::Sections;
use super::test_data::Data;
use super::tree::Tree;
use super::values::positive;
use super::xml::{self, all, content, filled, value};

const KNOWN: [&str; 20] = [
    "title",
    "time_limit",
    "memory_limit",
    "description",
    "input",
    "output",
    "hint",
    "source",
    "url",
    "img",
    "sample_input",
    "sample_output",
    "test_input",
    "test_output",
    "solution",
    "prepend",
    "append",
    "template",
    "spj",
    "tpj",
];

pub(super) fn is_at(tree: &Tree, name: &str) -> bool {
    ["xml", "fps"].contains(&split(name).1.to_lowercase().as_str())
        && xml::starts_with(tree, name, "<fps")
}

/// A result for each item of the file.
pub(super) fn read(
    tree: &Tree,
    file: &str,
    staging: &Staging,
) -> Result<Vec<Result<Imported, Error>>, Error> {
    let text = tree.text(file)?;
    let (document, skipped) = xml::parse(tree, file, &text)?;
    let items: Vec<Node> = all(document.root_element(), "item").collect();
    if items.is_empty() {
        return Err(tree.error(file, "this file has no <item>; export it again"));
    }
    let convert = |node: &Node| {
        let title = value(*node, "title");
        let refuse = |message: String| {
            let line = skipped + document.text_pos_at(node.range().start).row as usize;
            tree.error_at(file, line, format!("`{}`: {message}", title.trim()))
        };
        let stem = split(base(file)).0;
        let has_title = title.contains(char::is_alphanumeric);
        let mut draft = Draft::new(staging, if has_title { &title } else { stem })?;
        Item { node: *node, refuse: &refuse }.read(&mut draft)?;
        draft.finish(|_| refuse("it has neither tests nor samples; export it with its data".into()))
    };
    Ok(items.iter().map(convert).collect())
}

struct Item<'a> {
    node: Node<'a, 'a>,
    refuse: &'a dyn Fn(String) -> Error,
}

impl Item<'_> {
    fn read(&self, draft: &mut Draft) -> Result<(), Error> {
        if filled(self.node, "interactor").next().is_some() {
            let why =
                "it needs HUSTOJ's own runner; port it to testlib, and set the problem by hand";
            return Err((self.refuse)(unusable("interactor", why)));
        }
        if let Some(millis) = self.limit("time_limit", &[("s", 1000.0), ("ms", 1.0)])? {
            draft.set_time_limit(millis);
        }
        if let Some(kib) = self.limit("memory_limit", &[("mb", 1024.0), ("kb", 1.0)])? {
            draft.set_memory_limit(kib);
        }
        if filled(self.node, "remote_oj").next().is_some() {
            return Err((self.refuse)(unsupported("judged on another site")));
        }
        self.checker(draft)?;
        let tests = [self.tests(draft, "sample", "sample")?, self.tests(draft, "test", "secret")?];
        weigh_by_names(tests.concat(), draft);
        self.solutions(draft)?;
        draft.add_statement("", &self.statement())?;
        for child in self.node.children().filter(Node::is_element) {
            let name = child.tag_name().name();
            if !KNOWN.contains(&name) && !content(child).trim().is_empty() {
                draft.note(format!("left out, having no use here: <{name}>"));
            }
        }
        Ok(())
    }

    /// The first of `units` is the default.
    fn limit(&self, name: &'static str, units: &[(&str, f64)]) -> Result<Option<f64>, Error> {
        let Some(node) = filled(self.node, name).next() else { return Ok(None) };
        let unit = node.attribute("unit").filter(|unit| !unit.is_empty()).unwrap_or(units[0].0);
        let factor = units.iter().find(|(known, _)| known.eq_ignore_ascii_case(unit));
        let text = content(node);
        let limit = positive(&text).zip(factor).map(|(number, (_, factor))| number * factor);
        limit.map(Some).ok_or_else(|| {
            let cure = format!("give a number above 0, in {} or {}", units[0].0, units[1].0);
            (self.refuse)(format!("<{name}> is `{} {unit}`; {cure}", text.trim()))
        })
    }

    fn checker(&self, draft: &mut Draft) -> Result<(), Error> {
        let Some(node) = filled(self.node, "tpj").chain(filled(self.node, "spj")).next() else {
            return Ok(());
        };
        let language = node.attribute("language").unwrap_or("C++");
        if language == "Text" {
            return Err((self.refuse)(unsupported("text answer")));
        }
        let code = Code::in_language("checker", language, &content(node));
        let is_testlib = node.has_tag_name("tpj") || code.uses_testlib();
        let protocol = if is_testlib { Protocol::Testlib } else { Protocol::Hustoj };
        draft.set_checker(&code, &[], protocol, self.refuse)
    }

    /// Gives each test's own name and its stored one. The inputs may all come before the outputs, so
    /// the two are counted apart.
    fn tests(
        &self,
        draft: &mut Draft,
        kind: &str,
        folder: &str,
    ) -> Result<Vec<(String, String)>, Error> {
        let tags = ["input", "output"].map(|side| format!("{kind}_{side}"));
        let [inputs, outputs] = tags.each_ref().map(|tag| all(self.node, tag).collect::<Vec<_>>());
        let unpaired = |what: String| (self.refuse)(format!("{what}; export the problem again"));
        if inputs.len() < outputs.len() {
            return Err(unpaired(format!("a <{}> has no <{}>", tags[1], tags[0])));
        }
        let by_name = outputs.iter().all(|output| name(output).is_some());
        let mut names = Vec::new();
        for (index, input) in inputs.iter().enumerate() {
            let output = match name(input) {
                Some(own) if by_name => outputs.iter().find(|output| name(output) == Some(own)),
                _ => outputs.get(index).filter(|_| inputs.len() == outputs.len()),
            };
            let name = name(input).map_or((index + 1).to_string(), |name| name.replace('/', "-"));
            let (input, answer) = (content(*input), output.map(|output| content(*output)));
            let is_blank = |text: &str| text.trim().is_empty();
            // HUSTOJ writes both elements even where there is no sample.
            if is_blank(&input) && answer.as_deref().is_none_or(is_blank) {
                continue;
            }
            let needs_none = draft.keys.checker.is_some() && (by_name || outputs.is_empty());
            let answer = answer.or(needs_none.then(String::new)).ok_or_else(|| {
                unpaired(format!(
                    "it has {} <{}> but {} <{}> to match",
                    inputs.len(),
                    tags[0],
                    outputs.len(),
                    tags[1]
                ))
            })?;
            let (input, answer) = (Data::Text(&input), Data::Text(&answer));
            let stored = draft.tests.add(&format!("{folder}/{name}"), input, answer)?;
            names.push((name, stored));
        }
        Ok(names)
    }

    fn solutions(&self, draft: &mut Draft) -> Result<(), Error> {
        for kind in ["prepend", "append", "template"] {
            for node in filled(self.node, kind) {
                draft.add_wrapper(
                    kind,
                    node.attribute("language").unwrap_or_default(),
                    &content(node),
                )?;
            }
        }
        for solution in filled(self.node, "solution") {
            let language = solution.attribute("language").unwrap_or_default();
            let code = Code::in_language(
                "solution",
                language,
                &(content(solution).trim_end().to_owned() + "\n"),
            );
            draft.add_solution(&code, &[Expectation::Accepted])?;
        }
        Ok(())
    }

    fn statement(&self) -> String {
        let part = |name| value(self.node, name);
        let sections = Sections {
            description: part("description"),
            input: part("input"),
            output: part("output"),
            hint: part("hint"),
            source: format!("{} {}", part("source"), part("url")),
        };
        all(self.node, "img").fold(sections.join(), |statement, image| {
            let address = value(image, "src");
            let kind = match split(address.trim()).1.to_lowercase().as_str() {
                "" => return statement,
                "jpg" => "jpeg".to_owned(),
                "svg" => "svg+xml".to_owned(),
                other => other.to_owned(),
            };
            let data: String = value(image, "base64").split_whitespace().collect();
            statement.replace(address.trim(), &format!("data:image/{kind};base64,{data}"))
        })
    }
}

fn name<'a>(node: &Node<'a, 'a>) -> Option<&'a str> {
    node.attribute("name").filter(|name| !name.is_empty())
}
