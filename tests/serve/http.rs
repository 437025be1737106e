//! As much of an HTTP client as these tests need.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

const BOUNDARY: &str = "a-boundary-that-no-test-sends";

#[derive(Clone)]
pub(super) struct Client {
    pub(super) address: String,
    pub(super) headers: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Reply {
    pub(super) status: u16,
    pub(super) head: String,
    pub(super) bytes: Vec<u8>,
}

impl Client {
    pub(super) fn with(&self, header: impl Into<String>) -> Self {
        let mut client = self.clone();
        client.headers.push(header.into());
        client
    }

    pub(super) fn try_send(
        &self,
        method: &str,
        path: &str,
        kind: &str,
        body: &[u8],
    ) -> io::Result<Reply> {
        let mut stream = TcpStream::connect(&self.address)?;
        let own: String = self.headers.iter().map(|it| format!("{it}\r\n")).collect();
        let (host, length) = (&self.address, body.len());
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\nContent-Type: {kind}\r\n\
             Content-Length: {length}\r\n{own}\r\n"
        );
        // A refusal may come, and end the connection, before all is sent.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let mut all = Vec::new();
        let _ = stream.read_to_end(&mut all);
        let end =
            all.windows(4).position(|it| it == b"\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
        let head = String::from_utf8(all[..end + 2].to_vec()).unwrap();
        Ok(Reply { status: head[9..12].parse().unwrap(), head, bytes: all[end + 4..].to_vec() })
    }

    pub(super) fn get(&self, path: &str) -> Reply {
        self.try_send("GET", path, "text/plain", b"").unwrap()
    }

    pub(super) fn json(&self, path: &str, value: Value) -> Reply {
        self.try_send("POST", path, "application/json", value.to_string().as_bytes()).unwrap()
    }

    pub(super) fn form(&self, path: &str, fields: &str) -> Reply {
        self.try_send("POST", path, "application/x-www-form-urlencoded", fields.as_bytes()).unwrap()
    }

    pub(super) fn try_upload(&self, path: &str, files: &[(&str, &[u8])]) -> io::Result<Reply> {
        let mut body = Vec::new();
        for (name, bytes) in files {
            write!(
                body,
                "--{BOUNDARY}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n"
            )?;
            body.extend([*bytes, b"\r\n"].concat());
        }
        write!(body, "--{BOUNDARY}--\r\n")?;
        self.try_send("POST", path, &format!("multipart/form-data; boundary={BOUNDARY}"), &body)
    }
}

impl Reply {
    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub(super) fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes)
            .unwrap_or_else(|_| panic!("{}{}", self.head, self.text()))
    }

    /// The first, by its name in lower case.
    pub(super) fn header(&self, name: &str) -> &str {
        self.head
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
            .unwrap_or_default()
    }

    #[track_caller]
    pub(super) fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub(super) fn has(self, pieces: &[&str]) -> Self {
        pieces.iter().for_each(|piece| {
            assert!(self.text().contains(piece), "no {piece:?} in:\n{}", self.text())
        });
        self
    }

    #[track_caller]
    pub(super) fn lacks(self, pieces: &[&str]) -> Self {
        pieces.iter().for_each(|piece| {
            assert!(!self.text().contains(piece), "{piece:?} in:\n{}", self.text())
        });
        self
    }
}
