//! The jobs of the report's pages and of a statement, in Chromium, with real keys, clicks and paper.

mod class;
mod feedback;
mod similar;
pub(crate) mod statement;
mod term;

use serde_json::{Value, json};

use crate::serve::chromium::Browser;
use crate::support::{Fixture, Outcome, have, wait_until};

/// A window of 1024 by 700 with this file of the course in it, if there is a browser.
fn open(fixture: &Fixture, page: &str) -> Option<Browser> {
    have(&["chromium", "pdftotext"]).then_some(())?;
    // Back must load the page again, as it does for a file or once the browser has dropped it.
    let mut browser = Browser::start(fixture, &["--disable-back-forward-cache"]);
    resize(&mut browser, 1024);
    go(&mut browser, fixture, page);
    Some(browser)
}

fn go(browser: &mut Browser, fixture: &Fixture, page: &str) {
    browser.open(&format!("file://{}", fixture.path(page).display()));
    arrive(browser);
}

/// Waits for the page that takes the place of one that `isLeft`.
fn arrive(browser: &mut Browser) {
    until(browser, "document.readyState == 'complete' && !window.isLeft");
}

fn back(browser: &mut Browser) {
    browser.eval("window.isLeft = true; history.back()");
    arrive(browser);
}

#[track_caller]
fn until(browser: &mut Browser, condition: &str) {
    let browser = std::cell::RefCell::new(browser);
    wait_until(condition, || browser.borrow_mut().eval(condition) == true);
}

pub(crate) fn resize(browser: &mut Browser, width: u32) {
    let size = json!({ "width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false });
    browser.call("Emulation.setDeviceMetricsOverride", size);
}

/// The value of `script`, in which `it` is the first match of the selector.
fn of(browser: &mut Browser, selector: &str, script: &str) -> Value {
    browser.eval(&format!("(it => {script})(document.querySelector({}))", json!(selector)))
}

/// The text of each match that is displayed.
pub(crate) fn texts(browser: &mut Browser, selector: &str) -> Vec<String> {
    let all = format!("[...document.querySelectorAll({})]", json!(selector));
    let script = format!("{all}.filter(it => it.checkVisibility()).map(it => it.innerText.trim())");
    serde_json::from_value(browser.eval(&script)).unwrap()
}

pub(crate) fn students(browser: &mut Browser) -> Vec<String> {
    texts(browser, "#grid tbody th > :first-child")
}

/// Whether it is in the window, with nothing over its top left or its bottom right.
fn is_in_view(browser: &mut Browser, selector: &str) -> bool {
    let script = "{ const { left, top, right, bottom } = it.getBoundingClientRect();
        return [[left + 4, top + 4], [right - 4, bottom - 4]].every(at => it.contains(document.elementFromPoint(...at))) }";
    of(browser, selector, script) == true
}

/// With the mouse, after scrolling to it if that is needed.
#[track_caller]
fn click(browser: &mut Browser, selector: &str) {
    if !is_in_view(browser, selector) {
        of(browser, selector, "it.scrollIntoView({ block: 'center', inline: 'center' })");
    }
    let middle = "{ const [box] = it.getClientRects(); return [box.x + box.width / 2, box.y + box.height / 2] }";
    let at = of(browser, selector, middle);
    assert!(at.is_array(), "there is no {selector} to click");
    for kind in ["mousePressed", "mouseReleased"] {
        let event =
            json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 });
        browser.call("Input.dispatchMouseEvent", event);
    }
}

#[track_caller]
fn follow(browser: &mut Browser, selector: &str) {
    browser.eval("window.isLeft = true");
    click(browser, selector);
    arrive(browser);
}

pub(crate) fn search(browser: &mut Browser, query: &str) {
    of(browser, "#search", "(it.focus(), it.select())");
    browser.type_in(query);
}

/// The text of all the sheets, with a form feed after each.
fn print(browser: &mut Browser, fixture: &Fixture) -> String {
    let pdf = browser.call("Page.printToPDF", json!({}));
    let path = fixture.write("../printed", pdf["data"].as_str().unwrap());
    let mut command = fixture.command_of("sh");
    command.args(["-c", "base64 -d \"$0\" | pdftotext -layout - -"]).arg(path);
    Outcome::of(&mut command).exits(0).stdout
}
