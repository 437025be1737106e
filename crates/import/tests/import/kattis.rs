//! Kattis packages.

use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_course::{Comparison, TokenRules};
use rookery_files::Error;
use rookery_results::{Scoring, TestName};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::package::{Files, Import};
use crate::support::{assert_error, write, zip};

const MODERN: &str = "problem_format_version: 2025-09\n";
const BASE: &Files = &[
    ("data/sample/1.in", "1 2\n"),
    ("data/sample/1.ans", "3\n"),
    ("data/secret/a.in", "2 2 \r\n"),
    ("data/secret/a.ans", "4"),
    ("submissions/accepted/sum.py", "right"),
];

fn import(problem: &str, more: &Files) -> Result<Import, Error> {
    Import::of(&[BASE, &[("problem.yaml", problem)], more].concat())
}

fn unsettled(import: &Import) -> Vec<String> {
    let all = import.all[0].unsettled.iter();
    all.map(|it| format!("{} {:?}", it.path.file_name().unwrap().display(), it.allowed)).collect()
}

#[test]
fn what_students_are_to_see_of_a_sample_lies_beside_it() {
    let files = [
        ("1.out", "1.ans.statement"),
        ("1.in.statement", "1.in.statement"),
        ("1.ans.download", "1.ans.download"),
        ("no test.interaction", "no-test.interaction"),
    ];
    let paths = files.map(|(from, _)| format!("data/sample/{from}"));
    let import = import(MODERN, &paths.each_ref().map(|it| (&**it, &**it))).unwrap();
    for ((_, to), path) in files.iter().zip(paths) {
        assert_eq!(import.read(&format!("tests/sample/{to}")), path);
    }
    assert_eq!(import.tests()[0], "sample/1: 1 2\n -> 3\n");
}

#[test]
fn a_legacy_package() {
    let import = import(
        "name: A \"sum\"\nlimits:\n  memory: 128\n  output: 2\n  time_multiplier: 3\n  code: 9\n\
         validator_flags: float_absolute_tolerance 1e-4 space_change_sensitive\n",
        &[
            ("problem_statement/problem.en.tex", "Add."),
            ("data/secret/again.in", "1 2\n"),
            ("data/secret/again.ans", "3\n"),
            ("data/secret/a.desc", "twins"),
            ("input_format_validators/range/check.cc", "int main;"),
            ("input_format_validators/range/lib.h", "// header"),
            ("input_format_validators/shape.ctd", "EOF"),
            ("output_validators/unused.py", ""),
            ("submissions/accepted/fast.C", "right"),
            ("submissions/accepted/old.py", "#!/usr/bin/env python2\n"),
            ("submissions/accepted/pure.hs", "right"),
            ("submissions/accepted/split/a.c", ""),
            ("submissions/accepted/split/b.c", ""),
            ("submissions/time_limit_exceeded/slow/Main.java", "slow"),
        ],
    )
    .unwrap();
    let problem = import.problem();
    assert_eq!((import.all[0].id.as_str(), problem.title.as_str()), ("sum", "A \"sum\""));
    assert_eq!(import.tests(), ["sample/1: 1 2\n -> 3\n", "secret/a: 2 2 \r\n -> 4"]);
    assert_eq!(
        (problem.rules.limits.memory, problem.rules.limits.output),
        (ByteSize::mib(128), ByteSize::mib(2))
    );
    assert_eq!(
        (import.all[0].time_multiplier, problem.scoring),
        (Some(3.0), Scoring::AllOrNothing)
    );
    let rules = TokenRules {
        absolute_tolerance: Some(1e-4),
        relative_tolerance: None,
        ignore_case: true,
        exact_spacing: true,
        ..TokenRules::default()
    };
    assert_eq!(
        (problem.rules.comparison, problem.rules.checker),
        (Comparison::Tokens(rules), None)
    );
    assert_eq!(import.describe(&problem.validators[0]), "validators/range/check.cc Kattis");
    assert_eq!(import.read("validators/range/lib.h"), "// header");
    assert_eq!(import.describe(&problem.reference.unwrap()), "solutions/accepted/fast.cpp Testlib");
    assert_eq!(
        import.solutions(),
        [
            "accepted/fast.cpp",
            "accepted/split",
            "accepted/sum.py",
            "time_limit_exceeded/slow-Main.java"
        ]
    );
    assert_eq!(import.read("set-aside/accepted/pure.hs"), "right");
    assert_eq!(import.read("statement/problem.en.tex"), "Add.");
    import.assert_notes(&[
        "shape.ctd is in an unknown language",
        "old.py is in Python 2",
        "pure.hs is in an unknown language",
        "data/secret/a.desc, output_validators/unused.py",
        "the limit `code`",
    ]);
}

#[test]
fn a_package_of_2025() {
    let import = import(
        &format!(
            "{MODERN}type: [scoring]\nname: {{en: Sum, zh: 求和}}\nlimits: {{time_limit: 1.5}}\n\
             constants: {{most: 99, eps: 1e-6}}\nlanguages: [c]\n"
        ),
        &[
            ("statement/problem.zh.md", "至多 {{most}}"),
            ("statement/problem.en.md", "At most {{most}}. ![](a.png){{remainingsamples}}"),
            ("statement/a.png", "picture"),
            ("data/sample/1.out", "not the answer"),
            ("data/invalid_input/1.in", "x"),
            ("data/secret/test_group.yaml", "output_validator_args: ['{{eps}}', two words]"),
            ("data/test_group.yaml", "input_validator_args: {range: [--most, 99]}"),
            ("data/secret/large/1.in", "9 9\n"),
            ("data/secret/large/1.ans", "18\n"),
            ("input_validators/range.py", "MOST = {{most}}"),
            ("input_validators/shape.c", ""),
            ("output_validator/__init__.py", ""),
            ("output_validator/__main__.py", "check"),
        ],
    )
    .unwrap();
    let problem = import.problem();
    assert_eq!(
        (problem.rules.limits.time.as_millis(), import.all[0].time_multiplier),
        (1500, None)
    );
    assert_eq!(
        (problem.title.as_str(), &problem.rules.languages[..]),
        ("Sum", &["c".to_owned()][..])
    );
    assert_eq!(import.tests()[0], "sample/1: 1 2\n -> 3\n");
    assert_eq!(import.tests().len(), 3);
    assert_eq!(problem.rules.checker.unwrap().args, ["1e-6", "two words"]);
    let validators: Vec<_> = problem.validators.iter().map(|it| import.describe(it)).collect();
    assert_eq!(
        validators,
        ["validators/range/range.py Kattis --most 99", "validators/shape/shape.c Kattis"]
    );
    assert_eq!(import.read("validators/range/range.py"), "MOST = 99");
    assert_eq!(import.read("statement.md"), "# Sum\n\nAt most 99. ![](statement/a.png)\n");
    assert!(import.read("statement.zh.md").contains("至多 99"));
    import.assert_notes(&["samples' output", "invalid_input"]);
}

#[test]
fn the_time_limit_is_found_or_left_to_measure() {
    for (problem, more, multiplier, millis) in [
        ("", &[][..], Some(5.0), 20_000),
        (MODERN, &[], Some(2.0), 20_000),
        ("limits: {time_multipliers: {ac_to_time_limit: 2.5}}", &[], Some(2.5), 20_000),
        ("", &[(".timelimit", "2.0\n")], None, 2000),
        ("", &[("domjudge-problem.ini", "color=red\ntimelimit = '3'\n")], None, 3000),
    ] {
        let import = import(problem, more).unwrap();
        assert_eq!(import.all[0].time_multiplier, multiplier);
        assert_eq!(import.problem().rules.limits.time, Duration::from_millis(millis));
    }
}

#[test]
fn each_folder_allows_what_its_version_says() {
    let solutions: &Files = &[
        ("submissions/brute_force/b.c", ""),
        ("submissions/rejected/r.c", ""),
        ("submissions/run_time_error/e.c", ""),
        ("submissions/time_limit_exceeded/t.c", ""),
        ("submissions/wrong_answer/w.c", ""),
    ];
    assert_eq!(
        unsettled(&import(MODERN, solutions).unwrap()),
        [
            "b.c [TimeLimitExceeded, RunTimeError, MemoryLimitExceeded, OutputLimitExceeded]",
            "r.c [WrongAnswer, OutputLimitExceeded, TimeLimitExceeded, RunTimeError, \
             MemoryLimitExceeded]",
            "e.c [RunTimeError, MemoryLimitExceeded, OutputLimitExceeded]",
            "w.c [WrongAnswer, OutputLimitExceeded]",
        ]
    );
    let legacy = import("", &solutions[3..4]).unwrap();
    assert_eq!(unsettled(&legacy), ["t.c [TimeLimitExceeded, WrongAnswer, OutputLimitExceeded]"]);

    let rules = "rejected/{q,r}.*:\n  permitted: [AC, TLE]\n  message: slow\n";
    let ruled = import(MODERN, &[solutions[1], ("submissions/submissions.yaml", rules)]).unwrap();
    assert_eq!(ruled.solutions(), ["accepted/sum.py", "time_limit_exceeded/r.c"]);
    assert_eq!(unsettled(&ruled), [""; 0]);
    ruled.assert_notes(&["`message`"]);
}

#[test]
fn a_custom_validator_gets_the_flags() {
    let more: &Files = &[
        ("output_validators/near/near.cpp", ""),
        ("output_validators/near/build", "c++ near.cpp -o run"),
        ("data/testdata.yaml", "output_validator_flags: strict"),
    ];
    let import = import("validation: custom\nvalidator_flags: within 2", more).unwrap();
    assert_eq!(import.checker(), "checker/near.cpp Kattis within 2 strict");
    import.assert_notes(&["without its scripts"]);
}

#[test]
fn validators_get_the_arguments_of_each_group() {
    let more: &Files =
        &[("input_validators/v.py", ""), ("data/secret/a.yaml", "input_validator_args: [small]")];
    let problem = import(MODERN, more).unwrap().problem();
    assert_eq!(problem.validators.len(), 1);
    assert_eq!(problem.validator_args(&TestName::new("secret/a")), [["small"]]);
    assert_eq!(problem.validator_args(&TestName::new("sample/1")), [[""; 0]]);
}

#[test]
fn include_becomes_secret_provided_files_and_the_import_says_so() {
    let more: &Files = &[
        ("include/python3/main.py", "import sum"),
        ("include/python2/main.py", "old"),
        ("include/default/words.txt", "a b"),
    ];
    let import = import("", more).unwrap();
    assert_eq!(import.read("provided/secret/python/main.py"), "import sum");
    assert_eq!(import.read("provided/secret/words.txt"), "a b");
    assert!(import.read("problem.toml").contains("\"sum.py\""));
    import.assert_notes(&["which no kit has"]);
}

#[test]
fn what_cannot_be_judged_rightly_is_refused() {
    let custom = "validation: custom";
    let second = [("data/secret/b.in", "5 5"), ("data/secret/b.ans", "10")];
    let flags = ("data/secret/b.yaml", "output_validator_args: [case_sensitive]");
    let cases: [(&str, &Files, &str); 18] = [
        ("validation: custom interactive", &[], "0 output validators"),
        ("", &[("data/secret/b.ans", "")], "b.in"),
        ("", &[("data/secret.zip", "")], "may hold tests"),
        ("", &[("domjudge-problem.ini", "special_compare='float'")], "names `float`"),
        ("{type: scoring, scoring: {objective: min}}", &[], "a lower score is better"),
        (
            "",
            &[("data/secret/testdata.yaml", "output_validator_flags: case_sensitive")],
            "different arguments",
        ),
        ("type: [scoring, multi-pass]", &[], "`multi-pass`"),
        ("type: submit-answer", &[], "`submit-answer`"),
        (custom, &[("output_validators/v.hs", "")], "v.hs is in an unknown language"),
        (
            "",
            &[("generators/generators.yaml", "data: {secret: {data: [{a: gen 1}, {b: gen 2}]}}")],
            "still to be generated",
        ),
        (custom, &[("output_validators/a.c", ""), ("output_validators/b.c", "")], "exactly one"),
        (custom, &[], "0 output validators"),
        ("validator_flags: float_tolerance", &[], "needs a number"),
        ("validator_flags: case_insensitive", &[], "no flag `case_insensitive`"),
        ("limits: {memory: 1 GB}", &[], "`memory` is `1 GB`"),
        ("", &second[..1], "b.in: this test has no answer"),
        (MODERN, &[second[0], second[1], flags], "different arguments"),
        (MODERN, &[("data/secret/a.files/map.txt", "")], "only standard input"),
    ];
    for (problem, more, words) in cases {
        assert_error(import(problem, more), None, words);
    }
    assert_error(Import::of(&[BASE, &[("scorer.cpp", "")]].concat()), None, "looks like a checker");
    assert_error(import("name: a\nlimits: [\n}", &[]), Some(2), "not valid YAML");
}

#[test]
fn a_lost_link_matters_only_if_it_could_change_a_mark() {
    let linked = |name: &'static str| {
        Import::from("sum", move |dir| {
            BASE.iter().for_each(|(name, text)| write(&dir.join("sum").join(name), text));
            symlink("../../nowhere", dir.join("sum").join(name)).unwrap();
        })
    };
    assert_eq!(linked("problem_statement").unwrap().tests().len(), 2);
    assert_error(linked("data/secret/more"), None, "more: this link");
}

#[test]
fn a_contest_may_have_a_zip_for_each_problem() {
    let inner = zip(BASE);
    let import = Import::from("contest", |dir| {
        ["a.zip", "b.zip"].iter().for_each(|name| write(&dir.join("contest").join(name), &inner));
    });
    assert_eq!(import.unwrap().all.iter().map(|it| &*it.id).collect::<Vec<_>>(), ["a", "b"]);
}

#[test]
fn links_are_followed_within_the_package_only() {
    let as_folder = |target: &'static str| {
        Import::from("sum", move |dir| {
            write(&dir.join("private"), "secret");
            BASE.iter().for_each(|(name, text)| write(&dir.join("sum").join(name), text));
            write(&dir.join("sum/data/secret/b.in"), "0 3\n");
            symlink(target, dir.join("sum/data/secret/b.ans")).unwrap();
        })
    };
    let as_zip = |target: &'static str| {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default();
        for (name, text) in BASE.iter().chain(&[("data/secret/b.in", "0 3\n")]) {
            writer.start_file(format!("sum/{name}"), options).unwrap();
            writer.write_all(text.as_bytes()).unwrap();
        }
        writer.add_symlink("sum/data/secret/b.ans", target, options).unwrap();
        let bytes = writer.finish().unwrap().into_inner();
        Import::from("x.kpp", |dir| write(&dir.join("x.kpp"), bytes))
    };
    for import in [as_folder("../sample/1.ans"), as_zip("../sample/1.ans")].map(Result::unwrap) {
        assert_eq!(
            (import.all[0].id.as_str(), &*import.tests()[2]),
            ("sum", "secret/b: 0 3\n -> 3\n")
        );
    }
    assert_error(as_folder("../../../private"), None, "b.ans: this link");
    assert_error(as_zip("../../../private"), None, "b.ans: this link");
}

#[test]
fn only_programs_count_as_output_validators() {
    let with = |names: &[&str]| {
        let names: Vec<_> = names.iter().map(|name| format!("output_validators/{name}")).collect();
        import("validation: custom", &names.iter().map(|it| (&**it, "")).collect::<Vec<_>>())
    };
    let others = ["a.cpp.template", "b.template/b.py", "notes/why.md", "v", "v.cpp~", "v.cpp"];
    assert_eq!(with(&others).unwrap().checker(), "checker/v.cpp Kattis");
    assert_error(with(&["v.cpp", "w.hs"]), None, "2 output validators");
}

#[test]
fn domjudges_name_is_the_title_unless_the_package_has_one() {
    let ini: &Files = &[("domjudge-problem.ini", "short-name=A\nname = \"Tom's; sum\"\n")];
    assert_eq!(import("", ini).unwrap().problem().title, "Tom's; sum");
    assert_eq!(import("name: Sum", ini).unwrap().problem().title, "Sum");
}
