//! The files of a drop, with each dropped folder standing for the files below it.

use js_sys::{Array, Function, Promise};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

/// Waits for an API that takes one callback for success and one for failure.
async fn called_back(start: impl Fn(&Function, &Function)) -> Option<JsValue> {
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        start(&resolve, &reject)
    }))
    .await
    .ok()
}

async fn children(folder: &FileSystemDirectoryEntry) -> Vec<FileSystemEntry> {
    let reader = folder.create_reader();
    let mut entries = Vec::new();
    // A reader gives a hundred entries at a time, and then none.
    loop {
        let read = |resolve: &Function, reject: &Function| {
            let _ = reader.read_entries_with_callback_and_callback(resolve, reject);
        };
        let batch: Array = called_back(read)
            .await
            .map(JsCast::unchecked_into)
            .unwrap_or_default();
        if batch.length() == 0 {
            return entries;
        }
        entries.extend(batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>));
    }
}

/// In order of their paths, without the hidden ones.
async fn files_below(folder: FileSystemEntry) -> Vec<File> {
    let mut waiting = vec![folder];
    let mut files = Vec::new();
    while let Some(entry) = waiting.pop() {
        if entry.is_directory() {
            let below = children(entry.unchecked_ref()).await;
            waiting.extend(
                below
                    .into_iter()
                    .filter(|child| !child.name().starts_with('.')),
            );
            continue;
        }
        let file_entry: &FileSystemFileEntry = entry.unchecked_ref();
        let file = called_back(|resolve, reject| {
            file_entry.file_with_callback_and_callback(resolve, reject)
        })
        .await;
        files.extend(file.map(|file| (entry.full_path(), file.unchecked_into::<File>())));
    }
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files
        .iter()
        .filter_map(|(path, file)| named_by_path(file, path))
        .collect()
}

/// A file's folder tells which run it belongs to, and its name is all that reaches the worker.
fn named_by_path(file: &File, path: &str) -> Option<File> {
    File::new_with_blob_sequence(&Array::of1(file), path.trim_start_matches('/')).ok()
}

/// None if no file was dropped. A browser empties the transfer once its event has ended, so it is
/// read at once.
fn dropped_files(transfer: &DataTransfer) -> Option<impl Future<Output = Vec<File>> + use<>> {
    let items = transfer.items();
    let mut files = Vec::new();
    let mut folders = Vec::new();
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        match item
            .webkit_get_as_entry()
            .ok()
            .flatten()
            .filter(FileSystemEntry::is_directory)
        {
            Some(folder) => folders.push(folder),
            None => files.extend(item.get_as_file().ok().flatten()),
        }
    }
    (files.len() + folders.len() > 0).then_some(async move {
        for folder in folders {
            files.extend(files_below(folder).await);
        }
        files
    })
}

type Taker = Rc<dyn Fn(Vec<File>)>;

thread_local!(static TAKERS: RefCell<Vec<Taker>> = RefCell::default());

/// Gives whatever is dropped on the window to `taker`, for as long as the current view lasts. An
/// inner view's comes before an outer one's.
pub fn take_drops(taker: impl Fn(Vec<File>) + 'static) {
    let taker: Taker = Rc::new(taker);
    TAKERS.with_borrow_mut(|takers| takers.push(Rc::clone(&taker)));
    super::on_leave(move || {
        TAKERS.with_borrow_mut(|takers| takers.retain(|other| !Rc::ptr_eq(other, &taker)))
    });
}

pub fn on_drop(event: web_sys::Event) {
    let transfer = event.unchecked_ref::<web_sys::DragEvent>().data_transfer();
    let Some(files) = transfer.as_ref().and_then(dropped_files) else {
        return;
    };
    event.prevent_default();
    leptos::task::spawn_local(async {
        let files = files.await;
        if let Some(taker) = TAKERS.with_borrow(|takers| takers.last().cloned()) {
            taker(files);
        }
    });
}
