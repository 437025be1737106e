//! Why a problem is refused.
//!
//! Code that stores a checker or adds up points knows what is wrong, but not which file of the
//! package said so. It gives the reason alone, and the nearest reader that knows the file places it.

use std::path::Path;

use rookery_files::Error;

pub(crate) type Result<T = ()> = std::result::Result<T, Fault>;

pub(crate) enum Fault {
    Reason(String),
    Placed(Error),
}

impl Fault {
    /// Places it, unless it has a place.
    pub(crate) fn at(self, path: &Path) -> Error {
        match self {
            Self::Reason(why) => Error::new(path, why),
            Self::Placed(error) => error,
        }
    }

    /// For `map_err`: changes a reason that has no place yet.
    pub(crate) fn reword<F: Into<Self>>(change: impl Fn(&str) -> F) -> impl Fn(Self) -> Self {
        move |fault| if let Self::Reason(why) = &fault { change(why).into() } else { fault }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Placed(error)
    }
}

impl From<String> for Fault {
    fn from(why: String) -> Self {
        Self::Reason(why)
    }
}

impl From<&str> for Fault {
    fn from(why: &str) -> Self {
        Self::Reason(why.to_owned())
    }
}

pub(crate) fn unusable(role: &str, reason: &str) -> Fault {
    format!("the problem cannot be judged without its {role}, which cannot be used: {reason}")
        .into()
}

/// For a kind of problem that cannot be judged here at all.
pub(crate) fn unsupported(kind: &str) -> Fault {
    format!("the problem is of the kind `{kind}`, which cannot be imported").into()
}

pub(crate) fn inexpressible(what: &str) -> Fault {
    format!("groups cannot express {what}; change that, or set the problem by hand").into()
}
