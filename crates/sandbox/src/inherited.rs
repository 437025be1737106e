//! Hard limits that this process was started with, which no program under it can pass.

use bytesize::ByteSize;
use rustix::process::{Resource, getrlimit};

/// Each inherited limit that is low enough to make a right program fail, as `ulimit` sets it.
pub fn inherited_limits() -> Vec<String> {
    let kinds = [
        (Resource::Stack, "-s", ByteSize::gib(1).as_u64(), 10),
        (Resource::As, "-v", u64::MAX, 10),
        (Resource::Data, "-d", u64::MAX, 10),
        (Resource::Fsize, "-f", ByteSize::mib(256).as_u64(), 10),
        (Resource::Cpu, "-t", 120, 0),
    ];
    let low = kinds.into_iter().filter_map(|(resource, flag, enough, unit_shift)| {
        let hard = getrlimit(resource).maximum.filter(|&hard| hard < enough)?;
        Some(format!("ulimit {flag} {}", hard >> unit_shift))
    });
    low.collect()
}
