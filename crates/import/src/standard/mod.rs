//! The checkers that judges supply by name: testlib's, Hydro's and DMOJ's.

use rookery_course::schema::ProgramKeys;
use rookery_course::{Comparison, Lines, TokenRules};

use crate::code::Code;
use crate::draft::Draft;
use crate::fault::Result;

const SCRIPT: &str = include_str!("standard.py");

pub(super) enum Standard {
    Compare(Comparison),
    /// No comparison does the same, so it takes this rule of the script.
    Script(&'static str),
}

impl Standard {
    pub(super) fn tokens(absolute: Option<f64>, relative: Option<f64>, lines: Lines) -> Self {
        let (absolute_tolerance, relative_tolerance) = (absolute, relative);
        let rules =
            TokenRules { absolute_tolerance, relative_tolerance, lines, ..TokenRules::default() };
        Self::Compare(Comparison::Tokens(rules))
    }

    /// One of testlib's, by a name such as `wcmp` or `std::wcmp.cpp`.
    pub(super) fn of_testlib(name: &str) -> Option<Self> {
        let near = |tolerance| Self::tokens(Some(tolerance), Some(tolerance), Lines::Any);
        Some(match name.trim_start_matches("std::").trim_end_matches(".cpp") {
            "wcmp" | "ncmp" | "icmp" | "hcmp" | "caseicmp" | "casencmp" | "casewcmp" => {
                Self::tokens(None, None, Lines::Any)
            }
            "lcmp" => Self::tokens(None, None, Lines::All),
            "yesno" | "nyesno" => Self::Compare(Comparison::Tokens(TokenRules {
                ignore_case: true,
                ..TokenRules::default()
            })),
            "rcmp4" => near(1e-4),
            "rcmp6" | "dcmp" => near(1e-6),
            "rcmp9" => near(1e-9),
            "rcmp" | "acmp" => Self::tokens(Some(1.5e-6), None, Lines::Any),
            "rncmp" => Self::tokens(Some(1.5e-5), None, Lines::Any),
            "fcmp" => Self::Script("lines"),
            "uncmp" => Self::Script("words-in-any-order"),
            _ => return None,
        })
    }

    pub(super) fn set(self, draft: &mut Draft) -> Result {
        match self {
            Self::Compare(comparison) => draft.keys.set_comparison(comparison),
            Self::Script(rule) => {
                let stored = draft.store("checker", &Code::new("standard.py", SCRIPT), &[])?;
                draft.keys.checker = Some(ProgramKeys { args: vec![rule.into()], ..stored }.into());
            }
        }
        Ok(())
    }
}
