//! Choosing made data by its seed.

use super::{ErrorLine, Field};
use crate::ui::app::words;
use crate::ui::browser::kept::kept;
use leptos::prelude::*;
use vitalscope_app::showcase::PRACTICE_SEED;

/// A button for each of `labels`. `on_pick` is given the seed and the button's place, and Enter
/// presses the first.
#[component]
pub fn SeedChoice(
    #[prop(into)] labels: Vec<&'static str>,
    on_pick: impl Fn(u64, usize) + Copy + Send + 'static,
) -> impl IntoView {
    let text = kept("practice seed", PRACTICE_SEED.to_string());
    let seed = move || text.read().trim().parse::<u64>().ok();
    let button = move |(nth, label)| {
        let pick = move |_| untrack(seed).map_or((), |seed| on_pick(seed, nth));
        view! { <button on:click=pick>{label}</button> }
    };
    view! {
        <form class="row seed" on:submit=|event| event.prevent_default()>
            <Field label=words().practice_seed() value=text />
            {labels.into_iter().enumerate().map(button).collect_view()}
        </form>
        <Show when=move || seed().is_none()>
            <ErrorLine message=words().bad_seed() />
        </Show>
    }
}
