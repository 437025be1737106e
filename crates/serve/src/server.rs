//! Starting the server.

use std::fs::{self, File, TryLockError};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::http::Uri;
use rookery_course::Course;
use rookery_files::writing;
use rookery_judge::{Error, Options};
use rookery_results::Isolation;
use tokio_rustls::TlsAcceptor;

use crate::app::App;
use crate::edition::{Edition, Stamp, watched};
use crate::invite::issue;
use crate::store::{Store, folder};
use crate::{judging, reload, web};

/// Where and how it is reached.
pub struct Config {
    pub listen: SocketAddr,
    /// The files of the certificate chain and of its key, in PEM.
    pub tls: Option<(PathBuf, PathBuf)>,
    /// Its public address, if that is another.
    pub url: Option<String>,
    /// Whether HTTP without TLS is meant, beyond this machine too.
    pub plain_http: bool,
}

/// One that has its course, its store and its port, and answers nobody yet.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    /// Locked for as long as the process lives.
    _claim: File,
}

impl Server {
    /// `warn` is told what the teacher should know, from any thread.
    pub fn start(
        course: &Course,
        config: Config,
        options: Options,
        warn: fn(&str),
    ) -> Result<Self, Error> {
        let Config { listen, tls, url, plain_http } = config;
        if options.isolation == Some(Isolation::None) {
            let why = "the server never runs without isolation, since a program could read every answer and password; drop `--isolation none`";
            return Err(Error::Usage(why.into()));
        } else if !listen.ip().is_loopback() && tls.is_none() && !plain_http {
            return Err(Error::Usage(format!(
                "{listen} can be reached from other machines, and passwords would travel there unencrypted; \
                 give `--tls-cert` and `--tls-key`, or `--plain-http` if that is meant"
            )));
        }
        let url = url.as_deref().map(checked_url).transpose()?;
        let mut options = options;
        options.secrets.extend(tls.iter().flat_map(|(_, key)| key.canonicalize()));
        let tls = tls.map(|(chain, key)| web::acceptor(&chain, &key)).transpose()?;
        let store = Store::create(course.root())?;
        let claim = claim(course)?;
        let cannot_listen = |error| {
            Error::Usage(format!(
                "cannot listen on {listen}: {error}; name another address with `--listen`"
            ))
        };
        let listener = TcpListener::bind(listen).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let url = url.unwrap_or_else(|| own_url(address, tls.is_some()));
        store.set_url(&url)?;
        let seen = Stamp::of(&watched(course));
        let edition =
            Edition::read(course.root(), &options, &store, None).map_err(|error| match error {
                // Its last line offers a way that a server does not have.
                Error::Isolation(text) => {
                    Error::Isolation(text.rsplit_once('\n').map_or(&*text, |it| it.0).to_owned())
                }
                other => other,
            })?;
        edition.faults.iter().chain(&edition.warnings).for_each(|text| warn(text));
        let app = Arc::new(App::new(url, options, store, (edition, seen), warn));
        judging::queue_what_is_lacking(&app)?;
        Ok(Self { app, listener, tls, _claim: claim })
    }

    /// Where browsers reach it.
    pub fn url(&self) -> &str {
        &self.app.url
    }

    /// Opens the staff's pages. Until the first of them has joined, it is their invitation.
    pub fn staff_link(&self) -> Result<String, Error> {
        let (App { store, url, .. }, edition) = (&*self.app, self.app.edition());
        let first = &edition.people.all()[0];
        Ok(match store.password_hash(first.id.as_str())? {
            Some(_) => format!("{url}/staff"),
            None => issue(store, url, &[first], false)?.remove(0).link,
        })
    }

    /// Until the options' switch is set.
    pub fn run(self) -> Result<(), Error> {
        let Self { app, listener, tls, _claim } = self;
        let watched = Arc::clone(&app);
        judging::start(&app)
            .and_then(|()| {
                std::thread::Builder::new()
                    .name("Watch".into())
                    .spawn(move || reload::watch(&watched))
            })
            .and_then(|_| web::listen(app, listener, tls))
            .map_err(|error| Error::Judge(format!("the server cannot run: {error}")))
    }
}

fn claim(course: &Course) -> Result<File, Error> {
    let path = folder(course.root()).join("lock");
    let file = File::create(&path).map_err(writing(&path))?;
    let why = match file.try_lock() {
        Ok(()) => return Ok(file),
        Err(TryLockError::WouldBlock) => {
            "another server is running on this course; use that one, or stop it first".into()
        }
        Err(TryLockError::Error(error)) => {
            format!("cannot lock it: {error}; keep the course on a local disk")
        }
    };
    Err(rookery_files::Error::new(&path, why).into())
}

/// As a browser writes an origin.
fn checked_url(text: &str) -> Result<String, Error> {
    let url = text.trim_end_matches('/').to_lowercase();
    let uri = url.parse::<Uri>().ok().filter(|it| {
        it.path_and_query().is_none_or(|rest| rest == "/") && !url.contains(['@', '#'])
    });
    let usual_port = match uri.as_ref().and_then(Uri::scheme_str) {
        Some("http") => ":80",
        Some("https") => ":443",
        _ => {
            return Err(Error::Usage(format!(
                "`{text}` will not do for `--url`; write one with no path, such as https://judge.example.edu"
            )));
        }
    };
    Ok(url.strip_suffix(usual_port).unwrap_or(&url).to_owned())
}

fn own_url(address: SocketAddr, is_secure: bool) -> String {
    let scheme = if is_secure { "https" } else { "http" };
    match fs::read_to_string("/proc/sys/kernel/hostname") {
        Ok(name) if address.ip().is_unspecified() => {
            format!("{scheme}://{}:{}", name.trim(), address.port())
        }
        _ => format!("{scheme}://{address}"),
    }
}
