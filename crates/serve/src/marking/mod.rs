//! Marking by hand, apart from its pages: whose turn it is, what a marker sees, and what a key changes.

mod change;
mod mask;
mod rota;
mod work;

pub(crate) use self::change::{Change, Hand, version};
pub(crate) use self::mask::Mask;
pub(crate) use self::rota::{Rota, waits_for};
pub(crate) use self::work::{Work, followed};
