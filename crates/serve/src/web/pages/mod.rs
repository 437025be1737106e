//! The pages that students see. Their forms post and redirect, and need no script.

mod attempt;
mod entrance;
mod frame;
mod home;
mod marks;
mod problem;
mod standings;

pub(super) use self::attempt::{attempt, sent_file};
pub(super) use self::entrance::{join, join_form, sign_in, sign_in_form, sign_out, to_sign_in};
pub(super) use self::frame::{Frame, figure, refused, script, style};
pub(super) use self::home::{home, kit};
pub(super) use self::marks::marks;
pub(super) use self::problem::{given_file, problem, submit};
pub(super) use self::standings::standings;
