//! What WearableQA asks, how its answers are grounded, and what its paper found.

use crate::report::published::{
    BY_GROUP, BY_INPUT, FAVOURITE_LETTER, PRIOR_LEAD, WEARABLEQA, WITHOUT_SERIES,
};
use crate::ui::prelude::*;
use crate::wearableqa::PAPER;
use crate::wearableqa::prompt::Layout;

/// A value of the taxonomy, and what it means.
#[component]
fn Term(value: &'static str, meaning: &'static str) -> impl IntoView {
    view! {
        <div>
            <dt>{text::facet_value("", value)}</dt>
            <dd>{meaning}</dd>
        </div>
    }
}

/// `samples` are in the order of `Layout::ALL`.
#[component]
fn LayoutSamples(samples: Vec<String>) -> impl IntoView {
    let chosen = RwSignal::new(0);
    let tabs = Layout::ALL.into_iter().enumerate().map(|(index, layout)| {
        view! {
            <button
                aria-pressed=move || (chosen.get() == index).to_string()
                on:click=move |_| chosen.set(index)
            >
                {layout.name()}
            </button>
        }
    });
    let sample = Signal::derive(move || samples.get(chosen.get()).cloned().unwrap_or_default());
    view! {
        <div class="tabs">{tabs.collect_view()}</div>
        <Preformatted text=sample />
    }
}

/// Two bars for each model, named `first` and `second`.
#[component]
fn PairedBars(
    models: &'static [(&'static str, f64, f64)],
    #[prop(into)] first: String,
    #[prop(into)] second: String,
) -> impl IntoView {
    let pairs = models.iter().map(|(model, first_score, second_score)| {
        let scores = vec![
            (format!("{model}, {first}"), *first_score),
            (second.clone(), *second_score),
        ];
        view! {
            <div class="paired">
                <ScoreBars scores />
            </div>
        }
    });
    pairs.collect_view()
}

fn named<const N: usize>(names: [&str; N], scores: [f64; N]) -> Vec<(String, f64)> {
    names.into_iter().map(String::from).zip(scores).collect()
}

#[component]
fn PaperFindings() -> impl IntoView {
    let inputs = [
        "row",
        "csv",
        text::worst_image(),
        text::best_image(),
        text::with_python(),
    ];
    let priors = PRIOR_LEAD.map(|(name, lead)| (name.to_owned(), lead));
    view! {
        <h3>{text::found_thinking()}</h3>
        <p>{text::found_thinking_about()}</p>
        <PairedBars models=&WEARABLEQA first=text::chain_of_thought() second=text::direct() />

        <h3>{text::found_groups()}</h3>
        <p>{text::found_groups_about()}</p>
        <PairedBars
            models=&BY_GROUP
            first=text::facet_value("", "data")
            second=text::facet_value("", "health")
        />

        <h3>{text::found_tools()}</h3>
        <p>{text::found_tools_about()}</p>
        <ScoreBars scores=named(inputs, BY_INPUT) />

        <h3>{text::position_bias()}</h3>
        <p>{text::found_bias_about()}</p>
        <ScoreBars scores=named([text::direct(), text::chain_of_thought()], FAVOURITE_LETTER) />

        <h3>{text::found_priors()}</h3>
        <p>{text::found_priors_about()}</p>
        <ScoreBars scores=priors.into() />
        <p>{text::found_series_about()}</p>
        <ScoreBars scores=named([text::with_series(), text::without_series()], WITHOUT_SERIES) />
    }
}

#[component]
pub fn WearableQaGuide() -> impl IntoView {
    view! {
        <section class="card">
            <h2>{text::the_axes()}</h2>
            <p>{text::wearableqa_about()}</p>
            <dl class="facts">
                <Term value="data" meaning=text::means_data() />
                <Term value="health" meaning=text::means_health() />
                <Term value="single" meaning=text::means_single() />
                <Term value="cross" meaning=text::means_cross() />
            </dl>
        </section>
        <section class="card">
            <h2>{text::two_groundings()}</h2>
            <dl class="facts">
                <Term value="literature" meaning=text::means_literature() />
                <Term value="population" meaning=text::means_population() />
            </dl>
            <ol class="steps">
                <li>{text::gate_effect()}</li>
                <li>{text::gate_robust()}</li>
                <li>{text::gate_discovery()}</li>
            </ol>
        </section>
        <section class="card">
            <h2>{text::four_layouts()}</h2>
            <p>{text::four_layouts_about()}</p>
            <Load call=call::layout_samples let:samples>
                <LayoutSamples samples />
            </Load>
        </section>
        <section class="card">
            <h2>{text::paper_found()}</h2>
            <PaperFindings />
        </section>
        <section class="card">
            <h2>{text::sources()}</h2>
            <p>{text::second_hand()}</p>
            <OutsideLink href=PAPER>"arXiv 2609.05405"</OutsideLink>
        </section>
    }
}
