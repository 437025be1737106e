//! A student as a download names them.

use rookery_course::Stamp;

use crate::delivery::When;

/// A name, with whatever else the download tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Handle<'a> {
    pub(crate) name: &'a str,
    pub(crate) kind: Kind<'a>,
}

/// Where a name comes from, which tells how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind<'a> {
    /// A person named the file or folder: it may be an ID, a login or a name, in any spelling.
    Typed,
    /// A site wrote the student's login.
    Login,
    /// A site's stand-in for a name, which tells nothing.
    Anonymous,
    /// With the school's number or an e-mail address. Either may be empty.
    School { number: &'a str, email: &'a str },
    /// With Canvas's number, which is the same in each download.
    Canvas(&'a str),
    /// With Brightspace's number, which no roster has.
    Brightspace(&'a str),
    /// With Moodle's number for a participant or a group, which holds for one assignment.
    Moodle(&'a str),
}

impl<'a> Handle<'a> {
    /// What tells this student from a namesake.
    pub(crate) fn number(self) -> Option<&'a str> {
        match self.kind {
            Kind::Typed | Kind::Login | Kind::Anonymous => None,
            Kind::School { number: "", email } => Some(email).filter(|it| !it.is_empty()),
            Kind::School { number, .. }
            | Kind::Canvas(number)
            | Kind::Brightspace(number)
            | Kind::Moodle(number) => Some(number).filter(|it| !it.is_empty()),
        }
    }

    /// `NAME-NUMBER`, for one whom neither alone identifies.
    pub(crate) fn numbered_id(self) -> Option<String> {
        Some(format!("{}-{}", self.name, self.number()?)).filter(|_| !self.name.is_empty())
    }

    /// The ID of someone who is on no roster. A site's own numbers mean nothing to a teacher.
    pub(crate) fn own_id(self) -> &'a str {
        let is_telling = self.name.is_empty() || matches!(self.kind, Kind::School { .. });
        self.number().filter(|_| is_telling).unwrap_or(self.name)
    }
}

/// What the name that a site gave to a file or a folder says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SiteName<'a> {
    pub(crate) owner: Handle<'a>,
    /// The name that the student gave it.
    pub(crate) original: &'a str,
    pub(crate) order: When,
    pub(crate) time: Stamp,
}
