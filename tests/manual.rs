//! The README's commands work, the reference is the program's, and the manual's links lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::{Fixture, GRADER, Outcome, have, repository};

fn read(name: &str) -> String {
    fs::read_to_string(repository().join(name)).unwrap()
}

/// The lines of the fenced blocks of this kind.
fn lines_in<'a>(page: &'a str, kind: &str) -> Vec<&'a str> {
    let blocks = page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(kind)?.strip_prefix('\n'));
    blocks.flat_map(str::lines).collect()
}

fn without_comment(line: &str) -> &str {
    line.split(" # ").next().unwrap().trim_end()
}

#[test]
fn the_readmes_commands_work_and_print_what_it_shows() {
    if !have(&["gcc", "g++", "python3", "rustc"]) {
        return;
    }
    let (readme, fixture) = (read("README.md"), Fixture::new().sharing_cache());
    let mut script = format!("grader() {{ '{GRADER}' \"$@\"; }}\n");
    for line in lines_in(&readme, "sh") {
        let command = without_comment(line);
        if let Some(args) = command.strip_prefix("cargo run --release -- ") {
            script += &format!("grader -C '{}' {args} || exit\n", repository().display());
        } else if command.starts_with("cargo ") {
            // These cannot run inside a test, so CI must run them.
            let start: Vec<_> = command.split(' ').take(2).collect();
            assert!(
                (read(".ci/run") + &read(".ci/check-install")).contains(&start.join(" ")),
                "{command}"
            );
        } else {
            let status = line.split_once("# exits with ").map_or("0", |(_, status)| status);
            script += &format!("{command}\n[ $? = {status} ] || exit 99\n");
        }
    }
    let mut shell = fixture.command_of("sh");
    let outcome =
        Outcome::of(shell.args(["-c", &script]).current_dir(fixture.outside("tmp"))).exits(0);
    let shown: Vec<_> = lines_in(&readme, "text").into_iter().filter(|&line| line != "…").collect();
    assert!(shown.len() > 5 && fixture.outside("tmp/course/reports/hw1/index.html").exists());
    outcome.prints(&shown);
}

#[test]
fn the_chinese_readme_shows_the_same_commands() {
    let commands = |page: String| {
        lines_in(&page, "sh").into_iter().map(without_comment).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(commands(read("README.zh.md")), commands(read("README.md")));
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).filter(|word| !word.is_empty())
}

fn flags(text: &str) -> BTreeSet<&str> {
    words(text).filter(|word| word.starts_with("--") && word.len() > 2).collect()
}

#[test]
fn the_reference_has_each_commands_flags_and_no_others() {
    let (page, fixture) = (read("docs/reference.md"), Fixture::new());
    let shared = flags(page.lines().find(|line| line.starts_with("Every command")).unwrap());
    let help = fixture.grader(&["--help"]).stdout;
    let listing =
        help.split("Commands:\n").nth(1).unwrap().lines().map_while(|it| words(it).next());
    for command in listing.filter(|&name| name != "help") {
        let row = page
            .lines()
            .find(|line| line.starts_with("| `") && words(line).next() == Some(command));
        let listed = flags(row.unwrap_or_else(|| panic!("there is no row for `{command}`")));
        let mut help = fixture.grader(&[command, "-h"]).stdout;
        if command == "cache" {
            help += &fixture.grader(&[command, "clear", "-h"]).stdout;
        }
        let options = help.lines().filter(|line| line.trim_start().starts_with('-'));
        let mut real: BTreeSet<_> =
            options.filter_map(|it| words(it).find(|word| word.starts_with("--"))).collect();
        real.retain(|flag| !["--help", "--course"].contains(flag));
        assert_eq!(&listed - &real, BTreeSet::new(), "`{command}` lacks these");
        assert_eq!(
            &(&real - &listed) - &shared,
            BTreeSet::new(),
            "the row of `{command}` lacks these"
        );
    }
}

#[test]
fn the_reference_has_each_files_keys_and_no_others() {
    const PROBLEM: &str = "problems/double/problem.toml";
    let page = read("docs/reference.md");
    let language = ["", ".instrumented"].map(|it| format!("[languages.c{it}]"));
    let lists = ["retries", "hints", "speedups"].map(|it| format!("[[languages.c.{it}]]"));
    let language: Vec<_> = language.iter().chain(&lists).map(String::as_str).collect();
    for (start, end, file, tables) in [
        ("## problem.toml", "## course.toml", PROBLEM, &["", "[[groups]]"][..]),
        (
            "## course.toml",
            "### A homework",
            "course.toml",
            &["", "[[overrides]]", "[[assign]]", "[[comments]]", "[term]"],
        ),
        (
            "### A homework",
            "### A language",
            "course.toml",
            &["[assignments.a]", "[assignments.a.late]"],
        ),
        ("### A language", "## Fixed limits", "course.toml", &language),
    ] {
        // The program lists a table's keys when it meets one that is like none of them.
        let keys_of = |table: &&str| {
            let fixture = Fixture::doubling("");
            fixture.write(file, format!("{table}\nqqqqqqqqqqqq = 1\n"));
            let outcome = fixture.grader(&["grade"]).exits(2);
            let (_, list) = outcome.stderr.split_once("use one of: ").expect(&outcome.stderr);
            words(list.lines().next().unwrap()).map(str::to_owned).collect::<Vec<_>>()
        };
        let real: BTreeSet<_> = tables.iter().flat_map(keys_of).collect();
        let section = page.split_once(start).unwrap().1.split_once(end).unwrap().0;
        let quoted =
            |text| str::split(text, '`').skip(1).step_by(2).filter_map(|it| words(it).next());
        let named: BTreeSet<_> = quoted(section).map(str::to_owned).collect();
        assert_eq!(&real - &named, BTreeSet::new(), "`{start}` lacks these");
        let rows =
            section.lines().filter(|line| line.starts_with("| `") && !line.starts_with("| `{"));
        let headed = rows.flat_map(|row| quoted(row.split('|').nth(1).unwrap())).map(str::to_owned);
        assert_eq!(
            &headed.collect::<BTreeSet<_>>() - &real,
            BTreeSet::new(),
            "{file} has no such keys"
        );
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "README.zh.md"].map(|name| repository().join(name)));
    let has_heading = |page: &Path, anchor: &str| {
        let slug = |line: &str| {
            let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
        };
        fs::read_to_string(page)
            .unwrap()
            .lines()
            .any(|line| line.starts_with('#') && slug(line) == anchor)
    };
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_sound = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            assert!(is_sound || link.starts_with("https://"), "{}: {link}", page.display());
        }
    }
}
