//! The students' and the staff's jobs, in Chromium.

use serde_json::json;

use super::chromium::Browser;
use super::site::{PASSWORD, Site, TWO_OF_THREE, WRONG, course, settings};
use crate::support::{DOUBLER, Fixture, have};

pub(super) fn join(browser: &mut Browser, link: &str, heading: &str) {
    browser.open(link);
    browser.sees(heading);
    browser.tab_to("[type=password]");
    browser.type_in(PASSWORD);
    browser.press("Enter");
}

pub(super) fn link(site: &Site, id: &str) -> String {
    format!("http://{}/join/{}", site.nobody.address, site.invite(id))
}

#[track_caller]
pub(super) fn stayed_at_home(browser: &Browser, site: &Site) {
    let home = format!("http://{}/", site.nobody.address);
    let away =
        browser.requests.iter().find(|it| !it.starts_with(&home) && !it.starts_with("data:"));
    assert_eq!((away, &browser.complaints[..]), (None, &[][..]));
}

#[test]
fn a_student_joins_submits_and_watches_by_keyboard_on_a_phone_in_the_dark() {
    if !have(&["chromium"]) {
        return;
    }
    let fixture = Fixture::hackable();
    super::site::set_up(&fixture, "due = 2024-03-01\nlate = { flat = 20 }\nattempts = 5");
    fixture.write(
        "problems/double/problem.toml",
        fixture.read("problems/double/problem.toml") + "languages = ['sh']\n",
    );
    let site = Site::start(&fixture);
    let mut browser = Browser::start(&fixture, &[]);
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        json!({ "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true }),
    );
    browser.call(
        "Emulation.setEmulatedMedia",
        json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] }),
    );
    let fits = "document.documentElement.scrollWidth <= 360 && getComputedStyle(document.body).backgroundColor == 'rgb(18, 20, 24)'";
    join(&mut browser, &link(&site, "student-01"), "Choose a password");
    browser.sees("Attempts left: 5");
    assert_eq!(browser.eval(fits), true);
    browser.tab_to("main a");
    browser.press("Enter");
    assert!(browser.sees("Print twice the number.").contains("the whole homework loses 20%"));
    assert_eq!(browser.eval(fits), true);
    browser.tab_to("textarea");
    browser.type_in("read n\necho $((n * 3))\n");
    browser.tab_to("#answer button");
    browser.press("Enter");
    browser.sees("Attempt no. 1");
    browser.eval("window.isTheSame = true");
    assert!(
        browser.sees("Wrong Answer on a small input").contains("line 1: expected \"2\", got \"3\"")
    );
    assert_eq!((browser.eval("isTheSame"), browser.eval(fits)), (json!(true), json!(true)));

    let drop_file = |browser: &mut Browser, name: &str| {
        browser.eval(&format!(
            "{{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([{}], '{name}'));
             document.body.dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true, cancelable: true }})); }}",
            json!(DOUBLER)
        ));
        browser.follow("Submit");
    };
    browser.follow("Back to the problem");
    browser.sees("Attempts left: 4");
    drop_file(&mut browser, "answer.docx");
    browser.sees("answer.docx: `.docx` is not the extension");
    drop_file(&mut browser, "answer.sh");
    browser.sees("3 of 3 passed");
    browser.follow("Homeworks");
    browser.sees("40 of 50 points");
    stayed_at_home(&browser, &site);
}

#[test]
fn the_pages_work_in_chinese_and_without_script() {
    if !have(&["chromium"]) {
        return;
    }
    let fixture = course("");
    fixture.configure(&format!(
        "language = 'zh'\n{}",
        settings("title = '第一周'\ndue = 2999-01-01\nlate = { per_day = 10 }")
    ));
    fixture.write("problems/double/problem.toml", "title = '加倍'\n");
    let site = Site::start(&fixture);
    let mut browser = Browser::start(&fixture, &["--blink-settings=scriptEnabled=false"]);
    join(&mut browser, &link(&site, "student-01"), "请设置");
    browser.sees("第一周");
    browser.follow("退出登录");
    browser.sees("忘记了密码");
    browser.tab_to("[name=id]");
    browser.type_in("student-01");
    browser.press("Tab");
    browser.type_in(PASSWORD);
    browser.press("Enter");
    browser.sees("第一周");
    browser.follow("加倍");
    browser.sees("每迟交一天");
    browser.tab_to("textarea");
    browser.type_in("\n# </textarea> 注释\necho 0");
    browser.follow("提交");
    browser.sees("请选择代码所用的语言");
    assert_eq!(
        browser.eval("document.querySelector('textarea').value"),
        "\n# </textarea> 注释\necho 0"
    );
    browser.eval("document.querySelector('select').value = 'sh'");
    browser.follow("提交");
    let shown = browser.sees("0 / 100");
    assert!(shown.contains("第 1 行") && !shown.contains("Wrong"), "{shown}");
    stayed_at_home(&browser, &site);
}

#[test]
fn the_staff_invite_watch_extend_and_look_through_a_students_eyes() {
    if !have(&["chromium"]) {
        return;
    }
    let fixture = course("due = 2024-03-01\nlate = { flat = 50 }");
    let site = Site::start(&fixture);
    let mut browser = Browser::start(&fixture, &[]);
    join(&mut browser, &site.link, "Choose a password");
    browser.sees("0 of 3 students have joined");
    browser.follow("Invite the students who have not joined");
    browser.sees("student-03");
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert!(!browser.sees("works once").contains("Sign out"));
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "" }));
    let token = browser.eval("document.querySelector('.slip a').href.split('/').pop()");
    let student = site.bearing(
        &site.nobody.json("/api/join", json!({ "token": token, "password": PASSWORD })).is(200),
    );

    browser.follow("Overview");
    browser.sees("1 of 3 students");
    browser.follow("hw1");
    browser.sees("AC 0 / 0");
    student.solve("double", WRONG);
    student.solve("double", TWO_OF_THREE);
    browser.sees("66.67 ×2");
    browser.follow("student-01");
    browser.sees("16.67 of 50 points");
    browser.eval("document.querySelector('[name=until]').value = '2999-01-01T08:00'");
    browser.follow("Give the extension");
    browser.sees("33.34 of 50 points");
    assert!(
        fixture.read("course.toml").contains("extensions = { student-01 = 2999-01-01T08:00:00 }")
    );

    browser.follow("See what this student sees");
    browser.sees("This is what student-01 sees");
    browser.follow("double");
    browser.sees("counts");
    assert_eq!(browser.eval("document.querySelector('#answer button').matches(':disabled')"), true);
    browser.eval("window.isLeft = true; document.querySelector('#attempts a').click()");
    browser.sees("This test is secret");

    let home = format!("http://{}/staff", site.nobody.address);
    browser.open(&format!("{home}/homeworks/hw1/report/index.html"));
    browser.sees("student-01");
    browser.eval("document.querySelector('#grid td button').click()");
    browser.sees("expected \"6\", got \"7\"");
    browser.open(&format!("{home}/person?id=student-01"));
    browser.sees("Has joined");
    browser.follow("Renew the invitation");
    browser.sees("/join/");
    student.get("/api/homeworks").is(401);
    stayed_at_home(&browser, &site);
}
