//! A small web server for files that are held in memory.

use crate::wording::Words;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;
use std::sync::OnceLock;
use tiny_http::{Header, Request, Response, Server};
use vitalscope_message::{Error, Result};
use vitalscope_predictions::ReadError;
use vitalscope_source::pack::gzip;
use walkdir::WalkDir;

/// A browser keeps runs for each port apart, so the same one is tried first.
const USUAL_PORT: u16 = 8437;
const COMPRESSED: [&str; 5] = [".wasm", ".js", ".css", ".html", ".json"];

struct File {
    content: Vec<u8>,
    gzipped: OnceLock<Option<Vec<u8>>>,
}

/// All that is served, by its path. No request is ever turned into a path on the disk.
#[derive(Default)]
pub struct Files(HashMap<String, File>);

impl Files {
    pub fn add(&mut self, path: &Path, content: Vec<u8>) {
        let parts = path.iter().map(|part| format!("/{}", part.display()));
        let gzipped = OnceLock::new();
        self.0.insert(parts.collect(), File { content, gzipped });
    }

    /// Serves a folder's files under a path.
    pub fn add_folder(&mut self, folder: &Path, under: &str) -> Result<()> {
        for entry in WalkDir::new(folder).into_iter().flatten() {
            let path = entry.path();
            if let Ok(inside) = path.strip_prefix(folder)
                && path.is_file()
            {
                let unreadable = |error| ReadError::cannot_read(&path.display().to_string(), error);
                self.add(
                    &Path::new(under).join(inside),
                    std::fs::read(path).map_err(unreadable)?,
                );
            }
        }
        Ok(())
    }

    fn answer(&self, request: Request) {
        let path = match request.url().split('?').next() {
            Some("/") | None => "/index.html",
            Some(path) => path,
        };
        let Some(file) = self.0.get(path) else {
            let _ = request.respond(Response::empty(404));
            return;
        };
        // Compression is worth its time only where a room shares one wireless network.
        let is_remote = request
            .remote_addr()
            .is_some_and(|from| !from.ip().is_loopback());
        let takes_gzip = request.headers().iter().any(|header| {
            header.field.equiv("Accept-Encoding") && header.value.as_str().contains("gzip")
        });
        let mut gzipped = None;
        if is_remote && takes_gzip && COMPRESSED.iter().any(|ending| path.ends_with(ending)) {
            gzipped = file
                .gzipped
                .get_or_init(|| gzip(&file.content).ok())
                .as_ref();
        }
        let mut response = Response::from_data(gzipped.unwrap_or(&file.content).as_slice());
        let kind = mime_guess::from_path(path).first_or_octet_stream();
        let encoding = gzipped.map(|_| ("Content-Encoding", "gzip"));
        for (name, value) in encoding
            .into_iter()
            .chain([("Content-Type", kind.as_ref())])
        {
            if let Ok(header) = Header::from_bytes(name, value) {
                response.add_header(header);
            }
        }
        // A browser that has gone away is no error.
        let _ = request.respond(response);
    }

    pub fn serve(&self, server: &Server) {
        // A browser may leave one response unread while it waits for another.
        std::thread::scope(|scope| {
            for request in server.incoming_requests() {
                scope.spawn(|| self.answer(request));
            }
        });
    }
}

/// Gives the server and its port.
pub fn listen(port: Option<u16>, to_network: bool) -> Result<(Server, u16)> {
    let address = if to_network {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    let bind = |port| Server::http((address, port));
    let server = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    let server = server.map_err(|error| Error::input(Words::ENGLISH.cannot_listen(error)))?;
    let port = server
        .server_addr()
        .to_ip()
        .map_or(0, |address| address.port());
    Ok((server, port))
}

/// The addresses by which others on a network reach this machine.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().map(if_addrs::Interface::ip);
    addresses
        .filter(|address| address.is_ipv4() && !address.is_loopback())
        .collect()
}
