//! The threads that judge what the queue gives them.

mod lanes;
mod needs;
mod steps;

pub(crate) use self::lanes::start;
pub(crate) use self::needs::queue_what_is_lacking;
