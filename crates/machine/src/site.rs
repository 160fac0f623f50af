//! The site as files to serve, with a pack and some runs.

use crate::hub::Hub;
use crate::serving::Files;
use std::path::{Path, PathBuf};
use vitalscope_app::Scored;
use vitalscope_app::address::{Address, Page, Parameters};
use vitalscope_app::export::Export;
use vitalscope_app::intake::names::{self, Clues};
use vitalscope_app::pack::store::{LICENCE, NOTICE, Store};
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_source::DEFAULT_HUB;
use vitalscope_source::pack::{FILES, INDEX};
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

/// The built site in a folder, with any pack beside it.
pub fn site_in(folder: &Path) -> Result<Files> {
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
pub fn add_pack(files: &mut Files, folder: &Path) -> Result<()> {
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
pub fn add_runs(files: &mut Files, runs: Vec<(Run, Clues)>) -> Result<Address> {
    if runs.is_empty() {
        return Ok(Page::Home.into());
    }
    let (runs, clues): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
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

/// The query by which the site reads the same Hub as this machine does.
pub fn query() -> String {
    let hub = Some(Hub::from_environment().address).filter(|hub| hub != DEFAULT_HUB);
    let mut query = Parameters::default();
    query.set("hub", hub);
    query.query()
}
