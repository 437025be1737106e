//! A unit test's name in reports, and its own lines.

use std::collections::{HashMap, HashSet};

use rookery_results::{TestName, printable};

use crate::problem::TestFile;
use crate::run::unit::Begun;

const LONGEST_NAME: usize = 100;
const LONGEST_CASE: usize = 40;
const MOST_LINES: usize = 40;
const WIDTH: usize = 160;

/// Names the tests of one file in turn.
pub(super) struct Names<'a> {
    file: &'a TestFile,
    /// Those of the files of its side, without the backslashes of their strings.
    texts: Vec<String>,
    counts: HashMap<String, usize>,
    taken: HashSet<String>,
}

impl<'a> Names<'a> {
    pub(super) fn new(file: &'a TestFile, texts: Vec<&str>) -> Self {
        let texts = texts.iter().map(|text| text.replace('\\', "")).collect();
        Self { file, texts, counts: HashMap::new(), taken: HashSet::new() }
    }

    /// A secret test's case goes by its number, since its name may hold its values.
    pub(super) fn next(&mut self, begun: &Begun) -> TestName {
        let whole = if begun.name.is_empty() { &begun.id } else { &begun.name };
        let own = &if self.file.is_sample { whole.clone() } else { self.as_written(whole) };
        let is_a_case = !begun.case.is_empty() || own != whole;
        let own = shown(own, LONGEST_NAME);
        let number = *self.counts.entry(own.clone()).and_modify(|it| *it += 1).or_insert(1);
        let by_its_values = (self.file.is_sample && is_a_case)
            .then(|| format!("{own}[{}]", shown(&begun.case, LONGEST_CASE)));
        let names = by_its_values.into_iter().chain((!is_a_case).then(|| own.clone()));
        let mut names = names.chain((number..).map(|number| format!("{own}[{number}]")));
        let name = names.find(|name| self.taken.insert(name.clone())).expect("numbers do not end");
        TestName::new(format!("{}/{name}", self.file.label))
    }

    /// A library may make a method or a class of each case, and add the values to its name. So each
    /// part of a name is cut to what stands in a source, and only a method's name may follow a cut.
    fn as_written(&self, name: &str) -> String {
        let is_written = |part: &str| self.texts.iter().any(|text| text.contains(part));
        let (mut kept, mut parts) = (String::new(), name.split_inclusive(['.', ':']));
        while let Some(whole) = parts.next() {
            let part = whole.trim_end_matches(['.', ':']);
            if is_written(part) {
                kept += whole;
                continue;
            }
            let mut ends = part.rmatch_indices(|c: char| !c.is_alphanumeric()).map(|it| it.0);
            kept += ends
                .find(|&end| end > 0 && is_written(&part[..end]))
                .map_or("test", |end| part[..end].trim_end());
            let method = parts.next_back().filter(|it| it.starts_with("test") && is_written(it));
            kept.extend(method.map(|method| format!(".{method}")));
            break;
        }
        kept
    }
}

/// A `/` in a name would make a folder of it.
fn shown(text: &str, width: usize) -> String {
    printable(text.replace(['\n', '\t'], " ").replace('/', "∕").trim().as_bytes(), width)
}

/// The lines of `text` that define a test, by their indentation. Without its line, each part of its
/// name is looked for after the one before.
pub(super) fn code_of(begun: &Begun, text: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().collect();
    let mut first = begun.line.saturating_sub(1);
    let parts: Vec<_> = begun.name.split(['.', ':']).filter(|part| !part.is_empty()).collect();
    for (at, part) in parts.iter().enumerate().filter(|_| begun.line == 0) {
        let defines = |line: &&str| {
            let before = line.split_once(part).filter(|(_, rest)| {
                rest.trim_start().starts_with(['(', ':', '{']) || rest.starts_with(' ')
            });
            let is_a_definition = |start: &str| {
                start.ends_with(' ')
                    && start.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == '>')
            };
            before.is_some_and(|(start, _)| {
                is_a_definition(start) && !start.trim_start().starts_with(['#', '/', '*'])
            }) && !line.trim_end().ends_with(");")
        };
        match lines[first..].iter().position(defines) {
            Some(offset) => first += offset,
            None if at + 1 == parts.len() => return None,
            // The test may be inherited.
            None => {}
        }
    }
    let depth = |line: &str| line.len() - line.trim_start().len();
    let own = depth(lines.get(first)?);
    let starts =
        |line: &str, marks: &[char]| depth(line) == own && line.trim_start().starts_with(marks);
    let is_inside =
        |line: &&&str| line.trim().is_empty() || depth(line) > own || starts(line, &['{', ')']);
    let mut end = first + 1 + lines[first + 1..].iter().take_while(is_inside).count();
    end += usize::from(lines.get(end).is_some_and(|line| starts(line, &['}'])));
    // Decorators and annotations, which may hold its cases.
    let above = lines[..first]
        .iter()
        .rev()
        .take_while(|line| depth(line) > own || starts(line, &['@', ')', ']', '}']));
    let above: Vec<_> = above.collect();
    let follows_another = |at: usize| above[..at].iter().any(|line| line.trim() == "}");
    let top = (0..above.len()).rev().find(|&at| starts(above[at], &['@']) && !follows_another(at));
    let start = first - top.map_or(0, |at| at + 1);
    let shown = lines[start..end]
        .iter()
        .map(|line| printable(line.get(own.min(depth(line))..).unwrap_or(line).as_bytes(), WIDTH));
    let mut shown: Vec<_> = shown.collect();
    if shown.len() > MOST_LINES {
        shown.splice(MOST_LINES / 4..shown.len() - MOST_LINES * 3 / 4, ["…".to_owned()]);
    }
    Some(shown.join("\n").trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_case_goes_by_its_number() {
        let source = "class T: def test_add(a): pass\ndef test_pop(): pass\nTEST_CASE(\"a/b\")";
        for (is_sample, expected) in [
            (true, ["test_add[1-2]", "test_add[2]", "T.test_pop_0_rook", "a∕b", "a∕b[2]"]),
            (false, ["test_add[1]", "test_add[2]", "T.test_pop[1]", "a∕b", "a∕b[2]"]),
        ] {
            let file =
                TestFile { name: "t.py".into(), label: "t".into(), is_sample, path: "".into() };
            let mut names = Names::new(&file, vec![source]);
            let heard = [
                ("test_add", "1-2"),
                ("test_add", "1-2"),
                ("T.test_pop_0_rook", ""),
                ("a/b", ""),
                ("a/b", ""),
            ];
            let begun = heard.map(|(name, case)| Begun {
                name: name.into(),
                case: case.into(),
                ..Begun::default()
            });
            assert_eq!(
                begun.map(|it| names.next(&it).to_string()),
                expected.map(|it| format!("t/{it}"))
            );
        }
    }

    #[test]
    fn no_value_stays_in_a_secret_name() {
        let file =
            TestFile { name: "t.py".into(), label: "t".into(), is_sample: false, path: "".into() };
        let names = Names::new(&file, vec!["class Add: def test_it(): 'hush', 1.5"]);
        for (name, kept) in [
            ("Add::test_it", "Add::test_it"),
            ("Add.test_it_1.5_2.5", "Add.test_it"),
            ("Add_0_hush.test_it", "Add.test_it"),
            ("Add_0_a.hush", "Add"),
            ("Case4711", "test"),
        ] {
            assert_eq!(names.as_written(name), kept);
        }
    }

    #[test]
    fn a_test_has_its_own_lines_and_no_others() {
        let python = "class A:\n    def test_x(self):\n        a()\n\nclass B:\n    @mark(\n        1,\n    )\n    def test_x(self):\n        b()\n\n    def test_y(self): pass\n";
        let java = "class T {\n  @Test\n  void first() {\n    second();\n  }\n  @Test\n  void second()\n  {\n    c();\n  }\n}\n";
        for (text, name, line, code) in [
            (python, "B::test_x", 0, Some("@mark(\n    1,\n)\ndef test_x(self):\n    b()")),
            (python, "Child.test_y", 0, Some("def test_y(self): pass")),
            (python, "test_z", 0, None),
            (java, "second", 0, Some("@Test\nvoid second()\n{\n  c();\n}")),
            (
                "TEST(A, B) { a(); }\nTEST(A, C) {\n  c();\n}\n",
                "A.C",
                2,
                Some("TEST(A, C) {\n  c();\n}"),
            ),
        ] {
            let begun = Begun { name: name.into(), line, ..Begun::default() };
            assert_eq!(code_of(&begun, text).as_deref(), code, "{name}");
        }
    }
}
