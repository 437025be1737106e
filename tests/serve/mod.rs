//! `grader serve` and `grader invite`, through real requests on loopback.

mod accounts;
mod attempts;
mod browser;
pub(crate) mod chromium;
mod http;
mod marking;
mod marks;
mod reloading;
mod routes;
mod secrets;
mod shared_pages;
mod site;
mod survival;
mod tutorial;
