//! Telling texts apart whatever their layout.

use std::io::{self, BufReader, BufWriter, Read, Write};

/// The same for texts that differ only in their blanks and line breaks.
pub fn hash_of_words(text: impl Read) -> io::Result<blake3::Hash> {
    let (mut hasher, mut last) = (BufWriter::new(blake3::Hasher::new()), b' ');
    for byte in BufReader::new(text.chain(&b" "[..])).bytes() {
        let byte = byte.map(|byte| if byte.is_ascii_whitespace() { b' ' } else { byte })?;
        if (last, byte) != (b' ', b' ') {
            hasher.write_all(&[byte])?;
        }
        last = byte;
    }
    Ok(hasher.into_inner()?.finalize())
}
