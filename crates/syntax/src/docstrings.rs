//! A Python module without its code.

use tree_sitter::Node;

use crate::read::{Grammar, parse};

/// A class that is nested deeper is left out.
const DEEPEST: usize = 8;
const PATIENCE: usize = 20;

/// Its docstring, and its classes and functions with nothing in them but theirs.
pub fn docstrings_only(text: &str) -> String {
    let mut outline = String::new();
    if let Some(tree) = parse(Grammar::Python, text, PATIENCE) {
        write(tree.root_node(), text, 0, &mut outline);
    }
    outline
}

/// `body` is that of the module, or of something `depth` deep in it.
fn write(body: Node, text: &str, depth: usize, outline: &mut String) {
    let (indent, own) = ("    ".repeat(depth), |node: Node| &text[node.byte_range()]);
    let statements =
        Vec::from_iter(body.named_children(&mut body.walk()).filter(|it| it.kind() != "comment"));
    let first = statements
        .first()
        .filter(|it| it.kind() == "expression_statement")
        .and_then(|it| it.named_child(0));
    let docstring = first.or(statements.first().copied()).filter(|it| it.kind() == "string");
    *outline += &format!("{indent}{}\n", docstring.map_or("pass", own));
    let is_a_function = body.parent().is_some_and(|it| it.kind() == "function_definition");
    for statement in statements.into_iter().filter(|_| depth < DEEPEST && !is_a_function) {
        let node = statement.child_by_field_name("definition").unwrap_or(statement);
        if let [Some(name), Some(inner)] = ["name", "body"].map(|it| node.child_by_field_name(it)) {
            let (word, end) =
                if node.kind() == "class_definition" { ("class", "") } else { ("def", "()") };
            *outline += &format!("\n{indent}{word} {}{end}:\n", own(name));
            write(inner, text, depth + 1, outline);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_names_and_docstrings_stay() {
        let module = "# hush\nimport hush\n@hush\ndef f(a=hush):\n    # hush\n    '>>> f()'\n    def hush(): 'hush'\n\
                      class C(hush):\n    x = 'hush'\n    async def m(self): return 'hush'\n";
        let outline =
            "pass\n\ndef f():\n    '>>> f()'\n\nclass C:\n    pass\n\n    def m():\n        pass\n";
        assert_eq!(super::docstrings_only(module), outline);
        assert_eq!(super::docstrings_only(outline), outline);
    }
}
