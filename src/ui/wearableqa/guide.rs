//! What WearableQA asks, how its answers are grounded, and what its paper found.

use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::wearableqa::ABOUT;
use vitalscope_app::wearableqa::PAPER;
use vitalscope_app::wearableqa::prompt::Layout;
use vitalscope_app::wearableqa::published::{
    BY_GROUP, BY_INPUT, BY_PROMPTING, FAVOURITE_LETTER, PRIOR_LEAD, WITHOUT_SERIES,
};

/// A value of the taxonomy, and what it means.
#[component]
fn Term(value: &'static str, meaning: &'static str) -> impl IntoView {
    view! {
        <div>
            <dt>{words().facet_value("", value)}</dt>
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
    #[prop(default = |_, _| None)] interval: fn(&str, f64) -> Option<(f64, f64)>,
) -> impl IntoView {
    let pairs = models.iter().map(|(model, first_score, second_score)| {
        let scores = vec![
            (format!("{model}, {first}"), *first_score),
            (second.clone(), *second_score),
        ];
        view! {
            <div class="paired">
                <ScoreBars scores interval />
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
        words().worst_image(),
        words().best_image(),
        words().with_python(),
    ];
    let priors = PRIOR_LEAD.map(|(name, lead)| (name.to_owned(), lead));
    view! {
        <h3>{words().found_thinking()}</h3>
        <p>{words().found_thinking_about()}</p>
        <PairedBars
            models=&BY_PROMPTING
            first=words().chain_of_thought()
            second=words().direct()
            interval=ABOUT.published_interval
        />

        <h3>{words().found_groups()}</h3>
        <p>{words().found_groups_about()}</p>
        <PairedBars
            models=&BY_GROUP
            first=words().facet_value("", "data")
            second=words().facet_value("", "health")
        />

        <h3>{words().found_tools()}</h3>
        <p>{words().found_tools_about()}</p>
        <ScoreBars scores=named(inputs, BY_INPUT) interval=ABOUT.published_interval />

        <h3>{words().position_bias()}</h3>
        <p>{words().found_bias_about()}</p>
        <ScoreBars scores=named([words().direct(), words().chain_of_thought()], FAVOURITE_LETTER) />

        <h3>{words().found_priors()}</h3>
        <p>{words().found_priors_about()}</p>
        <ScoreBars scores=priors.into() />
        <p>{words().found_series_about()}</p>
        <ScoreBars
            scores=named([words().with_series(), words().without_series()], WITHOUT_SERIES)
            interval=ABOUT.published_interval
        />
        <p class="muted small">{words().published_intervals()}</p>
    }
}

#[component]
pub fn WearableQaGuide() -> impl IntoView {
    view! {
        <section class="card">
            <h2>{words().the_axes()}</h2>
            <p>{words().description_of(&ABOUT)}</p>
            <dl class="facts">
                <Term value="data" meaning=words().means_data() />
                <Term value="health" meaning=words().means_health() />
                <Term value="single" meaning=words().means_single() />
                <Term value="cross" meaning=words().means_cross() />
            </dl>
        </section>
        <section class="card">
            <h2>{words().two_groundings()}</h2>
            <dl class="facts">
                <Term value="literature" meaning=words().means_literature() />
                <Term value="population" meaning=words().means_population() />
            </dl>
            <ol class="steps">
                <li>{words().gate_effect()}</li>
                <li>{words().gate_robust()}</li>
                <li>{words().gate_discovery()}</li>
            </ol>
        </section>
        <section class="card">
            <h2>{words().four_layouts()}</h2>
            <p>{words().four_layouts_about()}</p>
            <Load call=call::layout_samples let:samples>
                <LayoutSamples samples />
            </Load>
        </section>
        <section class="card">
            <h2>{words().paper_found()}</h2>
            <PaperFindings />
        </section>
        <section class="card">
            <h2>{words().sources()}</h2>
            <p>{words().second_hand()}</p>
            <OutsideLink href=PAPER>"arXiv 2609.05405"</OutsideLink>
        </section>
    }
}
