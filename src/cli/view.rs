//! `vitalscope view`: serves the site, and opens it with some runs loaded.

use super::hub::Hub;
use super::loading::Reader;
use super::pack::store::{LICENCE, NOTICE, Store};
use super::serving::{Files, listen, network_addresses};
use super::terminal::{note, print};
use crate::address::{Address, Page, Parameters};
use crate::benchmarks;
use crate::report::document;
use crate::wording::Words;
use std::path::{Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_scoring::{Graded, Summary};
use vitalscope_source::DEFAULT_HUB;
use vitalscope_source::pack::{FILES, INDEX};

const WORDS: Words = Words::ENGLISH;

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
    /// A pack to serve beside the site, as `vitalscope pack` wrote it
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    /// Also serve everyone on this machine's networks
    #[arg(long)]
    lan: bool,
}

#[cfg(feature = "site")]
fn built_in_site() -> Result<Files> {
    static SITE: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/dist");
    let mut files = Files::default();
    let mut folders = vec![&SITE];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            files.add(file.path(), file.contents().into());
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
    let mut files = Files::default();
    files.add_folder(folder)?;
    if Store(folder.join("pack")).index().is_some() {
        add_pack(&mut files, &folder.join("pack"))?;
    }
    Ok(files)
}

/// Only what the pack lists is served, since its folder may hold anything else.
fn add_pack(files: &mut Files, folder: &Path) -> Result<()> {
    let store = Store(folder.into());
    let index = store.index();
    let index = index.ok_or_else(|| Error::input(WORDS.not_a_pack(folder.display())))?;
    let listed = store.names(&index).into_iter();
    let listed = listed.map(|name| Path::new(FILES).join(name));
    for path in listed.chain([INDEX, LICENCE, NOTICE].map(PathBuf::from)) {
        // The site gets from the Hub whatever a pack lacks.
        if let Ok(content) = std::fs::read(folder.join(&path)) {
            files.add(&Path::new("pack").join(path), content);
        }
    }
    Ok(())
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
        files.add(Path::new(&format!("runs/{name}.json")), report_of(run));
        address.parameters.0.push(("open".into(), name));
    }
    address
}

pub fn view(arguments: &Arguments) -> Result<()> {
    let mut files = arguments
        .site
        .as_deref()
        .map_or_else(built_in_site, site_in)?;
    if let Some(pack) = &arguments.pack {
        add_pack(&mut files, pack)?;
    }
    let address = add_runs(
        &mut files,
        &arguments.reader.separate_runs(&arguments.runs)?,
    );
    let hub = Some(Hub::from_environment().address).filter(|hub| hub != DEFAULT_HUB);
    let mut query = Parameters::default();
    query.set("hub", hub);

    if arguments.lan {
        files.compress();
    }
    let (listener, port) = listen(arguments.port, arguments.lan)?;
    let query = query.query();
    let url = format!("http://127.0.0.1:{port}/{query}{}", address.href());
    print(&format!("{url}\n"))?;
    if arguments.lan {
        for address in network_addresses() {
            print(&format!("http://{address}:{port}/{query}\n"))?;
        }
        note(WORDS.serving_network());
    } else {
        note(WORDS.serving());
    }
    if !arguments.no_browser {
        // Without a browser, the address has been printed.
        let _ = open::that_detached(&url);
    }
    files.serve(listener)
}
