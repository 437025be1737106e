//! What a student who asks again and again can learn.

use serde_json::json;

use super::http::Client;
use super::site::{Site, TWO_OF_THREE, WRONG, course, set_up, settings};
use crate::support::{DOUBLER, Fixture, have, wait_until};

#[test]
fn a_secret_test_shows_its_verdict_and_no_text_time_or_line() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = course("");
    fixture.test("double", "secret/4", "987654\n", "1975308\n");
    let site = Site::start(&fixture);
    let (student, teacher) = (site.join("student-01"), site.join("teacher"));
    let crashing_on = |test: &str| {
        let source =
            format!("n = int(input())\nif {test}:\n    print(n)\n    {{}}[n]\nprint(n * 2)\n");
        student.result_of(&student.hand_in("double", &[("a.py", source.as_bytes())]).is(201).json())
    };
    let cause = crashing_on("n > 9")["cause"].take();
    assert_eq!(
        (&cause["kind"], &cause["line"], &cause["detail"]),
        (&json!("missing_key"), &json!(null), &json!(""))
    );
    for path in [
        "/api/attempts/1",
        "/attempts/1",
        "/",
        "/homeworks/hw1/problems/double/",
        "/homeworks/hw1/kit.zip",
    ] {
        student.get(path).is(200).lacks(&["987654", "1975308", "class=\"bug\""]);
    }
    teacher.get("/attempts/1?as=student-01").is(200).lacks(&["987654"]);
    teacher.get("/attempts/1").has(&["987654", "class=\"bug\""]);
    assert_eq!(crashing_on("n == 1")["cause"]["line"], 4);
    for file in [
        "tests/secret/4.in",
        "../../course.toml",
        "%2e%2e/%2e%2e/server/store.db",
        "tests%2fsecret%2f4.ans",
    ] {
        student.get(&format!("/homeworks/hw1/problems/double/{file}")).is(404);
    }
    student.get("/homeworks/hw1/problems/double/tests/sample/1.in").is(200);
}

#[test]
fn a_small_failing_input_follows_and_is_no_secret_test() {
    let fixture = Fixture::hackable();
    set_up(&fixture, "");
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    student.solve("double", "read n; [ $n -ge 3 ] && echo 0 || echo $((n * 2))");
    let page =
        student.wait_for("/attempts/1", "Wrong Answer on a small input").lacks(&["data-refresh"]);
    page.has(&["<figcaption>Input</figcaption>"]).lacks(&["<code>3</code>", "<code>6</code>"]);
}

#[test]
fn the_line_to_change_follows_without_the_change_and_only_once_verdicts_are_revealed() {
    if !have(&["python3"]) {
        return;
    }
    let keys = "reveal = 'nothing'\ndue = 2024-03-01\n";
    let fixture = course(&format!(
        "{keys}extensions = {{ student-02 = 2999-01-01, student-01 = 2999-01-01 }}"
    ));
    let site = Site::start(&fixture);
    let (student, teacher) = (site.join("student-01"), site.join("teacher"));
    let hand_in = |client: &Client, source: &str| {
        client.result_of(&client.hand_in("double", &[("a.py", source.as_bytes())]).is(201).json())
    };
    hand_in(&site.join("student-02"), "n = int(input())\nm = (n << 1) | 0x0\nprint(m)\n");
    teacher.wait_for("/attempts/1", "secret/3");
    hand_in(&student, "k = int(input())\nr = (k << k) | 0x100 - 256 * (k < 2)\nprint(r)\n");
    let told = "A change to line 2 makes all tests pass.";
    teacher.wait_for("/attempts/2", told).has(&["0x0"]);
    for path in ["/attempts/2", "/api/attempts/2"] {
        student.get(path).is(200).lacks(&["A change to", "0x0"]);
    }
    fixture.configure(&settings(keys));
    for path in ["/attempts/2", "/api/attempts/2"] {
        student.wait_for(path, told).lacks(&["0x0"]);
    }
    teacher.get("/attempts/2?as=student-01").has(&[told]).lacks(&["0x0"]);
}

#[test]
fn with_nothing_revealed_right_and_wrong_work_look_alike_until_every_deadline_has_passed() {
    let keys = "reveal = 'nothing'\nstandings = true\nattempts = 5\ndue = 2024-03-01\n";
    let fixture = Fixture::hackable();
    set_up(&fixture, &format!("{keys}extensions = {{ student-03 = 2999-01-01 }}"));
    let site = Site::start(&fixture);
    let students = ["student-01", "student-02"].map(|id| site.join(id));
    for (student, script) in students.iter().zip([DOUBLER, TWO_OF_THREE]) {
        let mut attempt = student.solve("double", script);
        site.redate(&attempt, "2024-03-01");
        attempt["id"].take();
        let tests = [json!({ "name": "sample/1", "verdict": "AC", "message": "" })];
        assert_eq!(
            attempt,
            json!({ "id": null, "state": "done", "verdict": null, "score": null, "cause": null, "tests": tests })
        );
    }
    let teacher = site.join("teacher");
    teacher.wait_for("/staff/homeworks/hw1", "AC 1 / 2");
    let measured = regex_lite::Regex::new(
        r#"value="[\w-]{43}"|[\d.]+ (ms|KiB)|share:\d+|(student-0|attempts/|no\. )\d"#,
    )
    .unwrap();
    for path in [
        "/",
        "/api/homeworks",
        "/homeworks/hw1/problems/double/",
        "/homeworks/hw1/standings",
        "/attempts/N",
    ] {
        let seen = [0, 1]
            .map(|at| students[at].get(&path.replace('N', &(at + 1).to_string())).is(200).text());
        assert_eq!(
            measured.replace_all(&seen[0], ""),
            measured.replace_all(&seen[1], ""),
            "{path}"
        );
        assert!(!seen[0].contains("secret/") && !seen[0].contains("Accepted"), "{path}");
    }
    assert_eq!(students[1].solve("double", WRONG)["verdict"], "WA");

    fixture.configure(&settings(keys));
    wait_until("it is revealed", || students[1].problems()[0]["score"] == 66.67);
    assert_eq!(students[1].get("/api/attempts/2").json()["tests"][2]["verdict"], "WA");
    students[1]
        .get("/homeworks/hw1/standings")
        .has(&["<td>1<th>student-01", "<td>2<th>student-02"]);
}

#[test]
fn with_no_sample_nothing_is_revealed_but_a_compile_error() {
    let fixture = course("reveal = 'nothing'");
    std::fs::remove_dir_all(fixture.path("problems/double/tests/sample")).unwrap();
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    let attempt = student.solve("double", WRONG);
    assert_eq!((&attempt["verdict"], &attempt["tests"]), (&json!(null), &json!([])));
    for path in ["/attempts/1", "/homeworks/hw1/problems/double/"] {
        student.get(path).lacks(&["WA", "secret/"]);
    }
    assert_eq!(student.solve("double", "if then")["verdict"], "CE");
    // Not even the time that it takes tells of a test, since none is run.
    let sql =
        "SELECT json ->> '$.results[0].tests' FROM results WHERE attempt = 1 AND samples_only";
    assert_eq!(site.store().query_row(sql, [], |row| row.get(0)), Ok("[]".to_owned()));
}

#[test]
fn a_program_cannot_read_the_store_even_through_a_link() {
    let fixture = course("");
    std::fs::create_dir(fixture.outside("elsewhere")).unwrap();
    std::os::unix::fs::symlink(fixture.outside("elsewhere"), fixture.path("server")).unwrap();
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    for path in [fixture.path("server/store.db"), fixture.outside("elsewhere/store.db")] {
        assert!(path.exists());
        // The shell's own commands are all that it has.
        let script = format!("if true < '{}'; then echo read; else {DOUBLER}; fi", path.display());
        assert_eq!(student.solve("double", &script)["verdict"], "AC");
    }
}

#[test]
fn a_students_text_stays_text() {
    let fixture = course("standings = true");
    fixture.write("roster.csv", "id,name\nstudent-01,<img src=x>=1\n=cmd<b>,\n");
    let site = Site::start(&fixture);
    let (student, teacher) = (site.join("student-01"), site.join("teacher"));
    let script = "echo '<img src=x>\u{202e}' # </textarea><script>alert(1)</script>";
    student.result_of(
        &student
            .hand_in("double", &[("<img src=x>.sh", script.as_bytes()), ("x.svg", b"<svg/>")])
            .is(201)
            .json(),
    );
    let pages = [
        "/attempts/1",
        "/homeworks/hw1/standings",
        "/staff/homeworks/hw1",
        "/staff/people",
        "/staff/person?id=student-01",
    ];
    for path in pages.into_iter().chain([
        "/staff/homeworks/hw1/report/index.html",
        "/staff/homeworks/hw1?q=%22%3E%3Cimg%20src=x%3E",
    ]) {
        teacher.get(path).is(200).has(&["img src=x"]).lacks(&[
            "<img src=x",
            "<script>alert",
            "cmd<b>",
            "\u{202e}",
        ]);
    }
    assert_eq!(
        student.get("/attempts/1/files/1").header("content-type"),
        "text/plain; charset=utf-8"
    );
    fixture.grader(&["invite"]).prints(&["\n'=cmd<b>,,student,"]);
}

#[test]
fn with_nothing_revealed_the_count_of_attempts_does_not_tell_of_a_secret_test() {
    let keys = "reveal = 'nothing'\nattempts = 2\n";
    let fixture = course(keys);
    fixture.write("problems/double/problem.toml", "checker = 'check.sh'");
    // It fails on one secret test, and only for one answer.
    let checker = "read got < \"$2\"; read want < \"$3\"; [ $got = 7 ] && exit 3; [ $got = $want ]";
    fixture.write("problems/double/check.sh", checker);
    let site = Site::start(&fixture);
    let (student, teacher) = (site.join("student-01"), site.join("teacher"));
    assert_eq!(student.solve("double", TWO_OF_THREE)["verdict"], json!(null));
    teacher.wait_for("/staff", "student-01, hw1, double");
    assert_eq!(student.problems()[0]["attempts_left"], 1);
    fixture.configure(&settings("attempts = 2"));
    wait_until("it is given back", || student.problems()[0]["attempts_left"] == 2);
}
