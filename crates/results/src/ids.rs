//! Names of problems, students and tests, and the order in which each kind sorts.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

macro_rules! name {
    ($(#[$doc:meta])* $type:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $type(Arc<String>);

        impl $type {
            pub fn new(name: impl Into<String>) -> Self {
                Self(Arc::new(name.into()))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        impl PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
    };
}

name! {
    /// The name of a folder under `problems/`. Sorts naturally: 2 before 10.
    ProblemId
}
name! {
    /// What identifies a student in every report. Sorts naturally: 2 before 10.
    StudentId
}
name! {
    /// A test's path under `tests/` without the extension. Samples sort first, then naturally.
    TestName
}

impl Ord for ProblemId {
    fn cmp(&self, other: &Self) -> Ordering {
        natural(&self.0, &other.0)
    }
}

impl Ord for StudentId {
    fn cmp(&self, other: &Self) -> Ordering {
        natural(&self.0, &other.0)
    }
}

impl Ord for TestName {
    fn cmp(&self, other: &Self) -> Ordering {
        other.is_sample().cmp(&self.is_sample()).then_with(|| natural(&self.0, &other.0))
    }
}

impl TestName {
    /// Whether students may see this test.
    pub fn is_sample(&self) -> bool {
        self.0.starts_with("sample/")
    }

    /// The folder that holds the test, under `tests/`; empty for `tests/` itself.
    pub fn group(&self) -> &str {
        self.0.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

fn natural(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a, b).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_come_first_and_numbers_sort_by_value() {
        let mut names = ["10", "secret/1", "2", "sample/10", "sample/9"].map(TestName::new);
        names.sort();
        assert_eq!(names, ["sample/9", "sample/10", "2", "10", "secret/1"].map(TestName::new));
    }
}
