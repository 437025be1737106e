//! Packages in a tar or a 7z.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use rookery_files::Error;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter};
use tar::{Builder, EntryType, Header};

use crate::package::Import;
use crate::support::{assert_error, write, zip};

const FILES: [(&str, &str); 3] = [("1.in", "1 2\n"), ("1.out", "3\n"), ("2.in", "2 1\n")];

fn import(name: &str, bytes: &[u8]) -> Result<Import, Error> {
    Import::from(name, |dir| write(&dir.join(name), bytes))
}

/// A tar of `FILES`, and of one more entry, whose header may say anything.
fn tar(name: &str, kind: EntryType, target: &str, size: u64) -> Vec<u8> {
    let mut builder = Builder::new(Vec::new());
    for (name, text) in FILES {
        let mut header = Header::new_gnu();
        header.set_size(text.len() as u64);
        builder.append_data(&mut header, format!("data/{name}"), text.as_bytes()).unwrap();
    }
    let mut header = Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_link_name_literal(target).unwrap();
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    builder.append(&header, &[][..]).unwrap();
    builder.into_inner().unwrap()
}

#[test]
fn every_kind_of_archive_gives_the_same_problem() {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&tar("data/2.out", EntryType::Symlink, "1.out", 0)).unwrap();
    let mut seven = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (name, text) in FILES.into_iter().chain([("2.out", "3\n")]) {
        seven.push_archive_entry(ArchiveEntry::new_file(name), Some(text.as_bytes())).unwrap();
    }
    for (name, bytes) in [
        ("sum.tar.gz", gzip.finish().unwrap()),
        ("sum.tar", tar("./data/2.out", EntryType::Link, "./data/1.out", 0)),
        ("sum.7z", seven.finish().unwrap().into_inner()),
    ] {
        let import = import(name, &bytes).unwrap();
        assert_eq!(import.all[0].id, "sum");
        assert_eq!(import.tests(), ["secret/1: 1 2\n -> 3\n", "secret/2: 2 1\n -> 3\n"]);
    }
}

#[test]
fn a_tar_is_held_to_the_same_rules() {
    for (name, kind, target, size, words) in [
        ("data/2.out", EntryType::Symlink, "../../1.out", 0, "2.out: this link"),
        ("data/2.out", EntryType::Link, "/data/1.out", 0, "2.out: this link"),
        ("data/2.out", EntryType::Fifo, "", 0, "2.out: this link"),
        ("../2.out", EntryType::Regular, "", 0, "leads out"),
        ("data/1.out", EntryType::Regular, "", 0, "damaged"),
        ("data/2.out", EntryType::Regular, "", 1 << 20, "damaged"),
        ("data/2.out", EntryType::Regular, "", 5 << 30, "4 GiB"),
    ] {
        assert_error(import("sum.tar", &tar(name, kind, target, size)), None, words);
    }
}

#[test]
fn a_tar_among_the_data_is_read() {
    let packed = tar("data/2.out", EntryType::Symlink, "1.out", 0);
    let import = Import::from("sum", |dir| write(&dir.join("sum/tests.tar"), packed)).unwrap();
    assert_eq!(import.tests().len(), 2);
}

#[test]
fn every_problem_of_a_set_is_imported_or_refused_however_it_is_packed() {
    let import = Import::from("set", |dir| {
        let put = |name: &str, bytes: &[u8]| write(&dir.join("set").join(name), bytes);
        let kattis = [("data/secret/1.in", "1"), ("data/secret/1.ans", "1")];
        kattis.iter().for_each(|(name, text)| put(&format!("a/{name}"), text.as_bytes()));
        put("a.zip", &zip(&kattis));
        put("b.zip", &zip(&kattis));
        put("c.tar", &tar("data/2.out", EntryType::Symlink, "1.out", 0));
        put("d.rar", b"Rar!\x1a\x07\0");
        put("e/1.in", b"1");
        put("e/1.out", b"1");
    });
    let import = import.unwrap();
    assert_eq!(import.all.iter().map(|it| &it.id).collect::<Vec<_>>(), ["a", "b", "c", "e"]);
    import.assert_refused("d.rar");
}
