//! `grader serve`: a class's own judge on the web. It decides no mark: its pages ask `homework`, as
//! `grade` does.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! An attempt goes through it like this. `web` reads the request, and `submitting` refuses it or
//! puts it in the `store`, before the reply. The `queue` is only a list of what the store still
//! lacks, and is made again at each start, so a crash loses nothing. The threads of `judging` take
//! from it and write results back. `sight` says what someone may see of those. All of them work from
//! one `edition` of the course, which `reload` replaces when its files change.
//!
//! ```no_run
//! use rookery_judge::Options;
//! use rookery_serve::{Config, Server};
//!
//! rookery_sandbox::serve_if_keeper();
//!
//! let (course, scratch) = (rookery_course::Course::find(".".as_ref())?, tempfile::tempdir()?);
//! let options = Options::new(scratch.path(), rookery_sandbox::Cancel::new()?);
//! let config = Config { listen: "127.0.0.1:8321".parse()?, tls: None, url: None, plain_http: false };
//! let server = Server::start(&course, config, options, |warning| eprintln!("{warning}"))?;
//! println!("{}", server.staff_link()?);
//! server.run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the ground up. Each module imports only from those above it in this list.
mod locks;

mod refusal;

mod secrets;

mod store;

mod people;

mod invite;

mod course_file;

mod edition;

mod queue;

mod marking;

mod app;

mod judging;

mod reload;

mod sight;

mod submitting;

mod web;

mod server;

pub use invite::{Invitation, invitations_csv, invite};
pub use server::{Config, Server};
pub use store::attempts;
pub use web::routes;
