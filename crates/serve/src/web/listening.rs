//! Connections, and TLS.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rookery_files::Error;
use rustix::process::{Resource, getrlimit};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::dispatch::{Peer, router};
use crate::app::App;

/// For a request's head, for a handshake, and between the requests of a connection.
const PATIENCE: Duration = Duration::from_secs(10);
/// No connection lasts longer, however slowly it reads.
const LIFETIME: Duration = Duration::from_secs(15 * 60);
const LARGEST_HEAD: usize = 32 << 10;
const MOST_CONNECTIONS: u64 = 1024;
const HANDLERS: usize = 12;
const GLANCE: Duration = Duration::from_millis(100);

pub(crate) fn acceptor(chain: &Path, key: &Path) -> Result<TlsAcceptor, Error> {
    let unreadable = |path, what: &str, why: &dyn ToString| {
        Error::new(path, format!("cannot read {what} here: {}; give a PEM file", why.to_string()))
    };
    let certificates =
        CertificateDer::pem_file_iter(chain).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let certificates = certificates.map_err(|why| unreadable(chain, "a certificate", &why))?;
    let private =
        PrivateKeyDer::from_pem_file(key).map_err(|why| unreadable(key, "a private key", &why))?;
    // The provider that rustls prefers, for its post-quantum keys, needs more than a C compiler.
    #[allow(deprecated)]
    let provider = ring::default_provider();
    let config = ServerConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions();
    let config =
        config.and_then(|it| it.with_no_client_auth().with_single_cert(certificates, private));
    let misfit =
        |why| Error::new(chain, format!("{why}; give the certificate that goes with `--tls-key`"));
    Ok(Arc::new(config.map_err(misfit)?).into())
}

/// Answers requests until the server ends.
pub(crate) fn listen(
    app: Arc<App>,
    listener: std::net::TcpListener,
    tls: Option<TlsAcceptor>,
) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(HANDLERS)
        .build()?;
    // The judges need files too, and a crowd must not cause a Judge Error.
    let most = getrlimit(Resource::Nofile)
        .current
        .map_or(MOST_CONNECTIONS, |files| MOST_CONNECTIONS.min(files / 2)) as usize;
    let (room, router) = (Arc::new(Semaphore::new(most)), router(Arc::clone(&app)));
    let served = runtime.block_on(async {
        listener.set_nonblocking(true)?;
        rustix::net::listen(&listener, 4096)?;
        let listener = TcpListener::from_std(listener)?;
        while !app.is_ending() {
            let next = async { (Arc::clone(&room).acquire_owned().await, listener.accept().await) };
            let Ok((place, accepted)) = timeout(GLANCE, next).await else { continue };
            let Ok((stream, from)) = accepted else {
                sleep(GLANCE).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let (router, tls, may_stay) =
                (router.clone(), tls.clone(), room.available_permits() > most / 2);
            tokio::spawn(timeout(LIFETIME, async move {
                let (_place, peer) = (place, Peer(from.ip()));
                match tls {
                    None => converse(stream, router, peer, may_stay).await,
                    Some(tls) => {
                        if let Ok(Ok(stream)) = timeout(PATIENCE, tls.accept(stream)).await {
                            converse(stream, router, peer, may_stay).await;
                        }
                    }
                }
            }));
        }
        Ok(())
    });
    runtime.shutdown_background();
    served
}

/// Unless it `may_stay`, the connection ends after one request, to leave room for others.
async fn converse(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    router: Router,
    peer: Peer,
    may_stay: bool,
) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(LARGEST_HEAD)
        .keep_alive(may_stay);
    // A client that goes away is no news.
    let _ = builder.serve_connection(TokioIo::new(stream), service).await;
}
