//! The term's page.

use std::fs;

use super::{back, click, follow, go, is_in_view, of, open, search, students, texts};
use crate::support::{DOUBLER, Fixture};

const PAGE: &str = "reports/term/index.html";

/// The second fails `hw1`, the third has given up at `hw2`, and the fourth is excused from that.
fn term(size: usize) -> Fixture {
    let fixture = Fixture::doubling("");
    fixture.configure(
        "[assignments.hw1]\ntitle = 'Week 1'\nproblems = { double = 80 }\n\
         [assignments.hw2]\ntitle = 'Week 2'\nproblems = { double = 20 }\nexcused = ['student-04']\n\
         [assignments.hw3]\nproblems = { double = 10 }",
    );
    for n in 1..=size {
        for (homework, fails) in [("hw1", n == 2), ("hw2", n == 3 || n == 4)] {
            let source = if fails { "echo 0" } else { DOUBLER };
            fixture.submit(&format!("{homework}/student-{n:02}/double.sh"), source);
        }
    }
    fixture.grade(&["hw1"]);
    fixture.grade(&["hw2", "--report", "reports/week #2"]);
    fixture.grader(&["term", "--report", "reports/term"]).exits(0);
    fixture
}

#[test]
fn it_sorts_searches_and_shows_who_is_at_risk_under_headings_that_stay() {
    let fixture = term(60);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    click(&mut browser, "#grid thead th:last-child button");
    click(&mut browser, "#grid thead th:last-child button");
    assert_eq!(students(&mut browser)[..3], ["student-02", "student-03", "student-01"]);
    of(&mut browser, "#class .scroll", "(it.scrollIntoView(), it.scrollTop = 1e6)");
    assert!(is_in_view(&mut browser, "#grid thead th:nth-child(2)"));
    assert!(!is_in_view(&mut browser, "#grid tbody th"));
    search(&mut browser, "student-41");
    assert_eq!(students(&mut browser), ["student-41"]);

    click(&mut browser, "#clear");
    click(&mut browser, "#risky");
    assert_eq!(students(&mut browser), ["student-02", "student-03"]);
    assert_eq!(texts(&mut browser, "td.risk"), ["under 60%", "0 in hw2"]);
    let rule = &texts(&mut browser, "#rule")[0];
    assert!(rule.contains("under 60%, or with nothing earned in hw2"), "{rule}");
    follow(&mut browser, "#grid tbody tr:not([hidden]) a");
    back(&mut browser);
    assert_eq!(students(&mut browser), ["student-02", "student-03"]);
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
fn it_leads_to_each_homework_and_student_from_wherever_it_is_written() {
    let fixture = term(4);
    fs::remove_file(fixture.path("reports/hw1/feedback/student-01.html")).unwrap();
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    for dir in ["reports/term", "../far/away", "reports"] {
        fixture.grader(&["term", "--report", dir]).exits(0);
        go(&mut browser, &fixture, &format!("{dir}/index.html"));
        assert_eq!(texts(&mut browser, "#means a"), ["hw1", "hw2"], "hw3 has no page");
        assert_eq!(texts(&mut browser, "#grid tbody tr:first-child a"), ["20"]);
        for (column, title) in [(2, "Week 1"), (3, "Week 2")] {
            follow(&mut browser, &format!("#grid thead th:nth-child({column}) a"));
            assert!(texts(&mut browser, "h1")[0].contains(title), "{dir}");
            back(&mut browser);
        }
        follow(&mut browser, "#grid tbody tr:nth-child(3) td:nth-child(3) a");
        assert_eq!(texts(&mut browser, "h1, .masthead .score"), ["student-03", "0 of 20 points"]);
    }
}
