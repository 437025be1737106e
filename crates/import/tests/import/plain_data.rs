//! Folders of test data, and the exports of Hydro and QDUOJ.

use bytesize::ByteSize;
use rookery_files::Error;

use crate::package::{Files, Import};
use crate::support::{assert_error, write, zip};

const PAIR: &Files = &[("1.in", "1 2"), ("1.out", "3")];

fn with(more: &Files) -> Result<Import, Error> {
    Import::of(&[PAIR, more].concat())
}

#[test]
fn inputs_find_their_answers() {
    for (input, answer, name) in [
        ("1.in", "1.out", "secret/1"),
        ("top/data/1.in", "top/data/1.ans", "secret/1"),
        ("SUM1.IN", "SUM1.OUT", "secret/SUM1"),
        ("input1.txt", "output1.txt", "secret/1"),
        ("input/input1.txt", "output/output1.txt", "secret/1"),
        ("in/1.txt", "out/1.txt", "secret/1"),
        ("1.in.txt", "1.out.txt", "secret/1"),
        ("sum.in1", "sum.ou1", "secret/sum1"),
        ("sample.in", "sample.out", "sample/sample"),
        ("samples/a b.in", "samples/a b.out", "sample/a-b"),
    ] {
        let files = [(input, "\u{feff}1 \r\n2"), (answer, "3\r\n"), ("__MACOSX/._1.in", "")];
        assert_eq!(Import::of(&files).unwrap().tests(), [format!("{name}: 1 \n2\n -> 3\n")]);
    }
}

#[test]
fn bare_data_says_what_it_lacks() {
    let import = with(&[("9.out", "lost"), ("std.cpp", "right"), ("gen.py", "")]).unwrap();
    assert_eq!((import.all[0].id.as_str(), import.all[0].time_multiplier), ("sum", None));
    assert_eq!(import.solutions(), ["accepted/std.cpp"]);
    import.assert_notes(&["no time limit", "no memory limit", "no statement", "9.out, gen.py"]);
}

#[test]
fn gbk_utf_16_and_large_files_are_mended() {
    let utf16: Vec<u8> = "\u{feff}1 2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let line = "7".repeat(65_535) + "\r\n";
    let import = Import::from("sum", |dir| {
        write(&dir.join("sum/1.in"), utf16);
        write(&dir.join("sum/1.out"), encoding_rs::GBK.encode("三").0);
        write(&dir.join("sum/2.in"), "");
        write(&dir.join("sum/2.out"), line.repeat(160));
    });
    let import = import.unwrap();
    assert_eq!(import.tests()[0], "secret/1: 1 2\n -> 三\n");
    assert!(import.read("tests/secret/2.ans") == line.replace('\r', "").repeat(160));
    assert_eq!(import.problem().rules.limits.output, ByteSize::mib(20));
}

#[test]
fn a_hydro_export() {
    let config = "time: 2000ms\nmemory: 128MB\nlangs: [cc]\nchecker_type: hustoj\n\
        checker: {file: near.cc, lang: cc}\nvalidator: valid.py\nsubtasks:\n\
        - {score: 30, cases: [{input: a.txt, output: a.res}, {input: 2.in, output: 2.out}]}\n\
        - {score: 70, time: 2s, cases: [{input: 3.in, output: /dev/null}]}\n";
    let import = Import::of(&[
        ("1/problem.yaml", "title: 求和\npid: P1000\n"),
        ("1/problem_zh.md", "加法 ![](file://a.png)"),
        ("1/additional_file/a.png", "picture"),
        ("1/testdata/config.yaml", config),
        ("1/testdata/near.cc", ""),
        ("1/testdata/valid.py", ""),
        ("1/testdata/a.txt", "1"),
        ("1/testdata/a.res", "1"),
        ("1/testdata/2.in", "2"),
        ("1/testdata/2.out", "2"),
        ("1/testdata/3.in", "3"),
        ("2/problem.yaml", "title: Guess\n"),
        ("2/testdata/config.yaml", "type: objective\n"),
    ])
    .unwrap();
    let problem = import.problem();
    assert_eq!((import.all.len(), import.all[0].id.as_str()), (1, "p1000"));
    assert_eq!(
        (problem.rules.limits.time.as_millis(), problem.rules.limits.memory),
        (2000, ByteSize::mib(128))
    );
    assert_eq!(["1", "3"].map(|failed| import.score(failed)), [70.0, 30.0]);
    assert_eq!(problem.rules.languages, ["cpp"]);
    assert_eq!(
        import.tests(),
        [
            "secret/subtask1/2: 2\n -> 2\n",
            "secret/subtask1/a: 1\n -> 1\n",
            "secret/subtask2/3: 3\n -> "
        ]
    );
    assert_eq!(import.checker(), "checker/near.cc Hustoj");
    assert_eq!(import.describe(&problem.validators[0]), "validator/valid.py Testlib");
    assert_eq!(import.read("statement.md"), "# 求和\n\n加法 ![](attachments/a.png)\n");
    import.assert_refused("`objective`");
}

#[test]
fn hydro_names_a_comparison() {
    let strict = with(&[("config.yaml", "checker_type: strict")]).unwrap();
    assert_eq!(strict.checker(), "checker/standard.py Testlib strict");
    let near = with(&[("config.yaml", "checker_type: testlib\nchecker: rcmp6")]).unwrap();
    assert!(near.read("problem.toml").contains("float_tolerance = 1e-6\n"));
}

#[test]
fn hydros_subtasks_earn_what_they_do_there() {
    let scores = |config: &str, tests: &str| {
        let import = Import::with_tests(&[("config.yaml", config)], tests, "out").unwrap();
        ["a", "b", "c"].map(|failed| import.score(failed))
    };
    assert_eq!(scores("time: 1s", "1=a 2=b 3=c"), [67.0, 67.0, 66.0]);
    assert_eq!(scores("time: 1s", "1-1=a 1-2=b 2-1=c"), [50.0, 50.0, 50.0]);
    let dependent = "subtasks:\n\
        - {id: 1, score: 40, type: sum, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}\n\
        - {id: 2, score: 60, if: [1], cases: [{input: 3.in, output: 3.out}]}";
    assert_eq!(scores(dependent, "1=a 2=b 3=c"), [20.0, 20.0, 40.0]);
}

#[test]
fn settings_count_beside_the_tests_wherever_those_are() {
    let files = [("README.md", ""), ("data/config.yaml", "time: 3s")];
    let import = Import::with_tests(&files, "data/1-1=a data/1-2=b data/2-1=c", "out").unwrap();
    assert_eq!((import.problem().rules.limits.time.as_secs(), import.score("a")), (3, 50.0));
}

#[test]
fn a_zip_among_the_data_is_read_or_refused() {
    let with_zip = |inner: &Files| {
        Import::from("sum", |dir| {
            PAIR.iter().for_each(|(name, text)| write(&dir.join("sum").join(name), text));
            write(&dir.join("sum/more.zip"), zip(inner));
        })
    };
    assert_eq!(with_zip(&[("2.in", "5"), ("2.out", "5")]).unwrap().tests().len(), 2);
    with_zip(&[("notes.txt", "")]).unwrap().assert_notes(&["more.zip"]);
    assert_error(with_zip(&[("01", ""), ("01.a", "")]), None, "may hold tests");
    assert_error(with_zip(&[("checker.cpp", "")]), None, "or a checker");
}

#[test]
fn an_archive_that_cannot_be_opened_among_the_data_is_refused() {
    for name in ["more.rar", "MORE.RAR", "more.7Z", "more.tar.bz2", "more.tzst"] {
        assert_error(with(&[(name, "")]), None, name);
    }
}

#[test]
fn hustoj_keeps_a_tests_points_in_its_name() {
    let import = Import::with_tests(&[], "1[30]=a 2[70]=b", "out").unwrap();
    assert_eq!(["a", "b"].map(|failed| import.score(failed)), [70.0, 30.0]);
}

#[test]
fn a_qduoj_export() {
    let problem = r#"{"display_id": "Q7", "title": "Sum \ud83d\ude00", "rule_type": "ACM",
        "description": {"format": "html", "value": "<p>Add.</p>"}, "time_limit": 1500,
        "memory_limit": 256, "samples": [{"input": "5 5", "output": "10"}], "template": {},
        "spj": {"language": "C", "code": "two arguments"},
        "answers": [{"language": "Python3", "code": "right"}]}"#;
    let import = Import::of(&[("1/problem.json", problem), ("1/testcase/1.in", "1 2")]).unwrap();
    assert_eq!((import.all[0].id.as_str(), &*import.problem().title), ("q7", "Sum 😀"));
    assert_eq!(import.problem().rules.limits.time.as_millis(), 1500);
    assert_eq!(import.tests(), ["sample/1: 5 5\n -> 10\n", "secret/1: 1 2\n -> "]);
    assert_eq!(import.solutions(), ["accepted/solution.py"]);
    assert_eq!(import.read("checker/original.h"), "two arguments");
    assert_eq!(import.all[0].notes, [""; 0]);
}

#[test]
fn a_checker_among_the_data_is_never_passed_over() {
    assert_eq!(with(&[("spj.cc", ""), ("spj", "")]).unwrap().checker(), "checker/spj.cc Hustoj");
    let testlib = with(&[("chk.cpp", "#include <testlib.h>"), ("testlib.h", "")]).unwrap();
    assert_eq!(testlib.checker(), "checker/chk.cpp Testlib");
    Import::of(&[("spj.c", ""), PAIR[0]]).unwrap().assert_notes(&["name a `reference`"]);
    assert_error(with(&[("checker.py", "")]), None, "convention is unknown");
    assert_error(with(&[("spj", "\x7fELF")]), None, "spj is in an unknown language");
    assert_error(with(&[("interactor.cc", "")]), None, "convention is unknown");
}

#[test]
fn data_that_cannot_be_trusted_is_refused() {
    let cases: [(&Files, &str); 11] = [
        (&[("2.in", "")], "2.in: this test has no answer; add 2.out"),
        (&[("config.yaml", "cases: [{input: 1.in, time: 2s}, {input: 1.in}]")], "differ in `time`"),
        (&[("config.yaml", "user_extra_files: [compile.sh]")], "Hydro's own way"),
        (
            &[
                ("2.in", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"),
                ("2.out", ""),
            ],
            "LFS",
        ),
        (&[("big.dat", "1"), ("big.ans", "1")], "big.ans: this answer's input"),
        (&[("more/config.yaml", ""), ("more/2.in", ""), ("more/2.out", "")], "outside more/"),
        (&[("info", r#"{"spj": true}"#)], "need a checker"),
        (&[("info", r#"{"test_cases": {"2": {"input_name": "2.in"}}}"#)], "2.in is listed"),
        (&[("config.yaml", "time: soon")], "`time` is `soon`"),
        (&[("config.yaml", "cases: [{input: 7.in}]")], "7.in: this file is missing"),
        (&[("config.yaml", "checker_type: lemon\nchecker: c.c"), ("c.c", "")], "`lemon`"),
    ];
    for (more, words) in cases {
        assert_error(with(more), None, words);
    }
    assert_error(Import::of(&[("notes.txt", "")]), None, "it has no tests");
}

#[test]
fn a_file_that_is_no_package_is_refused() {
    let file = |name: &str, bytes: &[u8]| Import::from(name, |dir| write(&dir.join(name), bytes));
    assert_error(file("a.zip", b"Rar!\x1a\x07\0"), None, "a RAR archive");
    assert_error(file("a.xml", b"<problem/>"), None, "no package");
    assert_error(file("a.zip", &zip(&[("../1.in", "")])), None, "leads out");
    assert_error(Import::from("nowhere", |_| ()), None, "cannot open");
}

#[test]
fn a_part_of_a_test_is_never_left_out() {
    let with = |names: &str, tests| {
        Import::with_tests(&names.split(' ').map(|it| (it, "x")).collect::<Vec<_>>(), tests, "out")
    };
    for (names, tests, blamed) in [
        ("1.rc 1.run", "1 2", "1.rc"),
        ("2.args", "1 2", "2.args"),
        ("2.files/words.txt", "1 2", "words.txt"),
        ("3.out 3.run", "1 2", "3.run"),
        ("args1.txt args2.txt", "1 2 3", "args2.txt"),
        ("1.py 2.py", "1 2", "2.py"),
        ("1/cmd 2/cmd", "1/t=a 2/t=b", "2/cmd"),
        ("words.txt", "1=words.txt 2", "words.txt"),
    ] {
        assert_error(with(names, tests), None, &format!("{blamed}: this seems to be a part of"));
    }
    for (names, tests) in
        [("1.desc 2.png notes1.txt", "1 2"), ("sol1.cpp sol2.cpp", "1 2"), ("a.cpp a.exe", "a")]
    {
        with(names, tests).unwrap().assert_notes(&["left out"]);
    }
}

#[test]
fn a_command_to_hydro_in_a_message_is_refused() {
    let checker = "checker_type: testlib\nchecker: c.py";
    let with =
        |config, line: &str| with(&[("config.yaml", config), ("c.py", &format!("\n{line}"))]);
    for line in [
        "say('wrong answer score(60) close')",
        r#"quitf(_wa, "near\nscore(%d)", n);"#,
        "say(f'ok status({code})')",
        r#"say("score(" + str(n) + ")")"#,
    ] {
        assert_error(with(checker, line), Some(2), "Hydro obeys");
        assert_error(with("type: interactive\ninteractor: c.py", line), Some(2), "Hydro obeys");
    }
    with(checker, "say('best', score(1), f'{score(2)}', 'your score(s)')").unwrap();
}

#[test]
fn aliases_that_multiply_are_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let deep = format!("a0: &a0 [x,x,x,x,x,x,x,x,x]\n{}", (1..6).map(level).collect::<String>());
    let wide = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(1000));
    for config in [deep, wide] {
        let error = with(&[("config.yaml", &config)]).unwrap_err();
        assert!(error.message().contains("aliases") && error.line().is_some(), "{error}");
    }
}

#[test]
fn domjudges_file_counts_beside_bare_tests() {
    let problem = with(&[("domjudge-problem.ini", "name = Sum ; easy\ntimelimit='2.5'")]);
    let problem = problem.unwrap().problem();
    assert_eq!((&*problem.title, problem.rules.limits.time.as_millis()), ("Sum", 2500));
    assert_error(with(&[("domjudge-problem.ini", "special_compare=near")]), None, "`near`");
}
