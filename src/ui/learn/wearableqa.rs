//! What WearableQA asks, how its answers are grounded, and what its paper found.

use crate::report::published::{BY_GROUP, BY_INPUT, FAVOURITE_LETTER, PRIOR_LEAD, WEARABLEQA, WITHOUT_SERIES};
use crate::ui::prelude::*;
use crate::wearableqa::PAPER;
use crate::wearableqa::prompt::Layout;

fn terms(terms: impl IntoIterator<Item = (&'static str, &'static str)>) -> AnyView {
    el(
        "dl",
        "facts",
        all(terms.into_iter().map(|(value, meaning)| {
            group("", [words("dt", "", text::facet_value("", value)), words("dd", "", meaning)])
        })),
    )
}

fn layouts() -> AnyView {
    load(call::layout_samples, |samples| {
        let chosen = RwSignal::new(0);
        let samples = StoredValue::new(samples);
        let tab = |(index, layout): (usize, Layout)| {
            Button::new(layout.name())
                .pressed(Signal::derive(move || chosen.get() == index))
                .on(move || chosen.set(index))
        };
        all([
            group("tabs", Layout::ALL.into_iter().enumerate().map(tab)),
            preformatted(move || samples.read_value().get(chosen.get()).cloned()),
        ])
    })
}

/// Two bars for each model.
fn paired(rows: &[(&str, f64, f64)], names: [&str; 2]) -> AnyView {
    let pair = |(model, a, b): &(&str, f64, f64)| {
        group("paired", [score_bars([(format!("{model}, {}", names[0]), *a), (names[1].into(), *b)])])
    };
    all(rows.iter().map(pair))
}

fn named<const N: usize>(names: [&str; N], scores: [f64; N]) -> AnyView {
    score_bars(owned(names).into_iter().zip(scores))
}

pub fn view() -> AnyView {
    let finding = |title: &str, about: &str, chart| all([words("h3", "", title), para(about), chart]);
    let axes = [
        ("data", text::means_data()),
        ("health", text::means_health()),
        ("single", text::means_single()),
        ("cross", text::means_cross()),
    ];
    let gates = [text::gate_effect(), text::gate_robust(), text::gate_discovery()].map(|gate| words("li", "", gate));
    let inputs = ["row", "csv", text::worst_image(), text::best_image(), text::with_python()];
    all([
        section(text::the_axes(), [para(text::wearableqa_about()), terms(axes)]),
        section(
            text::two_groundings(),
            [
                terms([("literature", text::means_literature()), ("population", text::means_population())]),
                el("ol", "steps", all(gates)),
            ],
        ),
        section(text::four_layouts(), [para(text::four_layouts_about()), layouts()]),
        section(
            text::paper_found(),
            [
                finding(
                    text::found_thinking(),
                    text::found_thinking_about(),
                    paired(&WEARABLEQA, [text::chain_of_thought(), text::direct()]),
                ),
                finding(
                    text::found_groups(),
                    text::found_groups_about(),
                    paired(&BY_GROUP, [&text::facet_value("", "data"), &text::facet_value("", "health")]),
                ),
                finding(text::found_tools(), text::found_tools_about(), named(inputs, BY_INPUT)),
                finding(
                    text::position_bias(),
                    text::found_bias_about(),
                    named([text::direct(), text::chain_of_thought()], FAVOURITE_LETTER),
                ),
                finding(
                    text::found_priors(),
                    text::found_priors_about(),
                    named(PRIOR_LEAD.map(|lead| lead.0), PRIOR_LEAD.map(|lead| lead.1)),
                ),
                para(text::found_series_about()),
                named([text::with_series(), text::without_series()], WITHOUT_SERIES),
            ],
        ),
        section(text::sources(), [para(text::second_hand()), link(PAPER.into(), "arXiv 2609.05405")]),
    ])
}
