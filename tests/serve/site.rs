//! A real server on a throwaway course, and what students do there.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::http::{Client, Reply};
use crate::support::{Fixture, wait_until};

pub(super) const PASSWORD: &str = "a long password";
/// It passes the sample and `secret/2` of [`Fixture::doubling`].
pub(super) const TWO_OF_THREE: &str = "read n; [ $n = 3 ] && echo 7 || echo $((n * 2))";
pub(super) const WRONG: &str = "echo 0";

/// It is killed when it is dropped.
pub(super) struct Site<'a> {
    pub(super) fixture: &'a Fixture,
    pub(super) nobody: Client,
    /// The one that it printed for the teacher.
    pub(super) link: String,
    child: Child,
}

/// The problem `double`, three students, and the homework `hw1`, which is open and has these keys.
pub(super) fn course(keys: &str) -> Fixture {
    let fixture = Fixture::doubling("");
    set_up(&fixture, keys);
    fixture
}

/// Gives a course with the problem `double` the rest of that.
pub(super) fn set_up(fixture: &Fixture, keys: &str) {
    fixture.write("roster.csv", "id,name\nstudent-01,\nstudent-02,\nstudent-03,\n");
    fixture.write("problems/double/statement.md", "Print twice the number.\n");
    fixture.configure(&settings(keys));
}

pub(super) fn settings(keys: &str) -> String {
    let problems = if keys.starts_with("problems =") { "" } else { "problems = { double = 50 }\n" };
    format!(
        "roster = 'roster.csv'\ntime_zone = 'UTC'\n[assignments.hw1]\nopens = 2020-01-01\n{problems}{keys}\n"
    )
}

impl<'a> Site<'a> {
    pub(super) fn start(fixture: &'a Fixture) -> Self {
        Self::with_flags(fixture, &[])
    }

    pub(super) fn with_flags(fixture: &'a Fixture, flags: &[&str]) -> Self {
        let mut command =
            fixture.command(&[&["serve", "--listen", "127.0.0.1:0", "-j", "2"], flags].concat());
        let log = File::create(fixture.outside("log")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().nth(1);
        let line = line.unwrap_or_else(|| panic!("{}", fixture.read("../log"))).unwrap();
        let link = line.rsplit(' ').next().unwrap().to_owned();
        let nobody =
            Client { address: link.split('/').nth(2).unwrap().into(), headers: Vec::new() };
        Self { fixture, nobody, link, child }
    }

    /// The token of a new invitation.
    pub(super) fn invite(&self, id: &str) -> String {
        let csv = self.fixture.grader(&["invite", id]).exits(0).stdout;
        csv.trim_end().rsplit('/').next().unwrap().to_owned()
    }

    pub(super) fn join(&self, id: &str) -> Client {
        let reply = self
            .nobody
            .json("/api/join", json!({ "token": self.invite(id), "password": PASSWORD }));
        self.bearing(&reply.is(200))
    }

    pub(super) fn bearing(&self, reply: &Reply) -> Client {
        self.nobody
            .with(format!("Authorization: Bearer {}", reply.json()["token"].as_str().unwrap()))
    }

    /// One who was signed in to an earlier server of the course.
    pub(super) fn again(&self, client: &Client) -> Client {
        Client { address: self.nobody.address.clone(), ..client.clone() }
    }

    pub(super) fn store(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.fixture.path("server/store.db")).unwrap()
    }

    /// Has an attempt have come at noon on this day.
    pub(super) fn redate(&self, attempt: &Value, day: &str) {
        let sql =
            "UPDATE attempts SET received_ms = unixepoch(?, '+12 hours') * 1000 WHERE number = ?";
        assert_eq!(self.store().execute(sql, (day, attempt["id"].as_i64().unwrap())), Ok(1));
    }
}

impl Drop for Site<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Client {
    pub(super) fn hand_in(&self, problem: &str, files: &[(&str, &[u8])]) -> Reply {
        self.try_upload(&format!("/api/homeworks/hw1/problems/{problem}/attempts"), files).unwrap()
    }

    /// Hands in a script, and waits for all of its result.
    #[track_caller]
    pub(super) fn solve(&self, problem: &str, script: &str) -> Value {
        self.result_of(&self.hand_in(problem, &[("main.sh", script.as_bytes())]).is(201).json())
    }

    #[track_caller]
    pub(super) fn result_of(&self, attempt: &Value) -> Value {
        let read = || self.get(&format!("/api/attempts/{}", attempt["id"])).is(200).json();
        wait_until("the attempt is judged", || read()["state"] == "done");
        read()
    }

    /// The problems of the first homework.
    pub(super) fn problems(&self) -> Value {
        self.get("/api/homeworks").is(200).json()["homeworks"][0]["problems"].take()
    }

    pub(super) fn wait_for(&self, path: &str, text: &str) -> Reply {
        wait_until(&format!("{path} has {text:?}"), || self.get(path).text().contains(text));
        self.get(path)
    }
}
