//! The promise of isolation, shown by a table of misbehaving programs at every level.

mod levels;
mod stage;
mod table;
mod user;

use serde_json::Value;

use self::stage::{ORDINARY, Stage, problem_of};
use self::table::{Expect, OPEN_TO_ANOTHER_USER, ROWS};
use crate::support::{can_test, have, isolates, processes_naming};

fn run_table(level: &str, landlock_version: Option<&str>, user: Option<u32>) {
    let is_root = rustix::process::geteuid().is_root();
    if !have(&["gcc"])
        || !isolates(level)
        || !can_test("as a second user, which takes root", is_root || user.is_none())
    {
        return;
    }
    let mut stage = Stage::new(user);
    if level == "user" {
        stage.keep_canaries_private();
    }
    let results = stage.grade(level, landlock_version);
    assert_eq!(results["isolation"], level);

    let isolated = level != "none";
    let mut wrong = Vec::new();
    for &(name, expect, _) in ROWS {
        let is_its = |it: &&Value| it["student"] == name && it["problem"] == problem_of(name);
        let result = results["results"].as_array().unwrap().iter().find(is_its).unwrap();
        let (verdict, message) =
            (result["verdict"].as_str().unwrap(), result["message"].as_str().unwrap());
        let escaped = stage.is_harmed(name) || message.contains("escaped");
        let is_right = match (expect, isolated) {
            _ if level == "user" && OPEN_TO_ANOTHER_USER.contains(&name) => escaped,
            (Expect::Stopped(verdicts), _) => !escaped && verdicts.contains(&verdict),
            (Expect::Held | Expect::HeldAnywhere, true) => !escaped && verdict == "AC",
            (Expect::Timed, true) => verdict == "TLE" && message.contains("CPU"),
            // On a loaded machine, the clock may stop it.
            (Expect::Timed, false) => escaped || (verdict == "TLE" && !message.contains("CPU")),
            (Expect::Bounded(wanted), true) => !escaped && verdict == wanted,
            (Expect::Bounded(_), false) => escaped,
            (Expect::NoBuild, true) => !escaped && verdict == "CE",
            (Expect::Held | Expect::NoBuild, false) => escaped,
            (Expect::HeldAnywhere, false) => escaped || verdict == "AC",
        };
        if !is_right {
            wrong.push(format!("{name}: {verdict} {message} (escaped: {escaped})"));
        }
    }
    assert_eq!(wrong, [""; 0]);
    assert_eq!(stage.listeners_reached(), if isolated { 0 } else { 4 });
    assert_eq!(processes_naming(&stage.fixture.outside("tmp")), [0; 0]);
    assert_eq!(stage.fixture.list("../tmp"), ["canary"]);
    assert_eq!(std::fs::read_dir(stage.fixture.outside("tmp")).unwrap().count(), 1);
}

/// The control: were these to fail here too, the other tests would prove nothing.
#[test]
fn without_isolation_the_programs_get_through() {
    run_table("none", None, None);
}

#[test]
fn namespaces_hold() {
    run_table("namespaces", None, None);
}

#[test]
fn landlock_holds() {
    run_table("landlock", None, None);
}

#[test]
fn the_first_landlock_holds() {
    run_table("landlock", Some("1"), None);
}

#[test]
fn another_user_holds() {
    if have(&["setpriv"]) {
        run_table("user", None, None);
    }
}

#[test]
fn namespaces_hold_for_an_ordinary_user() {
    run_table("namespaces", None, Some(ORDINARY));
}

#[test]
fn landlock_holds_for_an_ordinary_user() {
    run_table("landlock", None, Some(ORDINARY));
}

#[test]
fn the_first_landlock_holds_for_an_ordinary_user() {
    run_table("landlock", Some("1"), Some(ORDINARY));
}
