//! The encoding of those names in a zip that do not say.
//!
//! Windows writes them in the local code page and macOS in UTF-8. They are decoded like any text,
//! but for two cases that the detector cannot tell: it takes all valid UTF-8 for UTF-8, and knows no
//! DOS code page. A name that is misread costs its student the mark.

use encoding_rs::{Encoding, GB18030, GBK, UTF_8};

use crate::{Clue, Decoder, Doubt};

/// `names` are all of one archive's, which decide together. `None` stands for the zip standard's
/// own reading, code page 437.
pub(super) fn encoding(
    names: &[u8],
    decoder: &Decoder,
) -> (Option<&'static Encoding>, Option<Doubt>) {
    let is_gbk = || GB18030.decode_without_bom_handling_and_without_replacement(names).is_some();
    let is_accented = || names.iter().all(|byte| matches!(byte, 0..=0xa5 | 0xe1));
    let stated = decoder.stated;
    let may_be_gbk = stated.is_none_or(|it| [GBK, GB18030].contains(&it));
    match str::from_utf8(names) {
        Ok(text) if may_be_gbk && is_jumble(text) && is_gbk() => {
            (stated.or(Some(GB18030)), stated.is_none().then_some(Doubt::Guessed(GBK.name())))
        }
        Ok(_) => (Some(UTF_8), None),
        Err(_) if stated.is_none() && is_accented() => {
            (None, Some(Doubt::Guessed("code page 437")))
        }
        Err(_) => {
            let decoded = decoder.decode(names, Clue::None);
            (Some(decoded.encoding), decoded.doubt)
        }
    }
}

/// GBK that happens to be valid UTF-8 comes out as a jumble of the two-byte alphabets.
fn is_jumble(text: &str) -> bool {
    let is_latin = |c: char| matches!(c, '\u{c0}'..='\u{24f}' | '\u{300}'..='\u{36f}');
    let alphabets = ['\u{370}'..='\u{3ff}', '\u{400}'..='\u{52f}', '\u{530}'..='\u{6ff}'];
    let is_word = |word: &&str| {
        let foreign = || word.chars().filter(|c| !c.is_ascii());
        let accented = word.contains(|c: char| c.is_ascii()) && foreign().all(is_latin);
        let one_alphabet = alphabets.iter().any(|range| foreign().all(|c| range.contains(&c)));
        accented || (one_alphabet && foreign().count() >= 3)
    };
    let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    let (good, bad): (Vec<_>, Vec<_>) = words.filter(|word| !word.is_ascii()).partition(is_word);
    !text.is_ascii() && text.chars().all(|c| c.len_utf8() != 3) && good.len() <= bad.len()
}
