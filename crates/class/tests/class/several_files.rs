//! Programs of several files, and the archives other than zip that they come in.

use std::io::{Cursor, Write};

use rookery_class::Class;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter};

use crate::support::{Fixture, assert_skipped, graded, named, zip};

fn asking_for(files: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.write("problems/walled-rooks/problem.toml", format!("files = {files}"));
    fixture
}

fn parts<'c>(class: &'c Class, student: &str) -> Vec<&'c str> {
    let found = class.submissions.iter().find(|it| it.student.as_str() == student);
    let program = &found.unwrap_or_else(|| panic!("{student}: {class:#?}")).program;
    program.files.iter().map(|file| file.name.as_str()).collect()
}

fn tar(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.as_ref().len() as u64);
        builder.append_data(&mut header, name, bytes.as_ref()).unwrap();
    }
    builder.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn seven_zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (name, text) in files {
        writer.push_archive_entry(ArchiveEntry::new_file(name), Some(text.as_bytes())).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn an_ides_project_gives_the_same_program_in_every_archive() {
    let project = named(&[
        "Rooks/Rooks.sln",
        "Rooks/.vs/Rooks/cache.cpp",
        "Rooks/Rooks/board.cpp",
        "Rooks/Rooks/board.h",
        "Rooks/Rooks/main.cpp",
        "Rooks/Rooks/x64/Debug/generated.cpp",
        "Rooks/cmake-build-debug/CMakeFiles/id.cpp",
        "__MACOSX/Rooks/._main.cpp",
    ]);
    let class = asking_for("['board.h', '*.cpp']").class(&[
        ("student-01.zip", zip(&project)),
        ("student-02.7z", seven_zip(&project)),
        ("student-03.tar", tar(&project)),
        ("student-04.tar.gz", gzip(&tar(&project))),
        ("student-05/walled-rooks.tgz", gzip(&tar(&project))),
    ]);
    assert_eq!(class.submissions.len(), 5);
    for submission in &class.submissions {
        assert_eq!(
            parts(&class, submission.student.as_str()),
            ["board.cpp", "board.h", "main.cpp"]
        );
        assert_eq!(submission.program.hash(), class.submissions[0].program.hash());
    }
}

#[test]
fn a_whole_download_may_be_a_tar_or_a_7z() {
    let files = named(&["class/student-01/1321.c", "class/student-02/1321.c"]);
    for (name, bytes) in [("all.tar.gz", gzip(&tar(&files))), ("all.7z", seven_zip(&files))] {
        let fixture = Fixture::new();
        fixture.write(name, bytes);
        assert_eq!(graded(&fixture.read(name).unwrap()).len(), 2, "{name}");
    }
}

#[test]
fn a_tar_that_swells_is_refused_and_the_class_is_still_read() {
    let swollen = gzip(&tar(&[("padding", vec![0; 65 << 20]), ("1321.c", b"x".to_vec())]));
    let class = Fixture::new().class(&[("bad.tar.gz", swollen), ("good/1321.c", b"ok".to_vec())]);
    assert_eq!(graded(&class), ["good placement-count good/1321.c"]);
    assert_skipped(&class, "bad.tar.gz", Some("bad"), "64 MiB");
}

#[test]
fn loose_files_lose_the_names_that_a_site_gave_them() {
    let download = zip(&named(&[
        "onestudent_11_901_board.cpp",
        "onestudent_11_902_Board-1.h",
        "onestudent_11_903_1321.c",
        "twostudent_12_904_walled-rooks.cpp",
    ]));
    let class = asking_for("['board.cpp', 'board.h']").read_zip(&download).unwrap();
    let programs = class.submissions.iter().filter(|it| it.problem.as_str() == "walled-rooks");
    let names = programs.map(|it| it.program.files.iter().map(|it| &*it.name).collect::<Vec<_>>());
    assert_eq!(names.collect::<Vec<_>>(), [vec!["board.cpp", "board.h"], vec!["board.cpp"]]);
    assert_eq!((class.submissions.len(), class.skipped.len()), (3, 0));
}

#[test]
fn two_different_files_of_one_name_are_not_chosen_between() {
    let class = asking_for("['board.cpp']").class(&named(&[
        "student-01/new/board.cpp",
        "student-01/other/board.cpp",
        "student-02/board.cpp",
    ]));
    assert_eq!(graded(&class), ["student-02 walled-rooks student-02/board.cpp"]);
    assert_skipped(&class, "student-01/other/board.cpp", Some("student-01"), "in conflict with");
    assert_eq!(class.warnings.len(), 1);
}

#[test]
fn a_program_has_limits_on_its_files_and_their_size() {
    let files = |student: &'static str, count: usize, size: usize| {
        (0..count).map(move |n| (format!("{student}/walled-rooks/f{n}.c"), "x".repeat(size)))
    };
    let all: Vec<_> = files("fits", 100, 9)
        .chain(files("many", 101, 9))
        .chain(files("large", 5, 250_000))
        .collect();
    let all: Vec<_> = all.iter().map(|(name, text)| (name.as_str(), text)).collect();
    let class = asking_for("['*.c']").class(&all);
    assert_eq!((class.submissions.len(), parts(&class, "fits").len()), (1, 100));
    assert_skipped(&class, "many/walled-rooks/f0.c", Some("many"), "may have 100 files");
    assert_skipped(&class, "large/walled-rooks/f0.c", Some("large"), "1024 KiB");
}

#[test]
fn a_later_upload_counts_although_notepad_saved_it_as_text() {
    let fixture = asking_for("['main.py', 'util.py']");
    std::fs::remove_dir_all(fixture.path("problems/placement-count")).unwrap();
    let class = fixture.class(&[
        ("one_7_900_main.py", "import util"),
        ("one_7_901_util.py", "wrong"),
        ("one_7_950_util.py.txt", "right"),
    ]);
    assert_eq!(Vec::from_iter(class.submissions[0].program.texts()), ["import util", "right"]);
}

#[test]
fn a_copy_is_not_said_to_be_graded_and_an_empty_twin_gives_way() {
    let class = asking_for("['main.py', 'util.py']").class(&[
        ("one/walled-rooks/a/main.py", "import util"),
        ("one/walled-rooks/a/util.py", ""),
        ("one/walled-rooks/b/main.py", "import util"),
        ("one/walled-rooks/b/util.py", "right"),
    ]);
    assert_skipped(&class, "one/walled-rooks/b/main.py", Some("one"), "a/main.py; keep one");
    assert_eq!(Vec::from_iter(class.submissions[0].program.texts()), ["import util", "right"]);
}
