//! Settling an imported problem, and putting it in the course.

use std::fs;
use std::time::Duration;

use rookery_course::Expectation;
use rookery_results::ProblemId;

use crate::package::Import;
use crate::support::{Fixture, assert_error, write};

#[test]
fn judging_settles_the_limit_and_the_solutions() {
    let mut import = Import::of(&[
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
        ("submissions/accepted/a.c", ""),
        ("submissions/accepted/b.py", ""),
        ("submissions/partially_accepted/b.py", "partial"),
        ("submissions/run_time_error/greedy.c", ""),
    ])
    .unwrap();
    let imported = &mut import.all[0];
    let [partial, greedy] = [0, 1].map(|at| imported.unsettled[at].path.clone());
    imported.set_time_limit(Duration::from_micros(1_234_100)).unwrap();
    imported.refile(&partial, Expectation::Accepted).unwrap();
    imported.refile(&greedy, Expectation::MemoryLimitExceeded).unwrap();
    imported.set_aside(&imported.dir.join("solutions/accepted/a.c"), "it does not build").unwrap();
    assert_eq!((imported.time_multiplier, imported.unsettled.len()), (None, 0));

    assert_eq!(import.problem().limits.time, Duration::from_millis(1235));
    assert_eq!(
        import.solutions(),
        ["accepted/b-2.py", "accepted/b.py", "memory_limit_exceeded/greedy.c"]
    );
    assert_eq!(import.read("solutions/accepted/b-2.py"), "partial");
    assert!(import.describe(&import.problem().reference.unwrap()).contains(".py"));
    import.assert_notes(&["set-aside/accepted/a.c is not judged, because it does not build"]);
}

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
