//! Tests that are commands: arguments, a status, stderr and files.

mod importing;
mod judging;
mod setting;
mod showing;

use serde_json::Value;

use crate::support::Fixture;

/// `./copy FROM TO` copies a line, says so on both streams, and ends with 3.
const COPIER: &str =
    r#"read -r line < "$1"; echo "$line" > "$2"; echo done; echo copied >&2; exit 3"#;

/// With the problem `copy`, whose sample and secret test have every part.
fn copying(problem_toml: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.write("problems/copy/problem.toml", problem_toml);
    for (name, from, to, text) in [
        ("sample/1", "a b.txt", "to.txt", "rook"),
        ("secret/2", "hush-from", "hush-to", "hush-text"),
    ] {
        put(
            &fixture,
            &format!("{name}.toml"),
            format!("args = ['{from}', '{to}'] # hush\nstatus = 3"),
        );
        put(&fixture, &format!("{name}.files/{from}"), format!("{text}\n"));
        put(&fixture, &format!("{name}.expected/{to}"), format!("{text}\n"));
        put(&fixture, &format!("{name}.ans"), "done\n");
        put(&fixture, &format!("{name}.err"), "copied\n");
    }
    fixture
}

/// With the problem `copy`, which has these files under `tests/`.
fn with_tests(problem_toml: &str, files: &[(&str, &str)]) -> Fixture {
    let fixture = Fixture::new();
    fixture.write("problems/copy/problem.toml", problem_toml);
    files.iter().for_each(|(name, text)| put(&fixture, name, text));
    fixture
}

fn put(fixture: &Fixture, name: &str, bytes: impl AsRef<[u8]>) {
    fixture.write(&format!("problems/copy/tests/{name}"), bytes);
}

/// The result of one source on `copy`.
fn run(fixture: &Fixture, file: &str, source: &str, flags: &[&str]) -> Value {
    fixture.write(file, source);
    let args = [&["run", "copy", file, "--format", "json"], flags].concat();
    fixture.grader(&args).json()["results"][0].take()
}

#[track_caller]
fn assert_gets(result: &Value, verdict: &str, words: &str) {
    assert_eq!(result["verdict"], verdict, "{result:#}");
    assert!(result["message"].as_str().unwrap().contains(words), "{words}: {result:#}");
}
