//! A package's title, and its statement in each language.

use regex_lite::{Captures, Regex};
use rookery_files::base;

use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::{plain_name, split};
use crate::statement::join;
use crate::tree::Tree;
use crate::xml::Xml;

/// The file of each part of a statement, its heading, and the command that starts it in `problem.tex`.
const SECTIONS: [&str; 6] = ["legend", "input", "output", "interaction", "scoring", "notes"];
const HEADINGS: [&str; 6] = ["", "Input", "Output", "Interaction", "Scoring", "Notes"];
const COMMANDS: [&str; 6] = ["", "InputFile", "OutputFile", "Interaction", "Scoring", "Note"];

pub(super) fn read(xml: &Xml, draft: &mut Draft) -> Result {
    let named = xml.all("names/name");
    let named = named.iter().map(|it| (it.attribute("language").unwrap_or_default(), it));
    let mut languages: Vec<_> =
        named.map(|(language, it)| (language.to_owned(), it.attribute("value"))).collect();
    for parent in ["statement-sections", "statements"] {
        for (language, _) in xml.tree.folder(parent).folders() {
            if languages.iter().all(|(known, _)| *known != language) {
                languages.push((language, None));
            }
        }
    }
    languages.sort_by_key(|(language, _)| language != "english");
    draft.keys.title = languages.iter().find_map(|(_, name)| *name).map(str::to_owned);
    for (language, _) in &languages {
        let code = if language == "chinese" { "zh" } else { language.get(..2).unwrap_or(language) };
        let body = in_language(xml.tree, language, draft)?;
        draft.add_statement(code, &body)?;
    }
    if !draft.has("statement.md") {
        link_to_documents(xml.tree, draft)?;
    }
    Ok(())
}

/// From a file for each part, or else from the whole `problem.tex`.
fn in_language(tree: &Tree, language: &str, draft: &mut Draft) -> Result<String> {
    let mut folder = tree.folder(&format!("statement-sections/{language}"));
    let texts = SECTIONS.map(|name| folder.text(&format!("{name}.tex")).unwrap_or_default());
    let mut body = join(HEADINGS, texts);
    if body.is_empty() {
        folder = tree.folder(&format!("statements/{language}"));
        if folder.has("problem.tex") {
            body = join(HEADINGS, parts(&folder.text("problem.tex")?));
        }
    }
    if !body.is_empty() {
        draft.note("the statement keeps its LaTeX commands; read it over in statement.md");
    }
    for file in folder.files().filter(|it| ["png", "jpg", "jpeg", "svg"].contains(&split(it).1)) {
        draft.copy(&folder, file, &format!("statement/{file}"))?;
    }
    Ok(as_typeset(&body))
}

/// Without LaTeX's comments, and with its quotation marks, which Markdown would take for code.
fn as_typeset(tex: &str) -> String {
    let pattern = Regex::new(r"\\.|%.*|``((?s).*?)''").expect("it is valid");
    let typeset = |found: &Captures| match found.get(1) {
        Some(quoted) => format!("“{}”", quoted.as_str()),
        None if found[0].starts_with('%') => String::new(),
        None => found[0].to_owned(),
    };
    pattern.replace_all(tex, typeset).into_owned()
}

/// The parts of a statement in the style `olymp`, without its frame and its samples.
fn parts(tex: &str) -> [String; 6] {
    let pattern = |text: &str| Regex::new(text).expect("it is valid");
    let frame = pattern(concat!(
        r"(?s)^.*?\\begin\{problem\}(?:\s*\{(?:[^{}]|\{[^{}]*\})*\}){0,5}|\\end\{problem\}.*",
        r"|\\begin\{example\w*\}.*?\\end\{example\w*\}|\\Examples?\b",
    ));
    let text = frame.replace_all(tex, "");
    let heading = pattern(&format!(r"\\({})s?\b", COMMANDS[1..].join("|")));
    let places =
        heading.captures_iter(&text).flat_map(|it| COMMANDS.iter().position(|own| *own == &it[1]));
    let mut parts = [const { String::new() }; 6];
    for (place, piece) in std::iter::once(0).chain(places).zip(heading.split(&text)) {
        parts[place] += piece;
    }
    parts
}

/// Keeps a statement that is only a PDF or a page.
fn link_to_documents(tree: &Tree, draft: &mut Draft) -> Result {
    let folder = tree.folder("statements");
    let is_document = |file: &&str| ["problem.pdf", "problem.html"].contains(&base(file));
    let mut links = String::new();
    for file in folder.files().filter(is_document) {
        let name = plain_name(file);
        draft.copy(&folder, file, &format!("statement/{name}"))?;
        links += &format!("See [{name}](statement/{name}).\n\n");
    }
    draft.add_statement("", &links)
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_go_and_quotation_marks_are_no_code() {
        let typeset = super::as_typeset("``YES'' if $a$, 5\\% % it is 2n\n``NO''");
        assert_eq!(typeset, "“YES” if $a$, 5\\% \n“NO”");
    }
}
