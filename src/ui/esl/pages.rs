//! The addresses of ESL-Bench's own screens.

use vitalscope_app::address::Page;
use vitalscope_app::esl::ABOUT;

pub fn batches() -> Page {
    Page::own(&ABOUT, &[])
}

pub fn search() -> Page {
    Page::own(&ABOUT, &["search"])
}

pub fn batch(batch: &str) -> Page {
    Page::own(&ABOUT, &[batch])
}

pub fn audit(batch: &str) -> Page {
    Page::own(&ABOUT, &[batch, "check"])
}

pub fn person(batch: &str, person: &str) -> Page {
    Page::own(&ABOUT, &[batch, "person", person])
}
