//! Marking by hand on the server.

use serde_json::{Value, json};

use super::browser::{join, link, stayed_at_home};
use super::chromium::Browser;
use super::http::{Client, Reply};
use super::site::{Site, WRONG, course, settings};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture, have, wait_until};

pub(super) const RUBRIC: &str = "[[assignments.hw1.rubric]]\nname = 'style'\npoints = 20\nitems = [\n    \
    { id = 'names', text = 'Names say nothing', points = -4 },\n    { id = 'long', text = 'Long lines', points = -1 }, # mine\n]\n";
const DESIGN: &str = "[[assignments.hw1.rubric]]\nname = 'design'\npoints = 10\n";
pub(super) const FRONT: &str = "/staff/homeworks/hw1/marking";

/// A marking page, as one marker last saw it.
struct Form<'a> {
    marker: &'a Client,
    path: String,
    page: Reply,
}

impl<'a> Form<'a> {
    fn at(marker: &'a Client, path: &str) -> Self {
        Self { marker, path: path.into(), page: marker.get(path).is(200) }
    }

    /// That of the next student, once there is one.
    fn next(marker: &'a Client, choices: &str) -> Self {
        let path = || marker.form(FRONT, choices).is(303).header("location").to_owned();
        wait_until("someone can be marked", || path().starts_with(&format!("{FRONT}/")));
        Self::at(marker, &path())
    }

    /// Sends these fields, and then the hidden ones.
    fn send(&self, fields: &str) -> Reply {
        let hidden = regex_lite::Regex::new(r#"name="(work|only|seen\d)" value="(\w*)""#).unwrap();
        let page = self.page.text();
        let rest: String =
            hidden.captures_iter(&page).map(|it| format!("&{}={}", &it[1], &it[2])).collect();
        self.marker.form(self.path.split('?').next().unwrap(), &format!("{fields}{rest}"))
    }

    #[track_caller]
    fn then(&self, fields: &str) -> Self {
        Self::at(self.marker, self.send(fields).is(303).header("location"))
    }

    #[track_caller]
    fn shows(self, pieces: &[&str]) -> Self {
        Self { page: self.page.has(pieces), ..self }
    }
}

fn with_two_markers(keys: &str) -> Fixture {
    let fixture = course("");
    fixture.configure(&format!("staff = ['teacher', 'ta-1']\n{}", settings(keys)));
    fixture
}

fn points(fixture: &Fixture) -> Value {
    let results = fixture.grade(&["hw1"]);
    results["students"].as_array().unwrap().iter().map(|it| it["points"].clone()).collect()
}

#[test]
fn a_download_is_marked_by_keys_with_like_programs_in_a_row() {
    if !have(&["chromium", "python3", "gcc"]) {
        return;
    }
    let fixture = Fixture::doubling("");
    fixture.configure(&format!("[assignments.hw1]\nproblems = {{ double = 50 }}\n{RUBRIC}"));
    let looping = "n = int(input())\nt = 0\nfor i in range(2):\n    t += n\nprint(t)\n";
    let (plain, crashing) = (
        format!("# <b>twice</b>\n{DOUBLER}"),
        "int main() { volatile int zero = 0; return 7 / zero; }",
    );
    for (name, source) in [
        ("01/double.py", looping),
        ("02/double.sh", &plain),
        ("03/double.py", looping),
        ("04/double.c", crashing),
    ] {
        fixture.submit(&format!("student-{name}"), source);
    }
    fixture.grade(&["hw1"]);

    let (site, mut browser) = (Site::start(&fixture), Browser::start(&fixture, &[]));
    join(&mut browser, &site.link, "Choose a password");
    browser.sees("Queue");
    browser.follow("Mark by hand");
    browser.sees("0 of 4 marked");
    browser.press("Enter");
    assert!(browser.sees("3 of 3 tests").contains("student-01"));
    assert_eq!(browser.eval("document.querySelector('.source .keyword').innerText"), "for");

    // Keys that are typed ahead of the replies all count.
    ["1", "2", "1"].into_iter().for_each(|key| browser.press(key));
    browser.sees("19 / 20");
    browser.eval("document.querySelector('[data-line=\"2\"]').click()");
    browser.type_in("What is <t>?");
    browser.eval("document.getElementById('carries').value = '0 names'");
    browser.press("Enter");
    assert!(browser.sees("15 / 20").contains("t = 0\n-4 What is <t>?"));
    assert_eq!(browser.eval("document.activeElement.id"), "text", "or more words are commands");
    browser.tab_to("textarea");
    browser.type_in("See me.");
    wait_until("it is saved", || fixture.read("marks/hw1/student-01.toml").contains("See me."));
    assert_eq!(points(&fixture)[0], json!(null), "a draft is no mark");
    browser.press("Escape");
    browser.press("n");
    browser.sees("student-03");
    browser.press("=");
    browser.sees("15 / 20");
    browser.press("n");
    assert!(browser.sees("student-02").contains("# <b>twice</b>"));
    browser.press("n");

    assert!(browser.sees("student-04").contains("divides by zero"));
    browser.press("c");
    browser.sees("student-04");
    browser.type_in("1");
    browser.press("Tab");
    browser.type_in("What is <t>?");
    browser.press("Enter");
    browser.sees("16 / 20");
    browser.eval(
        "document.getElementById('editor').open = true; document.getElementById('new0').focus()",
    );
    browser.type_in("No input is read");
    browser.press("Tab");
    browser.type_in("-2,5");
    browser.press("Enter");
    browser.sees("-2.5");
    browser.press("3");
    browser.sees("13.5 / 20");
    browser.eval("document.querySelector('#editor [name=points]').select()");
    browser.eval("document.querySelector('#editor [name=points]').focus()");
    browser.type_in("-5");
    browser.press("Enter");
    browser.sees("12.5 / 20");
    browser.press("n");
    assert!(browser.sees("4 of 4 marked").contains("teacher\t15.13 ×4"));
    assert_eq!(points(&fixture), json!([64.0, 70.0, 64.0, 12.5]));
    let items = "points = -1 }, # mine\n    { id = \"no-input-is\", text = \"No input is read\", points = -2.5 },\n]";
    assert!(fixture.read("course.toml").contains(items), "{}", fixture.read("course.toml"));
    stayed_at_home(&browser, &site);
}

#[test]
fn a_marker_starts_from_a_sheets_earlier_mark() {
    let fixture = Fixture::doubling("");
    fixture.configure(&format!("[assignments.hw1]\nproblems = {{ double = 50 }}\n{RUBRIC}"));
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.write(
        "marks/hw1/a.csv",
        "student,style,comment,work\nstudent-01,17.5,Tidy it,w0123456789\n",
    );
    fixture.grade(&["hw1"]);
    let site = Site::start(&fixture);
    let teacher = site.join("teacher");
    let form = Form::next(&teacher, "").shows(&["Tidy it</textarea>", "value=\"17.5\""]);
    form.send("do=finish&points0=17.5&comment0=Tidy+it").is(303);
    assert_eq!(points(&fixture), json!([67.5]));
}

#[test]
fn markers_get_different_students_and_overwrite_nothing_in_silence() {
    let fixture = with_two_markers(&format!("{RUBRIC}{DESIGN}"));
    for id in ["01", "02", "03"] {
        fixture.submit(&format!("student-{id}/double.sh"), DOUBLER);
    }
    let site = Site::start(&fixture);
    let [teacher, ta] = ["teacher", "ta-1"].map(|id| site.join(id));
    teacher.wait_for("/staff/homeworks/hw1", "AC 3 / 3");
    let first = Form::next(&teacher, "only=style");
    let path = first.path.clone();
    assert_ne!(Form::next(&ta, "only=style").path, path);
    Form::at(&ta, &path).shows(&["teacher has this part"]).page.lacks(&["name=\"seen0\""]);

    // Another part of the same student is free, and is not marked by the first one's key.
    let design = Form::at(&ta, &path.replace("style", "design"));
    first.then("do=item+0+names").then("do=finish");
    assert_eq!(points(&fixture), json!([null, null, null]));
    design.send("do=finish&points1=11").is(422).has(&["not a number from 0 to 10"]);
    design.then("do=finish&points1=7%2C5");
    assert_eq!(points(&fixture)[0], 73.5);

    // One whose page is out of date is told, and gets their words back.
    let (stale, others) = (Form::at(&teacher, &path), Form::at(&ta, &path).page.text());
    let take = regex_lite::Regex::new(r#"value="take 0 (\w+)""#).unwrap();
    Form::at(&ta, &path)
        .then(&format!("do=take+0+{}", &take.captures(&others).unwrap()[1]))
        .then("do=item+0+long");
    stale
        .send("do=save&comment0=My+words")
        .is(409)
        .has(&["ta-1 has just changed", "You had typed: My words"]);
    assert_eq!(points(&fixture)[0], 72.5);

    fixture.write("marks/hw1/ta-2.csv", "student,style\nstudent-02,x\n");
    teacher.get(FRONT).is(200).has(&["ta-2.csv:2: `x` is no mark"]);
    fixture.write("marks/hw1/ta-2.csv", "student,style\nstudent-02,10\nstudent-03,15\n");
    teacher.get(FRONT).has(&["3 of 3 marked", "<th>ta-2<td class=\"figure\"><b>12.5</b>"]);
}

#[test]
fn students_see_nothing_before_it_is_published_and_new_work_holds_the_mark() {
    let fixture = with_two_markers(&format!("standings = true\n{RUBRIC}"));
    fixture.write("roster.csv", "id,name\nstudent-01,Quux Student\nstudent-02,\n");
    let site = Site::start(&fixture);
    let [student, other, teacher] = ["student-01", "student-02", "teacher"].map(|id| site.join(id));
    student.get("/homeworks/hw1/problems/double/").has(&["Names say nothing"]);
    let hand_in = |script: &str| {
        let source = format!("# by Quux, student-01\n{script}\n");
        student
            .result_of(&student.hand_in("double", &[("quux.sh", source.as_bytes())]).is(201).json())
    };
    hand_in(&format!("x=1\n{WRONG}"));
    let seen = |it: &Client| {
        ["/", "/api/homeworks", "/attempts/1", "/homeworks/hw1/standings"]
            .map(|path| it.get(path).text())
    };
    wait_until("all is judged", || !seen(&student)[2].contains("data-refresh"));
    let before = seen(&student);
    let form = Form::next(&teacher, "blind=1");
    assert!(
        !(form.page.text() + &form.path).to_lowercase().contains("quux")
            && !form.page.text().contains("student-01")
    );
    teacher.get(&format!("{FRONT}?blind=1")).lacks(&["student-0", "Quux"]);
    let page = form.path.clone();
    form.send("do=save&text=Why&file=0&line=9&carries=0+").is(422);
    form.then("do=finish&comment0=Hush&text=Unused&file=0&line=2&carries=0+names");
    assert_eq!((seen(&student), points(&fixture)), (before, json!([16.0, 0.0])));
    student.get("/homeworks/hw1/marks").is(404);

    teacher.form("/staff/homeworks/hw1/publication", "published=1").is(303);
    assert!(fixture.read("course.toml").contains("published = true"));
    student.get("/").has(&["16 of 70 points"]);
    student
        .get("/homeworks/hw1/marks")
        .has(&["Hush", "data-said=\"Unused [Names say nothing]\">x=1"])
        .lacks(&["teacher", "secret/"]);
    other.get("/homeworks/hw1/marks").is(200).lacks(&["Hush", "Unused"]);
    assert_eq!(other.get("/homeworks/hw1/standings").text().matches(">16<").count(), 0);
    let part = json!([{ "name": "style", "points": 20.0, "earned": 16.0, "comment": "Hush" }]);
    assert_eq!(student.get("/api/homeworks").json()["homeworks"][0]["parts"], part);

    // Worse work does not count, and so changes nothing.
    hand_in("if then");
    let open = Form::at(&teacher, &page);
    assert_eq!(points(&fixture)[0], 16.0);
    hand_in(&format!("\nx=1\n{DOUBLER}"));
    assert_eq!(fixture.grade(&["hw1"])["students"][0]["held"][0]["kind"], "resubmitted");
    student.get("/homeworks/hw1/marks").lacks(&["Hush"]);
    student.get("/").has(&["50 of 70 points", "come later"]).lacks(&["something to check"]);
    open.send("do=finish&comment0=Hush").is(409).has(&["has just handed in again"]);
    Form::next(&teacher, "")
        .shows(&["<tr class=\"got\"><th>−<td>echo 0"])
        .then("do=finish&comment0=Hush");
    assert_eq!(points(&fixture)[0], 66.0);
    assert!(fixture.read("marks/hw1/student-01.toml").contains("line = 3"));
    student.get("/").has(&["66 of 70 points"]);

    let typing = Form::at(&teacher, &page).then("do=fields&comment0=Half+a+sen");
    student.get("/homeworks/hw1/marks").lacks(&["Half a sen"]);
    typing.then("do=finish&comment0=Half+a+sentence");
    student.get("/homeworks/hw1/marks").has(&["Half a sentence"]);
}

#[test]
fn the_next_student_is_never_one_whom_another_has_begun() {
    let fixture = with_two_markers(RUBRIC);
    for id in ["01", "02", "03"] {
        fixture.submit(&format!("student-{id}/double.sh"), DOUBLER);
    }
    for id in ["01", "03"] {
        let draft = "[parts.style]\nmarker = 'ta-1'\ndraft = true\n";
        fixture.write(&format!("marks/hw1/student-{id}.toml"), draft);
    }
    let site = Site::start(&fixture);
    let teacher = site.join("teacher");
    teacher.wait_for("/staff/homeworks/hw1", "AC 3 / 3");
    assert_eq!(Form::next(&teacher, "").shows(&["student-02"]).then("do=finish").path, FRONT);
}

#[test]
fn a_marker_opens_a_report_that_lies_in_a_zip_in_a_zip() {
    let fixture = Fixture::new();
    fixture.configure(&format!("[assignments.hw1]\nsubmissions = ['all.zip']\n{RUBRIC}"));
    let own = zip(&[("docs/student-01-essay.pdf", b"%PDF mine")]);
    fixture
        .write("all.zip", zip(&[("student-01.zip", &own[..]), ("student-02/essay.pdf", b"%PDF")]));
    let site = Site::start(&fixture);
    let teacher = site.join("teacher");
    let page = format!("{FRONT}/{}", &rookery_results::work_mark(["hw1", "student-01"])[1..]);
    let link = format!("{page}/files/0?blind=1");
    teacher.get(&format!("{page}?blind=1")).has(&[&link]).lacks(&["student-01"]);
    let file = teacher.get(&link).is(200);
    assert_eq!(file.text(), "%PDF mine");
    assert_eq!(file.header("content-disposition"), "attachment; filename*=UTF-8''essay.pdf");
    teacher.get(&format!("{page}/files/1")).is(404);
}

#[test]
fn marking_works_with_no_script_in_chinese_on_a_phone() {
    if !have(&["chromium"]) {
        return;
    }
    let fixture = course("");
    fixture.configure(&format!("language = 'zh'\n{}", settings(RUBRIC)));
    fixture.submit("student-01/double.sh", DOUBLER);
    let (site, mut browser) = (Site::start(&fixture), Browser::start(&fixture, &[]));
    browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        json!({ "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true }),
    );
    site.join("student-01").wait_for("/", "badge AC");
    join(&mut browser, &link(&site, "teacher"), "密码");
    browser.sees("人工评分");
    browser.follow("人工评分");
    browser.sees("已评 0 份");
    browser.follow("评下一位学生");
    browser.sees("student-01");
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= 360"), true);
    browser.tab_to("textarea");
    browser.type_in("很好");
    browser.eval("window.isLeft = true; document.querySelector('.item').click()");
    browser.sees("16 / 20");
    browser.eval("window.isLeft = true; document.querySelector('[value=finish]').click()");
    browser.sees("已评 1 份");
    assert_eq!(fixture.grade(&["hw1"])["students"][0]["parts"][0]["comment"], "很好");
}
