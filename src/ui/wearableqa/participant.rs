//! One participant's whole history, with the questions about it.

use super::sources::OtherSources;
use crate::ui::prelude::*;
use crate::ui::questions::PersonQuestions;
use crate::ui::record::PersonScreen;
use vitalscope_app::wearableqa::{ABOUT, WearableQaError};

#[component]
pub fn ParticipantPage(person: String) -> impl IntoView {
    let crumbs = vec![Crumb::new(
        Page::Bank(ABOUT.only_bank(), None).href(),
        "WearableQA",
    )];
    if app()
        .settings
        .with_untracked(|settings| !settings.use_raw && settings.local.is_none())
    {
        return view! {
            <Heading crumbs title=person about=words().whole_history() />
            <div class="state">
                <p>{words().say(&WearableQaError::NeedsRaw.into())}</p>
                <div class="row">
                    <OtherSources />
                </div>
            </div>
        }
        .into_any();
    }
    let id = StoredValue::new(person.clone());
    let questions =
        move || view! { <PersonQuestions bank=ABOUT.only_bank() person=id.get_value() /> };
    view! {
        <PersonScreen crumbs id=person call=move || call::participant(id.get_value()) questions>
            <p class="muted small">{words().whole_history()}</p>
        </PersonScreen>
    }
    .into_any()
}
