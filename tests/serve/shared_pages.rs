//! The statement and the report's pages, as the server shows them in Chromium.

use super::browser::{join, link, stayed_at_home};
use super::chromium::Browser;
use super::site::{Site, course};
use crate::pages::statement::{copied, write_statements};
use crate::pages::{resize, search, students, texts};
use crate::similar::script;
use crate::support::have;

#[test]
fn the_server_says_nothing_twice_and_copies_a_sample_over_plain_http() {
    if !have(&["chromium"]) {
        return;
    }
    let fixture = course("due = 2999-01-01T08:00:00");
    write_statements(&fixture);
    let site = Site::start(&fixture);
    let mut browser = Browser::start(&fixture, &[]);
    resize(&mut browser, 360);
    join(&mut browser, &link(&site, "student-01"), "Choose a password");
    browser.sees("Twice");
    browser.follow("Twice");
    let shown = browser.sees("Print twice");
    assert_eq!(["2999-01-01", "中文"].map(|it| shown.matches(it).count()), [1, 1], "{shown}");
    assert_eq!(texts(&mut browser, ".text button").len(), 3);
    // Loopback counts as secure, but a classroom's address does not.
    browser.eval("delete Navigator.prototype.clipboard");
    assert_eq!(copied(&mut browser), "7  1\n\t8\n");
    browser.follow("中文");
    browser.sees("输出两倍");
    assert_eq!(texts(&mut browser, "h1"), ["加倍"]);
    stayed_at_home(&browser, &site);
}

#[test]
fn the_servers_page_of_similar_work_runs_its_script() {
    if !have(&["chromium"]) {
        return;
    }
    let fixture = course("");
    let site = Site::start(&fixture);
    let mut browser = Browser::start(&fixture, &[]);
    for id in ["student-01", "student-02"] {
        site.join(id).solve("double", &script(1));
    }
    join(&mut browser, &site.link, "Choose a password");
    browser.sees("students have joined");
    browser
        .open(&format!("http://{}/staff/homeworks/hw1/report/similar.html", site.nobody.address));
    browser.sees("flagged with");
    search(&mut browser, "02");
    assert_eq!(students(&mut browser), ["student-02"]);
    stayed_at_home(&browser, &site);
}
