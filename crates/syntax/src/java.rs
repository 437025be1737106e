//! Finding the name that a Java file must have, and the class that has `main`.

use tree_sitter::Node;

use crate::read::{Grammar, parse};

/// A class that is nested deeper is not looked at, so that no source costs much to read.
const DEEPEST: usize = 4;
/// A longer name is cut, so that it fits in a file name or on a command line.
const LONGEST: usize = 240;

/// A verdict depends on this reading, so the largest source that builds must be read to its end.
const PATIENCE: usize = 20;

#[derive(Default)]
struct Found<'t> {
    package: String,
    /// The first public type at the top.
    public: Option<&'t str>,
    /// Whether each `main` is the classic one, and the types around it. From Java 25 on the others
    /// can start a program too; before that they are helpers.
    mains: Vec<(bool, Vec<&'t str>)>,
}

/// The file's name, and the full name of the class to start.
pub fn java_entry(text: &str) -> (String, String) {
    let mut found = Found::default();
    if let Some(tree) = parse(Grammar::Java, text, PATIENCE) {
        found.read(tree.root_node(), text, &[], 0);
    }
    let is = |path: &[&str], name: Option<&str>| name.is_some_and(|name| *path == [name]);
    let rank = |(is_classic, path): &&(bool, Vec<&str>)| {
        (!is_classic, !is(path, found.public), !is(path, Some("Main")))
    };
    let file = found.public.unwrap_or("Main");
    let class = found.mains.iter().min_by_key(rank).map_or(file.into(), |it| it.1.join("$"));
    // Neither name may reach a command line as anything but a name.
    let cut = |name: &str| {
        let name = name.replace(|c: char| !c.is_alphanumeric() && !"_$.".contains(c), "");
        name[..name.floor_char_boundary(LONGEST)].to_owned()
    };
    (cut(file) + ".java", cut(&found.package) + &cut(&class))
}

impl<'t> Found<'t> {
    /// `around` are the types that `parent` is in. `errors` counts the unreadable parts around it.
    fn read(&mut self, parent: Node, text: &'t str, around: &[&'t str], errors: usize) {
        let own = |node: Node| text.get(node.byte_range()).unwrap_or_default();
        for node in parent.named_children(&mut parent.walk()) {
            let field = |name| node.child_by_field_name(name);
            let name = field("name").map_or("", own);
            let has = |modifier| {
                let list = node.child(0).filter(|it| it.kind() == "modifiers");
                list.is_some_and(|it| it.children(&mut it.walk()).any(|it| it.kind() == modifier))
            };
            match (node.kind(), field("body")) {
                ("package_declaration", _) if self.package.is_empty() => {
                    let mut cursor = node.walk();
                    let name = node
                        .named_children(&mut cursor)
                        .find(|it| it.kind().ends_with("identifier"));
                    // Each part by itself, since a comment may stand between two.
                    let scoped = std::iter::successors(name, |it| it.child_by_field_name("scope"));
                    let parts = scoped.map(|it| own(it.child_by_field_name("name").unwrap_or(it)));
                    self.package = parts.fold(String::new(), |rest, part| format!("{part}.{rest}"));
                }
                ("method_declaration", _) if name == "main" && !around.is_empty() => {
                    let words = field("parameters").map_or("", own);
                    let takes_words = words.contains("String")
                        && (words.contains('[') || words.contains("..."))
                        && !words.contains(',');
                    let is_void = field("type").is_some_and(|it| it.kind() == "void_type");
                    self.mains
                        .extend(is_void.then(|| (has("static") && takes_words, around.into())));
                }
                ("method_declaration" | "constructor_declaration", _) => {}
                (kind, Some(body)) if kind.ends_with("_declaration") && around.len() < DEEPEST => {
                    let is_public = around.is_empty() && has("public");
                    self.public = self.public.or(is_public.then_some(name));
                    self.read(body, text, &[around, &[name]].concat(), errors);
                }
                ("enum_body_declarations", _) => self.read(node, text, around, errors),
                // A source that does not build is still named, so that the compiler tells its real fault.
                ("ERROR", _) if errors < DEEPEST => {
                    let tokens: Vec<_> = node.children(&mut node.walk()).map(own).collect();
                    let opened =
                        tokens.windows(3).find(|it| it[0].contains("public") && it[1] == "class");
                    self.public =
                        self.public.or(opened.filter(|_| around.is_empty()).map(|it| it[2]));
                    self.read(node, text, around, errors + 1);
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_file_and_the_class() {
        let main = "public static void main(String[] a) {}";
        for (text, file, class) in [
            (format!("public class Foo {{ {main} }}"), "Foo.java", "Foo"),
            (format!("package a.b; class P {{ {main} }}"), "Main.java", "a.b.P"),
            (format!("package a./*x*/b.c; class P {{ {main} }}"), "Main.java", "a.b.c.P"),
            (format!("class A {{ public int x; }} class B {{ {main} }}"), "Main.java", "B"),
            (format!("public final class A {{}} class B {{ {main} }}"), "A.java", "B"),
            (format!("class T {{ {main} }} public class U {{ {main} }}"), "U.java", "U"),
            (format!("class A {{ static class B {{ {main} }} }}"), "Main.java", "A$B"),
            (
                format!(
                    "// public class X\nclass Y {{ char c = '}}'; String s = \"\\\"}}\"; {main} }}"
                ),
                "Main.java",
                "Y",
            ),
            (format!("class Z {{ Object o = Z.class; {main} }}"), "Main.java", "Z"),
            (format!("class S {{ void main() {{}} }} class A {{ {main} }}"), "Main.java", "A"),
            (
                format!("public class S {{ static void main(int n) {{}} }} class A {{ {main} }}"),
                "S.java",
                "A",
            ),
            ("class A { void main() {} }".to_owned(), "Main.java", "A"),
            (format!("public enum E {{ A; {main} }}"), "E.java", "E"),
            (format!("public record R(int x) {{ {main} }}"), "R.java", "R"),
            (format!("public class Foo {{ {main}"), "Foo.java", "Foo"),
            ("public class Foo { void f() { if (x) { int y }".to_owned(), "Foo.java", "Foo"),
            ("public class Foo { void f() { g(\"a); } }".to_owned(), "Foo.java", "Foo"),
            (format!("public class Foo {{ {main} }} }}"), "Foo.java", "Foo"),
            (
                format!("public class T {{ int[] t = {{{}}}; {main} }}", "1,".repeat(130_000)),
                "T.java",
                "T",
            ),
            ("} /* 棋".to_owned(), "Main.java", "Main"),
            ("class A{".repeat(9999) + &"void main(".repeat(9999), "Main.java", "Main"),
        ] {
            assert_eq!(super::java_entry(&text), (file.to_owned(), class.to_owned()), "{text}");
        }
    }
}
