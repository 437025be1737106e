//! A statement in the kit.

use serde_json::json;

use super::{click, follow, go, is_in_view, of, open, resize, texts, until};
use crate::serve::chromium::Browser;
use crate::support::Fixture;

const PAGE: &str = "kit/problems/double/statement.html";

const HOMEWORK: &str =
    "time_zone = 'UTC'\n[assignments.hw1]\nproblems = { double = 5 }\ndue = 2999-01-01T08:00:00";

/// A long one in English and one in Chinese, with a short sample and one that is cut.
pub(crate) fn write_statements(fixture: &Fixture) {
    let settings = "title = 'Twice'\nlanguages = ['sh']\nmemory_limit_kib = 196608";
    fixture.write("problems/double/problem.toml", settings);
    let formulas = r"$$\begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}$$ $$\binom{n}{k}$$";
    let text = format!("{formulas}\n\n{}", "Print twice the number.\n\n".repeat(40));
    fixture.write("problems/double/statement.md", text);
    fixture.write("problems/double/statement.zh.md", "# 加倍\n\n输出两倍。\n");
    fixture.test("double", "sample/1", "7  1\n\t8\n", "14\n");
    fixture.test("double", "sample/2", "1 ".repeat(3000), "2\n");
}

fn handed_out() -> Fixture {
    let fixture = Fixture::doubling("");
    fixture.configure(HOMEWORK);
    write_statements(&fixture);
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    fixture
}

/// What a tap on the first sample's button gives to be pasted.
pub(crate) fn copied(browser: &mut Browser) -> String {
    click(browser, ".text button");
    until(browser, "document.querySelector('.text button').innerText == 'Copied'");
    browser.eval(
        "window.pad = document.body.appendChild(document.createElement('textarea')); pad.focus()",
    );
    browser.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "commands": ["paste"] }));
    until(browser, "pad.value != ''");
    browser.eval("pad.value").as_str().unwrap().to_owned()
}

#[test]
fn on_a_phone_the_deadline_comes_first_and_a_tap_copies_a_sample() {
    let fixture = handed_out();
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    resize(&mut browser, 360);
    assert_eq!(texts(&mut browser, ".due"), ["Due: 2999-01-01 08:00 UTC"]);
    assert!(is_in_view(&mut browser, ".due"));
    assert_eq!(texts(&mut browser, ".facts tr:last-child td"), ["1000 ms, 192 MiB"]);
    assert_eq!(texts(&mut browser, ".text button").len(), 3, "the input that is cut has none");
    assert_eq!(copied(&mut browser), "7  1\n\t8\n");
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
fn a_translation_has_its_own_title_and_frame_and_a_link_back() {
    let fixture = handed_out();
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    assert_eq!(texts(&mut browser, "h1, .versions a"), ["Twice", "中文"]);
    follow(&mut browser, ".versions a");
    assert_eq!(texts(&mut browser, "h1, .versions a"), ["加倍", "English"]);
    assert_eq!(
        browser.eval("[document.title, document.documentElement.lang]"),
        json!(["加倍", "zh"])
    );
    assert_eq!(texts(&mut browser, ".facts th")[0], "提交内容");
    follow(&mut browser, ".versions a");
    assert_eq!(texts(&mut browser, ".facts th")[0], "Hand in");

    // In a Chinese course it is the other one that is the translation.
    fixture.configure(&format!("language = 'zh'\n{HOMEWORK}"));
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    go(&mut browser, &fixture, PAGE);
    assert_eq!(texts(&mut browser, ".facts th")[0], "Hand in");
}

#[test]
fn brackets_stretch_around_a_matrix_and_a_binomial() {
    let fixture = handed_out();
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    // Not every system has a font under the general name `math`.
    let fonts = of(&mut browser, "math", "getComputedStyle(it).fontFamily").to_string();
    assert!(["Cambria Math", "STIX Two Math", "DejaVu Math"].iter().all(|it| fonts.contains(it)));
    for inside in ["mtable", "mfrac"] {
        let script = format!(
            "it.querySelector('mo').getBoundingClientRect().height / it.querySelector('{inside}').getBoundingClientRect().height"
        );
        let share = of(&mut browser, &format!("math:has({inside})"), &script);
        assert!(
            share.as_f64().unwrap() > 0.85,
            "{inside}: {share}; is a font for mathematics installed?"
        );
    }
}
