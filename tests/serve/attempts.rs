//! Handing in, and what is refused at once.

use serde_json::json;

use super::site::{Site, TWO_OF_THREE, WRONG, course, set_up};
use crate::intake::zip;
use crate::suites::UNITY;
use crate::support::{DOUBLER, Fixture, have, result, wait_until};

#[test]
fn a_student_fails_mends_and_passes_and_grade_agrees() {
    let fixture = course("due = 2999-01-01T12:00:00");
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    assert_eq!(
        student.get("/api/homeworks").json(),
        json!({ "homeworks": [{ "id": "hw1", "title": "hw1", "due": "2999-01-01T12:00:00+00:00", "parts": [],
            "problems": [{ "id": "double", "points": 50.0, "score": null, "attempts_left": null }] }] })
    );
    let test =
        |name, verdict, message| json!({ "name": name, "verdict": verdict, "message": message });
    assert_eq!(
        student.solve("double", "read n; [ $n = 1 ] && echo 5 || echo $((n * 2))"),
        json!({ "id": 1, "state": "done", "verdict": "WA", "score": 66.67, "cause": null, "tests": [
            test("sample/1", "WA", "line 1: expected \"2\", got \"5\""), test("secret/2", "AC", ""), test("secret/3", "AC", "")] })
    );
    assert_eq!(student.solve("double", DOUBLER)["verdict"], "AC");
    assert_eq!(student.solve("double", WRONG)["score"], 0.0);
    assert_eq!(student.problems()[0]["score"], 100.0);
    student.get("/").has(&["50 of 50 points"]);

    let results = fixture.grade(&["hw1"]);
    assert_eq!(result(&results, "student-01")["file"], "attempt-2/main.sh");
    assert_eq!([0, 1].map(|at| &results["students"][at]["points"]), [50.0, 0.0]);
    fixture.grader(&["run", "double", "--student", "student-01"]).exits(0);
}

#[test]
fn a_new_course_is_served_as_it_is() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::new().sharing_cache();
    for name in ["course.toml", "submissions"].map(|it| fixture.path(it)) {
        std::fs::remove_file(&name).or_else(|_| std::fs::remove_dir(&name)).unwrap();
    }
    fixture.grader(&["init", "."]).exits(0);
    assert!(fixture.read(".gitignore").contains("\n/server/\n"));
    let site = Site::start(&fixture);
    let path = &site.link[site.link.find("/join/").unwrap()..];
    assert_eq!(site.nobody.form(path, "password=12345678").is(303).header("location"), "/staff");
    let student = site.join("student-12");
    student.get("/homeworks/hw1/problems/placement-count/").is(200).has(&["<textarea", "<h2"]);
    let source = fixture.read("submissions/student-03/placement-count.c");
    let attempt =
        student.hand_in("placement-count", &[("main.c", source.as_bytes())]).is(201).json();
    assert_eq!(student.result_of(&attempt)["verdict"], "WA");
    // Their work in `submissions` is better.
    assert_eq!(student.problems()[1]["score"], 95.0);
}

#[test]
fn the_verdict_comes_at_the_first_failure_and_the_score_later() {
    let fixture = Fixture::doubling("time_limit_ms = 60000\n");
    set_up(&fixture, "");
    let site = Site::start(&fixture);
    let (slow, other) = (site.join("student-01"), site.join("student-02"));
    slow.hand_in(
        "double",
        &[("a.sh", b"read n; [ $n = 1 ] && echo 0 && exit; while :; do :; done")],
    )
    .is(201);
    wait_until("it has a verdict", || slow.get("/api/attempts/1").json()["verdict"] == "WA");
    assert_eq!(other.solve("double", DOUBLER)["verdict"], "AC");
    let attempt = slow.get("/api/attempts/1").json();
    assert_eq!((&attempt["state"], &attempt["score"]), (&json!("judging"), &json!(null)));
}

#[test]
fn work_that_could_not_be_graded_is_refused_with_the_reason() {
    let fixture = course("problems = { double = 50, pair = 50 }\nattempts = 1");
    fixture.write("problems/pair/problem.toml", "files = ['main.sh', 'lib.sh']\n");
    fixture.test("pair", "sample/1", "1\n", "2\n");
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    let (right, rivals) = (DOUBLER.as_bytes(), zip(&[("a.sh", "echo 1"), ("b.sh", "echo 2")]));
    let (large, huge) = (vec![b'#'; 2 << 20], vec![b'#'; 9 << 20]);
    for (problem, files, status, reason) in [
        ("double", &[][..], 422, "Send a program"),
        ("double", &[("answer.docx", right)], 422, "answer.docx: `.docx` is not the extension"),
        ("double", &[("a.sh", b" \n")], 422, "a.sh: it is empty"),
        ("double", &[("a.sh", right), ("a.sh", b"echo")], 422, "a.sh: "),
        ("double", &[("work.zip", &rivals)], 422, "work.zip/b.sh: "),
        ("double", &[("work.zip", b"PK\x03\x04 cut short")], 422, "work.zip: "),
        ("double", &[("work.rar", right)], 422, "RAR"),
        ("double", &[("a.sh", &large)], 422, "KiB"),
        ("double", &[("a.sh", &huge)], 413, "over the limit of 8.0 MiB"),
        ("double", &[("a.zip", &rivals[..]); 3], 422, "2 may be archives"),
        ("pair", &[("main.sh", right)], 422, "lib.sh"),
        ("triple", &[("main.sh", right)], 404, "no such page"),
    ] {
        let error = student.hand_in(problem, files).is(status).json()["error"].take();
        assert!(error.as_str().unwrap().contains(reason), "{error}");
    }
    student.json("/api/homeworks/hw1/problems/double/attempts", json!({})).is(400);
    assert_eq!(student.problems()[0]["attempts_left"], 1);
}

#[test]
fn files_as_students_save_and_pack_them_get_the_same_result() {
    let fixture = course("");
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    let text = "# 把输入的数加倍，然后输出结果\r\nread n\r\necho $((n * 2))\r\n";
    let (marked, gbk) = (format!("\u{feff}{text}"), encoding_rs::GBK.encode(text).0);
    let packed = zip(&[
        ("__MACOSX/._a.sh", "x"),
        ("hw/notes.pdf", "x"),
        ("hw/other.sh", WRONG),
        ("hw/double.sh", DOUBLER),
    ]);
    for file in [
        ("a.sh", marked.as_bytes()),
        ("作业 1.SH", &gbk),
        ("../../a.sh", DOUBLER.as_bytes()),
        ("hw.zip", &packed),
    ] {
        let attempt = student.hand_in("double", &[file]).is(201).json();
        assert_eq!(student.result_of(&attempt)["verdict"], "AC", "{}", file.0);
    }
    student.get("/attempts/2/files/0").has(&["把输入的数加倍"]);
}

#[test]
fn attempts_are_limited_however_many_come_at_once_and_a_compile_error_costs_none() {
    let fixture = course("attempts = 2");
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    assert_eq!(student.solve("double", "if then")["verdict"], "CE");
    assert_eq!(student.problems()[0]["attempts_left"], 2);
    let mut statuses = std::thread::scope(|scope| {
        let all = [(); 6].map(|()| {
            scope.spawn(|| student.hand_in("double", &[("a.sh", TWO_OF_THREE.as_bytes())]).status)
        });
        all.map(|it| it.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [201, 201, 403, 403, 403, 403]);
    assert_eq!(student.problems()[0]["attempts_left"], 0);
    assert_eq!(site.join("student-02").solve("double", DOUBLER)["verdict"], "AC");
}

#[test]
fn one_student_cannot_fill_the_queue() {
    let fixture = Fixture::doubling("time_limit_ms = 60000\n");
    set_up(&fixture, "");
    let site = Site::start(&fixture);
    let flooder = site.join("student-01");
    let send = || flooder.hand_in("double", &[("a.sh", b"while :; do :; done")]);
    (0..10).for_each(|_| drop(send().is(201)));
    send().is(429).has(&["10 of your attempts are waiting"]);
    assert_eq!(site.join("student-02").solve("double", DOUBLER)["verdict"], "AC");
    assert_eq!(flooder.get("/api/attempts/2").json()["state"], "queued");
}

#[test]
fn unit_tests_show_a_sample_and_a_file_that_does_not_build_costs_its_own_tests() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::new();
    let test = |name: &str, call: &str| {
        format!(
            "#include \"unity.h\"\nint one(void), two(void);\nvoid test_{name}(void) {{\n  TEST_ASSERT_EQUAL({call});\n}}\n"
        )
    };
    let (sample, secret) = (test("first", "1, one()"), test("second", "4321, two()"));
    let (one, two) = ("int one(void) { return 1; }\n", "int two(void) { return 4321; }\n");
    for (name, text) in [
        ("problem.toml", "suite = 'unity'\nfiles = ['calc.c']"),
        ("solutions/accepted/calc.c", &format!("{one}{two}")),
        ("tests/sample/t.c", &sample),
        ("tests/secret/t.c", &secret),
        UNITY[0],
        UNITY[1],
    ] {
        fixture.write(&format!("problems/double/{name}"), text);
    }
    set_up(&fixture, "attempts = 5");
    let site = Site::start(&fixture);
    let student = site.join("student-01");
    for (source, verdict, score, left) in
        [("int x;", "CE", 0.0, 5), (two, "CE", 50.0, 4), (&*one.replace('1', "7"), "WA", 0.0, 3)]
    {
        let attempt = student.hand_in("double", &[("calc.c", source.as_bytes())]).is(201).json();
        let judged = student.result_of(&attempt);
        assert_eq!(
            (&judged["verdict"], &judged["score"]),
            (&json!(verdict), &json!(score)),
            "{source}"
        );
        assert_eq!(student.problems()[0]["attempts_left"], left, "{source}");
        let page = student.get(&format!("/attempts/{}", attempt["id"])).is(200).text();
        let (_, own) = page.split_once("<main").unwrap();
        assert_eq!(
            own.contains("TEST_ASSERT_EQUAL(1, one())"),
            score > 0.0 || verdict == "WA",
            "{page}"
        );
        assert!(!page.contains("4321, two()"));
    }
    assert_eq!(result(&fixture.grade(&["hw1"]), "student-01")["score"], 50.0);
}

#[test]
fn a_new_id_brings_no_new_attempts() {
    let fixture = course("attempts = 1");
    Site::start(&fixture).join("student-01").solve("double", DOUBLER);
    fixture.write("roster.csv", "id,login\n1001,student-01\n");
    let site = Site::start(&fixture);
    let student = site.join("1001");
    assert_eq!(student.problems()[0]["attempts_left"], 0);
    student.hand_in("double", &[("main.sh", DOUBLER.as_bytes())]).is(403);
}
