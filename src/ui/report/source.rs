//! Which fields of which files a report was read from, and the ways to read them otherwise.

use crate::service::ReportView;
use crate::ui::prelude::*;
use crate::ui::score;

const MAX_FILES_NAMED: usize = 20;

pub fn view(report: &ReportView) -> AnyView {
    // The files are at hand only until the page is left or reloaded.
    let is_at_hand = app()
        .upload
        .with_untracked(|upload| upload.as_ref().is_some_and(|upload| upload.run.as_ref() == Some(&report.id)));
    let files = report.files.clone();
    let Some(first) = files.first() else {
        return nothing();
    };
    let summary = text::read_from(&first.answer_field, &first.id_field);
    let content = move || {
        let changeable = files.iter().find(|file| file.fields.len() > 1);
        all([
            all(files.iter().take(MAX_FILES_NAMED).map(|file| words("p", "muted small", text::file_note(file)))),
            all(changeable
                .map(|file| score::choose_fields(file.fields.clone(), &file.id_field, &file.answer_field, is_at_hand))),
            when(is_at_hand, || {
                Button::new(text::change_bank()).plain().on(|| score::again(|upload| upload.picks_bank = true))
            }),
        ])
    };
    group("read-from", [details(summary, content)])
}
