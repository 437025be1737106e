//! Help, version, completions and `init`.

use crate::support::Fixture;

#[test]
fn every_command_has_an_example_and_a_completion() {
    let fixture = Fixture::new();
    let help = fixture.grader(&["--help"]).exits(0).stdout;
    let listing =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = listing
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert_eq!(commands.len(), 17);
    for command in &commands {
        fixture
            .grader(&[command, "--help"])
            .exits(0)
            .prints(&["Example", &format!("\n  grader {command} ")]);
    }
    for shell in ["bash", "zsh", "fish"] {
        fixture.grader(&["completions", shell]).exits(0).prints(&commands);
    }
    fixture.grader(&["--version"]).exits(0).prints(&[env!("CARGO_PKG_VERSION")]);
    fixture.grader(&["grade", "--jobs", "0"]).exits(2);
}

#[test]
fn init_overwrites_nothing_and_adds_no_student_to_a_real_class() {
    let fixture = Fixture::new();
    fixture.write("problems/walled-rooks/statement.md", "mine");
    fixture.submit("student-01/a.c", "mine");
    let settings = fixture.read("course.toml");
    fixture.grader(&["init", "."]).exits(0).complains(&[
        "course.toml",
        "walled-rooks",
        "submissions",
    ]);
    assert_eq!(fixture.read("course.toml"), settings);
    assert_eq!(fixture.list("problems/walled-rooks"), ["statement.md"]);
    assert_eq!(fixture.list("submissions"), ["student-01/a.c"]);
    assert!(fixture.read(".github/workflows/verify.yml").contains("grader verify"));
}

#[test]
fn an_empty_course_has_only_what_the_teacher_adds() {
    let fixture = Fixture::new();
    fixture.grader(&["init", "--empty", "new"]).exits(0).prints(&["grader new ID"]);
    assert_eq!(
        fixture.list("new"),
        [
            ".gitattributes",
            ".github/workflows/verify.yml",
            ".gitignore",
            "course.toml",
            "problems/.gitkeep",
            "submissions/.gitkeep"
        ]
    );
    fixture.grader(&["new", "sum", "-C", "new"]).exits(0);
    fixture.grader(&["grade", "hw1", "-C", "new"]).exits(2).complains(&["course.toml", "hw1"]);
    assert!(fixture.read("new/course.toml").contains("\n# [assignments.hw1]\n"));
}

#[test]
fn every_key_that_the_new_course_file_suggests_works() {
    let fixture = Fixture::new();
    fixture.grader(&["init", "new"]).exits(0);
    let commented = fixture.read("new/course.toml");
    let keys = commented.lines().map(|line| line.trim_start_matches("# "));
    let keys: Vec<_> = keys.filter(|line| line.starts_with('[') || line.contains(" = ")).collect();
    fixture.write("new/course.toml", keys.join("\n"));
    let others = ["02", "05", "07", "09"].map(|n| format!("student-{n}\n")).concat();
    fixture.write("new/roster.csv", format!("id\nstudent-11\n{others}"));
    std::fs::remove_dir_all(fixture.path("new/submissions")).unwrap();
    fixture.write("new/submissions/student-11/walled-rooks.pl", "");
    let results = fixture.grade(&["-C", "new"]);
    assert_eq!(
        (&results["title"], &results["students"][4]["total"]),
        (&"Algorithms, autumn term".into(), &40.0.into())
    );
    let sheet = "Username,Week 1 [Total Pts: 120 Score] |7\nstudent-11,\n";
    fixture.write("new/downloads/hw1.csv", sheet);
    fixture.write("new/marks/hw1/ta-1.csv", "student,style\nstudent-11,15\n");
    assert_eq!(fixture.grade(&["-C", "new", "hw1"])["students"][4]["points"], 47.0);
}

#[test]
fn a_new_course_has_the_machines_time_zone() {
    let fixture = Fixture::new();
    for (dir, flags) in [("full", &[][..]), ("empty", &["--empty"])] {
        let mut init = fixture.command(&[&["init", dir], flags].concat());
        crate::support::Outcome::of(init.env("TZ", "Europe/Berlin")).exits(0);
        assert!(
            fixture
                .read(&format!("{dir}/course.toml"))
                .contains("\ntime_zone = \"Europe/Berlin\"\n")
        );
    }
}
