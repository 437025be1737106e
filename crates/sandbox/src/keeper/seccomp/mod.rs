//! The system-call filter.

mod bpf;
mod policy;

use std::io;

pub(super) use self::policy::Policy;
use crate::error::checked;

/// A compiled filter, complete but for the ID of the process that will install it.
pub(super) struct Filter(bpf::Code);

impl Filter {
    pub(super) fn new(policy: Policy) -> Self {
        Self(bpf::compile(policy.rules(), policy.otherwise()))
    }

    /// Applies it to the calling process and all that it starts, for good.
    pub(super) fn install(self) -> io::Result<()> {
        let mut code = self.0.for_process(std::process::id());
        let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_mut_ptr() };
        // Older kernels otherwise turn on a Spectre mitigation that slows what is being timed.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: `program` describes `code`, which outlives the call; the kernel copies it.
        checked(unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            )
        })
        .map(drop)
    }
}
