//! Text files as people save them.

pub(crate) mod csv;
pub(crate) mod decode;
pub(crate) mod mend;
pub(crate) mod misread;
pub(crate) mod source;
pub(crate) mod words;
