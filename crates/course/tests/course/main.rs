//! Reading and changing courses that the tests build.

mod run_rules;
mod settings;
mod staging;
mod support;
mod test_files;
