//! Building folders and zips.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use rookery_files::Error;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub(crate) fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[track_caller]
pub(crate) fn assert_error(result: Result<impl Sized, Error>, line: Option<usize>, words: &str) {
    let Err(error) = result else { panic!("no error, but expected `{words}`") };
    assert!(error.to_string().contains(words), "`{words}` is not in `{error}`");
    assert_eq!(error.line(), line, "{error}");
}
