//! Arguments that name a bank or a record on the Hub, and the commands that list and download them.

use pollster::block_on;
use std::path::Path;
use vitalscope_app::disk::inputs;
use vitalscope_app::disk::output::{path_below, write_file};
use vitalscope_app::{benchmarks, holdings};
use vitalscope_machine::hub::Hub;
use vitalscope_machine::loading::name_in;
use vitalscope_machine::terminal::{print, printable};
use vitalscope_message::Result;
use vitalscope_model::BankId;
use vitalscope_scoring::{GivenRecord, HoldingKind};
use vitalscope_text::figures;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

pub fn parse_name(name: &str) -> Result<BankId, &'static str> {
    benchmarks::bank_at(name).ok_or(WORDS.not_a_name())
}

/// The files in a folder, or the record of the person that the argument names.
pub fn given_record(argument: &Path) -> Result<GivenRecord> {
    let Some(id) = name_in(argument) else {
        return inputs::open_person(argument).map(GivenRecord::Files);
    };
    let record = block_on(holdings::record(&Hub::from_environment().datasets(), &id))?;
    Ok(GivenRecord::Published(record.into()))
}

pub async fn list(batch: Option<&str>) -> Result<()> {
    let mut lines = String::new();
    for holding in holdings::list(&Hub::from_environment().datasets(), batch).await? {
        let name = benchmarks::path_of(&holding.id);
        let size = holding.size.map(figures::size).unwrap_or_default();
        let what = match holding.kind {
            HoldingKind::Bank => WORDS.bank_with_answers(),
            HoldingKind::WithheldBank => WORDS.bank_withheld(),
            HoldingKind::Record => WORDS.a_record(),
        };
        lines += &format!("{name:48} {size:>8}  {what}\n");
    }
    print(&printable(&lines)).map(drop)
}

/// Writes the files under their paths in the dataset, and prints each path.
pub async fn download(id: &BankId, with_records: bool, folder: &Path) -> Result<()> {
    let hub = Hub::from_environment();
    for file in holdings::files(&hub.datasets(), id, with_records).await? {
        let path = path_below(folder, &file.name)?;
        write_file(&path, &holdings::fetch(&hub.datasets(), &file).await?)?;
        print(&printable(&format!("{}\n", path.display())))?;
    }
    Ok(())
}
