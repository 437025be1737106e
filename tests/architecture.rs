//! The layers that docs/architecture.md draws are the ones in the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex_lite::Regex;
use walkdir::WalkDir;

use crate::support::repository;

/// A module's path from its crate's root, or an item's.
type Route = Vec<String>;

fn read(name: &str) -> String {
    fs::read_to_string(repository().join(name)).unwrap()
}

/// As the table of crates has them, from the top.
fn crates() -> Vec<String> {
    let page = read("docs/architecture.md");
    let table = page.split("\n| Crate |").nth(1).unwrap().split("\n\n").next().unwrap();
    table
        .lines()
        .filter_map(|row| Some(row.strip_prefix("| `")?.split('`').next()?.into()))
        .collect()
}

#[test]
fn a_crate_uses_only_those_below_it_in_the_table() {
    let listed = crates();
    let folders = fs::read_dir(repository().join("crates")).unwrap();
    let folders = folders.map(|it| it.unwrap().file_name().into_string().unwrap());
    assert_eq!(BTreeSet::from_iter(folders), BTreeSet::from_iter(listed.clone()));
    for (at, name) in listed.iter().enumerate() {
        let folder = if name == "grader" { ".".into() } else { format!("crates/{name}") };
        let manifest: toml::Table = read(&format!("{folder}/Cargo.toml")).parse().unwrap();
        let all = manifest["dependencies"].as_table().unwrap().keys();
        let used: Vec<_> = all.filter_map(|it| it.strip_prefix("rookery-")).collect();
        let below = &listed[at + 1..];
        assert!(used.iter().all(|it| below.iter().any(|own| own == it)), "{name}: {used:?}");
        // Rendering must not come to depend on a course, nor judging on how it is shown.
        match name.as_str() {
            "report" => assert_eq!(used, ["files", "results"]),
            "class" | "import" | "course" => assert!(!used.contains(&"sandbox"), "{name}"),
            _ => {}
        }
    }
}

/// The paths within the crate that a module's text names, each with whether it is in a `pub use`.
fn named(module: &Route, text: &str) -> Vec<(Route, bool)> {
    let path = r"(?m)(^pub(?:\(\w+\))? use )?\b((?:\w+::)+)(?:\{([^}]*)\}|(\w+))";
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut found = Vec::new();
    for parts in Regex::new(path).unwrap().captures_iter(&code.join("\n")) {
        let mut route = module.clone();
        for step in parts[2].split_terminator("::") {
            match step {
                "crate" => route.clear(),
                "super" => drop(route.pop()),
                "self" => {}
                name => route.push(name.into()),
            }
        }
        for item in parts.get(3).or(parts.get(4)).unwrap().as_str().split(',') {
            let name = item.split_whitespace().next().map(String::from);
            found.extend(name.map(|it| ([&route[..], &[it]].concat(), parts.get(1).is_some())));
        }
    }
    found
}

/// The modules that import a sibling which leads back to them. Re-exports are followed.
fn circles(modules: &BTreeMap<Route, String>) -> BTreeSet<String> {
    let uses: Vec<_> = modules.iter().map(|(own, text)| (own, named(own, text))).collect();
    let exports = uses.iter().flat_map(|(own, named)| {
        let public = named.iter().filter(|it| it.1).map(|it| &it.0);
        public.map(|route| ([&own[..], &route[route.len() - 1..]].concat(), route))
    });
    let exports: BTreeMap<_, _> = exports.filter(|(name, route)| name != *route).collect();
    let mut edges = BTreeSet::new();
    for (own, named) in &uses {
        for (route, _) in named {
            let route = std::iter::successors(Some(route), |it| exports.get(*it).copied()).last();
            let route = route.unwrap();
            let Some(at) = own.iter().zip(route).position(|(a, b)| a != b) else { continue };
            if modules.contains_key(&route[..=at]) {
                edges.insert((own[..=at].join("/"), route[..=at].join("/")));
            }
        }
    }
    // What is left when every dead end is taken away lies on a circle.
    while let Some(dead) = edges.iter().find(|(from, to)| {
        edges.iter().all(|it| it.0 != *to) || edges.iter().all(|it| it.1 != *from)
    }) {
        edges.remove(&dead.clone());
    }
    edges.into_iter().map(|(from, to)| format!("{from} uses {to}")).collect()
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let mut found = Vec::new();
    for name in crates() {
        let (source, mut modules) =
            (repository().join(format!("crates/{name}/src")), BTreeMap::new());
        for file in WalkDir::new(&source).into_iter().map(Result::unwrap) {
            let path = file.path().strip_prefix(&source).unwrap().to_str().unwrap();
            let Some(path) = path.strip_suffix(".rs") else { continue };
            let route = path.split('/').filter(|it| !["lib", "main", "mod"].contains(it));
            let text = fs::read_to_string(file.path()).unwrap();
            modules.insert(route.map(String::from).collect(), text);
        }
        assert!(modules.len() > 5, "{name}");
        found.extend(circles(&modules).into_iter().map(|edge| format!("{name}: {edge}")));
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_circle_is_found_through_a_re_export_and_a_folder() {
    let with = |last: &str| {
        let files = [
            ("", "pub use one::{A, B};"),
            ("one", "use crate::two::C;"),
            ("two", ""),
            ("two/inner", last),
        ];
        let route = |path: &str| path.split_terminator('/').map(String::from).collect();
        circles(&files.into_iter().map(|(path, text)| (route(path), text.into())).collect())
    };
    assert_eq!(Vec::from_iter(with("use crate::B;")), ["one uses two", "two uses one"]);
    assert!(with("use super::C;").is_empty());
}

#[test]
fn every_file_that_the_page_names_exists() {
    let page = read("docs/architecture.md");
    let quoted = page.split('`').skip(1).step_by(2);
    let paths: Vec<_> = quoted.filter(|it| it.contains("/src/") && !it.contains('\n')).collect();
    assert!(paths.len() > 10);
    for path in paths {
        assert!(repository().join("crates").join(path).exists(), "{path}");
    }
}
