//! Nothing is lost: to a kill, to a second server, or from a backup.

use std::io::Cursor;
use std::sync::Mutex;

use super::site::{Site, TWO_OF_THREE, course};
use crate::support::{DOUBLER, Outcome, have, wait_until};

#[test]
fn every_acknowledged_attempt_is_judged_once_whenever_the_server_is_killed() {
    let fixture = course("");
    let mut site = Site::start(&fixture);
    let students = ["student-01", "student-02"].map(|id| site.join(id));
    let taken = Mutex::new(Vec::new());
    for enough in [3, 6, 12] {
        std::thread::scope(|scope| {
            for (at, student) in students.iter().enumerate() {
                let (student, taken) = (site.again(student), &taken);
                scope.spawn(move || {
                    for count in 0.. {
                        let script = format!("{} # {enough} {count}", [DOUBLER, TWO_OF_THREE][at]);
                        match student.try_upload(
                            "/api/homeworks/hw1/problems/double/attempts",
                            &[("a.sh", script.as_bytes())],
                        ) {
                            Ok(reply) if reply.status == 201 => {
                                taken.lock().unwrap().push((at, reply.json()))
                            }
                            Ok(_) => std::thread::sleep(std::time::Duration::from_millis(100)),
                            Err(_) => break,
                        }
                    }
                });
            }
            wait_until("some are taken", || taken.lock().unwrap().len() >= enough);
            drop(site);
        });
        site = Site::start(&fixture);
    }
    let taken = taken.into_inner().unwrap();
    for (at, attempt) in &taken {
        assert_eq!(site.again(&students[*at]).result_of(attempt)["score"], [100.0, 66.67][*at]);
    }
    let count =
        |sql: &str| site.store().query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize;
    // One of each student's may have been stored in the instant before each kill.
    assert!((taken.len()..=taken.len() + 6).contains(&count("SELECT count(*) FROM attempts")));
    assert_eq!(count("SELECT count(*) FROM changes"), 0);
}

#[test]
fn a_second_server_and_a_store_from_a_later_release_are_refused() {
    let fixture = course("");
    let site = Site::start(&fixture);
    fixture
        .grader(&["serve", "--listen", "127.0.0.1:0"])
        .exits(2)
        .complains(&["another server is running"]);
    fixture.grader(&["invite"]).prints(&[&site.nobody.address]);
    site.store().pragma_update(None, "user_version", 999).unwrap();
    fixture.grader(&["grade", "hw1"]).exits(2).complains(&["server/store.db: a later release"]);
}

#[test]
fn a_backup_taken_while_it_runs_brings_everything_back() {
    let fixture = course("");
    let site = Site::start(&fixture);
    let (student, teacher) = (site.join("student-01"), site.join("teacher"));
    student.solve("double", TWO_OF_THREE);
    let last = student.hand_in("double", &[("a.sh", DOUBLER.as_bytes())]).is(201).json();
    let mut backups = vec![teacher.get("/staff/backup").is(200).bytes];
    if have(&["sqlite3"]) {
        Outcome::of(
            fixture.command_of("sqlite3").args(["server/store.db", ".backup ../backup.db"]),
        )
        .exits(0);
        backups.push(std::fs::read(fixture.outside("backup.db")).unwrap());
    }
    let uploads =
        zip::ZipArchive::new(Cursor::new(teacher.get("/staff/homeworks/hw1/uploads.zip").bytes))
            .unwrap();
    let paths =
        ["student-01/double/attempt-1/main.sh", "student-01/double/attempt-2/a.sh", "attempts.csv"];
    assert!(uploads.len() == 3 && paths.iter().all(|it| uploads.index_for_name(it).is_some()));
    drop(site);
    for backup in backups {
        std::fs::remove_dir_all(fixture.path("server")).unwrap();
        fixture.write("server/store.db", backup);
        let site = Site::start(&fixture);
        assert_eq!(site.again(&student).result_of(&last)["verdict"], "AC");
        assert_eq!(fixture.grade(&["hw1"])["students"][0]["points"], 50.0);
    }
}
