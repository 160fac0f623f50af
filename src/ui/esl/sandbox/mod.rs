//! A made person's events under the reader's hands: the true curves, and what an edit does to the answers.

mod changes;
mod chart;
mod controls;
mod download;
mod split;
mod state;

use crate::ui::prelude::*;
use changes::ChangedAnswers;
use chart::Chart;
use controls::{EventChoice, Sliders, UndoButtons};
use download::Download;
use split::SplitCard;
use state::State;
use vitalscope_app::esl::made::MadeId;

#[component]
pub fn Sandbox(person: MadeId) -> impl IntoView {
    let state = State::new(&person);
    let error = move || {
        let error = state.task.error.get()?;
        Some(view! { <ErrorLine message=error.message /> })
    };
    let waiting = move || {
        view! {
            <Show when=move || state.task.is_running() fallback=move || view! { <UndoButtons state /> }>
                <p class="state busy" aria-busy="true">
                    {words().loading()}
                </p>
            </Show>
        }
    };
    view! {
        <div class="sandbox">
            {error} <Show when=move || state.is_ready.get() fallback=waiting>
                <div class="sandbox-columns">
                    <div>
                        <div class="row">
                            <EventChoice state />
                            <UndoButtons state />
                        </div>
                        <Sliders state />
                        <Chart state />
                    </div>
                    <div>
                        <SplitCard state />
                        <ChangedAnswers state />
                        <Download state person=person.clone() />
                    </div>
                </div>
            </Show>
        </div>
    }
}
