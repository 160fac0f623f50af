//! `vitalscope view`: serves the site, and opens it with some runs loaded.

use super::hub::Hub;
use super::loading::Reader;
use super::serving::{Files, listen, network_addresses};
use super::terminal::{note, print};
use std::path::{Path, PathBuf};
use vitalscope_app::Scored;
use vitalscope_app::address::{Address, Page, Parameters};
use vitalscope_app::export::Export;
use vitalscope_app::intake::names;
use vitalscope_app::pack::store::{LICENCE, NOTICE, Store};
use vitalscope_message::{Error, Result};
use vitalscope_source::DEFAULT_HUB;
use vitalscope_source::pack::{FILES, INDEX};
use vitalscope_words::Words;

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

/// Adds the runs to the files, and gives the address that opens them.
fn add_runs(files: &mut Files, arguments: &Arguments) -> Result<Address> {
    if arguments.runs.is_empty() {
        return Ok(Page::Home.into());
    }
    let read = arguments
        .runs
        .iter()
        .map(|path| arguments.reader.separate_run(path));
    let (runs, clues): (Vec<_>, Vec<_>) = read.collect::<Result<_>>()?;
    // So that neither another user of this machine nor another site can guess where they are.
    let secret = uuid::Uuid::new_v4();
    let mut address = Address::from(Page::Score);
    for (index, (mut run, name)) in runs.into_iter().zip(names::distinct(&clues)).enumerate() {
        run.name = name;
        let report = Scored::new(run).export(&Export::Json, &WORDS)?;
        let file = format!("{secret}-{index}");
        files.add(Path::new(&format!("runs/{file}.json")), report.into_bytes());
        address.parameters.0.push(("open".into(), file));
    }
    Ok(address)
}

pub fn view(arguments: &Arguments) -> Result<()> {
    let mut files = arguments
        .site
        .as_deref()
        .map_or_else(built_in_site, site_in)?;
    if let Some(pack) = &arguments.pack {
        add_pack(&mut files, pack)?;
    }
    let address = add_runs(&mut files, arguments)?;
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
