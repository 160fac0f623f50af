//! The page. It draws what the worker sends, and keeps what the reader chose in the address.

mod app;
mod browser;
mod client;
mod esl;
mod help;
mod home;
mod learn;
mod list;
mod load;
mod parts;
mod questions;
mod quiz;
mod record;
mod report;
mod score;
mod screens;
mod shell;
mod storage;
mod task;
mod timeline;
mod wearableqa;

/// What nearly every component uses.
mod prelude {
    pub use super::app::{app, words};
    pub use super::parts::*;
    pub use super::task::{Task, TaskStatus};
    pub use crate::address::{Address, Page};
    pub use crate::service::call;
    pub use leptos::prelude::*;
    pub use std::sync::Arc;
    pub use vitalscope_text::figures;
}

use leptos::prelude::document;

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        if let Some(body) = document().body() {
            body.set_text_content(Some(app::words().page_crashed()));
        }
    }));
    if let Some(note) = document().get_element_by_id("starting") {
        note.remove();
    }
    crate::worker::reserve_memory();
    leptos::mount::mount_to_body(shell::Shell);
}
