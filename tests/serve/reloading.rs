//! Edits to the course while it is served, by the teacher and by the staff's pages.

use super::site::{Site, course, settings};
use crate::support::{DOUBLER, SHELL, wait_until};

#[test]
fn a_new_test_rejudges_and_lists_who_changed() {
    let fixture = course("");
    let site = Site::start(&fixture);
    let [lucky, right, teacher] = ["student-01", "student-02", "teacher"].map(|id| site.join(id));
    assert_eq!(lucky.solve("double", "read n; echo $((n * 2 % 10))")["score"], 100.0);
    right.solve("double", DOUBLER);
    fixture.test("double", "secret/9", "9\n", "18\n");
    let page = teacher
        .wait_for("/staff", "Changed by judging again")
        .has(&["student-01", "100 → <b class=\"badge WA\">WA</b> 75"]);
    page.lacks(&["student-02"]);
    assert_eq!(lucky.problems()[0]["score"], 75.0);
    wait_until("the other is judged again", || {
        right.get("/api/attempts/2").json()["tests"][3]["verdict"] == "AC"
    });
    assert_eq!(fixture.grade(&["hw1"])["students"][0]["total"], 75.0);
}

#[test]
fn a_broken_file_leaves_the_last_good_course_and_tells_the_staff() {
    let fixture = course("");
    let site = Site::start(&fixture);
    let (student, teacher) = (site.join("student-01"), site.join("teacher"));
    for (file, place) in
        [("course.toml", "course.toml:1: "), ("problems/double/problem.toml", "problem.toml:1: ")]
    {
        let good = fixture.read(file);
        fixture.write(file, "title = \n");
        teacher.wait_for("/staff", place).has(&["the last good version stays in use"]);
        assert_eq!(student.solve("double", DOUBLER)["score"], 100.0);
        student.get("/").lacks(&[".toml"]);
        fixture.write(file, good);
        wait_until("it is mended", || !teacher.get("/staff").text().contains("last good"));
        assert!(fixture.read("../log").contains(place));
    }
    fixture.write("problems/double/tests/secret/4.in", "4\n");
    teacher.wait_for("/staff", "4.in");
    assert_eq!(student.solve("double", DOUBLER)["score"], 100.0);
    fixture.write("problems/double/tests/secret/4.ans", "8\n");
    // Next week's homework may be unfinished.
    fixture.configure(&settings(
        "title = 'Renamed'\n[assignments.hw2]\nopens = 2999-01-01\nproblems = { unwritten = 1 }",
    ));
    student.wait_for("/", "Renamed");
    teacher.get("/staff").has(&["unwritten"]);
}

#[test]
fn only_the_staff_learn_why_a_homework_has_no_page() {
    let fixture = course("[assignments.hw2]\nproblems = { double = 1 }");
    let (site, page) = (Site::start(&fixture), "/homeworks/hw2/kit.zip");
    site.join("teacher").get(page).is(404).has(&["opens"]);
    site.join("student-01").get(page).is(404).lacks(&["opens"]);
}

#[test]
fn an_extension_is_written_into_the_file_as_the_teacher_saved_it() {
    let fixture = course("");
    let text = |extensions: &str| {
        let keys =
            settings(&format!("due = 2024-03-01   # 第一周的作业，请按时提交\n{extensions}"));
        format!("encoding = 'gbk'\n{keys}{SHELL}").replace('\n', "\r\n")
    };
    let site = Site::start(&fixture);
    let (student, teacher) = (site.join("student-02"), site.join("teacher"));
    let saved: [fn(String) -> Vec<u8>; 2] =
        [|it| format!("\u{feff}{it}").into(), |it| encoding_rs::GBK.encode(&it).0.into()];
    for (save, (before, after)) in saved.into_iter().zip([
        (
            "extensions = { student-01 = 2024-03-02 }",
            "extensions = { student-01 = 2024-03-02, student-02 = 2024-03-05T08:00:00 }",
        ),
        ("extensions.student-02 = 2024-04-01", "extensions.student-02 = 2024-03-05T08:00:00"),
    ]) {
        fixture.write("course.toml", save(text(before)));
        teacher.form("/staff/reload", "").is(303);
        teacher
            .form("/staff/homeworks/hw1/extensions", "id=student-02&until=2024-03-05T08:00")
            .is(303);
        let now = std::fs::read(fixture.path("course.toml")).unwrap();
        assert!(now == save(text(after)), "{}", String::from_utf8_lossy(&now));
        student.get("/api/homeworks").has(&["2024-03-05T08:00:00"]);
    }
    for until in ["soon", "2024-02-01T00:00"] {
        teacher
            .form("/staff/homeworks/hw1/extensions", &format!("id=student-02&until={until}"))
            .is(400);
    }
    teacher.form("/staff/homeworks/hw1/extensions", "id=student-02&remove=1").is(303);
    student.get("/api/homeworks").has(&["2024-03-01T23:59:00"]);
}
