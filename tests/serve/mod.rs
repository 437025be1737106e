//! `grader serve` and `grader invite`, through real requests on loopback.

mod accounts;
mod attempts;
mod browser;
mod chromium;
mod http;
mod marking;
mod marks;
mod reloading;
mod routes;
mod secrets;
mod site;
mod survival;
