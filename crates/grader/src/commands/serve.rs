//! `grader serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;
use rookery_serve::{Config, Server};

use crate::console;
use crate::exit::Exit;
use crate::flags::{CourseFlag, Judging};
use crate::shutdown::Shutdown;

/// Serve the course: students submit in a browser, and learn at once what is wrong
#[derive(Args)]
#[command(
    after_help = "Examples:\n  grader serve\n  grader serve --listen 0.0.0.0:8443 --tls-cert chain.pem --tls-key key.pem \
                  --url https://judge.example.edu:8443"
)]
pub(crate) struct Serve {
    /// The address and port. Any beyond this machine needs TLS, or --plain-http
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8321", value_parser = address)]
    listen: SocketAddr,
    /// The certificate and its chain, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Serve other machines without TLS: behind a proxy that has it, or on a network that you trust
    #[arg(long, conflicts_with = "tls_cert")]
    plain_http: bool,
    /// The public address, for links [default: the one that it listens on]
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    #[command(flatten)]
    judging: Judging,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    // A static binary cannot look names up.
    text.replace("localhost:", "127.0.0.1:")
        .parse()
        .map_err(|_| "write an address and a port, such as 127.0.0.1:8321")
}

impl Serve {
    pub(crate) fn run(self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let Self { listen, tls_cert, tls_key, plain_http, url, judging } = self;
        let config = Config { listen, tls: tls_cert.zip(tls_key), url, plain_http };
        let server = Server::start(&course.open()?, config, judging.options(shutdown)?, |text| {
            console::warn(text)
        })?;
        let (url, link) = (server.url(), server.staff_link()?);
        console::text(format!(
            "The course is at {url} until you press Ctrl-C.\nThe teacher's pages: {link}\n"
        ))?;
        server.run()?;
        Ok(Exit::Done)
    }
}
