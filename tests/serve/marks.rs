//! The page and `grade` give the same mark, under each rule.

use serde_json::{Value, json};

use super::http::Client;
use super::site::{Site, TWO_OF_THREE, WRONG, course, settings};
use crate::support::{DOUBLER, Fixture, result};

const LATE: &str = "problems = { double = 60, twice = 40 }\ndue = 2024-03-01\nlate = { per_day = 10, max_days = 3 }\n";

/// With a second problem that is the same as the first.
fn two_problems(keys: &str) -> Fixture {
    let fixture = course(keys);
    fixture.write("problems/twice/problem.toml", "");
    for (name, n) in [("sample/1", 1), ("secret/2", 2), ("secret/3", 3)] {
        fixture.test("twice", name, format!("{n}\n"), format!("{}\n", n * 2));
    }
    fixture
}

/// Each student hands in these scripts, on these days of March 2024.
fn hand_in(site: &Site, all: [&[(&str, &str, u32)]; 3]) -> [Client; 3] {
    let students = ["student-01", "student-02", "student-03"].map(|id| site.join(id));
    for (student, work) in students.iter().zip(all) {
        for (problem, script, day) in work {
            site.redate(&student.solve(problem, script), &format!("2024-03-{day:02}"));
        }
    }
    students
}

/// Asserts that `grade`, the class's page and each student's own page have these points.
#[track_caller]
fn all_agree(site: &Site, students: &[Client; 3], points: [Option<f64>; 3]) -> Value {
    let graded = site.fixture.grade(&["hw1"]);
    let live = site.join("teacher").get("/staff/homeworks/hw1/report/results.json").is(200).json();
    site.fixture.grader(&["invite", "teacher", "--renew"]).exits(0);
    for (at, student) in students.iter().enumerate() {
        let row = &graded["students"][at];
        assert_eq!(row["points"], json!(points[at]), "{row:#}");
        assert_eq!(live["students"][at], *row);
        let said =
            points[at].map_or("no mark yet".into(), |points| format!(">{points} of 100 points"));
        student.get("/").has(&[&said]);
        for problem in
            student.problems().as_array().unwrap().iter().filter(|it| !it["score"].is_null())
        {
            assert_eq!(problem["score"], row["scores"][problem["id"].as_str().unwrap()]);
        }
    }
    graded
}

#[test]
fn the_best_moment_counts_on_the_page_in_grade_and_in_shards() {
    let fixture = two_problems(LATE);
    let site = Site::start(&fixture);
    let students = hand_in(
        &site,
        [
            &[
                ("double", TWO_OF_THREE, 1),
                ("twice", DOUBLER, 1),
                ("double", DOUBLER, 2),
                ("double", WRONG, 3),
            ],
            &[("double", DOUBLER, 1), ("twice", WRONG, 3), ("twice", DOUBLER, 9)],
            &[("double", DOUBLER, 3)],
        ],
    );
    let whole = all_agree(&site, &students, [Some(90.0), Some(60.0), Some(48.0)]);
    assert_eq!(whole["skipped"][0]["file"], "attempt-7");
    students[0]
        .get("/homeworks/hw1/problems/double/")
        .has(&["2024-03-02 12:00:00</a> <b class=\"badge counts\">", "earns nothing"]);

    for shard in ["1", "2"] {
        let part = fixture.grade(&["hw1", "--shard", &format!("{shard}/2")]);
        assert!(part["results"].as_array().unwrap().len() < 4);
        fixture.write(&format!("../{shard}.json"), part.to_string());
    }
    let merged =
        fixture.grader(&["merge", "../1.json", "../2.json", "--format", "json"]).exits(0).json();
    for field in ["students", "skipped", "assignment"] {
        assert_eq!(merged[field], whole[field]);
    }

    // Work that is too late to count leaves the term's totals standing.
    students[2].solve("twice", DOUBLER);
    assert_eq!(fixture.grader(&["term"]).exits(0).stderr, "");
    site.redate(&students[2].solve("twice", DOUBLER), "2024-03-02");
    fixture.grader(&["term"]).complains(&["hw1"]);

    let teacher = site.join("teacher");
    teacher.form("/staff/homeworks/hw1/extensions", "id=student-02&until=2024-03-09T13:00").is(303);
    fixture.grader(&["invite", "teacher", "--renew"]).exits(0);
    all_agree(&site, &students, [Some(90.0), Some(100.0), Some(80.0)]);
}

#[test]
fn the_last_attempt_counts_and_an_untimed_download_beside_it_is_held() {
    let fixture = two_problems(&format!("{LATE}counts = 'last'"));
    fixture.submit("student-03/double.sh", DOUBLER);
    let site = Site::start(&fixture);
    let students = hand_in(
        &site,
        [
            &[("double", DOUBLER, 1), ("twice", DOUBLER, 1), ("double", WRONG, 2)],
            &[("double", DOUBLER, 1), ("double", WRONG, 9)],
            &[("double", TWO_OF_THREE, 1)],
        ],
    );
    let results = all_agree(&site, &students, [Some(36.0), Some(60.0), None]);
    assert_eq!(results["students"][2]["held"][0]["kind"], "time");
    site.join("teacher")
        .get("/staff/homeworks/hw1")
        .has(&["nothing tells whether student-03/double.sh came after"]);
}

#[test]
fn a_download_is_one_more_attempt_and_overrides_hold_on_the_page() {
    let fixture = two_problems(
        "problems = { double = 60, twice = 40 }\n[[overrides]]\nstudent = 'student-03'\nproblem = 'twice'\nscore = 50\nreason = 'r'",
    );
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.submit("student-02/double.sh", WRONG);
    let site = Site::start(&fixture);
    let students = hand_in(
        &site,
        [
            &[("double", WRONG, 1), ("twice", DOUBLER, 1)],
            &[("double", DOUBLER, 1)],
            &[("twice", DOUBLER, 1)],
        ],
    );
    let results = all_agree(&site, &students, [Some(100.0), Some(60.0), Some(20.0)]);
    assert_eq!(result(&results, "student-01")["file"], "student-01/double.sh");
    assert_eq!(result(&results, "student-02")["file"], "attempt-3/main.sh");
}

#[test]
fn a_judge_error_costs_no_attempt_and_holds_only_a_mark_that_it_could_raise() {
    let fixture = two_problems("problems = { double = 60, twice = 40 }\nattempts = 2");
    fixture.write("problems/double/problem.toml", "checker = 'check.sh'\n");
    fixture.write(
        "problems/double/check.sh",
        "read got < \"$2\"; read right < \"$3\"; [ $got = boom ] && exit 3; [ $got = $right ]",
    );
    let site = Site::start(&fixture);
    let students = hand_in(
        &site,
        [
            &[("double", "echo boom", 1), ("double", DOUBLER, 1)],
            &[("double", TWO_OF_THREE, 1), ("double", "echo boom", 1)],
            &[("twice", DOUBLER, 1)],
        ],
    );
    let results = fixture.grader(&["grade", "hw1", "--format", "json"]).exits(3).json();
    assert_eq!([0, 1].map(|at| results["students"][at]["points"].as_f64()), [Some(60.0), None]);
    students[0].get("/").has(&["60 of 100 points"]);
    students[1].get("/").has(&["no mark yet"]);
    assert_eq!(students[1].problems()[0]["attempts_left"], 1);
    site.join("teacher").get("/staff").has(&["Judge Error", "student-02, hw1, double"]);
}

#[test]
fn nobody_gets_a_zero_for_a_new_id_a_partner_or_a_store_that_is_elsewhere() {
    let fixture = course("");
    let site = Site::start(&fixture);
    site.join("student-01").solve("double", DOUBLER);
    site.join("teacher").solve("double", DOUBLER);
    drop(site);
    let rows = |roster: &str| {
        fixture.write("roster.csv", roster);
        let results = fixture.grade(&["hw1", "--report", "../out"]);
        std::fs::remove_dir_all(fixture.outside("out")).unwrap();
        let row = |it: &Value| format!("{} {}", it["id"].as_str().unwrap(), it["points"]);
        Vec::from_iter(results["students"].as_array().unwrap().iter().map(row)).join(", ")
    };
    assert_eq!(rows("id,login\n1001,student-01\n1002,student-02\n"), "1001 50.0, 1002 0.0");
    assert_eq!(rows("id,name\n1001,\n"), "1001 null, student-01 50.0");
    assert_eq!(
        rows("id,group\nstudent-01,a\nstudent-02,a\nstudent-03,b\n"),
        "student-01 50.0, student-02 null, student-03 0.0"
    );
    std::fs::rename(fixture.path("server"), fixture.outside("server")).unwrap();
    assert_eq!(rows("id,name\nstudent-01,\n"), "student-01 null");
}

#[test]
fn with_no_zone_lateness_is_by_the_clock_of_the_server_on_any_machine() {
    let fixture = course("");
    fixture.configure(
        &settings("due = 2024-03-01T13:00:00\nlate = { flat = 50 }")
            .replace("time_zone = 'UTC'\n", ""),
    );
    let site = Site::start(&fixture);
    site.redate(&site.join("student-01").solve("double", DOUBLER), "2024-03-01");
    for (offset, points) in [(0, 50.0), (7200, 25.0)] {
        site.store().execute("UPDATE attempts SET utc_offset_s = ?", [offset]).unwrap();
        for zone in ["America/New_York", "Asia/Shanghai"] {
            let mut grade = fixture.command(&["grade", "hw1", "--format", "json"]);
            let results = crate::support::Outcome::of(grade.env("TZ", zone)).exits(0).json();
            assert_eq!(results["students"][0]["points"], points, "{zone}");
        }
    }
}

#[test]
fn attempts_at_a_problem_that_is_renamed_hold_the_mark() {
    let fixture = course("");
    let site = Site::start(&fixture);
    site.join("student-01").solve("double", DOUBLER);
    drop(site);
    std::fs::rename(fixture.path("problems/double"), fixture.path("problems/twice")).unwrap();
    fixture.configure(&settings("problems = { twice = 50 }"));
    let students = fixture.grade(&["hw1"])["students"].take();
    assert_eq!([&students[0]["points"], &students[1]["points"]], [&Value::Null, &Value::from(0.0)]);
    assert!(students[0]["held"][0]["text"].as_str().unwrap().contains("attempts at double"));
    let site = Site::start(&fixture);
    site.join("teacher").wait_for("/staff/homeworks/hw1", "attempts at double");
}

#[test]
fn a_served_homework_does_not_take_the_folder_that_another_names() {
    let fixture =
        course("[assignments.hw0]\nproblems = { double = 1 }\nsubmissions = 'submissions'");
    fixture.submit("student-01/double.sh", DOUBLER);
    let site = Site::start(&fixture);
    site.join("student-02").solve("double", DOUBLER);
    let students = fixture.grade(&["hw1"])["students"].take();
    assert_eq!([0, 1].map(|at| &students[at]["points"]), [0.0, 50.0]);
}
