//! A small web server for files that are held in memory.

use axum::Router;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_TYPE, HOST};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use vitalscope_message::{Error, Result};
use vitalscope_predictions::ReadError;
use vitalscope_source::pack::gzip;
use vitalscope_words::Words;
use walkdir::{DirEntry, WalkDir};

/// A browser keeps runs for each port apart, so the same one is tried first.
const USUAL_PORT: u16 = 8437;
const COMPRESSED: [&str; 5] = [".wasm", ".js", ".css", ".html", ".json"];

struct File {
    content: Bytes,
    gzipped: Option<Bytes>,
}

/// All that is served, by its path. No request is ever turned into a path on the disk.
#[derive(Default)]
pub struct Files(HashMap<String, File>);

impl Files {
    /// Serves one file.
    pub fn add(&mut self, path: &Path, content: Vec<u8>) {
        let parts = path.iter().map(|part| format!("/{}", part.display()));

        self.0.insert(
            parts.collect(),
            File {
                content: content.into(),
                gzipped: None,
            },
        );
    }

    /// Serves a site's files, apart from the hidden ones and its pack.
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let is_served = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && entry.path() != folder.join("pack")
        };
        let walk = WalkDir::new(folder).min_depth(1).into_iter();
        for entry in walk.filter_entry(is_served).flatten() {
            let path = entry.path();
            if let Ok(inside) = path.strip_prefix(folder)
                && path.is_file()
            {
                let unreadable = |error| ReadError::cannot_read(&path.display().to_string(), error);
                self.add(inside, std::fs::read(path).map_err(unreadable)?);
            }
        }
        Ok(())
    }

    /// Worth its time only where a room shares one wireless network.
    pub fn compress(&mut self) {
        for (path, file) in &mut self.0 {
            if COMPRESSED.iter().any(|ending| path.ends_with(ending)) {
                file.gzipped = gzip(&file.content).ok().map(Bytes::from);
            }
        }
    }

    fn answer(&self, path: &str, headers: &HeaderMap) -> Response {
        let path = if path == "/" { "/index.html" } else { path };
        let Some(file) = self.0.get(path) else {
            return StatusCode::NOT_FOUND.into_response();
        };
        let kind = mime_guess::from_path(path).first_or_octet_stream();
        let kind = [(CONTENT_TYPE, kind.to_string())];
        let accepted = headers
            .get(ACCEPT_ENCODING)
            .and_then(|value| value.to_str().ok());
        match &file.gzipped {
            Some(gzipped) if accepted.is_some_and(|accepted| accepted.contains("gzip")) => {
                (kind, [(CONTENT_ENCODING, "gzip")], gzipped.clone()).into_response()
            }
            _ => (kind, file.content.clone()).into_response(),
        }
    }

    /// Answers requests until the program ends.
    pub fn serve(self, listener: TcpListener) -> Result<()> {
        let files = Arc::new(self);
        let address = listener.local_addr().map_err(cannot_listen)?;
        let answer = async move |uri: Uri, headers: HeaderMap| {
            if address.ip().is_loopback() && !names_this_machine(&headers) {
                return StatusCode::FORBIDDEN.into_response();
            }
            files.answer(uri.path(), &headers)
        };
        let serving = async {
            listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(listener)?;
            axum::serve(listener, Router::new().fallback(answer)).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(serving))
            .map_err(cannot_listen)
    }
}

/// Another site can point a name of its own at this machine, and then read what is served here.
fn names_this_machine(headers: &HeaderMap) -> bool {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok());
    let authority = host.and_then(|host| host.parse::<Authority>().ok());
    authority.is_some_and(|own| ["127.0.0.1", "localhost", "[::1]"].contains(&own.host()))
}

fn cannot_listen(error: io::Error) -> Error {
    Error::input(Words::ENGLISH.cannot_listen(error))
}

/// Gives the listener and its port.
pub fn listen(port: Option<u16>, to_network: bool) -> Result<(TcpListener, u16)> {
    let address = if to_network {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    let bind = |port| TcpListener::bind((address, port));
    let listener = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    let listener = listener.map_err(cannot_listen)?;
    let port = listener.local_addr().map_err(cannot_listen)?.port();
    Ok((listener, port))
}

/// The addresses by which others on a network reach this machine.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().map(if_addrs::Interface::ip);
    addresses
        .filter(|address| address.is_ipv4() && !address.is_loopback())
        .collect()
}
