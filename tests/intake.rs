//! From each course site's download to the gradebook. The course crate tests the finer points.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{DOUBLER, Fixture, verdicts};

const WRONG: &str = "echo 4";
const ROSTER: &str = "算法 名单;;\r\n学号;姓名;login\r\n;;\r\n\
    00230001;Student One;s_one\r\n00230002;学生乙;two\r\n00230003;学生丙;three\r\n";

pub(crate) fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn course() -> Fixture {
    let fixture = Fixture::doubling("aliases = ['加倍']");
    fixture.configure("roster = 'roster.csv'");
    fixture.write("roster.csv", encoding_rs::GBK.encode(ROSTER).0);
    fixture
}

/// Grades a download in which the first student is right, the second is wrong, and the third has
/// nothing to grade. Gives the files that were skipped.
#[track_caller]
fn grade(download: Vec<u8>) -> Vec<String> {
    let fixture = course();
    fixture.write("download.zip", download);
    let results = fixture.grade(&["--submissions", "download.zip", "--report", "out"]);
    assert_eq!(Vec::from_iter(verdicts(&results)), [("00230001", "AC"), ("00230002", "WA")]);

    let gradebook = fixture.read("out/gradebook.csv");
    let rows: Vec<&str> = gradebook.lines().skip(1).collect();
    let expected = [
        ["00230001", "Student One", "100"],
        ["00230002", "学生乙", "33.33"],
        ["00230003", "学生丙", ",0"],
    ];
    assert_eq!(rows.len(), expected.len(), "{gradebook}");
    for (row, cells) in rows.iter().zip(expected) {
        assert!(cells.iter().all(|cell| row.contains(cell)), "{gradebook}");
    }
    assert_eq!(std::fs::read_dir(fixture.outside("tmp")).unwrap().count(), 0);
    skipped(&results)
}

fn skipped(results: &Value) -> Vec<String> {
    let all = results["skipped"].as_array().unwrap().iter();
    all.map(|skipped| skipped["file"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn canvas() {
    let skipped = grade(zip(&[
        ("onestudent_71_9001_main.sh", WRONG),
        ("onestudent_LATE_71_9050_main-1.sh", DOUBLER),
        ("学生乙_72_9002_main.sh", WRONG),
    ]));
    assert_eq!(skipped, ["onestudent_71_9001_main.sh"]);
}

#[test]
fn moodle() {
    let typed = "学生丙_13_assignsubmission_onlinetext_/onlinetext.html";
    let skipped = grade(zip(&[
        ("Student One_11_assignsubmission_file_/Double.sh", DOUBLER),
        ("学生乙_12_assignsubmission_file_/加倍.sh", WRONG),
        (typed, DOUBLER),
    ]));
    assert_eq!(skipped, [typed]);
}

#[test]
fn blackboard() {
    let files = [
        ("Lab 1_s_one_attempt_2026-03-01-09-00-00.txt", "Receipt"),
        ("Lab 1_s_one_attempt_2026-03-01-09-00-00_a.sh", WRONG),
        ("Lab 1_s_one_attempt_2026-03-02-08-00-00_b.sh", DOUBLER),
        ("Lab 1_two_attempt_2026-03-01-10-00-00_a.sh", WRONG),
    ];
    assert_eq!(grade(zip(&files)), [files[0].0, files[1].0]);
}

#[test]
fn github_classroom() {
    let skipped = grade(zip(&[
        ("lab-1-submissions/lab-1-s-one/src/main.sh", DOUBLER),
        ("lab-1-submissions/lab-1-s-one/.git/hooks/check.sh", WRONG),
        ("lab-1-submissions/lab-1-two/double.sh", WRONG),
        ("lab-1-submissions/lab-1-three/.git/HEAD", ""),
    ]));
    assert_eq!(skipped, [""; 0]);
}

#[test]
fn chaoxing() {
    let source = encoding_rs::GBK.encode(&format!("# 加倍\r\n{DOUBLER}\r\n")).0.into_owned();
    let mut download = zip(&[
        ("00230001-One.zip", zip(&[("加倍.sh", source)])),
        ("00230002-~~~~~~.zip", zip(&[("a/main.sh", WRONG), ("__MACOSX/a/._main.sh", "")])),
        ("00230003-~~~~~~.zip", b"Rar!\x1a\x07\x00".to_vec()),
    ]);
    // The writer takes UTF-8 names only, so the GBK ones are put in afterwards.
    while let Some(at) = download.windows(6).position(|bytes| bytes == b"~~~~~~") {
        let name = if download[at - 2] == b'2' { "学生乙" } else { "学生丙" };
        download[at..at + 6].copy_from_slice(&encoding_rs::GBK.encode(name).0);
    }
    assert_eq!(grade(download), ["00230003-学生丙.zip"]);
}

#[test]
fn a_flat_folder() {
    let skipped = grade(zip(&[
        ("week 3/230001_double.sh", DOUBLER),
        ("week 3/学生乙-加倍.sh", WRONG),
        ("week 3/three_double.docx", ""),
    ]));
    assert_eq!(skipped, ["week 3/three_double.docx"]);
}

#[test]
fn a_submitter_off_the_roster_is_graded_with_a_warning() {
    let fixture = course();
    fixture.submit("visitor/double.sh", DOUBLER);
    let outcome = fixture.grader(&["grade", "--format", "json"]).exits(0);
    let results = outcome.complains(&["visitor matches no single row of the roster"]).json();
    assert_eq!(Vec::from_iter(verdicts(&results)), [("visitor", "AC")]);
}

#[test]
fn a_bad_download_or_roster_is_a_usage_error() {
    let fixture = course();
    fixture.write("download.zip", b"Rar!\x1a\x07\x00");
    let grade = || fixture.grader(&["grade", "--submissions", "download.zip"]).exits(2);
    grade().complains(&["download.zip", "RAR"]);
    fixture.write("roster.csv", "id,name\n1,A\n1,B\n");
    grade().complains(&["roster.csv:3", "line 2"]);
}
