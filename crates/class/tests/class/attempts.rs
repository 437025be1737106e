//! Several files for one problem.

use crate::support::{Fixture, assert_skipped, graded, named};

#[test]
fn where_the_names_do_not_tell_none_is_graded() {
    for files in [
        ["s/1321.cpp", "s/1321.py"],
        ["s/1321.cpp", "s/1321_final.cpp"],
        ["s/1321.cpp", "s/1321 (1).cpp"],
        ["s_7_100_main.cpp", "s_7_101_util.cpp"],
        ["s_7_100_1321.cpp", "s_7_101_1321_util.py"],
    ] {
        let class = Fixture::new().only("placement-count").class(&named(&files));
        assert_eq!(graded(&class), [""; 0]);
        for file in files {
            assert_skipped(&class, file, Some("s"), "do not tell");
        }
    }
}

#[test]
fn where_they_tell_the_other_is_skipped() {
    for (loser, winner, reason) in [
        ("s/1321_v9.c", "s/1321_v10.c", "later attempt"),
        ("s_7_999_main.c", "s_7_1000_main-1.c", "later attempt"),
        ("s/scratch.c", "s/1321.c", "the problem's name"),
    ] {
        let class = Fixture::new().only("placement-count").class(&named(&[loser, winner]));
        assert_eq!(graded(&class), [format!("s placement-count {winner}")]);
        assert_skipped(&class, loser, Some("s"), reason);
    }
}

#[test]
fn copies_are_graded_once() {
    let class = Fixture::new().class(&[("s/1321.c", "same"), ("s/backup/1321.c", "same")]);
    assert_eq!(graded(&class), ["s placement-count s/1321.c"]);
    assert_skipped(&class, "s/backup/1321.c", Some("s"), "a copy of s/1321.c");
}

#[test]
fn an_unreadable_last_attempt_does_not_bring_back_the_one_before() {
    let class =
        Fixture::new().class(&[("s_7_101_1321.c", "fine"), ("s_7_102_1321-1.c", "\x7fELF\0")]);
    assert_eq!(graded(&class), [""; 0]);
    assert_skipped(&class, "s_7_102_1321-1.c", Some("s"), "binary");
}

#[test]
fn a_test_script_or_an_unnamed_file_does_not_displace_the_program() {
    for (program, other) in [
        ("s/main.cpp", "s/test_1321.py"),
        ("s/1321.cpp", "s/1321_test.py"),
        ("s/1321-final.cpp", "s/scratch.cpp"),
    ] {
        let class = Fixture::new().only("placement-count").class(&named(&[program, other]));
        assert_eq!(graded(&class), [format!("s placement-count {program}")]);
    }
}
