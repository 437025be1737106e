//! Tokens and passwords. Neither is ever stored as it is.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// In characters.
pub(crate) const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=200;

/// A hash takes 19 MiB, which the allocator would keep for every thread that has ever made one.
static HASHER: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can start"));

/// 144 random bits, which is short enough to type from a slip.
pub(crate) fn new_token() -> String {
    let mut bytes = [0; 18];
    getrandom::fill(&mut bytes).expect("Linux has random numbers");
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// What is stored of a token.
pub(crate) fn digest(token: &str) -> String {
    derived("token", token)
}

/// A value that only one who knows `secret` can make, and that tells nothing of it.
pub(crate) fn derived(purpose: &str, secret: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(blake3::derive_key(purpose, secret.as_bytes()))
}

/// In a time that does not depend on where they differ.
pub(crate) fn are_equal(one: &str, other: &str) -> bool {
    blake3::hash(one.as_bytes()) == blake3::hash(other.as_bytes())
}

/// With Argon2id, and a salt of its own.
pub(crate) fn hash_password(password: &str) -> String {
    let hash: Result<PasswordHash, _> =
        HASHER.install(|| Argon2::default().hash_password(password.as_bytes()));
    hash.expect("the default parameters are valid").to_string()
}

/// With no `stored` hash it takes as long, so that the time does not tell who has an account.
pub(crate) fn is_password(password: &str, stored: Option<&str>) -> bool {
    match stored.and_then(|hash| PasswordHash::new(hash).ok()) {
        Some(hash) => {
            HASHER.install(|| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        }
        None => hash_password(password).is_empty(),
    }
}
