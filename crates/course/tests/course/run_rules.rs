//! No key of `problem.toml` that can change a verdict is left out of the rules.

use std::collections::BTreeSet;

use rookery_course::Problem;
use toml::Table;

use crate::support::Fixture;

/// Those that name the problem, add up verdicts, or make tests.
const HARMLESS: [&str; 8] =
    ["title", "aliases", "scoring", "groups", "reference", "validator", "generator", "shrinker"];

const SECRET: [&str; 3] = ["accept_score = 7.0", "checker = 'judge.c'", "interactor = 'judge.c'"];

/// Each sets a key to what is not its default.
const PUBLIC: [&str; 21] = [
    "time_limit_ms = 1234",
    "memory_limit_kib = 4321",
    "output_limit_kib = 99",
    "compare = 'tokens'",
    "compare = 'tokens'\nignore_case = true",
    "compare = 'tokens'\nexact_spacing = true",
    "compare = 'tokens'\nlines = 'filled'",
    "compare = 'tokens'\nfloat_tolerance = 1e-6",
    "compare = 'tokens'\nfloat_absolute_tolerance = 1e-6",
    "compare = 'tokens'\nfloat_relative_tolerance = 0.5",
    "raw_tests = true",
    "languages = ['c']",
    "files = ['*.c']",
    "forbid = ['goto']",
    "input_file = 'a.in'\noutput_file = 'a.out'",
    "withheld = 'checker'",
    "build = 'make'\nrun = './main'\nfiles = ['*.c']",
    "memory_check = true",
    "processes = true",
    "prompts = true",
    "suite = 'unity'\nfiles = ['*.c']",
];

fn load(keys: &str) -> Result<Problem, rookery_files::Error> {
    let fixture = Fixture::new();
    fixture.write("problems/p/problem.toml", keys);
    fixture.write("problems/p/judge.c", "");
    Problem::load(&fixture.path("problems/p"), &Default::default())
}

fn rules(keys: &str) -> Table {
    Table::try_from(load(keys).unwrap().rules).unwrap()
}

#[test]
fn every_key_is_tried_here_or_known_to_be_harmless() {
    let fields = toml::from_str::<rookery_course::schema::ProblemKeys>("x = 1").unwrap_err();
    let all: BTreeSet<_> = fields.message().split('`').skip(3).step_by(2).collect();
    let tried = PUBLIC.iter().chain(&SECRET).flat_map(|keys| keys.lines());
    let known = tried.filter_map(|line| line.split(' ').next()).chain(HARMLESS).collect();
    assert_eq!(all, known);
}

#[test]
fn each_key_gives_other_rules() {
    let all = PUBLIC.iter().chain(&SECRET).chain(&[""]);
    let different: BTreeSet<_> = all.clone().map(|keys| rules(keys).to_string()).collect();
    assert_eq!(different.len(), all.count());
}

#[test]
fn a_kit_has_the_same_rules_but_for_the_secret_ones() {
    for keys in PUBLIC {
        assert_eq!(rules(&load(keys).unwrap().public_keys().unwrap()), rules(keys), "{keys}");
    }
    for (keys, left) in SECRET.iter().zip(["", "withheld = 'checker'", "withheld = 'interactor'"]) {
        assert_eq!(rules(&load(keys).unwrap().public_keys().unwrap()), rules(left), "{keys}");
    }
}
