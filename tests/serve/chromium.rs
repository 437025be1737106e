//! Real Chromium, driven through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Fixture;

pub(crate) struct Browser {
    child: Child,
    answers: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    /// The address of all that its pages have asked for.
    pub(crate) requests: Vec<String>,
    /// What scripts threw, and what the pages' policy refused.
    pub(crate) complaints: Vec<String>,
}

impl Browser {
    pub(crate) fn start(fixture: &Fixture, flags: &[&str]) -> Self {
        let line = "exec timeout 300 chromium --headless --disable-gpu --no-first-run --no-proxy-server --disable-sync \
                    --disable-background-networking --disable-component-update --remote-debugging-pipe \
                    --user-data-dir=../profile \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1";
        let mut command = fixture.command_of("sh");
        command
            .args(["-c", line, "sh"])
            .args(flags)
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self {
            child,
            answers,
            session: Value::Null,
            calls: 0,
            requests: Vec::new(),
            complaints: Vec::new(),
        };
        let target =
            browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session = browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        for part in ["Network", "Runtime", "Log"] {
            browser.call(&format!("{part}.enable"), json!({}));
        }
        browser
    }

    /// Null if it fails, as while a page is being replaced.
    pub(crate) fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        self.child.stdin.as_mut().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            let mut answer: Value =
                serde_json::from_slice(bytes.strip_suffix(&[0]).expect("Chromium has ended"))
                    .unwrap();
            let told = &answer["params"];
            match answer["method"].as_str() {
                Some("Network.requestWillBeSent") => {
                    self.requests.push(told["request"]["url"].as_str().unwrap().into())
                }
                Some("Runtime.exceptionThrown") => self.complaints.push(told.to_string()),
                Some("Log.entryAdded") if told["entry"]["source"] == "security" => {
                    self.complaints.push(told.to_string())
                }
                _ if answer["id"] == self.calls => return answer["result"].take(),
                _ => {}
            }
        }
    }

    pub(crate) fn eval(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true }))["result"]["value"].take()
    }

    /// Waits until the page has loaded, and shows this text.
    #[track_caller]
    pub(crate) fn sees(&mut self, text: &str) -> String {
        let mut shown = String::new();
        for _ in 0..2400 {
            let now = self.eval("document.readyState == 'complete' && !window.isLeft && !document.body.dataset.busy ? document.body.innerText : ''");
            shown = now.as_str().unwrap_or_default().to_owned();
            if shown.contains(text) {
                return shown;
            }
            std::thread::sleep(Duration::from_millis(25));
        }
        panic!("no {text:?} in:\n{shown}");
    }

    pub(crate) fn open(&mut self, url: &str) {
        self.eval("window.isLeft = true");
        self.call("Page.navigate", json!({ "url": url }));
    }

    /// Clicks the link or button with this text, which leads to another page.
    #[track_caller]
    pub(crate) fn follow(&mut self, text: &str) {
        let script = format!(
            "window.isLeft = true; [...document.querySelectorAll('a, button')].find(it => it.innerText.trim() == {}).click(); true",
            json!(text)
        );
        assert_eq!(self.eval(&script), true, "nothing says {text:?}");
    }

    /// Into whatever has the focus.
    pub(crate) fn type_in(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    pub(crate) fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Tab" => (9, ""),
            "Escape" => (27, ""),
            "ArrowUp" => (38, ""),
            " " => (32, " "),
            letter => (0, letter),
        };
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text }),
            );
        }
    }

    /// Presses Tab until the focus is on what this selector matches.
    #[track_caller]
    pub(crate) fn tab_to(&mut self, selector: &str) {
        for _ in 0..30 {
            if self.eval(&format!("document.activeElement.matches({})", json!(selector))) == true {
                return;
            }
            self.press("Tab");
        }
        panic!("the keyboard does not reach {selector}");
    }
}

impl Drop for Browser {
    /// It ends when its pipe does.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
