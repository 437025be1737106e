//! Embeds the files that `grader init` and `grader new` write.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    // The tests start the binary thousands of times, and relocating a debug build is half of a start.
    if env::var("PROFILE")? == "debug" && env::var("CARGO_CFG_TARGET_ENV")? == "gnu" {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    let code = [
        table("PROBLEMS", "problems")?,
        table("SUBMISSIONS", "submissions")?,
        table("COURSE", "crates/grader/templates/course")?,
        table("NEW_PROBLEM", "crates/grader/templates/problem")?,
        table("BEGINNER", "crates/grader/templates/beginner")?,
        table("FUNCTION", "crates/grader/templates/function")?,
        table("COMMAND", "crates/grader/templates/command")?,
        table("INTERACTIVE", "crates/grader/templates/interactive")?,
        table("SUITE", "crates/grader/templates/suite")?,
        table("SUBTASKS", "crates/grader/templates/subtasks")?,
    ];
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), code.concat())?)
}

/// A constant that lists each file's path within `folder`, and its bytes.
fn table(name: &str, folder: &str) -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut code = format!("pub(crate) const {name}: Files = &[\n");
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.file_name() != "__pycache__") {
        let path = entry?.into_path();
        if path.is_file() {
            let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})");
            writeln!(code, "    ({:?}, include_bytes!({file})),", path.strip_prefix(folder)?)?;
        }
    }
    Ok(code + "];\n")
}
