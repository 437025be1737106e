//! The cache saves work and never changes a result.

use std::fs;
use std::process::Stdio;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::grade::ODD_ONLY;
use crate::support::{DOUBLER, Fixture, GRADER, Outcome, have, verdicts};

fn tests(results: &Value) -> impl Iterator<Item = &Value> {
    results["results"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|result| result["tests"].as_array().unwrap())
}

/// The names of the tests that were really run.
fn fresh(results: &Value) -> Vec<&str> {
    tests(results)
        .filter(|test| test["cached"] == false)
        .map(|test| test["name"].as_str().unwrap())
        .collect()
}

/// All that must be the same with and without the cache.
fn essence(results: &Value) -> Value {
    let marks = results["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["verdict"], one["score"], one["message"]]));
    marks
        .chain(
            tests(results)
                .map(|test| json!([test["name"], test["verdict"], test["message"], test["diff"]])),
        )
        .collect()
}

fn class() -> Fixture {
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.submit("student-02/double.sh", ODD_ONLY);
    fixture.submit("student-03/double.sh", "if");
    fixture
}

#[test]
fn after_one_new_test_only_that_runs_and_nothing_is_rebuilt() {
    let fixture = Fixture::doubling("");
    let log = fixture.write("../builds", "");
    fixture.configure(&format!("[languages.logged]\nextensions = ['l']\nbuild = ['sh', '-c', 'echo >>{}; true']\nrun = ['sh', '{{dir}}/main.l']", log.display()));
    fixture.submit("student-01/double.l", DOUBLER);
    let grade = || fixture.grade(&["--isolation", "none"]);
    assert_eq!(fresh(&grade()).len(), 3);
    // The same content at a new time.
    fixture.submit("student-01/double.l", DOUBLER);
    fixture.test("double", "secret/2", "2\n", "4\n");
    assert_eq!(fresh(&grade()), [""; 0]);
    fixture.test("double", "secret/4", "4\n", "8\n");
    assert_eq!(fresh(&grade()), ["secret/4"]);
    assert_eq!(fixture.read("../builds"), "\n");
    assert_eq!(fresh(&fixture.grade(&[])).len(), 4, "another level of isolation");
}

#[test]
fn a_timeout_is_judged_again_under_a_new_limit_and_idling_always() {
    let fixture = Fixture::single("time_limit_ms = 10", "", "");
    fixture.submit("busy/p.sh", "i=0; while [ $((i += 1)) -lt 100000 ]; do :; done");
    fixture.submit("idle/p.sh", "exec sleep 2");
    fixture.grade(&[]);
    let again = fixture.grade(&[]);
    assert_eq!(
        tests(&again).map(|test| json!([test["verdict"], test["cached"]])).collect::<Value>(),
        json!([["TLE", true], ["TLE", false]])
    );
    fixture.write("problems/p/problem.toml", "time_limit_ms = 9000");
    fixture.grader(&["grade"]).exits(0).prints(&["2 AC"]);
}

#[test]
fn a_judge_error_is_never_cached() {
    let fixture = class();
    fixture.write("problems/double/problem.toml", "checker = 'c.sh'");
    fixture.write("problems/double/c.sh", "exit 3");
    for _ in 0..2 {
        assert_eq!(fresh(&fixture.grader(&["grade", "--format", "json"]).exits(3).json()).len(), 6);
    }
}

#[test]
fn a_damaged_or_unwritable_cache_gives_right_results() {
    let damages: [fn(Vec<u8>) -> Vec<u8>; 4] = [
        |bytes| bytes[..bytes.len() * 2 / 3].to_vec(),
        |bytes| {
            String::from_utf8_lossy(&bytes)
                .replace("WrongAnswer", "Accepted")
                .replace("* 2", "* 3")
                .into()
        },
        |bytes| bytes.iter().map(|_| 0).collect(),
        |_| vec![0xff; 99],
    ];
    let fixture = class();
    for (round, damage) in damages.into_iter().enumerate() {
        fixture.grade(&[]);
        for file in fixture.list("../cache").iter().map(|file| fixture.outside("cache").join(file))
        {
            fs::write(&file, damage(fs::read(&file).unwrap())).unwrap();
        }
        // A new test makes it fetch the damaged builds as well.
        fixture.test(
            "double",
            &format!("more/{round}"),
            format!("1{round}\n"),
            format!("{}\n", 20 + 2 * round),
        );
        assert_eq!(essence(&fixture.grade(&[])), essence(&fixture.grade(&["--no-cache"])));
    }
    // Not even root can write here.
    let mut command = fixture.command(&["grade", "--format", "json"]);
    let results =
        Outcome::of(command.env("ROOKERY_CACHE_DIR", "/proc/version/cache")).exits(0).json();
    assert_eq!(essence(&results), essence(&fixture.grade(&[])));
}

#[test]
fn graders_can_share_a_cache_while_it_is_cleared() {
    let fixture = class();
    (4..40).for_each(|n| {
        fixture.test("double", &n.to_string(), format!("{n}\n"), format!("{}\n", 2 * n))
    });
    let expected = essence(&fixture.grade(&["--no-cache"]));
    assert!(!fixture.outside("cache").exists());
    let start =
        |_| fixture.command(&["grade", "--format", "json"]).stdout(Stdio::piped()).spawn().unwrap();
    let graders: Vec<_> = (0..4).map(start).collect();
    (0..5).for_each(|_| drop(fixture.grader(&["cache", "clear"])));
    for grader in graders {
        assert_eq!(
            essence(&Outcome::from(grader.wait_with_output().unwrap()).exits(0).json()),
            expected
        );
    }
    assert_eq!(essence(&fixture.grade(&[])), expected);
}

#[test]
fn a_killed_run_resumes() {
    let fixture = Fixture::doubling("time_limit_ms = 20000");
    let gate = fixture.outside("gate");
    fixture.submit("student-01/double.sh", format!("read n; [ $n = 3 ] && [ ! -e {gate:?} ] && : >{gate:?} && exec sleep 25; echo $((n * 2))"));
    let flags = ["--isolation", "none", "--jobs", "1"];
    let mut grader =
        fixture.command(&[&["grade"], &flags[..]].concat()).stderr(Stdio::null()).spawn().unwrap();
    crate::support::wait_until("the third test runs", || gate.exists());
    grader.kill().and_then(|()| grader.wait()).unwrap();
    let results = fixture.grade(&flags);
    assert_eq!((fresh(&results), verdicts(&results)["student-01"]), (vec!["secret/3"], "AC"));
}

#[test]
fn the_cache_is_capped_shown_and_cleared() {
    let fixture = class();
    let bystander = fixture.write("../cache/not-ours", "");
    fixture.grade(&[]);
    fixture.grader(&["cache"]).exits(0).prints(&["results", "3 items"]);
    fixture.grader(&["cache", "clear"]).exits(0).prints(&["0 items"]);
    assert_eq!(fixture.list("../cache"), ["not-ours"]);
    for n in 0..12 {
        fixture.submit(
            &format!("large-{n}/double.sh"),
            format!("{DOUBLER} #{n}{}", "#".repeat(200 << 10)),
        );
    }
    Outcome::of(fixture.command(&["grade"]).env("ROOKERY_CACHE_MAX_MIB", "1"))
        .exits(0)
        .prints(&["13 AC"]);
    let sizes = fixture
        .list("../cache")
        .into_iter()
        .map(|file| fs::metadata(fixture.outside("cache").join(file)).unwrap().len());
    assert!((400 << 10..=1 << 20).contains(&sizes.sum::<u64>()) && bystander.exists());
}

/// Each bit of `state` chooses between two values of one ingredient, and can change a verdict.
fn lay_out(fixture: &Fixture, state: u32) {
    let pick = |bit: u32, values: [&'static str; 2]| values[(state >> bit & 1) as usize];
    fixture.script(
        "cc",
        &format!(
            "[ $1 = --version ] && exit; echo \"k=$(($1 * {}))\" | cat - main.x >built",
            pick(0, ["1", "2"])
        ),
    );
    let flags = pick(1, ["2", "1"]);
    fixture.configure(&format!("[languages.x]\nextensions = ['x']\nflags = ['{flags}']\nbuild = ['./cc', '{{flags}}']\nrun = ['sh', '{{dir}}/built']"));
    fixture.submit(
        "student-01/double.x",
        pick(2, ["read n; echo $((n * k))", "read n; echo \" $((n * k))\""]),
    );
    fixture.submit("student-02/double.x", "read n; printf '%2000s' $((n * 2))");
    // It pads its input to a block of 8 MiB, which fills that much memory.
    fixture.submit("student-03/double.x", "exec dd of=/dev/null bs=8M count=1 conv=sync");
    fixture.test("double", "secret/2", pick(3, ["2\n", "4\n"]), pick(4, ["4\n", "8\n"]));
    fixture.write(
        "problems/double/c.sh",
        pick(5, ["read o <$2; read a <$3; [ \"$o\" = $a ]", "exit 0"]),
    );
    let keys = [
        pick(6, ["", "checker = 'c.sh'"]),
        pick(7, ["", "compare = 'tokens'"]),
        pick(8, ["", "output_limit_kib = 1"]),
        pick(9, ["", "memory_limit_kib = 6000"]),
    ];
    fixture.write("problems/double/problem.toml", keys.join("\n"));
}

proptest! {
    #![proptest_config(Config {
        cases: 4,
        rng_seed: RngSeed::Fixed(1321),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn changing_any_one_ingredient_gives_what_no_cache_gives(
        start in 0..1u32 << 10,
        order in Just(Vec::from_iter(0..10u32)).prop_shuffle(),
    ) {
        let (fixture, mut state) = (Fixture::doubling(""), start);
        lay_out(&fixture, state);
        fixture.grade(&[]);
        for bit in order {
            state ^= 1 << bit;
            lay_out(&fixture, state);
            prop_assert_eq!(essence(&fixture.grade(&[])), essence(&fixture.grade(&["--no-cache"])), "bit {}", bit);
        }
    }
}

#[test]
fn a_checker_that_cannot_be_used_does_not_inherit_results() {
    let fixture = class();
    fixture.grade(&[]);
    fixture.write("problems/double/check.unknown", "");
    fixture.write("problems/double/problem.toml", "checker = 'check.unknown'");
    fixture.grader(&["grade"]).exits(3).prints(&["2 JE"]);
}

#[test]
fn a_failure_that_is_the_machines_doing_is_not_kept() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("", "", "");
    let headers = fixture.write("../include/other.h", "").with_file_name("");
    fixture.configure(&format!("[languages.c]\nflags = ['-I', {headers:?}]\nread = [{headers:?}]"));
    fixture.submit(
        "deep/p.c",
        "int down(int n) { return n && down(n - 1); }\nint main() { return down(999999); }",
    );
    fixture.submit("header/p.c", "#include <installed.h>\nint main() {}");
    let mut limited = fixture.command_of("sh");
    limited.args(["-c", "ulimit -s 4096; exec \"$0\" grade", GRADER]);
    Outcome::of(&mut limited).exits(3).prints(&["1 CE, 1 JE", "`ulimit -s 4096` may have"]);
    fixture.grader(&["grade"]).exits(0).prints(&["1 AC, 1 CE"]);
    fixture.write("../include/installed.h", "");
    fixture.grader(&["grade"]).exits(0).prints(&["2 AC"]);
}

#[test]
fn equal_programs_are_judged_once_and_each_keeps_its_own_file() {
    let fixture = Fixture::doubling("");
    // Each run of it prints another text.
    let source = "exec od -An -N8 -tx8 /dev/urandom\n";
    fixture.submit("student-01/double.sh", source);
    fixture.submit("student-02/double.sh", source.replace('\n', "\r\n"));
    fixture.submit("student-03/double.sh", format!("{source}# another\n"));
    let results = fixture.grade(&["--no-cache"]);
    let [first, equal, other] = [0, 1, 2].map(|at| &results["results"][at]);
    assert_eq!(first["tests"], equal["tests"]);
    assert_ne!(first["tests"][0]["message"], other["tests"][0]["message"]);
    assert_ne!(first["source_hash"], equal["source_hash"]);
    assert_eq!(equal["file"], "student-02/double.sh");
}

#[test]
fn a_class_of_several_batches_gives_each_student_their_own_result() {
    let fixture = Fixture::single("", "", "7\n");
    fixture.configure("[languages.text]\nextensions = ['t']\nrun = ['cat', '{dir}/{source}']");
    for number in 0..620 {
        fixture.submit(&format!("student-{number}/p.t"), format!("{}\n", number % 600));
    }
    let results = fixture.grade(&[]);
    let verdicts = crate::support::verdicts(&results);
    let accepted = verdicts.iter().filter(|(_, verdict)| **verdict == "AC").map(|(who, _)| *who);
    assert_eq!((verdicts.len(), accepted.collect()), (620, vec!["student-607", "student-7"]));
    assert!(results["results"][599]["message"].as_str().unwrap().contains("599"));
}
