//! Opening a file of a download that is no source, such as a report, for a marker.

use std::fs::File;
use std::io::{Cursor, Read, Seek};

use rookery_files::tree::{Kind, Links, Stop, Tree};
use rookery_files::{Decoder, Error};
use tempfile::SpooledTempFile;

use super::budget::{DOWNLOAD, IN_MEMORY, INNER_ZIP};
use super::walk::is_entered;
use crate::UnreadFile;

impl UnreadFile {
    pub fn read(&self, decoder: &Decoder) -> Result<Vec<u8>, Error> {
        let tree = match self.download.is_dir() {
            true => {
                Tree::folder(&self.download, Links::Never, decoder, is_entered).map_err(Stop::from)
            }
            false => File::open(&self.download)
                .map_err(Stop::from)
                .and_then(|file| archive(file, &self.file, decoder)),
        };
        let fault = |why: String| Error::new(&self.download.join(&self.file), why);
        let found = tree.and_then(|tree| find(tree, &self.file, decoder));
        found
            .map_err(|stop| fault(stop.message().to_string()))?
            .ok_or_else(|| fault("it is no longer in the download".into()))
    }
}

fn archive<'d>(
    file: impl Read + Seek + 'static,
    path: &str,
    decoder: &'d Decoder,
) -> Result<Tree<'d>, Stop> {
    let wants = |name: &str| path.split('/').any(|part| part == name);
    Tree::archive(file, path, DOWNLOAD, decoder, SpooledTempFile::new(IN_MEMORY), &wants)
}

/// `path` may lead through archives.
fn find(mut tree: Tree, path: &str, decoder: &Decoder) -> Result<Option<Vec<u8>>, Stop> {
    while let Some(entry) = tree.next() {
        let rest = path.strip_prefix(&entry.parts.join("/"));
        let rest = rest.filter(|it| it.is_empty() || it.starts_with('/'));
        let (Some(rest), Kind::File) = (rest, &entry.kind) else { continue };
        let inner = rest.strip_prefix('/');
        if let (Some(inner), Some(file)) = (inner, entry.on_disk()) {
            return find(archive(File::open(file)?, inner, decoder)?, inner, decoder);
        }
        INNER_ZIP.allow_bytes(entry.size)?;
        let mut bytes = Vec::new();
        tree.copy(&entry, &mut bytes)?;
        return match inner {
            Some(inner) => find(archive(Cursor::new(bytes), inner, decoder)?, inner, decoder),
            None => Ok(Some(bytes)),
        };
    }
    Ok(None)
}
