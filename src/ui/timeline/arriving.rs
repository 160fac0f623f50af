//! A timeline while it downloads. It can only be looked at, so nothing is computed or exported from it.

use super::Scene;
use super::strips::Strips;
use crate::ui::client;
use crate::ui::prelude::*;
use gloo_timers::future::TimeoutFuture;
use vitalscope_model::Provenance;
use vitalscope_scoring::Case;

const FIRST_LOOK_MS: u32 = 100;
/// Once there is a chart, since each look copies all that has come.
const LATER_LOOK_MS: u32 = 150;

#[component]
fn Chart(first: Arc<Case>, latest: RwSignal<Option<Arc<Case>>>) -> impl IntoView {
    let scene = Scene::new(
        Arc::clone(&first.record),
        &first.evidence,
        first.part.clone(),
    );
    Effect::new(move || {
        if let Some(case) = latest.get() {
            scene.update(Arc::clone(&case.record), &case.evidence, case.part.clone());
        }
    });
    view! {
        <div class="card arriving" data-loading=move || scene.loading_attribute() inert>
            <div class="timeline">
                <Strips scene />
            </div>
        </div>
    }
}

/// Shows what has come of a person's record, for as long as it is in the page.
#[component]
pub fn Arriving(
    from: Provenance,
    person: String,
    /// The words of the question that the chart opens on.
    #[prop(optional)]
    question: String,
) -> impl IntoView {
    let latest = RwSignal::new(None::<Arc<Case>>);
    Task::new().start(async move {
        loop {
            let has_chart = latest.read_untracked().is_some();
            TimeoutFuture::new(if has_chart {
                LATER_LOOK_MS
            } else {
                FIRST_LOOK_MS
            })
            .await;
            let look = call::so_far(from.clone(), person.clone(), question.clone());
            // The download's own call tells of any failure.
            let case = client::ask(look, None).await?;
            if case.is_some() || has_chart {
                latest.set(case.map(Arc::new));
            }
        }
    });
    view! {
        <Show when=move || latest.read().is_some()>
            {latest.get_untracked().map(|first| view! { <Chart first latest /> })}
        </Show>
    }
}
