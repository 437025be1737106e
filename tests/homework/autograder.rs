//! Gradescope's autograder, run in a scratch folder as Gradescope would run it.

use std::fs::{self, File};
use std::process::Command;

use serde_json::Value;

use super::{NEARLY, add_triple, homework};
use crate::support::{CONTAINER, DOUBLER, Fixture, Outcome, have, isolates, result};

fn run(fixture: &Fixture, files: &[(&str, &str)]) -> Value {
    run_by(fixture.command_of("bash"), fixture, files)
}

fn run_by(mut bash: Command, fixture: &Fixture, files: &[(&str, &str)]) -> Value {
    let _ = fs::remove_dir_all(fixture.path("../autograder/submission"));
    for (name, text) in files {
        fixture.write(&format!("../autograder/submission/{name}"), text);
    }
    // By way of `bash`, since a file that another test's child holds open cannot be executed.
    Outcome::of(bash.arg(fixture.path("../autograder/run_autograder"))).exits(0);
    serde_json::from_str(&fixture.read("../autograder/results/results.json")).unwrap()
}

#[test]
fn its_scripts_give_a_real_verdict_and_keep_the_secret_tests_secret() {
    if !have(&["python3", "bash"]) {
        return;
    }
    let fixture = Fixture::doubling("languages = ['sh', 'c']\nchecker = '../../shared/check.sh'");
    add_triple(&fixture, "languages = ['sh']");
    fixture.write("shared/check.sh", "read got <$2; read right <$3; [ $got = $right ]");
    fixture.test("double", "secret/3", "3003\n", "6006\n");
    fixture.configure(
        "[assignments.hw1]\nproblems = { double = 30, triple = 10 }\nexcused = ['CANARY']",
    );
    fixture
        .grader(&["handout", "hw1", "out", "--for", "gradescope"])
        .exits(0)
        .prints(&["out/autograder.zip"])
        .complains(&["the grader in the zip is not", "--binary"]);
    let text = ["handout", "hw1", "out", "--for", "gradescope", "--binary", "course.toml"];
    fixture.grader(&text).exits(2).complains(&["course.toml: it is no program"]);

    let mut zip =
        zip::ZipArchive::new(File::open(fixture.path("out/autograder.zip")).unwrap()).unwrap();
    assert_eq!(zip.by_name("run_autograder").unwrap().unix_mode().unwrap() & 0o777, 0o755);
    zip.extract(fixture.path("../autograder/source")).unwrap();
    assert!(!fixture.read("../autograder/source/course/course.toml").contains("CANARY"));
    fs::remove_dir_all(fixture.path("problems")).unwrap();
    fixture
        .write("../autograder/run_autograder", fixture.read("../autograder/source/run_autograder"));
    let apt = fixture.script("../bin/apt-get", "echo \"$@\"");
    let path = format!("{}:{}", apt.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut setup = fixture.command_of("bash");
    setup.arg(fixture.path("../autograder/source/setup.sh")).env("PATH", path);
    Outcome::of(&mut setup)
        .exits(0)
        .prints(&["--no-install-recommends gcc libc6-dev python3\n", "grader 0."]);

    let results = run(&fixture, &[("double.sh", NEARLY), ("week/triple.sh", "echo 15")]);
    assert_eq!(
        [&results["score"], &results["tests"][0]["score"], &results["tests"][0]["max_score"]],
        [30.0, 20.0, 30.0]
    );
    assert!(
        results.to_string().contains("double: secret/3") && !results.to_string().contains("6006")
    );

    // The rest of Gradescope's total is given by hand.
    fixture.write(
        "../autograder/submission_metadata.json",
        r#"{"assignment": {"total_points": "100.0"}}"#,
    );
    let results = run(&fixture, &[("double.sh", DOUBLER), ("mine.sh", "echo 15")]);
    assert_eq!([&results["score"], &results["tests"][0]["max_score"]], [30.0, 30.0]);
    assert!(results["output"].as_str().unwrap().contains("mine.sh was not graded"), "{results:#}");
    assert_eq!(run(&fixture, &[("essay.pdf", "")])["score"], 0.0);

    fixture.write("../autograder/source/course/shared/check.sh", "exit 3");
    assert!(run(&fixture, &[("double.sh", DOUBLER)]).get("score").is_none());
    fixture.write("../autograder/source/course/course.toml", "broken");
    assert!(run(&fixture, &[("double.sh", DOUBLER)]).get("score").is_none());
}

/// Makes `double` the homework, and unpacks its autograder.
fn install(fixture: &Fixture) {
    fixture.configure("[assignments.hw1]\nproblems = { double = 80 }");
    fixture.grader(&["handout", "hw1", "../out", "--for", "gradescope"]).exits(0);
    let zip = File::open(fixture.outside("out/autograder.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(fixture.path("../autograder/source")).unwrap();
    fixture
        .write("../autograder/run_autograder", fixture.read("../autograder/source/run_autograder"));
}

#[test]
fn it_gives_up_on_an_endless_program_and_says_so_but_grade_does_not() {
    if !have(&["python3", "bash"]) {
        return;
    }
    let fixture = Fixture::doubling("time_limit_ms = 250");
    (4..=7).for_each(|n| {
        fixture.test("double", &format!("secret/{n}"), format!("{n}\n"), format!("{}\n", n * 2))
    });
    install(&fixture);
    let script = "../autograder/source/autograde.py";
    fixture.write(script, fixture.read(script).replace("PATIENCE = 60", "PATIENCE = 1"));

    let endless_to =
        |last| format!("read n; while [ $n -gt 2 -a $n -le {last} ]; do :; done; echo $((n * 2))");
    for (last, score, is_told) in [(5, 45.71, false), (6, 22.86, true)] {
        let results = run(&fixture, &[("double.sh", &endless_to(last))]);
        assert_eq!(results["score"], score, "{results:#}");
        let said = results["tests"][0]["output"].as_str().unwrap();
        assert_eq!(said.contains("its further tests were not run"), is_told, "{said}");
    }
    fixture.submit("student-01/double.sh", endless_to(6));
    assert_eq!(result(&fixture.grade(&[]), "student-01")["score"], 42.86);
}

#[test]
fn in_a_plain_container_it_judges_as_another_user() {
    if !have(&["python3", "bash", "gcc"]) || !isolates("user") {
        return;
    }
    let fixture = Fixture::doubling("");
    install(&fixture);
    let tests = fixture.path("../autograder/source/course/problems/double/tests");
    let thief = format!("read n; read a <{}/secret/$n.ans; echo $a", tests.display());
    let python = "import os\nprint(int(input()) * 2 if os.getuid() else 0)";
    for (file, score) in [(("double.py", python), 80.0), (("double.sh", &*thief), 0.0)] {
        let results = run_by(fixture.refusing(&CONTAINER, "/bin/bash"), &fixture, &[file]);
        assert_eq!(results["score"], score, "{results:#}");
    }
}

#[test]
fn it_never_shares_a_folder_with_a_kit() {
    let fixture = homework("");
    fixture.grader(&["handout", "hw1", "public/kit"]).exits(0);
    for dir in ["public/kit", "public/kit/new/deeper", "public", "nowhere/../public/kit"] {
        fixture
            .grader(&["handout", "hw1", dir, "--for", "gradescope"])
            .exits(2)
            .complains(&["is a students' kit"]);
    }
    assert!(fixture.list("public").iter().all(|name| !name.ends_with(".zip")));
    fixture.write("public/autograder.zip", "");
    fixture.grader(&["handout", "hw1", "public/other"]).exits(2).complains(&["the secret tests"]);
    fs::rename(fixture.path("public/autograder.zip"), fixture.path("public/kit/autograder.zip"))
        .unwrap();
    fixture.grader(&["handout", "hw1", "public/kit"]).exits(2).complains(&["the secret tests"]);
}
