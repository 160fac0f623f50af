//! `vitalscope pack`.

use indicatif::ProgressBar;
use std::path::PathBuf;
use vitalscope_app::Notice;
use vitalscope_app::pack::{self, Helper, Order};
use vitalscope_machine::hub::Hub;
use vitalscope_machine::terminal::{bar, note, print};
use vitalscope_message::Result;
use vitalscope_source::pack::Index;
use vitalscope_text::figures;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

#[derive(clap::Args)]
pub struct Arguments {
    /// The pack's folder. Given a built site, the pack goes where that site looks for it
    out: PathBuf,
    /// [default: HF_ENDPOINT, or else Hugging Face]
    #[arg(long, value_name = "URL")]
    hub: Option<String>,
    /// Add only this batch. May be repeated
    #[arg(long)]
    batch: Vec<String>,
    /// Add only this person's record, with the banks of their batch. May be repeated
    #[arg(long)]
    person: Vec<String>,
    /// Also add WearableQA, whose licence allows only non-commercial use
    #[arg(long)]
    with_wearableqa: bool,
    /// Leave out what would take the pack past this size. GitHub Pages allows a site 1,000 MB
    #[arg(long, value_name = "MB", default_value_t = 900)]
    max_size: u32,
    /// Leave out what would take the pack past this many files. A Space allows a folder 10,000
    #[arg(long, value_name = "N", default_value_t = 9500)]
    max_files: usize,
}

struct Terminal(ProgressBar);

impl Helper for Terminal {
    fn credits(&self, index: &Index) -> String {
        WORDS.pack_credits(index)
    }

    fn progress(&self, done: usize, all: usize) {
        self.0.set_length(all as u64);
        self.0.set_position(done as u64);
    }

    fn tell(&self, notice: Notice) {
        note(&WORDS.tell(notice));
    }
}

pub async fn pack(arguments: Arguments) -> Result<()> {
    let mut hub = Hub::from_environment().without_cache();
    if let Some(address) = &arguments.hub {
        hub.use_address(address);
    }
    let order = Order {
        out: arguments.out,
        batch: arguments.batch,
        person: arguments.person,
        with_wearableqa: arguments.with_wearableqa,
        max_size: arguments.max_size,
        max_files: arguments.max_files,
    };
    let written = pack::write(
        &hub.datasets(),
        &order,
        &Terminal(bar("{pos}/{len} {wide_bar}", 0)),
    )
    .await?;
    let size = figures::size(written.bytes);
    let line = WORDS.packed(
        written.folder.display(),
        size,
        written.people,
        written.added,
    );
    print(&format!("{line}\n")).map(drop)
}
