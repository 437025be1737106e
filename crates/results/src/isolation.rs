//! The levels of isolation.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a program is kept from the rest of the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Isolation {
    /// Private user, process, mount and IPC namespaces, with seccomp: other files do not exist.
    #[default]
    Namespaces,
    /// Landlock with seccomp: other files exist, but cannot be opened.
    Landlock,
    /// Another user with seccomp: secrets are closed to it, and what all users may read is not.
    User,
    /// Limits only.
    None,
}

impl Isolation {
    /// Every level, the strongest first.
    pub const ALL: [Self; 4] = [Self::Namespaces, Self::Landlock, Self::User, Self::None];

    /// The name used on the command line and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Namespaces => "namespaces",
            Self::Landlock => "landlock",
            Self::User => "user",
            Self::None => "none",
        }
    }
}

impl fmt::Display for Isolation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
