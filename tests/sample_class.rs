//! The class that ships in `submissions/`.

use crate::support::{Fixture, have, repository};

#[test]
fn each_submission_gets_its_verdict() {
    if !have(&["gcc", "g++", "python3", "rustc"]) {
        return;
    }
    let results = Fixture::new().sharing_cache().grade(&["-C", repository().to_str().unwrap()]);
    let found = results["results"].as_array().unwrap().iter();
    let found = found.map(|one| {
        format!("{} {}", one["file"].as_str().unwrap(), one["verdict"].as_str().unwrap())
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            "student-01/one-way-rooks.cpp AC",
            "student-01/placement-count.cpp AC",
            "student-01/walled-rooks.cpp AC",
            "student-02/placement-count.py AC",
            "student-02/walled-rooks.py AC",
            "student-03/placement-count.c WA",
            "student-03/walled-rooks.c WA",
            "student-04/placement-count.rs AC",
            "student-04/walled-rooks.rs AC",
            "student-05/one-way-rooks.cpp WA",
            "student-05/1321.cpp AC",
            "student-06/poj1321.c AC",
            "student-06/walled-rooks.c PE",
            "student-07/placement-count.cpp TLE",
            "student-07/walled-rooks.cpp AC",
            "student-08/placement-count.cpp MLE",
            "student-08/walled-rooks.cpp WA",
            "student-09/one-way-rooks.c AC",
            "student-09/placement-count.c OLE",
            "student-10/placement-count.py RE",
            "student-11/placement-count.cpp CE",
            "student-11/walled-rooks.cpp AC",
            "student-12/placement-count.c WA",
        ]
    );
    assert_eq!(results["skipped"], serde_json::json!([]));
}
