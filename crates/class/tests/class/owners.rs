//! Near-equal logins, groups, anonymous grading, and a download beside other work.

use rookery_class::Class;

use crate::support::{Fixture, assert_skipped, graded, legacy_zip, named, students, zip};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Group\n  Points Possible,,,,,\n,,,,,Manual Posting\n";
const MOODLE: &str = "Identifier,Full name,Email address,Status,Group,Grade\n";

/// Who is credited with this file.
fn owners<'a>(class: &'a Class, file: &str) -> Vec<&'a str> {
    let own = class.submissions.iter().filter(|it| it.program.path == file);
    own.map(|it| it.student.as_str()).collect()
}

#[track_caller]
fn check(roster: &str, rows: &[(&str, &[&str])], warnings: &[&str]) -> Class {
    let course = if roster.is_empty() { Fixture::new() } else { Fixture::new().roster(roster) };
    let class = course.class(&named(&rows.iter().map(|(file, _)| *file).collect::<Vec<_>>()));
    for (file, expected) in rows {
        assert_eq!(owners(&class, file), *expected, "{file} in {class:#?}");
    }
    assert_eq!(class.warnings.len(), warnings.len(), "{:#?}", class.warnings);
    for words in warnings {
        assert!(
            class.warnings.iter().any(|it| it.contains(words)),
            "{words}: {:#?}",
            class.warnings
        );
    }
    class
}

#[test]
fn an_exact_login_wins_and_a_tie_is_nobodys() {
    let roster = "id,name,login\nS1,Ab Cd,ab.cd\nS2,Student Two,abcd\nS3,Student Three,S4\nS4,Student Four,x.y\n";
    check(
        roster,
        &[("abcd/1321.c", &["S2"]), ("AB.CD_1321.c", &["S1"]), ("Ab Cd/walled-rooks.c", &["S1"])],
        &[],
    );
    check(roster, &[("ab-cd/1321.c", &["ab-cd"])], &["it fits S1 and S2"]);
    check(roster, &[("S4/1321.c", &["S4 (unmatched)"])], &["it fits S3 and S4"]);
    check(roster, &[("xy/1321.c", &["S4"])], &["`xy` is taken to be S4"]);
    check(
        roster,
        &[("xy/1321.c", &["xy"]), ("x.y/walled-rooks.c", &["S4"])],
        &["another submitter fits S4"],
    );
}

#[test]
fn a_sites_own_number_is_nobodys_id_by_chance() {
    let roster = "id,name\n7,Student One\n2001,Student Two\n";
    check(
        roster,
        &[("Visitor_7_assignsubmission_file/1321.c", &["Visitor"])],
        &["Visitor matches no"],
    );
    check(roster, &[("visitor_7_900_1321.c", &["visitor"])], &["visitor matches no"]);
    check(roster, &[("submission_2001/1321.c", &["submission_2001"])], &["matches no"]);
}

#[test]
fn moodles_participants_and_groups() {
    let rows = "Participant 71,Same Name,a@example.org,,Team_1,\nParticipant 72,Same Name,b@example.org,,Team_1,\n\
                Participant 5,Student Five,c@example.org,,Team 2,\n";
    let (one, two) = ("Participant 71", "Participant 72");
    let roster = format!("{MOODLE}{rows}");
    check(&roster, &[("Same Name_72_assignsubmission_file/1321.c", &[two])], &[]);
    check(&roster, &[("Participant_71_assignsubmission_file/1321.c", &[one])], &[]);
    check(&roster, &[("Team 1-Same Name_72_assignsubmission_file_/1321.c", &[two])], &[]);
    // The group's number is that of another group's member.
    check(&roster, &[("Team 1_5_assignsubmission_file/1321.c", &[one, two])], &[]);

    let german = "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bestwertung\n".to_owned()
        + &rows.replace("Participant ", "Teilnehmer/in").replace(",\n", ",100\n");
    let rows: [(&str, &[&str]); 3] = [
        ("Team 1_5_assignsubmission_file/1321.c", &["Teilnehmer/in71", "Teilnehmer/in72"]),
        ("Student Five_5_assignsubmission_file/1321.c", &["Teilnehmer/in5"]),
        ("100/1321.c", &["100"]),
    ];
    let class = check(&german, &rows, &["100 matches no"]);
    assert!(students(&class).contains(&"Teilnehmer/in5=Student Five".to_owned()));
}

#[test]
fn canvas_groups_anonymity_and_its_test_student() {
    let rows = |group: &str| {
        format!(
            "{CANVAS}\"One, Student\",101,S1,a,A,{group}\n\"Two, Student\",102,101,b,A,{group}\n\
             \"Student, Test\",199,,{},A,\n",
            "8f".repeat(20)
        )
    };
    let (group, test) = ("team1_101_5001_1321.c", "studenttest_199_5002_1321.c");
    let class = check(&rows("Team 1"), &[(group, &["101", "S1"]), (test, &[])], &[]);
    assert_eq!(class.students.len(), 2);
    assert_skipped(&class, test, None, "Test Student");
    check(&rows(""), &[(group, &["S1"])], &["`team1` may be a group"]);
    check(&rows("Team 1"), &[("onestudent_101_5001_1321.c", &["101", "S1"])], &[]);

    let anonymous: [(&str, &[&str]); 4] = [
        ("anon_a1B2c_5001_1321.c", &[]),
        ("LATE_anon_a1B2c_5009_1321-1.c", &["anon_a1B2c"]),
        ("anon_A1b2C_5002_1321.c", &["anon_A1b2C"]),
        ("LATE_anon_12345_5003_1321.c", &["anon_12345"]),
    ];
    check("", &anonymous, &[]);
}

#[test]
fn brightspace() {
    let roster = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#2001,#a,One,Student,#\n";
    let rows: [(&str, &[&str]); 3] = [
        ("13394-80551 - Student One - Mar 29, 2026 1205 AM - 1321.c", &[]),
        ("13394-80551 - Student One - Mar 29, 2026 905 AM/1321.c", &["2001"]),
        ("index.html", &[]),
    ];
    check(roster, &rows, &[]);
    let twins: [(&str, &[&str]); 2] = [
        ("11-805 - Twin - Mar 29, 2026 1205 PM - 1321.c", &["Twin-11"]),
        ("12-805 - Twin - Mar 29, 2026 105 PM - 1321.c", &["Twin-12"]),
    ];
    check("", &twins, &[]);
}

#[test]
fn gradescope() {
    let metadata = "submission_1:\n  :submitters:\n  - :name: Student One\n    :sid: '9001'\n  \
                    - :name: Student Two\n    :email: b@example.org\n\
                    submission_2:\n  :submitters:\n  - {':name': Student Three, ':sid': 9003}\n";
    let mut files = [
        ("assignment_9001_export/submission_1/1321.c", "a"),
        ("assignment_9001_export/submission_2/1321.c", "b"),
        // A student's own copy says nothing.
        (
            "assignment_9001_export/submission_2/submission_metadata.yml",
            "submission_2: {':submitters': [{':sid': 9001}]}",
        ),
        ("assignment_9001_export/submission_metadata.yml", metadata),
    ];
    let class = Fixture::new().class(&files);
    assert_eq!(
        students(&class),
        ["9001=Student One", "9003=Student Three", "b@example.org=Student Two"]
    );
    let course = Fixture::new().roster("id,email\n9001,\n9002,b@example.org\n9003,\n");
    let class = course.class(&files);
    assert_eq!(
        [owners(&class, files[0].0), owners(&class, files[1].0)],
        [&["9001", "9002"][..], &["9003"]]
    );
    files[3].1 = "submission_1:\n  - [";
    assert_skipped(&course.class(&files), files[3].0, None, "not valid YAML");
}

#[test]
fn a_download_may_lie_beside_loose_folders() {
    let canvas = zip(&named(&["one_101_5001_1321.c", "two_102_5002_1321.c"]));
    for (name, download, warnings) in [
        ("hw1.zip", canvas.clone(), 1),
        ("Algorithms 3.zip", canvas, 2),
        ("week 3.zip", zip(&named(&["x/one/1321.c", "x/two/1321.c"])), 1),
    ] {
        let files =
            [(name, download), ("two/1321.c", b"mended".into()), ("three/1321.c", b"c".into())];
        let class = Fixture::new().class(&files);
        assert_eq!(students(&class), ["one", "three", "two"], "{name}");
        assert_eq!((class.submissions.len(), owners(&class, "two/1321.c")), (3, vec!["two"]));
        assert_eq!(class.warnings.len(), warnings, "{:?}", class.warnings);
    }
}

#[test]
fn nothing_in_a_students_zip_displaces_anothers_file() {
    let forged = zip(&named(&["one_101_9998_1321.c", "two_102_9999_1321.c"]));
    let real = ["one_101_5001_1321.c", "two_102_5002_1321.c", "three_103_5003_walled-rooks.c"];
    for (roster, name, stays_a_student) in [
        ("id\none\ntwo\nthree\nfour\nstudent-05\n", "four.zip", true),
        ("", "three.zip", true),
        ("", "student-06.zip", true),
        ("", "whoever.zip", false),
    ] {
        for download in ["hw1.zip", "Algorithms.zip"] {
            let course =
                if roster.is_empty() { Fixture::new() } else { Fixture::new().roster(roster) };
            let files = [
                (download, zip(&named(&real))),
                (name, forged.clone()),
                ("student-05/1321.c", vec![b'c']),
            ];
            let class = course.class(&files);
            assert_eq!(owners(&class, &format!("{download}/{}", real[0])), ["one"], "{name}");
            assert_eq!(owners(&class, &format!("{download}/{}", real[1])), ["two"], "{name}");
            let owner = stays_a_student.then(|| name.trim_end_matches(".zip"));
            assert_skipped(
                &class,
                &format!("{name}/one_101_9998_1321.c"),
                owner.or(Some("one")),
                "",
            );
        }
    }
}

#[test]
fn an_ides_files_and_empty_ones_are_no_attempts() {
    let files = [
        ("s/main.py", "a"),
        ("s/__init__.py", "#"),
        ("s/scratch.py", "\n"),
        ("t/main.py", ""),
        ("u/a.c", "a"),
        ("u/b.c", "b"),
    ];
    let class = Fixture::new().only("walled-rooks").class(&files);
    assert_eq!(graded(&class), ["s walled-rooks s/main.py", "t walled-rooks t/main.py"]);
    assert!(matches!(&class.warnings[..], [only] if only.starts_with("u has several files")));
}

#[test]
fn the_encoding_key_overrules_the_rule_for_a_zips_names() {
    let course = Fixture::new();
    course.write("course.toml", "encoding = 'shift_jis'");
    let saved = legacy_zip(encoding_rs::SHIFT_JIS, &named(&["がくせい/1321.c"]));
    assert_eq!(students(&course.read_zip(&saved).unwrap()), ["がくせい"]);
    let from_a_mac = legacy_zip(encoding_rs::UTF_8, &named(&["がくせい/1321.c"]));
    assert_eq!(students(&course.read_zip(&from_a_mac).unwrap()), ["がくせい"]);
}

#[test]
fn an_ordinary_roster_is_not_taken_for_a_sites_sheet() {
    let chinese = "班级,学号,姓名,性别,专业\n计算机2301,20230001,学生甲,男,软件\n计算机2302,20230002,学生乙,男,软件\n";
    check(chinese, &[("软件/20230001/1321.c", &["20230001"])], &[]);
    check(
        chinese,
        &[
            ("计算机2301/20230001/1321.c", &["20230001"]),
            ("计算机2301/20230002/1321.c", &["20230002"]),
        ],
        &[],
    );
    check(chinese, &[("20230002-学生丙_1321.c", &["20230002"])], &["does not quite agree"]);
    let home_made = "Student,ID,Section\nStudent One,1,A\nStudent Two,2,A\n";
    check(
        home_made,
        &[("onestudent_2_9001_1321.c", &["1"]), ("twostudent_1_9002_1321.c", &["2"])],
        &[],
    );
}

#[test]
fn a_groups_folder_that_holds_its_members_folders_is_no_group_work() {
    let roster = "id,name,group\n1001,One,A\n1002,Two,A\n1003,Three,1001\n1004,Four,\n";
    check(roster, &[("A/1001/1321.c", &["1001"]), ("1003/1321.c", &["1003"])], &[]);
    check(roster, &[("A/1321.c", &["1001", "1002"])], &["no group for 1004"]);
    check(roster, &[("1001_901_assignsubmission_file/1321.c", &["1003"])], &["no group for 1004"]);
}

#[test]
fn a_member_hands_in_for_the_group_if_the_class_shows_that_it_is_group_work() {
    let roster = "id,name,group\n1001,One,A\n1002,Two,A\n1003,Three,B\n1004,Four,B\n\
                  1005,Five,C\n1006,Six,C\n";
    let ids = ["1001", "1003", "1004", "1005", "1006"];
    let [one, three, four, five, six] = ids.each_ref().map(std::slice::from_ref);
    check(roster, &[("1001/1321.c", &["1001", "1002"]), ("B/1321.c", &["1003", "1004"])], &[]);
    let alone = [("1001/1321.c", one), ("1003/1321.c", three), ("1004/1321.c", four)];
    check(roster, &alone, &["1001, 1002 are a group", "1003, 1004 are a group"]);
    check(roster, &[&alone[..], &[("1005/1321.c", five), ("1006/1321.c", six)]].concat(), &[]);
}
