//! Settling an imported problem once it has been judged.

use std::time::Duration;

use rookery_course::Expectation;

use crate::package::Import;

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

    assert_eq!(import.problem().rules.limits.time, Duration::from_millis(1235));
    assert_eq!(
        import.solutions(),
        ["accepted/b-2.py", "accepted/b.py", "memory_limit_exceeded/greedy.c"]
    );
    assert_eq!(import.read("solutions/accepted/b-2.py"), "partial");
    assert!(import.describe(&import.problem().reference.unwrap()).contains(".py"));
    import.assert_notes(&["set-aside/accepted/a.c is not judged, because it does not build"]);
}
