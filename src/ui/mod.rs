//! The page. It draws what the worker sends, and keeps what the reader chose in the address.

mod app;
mod asking;
mod bank_choice;
mod browser;
mod client;
mod endpoint;
mod esl;
mod help;
mod home;
mod learn;
mod lesson;
mod list;
mod load;
mod parts;
mod profile;
mod questions;
mod quiz;
mod record;
mod report;
mod routes;
mod runs;
mod score;
mod screens;
mod shell;
mod storage;
mod task;
mod tidy;
mod timeline;
mod wearableqa;
mod worth;

/// What nearly every component uses.
mod prelude {
    pub use super::app::{app, words};
    pub use super::browser::kept::kept;
    pub use super::parts::*;
    pub use super::task::{Task, TaskStatus};
    pub use leptos::prelude::*;
    pub use std::sync::Arc;
    pub use vitalscope_app::address::{Address, Page};
    pub use vitalscope_app::service::call;
    pub use vitalscope_text::figures;
}

use leptos::prelude::document;

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

/// The one list of the benchmarks that have screens of their own.
const OWN_SCREENS: &[&dyn screens::Screens] = &[&esl::EslScreens, &wearableqa::WearableQaScreens];

fn prepare() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        if let Some(body) = document().body() {
            body.set_text_content(Some(app::words().page_crashed()));
        }
    }));
    if let Some(note) = document().get_element_by_id("starting") {
        note.remove();
    }
}

/// Shows the whole site.
pub fn start() {
    prepare();
    crate::worker::reserve_memory();
    leptos::mount::mount_to_body(routes::WholeSite);
}

/// Shows the home page until `start.js` hands the window over to the whole page.
pub fn start_front() {
    prepare();
    let Some(body) = document().body() else {
        return;
    };
    let mounted = leptos::mount::mount_to(body, routes::FrontSite);
    let unmount = Closure::once_into_js(move || drop(mounted));
    let _ = window().add_event_listener_with_callback("handover", unmount.unchecked_ref());
}
