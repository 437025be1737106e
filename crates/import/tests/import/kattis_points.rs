//! The points of Kattis's packages, in both versions.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rookery_files::Error;

use crate::package::{Files, Import};
use crate::support::assert_error;

const MODERN: (&str, &str) = ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
const LEGACY: (&str, &str) = ("problem.yaml", "type: scoring");

/// `g2` shares the test `a` with `g1`.
fn import(files: &Files) -> Result<Import, Error> {
    let tests = "data/sample/s data/secret/g1/a data/secret/g1/b data/secret/g2/a data/secret/g2/c";
    Import::with_tests(files, tests, "ans")
}

#[test]
fn legacy_subtasks_share_their_tests() {
    let import = import(&[
        LEGACY,
        ("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"),
        ("data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept"),
        ("data/secret/g1/testdata.yaml", "on_reject: break\naccept_score: 20\ngrader_flags: min"),
        ("data/secret/g2/testdata.yaml", "on_reject: break\naccept_score: 80\ngrader_flags: min"),
    ])
    .unwrap();
    assert_eq!(import.tests().len(), 4);
    assert_eq!(["s", "a", "b", "c"].map(|failed| import.score(failed)), [100.0, 0.0, 80.0, 20.0]);
}

#[test]
fn groups_of_2025_have_a_maximum_a_rule_and_requirements() {
    let (first, second) = ("data/secret/g1/test_group.yaml", "data/secret/g2/test_group.yaml");
    for (one, two, scores) in [
        ("max_score: 30", "max_score: 70", [100.0, 0.0, 70.0, 30.0]),
        ("max_score: 30", "{}", [100.0, 0.0, 70.0, 30.0]),
        ("{max_score: 30, score_aggregation: sum}", "max_score: 70", [100.0, 15.0, 85.0, 30.0]),
        ("max_score: 30", "{max_score: 70, require_pass: secret/g1}", [100.0, 0.0, 0.0, 30.0]),
        ("max_score: 30", "{max_score: 70, require_pass: [sample]}", [30.0, 0.0, 70.0, 30.0]),
    ] {
        let import = import(&[MODERN, (first, one), (second, two)]).unwrap();
        assert_eq!(["s", "a", "b", "c"].map(|failed| import.score(failed)), scores, "{one} {two}");
    }
    assert_error(import(&[MODERN, (first, "max_score: 30")]), None, "some are not");
    assert_error(
        import(&[MODERN, (first, "max_score: unbounded"), (second, "{}")]),
        None,
        "no maximum",
    );
    assert_error(
        import(&[LEGACY, ("data/testdata.yaml", "grading: custom")]),
        None,
        "package's own",
    );
}

/// A folder of the legacy format.
#[derive(Clone, Debug)]
struct Folder {
    rule: &'static str,
    verdict: &'static str,
    breaks: bool,
    accept_score: u8,
    /// If there are none, it has two tests.
    children: Vec<Folder>,
}

fn folder(children: impl Strategy<Value = Vec<Folder>>) -> impl Strategy<Value = Folder> {
    let rule = select(&["sum", "sum", "sum", "min", "avg", "max"][..]);
    let verdict = select(&["worst_error", "always_accept", "accept_if_any_accepted"][..]);
    (rule, verdict, any::<bool>(), 1..9u8, children).prop_map(
        |(rule, verdict, breaks, accept_score, children)| Folder {
            rule,
            verdict,
            breaks,
            accept_score,
            children,
        },
    )
}

impl Folder {
    fn settings(&self) -> String {
        let Self { rule, verdict, accept_score, .. } = self;
        let on_reject = if self.breaks { "break" } else { "continue" };
        format!(
            "{{grader_flags: {rule} {verdict}, on_reject: {on_reject}, accept_score: {accept_score}}}"
        )
    }

    /// The score if it is accepted, by the format's own steps. The tests are named `PATH0` and `PATH1`.
    fn grade(&self, path: &str, failed: &[&str]) -> Option<f64> {
        let mut results = Vec::new();
        for at in 0..self.children.len().max(2) {
            let path = format!("{path}{at}");
            results.push(match self.children.get(at) {
                Some(child) => child.grade(&path, failed),
                None => (!failed.contains(&&*path)).then_some(self.accept_score.into()),
            });
            if self.breaks && results[at].is_none() {
                break;
            }
        }
        let scores = results.iter().map(|score| score.unwrap_or(0.0));
        let score = match self.rule {
            "sum" => scores.sum(),
            "avg" => scores.sum::<f64>() / results.len() as f64,
            "min" => scores.fold(f64::INFINITY, f64::min),
            _ => scores.fold(0.0, f64::max),
        };
        let is_accepted = match self.verdict {
            "always_accept" => true,
            "worst_error" => results.iter().all(Option::is_some),
            _ => results.iter().any(Option::is_some),
        };
        is_accepted.then_some(score)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn legacy_settings_give_the_formats_own_score_or_are_refused(top in folder(vec(folder(Just(Vec::new())), 2))) {
        let settings = [&top, &top.children[0], &top.children[1]].map(Folder::settings);
        let files = [
            LEGACY,
            ("data/secret/testdata.yaml", &settings[0]),
            ("data/secret/0/testdata.yaml", &settings[1]),
            ("data/secret/1/testdata.yaml", &settings[2]),
        ];
        match Import::with_tests(&files, "data/secret/0/00 data/secret/0/01 data/secret/1/10 data/secret/1/11", "ans") {
            Err(error) => prop_assert!(error.to_string().contains("cannot express"), "{error}"),
            Ok(import) => for mask in 0..16 {
                let all = ["00", "01", "10", "11"].into_iter().enumerate();
                let failed: Vec<_> = all.filter(|(at, _)| mask >> at & 1 == 1).map(|(_, it)| it).collect();
                let right = 100.0 * top.grade("", &failed).unwrap_or(0.0) / top.grade("", &[]).unwrap();
                let score = import.score(&failed.join(" "));
                prop_assert!((score - right).abs() < 0.011, "{failed:?}: {score}, not {right}");
            },
        }
    }
}
