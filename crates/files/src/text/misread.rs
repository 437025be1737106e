//! Whether two texts may be one, read in two encodings.

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_874, WINDOWS_1250,
    WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256,
    WINDOWS_1257, WINDOWS_1258,
};

/// Those in which editors save.
static USUAL: [&Encoding; 17] = [
    UTF_8,
    GBK,
    BIG5,
    SHIFT_JIS,
    EUC_JP,
    EUC_KR,
    KOI8_R,
    WINDOWS_874,
    WINDOWS_1250,
    WINDOWS_1251,
    WINDOWS_1252,
    WINDOWS_1253,
    WINDOWS_1254,
    WINDOWS_1255,
    WINDOWS_1256,
    WINDOWS_1257,
    WINDOWS_1258,
];

/// Whether they differ in what is not ASCII, and would not if one were decoded otherwise. The rest
/// may differ too.
pub fn may_be_misread(one: &str, other: &str) -> bool {
    let odd = |text: &str| text.replace(|c: char| c.is_ascii(), "");
    let (own, its) = (odd(one), odd(other));
    if own == its || own.is_empty() || its.is_empty() {
        return false;
    }
    // What could not be decoded at all may have been anything.
    let is_lost = [&own, &its].iter().any(|text| text.contains(char::REPLACEMENT_CHARACTER));
    let becomes = |text: &str, wanted: &str| {
        let mut saved =
            USUAL.iter().map(|guess| guess.encode(text)).filter(|(.., is_lossy)| !is_lossy);
        saved.any(|(bytes, ..)| {
            USUAL.iter().any(|it| odd(&it.decode_without_bom_handling(&bytes).0) == wanted)
        })
    };
    is_lost || becomes(one, &its) || becomes(other, &own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_bytes_read_otherwise_are_a_misreading() {
        let misread = |text, saved: &'static Encoding, read: &'static Encoding| {
            read.decode(&saved.encode(text).0).0.into_owned()
        };
        assert!(may_be_misread("Lösung: 42", &misread("Lösung: 41", WINDOWS_1252, GBK)));
        assert!(may_be_misread(&misread("Да", WINDOWS_1251, GBK), "Да"));
        for (one, other) in
            [("是", "否"), ("答案是 42", "答案是 41"), ("42", "请输入 42"), ("a", "b")]
        {
            assert!(!may_be_misread(one, other), "{one} {other}");
        }
    }
}
