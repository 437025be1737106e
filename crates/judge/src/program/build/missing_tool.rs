//! Whether a recipe failed for want of a tool, which is the machine's fault and not the student's.

use std::sync::LazyLock;

use regex_lite::Regex;
use rookery_class::SourceSet;
use rookery_course::Recipe;

use crate::error::Abort;
use crate::program::toolchain::Workshop;

/// What a shell or `make` says of it.
static NOT_FOUND: LazyLock<Regex> = LazyLock::new(|| {
    let sign =
        r"(?m): (?:\S*/bin/)?([\w.+-]+): (?:(?:[cC]ommand )?not found|No such file or directory)$";
    Regex::new(sign).expect("it is a regex")
});

/// What CMake says instead, and the tool that it then lacks.
const OF_CMAKE: [(&str, &str); 4] = [
    ("No CMAKE_C_COMPILER could be found", "gcc"),
    ("No CMAKE_CXX_COMPILER could be found", "g++"),
    ("corresponding to \"Unix Makefiles\"", "make"),
    ("corresponding to \"Ninja\"", "ninja"),
];

/// A build can say anything, so the tool must really be absent; and it must be a known one, or one
/// that the teacher asks for.
pub(super) fn refuse_missing(
    workshop: &Workshop,
    (sources, recipe): (&SourceSet, &Recipe),
    said: &str,
) -> Result<(), Abort> {
    let is_all_provided = sources.own.iter().all(|(name, _)| !recipe.is_script(name));
    let scripts = sources.files.iter().filter(|it| is_all_provided && recipe.is_script(it.0));
    let is_asked_for = |tool: &str| {
        recipe.tools().any(|it| it == tool)
            || scripts.clone().any(|(_, blob)| Recipe::words(blob.text()).any(|it| it == tool))
    };
    // A compiler says the same of a file that is missing.
    let lines = said.lines().filter(|line| !line.contains("error: "));
    let of_a_shell = |line: &&str| {
        let who = line.split([':', '[']).next().unwrap_or_default();
        ["sh", "make"].iter().any(|it| who.ends_with(it)) || line.ends_with("not found")
    };
    let named =
        lines.filter(of_a_shell).filter_map(|it| Some(NOT_FOUND.captures(it)?.get(1)?.as_str()));
    let named = named.chain(OF_CMAKE.iter().filter(|it| said.contains(it.0)).map(|it| it.1));
    let mut absent = named.filter(|&tool| !workshop.programs.contains_key(tool));
    match absent.find(|tool| Recipe::package_of(tool).is_some() || is_asked_for(tool)) {
        Some(tool) => Err(missing("the build", tool, "")),
        None => Ok(()),
    }
}

/// For a `run` that starts an installed program, such as `java`.
pub(crate) fn require_runner(workshop: &Workshop, recipe: &Recipe) -> Result<(), Abort> {
    let tool = &recipe.run[0];
    let is_there = workshop.programs.contains_key(tool)
        || std::path::Path::new(tool).is_file() && tool.starts_with('/');
    if recipe.product().is_some() || is_there {
        return Ok(());
    }
    Err(missing("`run`", tool, &format!(", or write `./{tool}` if the build makes it")))
}

fn missing(user: &str, tool: &str, other_cure: &str) -> Abort {
    let package = Recipe::package_of(tool);
    let how =
        package.map(|it| format!(" (Debian, Ubuntu: `apt install {it}`)")).unwrap_or_default();
    Abort::JudgeError(format!(
        "{user} needs `{tool}`, which was not found; install it{how}{other_cure}"
    ))
}
