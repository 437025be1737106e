//! The report folder.

use std::collections::HashSet;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use rookery_report::write_folder;
use rookery_results::Message;
use rookery_results::Verdict::*;

use crate::samples::{class, results, student, submission};
use crate::{files, read, report_folder};

#[test]
fn any_id_gets_a_safe_page_of_its_own() {
    let long = "棋".repeat(200);
    let (long_a, long_b) = (format!("{long}a"), format!("{long}b"));
    let ids =
        ["../index", "a/b", "a\\b", "a_b", "..", "", "Ab", "aB", "NUL", "-rf", &long_a, &long_b];
    let mut class = results(Vec::new());
    class.students = ids.iter().chain(&["学生甲 一班"]).map(|id| student(id)).collect();
    let all = files(report_folder(&class).path());
    let pages: Vec<_> = all.keys().filter_map(|name| name.strip_prefix("feedback/")).collect();
    assert_eq!((all.len(), pages.len()), (17, 13));
    assert_eq!(pages.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), 13);
    assert!(pages.contains(&"a_b.html") && pages.contains(&"学生甲 一班.html"));
    for name in pages {
        assert!(!name.contains(['/', '\\']) && !name.starts_with(['.', '-', 'N']), "{name}");
    }
}

#[test]
fn regrading_one_student_replaces_that_page_alone() {
    let run = |ids: &[&str], verdict| {
        results(ids.iter().map(|id| submission(id, "p", &[verdict; 3])).collect())
    };
    let dir = report_folder(&run(&["Ab", "ab", "c"], WrongAnswer));
    let before = files(&dir.path().join("feedback"));
    write_folder(&run(&["ab"], Accepted), dir.path(), &[]).unwrap();
    let after = files(&dir.path().join("feedback"));
    assert!(before.keys().eq(after.keys()));
    let changed: Vec<_> = before.keys().filter(|name| before[*name] != after[*name]).collect();
    assert!(matches!(changed[..], [name] if name.starts_with("ab~")), "{changed:?}");
}

#[test]
fn a_private_gradebook_stays_private() {
    let dir = report_folder(&class());
    let gradebook = dir.path().join("gradebook.csv");
    fs::set_permissions(&gradebook, fs::Permissions::from_mode(0o600)).unwrap();
    write_folder(&class(), dir.path(), &[]).unwrap();
    assert_eq!(gradebook.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_folder_in_the_way_stops_everything() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("index.html")).unwrap();
    let message = write_folder(&class(), dir.path(), &[]).unwrap_err().to_string();
    assert!(message.contains("index.html: cannot write it: is a directory; move"), "{message}");
    assert!(files(dir.path()).is_empty());
}

/// A limit on file size stands in for a full disk. It binds a whole process, so the test runs
/// itself again under one.
#[test]
fn a_full_disk_spoils_no_earlier_report() {
    const TARGET: &str = "ROOKERY_TEST_FULL_FOLDER";
    if let Some(dir) = env::var_os(TARGET) {
        let mut later = class();
        later.title = Message::verbatim("Later");
        let limit = rustix::process::Rlimit { current: Some(32 << 10), maximum: Some(32 << 10) };
        rustix::process::setrlimit(rustix::process::Resource::Fsize, limit).unwrap();
        return println!("{}", write_folder(&later, dir.as_ref(), &[]).unwrap_err());
    }
    let dir = report_folder(&class());
    let before = files(dir.path());
    let output = Command::new("sh")
        .args(["-c", "trap '' XFSZ; exec \"$0\" --nocapture a_full_disk"])
        .arg(env::current_exe().unwrap())
        .env(TARGET, dir.path())
        .output()
        .unwrap();
    // Only the last file is too large, so all the others had been staged.
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("index.html: ") && said.contains("free some space"), "{output:?}");
    assert_eq!(files(dir.path()), before);
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 5);
}

#[test]
fn pages_load_nothing() {
    let dir = report_folder(&class());
    for page in ["index.html", "feedback/student-1.html"].map(|name| read(&dir, name)) {
        assert!(page.contains("default-src 'none'"));
        assert!(
            !["http:", "https:", " src=", "url(", "@import"].iter().any(|it| page.contains(it))
        );
    }
}
