//! The files of a drop, with each dropped folder standing for the files below it.

use js_sys::{Array, Function, Promise};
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
    files.into_iter().map(|(_, file)| file).collect()
}

/// None if no file was dropped. A browser empties the transfer once its event has ended, so it is
/// read at once.
pub fn dropped_files(transfer: &DataTransfer) -> Option<impl Future<Output = Vec<File>> + use<>> {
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
