//! `similar`, and what `grade hw1` does with it. The scores are tested in the syntax crate.

use serde_json::Value;

use crate::support::{DOUBLER, Fixture};

/// A script that doubles its input wrongly, after work that no other seed's does.
pub(crate) fn script(seed: usize) -> String {
    let mut state = seed as u64;
    let mut term = |at: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let operand = ["n", "(n + 1)", "3", "-n", "(2 * 5)"][(state >> 50) as usize % 5];
        format!("{} {operand}", ["+", "-", "*", "|", "&", "^"][((state >> 33) as usize + at) % 6])
    };
    let steps: String =
        (0..12).map(|_| format!("m=$((n {} {} {}))\n", term(0), term(1), term(2))).collect();
    format!(
        "read n\n{steps}tally{seed}=$((n * 2 + {seed} + 1)) # my own idea {seed}\necho $tally{seed}\n"
    )
}

/// Six students who work alone, and `student-07`, who has changed a name in the work of `student-01`.
pub(crate) fn class() -> Fixture {
    let fixture = Fixture::doubling("");
    fixture.configure("[assignments.hw1]\nproblems = { double = 10 }");
    for seed in 1..=6 {
        fixture.submit(&format!("student-0{seed}/double.sh"), script(seed));
    }
    fixture.submit("student-07/double.sh", script(1).replace("m=", "\n  other="));
    fixture
}

fn similar(fixture: &Fixture, flags: &[&str]) -> Value {
    // With nothing on PATH, there is no toolchain to use.
    let mut command = fixture.command(&[&["similar", "--format", "json"], flags].concat());
    crate::support::Outcome::of(command.env("PATH", "")).exits(0).json()
}

fn pairs_where<'a>(found: &'a Value, field: &str) -> Vec<[&'a str; 2]> {
    let pairs = found["pairs"].as_array().unwrap().iter().filter(|pair| pair[field] == true);
    pairs.map(|pair| ["a", "b"].map(|side| pair[side].as_str().unwrap())).collect()
}

#[test]
fn a_copy_comes_first_and_alone_is_flagged() {
    let fixture = class();
    let found = similar(&fixture, &[]);
    assert_eq!(pairs_where(&found, "flagged"), [["student-01", "student-07"]]);
    assert_eq!(
        (&found["pairs"][0]["problem"], &found["pairs"][0]["b"]),
        (&"double".into(), &"student-07".into())
    );
    assert_eq!(found["clusters"][0]["students"], serde_json::json!(["student-01", "student-07"]));
    assert_eq!(found, similar(&fixture, &[]));
    assert!(!fixture.path("reports").exists());
    fixture.grader(&["similar"]).exits(0).prints(&["1 flagged pair in 1 cluster", "evidence"]);

    fixture.submit("student-08/double.py", "print(int(input()) * 2");
    let all = similar(&fixture, &["--all"]);
    let scores: Vec<_> =
        all["pairs"].as_array().unwrap().iter().map(|it| it["score"].as_f64().unwrap()).collect();
    assert_eq!(scores.len(), 8 * 7 / 2);
    assert!(scores.is_sorted_by(|a, b| a >= b) && scores[0] < 1.0 && scores[27] == 0.0);
}

#[test]
fn identical_files_are_listed_however_short_or_common() {
    let fixture = Fixture::doubling("");
    fixture.write("problems/double/starter/double.sh", script(9));
    for (students, text) in [(10..40, script(1)), (40..42, DOUBLER.into()), (42..44, script(9))] {
        students.for_each(|at| drop(fixture.submit(&format!("student-{at}/double.sh"), &text)));
    }
    let found = similar(&fixture, &[]);
    assert_eq!(pairs_where(&found, "flagged").len(), 30 * 29 / 2);
    assert_eq!(pairs_where(&found, "identical").len(), 30 * 29 / 2 + 2);
    fixture.grader(&["similar", "--report", "out"]).exits(0).prints(&[
        "alike: student-10, student-11",
        "and 18 more",
        "identical, but too short to mean much: student-40, student-41",
        "identical, but with no code of their own: student-42, student-43",
    ]);
    assert_eq!(
        fixture.read("out/similar.html").matches("badge TLE\">flagged, identical").count(),
        1
    );
}

#[test]
fn a_groups_members_are_compared_with_others_only() {
    let fixture = class();
    fixture.submit("student-08/double.sh", script(1));
    fixture.configure("roster = 'roster.csv'");
    fixture.write("roster.csv", "id,group\nstudent-01,A\nstudent-07,A\nstudent-08,B\n");
    let found = similar(&fixture, &["--all"]);
    let flagged = [["student-01", "student-08"], ["student-07", "student-08"]];
    assert_eq!(pairs_where(&found, "flagged"), flagged);
    assert_eq!(found["pairs"].as_array().unwrap().len(), 8 * 7 / 2 - 1);
    fixture.grader(&["similar"]).prints(&["2 students are not compared with their own group"]);
}

#[test]
fn against_adds_an_earlier_year_and_loose_files() {
    let fixture = class();
    fixture.write("problems/other/problem.toml", "");
    fixture.write("2025/student-31/double.sh", script(2).replace("m=", "k="));
    fixture.write("2025/student-32/double.sh", script(20));
    fixture.write("2025/student-33/double.sh", script(20));
    fixture.write("2025/student-33/other.sh", script(4));
    fixture.write("web/answer (3).sh", script(3));
    let found = similar(&fixture, &["--against", "2025/", "--against", "web"]);
    let mut flagged = pairs_where(&found, "flagged");
    flagged.sort();
    let outside =
        [["student-02", "2025/student-31/double.sh"], ["student-03", "web/answer (3).sh"]];
    assert_eq!(flagged[1..], outside);
    assert!(pairs_where(&found, "outside").contains(&outside[0]));
    assert_eq!(
        pairs_where(&similar(&fixture, &["--against", "web/answer (3).sh"]), "identical"),
        outside[1..]
    );
    fixture.grader(&["similar", "--against", "2024"]).exits(2).complains(&["2024", "--against"]);
    fixture.grader(&["similar", "--against", "problems"]).exits(2).complains(&["no source file"]);
}

#[test]
fn several_files_are_one_program_and_provided_ones_are_no_part_of_it() {
    let fixture = Fixture::doubling("files = ['*.sh']");
    fixture.write("problems/double/provided/main.sh", script(9));
    for (student, own) in [("01", [1, 2]), ("02", [3, 4]), ("03", [2, 1])] {
        fixture.submit(&format!("student-{student}/double/main.sh"), script(9) + &script(8));
        for (name, seed) in ["a", "b"].iter().zip(own) {
            fixture.submit(&format!("student-{student}/double/{name}.sh"), script(seed));
        }
    }
    fixture.write("old/one/src/x.sh", script(3));
    fixture.write("old/one/y.sh", script(4));
    let found = similar(&fixture, &["--against", "old"]);
    assert_eq!(
        pairs_where(&found, "flagged"),
        [["student-01", "student-03"], ["student-02", "old/one"]]
    );
}

#[test]
fn a_homework_gets_its_page_and_no_student_or_mark_is_touched() {
    let fixture = class();
    let planted = "# <script>alert(1)</script> \u{202e}\n";
    for student in ["student-01", "student-07"] {
        let name = format!("submissions/{student}/double.sh");
        fixture.write(&name, fixture.read(&name) + planted);
    }
    let graded = fixture.grader(&["grade", "hw1", "--format", "csv"]).exits(0);
    let graded = graded.complains(&["similar.html", "alike: student-01, student-07"]);
    let page = fixture.read("reports/hw1/similar.html");
    for cited in ["<code>tally1</code>", "<code># my own idea 1</code>", "<code>secret/2</code>"] {
        assert!(page.contains(cited), "{cited}");
    }
    assert!(page.matches("<script").count() == 1 && !page.contains('\u{202e}'));
    let links: Vec<_> =
        page.split("href=\"#").skip(1).map(|it| it.split('"').next().unwrap()).collect();
    assert!(links.len() > 2 && links.iter().all(|id| page.contains(&format!("id=\"{id}\""))));
    assert!(fixture.read("reports/hw1/index.html").contains("href=\"similar.html\""));
    let feedback = fixture.read("reports/hw1/feedback/student-07.html");
    assert!(!feedback.contains("student-01") && !feedback.to_lowercase().contains("similar"));

    std::fs::remove_file(fixture.path("reports/hw1/similar.html")).unwrap();
    fixture.grader(&["similar", "hw1", "--problem", "double"]).exits(0);
    fixture.grader(&["grade", "hw1", "--student", "student-07", "--report", "one"]).exits(0);
    assert!(
        !fixture.path("reports/hw1/similar.html").exists()
            && !fixture.path("one/similar.html").exists()
    );
    fixture.grader(&["similar", "hw1"]).exits(0);
    assert_eq!(fixture.read("reports/hw1/similar.html"), page);
    fixture.submit("student-07/double.sh", script(7));
    assert_eq!(fixture.grader(&["grade", "hw1", "--format", "csv"]).stdout, graded.stdout);
}

#[test]
fn a_homework_counts_all_pairs_of_many_copies_and_keeps_their_cluster_whole() {
    let fixture = Fixture::doubling("");
    fixture.configure("[assignments.hw1]\nproblems = { double = 10 }");
    let steps: String = (0..30).map(|step| format!("v{step}={step}\n")).collect();
    for number in 0..60 {
        fixture.submit(
            &format!("student-{number}/double.sh"),
            format!("{steps}read n; echo $((n * 2))"),
        );
    }
    fixture
        .grader(&["grade", "hw1"])
        .exits(0)
        .complains(&["1770 flagged pairs in 1 cluster", "and 48 more"]);
}

#[test]
fn programs_that_differ_only_in_spacing_are_identical() {
    let fixture = Fixture::doubling("");
    for (student, text) in [(1, script(1)), (3, DOUBLER.into())] {
        fixture.submit(&format!("student-0{student}/double.sh"), &text);
        let respaced = text.replace(' ', "  ").replace('\n', " \n\n");
        fixture.submit(&format!("student-0{}/double.sh", student + 1), respaced);
    }
    let found = similar(&fixture, &[]);
    let pairs = [["student-01", "student-02"], ["student-03", "student-04"]];
    assert_eq!(pairs_where(&found, "identical"), pairs);
    assert_eq!(pairs_where(&found, "flagged"), pairs[..1]);
    assert_eq!(found["pairs"][0]["score"], 1.0);
}

#[test]
fn code_that_the_statement_shows_is_nobodys() {
    let fixture = class();
    assert_eq!(pairs_where(&similar(&fixture, &[]), "flagged").len(), 1);
    fixture
        .write("problems/double/statement.md", format!("Begin so:\n\n```sh\n{}```\n", script(1)));
    assert_eq!(pairs_where(&similar(&fixture, &[]), "flagged").len(), 0);
}

#[test]
fn moodles_copies_for_a_teams_members_are_no_ring() {
    for (names, flagged) in [
        (["Team 1-Student A", "Team 1-Student B-C", "Team 2-Student D", "Team 2-Student E"], 4),
        (["Team-1-Student A", "Team-1-Student B", "Team-2-Student C", "Team-3-Student D"], 5),
        (["student-01", "student-02", "student-03", "student-04"], 6),
        (["Red-Student A", "Red-Student B", "Blue-Student C", "Student D"], 5),
        (["Student-A One", "Student-B Two", "Student Three", "Student Four"], 6),
    ] {
        let fixture = Fixture::doubling("");
        for (name, number) in names.iter().zip(70..) {
            fixture.submit(&format!("{name}_{number}_assignsubmission_file_/double.sh"), script(1));
        }
        assert_eq!(pairs_where(&similar(&fixture, &[]), "flagged").len(), flagged, "{names:?}");
    }
}

#[test]
fn a_section_before_each_name_makes_no_team() {
    let fixture = Fixture::doubling("");
    for (name, seed) in [("CS1-A_71", 1), ("CS1-B_72", 1), ("CS2-C_73", 2), ("CS2-D_74", 3)] {
        fixture.submit(&format!("{name}_assignsubmission_file_/double.sh"), script(seed));
    }
    assert_eq!(pairs_where(&similar(&fixture, &[]), "flagged").len(), 1);
}
