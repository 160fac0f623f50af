//! The clean file to submit, and the answer lines that may be added to it.

use super::exports::DownloadButton;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::score::HowToSubmit;
use vitalscope_app::export::Export;
use vitalscope_scoring::submission::{Change, Summary};

#[component]
fn AddedLine(change: Change) -> impl IntoView {
    view! {
        <div class="finding">
            <code>{change.id}</code>
            <pre tabindex="0">{change.ending} "\n" <ins>{change.added}</ins></pre>
        </div>
    }
}

/// The button comes only after the changes, so that they are seen first.
#[component]
fn ReviewChanges(run: StoredValue<String>, changes: Vec<Change>, task: Task) -> impl IntoView {
    let summary = words().review_restated(changes.len());
    let what = Export::Submission { restate: true };
    view! {
        <Details summary>
            <p class="muted">{words().restate_about()}</p>
            <Paged items=changes size=10 let:page>
                {page.into_iter().map(|change| view! { <AddedLine change /> }).collect_view()}
            </Paged>
            <DownloadButton label=words().download_restated() run what task />
        </Details>
    }
}

/// A sentence for each reason for which replies were left out.
fn left_out(summary: &Summary) -> Vec<String> {
    let reasons = [
        (summary.failed, words().left_failed(summary.failed)),
        (summary.empty, words().left_empty(summary.empty)),
        (summary.repeats, words().left_repeats(summary.repeats)),
        (summary.foreign, words().left_foreign(summary.foreign)),
    ];
    reasons
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(_, sentence)| sentence)
        .collect()
}

#[component]
fn LoadedSubmission(run: StoredValue<String>, summary: Summary, is_main: bool) -> impl IntoView {
    let task = Task::new();
    let left_out = left_out(&summary);
    let what = Export::Submission { restate: false };
    let download = (summary.kept > 0)
        .then(|| view! { <DownloadButton label=words().download_submission() run what task primary=is_main /> });
    let changes = summary.changes;
    let review = (!changes.is_empty()).then(|| view! { <ReviewChanges run changes task /> });
    view! {
        <div class="row submission">
            {download} <span>{words().submission_keeps(figures::count(summary.kept))}</span>
        </div>
        <Bullets items=left_out />
        {review}
        <TaskStatus task />
        <Details summary=words().submitting_title()>
            <HowToSubmit />
        </Details>
    }
}

/// Unless it is the screen's main action, it waits behind a summary.
#[component]
pub fn CleanSubmission(run: StoredValue<String>, is_main: bool) -> impl IntoView {
    let content = move || {
        view! {
            <Load call=move || call::submission(run.get_value()) let:summary>
                <LoadedSubmission run summary is_main />
            </Load>
        }
    };
    match is_main {
        true => content().into_any(),
        false => {
            view! { <Details summary=words().clean_submission()>{content()}</Details> }.into_any()
        }
    }
}
