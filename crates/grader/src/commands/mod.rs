//! One module for each command: its flags, and what it calls.

pub(crate) mod add_test;
pub(crate) mod cache;
pub(crate) mod completions;
pub(crate) mod doctor;
pub(crate) mod grade;
pub(crate) mod hack;
pub(crate) mod handout;
pub(crate) mod import;
pub(crate) mod init;
pub(crate) mod invite;
pub(crate) mod merge;
pub(crate) mod new;
pub(crate) mod run;
pub(crate) mod serve;
pub(crate) mod similar;
pub(crate) mod term;
pub(crate) mod verify;
