//! The pages on paper: printed by Chromium, and read back by `pdftotext`.

use std::fs;
use std::process::Command;

use rookery_results::Verdict::{Accepted, WrongAnswer};
use rookery_results::{DiffLine, DiffSide, Results};

use crate::chromium::{have, open};
use crate::samples::{results, submission};
use crate::{read, report_folder};

/// The text of each sheet.
fn print(results: &Results, page: &str, fragment: &str, paper: &str) -> Option<Vec<String>> {
    (have("chromium") && have("pdftotext")).then_some(())?;
    let dir = report_folder(results);
    let sized = format!("{}<style>@page {{ size: {paper}; }}</style>", read(&dir, page));
    fs::write(dir.path().join("sized.html"), sized).unwrap();
    let pdf = dir.path().join("page.pdf");
    let flags = ["--no-pdf-header-footer", &format!("--print-to-pdf={}", pdf.display())];
    open(dir.path(), &format!("sized.html{fragment}"), &flags);
    let text = Command::new("pdftotext").arg("-layout").arg(pdf).arg("-").output().unwrap().stdout;
    Some(String::from_utf8(text).unwrap().split('\x0c').map(str::to_owned).collect())
}

#[test]
fn the_class_page_keeps_every_column_and_its_headings_and_names_the_filter() {
    for (problems, paper) in [(3, "letter"), (6, "A4")] {
        let one = |at: usize| {
            let (student, problem) = (at / problems + 100, at % problems);
            submission(
                &format!("student-{student}"),
                &format!("a-rather-long-name-{problem}"),
                &[Accepted, Accepted, WrongAnswer],
            )
        };
        let class = results((0..90 * problems).map(one).collect());
        let Some(sheets) = print(&class, "index.html", "#verdicts=WA", paper) else { return };
        let is_a_row = |line: &&str| line.trim_start().starts_with("student-1");
        let rows: Vec<_> = sheets.iter().flat_map(|sheet| sheet.lines().filter(is_a_row)).collect();
        assert_eq!(rows.len(), 90, "{sheets:#?}");
        assert!(rows.iter().all(|row| row.matches("66.67").count() == problems + 1), "{rows:#?}");
        let with_rows: Vec<_> =
            sheets.iter().filter(|sheet| sheet.lines().any(|it| is_a_row(&it))).collect();
        assert!(
            with_rows.len() > 1
                && with_rows.iter().all(|it| it.contains("Student") && it.contains("Total")),
            "{with_rows:#?}"
        );
        assert!(sheets.concat().contains("Showing 90 of 90: WA"));
    }
}

#[test]
fn a_feedback_page_keeps_all_of_its_texts() {
    let long = |name: &str| {
        format!("{}{name}-right\n{}{name}-bottom", "word ".repeat(40), "line\n".repeat(40))
    };
    let mut one = submission("s", "p", &[WrongAnswer, Accepted, Accepted]);
    (one.files[0].source, one.compiler_output, one.tests[0].stderr) =
        (long("source"), long("compiler"), long("stderr").into());
    let mut folded = one.tests[0].clone();
    (folded.name, folded.stderr) =
        (rookery_results::TestName::new("sample/2"), long("folded").into());
    folded.diff.push(DiffLine {
        side: DiffSide::Actual,
        line: 11,
        text: "word ".repeat(30) + "diff-right",
    });
    one.tests.push(folded);
    let Some(sheets) = print(&results(vec![one]), "feedback/s.html", "", "A4") else { return };
    let text = sheets.concat().replace(char::is_whitespace, "");
    for name in ["source", "compiler", "stderr", "folded"] {
        assert!(
            ["right", "bottom"].iter().all(|end| text.contains(&format!("{name}-{end}"))),
            "{name}"
        );
    }
    assert!(text.contains("diff-right"));
}
