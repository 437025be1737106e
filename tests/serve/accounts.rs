//! Invitations, passwords, and where the server may listen.

use serde_json::json;

use super::site::{PASSWORD, Site, course};
use crate::support::{DOUBLER, Fixture, Outcome, have, wait_until};

#[test]
fn a_link_works_once_and_renewing_ends_all_that_came_before() {
    let fixture = course("");
    let csv = fixture.grader(&["invite"]).exits(0).stdout;
    let rows = Vec::from_iter(csv.lines().map(|line| line.split("/join/").next().unwrap()));
    assert_eq!(
        rows[..3],
        [
            "id,name,role,link",
            "teacher,,staff,http://127.0.0.1:8321",
            "student-01,,student,http://127.0.0.1:8321"
        ]
    );
    let site = Site::start(&fixture);
    let join = |token: &str, password: &str| {
        site.nobody.json("/api/join", json!({ "token": token, "password": password }))
    };
    let sign_in = |password: &str| {
        site.nobody.json("/api/sign-in", json!({ "id": "student-01", "password": password }))
    };
    let (first, second) =
        (csv.lines().nth(2).unwrap().rsplit('/').next().unwrap(), site.invite("student-01"));
    site.nobody.get(&format!("/join/{first}")).is(200).has(&["student-01"]);
    join(first, "short").is(400).has(&["8 to 200 characters"]);
    sign_in("").is(401);
    let student = site.bearing(&join(first, PASSWORD).is(200));
    join(first, "another password").is(401);
    join(&second, "another password").is(401);
    let token = sign_in(PASSWORD).is(200).json()["token"].take();
    student.solve("double", DOUBLER);
    assert!(
        !fixture.grader(&["invite"]).prints(&[&site.nobody.address]).stdout.contains("student-01")
    );
    fixture.grader(&["invite", "student-01"]).exits(0).complains(&["student-01 has joined"]);
    fixture.grader(&["invite", "student-1"]).exits(2).complains(&["did you mean `student-01`?"]);

    let stored: Vec<u8> = fixture
        .list("server")
        .iter()
        .flat_map(|it| std::fs::read(fixture.path("server").join(it)).unwrap())
        .collect();
    let stored = String::from_utf8_lossy(&stored);
    assert!(
        stored.contains("$argon2id$")
            && ![PASSWORD, first, token.as_str().unwrap()].iter().any(|it| stored.contains(it))
    );

    let unused = site.invite("student-02");
    fixture.grader(&["invite", "--renew"]).exits(0);
    join(&unused, PASSWORD).is(401);
    student.get("/api/homeworks").is(200);
    fixture.grader(&["invite", "student-01", "--renew"]).exits(0);
    student.get("/api/homeworks").is(401);
    sign_in(PASSWORD).is(401);
    let student = site.join("student-01");
    assert_eq!(student.problems()[0]["score"], 100.0);

    fixture.write("roster.csv", "id,name\nstudent-02,\n");
    wait_until("one who has left is nobody", || student.get("/api/homeworks").status == 401);
}

#[test]
fn guessing_locks_nobody_out() {
    let fixture = course("");
    let site = Site::start(&fixture);
    site.join("student-01");
    let sign_in = |password: &str| {
        site.nobody.json("/api/sign-in", json!({ "id": "student-01", "password": password }))
    };
    (0..5).for_each(|_| drop(sign_in("guess").is(401)));
    sign_in(PASSWORD).is(200);
}

#[test]
fn with_no_roster_the_class_is_the_owners_of_the_work() {
    let fixture = Fixture::doubling("");
    fixture.configure("staff = ['ta-1']\n[assignments.hw1]\nproblems = { double = 1 }\n[assignments.hw2]\nopens = 2020-01-01\nproblems = { double = 1 }");
    fixture.submit("hw1/student-05/double.sh", DOUBLER);
    let site = Site::start(&fixture);
    let csv = fixture.grader(&["invite"]).stdout;
    assert_eq!(
        Vec::from_iter(csv.lines().map(|it| it.split(',').next().unwrap())),
        ["id", "ta-1", "student-05"]
    );
    let student = site.join("student-05");
    student
        .try_upload("/api/homeworks/hw2/problems/double/attempts", &[("a.sh", DOUBLER.as_bytes())])
        .unwrap()
        .is(201);
    assert_eq!(fixture.grade(&["hw2"])["students"][0]["points"], 1.0);
}

#[test]
fn one_student_of_two_sites_needs_a_roster() {
    let fixture = Fixture::doubling("");
    let homework = |id| format!("[assignments.{id}]\nproblems = {{ double = 1 }}\n");
    fixture.configure(&format!("staff = ['ta-1']\n{}{}", homework("hw1"), homework("hw2")));
    fixture.submit("hw1/student-01/double.sh", DOUBLER);
    fixture.submit("hw2/student-02/double.sh", DOUBLER);
    assert_eq!(fixture.grader(&["invite"]).exits(0).stdout.lines().count(), 4);
    std::fs::remove_dir_all(fixture.path("submissions/hw2")).unwrap();
    fixture.submit("hw2/student01_11_901_double.sh", DOUBLER);
    fixture.grader(&["invite"]).exits(2).complains(&["course.toml", "student01", "`roster`"]);
}

#[test]
fn it_refuses_to_start_unsafely_or_with_a_bad_key() {
    let fixture = course("");
    for (flags, why) in [
        (["--isolation", "none"], "never runs without isolation"),
        (["--listen", "0.0.0.0:0"], "`--plain-http` if that is meant"),
        (["--url", "https://judge.example/course"], "with no path"),
        (
            ["--tls-cert=roster.csv", "--tls-key=roster.csv"],
            "roster.csv: cannot read a private key",
        ),
    ] {
        fixture.grader(&[&["serve"], &flags[..]].concat()).exits(2).complains(&[why]);
    }
    for (key, why) in [
        ("counts = 'first'", "course.toml:6: unknown value `first`"),
        ("attempts = 0", "course.toml:6: allow at least 1"),
        ("staff = ['ta-1']", "course.toml:6: move `staff` above the first [table]"),
        (
            "extensions = { student-9 = 2999-01-01 }",
            "course.toml:6: `student-9` is not one student",
        ),
    ] {
        course(key).grader(&["serve", "--listen", "127.0.0.1:0"]).exits(2).complains(&[why]);
    }
}

#[test]
fn it_speaks_tls_with_secure_cookies() {
    if !have(&["openssl", "curl"]) {
        return;
    }
    let fixture = course("");
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test \
                   -addext subjectAltName=IP:127.0.0.1 -keyout ../key.pem -out ../chain.pem";
    Outcome::of(fixture.command_of("openssl").args(request.split(' '))).exits(0);
    let site =
        Site::with_flags(&fixture, &["--tls-cert", "../chain.pem", "--tls-key", "../key.pem"]);
    assert!(site.link.starts_with("https://"));
    let flags = [
        "-sSi",
        "--noproxy",
        "*",
        "--cacert",
        "../chain.pem",
        "-d",
        "password=12345678",
        &site.link,
    ];
    Outcome::of(fixture.command_of("curl").args(flags)).exits(0).prints(&[
        "set-cookie: __Host-",
        "; Secure",
        "strict-transport-security",
    ]);
}
