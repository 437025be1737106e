//! Whatever the files are called, each is accounted for exactly once.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{Fixture, zip};

const PIECES: [&str; 22] = [
    "a",
    "İ",
    "学生",
    "棋盘问题",
    "1321",
    "walled-rooks",
    "7",
    "20230001",
    "v2",
    "_",
    "-",
    " ",
    "(1)",
    "/",
    "_LATE",
    "_7_900_",
    "_5_assignsubmission_file_",
    "_attempt_",
    "2026-03-01-09-00-00",
    "-submissions/",
    "x.zip/",
    "venv/",
];

fn path() -> impl Strategy<Value = String> {
    let ending = select(&[".c", ".txt", ".rar"][..]);
    (vec(select(&PIECES[..]), 0..7), ending).prop_map(|(pieces, ending)| {
        let path = pieces.concat();
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        Some(parts.join("/")).filter(|path| !path.is_empty()).unwrap_or("a".into()) + ending
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1321),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_file_vanishes(paths in vec(path(), 1..6), has_roster: bool) {
        let files: Vec<_> = BTreeSet::from_iter(&paths).into_iter().map(|it| (it, it)).collect();
        let course = Fixture::new();
        let course = if has_roster { course.roster("20230001,学生\n7,a\n") } else { course };
        let class = course.read_zip(&zip(&files)).unwrap();

        let graded = class.submissions.iter().map(|it| (&it.program.path, Some(&it.student)));
        let skipped = class.skipped.iter().map(|it| (&it.file, it.student.as_ref()));
        let listed: Vec<_> = graded.chain(skipped).collect();
        for path in &paths {
            let covers = |file: &String| path == file || path.starts_with(&format!("{file}/"));
            prop_assert_eq!(listed.iter().filter(|(file, _)| covers(file)).count(), 1, "{}", path);
        }
        for owner in listed.iter().filter_map(|(_, owner)| *owner) {
            prop_assert!(!owner.as_str().is_empty());
            prop_assert_eq!(class.students.iter().filter(|it| it.id == *owner).count(), 1);
        }
    }
}
