//! Importing packages that the tests build.

mod archives;
mod dmoj;
mod fps;
mod kattis;
mod kattis_points;
mod package;
mod plain_data;
mod polygon;
mod settling;
mod support;
