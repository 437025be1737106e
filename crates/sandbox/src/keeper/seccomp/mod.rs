//! The system-call filter.

mod bpf;
mod policy;

pub(super) use self::bpf::Filter;
pub(super) use self::policy::Policy;
