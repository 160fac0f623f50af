//! Drafts of reports for the publisher's discussions. The user copies a draft, and nothing is
//! posted.

use crate::esl::ABOUT;
use crate::esl::audit::{Draft, ERROR_TYPES};
use crate::model::Question;
use crate::service::Provenance;
use crate::source::DEFAULT_HUB;
use crate::ui::browser;
use crate::ui::prelude::*;

/// Names a path of the dataset, at a commit if that is known.
pub fn reference(path: &str, commit: &str) -> String {
    let at = if commit.is_empty() { "" } else { " @ " };
    format!("{}/data/{path}{at}{commit}", ABOUT.repository)
}

pub fn draft_for_question(from: &Provenance, question: &Question) -> Draft {
    let subset = format!("{}/{}", from.bank.batch, from.bank.name);
    Draft {
        reference: reference(&subset, &from.commit),
        subset,
        row: question.id.clone(),
        error_type: "Q&A".into(),
        description: format!("> {}", question.text),
        correction: String::new(),
    }
}

#[component]
pub fn DraftEditor(draft: Draft) -> impl IntoView {
    let error_type = RwSignal::new(draft.error_type.clone());
    let description = RwSignal::new(draft.description.clone());
    let correction = RwSignal::new(draft.correction.clone());
    let post = Memo::new(move |_| {
        let edited = Draft {
            error_type: error_type.get(),
            description: description.get(),
            correction: correction.get(),
            ..draft.clone()
        };
        edited.text()
    });
    let about = if app().is_demo() {
        text::draft_of_demo()
    } else {
        text::draft_about()
    };
    let discussions = format!("{DEFAULT_HUB}/datasets/{}/discussions", ABOUT.repository);
    view! {
        <p class="muted">{about}</p>
        <SelectField
            label=text::error_type()
            choices=ERROR_TYPES.map(Choice::plain)
            value=error_type
        />
        <TextArea label=text::description() value=description />
        <TextArea label=text::correction() value=correction />
        <Preformatted text=post />
        <div class="row">
            <button on:click=move |_| browser::copy(post.get_untracked())>{text::copy()}</button>
            <OutsideLink href=discussions>{text::discussions()}</OutsideLink>
        </div>
    }
}
