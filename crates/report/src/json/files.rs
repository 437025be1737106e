//! A student's files, and the uploads that they came in.

use rookery_results as plain;
use serde::{Deserialize, Serialize};

use super::values::Text;

#[derive(Serialize, Deserialize)]
pub(super) struct File<'a> {
    pub(super) name: Text<'a>,
    pub(super) source: Text<'a>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Attachment<'a> {
    account: Text<'a>,
    name: Text<'a>,
    archive: bool,
}

impl<'a> From<&'a plain::SourceFile> for File<'a> {
    fn from(plain::SourceFile { name, source }: &'a plain::SourceFile) -> Self {
        Self { name: name.into(), source: source.into() }
    }
}

impl From<File<'_>> for plain::SourceFile {
    fn from(File { name, source }: File) -> Self {
        Self { name: name.into(), source: source.into() }
    }
}

impl<'a> From<&'a plain::Attachment> for Attachment<'a> {
    fn from(plain::Attachment { account, name, is_packed }: &'a plain::Attachment) -> Self {
        Self { account: account.into(), name: name.into(), archive: *is_packed }
    }
}

impl From<Attachment<'_>> for plain::Attachment {
    fn from(Attachment { account, name, archive }: Attachment) -> Self {
        Self { account: account.into(), name: name.into(), is_packed: archive }
    }
}
