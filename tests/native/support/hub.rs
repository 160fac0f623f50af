//! The demo, served as the Hub serves a dataset.

use super::demo;
use super::server::Server;
use serde_json::{Value, json};
use std::path::Path;
use walkdir::WalkDir;

fn listing(repository: &Path, folder: &str) -> Value {
    let files = WalkDir::new(repository.join(folder)).into_iter().flatten();
    let entry = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(repository).unwrap();
        json!({"type": "file", "path": path, "size": file.metadata().unwrap().len()})
    };
    files
        .filter(|file| file.path().is_file())
        .map(entry)
        .collect()
}

/// The demo as a Hub, and the other host to which it redirects for each file.
pub fn hub_and_storage() -> (Server, Server) {
    let storage =
        Server::new(|request, _| (200, std::fs::read(demo().join(&request.url[1..])).unwrap()));
    let elsewhere = storage.url.replace("127.0.0.1", "localhost");
    let hub = Server::new(move |request, _| {
        let url = request.url.split('?').next().unwrap();
        let parts: Vec<_> = url
            .split_once("datasets/")
            .unwrap()
            .1
            .splitn(5, '/')
            .collect();
        let repository = parts[..2].join("/");
        match parts[2] {
            "revision" => (200, json!({"sha": "ab".repeat(20)}).to_string().into()),
            "tree" => (
                200,
                listing(&demo().join(repository), parts[4])
                    .to_string()
                    .into(),
            ),
            _ => (302, format!("{elsewhere}/{repository}/{}", parts[4]).into()),
        }
    });
    (hub, storage)
}
