//! Runs one process under limits, and says what happened. It knows no verdicts.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! # The process model
//!
//! ```text
//! your process ──socket── keeper ──fork── program
//! ```
//!
//! A [`Sandbox`] starts your own binary again as a *keeper*, which then runs one [`Job`] after
//! another. For each it forks, confines the child, lets it become the program, and watches it.
//! The keeper exists for three reasons:
//!
//! - Peak memory is inherited across `fork` and `exec`, so the program's parent must be small.
//! - A threaded process can neither enter a user namespace nor do much after `fork`.
//! - When the socket closes, however your process ended, the keeper kills the program and
//!   removes its scratch folder.
//!
//! At `Isolation::Namespaces` the keeper is process 1 of its own namespaces, which it sets up
//! once, and the program is shut in a tree of read-only mounts. At `Isolation::Landlock` the
//! program shares the machine's file tree but can open only what its [`View`] lists. At
//! `Isolation::User`, the one level that needs root, it is a user of its own, to whom the
//! [`Secrets`] are closed. At all three it has no capabilities, and one seccomp filter keeps the
//! network and other processes from it.
//!
//! A job that [follows its children](Job::follows_children) has the keeper as the tracer of each of
//! its processes; `keeper/family` says why.
//!
//! Two sandboxes can [`converse`]: each program's stdout is a pipe to the other's stdin. A job with
//! a [`Terminal`] has its input typed by the keeper, as it comes to wait for it. One with [`Laps`]
//! does many things in a row, and has its time anew for each.
//!
//! A failure of the box is a [`SetupError`], never a [`Termination`] of the program.
//!
//! ```
//! use std::time::Duration;
//! use bytesize::ByteSize;
//! use rookery_results::Isolation;
//! use rookery_sandbox::{Cancel, Job, JobLimits, Sandbox, Secrets, Termination, View};
//!
//! rookery_sandbox::serve_if_keeper();
//!
//! let (scratch, secrets) = (tempfile::tempdir()?, Secrets::default());
//! let mut sandbox = Sandbox::start(Isolation::None, scratch.path(), &secrets, &Cancel::new()?)?;
//! let limits = JobLimits::new(Duration::from_secs(1), ByteSize::mib(64), ByteSize::kib(1));
//! let job = Job::new(vec!["/bin/echo".into(), "rook".into()], View::system(&[], &[]), limits);
//! let outcome = sandbox.run(&job, None)?;
//! assert_eq!(outcome.termination, Termination::Exited(0));
//! assert_eq!(outcome.stdout.head(100)?, b"rook\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![allow(unsafe_code, reason = "forking and confining a process takes raw system calls")]

#[cfg(not(target_os = "linux"))]
compile_error!("Rookery runs on Linux only. On Windows use WSL 2; on macOS, a Linux VM or Docker.");
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
compile_error!("Rookery's system-call filter is written for x86-64 and AArch64 only.");

mod cancel;
mod conversation;
mod error;
mod identity;
mod inherited;
mod input;
mod job;
mod keeper;
mod laps;
mod loan;
mod outcome;
mod pulse;
mod sandbox;
mod secrets;
mod terminal;
mod view;
mod wire;

pub use cancel::Cancel;
pub use conversation::{Conversation, Listener, converse};
pub use error::SetupError;
pub use inherited::{InheritedLimit, inherited_limits};
pub use job::{Exchange, Job, JobLimits, Streams};
pub use keeper::serve_if_keeper;
pub use laps::{Lap, Laps};
pub use outcome::{Captured, Outcome, Resource, Termination, Usage};
pub use pulse::Side;
pub use sandbox::Sandbox;
pub use secrets::{Secrets, is_within_everyones_reach};
pub use terminal::{Dialogue, Terminal, Wait};
pub use view::View;
