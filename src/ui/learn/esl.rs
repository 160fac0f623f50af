//! How ESL-Bench is made, asked and released.

use super::simulation::{OneEvent, TakenApart};
use crate::benchmark::Benchmark;
use crate::demo::people::PEOPLE;
use crate::demo::{BANK, BATCH, EXAMPLES};
use crate::esl::{DIMENSIONS, SITE};
use crate::ui::app::source_href;
use crate::ui::esl::bank_id;
use crate::ui::prelude::*;
use crate::ui::report::PublishedBars;

/// What each dimension asks, with a link to an example in the demo.
#[component]
fn Dimensions() -> impl IntoView {
    let asks = [
        text::asks_lookup(),
        text::asks_trend(),
        text::asks_comparison(),
        text::asks_anomaly(),
        text::asks_explanation(),
    ];
    let entries = DIMENSIONS
        .into_iter()
        .zip(asks)
        .zip(EXAMPLES)
        .map(|((name, asks), example)| {
            let name = text::facet_value("dimension", name);
            let link_text = text::example_of(&name);
            let page = Page::Bank(
                bank_id(BATCH, BANK),
                Some(format!("{}_{example}", PEOPLE[0].id)),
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
            <h2>{text::how_made()}</h2>
            <p>{text::how_made_about()}</p>
            <ol class="steps">
                <li>{text::made_person()}</li>
                <li>{text::made_days()}</li>
                <li>{text::made_files()}</li>
            </ol>
        </section>
        <section class="card">
            <h2>{text::one_event()}</h2>
            <p>{text::one_event_about()}</p>
            <OneEvent />
        </section>
        <section class="card">
            <h2>{text::taken_apart()}</h2>
            <p>{text::taken_apart_about()}</p>
            <TakenApart />
            <p class="notice">{text::only_an_illustration()}</p>
        </section>
        <section class="card">
            <h2>{text::five_dimensions()}</h2>
            <Dimensions />
        </section>
        <section class="card">
            <h2>{text::monthly_batches()}</h2>
            <p>{text::monthly_batches_about()}</p>
        </section>
        <section class="card">
            <h2>{text::published()}</h2>
            <PublishedBars benchmark=Benchmark::Esl />
        </section>
        <section class="card">
            <h2>{text::sources()}</h2>
            <div class="row">
                <OutsideLink href=SITE>"healthmemoryarena.ai"</OutsideLink>
                <OutsideLink href="https://github.com/thetahealth/mirobody-eval">
                    "thetahealth/mirobody-eval"
                </OutsideLink>
            </div>
        </section>
    }
}
