//! Names that a student's code and the tests both define. The student's give way.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use rookery_class::Program;
use rookery_files::{base, stem};
use rookery_syntax::with_other_names;

use super::Suite;
use super::unit::Part;

static TWICE: LazyLock<Regex> = LazyLock::new(|| {
    let complaint = "(?:multiple definition|redefinition|static declaration|new declaration) of|conflicting types for";
    Regex::new(&format!(r"(?:{complaint}) [`‘'][^'’(]*?(\w+)(?:\[\w+:\w+\])?[('’]"))
        .expect("it is a regex")
});

impl Suite<'_> {
    /// Renames what a C compiler has `said` to be defined twice, if a test has one of the definitions.
    /// Says whether that changed anything.
    pub(crate) fn give_way(&self, program: &mut Program, part: &Part, said: &str) -> bool {
        let links = &self.side(part.is_sample).links;
        let names = TWICE.captures_iter(said).map(|found| found[1].to_owned());
        let is_the_tests =
            |name: &String| name != "main" && links.values().any(|it| it.offers.contains(name));
        self.rename(program, &Vec::from_iter(names.filter(is_the_tests)))
    }

    /// The program without the names of classes and files that only the secret side has.
    pub(super) fn beside_secrets(
        &self,
        program: &Program,
        is_asked_for: impl Fn(&str) -> bool,
    ) -> Program {
        let (language, [samples, secrets], mut program) =
            (self.language, &self.sides, program.clone());
        let is_a_test = |name: &str, text: &str| {
            language.has_tests(name, text) && self.framework.is_named_in(text)
        };
        let mut taken = Vec::new();
        for file in program.files.iter().filter(|it| language.is_code(&it.name)) {
            let (name, text) = (base(&file.name), &file.source.text);
            let is_it = |other: &&String| base(other) == name;
            let theirs =
                secrets.for_builds.keys().find(is_it).map(|it| secrets.for_builds[it].text());
            if is_asked_for(name)
                || is_a_test(name, text)
                || theirs == Some(text)
                || stem(name) == "__init__"
            {
                continue;
            } else if language.names_its_files() {
                let declares = |side: &super::Side, class: &String| {
                    side.links.values().any(|it| it.offers.contains(class))
                };
                taken.extend(
                    language
                        .links(text)
                        .offers
                        .into_iter()
                        .filter(|it| declares(secrets, it) && !declares(samples, it)),
                );
            } else if theirs.is_some() && !samples.for_builds.keys().any(|it| is_it(&it)) {
                taken.push(name.to_owned());
            }
        }
        if language.names_its_files() {
            self.rename(&mut program, &taken);
        }
        for file in program.files.iter_mut().filter(|_| !taken.is_empty()) {
            for name in taken.iter().filter(|_| !language.names_its_files()) {
                file.source.text = with_another_file(&file.source.text, name);
            }
            if taken.iter().any(|name| name == base(&file.name) || name == stem(base(&file.name))) {
                file.name.insert(stem(&file.name).len(), '_');
            }
        }
        program
    }

    fn rename(&self, program: &mut Program, names: &[String]) -> bool {
        let mut has_changed = false;
        for file in program
            .files
            .iter_mut()
            .filter(|it| !names.is_empty() && self.language.is_code(&it.name))
        {
            let text = with_other_names(self.language.dialect(), &file.source.text, names);
            has_changed |= std::mem::replace(&mut file.source.text, text) != file.source.text;
        }
        has_changed
    }
}

/// `text`, including or importing the file `name` with an underscore after its stem.
fn with_another_file(text: &str, name: &str) -> String {
    let (own, ending) = name.split_at(stem(name).len());
    let (stem, ending) = (regex_lite::escape(own), regex_lite::escape(ending));
    let forms = format!(
        r#"(?m)^\s*(#\s*include\s*"(?:[^"]*/)?{stem})({ending}")|^\s*(from\s+\.?{stem})(\s)|^\s*(import\s+(?:[\w.]+\s*,\s*)*{stem})\b(\s+as\b)?"#
    );
    let mend = |found: &Captures| {
        let start = [1, 3, 5].into_iter().find_map(|at| found.get(at)).expect("one form fits");
        let (whole, alias) = (
            found.get(0).expect("it is a match"),
            found.get(5).is_some() && found.get(6).is_none(),
        );
        let (before, after) = whole.as_str().split_at(start.end() - whole.start());
        if alias { format!("{before}_ as {own}") } else { format!("{before}_{after}") }
    };
    Regex::new(&forms).map_or(text.to_owned(), |forms| forms.replace_all(text, mend).into_owned())
}
