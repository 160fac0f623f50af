//! Both benchmarks in a few minutes, for someone who has read neither paper.

mod esl;
mod simulation;
mod wearableqa;

use super::prelude::*;
use super::questions::reading::TryScorer;
use crate::benchmark::Benchmark;
use crate::model::Question;
use esl::EslGuide;
use wearableqa::WearableQaGuide;

#[component]
fn Limits() -> impl IntoView {
    let gold = serde_json::json!({"answer_type": "numeric_value", "expected_value": 36});
    let question = Question {
        gold: Some((&gold).into()),
        ..Question::default()
    };
    view! {
        <section class="card">
            <h2>{text::learn_limits()}</h2>
            <ul>
                <li>{text::limit_synthetic()}</li>
                <li>{text::limit_rules()}</li>
                <li>{text::limit_choice()}</li>
                <li>{text::limit_cohort()}</li>
                <li>{text::limit_public()}</li>
                <li>{text::limit_noise()}</li>
            </ul>
        </section>
        <section class="card">
            <h2>{text::try_scorer()}</h2>
            <p>{text::learn_scorer()}</p>
            <Details summary=text::learn_scorer_open()>
                <TryScorer benchmark=Benchmark::Esl question revealed=RwSignal::new(true) />
            </Details>
        </section>
    }
}

#[component]
fn PartTab(part: &'static str, label: &'static str, open: Memo<&'static str>) -> impl IntoView {
    view! {
        <button
            aria-pressed=move || (open.get() == part).to_string()
            on:click=move |_| app().set("part", Some(part.into()))
        >
            {label}
        </button>
    }
}

#[component]
pub fn LearnPage() -> impl IntoView {
    let wanted = app().parameter("part");
    let open = Memo::new(move |_| match wanted.get().as_deref() {
        Some("wearableqa") => "wearableqa",
        Some("limits") => "limits",
        _ => "esl",
    });
    view! {
        <div class="narrow learn">
            <Heading title=text::nav_learn() about=text::learn_about() />
            <div class="tabs">
                <PartTab part="esl" label="ESL-Bench" open />
                <PartTab part="wearableqa" label="WearableQA" open />
                <PartTab part="limits" label=text::learn_limits() open />
            </div>
            <Show when=move || open.get() == "esl">
                <EslGuide />
            </Show>
            <Show when=move || open.get() == "wearableqa">
                <WearableQaGuide />
            </Show>
            <Show when=move || open.get() == "limits">
                <Limits />
            </Show>
            <p>
                <a href=Page::Quiz.href()>{text::learn_to_quiz()}</a>
            </p>
        </div>
    }
}
