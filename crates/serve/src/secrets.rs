//! Tokens and passwords. Neither is ever stored as it is.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use argon2::password_hash::phc::{Output, Salt};
use argon2::{Algorithm, Argon2, Block, Params, PasswordHash, Version};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::locks::lock;

/// In characters.
pub(crate) const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=200;

/// A hash needs 19 MiB. Taken anew each time, that leaves the allocator holding ten times as much.
static MEMORY: Mutex<Vec<Block>> = Mutex::new(Vec::new());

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

/// With Argon2id and a salt of its own, in the usual form that names the parameters too.
pub(crate) fn hash_password(password: &str) -> String {
    let (params, salt) = (Params::default(), Salt::generate());
    let hash = PasswordHash {
        algorithm: Algorithm::Argon2id.ident(),
        version: Some(Version::V0x13.into()),
        params: (&params).try_into().expect("the default parameters are valid"),
        hash: stretch(password, &salt, params),
        salt: Some(salt),
    };
    hash.to_string()
}

/// With no `stored` hash it takes as long, so that the time does not tell who has an account.
pub(crate) fn is_password(password: &str, stored: Option<&str>) -> bool {
    let Some(stored) = stored.and_then(|hash| PasswordHash::new(hash).ok()) else {
        std::hint::black_box(hash_password(password));
        return false;
    };
    let recipe = stored.salt.zip(Params::try_from(&stored).ok());
    // Two outputs are compared in constant time.
    recipe
        .and_then(|(salt, params)| stretch(password, &salt, params))
        .is_some_and(|own| Some(own) == stored.hash)
}

fn stretch(password: &str, salt: &Salt, params: Params) -> Option<Output> {
    let (mut memory, mut output) = (lock(&MEMORY), [0; Params::DEFAULT_OUTPUT_LEN]);
    memory.resize(params.block_count(), Block::default());
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
    argon2
        .hash_password_into_with_memory(password.as_bytes(), salt, &mut output, &mut **memory)
        .ok()?;
    Output::new(&output).ok()
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn a_hash_is_the_standard_one_with_a_salt_of_its_own() {
        let (own, usual) =
            (hash_password("密码 1234"), Argon2::default().hash_password(b"12345678").unwrap());
        assert!(Argon2::default().verify_password("密码 1234".as_bytes(), &*own).is_ok());
        assert_ne!(own, hash_password("密码 1234"));
        let stored = Some(usual.to_string());
        assert!(
            is_password("12345678", stored.as_deref())
                && !is_password("12345679", stored.as_deref())
        );
        assert!(!is_password("", None) && !is_password("", Some("")));
    }
}
