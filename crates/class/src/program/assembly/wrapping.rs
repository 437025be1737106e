//! A provided `prepend.EXT` and `append.EXT`, which are joined to a student's source.

use rookery_course::Language;
use rookery_syntax::without_main;

use crate::program::entry::is_linked;
use crate::program::source_set::{Blob, Files};

/// Where the student's own lines begin, until the file has its name.
const OWN_LINES: &str = "#line 1 __BASE_FILE__\n";

pub(super) struct Wrapping {
    before: String,
    after: String,
    /// By how much the student's line numbers grow.
    pub(super) shift: usize,
}

impl Wrapping {
    /// Takes the two out of `provided`, since they are no sources of their own.
    pub(super) fn take(language: &Language, provided: &mut Files) -> Self {
        let [mut before, mut after] = ["prepend", "append"].map(|side| {
            let names = language.extensions.iter().map(|extension| format!("{side}.{extension}"));
            let found = names.filter_map(|name| provided.remove(&name));
            found.map(|blob| blob.text().trim_end().to_owned() + "\n").collect::<String>()
        });
        let mut shift = before.lines().count();
        if is_linked(language) && shift > 0 {
            (before, shift) = (format!("#line 1 \"prepend\"\n{before}{OWN_LINES}"), 0);
        }
        if !after.is_empty() {
            after.insert_str(0, if is_linked(language) { "\n#line 1 \"append\"\n" } else { "\n" });
        }
        Self { before, after, shift }
    }

    /// The name is of no real file, or the compiler would quote the wrong lines from that.
    pub(super) fn named(&self, name: &str, blob: &Blob) -> Blob {
        match self.before.ends_with(OWN_LINES) {
            true => Blob::new(blob.text().replacen(
                OWN_LINES,
                &format!("#line 1 \"yours/{name}\"\n"),
                1,
            )),
            false => blob.clone(),
        }
    }

    pub(super) fn has_an_end(&self) -> bool {
        !self.after.is_empty()
    }

    /// For a module, in which the provided end would run as soon as that is imported.
    pub(super) fn begun(&self, text: &str) -> String {
        [&self.before, text].concat()
    }

    /// A `main` in the provided lines takes the place of the student's.
    pub(super) fn around(&self, language: &Language, text: &str) -> String {
        let has_main =
            |given: &String| language.starts_a_program(given) && !given.contains("define main");
        let is_driven = language.has_one_main() && has_main(&[&*self.before, &self.after].concat());
        let bare = is_driven.then(|| without_main(language.dialect(), text)).flatten();
        [&self.before, bare.as_deref().unwrap_or(text), &self.after].concat()
    }
}
