//! The system-call filter.

mod bpf;
mod policy;
mod question;

pub(super) use self::bpf::Filter;
pub(super) use self::policy::Policy;
pub(super) use self::question::Question;
