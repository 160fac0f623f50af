//! The questions whose answers the edits have changed.

use super::state::State;
use crate::ui::prelude::*;
use gloo_timers::future::TimeoutFuture;
use vitalscope_app::esl_maker::sandbox::{Changed, Changes, Failure};

/// Asking every question again holds up the chart, so it waits for a pause between key presses.
const PAUSE_MS: u32 = 400;
const CHANGES_A_PAGE: usize = 5;

#[component]
fn ChangedAnswer(changed: Changed) -> impl IntoView {
    let (class, new) = match changed.new {
        Ok(answer) => ("", answer),
        Err(Failure::NoEvent) => ("warn", words().failed_no_event().into()),
        Err(Failure::Gate) => ("warn", words().failed_gate().into()),
        Err(Failure::Unclear) => ("warn", words().failed_unclear().into()),
    };
    view! {
        <li>
            <span class="clamp" title=changed.text.clone()>{format!("Q{:03} · {}", changed.number, changed.text)}</span>
            <span class="muted">{words().answer_was()} " " {changed.old} " → " {words().answer_now()} " "</span>
            <strong class=class>{new}</strong>
        </li>
    }
}

#[component]
fn ChangeList(changes: Changes) -> impl IntoView {
    view! {
        <p role="status">{words().changes_count(changes.changed.len(), changes.questions)}</p>
        <Paged items=changes.changed size=CHANGES_A_PAGE let:page>
            <ul class="bare changes">
                {page.into_iter().map(|changed| view! { <ChangedAnswer changed /> }).collect_view()}
            </ul>
        </Paged>
    }
}

#[component]
pub fn ChangedAnswers(state: State) -> impl IntoView {
    let (task, changes) = (Task::new(), RwSignal::new(None));
    Effect::new(move || {
        let edits = state.edits.get();
        changes.set(None);
        task.start(async move {
            if !edits.is_empty() {
                TimeoutFuture::new(PAUSE_MS).await;
                changes.set(Some(
                    task.ask(call::sandbox_changes(state.person.get_value(), edits))
                        .await?,
                ));
            }
            Ok(())
        });
    });
    view! {
        <section>
            <h2>{words().changes_title()}</h2>
            <Show when=move || state.edits.read().is_empty() fallback=move || view! { <TaskStatus task /> }>
                <p class="muted">{words().changes_none_yet()}</p>
            </Show>
            {move || changes.get().map(|changes| view! { <ChangeList changes /> })}
        </section>
    }
}
