//! Reading and changing courses that the tests build.

mod settings;
mod staging;
mod support;
mod test_files;
