//! The commands that Hydro obeys in a checker's or an interactor's message.

use regex_lite::Regex;
use serde_json::Value;

use crate::code::Code;
use crate::fault::Result;
use crate::file_names::is_header;
use crate::tree::Tree;
use crate::values::words;

/// Refuses the program `name` if it, or what is built with it, could print `score(N)` or `status(N)`.
/// The first is in the test's own points, which no convention here knows of.
pub(super) fn refuse_commands(data: &Tree, name: &str, keys: &Value) -> Result {
    // The number follows, or a gap for it, or the text ends there and it is joined on.
    let command = Regex::new(r"(?:^|[\s)]|\\n)(score|status)\((?:[\d%{$]|$)").expect("it is valid");
    let extras = words(&keys["judge_extra_files"]);
    let is_built = |file: &&str| {
        !file.ends_with("testlib.h")
            && (*file == name
                || (is_header(file) && !file.contains('/'))
                || (file.ends_with(".py") && extras.iter().any(|it| it == file)))
    };
    for file in data.files().filter(is_built) {
        for (line, text) in Code::read(data, file)?.literals() {
            if let Some(found) = command.captures(text) {
                let why = format!(
                    "Hydro obeys `{}(N)` in a message, and Rookery does not; give the verdict by \
                     testlib's exit status, and a share of the test with `quitp`",
                    &found[1]
                );
                return Err(data.error_at(file, line, why));
            }
        }
    }
    Ok(())
}
