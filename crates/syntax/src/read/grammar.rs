//! The grammars that are built in.

use serde::{Deserialize, Serialize};

/// A grammar, as a language's data names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grammar {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Pascal,
    Python,
    Rust,
}

/// How to read one language.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect<'a> {
    /// With none, sources are read as plain tokens.
    pub grammar: Option<Grammar>,
    /// For plain tokens, each kind of comment: `//`, or an opening and a closing, as in `/* */`.
    pub comments: &'a [String],
}

impl Grammar {
    pub(super) const COUNT: usize = 8;

    pub(super) fn language(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Go => tree_sitter_go::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::Pascal => tree_sitter_pascal::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
        }
        .into()
    }

    pub(super) fn comments(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["#"],
            Self::Pascal => &["//", "{ }", "(* *)"],
            _ => &["//", "/* */"],
        }
    }

    /// Whether a program starts at its first statement, and not at a `main`.
    pub(crate) fn is_script(self) -> bool {
        matches!(self, Self::JavaScript | Self::Pascal | Self::Python)
    }

    /// The same for grammars so close that a program can be copied from one into the other.
    #[must_use]
    pub fn family(self) -> Self {
        if self == Self::Cpp { Self::C } else { self }
    }
}
