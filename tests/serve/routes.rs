//! Every route, as nobody, as another student, as its owner and as one of the staff.

use std::collections::BTreeSet;

use super::http::Client;
use super::marking::RUBRIC;
use super::site::{PASSWORD, Site, course};
use crate::support::DOUBLER;

/// Each route, what ends its address or fills its form, and the statuses for those four.
const TABLE: [(&str, &str, [u16; 4]); 38] = [
    ("POST /api/join", r#"{"token": "guess", "password": "12345678"}"#, [401; 4]),
    ("POST /api/sign-in", r#"{"id": "student-01", "password": "guess"}"#, [401; 4]),
    ("GET /api/homeworks", "", [401, 200, 200, 200]),
    ("POST /api/homeworks/{homework}/problems/{problem}/attempts", "FILE", [401, 201, 201, 201]),
    ("GET /api/attempts/{attempt}", "", [401, 404, 200, 200]),
    ("GET /site.css", "", [200; 4]),
    ("GET /site.js", "", [200; 4]),
    ("GET /join/{token}", "", [401; 4]),
    ("POST /join/{token}", "password=12345678", [401; 4]),
    ("GET /sign-in", "", [200; 4]),
    ("POST /sign-in", "id=student-02&password=guess", [401; 4]),
    ("GET /", "", [303, 200, 200, 200]),
    ("GET /homeworks/{homework}/kit.zip", "", [303, 200, 200, 200]),
    ("GET /homeworks/{homework}/standings", "", [303, 200, 200, 200]),
    ("GET /homeworks/{homework}/problems/{problem}/", "", [303, 200, 200, 200]),
    ("POST /homeworks/{homework}/problems/{problem}/", "FILE", [401, 303, 303, 303]),
    (
        "GET /homeworks/{homework}/problems/{problem}/{*file}",
        "statement.html",
        [303, 200, 200, 200],
    ),
    ("GET /attempts/{attempt}", "", [303, 404, 200, 200]),
    ("GET /attempts/{attempt}/files/{place}", "", [303, 404, 200, 200]),
    ("GET /staff", "", [303, 404, 404, 200]),
    ("POST /staff/reload", "", [401, 404, 404, 303]),
    ("GET /staff/backup", "", [303, 404, 404, 200]),
    ("GET /staff/people", "", [303, 404, 404, 200]),
    ("GET /staff/person", "?id=student-01", [303, 404, 404, 200]),
    ("POST /staff/invitations", "id=student-03", [401, 404, 404, 200]),
    ("GET /staff/homeworks/{homework}", "", [303, 404, 404, 200]),
    (
        "POST /staff/homeworks/{homework}/extensions",
        "id=student-01&until=2999-02-01",
        [401, 404, 404, 303],
    ),
    ("GET /staff/homeworks/{homework}/uploads.zip", "", [303, 404, 404, 200]),
    ("GET /staff/homeworks/{homework}/report/{*file}", "similar.html", [303, 404, 404, 200]),
    ("GET /homeworks/{homework}/marks", "", [303, 200, 200, 200]),
    ("GET /staff/homeworks/{homework}/marking", "", [303, 404, 404, 200]),
    ("POST /staff/homeworks/{homework}/marking", "", [401, 404, 404, 303]),
    ("GET /staff/homeworks/{homework}/marking/{student}", "", [303, 404, 404, 200]),
    ("GET /staff/homeworks/{homework}/marking/{student}/files/{place}", "", [303, 404, 404, 200]),
    ("POST /staff/homeworks/{homework}/marking/{student}", "do=skip", [401, 404, 404, 303]),
    (
        "POST /staff/homeworks/{homework}/items",
        "part=style&text=New&points=-1",
        [401, 404, 404, 303],
    ),
    ("POST /staff/homeworks/{homework}/publication", "published=1", [401, 404, 404, 303]),
    ("POST /sign-out", "", [401, 303, 303, 303]),
];

fn ask(client: &Client, route: &str, homework: &str, rest: &str) -> super::http::Reply {
    let handle = rookery_results::work_mark(["hw1", "student-01"]);
    let gaps = [
        ("{student}", &handle[1..]),
        ("{homework}", homework),
        ("{problem}", "double"),
        ("{attempt}", "1"),
        ("{place}", "0"),
        ("{token}", "guess"),
        ("{*file}", ""),
    ];
    let route = gaps.iter().fold(route.to_owned(), |route, (gap, value)| route.replace(gap, value));
    match route.split_once(' ').unwrap() {
        ("GET", path) => client.get(&format!("{path}{rest}")),
        (_, path) if rest == "FILE" => {
            client.try_upload(path, &[("a.sh", DOUBLER.as_bytes())]).unwrap()
        }
        (_, path) => client.form(path, rest),
    }
}

#[test]
fn the_table_has_every_route() {
    let listed = BTreeSet::from_iter(TABLE.iter().map(|it| it.0.to_owned()));
    assert_eq!(listed, BTreeSet::from_iter(rookery_serve::routes()));
}

#[test]
fn each_route_lets_in_only_those_who_belong() {
    let later = "[assignments.later]\nopens = 2999-01-01\nproblems = { double = 1 }\nstandings = true\n[assignments.never]\nproblems = { double = 1 }";
    let fixture =
        course(&format!("standings = true\ndue = 2999-01-01\npublished = true\n{RUBRIC}{later}"));
    fixture.write("submissions/student-01/report.pdf", "%PDF");
    let site = Site::start(&fixture);
    let [other, owner, staff] = ["student-02", "student-01", "teacher"].map(|id| site.join(id));
    owner.solve("double", DOUBLER);
    assert_eq!(owner.get("/api/homeworks").json()["homeworks"].as_array().unwrap().len(), 1);
    let forger = site.nobody.with("Authorization: Bearer guess");
    for (route, rest, statuses) in TABLE {
        if route.starts_with("POST") {
            assert_eq!(
                ask(&staff.with("Origin: https://elsewhere.example"), route, "hw1", rest).status,
                403,
                "{route}"
            );
        } else if statuses[0] != 200 && !route.contains("token") {
            assert_eq!(
                ask(&other, route, "hw1", &format!("{}?as=student-01", rest.replace('?', "")))
                    .status,
                404,
                "{route}"
            );
        }
        for hidden in ["later", "never"].into_iter().filter(|_| route.contains("{homework}")) {
            assert_eq!(ask(&owner, route, hidden, rest).status, 404, "{route}");
        }
        assert_eq!(ask(&forger, route, "hw1", rest).status, statuses[0], "{route}");
        for (client, status) in [&site.nobody, &other, &owner, &staff].into_iter().zip(statuses) {
            let reply = ask(client, route, "hw1", rest);
            assert_eq!(reply.status, status, "{route} with {:?}", client.headers);
            let policy = reply.header("content-security-policy");
            assert!(
                policy.starts_with("default-src 'none'") && !policy.contains("script-src 'unsafe"),
                "{route}"
            );
            assert_eq!(reply.header("x-content-type-options"), "nosniff");
            assert!(
                !route.contains("/api/") || status < 400 || reply.json()["error"].is_string(),
                "{route}"
            );
        }
    }
    owner.get("/api/homeworks").is(401);
}

#[test]
fn a_cookie_is_strict_and_serves_only_forms_of_this_site() {
    let fixture = course("");
    let site = Site::start(&fixture);
    site.join("teacher");
    let sign_in = |next: &str| {
        site.nobody
            .form(
                "/sign-in",
                &format!("id=+Teacher&password={}&next={next}", PASSWORD.replace(' ', "+")),
            )
            .is(303)
    };
    for (next, place) in [
        ("/staff/people", "/staff/people"),
        ("//elsewhere.example", "/staff"),
        ("/%5Celsewhere.example", "/staff"),
        ("https://elsewhere.example", "/staff"),
    ] {
        assert_eq!(sign_in(next).header("location"), place);
    }
    let reply = sign_in("");
    assert!(reply.header("set-cookie").ends_with("; HttpOnly; SameSite=Strict"));
    let browser = site
        .nobody
        .with(format!("Cookie: {}", reply.header("set-cookie").split(';').next().unwrap()));
    browser.get("/api/homeworks").is(401);
    let page = browser.get("/staff").is(200).text();
    let key = format!(
        "key={}",
        page.split("name=\"key\" value=\"").nth(1).unwrap().split('"').next().unwrap()
    );
    let own = format!("Origin: http://{}", site.nobody.address);
    for (header, fields, status) in [
        ("Accept: */*", "", 403),
        ("Accept: */*", "key=guess", 403),
        ("Origin: null", &key, 403),
        ("Origin: http://127.0.0.1:1", &key, 403),
        ("Sec-Fetch-Site: same-site", &key, 403),
        ("Accept: */*", &key, 200),
        (&own, "", 200),
    ] {
        assert_eq!(
            browser.with(header).form("/staff/invitations", fields).status,
            status,
            "{header}"
        );
    }
}
