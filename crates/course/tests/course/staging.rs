//! Putting a problem in the course.

use std::fs;

use rookery_results::ProblemId;

use crate::support::{Fixture, assert_error, write};

#[test]
fn a_staged_problem_is_unseen_until_installed_and_never_overwrites() {
    let fixture = Fixture::new();
    let course = fixture.course().unwrap();
    let staging = course.staging().unwrap();
    let [first, second] = ["first", "second"].map(|name| staging.path().join(name));
    write(&first.join("problem.toml"), "title = 'First'");
    write(&second.join("problem.toml"), "title = 'Second'");
    assert_eq!(fixture.course().unwrap().problem_ids().len(), 2);

    course.install(&first, &ProblemId::new("sum")).unwrap();
    for (id, words) in [("sum", "exists already"), ("1321", "has the name"), ("../a", "cannot be")]
    {
        assert_error(course.install(&second, &ProblemId::new(id)), None, words);
    }
    drop(staging);
    assert_eq!(fixture.course().unwrap().problem("sum").unwrap().title, "First");
    assert_eq!(fs::read_dir(fixture.path("problems")).unwrap().count(), 3);
}

#[test]
fn what_a_killed_import_left_goes_and_what_is_in_use_stays() {
    let fixture = Fixture::new();
    let in_use = fixture.course().unwrap().staging().unwrap();
    fixture.write("problems/.staging-left/converted/problem.toml", "");
    fixture.course().unwrap();
    assert!(in_use.path().exists() && !fixture.path("problems/.staging-left").exists());
}
