//! Reading results back.

use std::time::Duration;

use rookery_report::json::parse;
use rookery_results::Results;

use crate::document;
use crate::samples::{class, shard};

#[test]
fn a_round_trip_loses_nothing() {
    let mut odd = shard(&class(), 1, 2);
    odd.fail_fast = true;
    odd.problems[0].weight = 0.1 + 0.2;
    let submission = &mut odd.submissions[1];
    submission.counterexample.as_mut().unwrap().seed = u64::MAX;
    let test = submission.tests[1].clone();
    submission.tests.extend((0..2000).map(|n: u64| rookery_results::TestResult {
        cpu: Duration::from_nanos(n.pow(4) + n),
        memory: bytesize::ByteSize(n.pow(3)),
        cached: n.is_multiple_of(2),
        ..test.clone()
    }));
    for class in [class(), odd] {
        assert_eq!(parse(document(&class, None).as_bytes()).unwrap(), class);
    }
}

#[test]
fn what_windows_saves_is_read() {
    let text = document(&class(), None).replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(parse(bytes).unwrap(), class());
    }
}

#[test]
fn unknown_fields_and_changes_are_ignored() {
    let text = document(&class(), Some(&shard(&class(), 1, 2)));
    let text = text.replace("\"verdict\":", "\"later\": [{}], \"verdict\":");
    assert_eq!(parse(text.as_bytes()).unwrap(), class());
}

/// The fixture stands for files that teachers keep. Never rewrite it.
#[test]
fn a_stored_file_of_version_1_opens() {
    let stored: Results = parse(include_bytes!("../fixtures/format-version-1.json")).unwrap();
    let totals: Vec<_> = crate::records(&stored).into_iter().map(|row| row[4].clone()).collect();
    assert_eq!(totals, ["total", "100", "75.83", "25", "", "0"]);
    assert_eq!(stored.submissions[2].tests[1].diff[1].text, "SECRET");
    assert_eq!(stored.submissions[2].tests[1].cpu, Duration::from_nanos(1_234_567));
}

#[test]
fn errors_say_where_and_what_to_do() {
    let good = document(&class(), None);
    let edit = |from, to| good.replacen(from, to, 1).into_bytes();
    let cases: [(Vec<u8>, &str); 12] = [
        (Vec::new(), "line 1: the file is empty; expected the output of `grader grade"),
        (b"student  total\n".into(), "line 1: this is not JSON results"),
        (b"{\n\"title\": \"\xc6\xe5\"}".into(), "line 2: the text is not valid UTF-8"),
        (good.as_bytes()[..40].into(), "line 3: the file ends too soon"),
        (edit("\"namespaces\"", "\"\\u001b\""), r#"line 5: "\u{1b}" is not one of namespaces, "#),
        (br#"{"format_version": 2, "title": 1}"#.into(), "format_version 2, and this grader reads"),
        (br#"{"format_version": 1, "hacks": []}"#.into(), "line 1: missing field `title`"),
        (edit("\"judged_score\": 100.0,", ""), "missing field `judged_score`"),
        (edit("\"judged_score\": 100.0", "\"judged_score\": 101"), "has no score from 0 to 100"),
        (edit("\"id\": \"student-1\"", "\"id\": \"x\""), "student-1 on count has a student who"),
        (edit("\"problem\": \"walls\"", "\"problem\": \"count\""), "on count appears twice"),
        (edit("null", r#"{"index": 0, "count": 2, "fingerprint": ""}"#), "there is no shard 0/2"),
    ];
    for (bytes, expected) in cases {
        let message = parse(&bytes).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
