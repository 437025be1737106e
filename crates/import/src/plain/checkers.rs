//! The checkers that lie among test data.

use std::fs;

use rookery_course::Protocol;
use rookery_files::base;

use crate::code::Code;
use crate::draft::Draft;
use crate::fault::{Result, unusable};
use crate::file_names::split;
use crate::tree::Tree;

const NAMES: [&str; 14] = [
    "compare",
    "comparator",
    "scorer",
    "evaluator",
    "spj",
    "tpj",
    "upj",
    "checker",
    "check",
    "chk",
    "judge",
    "interactor",
    "interactive",
    "grader",
];

/// QDUOJ passes INPUT OUTPUT, and its checkers refuse a third argument. Their exit codes are
/// testlib's.
const TWO_ARGUMENTS: &str = "\
/* The checker in original.h takes INPUT OUTPUT, and no ANSWER. */
#define main original_main
#include \"original.h\"
#undef main

int main(int argc, char **argv) {
    (void)argc;
    argv[3] = 0;
    return original_main(3, argv);
}
";

/// Sets the checker that follows the convention that Hydro calls `kind`.
pub(super) fn set(code: &Code, kind: &str, data: &Tree, draft: &mut Draft) -> Result {
    let mut headers = Code::headers(data)?;
    let protocol = match kind {
        "testlib" => Protocol::Testlib,
        "hustoj" => Protocol::Hustoj,
        "kattis" => Protocol::Kattis,
        "qduoj" if ["c", "cc", "cpp"].contains(&split(&code.name).1) => {
            headers.push(Code::new("original.h", code.text.as_str()));
            let adapter = Code::new(&code.name, TWO_ARGUMENTS);
            return draft.set_checker(&adapter, &headers, Protocol::Testlib);
        }
        _ => {
            let reason =
                format!("{} follows the `{kind}` convention; port it to testlib's", code.name);
            return Err(unusable("checker", &reason));
        }
    };
    draft.set_checker(code, &headers, protocol)
}

/// The programs that look like a checker or an interactor, by their name or by what they call.
pub(crate) fn suspects<'t>(data: &'t Tree, draft: &Draft) -> Vec<&'t str> {
    let calls_testlib = |file: &str| {
        let text = draft.buildable_name(base(file)).and_then(|_| fs::read(data.peek(file)?).ok());
        let text = String::from_utf8_lossy(text.as_deref().unwrap_or_default());
        text.contains("registerTestlibCmd") || text.contains("registerInteraction")
    };
    let is_suspect = |file: &&str| {
        let lower = base(file).to_lowercase();
        let (stem, extension) = split(&lower);
        let is_program = draft.buildable_name(&lower).is_some()
            || ["", "exe", "cpp", "c", "py", "pas", "java"].contains(&extension);
        let is_named = stem.split(|c: char| !c.is_alphabetic()).any(|word| NAMES.contains(&word))
            || stem.starts_with("output_valid");
        is_program && (is_named || calls_testlib(file))
    };
    let mut found: Vec<_> = data.files().filter(is_suspect).collect();
    // HUSTOJ prefers `upj`; a source says more than what was built from it.
    found
        .sort_by_key(|file| (draft.buildable_name(base(file)).is_none(), !file.starts_with("upj")));
    found
}

/// Without a configuration, nothing else shows that a file judges. To pass over one would give
/// wrong marks.
pub(super) fn find_undeclared(data: &Tree, draft: &mut Draft) -> Result {
    if draft.has_a_judge() || draft.keys.compare.is_some() {
        return Ok(());
    }
    let mut stems = Vec::new();
    for file in suspects(data, draft) {
        let (code, stem) = (Code::read(data, file)?, split(base(file)).0);
        if !stems.contains(&stem) {
            stems.push(stem);
            set_undeclared(&code, file, data, draft).map_err(|fault| data.error(file, fault))?;
        }
    }
    Ok(())
}

fn set_undeclared(code: &Code, file: &str, data: &Tree, draft: &mut Draft) -> Result {
    let talks = code.text.contains("registerInteraction");
    let kind = match split(&code.name).0 {
        "upj" => "upj",
        _ if talks && draft.keys.interactor.is_none() => {
            return draft.set_interactor(code, &Code::headers(data)?);
        }
        _ if talks || draft.keys.checker.is_some() => {
            return Err("another file looks like the judge of these tests too; keep one".into());
        }
        stem if code.uses_testlib() || stem == "tpj" => "testlib",
        "spj" => "hustoj",
        stem if stem.starts_with("spj_") => "syzoj",
        _ => Err(format!(
            "this looks like a checker, an interactor or a harness, but its convention is \
             unknown; put a config.yaml beside it with `checker: {file}` and `checker_type: \
             testlib` (or hustoj, kattis, qduoj), or remove it"
        ))?,
    };
    set(code, kind, data, draft)
}
