//! `grader invite`.

use clap::Args;
use rookery_serve::{invitations_csv, invite};

use crate::console;
use crate::exit::Exit;
use crate::flags::CourseFlag;

/// Print, as CSV, a link to the server for each student and each of the staff who has not joined
#[derive(Args)]
#[command(
    after_help = "Examples:\n  grader invite > links.csv\n  grader invite student-03 --renew"
)]
pub(crate) struct Invite {
    /// Only these, by ID or name
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// End their earlier links; for those who are named, their password and sign-ins too
    #[arg(long)]
    renew: bool,
}

impl Invite {
    pub(crate) fn run(self, course: &CourseFlag) -> anyhow::Result<Exit> {
        let invitations = invite(&course.open()?, &self.names, self.renew, &console::listen)?;
        console::document(invitations_csv(&invitations))?;
        Ok(Exit::Done)
    }
}
