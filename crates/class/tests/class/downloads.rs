//! Whose file it is and what it answers, in each site's download.

use crate::support::{Fixture, assert_skipped, gbk_zip, graded, named, students, zip};

#[test]
fn a_folder_for_each_student() {
    let class = Fixture::new().class(&named(&[
        "README.md",
        "student-10/Walled_Rooks.PY",
        "student-10/src/PlacementCount.java",
        "student-2/poj1321.c",
        "student-2/walled-rooks/main.cpp",
        "student-2/.git/hooks/1321.py",
        "student-3/notes.docx",
        "student-3/waled-rooks.c",
        "student-3/1321.cpp.txt",
        "student-3/1321_walled-rooks.c",
        "student-3/13210.c",
        "student-4/.DS_Store",
        "__MACOSX/student-2/._poj1321.c",
    ]));
    assert_eq!(
        graded(&class),
        [
            "student-2 placement-count student-2/poj1321.c",
            "student-2 walled-rooks student-2/walled-rooks/main.cpp",
            "student-3 placement-count student-3/1321.cpp.txt",
            "student-10 placement-count student-10/src/PlacementCount.java",
            "student-10 walled-rooks student-10/Walled_Rooks.PY",
        ]
    );
    assert_eq!(students(&class), ["student-2", "student-3", "student-4", "student-10"]);
    let third = Some("student-3");
    assert_skipped(&class, "student-3/notes.docx", third, "`.docx`");
    assert_skipped(&class, "student-3/waled-rooks.c", third, "`walled-rooks`?");
    assert_skipped(&class, "student-3/1321_walled-rooks.c", third, "fits both");
    assert_skipped(&class, "student-3/13210.c", third, "matches no problem");
    assert_eq!((class.skipped.len(), class.warnings.len()), (4, 0));
}

#[test]
fn any_name_will_do_for_the_only_problem() {
    let files = named(&["student-1/main.cpp", "student-2/walled-rooks.cpp", "student-3.c"]);
    let class = Fixture::new().only("placement-count").class(&files);
    assert_eq!(
        graded(&class),
        ["student-1 placement-count student-1/main.cpp", "student-3 placement-count student-3.c"]
    );
    assert_skipped(&class, files[1].0, Some("student-2"), "belongs to walled-rooks");

    let course = Fixture::new();
    std::fs::remove_dir_all(course.path("problems/placement-count")).unwrap();
    assert_eq!(graded(&course.class(&files[..1])), ["student-1 walled-rooks student-1/main.cpp"]);
}

#[test]
fn a_flat_folder() {
    let class = Fixture::new().class(&named(&[
        "student-01_1321.cpp",
        "student-01_notes.docx",
        "student_02_walled_rooks.py",
        "student_02_p1321_final.c",
        "1321-student-03.c",
        "student-04_1321.pdf",
        "20230005_学生甲棋盘问题.c",
        "1321.cpp",
        "marks.xlsx",
    ]));
    assert_eq!(
        students(&class),
        ["20230005=学生甲", "student-01", "student-03", "student-04", "student_02"]
    );
    assert_eq!(class.submissions.len(), 5);
    assert_skipped(&class, "student-01_notes.docx", Some("student-01"), "`.docx`");
    assert_skipped(&class, "1321.cpp", None, "whose");
    assert_skipped(&class, "marks.xlsx", None, "`.xlsx`");
}

#[test]
fn short_problem_names_leave_students_whole() {
    let course = Fixture::new();
    course.write("problems/1/problem.toml", "");
    course.write("problems/2/problem.toml", "");
    let class = course.class(&named(&["student-1_2.c", "student-2/1.c", "student-2/try-2.c"]));
    assert_eq!(graded(&class), ["student-1 2 student-1_2.c", "student-2 1 student-2/1.c"]);
}

#[test]
fn folders_around_the_class_are_passed_through() {
    for (wrapper, files) in [
        ("week 3/", ["student-1/1321.c", "student-2/1321.c"]),
        ("a/b/", ["student-1_1321.c", "student-2_1321.c"]),
        ("1321/", ["student-1.c", "student-2/main.c"]),
        ("export/", ["student-1_11_501_1321.c", "student-2_12_502_1321.c"]),
    ] {
        let files = files.map(|file| format!("{wrapper}{file}"));
        let class = Fixture::new().class(&named(&[&files[0], &files[1], "marks.csv"]));
        assert_eq!(students(&class), ["student-1", "student-2"], "{wrapper}");
        assert_eq!(class.submissions.len(), 2, "{wrapper}");
    }
}

#[test]
fn a_class_of_one_is_not_taken_for_a_wrapper() {
    for files in [
        ["student-1/1321.c", "student-1/walled-rooks.c"],
        ["student-1/1321/main.c", "student-1/walled-rooks/main.c"],
        ["student-1/src/1321.c", "student-1/include/walled-rooks.c"],
        ["student-1/hw/1321.c", "student-1/hw/walled-rooks.c"],
        ["student-1/1321_v1.c", "student-1/walled-rooks_v2.c"],
    ] {
        let class = Fixture::new().class(&named(&files));
        assert_eq!((students(&class), class.submissions.len()), (vec!["student-1".into()], 2));
    }
    let files = named(&["student-1/main.c", "student-1/grid.c", "student-1/search.c"]);
    assert_eq!(students(&Fixture::new().only("walled-rooks").class(&files)), ["student-1"]);
}

#[test]
fn two_files_in_the_only_folder_on_disk_are_not_two_students() {
    let course = Fixture::new();
    course.write("in/student-1/dfs_1321.c", "");
    course.write("in/student-1/greedy_walled-rooks.c", "");
    assert_eq!(students(&course.read("in").unwrap()), ["student-1"]);
}

#[test]
fn what_an_ide_generates_is_no_attempt() {
    let class = Fixture::new().only("walled-rooks").class(&named(&[
        "s/main.cpp",
        "s/cmake-build-debug/.cmake/x",
        "s/cmake-build-debug/CMakeFiles/CompilerId.c",
        "s/cmake-build-debug/Makefile",
    ]));
    assert_eq!(
        (graded(&class), class.skipped.len()),
        (vec!["s walled-rooks s/main.cpp".into()], 1)
    );
    assert_skipped(&class, "s/cmake-build-debug", Some("s"), "made by a tool");
}

#[test]
fn nobody_can_hand_in_under_another_name() {
    let files = named(&["student-1/student-2_12_999_1321.c", "student-2/1321.c"]);
    assert_eq!(
        graded(&Fixture::new().class(&files)),
        [
            "student-1 placement-count student-1/student-2_12_999_1321.c",
            "student-2 placement-count student-2/1321.c"
        ]
    );
}

#[test]
fn canvas() {
    let class = Fixture::new().class(&[
        ("onestudent_101_9001_1321.cpp", b"a".to_vec()),
        ("onestudent_101_9050_1321-1.cpp", b"b".to_vec()),
        ("twostudent_LATE_102_9002_work.zip", zip(&named(&["work/walled_rooks.py"]))),
        ("twin_103_9003_1321.c", b"c".to_vec()),
        ("twin_104_9004_1321.c", b"d".to_vec()),
        ("_105_9005_1321.c", b"e".to_vec()),
        ("typist_106_text.html", b"f".to_vec()),
    ]);
    assert_eq!(
        graded(&class),
        [
            "105 placement-count _105_9005_1321.c",
            "onestudent placement-count onestudent_101_9050_1321-1.cpp",
            "twin-103 placement-count twin_103_9003_1321.c",
            "twin-104 placement-count twin_104_9004_1321.c",
            "twostudent walled-rooks twostudent_LATE_102_9002_work.zip/work/walled_rooks.py",
        ]
    );
    assert_skipped(&class, "onestudent_101_9001_1321.cpp", Some("onestudent"), "later attempt");
    assert_skipped(&class, "typist_106_text.html", Some("typist"), "`.html`");
}

#[test]
fn moodle() {
    let class = Fixture::new().class(&named(&[
        "Student One_11_assignsubmission_file_/1321.cpp",
        "Student One_11_assignsubmission_onlinetext_/onlinetext.html",
        "Student Two_12_assignsubmission_file/walled-rooks.py",
        "学生甲_1321_assignsubmission_file_walled_rooks.c",
    ]));
    assert_eq!(students(&class), ["Student One", "Student Two", "学生甲"]);
    let problems: Vec<_> = class.submissions.iter().map(|it| it.problem.as_str()).collect();
    assert_eq!(problems, ["placement-count", "walled-rooks", "walled-rooks"]);
}

#[test]
fn blackboard() {
    let files = named(&[
        "Lab_1321_s_one_attempt_2026-03-01-09-00-00.txt",
        "Lab_1321_s_one_attempt_2026-03-01-09-00-00_1321.cpp",
        "Lab_1321_s_one_attempt_2026-03-02-08-00-00_main.py",
        "Lab_1321_t_one_attempt_2026-03-01-10-00-00_walled-rooks.c",
        "Lab_1321_three_attempt_2026-03-01-11-00-00.txt",
    ]);
    let class = Fixture::new().class(&files);
    assert_eq!(students(&class), ["s_one", "t_one", "three"]);
    assert_eq!(
        graded(&class),
        [
            format!("s_one placement-count {}", files[2].0),
            format!("t_one walled-rooks {}", files[3].0)
        ]
    );
    assert_skipped(&class, files[0].0, Some("s_one"), "receipt");
    assert_skipped(&class, files[1].0, Some("s_one"), "later attempt");
}

#[test]
fn github_classroom() {
    for wrapper in ["lab-1321-submissions/", ""] {
        let files = ["student-01/main.c", "student-01/.git/HEAD", "student-02/.git/HEAD"]
            .map(|file| format!("{wrapper}lab-1321-{file}"));
        let class = Fixture::new().class(&named(&files.each_ref().map(String::as_str)));
        assert_eq!(students(&class), ["student-01", "student-02"]);
        assert_eq!(graded(&class), [format!("student-01 placement-count {}", files[0])]);
    }
}

#[test]
fn classroom_50() {
    for time in ["2026_09_21_T_10_00_00", "20260921-100000"] {
        for logins in [&["student-01"][..], &["student-01", "student-02"]] {
            let clone = |login| format!("cs-1321_submissions_{time}/cs-1321-{login}");
            let files = logins.iter().flat_map(|login| {
                ["main.c", ".git/HEAD"].map(|file| (format!("{}/{file}", clone(login)), "main"))
            });
            let files: Vec<_> = files.collect();
            let files: Vec<_> = files.iter().map(|(name, text)| (&**name, *text)).collect();
            let class = Fixture::new().class(&files);
            assert_eq!(students(&class), logins);
            let work = logins.iter().map(|it| format!("{it} placement-count {}/main.c", clone(it)));
            assert_eq!(graded(&class), work.collect::<Vec<_>>());
        }
    }
}

#[test]
fn chaoxing() {
    let source = encoding_rs::GBK.encode("// 棋盘\r\n").0;
    let download = gbk_zip(&[
        ("作业一\\00230001-学生甲.zip", gbk_zip(&[("代码\\棋盘问题.cpp", &source)])),
        ("作业一\\00230002-学生乙.zip", zip(&[("附件.zip", zip(&named(&["1321.py"])))])),
        ("作业一\\00230003-学生丙.zip", zip(&[("", ""); 0])),
        ("作业一\\00230004-学生丁.doc", Vec::new()),
    ]);
    let class = Fixture::new().read_zip(&download).unwrap();
    assert_eq!(
        students(&class),
        ["00230001=学生甲", "00230002=学生乙", "00230003=学生丙", "00230004=学生丁"]
    );
    assert_eq!(
        graded(&class),
        [
            "00230001 placement-count 作业一/00230001-学生甲.zip/代码/棋盘问题.cpp",
            "00230002 placement-count 作业一/00230002-学生乙.zip/附件.zip/1321.py",
        ]
    );
    assert_eq!(class.submissions[0].program.main().source.text, "// 棋盘\n");
}

#[test]
fn a_download_for_each_problem_in_one_folder() {
    let download = |id: u32| zip(&[(format!("Student One_{id}_assignsubmission_file_/a.c"), "")]);
    let class =
        Fixture::new().class(&[("1321.zip", download(5)), ("walled-rooks.zip", download(9))]);
    assert_eq!((students(&class), class.submissions.len()), (vec!["Student One".into()], 2));
}
