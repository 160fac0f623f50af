//! How ESL-Bench is made, asked and released.

use super::sandbox::Sandbox;
use crate::ui::app::source_href;
use crate::ui::prelude::*;
use crate::ui::report::PublishedBars;
use vitalscope_app::esl::{ABOUT, DIMENSIONS, SITE};
use vitalscope_app::showcase::{self, EXAMPLES};

/// What each dimension asks, with a link to an example in the demo.
#[component]
fn Dimensions() -> impl IntoView {
    let asks = [
        words().asks_lookup(),
        words().asks_trend(),
        words().asks_comparison(),
        words().asks_anomaly(),
        words().asks_explanation(),
    ];
    let entries = DIMENSIONS
        .into_iter()
        .zip(asks)
        .zip(EXAMPLES)
        .map(|((name, asks), example)| {
            let name = words().facet_value("dimension", name);
            let link_text = words().example_of(&name);
            let page = Page::Bank(
                showcase::bank(),
                Some(format!("{}_{example}", showcase::demo_person(1))),
            );
            view! {
                <div>
                    <dt>{name}</dt>
                    <dd>{asks} " " <a href=source_href(true, &page.into())>{link_text}</a></dd>
                </div>
            }
        });
    view! { <dl class="facts">{entries.collect_view()}</dl> }
}

#[component]
pub fn EslGuide() -> impl IntoView {
    view! {
        <section class="card">
            <h2>{words().how_made()}</h2>
            <p>{words().how_made_about()}</p>
            <ol class="steps">
                <li>{words().made_person()}</li>
                <li>{words().made_days()}</li>
                <li>{words().made_files()}</li>
            </ol>
        </section>
        <section class="card">
            <h2>{words().one_event()}</h2>
            <p>{words().one_event_about()}</p>
            <Sandbox person=showcase::sandbox_person() />
            <p class="notice">{words().only_an_illustration()}</p>
        </section>
        <section class="card">
            <h2>{words().five_dimensions()}</h2>
            <Dimensions />
        </section>
        <section class="card">
            <h2>{words().monthly_batches()}</h2>
            <p>{words().monthly_batches_about()}</p>
        </section>
        <section class="card">
            <h2>{words().published()}</h2>
            <PublishedBars benchmark=&ABOUT />
        </section>
        <section class="card">
            <h2>{words().sources()}</h2>
            <div class="row">
                <OutsideLink href=SITE>"healthmemoryarena.ai"</OutsideLink>
                <OutsideLink href="https://github.com/thetahealth/mirobody-eval">
                    "thetahealth/mirobody-eval"
                </OutsideLink>
            </div>
        </section>
    }
}
