//! Hashes that name what is cached.

use std::fmt;
use std::fs::File;
use std::io;
use std::path::Path;

use serde::Serialize;

/// Raise this when the same ingredients could be judged differently than before.
const JUDGING_VERSION: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(blake3::Hash);

impl Key {
    /// The key for these ingredients, under this version of the judge.
    pub(crate) fn of(ingredients: &impl Serialize) -> Self {
        let versioned = (JUDGING_VERSION, env!("CARGO_PKG_VERSION"), ingredients);
        Self::of_bytes(&serde_json::to_vec(&versioned).expect("ingredients are plain data"))
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes))
    }

    pub(crate) fn of_file(path: &Path) -> io::Result<Self> {
        Ok(Self(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize()))
    }

    /// The key for this and then `other`. It is far cheaper than [`Key::of`], for keys by the test.
    pub(crate) fn and(self, other: Self) -> Self {
        Self::of_bytes([*self.0.as_bytes(), *other.0.as_bytes()].as_flattened())
    }

    /// A number that depends on the whole key.
    pub(crate) fn number(self) -> u32 {
        let [a, b, c, d, ..] = *self.0.as_bytes();
        u32::from_le_bytes([a, b, c, d])
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_hex()[..40])
    }
}

impl Serialize for Key {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
