//! Choosing a made batch by its seed.

use super::pages;
use crate::ui::prelude::*;
use vitalscope_app::showcase::PRACTICE_SEED;
use vitalscope_source::made;

#[component]
pub fn SeedChoice(label: &'static str, on_pick: impl Fn(u64) + 'static) -> impl IntoView {
    let text = kept("practice seed", PRACTICE_SEED.to_string());
    let seed = move || text.read().trim().parse::<u64>().ok();
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(seed) = untrack(seed) {
            on_pick(seed);
        }
    };
    view! {
        <form class="row" on:submit=submit>
            <Field label=words().practice_seed() value=text />
            <button>{label}</button>
        </form>
        <Show when=move || seed().is_none()>
            <ErrorLine message=words().bad_seed() />
        </Show>
    }
}

#[component]
pub fn PracticeCard() -> impl IntoView {
    view! {
        <section class="card practice">
            <h2>{words().practice_title()}</h2>
            <p>{words().practice_about()}</p>
            <SeedChoice
                label=words().open_practice()
                on_pick=|seed| app().go(pages::batch(&made::batch(seed)))
            />
        </section>
    }
}
