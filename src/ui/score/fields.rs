//! Asking how to read a file: which fields hold the id and the reply, and how often each question
//! was asked.

use super::{again, take_with};
use crate::ui::app::Upload;
use crate::ui::browser::FileButton;
use crate::ui::prelude::*;
use vitalscope_predictions::Fields;

/// The choice of one field.
#[derive(Clone, Copy)]
struct FieldChoice {
    fields: StoredValue<Vec<String>>,
    value: RwSignal<String>,
}

impl FieldChoice {
    /// What is read now comes first if it is no single field, as a tool's own reading may be.
    fn choices(self) -> Vec<Choice> {
        let current = self.value.get_untracked();
        let fields = self.fields.read_value();
        let own = (!fields.contains(&current)).then_some(&current);
        own.into_iter()
            .chain(fields.iter())
            .map(Choice::plain)
            .collect()
    }

    /// None while the tool's own reading is chosen.
    fn chosen(self) -> Option<String> {
        Some(self.value.get_untracked()).filter(|value| self.fields.read_value().contains(value))
    }
}

#[component]
pub fn FieldChooser(
    fields: Vec<String>,
    /// The field that ids are read from now.
    id: String,
    /// The field that replies are read from now.
    answer: String,
    /// Whether the page still has the files. If not, it asks for them again.
    has_files: bool,
) -> impl IntoView {
    let fields = StoredValue::new(fields);
    let id = FieldChoice {
        fields,
        value: RwSignal::new(id),
    };
    let answer = FieldChoice {
        fields,
        value: RwSignal::new(answer),
    };
    let chosen = move || Fields {
        id: id.chosen(),
        answer: answer.chosen(),
        ..Fields::default()
    };
    let apply = if has_files {
        let read_again = move |_| {
            again(|upload| {
                upload.fields = Fields {
                    repeats: upload.fields.repeats,
                    runs: upload.fields.runs.take(),
                    ..chosen()
                }
            })
        };
        view! {
            <button class="primary" on:click=read_again>
                {words().use_fields()}
            </button>
        }
        .into_any()
    } else {
        let on_pick = move |files| {
            take_with(
                files,
                Upload {
                    fields: chosen(),
                    ..Upload::default()
                },
            )
        };
        view! { <FileButton label=words().give_files_again() multiple=true on_pick /> }.into_any()
    };
    view! {
        <div class="row">
            <SelectField label=words().id_field() choices=id.choices() value=id.value />
            <SelectField label=words().answer_field() choices=answer.choices() value=answer.value />
            {apply}
        </div>
    }
}

/// Asks which fields to read, starting from the likeliest by their names.
#[component]
pub fn AskForFields(fields: Vec<String>) -> impl IntoView {
    let named_as_id = fields
        .iter()
        .find(|field| field.to_lowercase().ends_with("id"));
    let id = named_as_id.or(fields.first())?.clone();
    let answer = fields.iter().find(|field| **field != id)?.clone();
    Some(view! { <FieldChooser fields id answer has_files=true /> })
}

#[component]
pub fn AskForRepeats() -> impl IntoView {
    let typed = RwSignal::new("1".to_owned());
    let apply = move |_| {
        let repeats = typed
            .get_untracked()
            .parse()
            .ok()
            .filter(|repeats| *repeats > 0);
        again(|upload| upload.fields.repeats = repeats);
    };
    view! {
        <div class="row">
            <Field label=words().repeats_field() kind="number" value=typed />
            <button class="primary" on:click=apply>
                {words().use_repeats()}
            </button>
        </div>
    }
}
