//! The tutorial, from its first command to the upload.

use super::site::Site;
use crate::support::{Fixture, GRADER, Outcome, have, repository};

#[test]
fn its_commands_work_and_print_what_it_shows() {
    if !have(&["python3"]) {
        return;
    }
    let page = std::fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let fixture = Fixture::new();
    // The course that it makes takes the place of the fixture's own.
    let course = fixture.outside("course");
    std::fs::remove_dir_all(&course).unwrap();
    let (mut site, mut printed) = (None, String::new());
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", "grader serve\n") => site = Some(Site::start(&fixture)),
            ("sh", lines) => {
                let script = format!("grader() {{ '{GRADER}' \"$@\"; }}\n{lines}");
                let folder = if course.exists() { &course } else { course.parent().unwrap() };
                let mut shell = fixture.command_of("sh");
                printed =
                    Outcome::of(shell.args(["-ec", &script]).current_dir(folder)).exits(0).stdout;
            }
            ("python", wrong) => {
                let student = site.as_ref().unwrap().join("student-01");
                let hand_in = |source: &str| {
                    student.hand_in("sum", &[("sum.py", source.as_bytes())]).is(201).json()
                };
                let first = hand_in(wrong);
                student.wait_for(&format!("/attempts/{}", first["id"]), "A change to line 4 ");
                let second = hand_in(&wrong.replace("range(1, n)", "range(n)"));
                assert_eq!(student.result_of(&second)["verdict"], "AC");
            }
            ("text", lines) => {
                lines.lines().for_each(|line| assert!(printed.contains(line), "{line}\n{printed}"))
            }
            (kind, _) => panic!("a block of {kind} is not tested"),
        }
    }
    assert!(course.join("reports/hw1/upload/grades.csv").exists());
}
