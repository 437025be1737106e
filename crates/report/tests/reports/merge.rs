//! Joining shards.

use rookery_report::json;
use rookery_results::{Isolation, Results, merge};

use crate::samples::{class, shard};
use crate::{document, files, report_folder};

fn named(parts: Vec<Results>) -> Vec<(String, Results)> {
    ('a'..).map(|letter| format!("{letter}.json")).zip(parts).collect()
}

#[test]
fn shards_in_any_order_give_the_bytes_of_one_run() {
    let stored = |index| document(&shard(&class(), index, 3), None);
    let parts = [3, 1, 2].map(|index| json::parse(stored(index).as_bytes()).unwrap());
    let merged = merge(named(parts.into())).unwrap();
    assert_eq!(merged, class());
    assert_eq!(files(report_folder(&merged).path()), files(report_folder(&class()).path()));
}

#[test]
fn one_whole_run_passes_through() {
    assert_eq!(merge(named(vec![class()])).unwrap(), class());
    assert_eq!(merge(named(vec![shard(&class(), 1, 1)])).unwrap(), class());
}

#[test]
fn missing_repeated_and_mismatched_shards_are_refused() {
    let part = |index, count| shard(&class(), index, count);
    let altered = |alter: fn(&mut Results)| {
        let mut second = part(2, 2);
        alter(&mut second);
        vec![part(1, 2), second]
    };
    for (parts, expected) in [
        (vec![], "nothing to merge"),
        (vec![part(1, 3), part(3, 3)], "shard 2/3 is missing; grade it with `--shard 2/3`"),
        (vec![part(2, 3)], "2 shards are missing (1/3, 3/3)"),
        (vec![part(1, usize::MAX)], "shards are missing (2/"),
        (vec![part(1, 2), part(2, 2), part(1, 2)], "1/2 is repeated, in a.json and c.json"),
        (vec![part(1, 2), class()], "b.json holds a whole run"),
        (vec![part(1, 2), part(2, 3)], "one is of 2 shards and the other of 3"),
        (altered(|it| it.isolation = Isolation::None), "namespaces for one and none for"),
        (altered(|it| it.fail_fast = true), "only one was graded with --fail-fast"),
        (altered(|it| it.shard.as_mut().unwrap().fingerprint.clear()), "or submissions differ"),
        (altered(|it| it.overrides.clear()), "or overrides differ"),
        (altered(|it| it.submissions = class().submissions), "both hold the result of student-1"),
    ] {
        let message = merge(named(parts)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
