//! `vitalscope view`: serves the site, and opens it with some runs loaded.

use super::loading::Reader;
use std::path::PathBuf;
use vitalscope_machine::connection::variable;
use vitalscope_machine::serving::{Files, listen, network_addresses};
use vitalscope_machine::site::{self, add_pack, add_runs, site_in};
use vitalscope_machine::terminal::{note, print};
use vitalscope_message::Result;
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
    Err(vitalscope_message::Error::input(WORDS.built_without_site()))
}

pub fn view(arguments: &Arguments) -> Result<()> {
    // The Python package keeps the site as files, and names them so.
    let folder = arguments
        .site
        .clone()
        .or(variable("VITALSCOPE_SITE").map(PathBuf::from));
    let mut files = folder.as_deref().map_or_else(built_in_site, site_in)?;
    if let Some(pack) = &arguments.pack {
        add_pack(&mut files, pack)?;
    }
    let runs = arguments
        .runs
        .iter()
        .map(|path| arguments.reader.separate_run(path));
    let address = add_runs(&mut files, runs.collect::<Result<_>>()?)?;
    if arguments.lan {
        files.compress();
    }
    let (listener, port) = listen(arguments.port, arguments.lan)?;
    let query = site::query();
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
