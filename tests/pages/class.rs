//! The class page.

use serde_json::json;

use super::{
    back, click, follow, is_in_view, of, open, print, resize, search, students, texts, until,
};
use crate::support::{DOUBLER, Fixture};

const PAGE: &str = "reports/hw1/index.html";

/// IDs count up from `student-100`, and names down to `Student 1`. Every other one is wrong, at length.
fn class(size: usize, parts: usize) -> Fixture {
    let fixture = Fixture::doubling("");
    let part = |n| format!("[[assignments.hw1.rubric]]\nname = 'criterion {n}'\npoints = 1\n");
    let rubric: String = (0..parts).map(part).collect();
    fixture.configure(&format!(
        "roster = 'roster.csv'\n[assignments.hw1]\ntitle = 'Week 1'\nproblems = {{ double = 10 }}\n{rubric}"
    ));
    let wrong = (1..=150).map(|n| format!("# remark-{n}.\n")).collect::<String>() + "echo 0";
    let mut roster = "id,name\n".to_owned();
    for at in 0..size {
        roster += &format!("student-{},Student {}\n", 100 + at, size - at);
        let source = if at % 2 == 0 { &wrong } else { DOUBLER };
        fixture.submit(&format!("student-{}/double.sh", 100 + at), source);
    }
    fixture.write("roster.csv", roster);
    fixture.grade(&["hw1"]);
    fixture
}

#[test]
fn back_returns_to_the_same_rows_and_the_open_cell() {
    let fixture = class(340, 0);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    click(&mut browser, "#verdicts [value=WA]");
    click(&mut browser, "#grid thead th button");
    // The row is past those that are laid out at first.
    of(&mut browser, "#class .scroll", "it.scrollTop = 1e6");
    let row = "#grid tbody tr:has([href$='student-110.html'])";
    until(&mut browser, &format!("document.querySelector({}).checkVisibility()", json!(row)));
    click(&mut browser, &format!("{row} .mark"));
    let place = "[it.getBoundingClientRect().top, scrollY]";
    let left = (students(&mut browser), of(&mut browser, row, place));
    assert_eq!((left.0.len(), &*left.0[0]), (170, "student-438"));

    follow(&mut browser, "#feedback");
    back(&mut browser);
    assert_eq!(texts(&mut browser, "#who"), ["student-110 Student 330"]);
    assert_eq!((students(&mut browser), of(&mut browser, row, place)), left);

    click(&mut browser, "#close");
    follow(&mut browser, &format!("{row} a"));
    back(&mut browser);
    assert_eq!(texts(&mut browser, "#who"), [""; 0]);
    assert_eq!((students(&mut browser), of(&mut browser, row, place)), left);
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
fn an_open_submission_prints_whole_and_alone() {
    let fixture = class(3, 0);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    click(&mut browser, "#grid .mark");
    let paper = print(&mut browser, &fixture);
    for n in 1..=150 {
        assert_eq!(paper.matches(&format!("remark-{n}.")).count(), 1, "{n} in {paper}");
    }
    assert!(paper.contains("student-100") && paper.contains("BLAKE3"), "{paper}");
    assert!(!paper.contains("student-101"), "{paper}");
}

#[test]
fn names_and_totals_are_in_view_together_in_a_narrow_window() {
    let fixture = class(3, 14);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    for (width, scrolled) in [(1024, 0), (1024, 9999), (360, 0), (360, 9999)] {
        resize(&mut browser, width);
        let script = format!(
            "(it.scrollIntoView(), it.scrollLeft = {scrolled}, it.scrollWidth > it.clientWidth)"
        );
        assert_eq!(of(&mut browser, "#class .scroll", &script), true);
        for cell in ["#grid tbody th", "#grid .total"] {
            assert!(is_in_view(&mut browser, cell), "{cell} at {width}, {scrolled}");
        }
    }
}

#[test]
fn a_whole_name_that_ends_in_a_digit_comes_first() {
    let fixture = class(80, 0);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    search(&mut browser, "student 7");
    let found = texts(&mut browser, "#grid tbody th .quiet");
    assert_eq!((&*found[0], found.len()), ("Student 7", 11), "{found:?}");
}

#[test]
fn the_arrow_keys_keep_the_focus_in_view_and_space_scrolls_the_panel() {
    let fixture = class(80, 0);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    of(&mut browser, "#grid tbody tr:last-child .mark", "it.focus()");
    for step in 1..80 {
        browser.press("ArrowUp");
        assert!(is_in_view(&mut browser, ":focus"), "after {step}");
    }
    browser.press("Enter");
    assert_eq!(texts(&mut browser, "#who"), ["student-100 Student 80"]);
    browser.press(" ");
    until(
        &mut browser,
        "(it => !it.open || it.scrollTop > 200)(document.querySelector('#drawer'))",
    );
    assert_eq!(of(&mut browser, "#drawer", "it.open"), true);
}

#[test]
fn a_homework_with_only_parts_lists_its_students_and_leads_to_each_part() {
    let fixture = Fixture::doubling("");
    let part = |name| format!("[[assignments.hw1.rubric]]\nname = '{name}'\npoints = 10\n");
    fixture.configure(&format!("[assignments.hw1]\n{}{}", part("design"), part("talk")));
    fixture.submit("student-01/notes.sh", DOUBLER);
    fixture.submit("student-02/notes.sh", DOUBLER);
    fixture.write("marks/hw1/ta.csv", "student,design,talk\nstudent-01,4,5\nstudent-02,8,6\n");
    fixture.grade(&["hw1"]);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    assert_eq!(students(&mut browser), ["student-01", "student-02"]);
    assert_eq!(texts(&mut browser, ".card h2"), ["Whole class", "design", "talk"]);
    assert_eq!(texts(&mut browser, ".cards dl > :first-child dd"), ["57.5", "6", "5.5"]);
    assert_eq!(texts(&mut browser, "#problem, #verdicts"), [""; 0]);
    search(&mut browser, "02");
    follow(&mut browser, "#grid tbody tr:not([hidden]) td:nth-child(3) a");
    assert_eq!(
        texts(&mut browser, "h1, :target h2, :target .score"),
        ["student-02", "talk", "6 / 10"]
    );
    assert_eq!(browser.complaints, [""; 0]);
}
