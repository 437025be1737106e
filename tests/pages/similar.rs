//! The page of similar work.

use super::{click, is_in_view, of, open, print, search, students, texts, until};
use crate::similar::{class, script};
use crate::support::Fixture;

const PAGE: &str = "reports/hw1/similar.html";

fn compared(fixture: Fixture) -> Fixture {
    fixture.configure("[assignments.hw1]\ntitle = 'Week 1'\nproblems = { double = 10 }");
    fixture.grader(&["similar", "hw1"]).exits(0);
    fixture
}

#[test]
fn one_pair_prints_alone_with_its_homework_and_what_the_score_means() {
    let fixture = class();
    fixture.submit("student-08/double.sh", script(2).replace("m=", "k="));
    let fixture = compared(fixture);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    let overview = print(&mut browser, &fixture);
    assert!(overview.contains("student-03") && !overview.contains("my own idea"), "{overview}");
    // To open a second pair closes the first.
    click(&mut browser, "details[data-students='1 7'] summary");
    click(&mut browser, "details[data-students='0 6'] summary");
    browser.eval("window.print = () => { window.isPrinted = true }");
    click(&mut browser, "[open] .print");
    assert_eq!(browser.eval("isPrinted"), true);
    let paper = print(&mut browser, &fixture);
    for words in ["Week 1", "student-01", "student-07", "A score runs from 0", "not a finding"] {
        assert!(paper.contains(words), "no {words} in {paper}");
    }
    assert_eq!(paper.matches("echo $tally1").count(), 2, "{paper}");
    for other in [2, 3, 4, 5, 6, 8] {
        let theirs = [format!("student-0{other}"), format!("tally{other}")];
        assert!(theirs.iter().all(|it| !paper.contains(it)), "{other} in {paper}");
    }
}

#[test]
fn one_of_300_students_is_found_with_their_flags_and_partners() {
    let fixture = Fixture::doubling("");
    // There are more copies than the page shows side by side.
    for at in 0..300 {
        let seed = if at < 240 { at / 2 } else { at };
        fixture.submit(&format!("student-{}/double.sh", at + 1), script(seed));
    }
    let fixture = compared(fixture);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    for (own, partner) in [(2, 1), (239, 240)] {
        search(&mut browser, &format!("student-{own}"));
        assert_eq!(students(&mut browser)[0], format!("student-{own}"));
        let cells = texts(&mut browser, "#grid tbody tr:first-child td");
        assert_eq!(cells, [format!("1.00 flagged with student-{partner}"), "1".into()]);
        assert!(is_in_view(&mut browser, "#grid tbody td"));
        let clusters = texts(&mut browser, ".sets li");
        assert!(clusters.len() == 1 && clusters[0].contains(&format!("student-{partner}")));
    }
    search(&mut browser, "student-2");
    click(&mut browser, "#grid tbody td a");
    assert_eq!(texts(&mut browser, "[open] h3"), ["student-1", "student-2"]);
    assert!(is_in_view(&mut browser, "[open] summary"));
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
fn a_passage_comes_level_with_its_match_and_what_differs_is_marked() {
    let fixture = class();
    let copy = "# padding\n".repeat(120) + &script(1).replace("tally1", "mine");
    fixture.submit("student-07/double.sh", copy);
    let fixture = compared(fixture);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    click(&mut browser, "details[data-students='0 6'] summary");
    until(&mut browser, "!!document.querySelector('[open] mark')");
    let sides = [1, 2].map(|n| format!("[open] .sides > :nth-child({n})"));
    let marked = sides.clone().map(|side| texts(&mut browser, &format!("{side} mark")));
    assert_eq!(marked, [["tally1", "tally1"], ["mine", "mine"]]);

    of(&mut browser, "[open] .sides", "it.scrollIntoView()");
    let before = browser.eval("scrollY");
    let links = sides.map(|side| format!("{side} a"));
    for link in &links {
        click(&mut browser, link);
        let tops = links.clone().map(|it| of(&mut browser, &it, "it.getBoundingClientRect().top"));
        assert!((tops[0].as_f64().unwrap() - tops[1].as_f64().unwrap()).abs() <= 1.0, "{tops:?}");
        assert!(links.iter().all(|it| is_in_view(&mut browser, it)));
        assert_eq!(browser.eval("scrollY"), before);
    }
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
fn only_names_that_are_rare_are_cited() {
    let fixture = class();
    let source = "fn main() {\n    let n = std::io::stdin().lines().next();\n    let dubbled = match n {\n        \
                  None => 0,\n        Some(line) => line.unwrap().parse::<i32>().unwrap() * 2,\n    };\n    \
                  println!(\"{}\", dubbled);\n}\n";
    fixture.submit("student-08/double.rs", source);
    fixture.submit("student-09/double.rs", source.replace("* 2", "<< 1"));
    let fixture = compared(fixture);
    let Some(mut browser) = open(&fixture, PAGE) else { return };
    click(&mut browser, "details[data-students='7 8'] summary");
    assert_eq!(texts(&mut browser, "[open] .cited tr:first-child code"), ["dubbled"]);
}
