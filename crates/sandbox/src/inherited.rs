//! Hard limits that this process was started with, which no program under it can pass.

use std::fmt;

use bytesize::ByteSize;
use rustix::process::{Resource, getrlimit};

/// It prints as `ulimit` sets it.
#[derive(Clone, Copy, Debug)]
pub enum InheritedLimit {
    Stack(ByteSize),
    AddressSpace(ByteSize),
    Data(ByteSize),
    File(ByteSize),
    CpuSeconds(u64),
}

/// Each one that is low enough to make a right program fail.
pub fn inherited_limits() -> Vec<InheritedLimit> {
    let below = |resource, enough: u64| getrlimit(resource).maximum.filter(|&hard| hard < enough);
    let size = |resource, enough: ByteSize| below(resource, enough.as_u64()).map(ByteSize);
    let low = [
        size(Resource::Stack, ByteSize::gib(1)).map(InheritedLimit::Stack),
        size(Resource::As, ByteSize(u64::MAX)).map(InheritedLimit::AddressSpace),
        size(Resource::Data, ByteSize(u64::MAX)).map(InheritedLimit::Data),
        size(Resource::Fsize, ByteSize::mib(256)).map(InheritedLimit::File),
        below(Resource::Cpu, 120).map(InheritedLimit::CpuSeconds),
    ];
    low.into_iter().flatten().collect()
}

impl fmt::Display for InheritedLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (flag, figure) = match *self {
            Self::Stack(size) => ('s', size.as_u64() >> 10),
            Self::AddressSpace(size) => ('v', size.as_u64() >> 10),
            Self::Data(size) => ('d', size.as_u64() >> 10),
            Self::File(size) => ('f', size.as_u64() >> 10),
            Self::CpuSeconds(seconds) => ('t', seconds),
        };
        write!(f, "ulimit -{flag} {figure}")
    }
}
