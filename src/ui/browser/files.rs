//! Files in and out. Nothing here uploads: a download is a blob, and a chosen file is read by the
//! worker.

use js_sys::Array;
use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

pub fn blob(parts: &Array) -> Option<Blob> {
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    Blob::new_with_blob_sequence_and_options(parts, &options).ok()
}

pub fn object_url(blob: &Blob) -> String {
    Url::create_object_url_with_blob(blob).unwrap_or_default()
}

pub fn save(name: &str, blob: &Blob) {
    let (Ok(link), url) = (document().create_element("a"), object_url(blob)) else {
        return;
    };
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(
        move || drop(Url::revoke_object_url(&url)),
        Duration::from_secs(60),
    );
}

/// Each part is text, bytes or a blob.
pub fn save_parts(name: &str, parts: &Array) {
    if let Some(file) = blob(parts) {
        save(name, &file);
    }
}

pub fn save_text(name: &str, content: &str) {
    save_parts(name, &Array::of1(&JsValue::from(content)));
}

fn chosen_files(list: Option<FileList>) -> Vec<File> {
    list.iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)))
        .collect()
}

/// A real file input, dressed as a button.
#[component]
pub fn FileButton(
    label: &'static str,
    #[prop(optional)] primary: bool,
    #[prop(optional)] multiple: bool,
    /// Whether the user picks a folder, which gives every file in it.
    #[prop(optional)]
    folder: bool,
    on_pick: impl Fn(Vec<File>) + 'static,
) -> impl IntoView {
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let files = chosen_files(input.files());
        // Otherwise choosing the same file again would go unnoticed.
        input.set_value("");
        if !files.is_empty() {
            on_pick(files);
        }
    };
    let input =
        view! { <input type="file" class="unseen" multiple=multiple on:change=on_change /> };
    view! {
        <label class=if primary {
            "button primary"
        } else {
            "button"
        }>{label} {input.attr("webkitdirectory", folder)}</label>
    }
}
