//! `vitalscope verify`: says which of the program's assumptions about the datasets hold.

use vitalscope_app::verify::{self, Check};
use vitalscope_machine::host::Native;
use vitalscope_machine::terminal::{print, printable};
use vitalscope_message::Result;
use vitalscope_source::{Datasets, Memory, Settings};
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

pub async fn verify(hub: String, raw_url: Option<String>) -> Result<bool> {
    let datasets = Datasets {
        host: &Native,
        memory: &Memory::default(),
        settings: Settings {
            hub: hub.trim_end_matches('/').into(),
            raw_url,
            ..Settings::default()
        },
    };
    let report = |assumption, check: &Check| {
        let mark = if check.holds { "ok" } else { "FAILED" };
        let mut lines = format!("{mark:6} {}\n", WORDS.tell(assumption));
        for detail in &check.details {
            lines += &format!("       {}\n", WORDS.say(detail));
        }
        print(&printable(&lines)).map(drop)
    };
    verify::verify(&datasets, report).await
}
