//! How ESL-Bench is made, asked and released.

use super::simulation;
use crate::benchmark::Benchmark;
use crate::demo::people::PEOPLE;
use crate::demo::{BANK, BATCH, EXAMPLES};
use crate::esl::{DIMENSIONS, SITE};
use crate::ui::app::source_href;
use crate::ui::esl::bank_id;
use crate::ui::prelude::*;
use crate::ui::report::published_bars;

pub fn view() -> AnyView {
    let asks = [
        text::asks_lookup(),
        text::asks_trend(),
        text::asks_comparison(),
        text::asks_anomaly(),
        text::asks_explanation(),
    ];
    let dimension = |((name, asks), example): ((&str, &str), &str)| {
        let name = text::facet_value("dimension", name);
        let page = Page::Bank(bank_id(BATCH, BANK), Some(format!("{}_{example}", PEOPLE[0].id)));
        group(
            "",
            [
                words("dt", "", &name),
                el(
                    "dd",
                    "",
                    all([format!("{asks} ").into_any(), link(source_href(true, &page.into()), text::example_of(name))]),
                ),
            ],
        )
    };
    let steps = [text::made_person(), text::made_days(), text::made_files()].map(|step| words("li", "", step));
    all([
        section(text::how_made(), [para(text::how_made_about()), el("ol", "steps", all(steps))]),
        section(text::one_event(), [para(text::one_event_about()), simulation::one_event()]),
        section(
            text::taken_apart(),
            [para(text::taken_apart_about()), simulation::taken_apart(), notice(text::only_an_illustration())],
        ),
        section(
            text::five_dimensions(),
            [el("dl", "facts", all(DIMENSIONS.into_iter().zip(asks).zip(EXAMPLES).map(dimension)))],
        ),
        section(text::monthly_batches(), [para(text::monthly_batches_about())]),
        section(text::published(), [published_bars(Benchmark::Esl, None)]),
        section(
            text::sources(),
            [row([
                link(SITE.into(), "healthmemoryarena.ai"),
                link("https://github.com/thetahealth/mirobody-eval".into(), "thetahealth/mirobody-eval"),
            ])],
        ),
    ])
}
