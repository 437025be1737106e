//! Polygon's standard and full packages, by their `problem.xml`.

mod points;
mod test_set;

use rookery_course::Expectation::{
    self, Accepted, MemoryLimitExceeded, OutputLimitExceeded, Partial, PresentationError,
    RunTimeError, TimeLimitExceeded, WrongAnswer,
};
use rookery_course::Protocol;
use rookery_files::{Error, base};
use roxmltree::Node;

use super::code::Code;
use super::draft::Draft;
use super::file_names::{is_header, split};
use super::harness;
use super::programs::unsupported;
use super::standard::Standard;
use super::tree::Tree;
use super::xml::{self, all};

const MANIFEST: &str = "problem.xml";
/// Each part of a statement, with its heading.
const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "## Input\n\n"),
    ("output", "## Output\n\n"),
    ("interaction", "## Interaction\n\n"),
    ("scoring", "## Scoring\n\n"),
    ("notes", "## Notes\n\n"),
];

struct Package<'a> {
    tree: &'a Tree,
    root: Node<'a, 'a>,
    /// The lines of the file that come before the XML.
    skipped: usize,
}

pub(super) fn is_at(tree: &Tree) -> bool {
    xml::starts_with(tree, MANIFEST, "<problem") && !xml::starts_with(tree, MANIFEST, "<fps")
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result<(), Error> {
    let text = tree.text(MANIFEST)?;
    let (document, skipped) = xml::parse(tree, MANIFEST, &text)?;
    let package = Package { tree, root: document.root_element(), skipped };
    if let Some(name) = package.root.attribute("short-name") {
        name.clone_into(&mut draft.name);
    }
    package.statements(draft)?;
    package.streams(draft)?;
    package.judges(draft)?;
    package.harness(draft)?;
    package.solutions(draft)?;
    package.tests(draft)?;
    let is_tool = |file: &&str| {
        ["exe", "bat", "sh", "desc", "jar", "sty", "ftl"].contains(&split(file).1)
            || file.starts_with("statement")
    };
    tree.files().filter(is_tool).for_each(|file| tree.pass(file));
    Ok(())
}

impl<'a> Package<'a> {
    /// The elements at this path from the top.
    fn find(&self, path: &str) -> Vec<Node<'a, 'a>> {
        path.split('/')
            .fold(vec![self.root], |nodes, tag| nodes.iter().flat_map(|it| all(*it, tag)).collect())
    }

    fn refuse(&self, node: Node, message: impl Into<String>) -> Error {
        let line = node.document().text_pos_at(node.range().start).row as usize;
        self.tree.error_at(MANIFEST, self.skipped + line, message)
    }

    /// The program of an element that has a `<source>`.
    fn code(&self, node: Node) -> Result<Code, Error> {
        let source = all(node, "source").next();
        let path = source.and_then(|source| source.attribute("path"));
        let mut code = Code::read(
            self.tree,
            path.ok_or_else(|| self.refuse(node, "this program has no source; add it"))?,
        )?;
        let kind = source.and_then(|source| source.attribute("type")).unwrap_or_default();
        if kind.starts_with("python.2") || kind.starts_with("python.pypy2") {
            code.name.push('2');
        }
        Ok(code)
    }

    /// The headers and modules that the package's own programs may use.
    fn resources(&self) -> Result<Vec<Code>, Error> {
        let paths =
            self.find("files/resources/file").into_iter().filter_map(|it| it.attribute("path"));
        let wanted = paths.filter(|path| {
            (is_header(path) || path.ends_with(".py"))
                && base(path) != "testlib.h"
                && self.tree.has(path)
        });
        wanted.map(|path| Code::read(self.tree, path)).collect()
    }

    fn streams(&self, draft: &mut Draft) -> Result<(), Error> {
        for judging in self.find("judging") {
            if judging.attribute("run-count").is_some_and(|count| count != "1") {
                return Err(self.refuse(judging, unsupported("multi-pass")));
            }
            let is_file = |name: &&str| {
                !["", "stdin", "stdout"].contains(name) && self.find("assets/interactor").is_empty()
            };
            let file = |key| judging.attribute(key).filter(is_file).map(str::to_owned);
            (draft.keys.input_file, draft.keys.output_file) =
                (file("input-file"), file("output-file"));
        }
        Ok(())
    }

    fn judges(&self, draft: &mut Draft) -> Result<(), Error> {
        let resources = self.resources()?;
        for node in self.find("assets/interactor") {
            draft.set_interactor(&self.code(node)?, &resources, |why| self.refuse(node, why))?;
        }
        let Some(node) = self.find("assets/checker").pop() else {
            return Standard::tokens(None, None, Default::default())
                .set(draft, |why| self.refuse(self.root, why));
        };
        let refuse = |why| self.refuse(node, why);
        // What an interactor leaves is read by a checker, never compared.
        let name = node
            .attribute("name")
            .filter(|name| name.starts_with("std::") && draft.keys.interactor.is_none());
        match name.and_then(Standard::of_testlib) {
            Some(standard) => standard.set(draft, refuse)?,
            None => draft.set_checker(&self.code(node)?, &resources, Protocol::Testlib, refuse)?,
        }
        node.descendants()
            .filter_map(|it| it.attribute("path"))
            .for_each(|path| self.tree.pass(path));
        Ok(())
    }

    /// The resources that are built with each solution.
    fn harness(&self, draft: &mut Draft) -> Result<(), Error> {
        let mut drivers = Vec::new();
        for file in self.find("files/resources/file") {
            let is_for_solutions = file
                .descendants()
                .any(|it| it.has_tag_name("asset") && it.attribute("name") == Some("solution"));
            let Some(path) = file.attribute("path").filter(|_| is_for_solutions) else { continue };
            let types = file.attribute("for-types").unwrap_or("*").split([',', ';']);
            for language in types.filter_map(|it| {
                if it == "*" { Some(None) } else { harness::language(it).map(|(id, _)| Some(id)) }
            }) {
                let mut code = Code::read(self.tree, path)?;
                if code.name == "grader.py" {
                    code.name = "main.py".into();
                }
                let to = draft.provided(language, &code.name);
                draft.write(&to, &code.text)?;
                drivers.push(code);
            }
        }
        let sources = self.find("assets/solutions/solution/source").into_iter();
        let names: Vec<_> =
            sources.filter_map(|it| Some(base(it.attribute("path")?).to_owned())).collect();
        draft.name_students_files(&drivers, &names);
        Ok(())
    }

    fn solutions(&self, draft: &mut Draft) -> Result<(), Error> {
        let has_points =
            self.find("judging/testset/tests/test").iter().any(|it| it.has_attribute("points"));
        let mut nodes = self.find("assets/solutions/solution");
        nodes.sort_by_key(|node| node.attribute("tag") != Some("main"));
        for node in nodes {
            let tag = node.attribute("tag").unwrap_or_default();
            let mut allowed = verdicts(tag).to_vec();
            // Any other that is missing changes no mark.
            let Some(code) = self.code(node).ok().filter(|_| !allowed.is_empty()) else { continue };
            if has_points && allowed != [Accepted] {
                allowed.insert(0, Partial);
            }
            draft.add_solution(&code, &allowed)?;
            let stored =
                draft.buildable_name(&code.name).map(|name| format!("solutions/accepted/{name}"));
            if tag == "main" {
                draft.keys.reference = stored.filter(|name| draft.has(name)).map(Into::into);
            }
        }
        Ok(())
    }

    fn statements(&self, draft: &mut Draft) -> Result<(), Error> {
        let mut names = self.find("names/name");
        names.sort_by_key(|name| name.attribute("language") != Some("english"));
        draft.keys.title =
            names.first().and_then(|name| name.attribute("value")).map(str::to_owned);
        for language in names.iter().filter_map(|name| name.attribute("language")) {
            let (folder, mut body) =
                (self.tree.folder(&format!("statement-sections/{language}")), String::new());
            for (name, heading) in SECTIONS {
                let text = folder.text(&format!("{name}.tex")).unwrap_or_default();
                if !text.trim().is_empty() {
                    body += &format!("{heading}{}\n\n", text.trim());
                    draft.note(
                        "the statement keeps its LaTeX commands; read it over in statement.md",
                    );
                }
            }
            for picture in
                folder.files().filter(|it| ["png", "jpg", "jpeg", "svg"].contains(&split(it).1))
            {
                draft.copy(&folder, picture, &format!("statement/{picture}"))?;
            }
            let code =
                if language == "chinese" { "zh" } else { language.get(..2).unwrap_or(language) };
            draft.add_statement(code, &body)?;
        }
        Ok(())
    }
}

/// What a solution with this tag may get; nothing if it is not to be run.
fn verdicts(tag: &str) -> &'static [Expectation] {
    match tag {
        "main" | "accepted" => &[Accepted],
        "wrong-answer" | "presentation-error" => {
            &[WrongAnswer, PresentationError, OutputLimitExceeded]
        }
        "time-limit-exceeded" => &[TimeLimitExceeded],
        "time-limit-exceeded-or-accepted" => &[TimeLimitExceeded, Accepted],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimitExceeded, MemoryLimitExceeded],
        "memory-limit-exceeded" => &[MemoryLimitExceeded, RunTimeError],
        "rejected" | "failed" => &[
            WrongAnswer,
            TimeLimitExceeded,
            RunTimeError,
            MemoryLimitExceeded,
            OutputLimitExceeded,
        ],
        _ => &[],
    }
}
