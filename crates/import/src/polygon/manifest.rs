//! `problem.xml`, and the programs that it names.

use rookery_files::base;
use roxmltree::Node;

use crate::code::Code;
use crate::fault::Result;
use crate::file_names::is_header;
use crate::xml::{Xml, all};

/// The file of an element that has a `<source>`.
pub(super) fn source<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    all(node, "source").first()?.attribute("path")
}

/// The program of such an element.
pub(super) fn code(xml: &Xml, node: Node) -> Result<Code> {
    let path = source(node).ok_or_else(|| xml.error(node, "this program has no source; add it"))?;
    let mut code = Code::read(xml.tree, path)?;
    let kind = all(node, "source")[0].attribute("type").unwrap_or_default();
    if kind.starts_with("python.2") || kind.starts_with("python.pypy2") {
        code.name.push('2');
    }
    Ok(code)
}

/// The headers and modules that the package's own programs may use.
pub(super) fn resources(xml: &Xml) -> Result<Vec<Code>> {
    let paths = xml.all("files/resources/file").into_iter().filter_map(|it| it.attribute("path"));
    let wanted = paths.filter(|path| is_header(path) || path.ends_with(".py"));
    let wanted = wanted.filter(|path| base(path) != "testlib.h" && xml.tree.has(path));
    wanted.map(|path| Code::read(xml.tree, path)).collect()
}
