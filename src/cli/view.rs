//! `vitalscope view`: serves the site to this machine alone, and opens it with some runs loaded.

use super::hub::Hub;
use super::loading::Reader;
use super::terminal::{note, print};
use crate::address::{Address, Page, Parameters};
use crate::benchmarks;
use crate::report::document;
use crate::wording::Words;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use tiny_http::{Header, Request, Response, Server};
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_predictions::ReadError;
use vitalscope_scoring::{Graded, Summary};
use vitalscope_source::DEFAULT_HUB;
use walkdir::WalkDir;

const WORDS: Words = Words::ENGLISH;
/// A browser keeps runs for each port apart, so the same one is tried first.
const USUAL_PORT: u16 = 8437;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    reader: Reader,
    /// A file or a folder for each run to load
    runs: Vec<PathBuf>,
    /// The port to serve on [default: 8437, or else any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    /// A built site to serve, in place of the one inside this program
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

/// All that is served, by its path. No request is ever turned into a path on the disk.
type Files = HashMap<String, Vec<u8>>;

fn served_as(path: &Path) -> String {
    let parts = path.iter().map(|part| format!("/{}", part.display()));
    parts.collect()
}

#[cfg(feature = "site")]
fn built_in_site() -> Result<Files> {
    static SITE: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/dist");
    let mut files = Files::new();
    let mut folders = vec![&SITE];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            files.insert(served_as(file.path()), file.contents().into());
        }
    }
    Ok(files)
}

#[cfg(not(feature = "site"))]
fn built_in_site() -> Result<Files> {
    Err(Error::input(WORDS.built_without_site()))
}

fn site_in(folder: &Path) -> Result<Files> {
    if !folder.join("index.html").is_file() {
        return Err(Error::input(WORDS.not_a_site(folder.display())));
    }
    let mut files = Files::new();
    for entry in WalkDir::new(folder).into_iter().flatten() {
        let path = entry.path();
        if let Ok(inside) = path.strip_prefix(folder)
            && path.is_file()
        {
            let unreadable = |error| ReadError::cannot_read(&path.display().to_string(), error);
            files.insert(served_as(inside), std::fs::read(path).map_err(unreadable)?);
        }
    }
    Ok(files)
}

fn report_of(run: &Run) -> Vec<u8> {
    let graded = Graded::new(benchmarks::of(&run.bank.id), run);
    document::report(run, &graded, &Summary::new(run, &graded), WORDS).into_bytes()
}

/// Adds the runs to the files, and gives the address that opens them.
fn add_runs(files: &mut Files, runs: &[Run]) -> Address {
    if runs.is_empty() {
        return Page::Home.into();
    }
    // So that neither another user of this machine nor another site can guess where they are.
    let secret = uuid::Uuid::new_v4();
    let mut address = Address::from(Page::Score);
    for (index, run) in runs.iter().enumerate() {
        let name = format!("{secret}-{index}");
        files.insert(format!("/runs/{name}.json"), report_of(run));
        address.parameters.0.push(("open".into(), name));
    }
    address
}

fn listen(port: Option<u16>) -> Result<Server> {
    let bind = |port| Server::http(("127.0.0.1", port));
    let server = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    server.map_err(|error| Error::input(WORDS.cannot_listen(error)))
}

fn answer(request: Request, files: &Files) {
    let path = match request.url().split('?').next() {
        Some("/") | None => "/index.html",
        Some(path) => path,
    };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let mut response = match files.get(path) {
        Some(content) => Response::from_data(content.as_slice()),
        None => Response::from_data([]).with_status_code(404),
    };
    if let Ok(header) = Header::from_bytes("Content-Type", kind.as_ref()) {
        response.add_header(header);
    }
    // A browser that has gone away is no error.
    let _ = request.respond(response);
}

pub fn view(arguments: &Arguments) -> Result<()> {
    let mut files = arguments
        .site
        .as_deref()
        .map_or_else(built_in_site, site_in)?;
    let address = add_runs(
        &mut files,
        &arguments.reader.separate_runs(&arguments.runs)?,
    );
    let hub = Some(Hub::from_environment().address).filter(|hub| hub != DEFAULT_HUB);
    let mut query = Parameters::default();
    query.set("hub", hub);

    let server = listen(arguments.port)?;
    let url = format!(
        "http://{}/{}{}",
        server.server_addr(),
        query.query(),
        address.href()
    );
    print(&format!("{url}\n"))?;
    note(WORDS.serving());
    if !arguments.no_browser {
        // Without a browser, the address has been printed.
        let _ = open::that_detached(&url);
    }
    // A browser may leave one response unread while it waits for another.
    std::thread::scope(|scope| {
        for request in server.incoming_requests() {
            scope.spawn(|| answer(request, &files));
        }
    });
    Ok(())
}
