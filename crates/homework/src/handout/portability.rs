//! Whether a binary will start on another machine.

use std::path::Path;

use elf::ElfBytes;
use elf::abi::{EM_X86_64, PT_INTERP};
use elf::endian::AnyEndian;
use rookery_files::Error;

/// What may keep the binary from starting on Gradescope, as words that follow "it".
pub(super) fn flaw(path: &Path) -> Result<Option<&'static str>, Error> {
    let bytes = std::fs::read(path).map_err(Error::io(path, "read it"))?;
    flaw_of(&bytes).ok_or_else(|| {
        Error::new(path, "it is no program for Linux; name a release's grader-x86_64-linux")
    })
}

/// `None` unless it is ELF.
fn flaw_of(bytes: &[u8]) -> Option<Option<&'static str>> {
    let elf = ElfBytes::<AnyEndian>::minimal_parse(bytes).ok()?;
    if elf.ehdr.e_machine != EM_X86_64 {
        return Some(Some("is not for x86-64, so it will not start on Gradescope"));
    }
    let has_loader = elf.segments()?.iter().any(|segment| segment.p_type == PT_INTERP);
    let flaw = "is not static, so it will not start on an image older than its own system";
    Some(has_loader.then_some(flaw))
}

#[cfg(test)]
mod tests {
    use super::flaw_of;

    fn elf(machine: u8, segment: u8) -> Vec<u8> {
        let mut bytes = b"\x7fELF\x02\x01\x01".to_vec();
        bytes.resize(176, 0);
        (bytes[18], bytes[32], bytes[54], bytes[56], bytes[120]) = (machine, 64, 56, 2, segment);
        bytes
    }

    #[test]
    fn only_a_static_binary_for_x86_64_has_no_flaw() {
        assert_eq!(flaw_of(&elf(62, 1)), Some(None));
        assert!(flaw_of(&elf(62, 3)).flatten().unwrap().contains("not static"));
        assert!(flaw_of(&elf(183, 1)).flatten().unwrap().contains("not for x86-64"));
        assert_eq!([&b"#!/bin/sh"[..], &elf(62, 1)[..100]].map(flaw_of), [None, None]);
    }
}
