//! HTTP. `table` lists every route with who may take it, and `gate` holds each request to that
//! before a handler sees it. A handler is a plain function from a `Visit` to a reply.

mod api;
mod dispatch;
mod form;
mod gate;
mod limits;
mod listening;
mod marking;
mod pages;
mod reply;
mod signing;
mod staff;
mod table;
mod visit;

pub(crate) use self::listening::{acceptor, listen};
pub use self::table::routes;
