//! Files and zips that are damaged, oversized or not what their names say.

use std::io::{Cursor, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::process::Command;

use rookery_files::Source;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{
    Fixture, assert_error, assert_skipped, graded, legacy_zip, named, replace, students, write, zip,
};

/// Hands in `bytes` as one student's zip, beside a classmate who must still be graded.
#[track_caller]
fn assert_refused(bytes: Vec<u8>, file: &str, reason: &str) {
    let class = Fixture::new().class(&[("bad.zip", bytes), ("good/1321.c", b"ok".to_vec())]);
    assert_eq!(graded(&class), ["good placement-count good/1321.c"]);
    assert_eq!(students(&class), ["bad", "good"]);
    assert_skipped(&class, file, Some("bad"), reason);
    assert_eq!(class.skipped.len(), 1);
}

/// Overwrites a field of the first entry in the zip's list of files.
fn patched(mut bytes: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let at = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + offset;
    bytes[at..at + value.len()].copy_from_slice(value);
    bytes
}

#[test]
fn other_archives_are_named() {
    let tar = [&[b'a'; 257][..], b"ustar\0"].concat();
    for (bytes, kind) in [
        (&b"Rar!\x1a\x07\x01\0"[..], "a RAR archive"),
        (b"7z\xbc\xaf\x27\x1c", "damaged"),
        (b"\x1f\x8b\x08", "damaged"),
        (&tar, "damaged"),
        (b"<html>", "not a zip"),
        (b"", "not a zip"),
    ] {
        assert_refused(bytes.to_vec(), "bad.zip", kind);
        assert_error(Fixture::new().read_zip(bytes), None, kind);
    }
    let class = Fixture::new().class(&named(&["20230001-学生甲.rar"]));
    assert_skipped(&class, "20230001-学生甲.rar", Some("20230001"), "RAR");
}

#[test]
fn a_download_cut_short_is_not_taken_for_the_zip_inside_it() {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    writer.start_file("student-1.zip", stored).unwrap();
    writer.write_all(&zip(&named(&["src/1321.c"]))).unwrap();
    let bytes = writer.finish().unwrap().into_inner();
    assert_error(Fixture::new().read_zip(&bytes[..bytes.len() - 30]), None, "cut short");
}

#[test]
fn a_file_that_cannot_be_unpacked_says_why() {
    let bytes = || zip(&[("1321.c", " ".repeat(5000))]);
    assert_refused(patched(bytes(), 8, &[1]), "bad.zip/1321.c", "password");
    assert_refused(patched(bytes(), 10, &[14]), "bad.zip/1321.c", "Deflate");
    assert_refused(patched(bytes(), 16, b"sum?"), "bad.zip/1321.c", "damaged");
    assert_refused(patched(bytes(), 24, &[9, 0]), "bad.zip/1321.c", "damaged");
}

#[test]
fn a_zip_past_a_limit_is_refused_alone() {
    let empty_files = |count: usize, width: usize| {
        zip(&(0..count).map(|at| (format!("{at:width$}.c"), "")).collect::<Vec<_>>())
    };
    assert_refused(empty_files(2001, 1), "bad.zip", "2000 files");
    assert_refused(empty_files(1100, 1000), "bad.zip", "list of files");

    let huge = patched(zip(&[("inner.zip", "")]), 24, &(65_u32 << 20).to_le_bytes());
    assert_refused(huge, "bad.zip", "64 MiB");

    let nest =
        |depth| (1..depth).fold(zip(&named(&["1321.c"])), |inner, _| zip(&[("a.zip", inner)]));
    assert_refused(nest(4), "bad.zip", "more than 3 deep");
    assert_eq!(Fixture::new().class(&[("s.zip", nest(3))]).submissions.len(), 1);

    let large = vec![b' '; Source::LIMIT as usize + 1];
    assert_refused(zip(&[("1321.c", large)]), "bad.zip/1321.c", "256 KiB");
    assert_refused(zip(&[("a/".repeat(40) + "1321.c", "")]), "bad.zip/a/a", "32 folders");
}

#[test]
fn a_path_cannot_lead_to_a_classmate() {
    let name = "../good/1321.c";
    assert_refused(zip(&named(&[name])), &format!("bad.zip/{name}"), "leads out");
}

#[test]
fn a_name_used_twice_is_reported() {
    let mut bytes = zip(&[("s/1321.c", "first"), ("t/1321.c", "second")]);
    replace(&mut bytes, b"t/1321.c", b"s/1321.c");
    let class = Fixture::new().read_zip(&bytes).unwrap();
    assert_eq!(class.submissions[0].program.main().source.text, "second");
    assert_skipped(&class, "(repeated names)", None, "only the last");
}

#[test]
fn links_are_not_followed_nor_pipes_opened() {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink("1321.c", "../good/1321.c", SimpleFileOptions::default()).unwrap();
    assert_refused(writer.finish().unwrap().into_inner(), "bad.zip/1321.c", "symbolic link");

    let course = Fixture::new();
    course.write("in/good/1321.c", "ok");
    course.write("in/bad/.keep", "");
    symlink("../good/1321.c", course.path("in/bad/1321.c")).unwrap();
    symlink("../good", course.path("in/bad/src")).unwrap();
    for pipe in ["in/bad/walled-rooks.c", "in/bad/work.zip"] {
        assert!(Command::new("mkfifo").arg(course.path(pipe)).status().unwrap().success());
    }
    let class = course.read("in").unwrap();
    assert_eq!(graded(&class), ["good placement-count good/1321.c"]);
    assert_skipped(&class, "bad/1321.c", Some("bad"), "symbolic link");
    assert_skipped(&class, "bad/src", Some("bad"), "symbolic link");
    assert_skipped(&class, "bad/walled-rooks.c", Some("bad"), "not an ordinary file");
    assert_skipped(&class, "bad/work.zip", Some("bad"), "not an ordinary file");
    assert_error(course.read("in/bad/work.zip"), None, "not an ordinary file");
    assert_error(course.read("nowhere"), None, "--submissions");
}

#[test]
fn gbk_names_on_disk_are_read() {
    let course = Fixture::new();
    let name = encoding_rs::GBK.encode("学生甲/棋盘问题.c").0;
    write(&course.path("in").join(std::ffi::OsStr::from_bytes(&name)), "");
    assert_eq!(graded(&course.read("in").unwrap()), ["学生甲 placement-count 学生甲/棋盘问题.c"]);
}

#[test]
fn a_short_name_is_read_in_the_encoding_that_its_zip_does_not_state() {
    use encoding_rs::{GBK, UTF_8, WINDOWS_1252};
    // The first four are valid UTF-8 too. Byte 0x81 is `ü` in code page 437.
    for (encoding, written, name) in [
        (GBK, "小写", "小写"),
        (GBK, "图一", "图一"),
        (GBK, "谢薇", "谢薇"),
        (GBK, "hw谢伟", "hw谢伟"),
        (GBK, "学生甲", "学生甲"),
        (UTF_8, "学生", "学生"),
        (UTF_8, "élève", "élève"),
        (UTF_8, "ученик", "ученик"),
        (WINDOWS_1252, "Sch\u{81}ler", "Schüler"),
    ] {
        let zip = legacy_zip(encoding, &[(&*format!("{written}/1321.c"), "int main() {}")]);
        assert_eq!(students(&Fixture::new().read_zip(&zip).unwrap()), [name]);
    }
}
