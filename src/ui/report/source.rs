//! Which fields of which files a report was read from, and the ways to read them otherwise.

use crate::ui::prelude::*;
use crate::ui::score::{self, FieldChooser};
use vitalscope_model::FileNote;

const MAX_FILES_NAMED: usize = 20;

#[component]
fn FileChoices(run: String, files: Vec<FileNote>) -> impl IntoView {
    // The page has the files only until it is left or reloaded.
    let has_files = app()
        .upload
        .read_untracked()
        .as_ref()
        .is_some_and(|upload| upload.run == Some(run));
    let notes = files
        .iter()
        .take(MAX_FILES_NAMED)
        .map(|file| view! { <p class="muted small">{words().file_note(file)}</p> })
        .collect_view();
    let chooser = files.into_iter().find(|file| file.fields.len() > 1).map(|file| {
        view! { <FieldChooser fields=file.fields id=file.id_field answer=file.answer_field has_files /> }
    });
    let change_bank = |_| score::again(|upload| upload.picks_bank = true);
    view! {
        {notes}
        {chooser}
        {has_files
            .then(|| {
                view! {
                    <button class="plain" on:click=change_bank>
                        {words().change_bank()}
                    </button>
                }
            })}
    }
}

#[component]
pub fn ReadFrom(run: String, files: Vec<FileNote>) -> impl IntoView {
    let first = files.first()?;
    let summary = words().read_from(&first.answer_field, &first.id_field);
    Some(view! {
        <div class="read-from">
            <Details summary>
                <FileChoices run files />
            </Details>
        </div>
    })
}
