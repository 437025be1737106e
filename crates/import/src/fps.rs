//! Free Problem Set XML, which HUSTOJ exports.

use rookery_course::{Expectation, Protocol};
use rookery_files::{base, extension};
use roxmltree::Node;

use crate::draft::{Draft, Staging};
use crate::fault::{Fault, Result, unsupported, unusable};
use crate::file_names::split;
use crate::harness::WRAPPERS;
use crate::imported::Imported;
use crate::plain::weigh_by_names;
use crate::statement::join_html;
use crate::test_data::Data;
use crate::tree::Tree;
use crate::values::positive;
use crate::xml::{Xml, all, content, filled, value};

/// The elements of an item that are read, beside its tests and wrappers.
const TEXTS: [&str; 8] =
    ["title", "description", "input", "output", "hint", "source", "url", "img"];
const JUDGING: [&str; 5] = ["time_limit", "memory_limit", "solution", "spj", "tpj"];
/// The elements of the tests' inputs and answers, by the folder that they go to.
const TESTS: [(&str, [&str; 2]); 2] =
    [("sample", ["sample_input", "sample_output"]), ("secret", ["test_input", "test_output"])];

/// A result for each item of the file.
pub(super) fn read(tree: &Tree, file: &str, staging: &Staging) -> Result<Vec<Result<Imported>>> {
    let text = tree.text(file)?;
    let xml = Xml::parse(tree, file, &text)?;
    let items = xml.all("item");
    if items.is_empty() {
        return Err(tree.error(file, "this file has no <item>; export it again"));
    }
    let convert = |item: Node| {
        let title = value(item, "title");
        let has_title = title.contains(char::is_alphanumeric);
        let draft = Draft::new(staging, if has_title { &title } else { split(base(file)).0 })?;
        let place = |why: &str| xml.error(item, format!("`{}`: {why}", title.trim()));
        read_item(item, draft).map_err(Fault::reword(place))
    };
    Ok(items.into_iter().map(convert).collect())
}

fn read_item(item: Node, mut draft: Draft) -> Result<Imported> {
    if filled(item, "interactor").next().is_some() {
        let why = "it needs HUSTOJ's own runner; port it to testlib, and set the problem by hand";
        return Err(unusable("interactor", why));
    }
    draft.set_time_limit(limit(item, "time_limit", [("s", 1000.0), ("ms", 1.0)])?);
    draft.set_memory_limit(limit(item, "memory_limit", [("mb", 1024.0), ("kb", 1.0)])?);
    if filled(item, "remote_oj").next().is_some() {
        return Err(unsupported("judged on another site"));
    }
    checker(item, &mut draft)?;
    let mut names = Vec::new();
    for (folder, tags) in TESTS {
        names.extend(tests(item, tags, folder, &mut draft)?);
    }
    weigh_by_names(names, &mut draft);
    solutions(item, &mut draft)?;
    draft.add_statement("", &statement(item))?;
    let known = [&TEXTS[..], &JUDGING, &WRAPPERS, &TESTS[0].1, &TESTS[1].1].concat();
    for child in item.children().filter(Node::is_element) {
        let name = child.tag_name().name();
        if !known.contains(&name) && !content(child).trim().is_empty() {
            draft.note(format!("left out, having no use here: <{name}>"));
        }
    }
    let why = "it has neither tests nor samples; export it with its data";
    draft.finish().map_err(Fault::reword(|_| why))
}

/// The first of `units` is the default.
fn limit(item: Node, name: &str, units: [(&str, f64); 2]) -> Result<Option<f64>> {
    let Some(node) = filled(item, name).next() else { return Ok(None) };
    let unit = node.attribute("unit").filter(|unit| !unit.is_empty()).unwrap_or(units[0].0);
    let factor = units.iter().find(|(known, _)| known.eq_ignore_ascii_case(unit));
    let text = content(node);
    let limit = positive(&text).zip(factor).map(|(number, (_, factor))| number * factor);
    let cure = format!("give a number above 0, in {} or {}", units[0].0, units[1].0);
    Ok(Some(limit.ok_or(format!("<{name}> is `{} {unit}`; {cure}", text.trim()))?))
}

fn checker(item: Node, draft: &mut Draft) -> Result {
    let Some(node) = filled(item, "tpj").chain(filled(item, "spj")).next() else { return Ok(()) };
    let language = node.attribute("language").unwrap_or("C++");
    if language == "Text" {
        return Err(unsupported("text answer"));
    }
    let code = draft.code_in("checker", language, &content(node));
    let is_testlib = node.has_tag_name("tpj") || code.uses_testlib();
    draft.set_checker(&code, &[], if is_testlib { Protocol::Testlib } else { Protocol::Hustoj })
}

/// Gives each test's own name and its stored one. The inputs may all come before the outputs, so
/// the two are counted apart.
fn tests(
    item: Node,
    tags: [&str; 2],
    to: &str,
    draft: &mut Draft,
) -> Result<Vec<(String, String)>> {
    let ([inputs, outputs], [input_tag, output_tag]) = (tags.map(|tag| all(item, tag)), tags);
    let (asked, answered, cure) = (inputs.len(), outputs.len(), "export the problem again");
    if asked < answered {
        return Err(format!("a <{output_tag}> has no <{input_tag}>; {cure}").into());
    }
    let by_name = outputs.iter().all(|output| name(output).is_some());
    let mut names = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let output = match name(input) {
            Some(own) if by_name => outputs.iter().find(|output| name(output) == Some(own)),
            _ => outputs.get(index).filter(|_| asked == answered),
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
            format!("it has {asked} <{input_tag}> but {answered} <{output_tag}> to match; {cure}")
        })?;
        let (input, answer) = (Data::Text(&input), Data::Text(&answer));
        let stored = draft.tests.add(&format!("{to}/{name}"), input, answer)?;
        names.push((name, stored));
    }
    Ok(names)
}

fn solutions(item: Node, draft: &mut Draft) -> Result {
    let language = |node: Node| node.attribute("language").unwrap_or_default().to_owned();
    for kind in WRAPPERS {
        for node in filled(item, kind) {
            draft.add_wrapper(kind, &language(node), &content(node))?;
        }
    }
    for node in filled(item, "solution") {
        let text = content(node).trim_end().to_owned() + "\n";
        let code = draft.code_in("solution", &language(node), &text);
        draft.add_solution(&code, &[Expectation::Accepted])?;
    }
    Ok(())
}

fn statement(item: Node) -> String {
    let part = |name| value(item, name);
    let source = format!("{} {}", part("source"), part("url"));
    let parts = [part("description"), part("input"), part("output"), part("hint"), source];
    all(item, "img").into_iter().fold(join_html(parts), |statement, image| {
        let address = value(image, "src");
        let kind = match extension(address.trim()).as_str() {
            "" => return statement,
            "jpg" => "jpeg".to_owned(),
            "svg" => "svg+xml".to_owned(),
            other => other.to_owned(),
        };
        let data: String = value(image, "base64").split_whitespace().collect();
        statement.replace(address.trim(), &format!("data:image/{kind};base64,{data}"))
    })
}

fn name<'a>(node: &Node<'a, 'a>) -> Option<&'a str> {
    node.attribute("name").filter(|name| !name.is_empty())
}
