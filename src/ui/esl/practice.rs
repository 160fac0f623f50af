//! Choosing a made batch by its seed.

use super::pages;
use crate::ui::prelude::*;
use vitalscope_source::made;

#[component]
pub fn PracticeCard() -> impl IntoView {
    view! {
        <section class="card practice">
            <h2>{words().practice_title()}</h2>
            <p>{words().practice_about()}</p>
            <SeedChoice
                labels=[words().open_practice()]
                on_pick=|seed, _| app().go(pages::batch(&made::batch(seed)))
            />
        </section>
    }
}
