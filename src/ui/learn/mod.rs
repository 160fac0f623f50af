//! Both benchmarks in a few minutes, for someone who has read neither paper.

mod esl;
mod simulation;
mod wearableqa;

use super::prelude::*;
use super::questions::reading::try_scorer;
use crate::benchmark::Benchmark;
use crate::model::Question;

fn scorer() -> AnyView {
    let gold = serde_json::json!({"answer_type": "numeric_value", "expected_value": 36});
    let question = Question { gold: Some((&gold).into()), ..Question::default() };
    section(
        text::try_scorer(),
        [
            para(text::learn_scorer()),
            details(text::learn_scorer_open(), move || {
                try_scorer(Benchmark::Esl, question.clone(), RwSignal::new(true))
            }),
        ],
    )
}

fn limits() -> AnyView {
    let limits = [
        text::limit_synthetic(),
        text::limit_rules(),
        text::limit_choice(),
        text::limit_cohort(),
        text::limit_public(),
        text::limit_noise(),
    ];
    all([section(text::learn_limits(), [bullets(owned(limits))]), scorer()])
}

pub fn view() -> AnyView {
    let wanted = app().parameter("part");
    let parts = [
        ("esl", "ESL-Bench", esl::view as fn() -> AnyView),
        ("wearableqa", "WearableQA", wearableqa::view),
        ("limits", text::learn_limits(), limits),
    ];
    let part =
        Memo::new(move |_| parts.iter().position(|part| wanted.get().as_deref() == Some(part.0)).unwrap_or_default());
    let tab = |(index, (name, label, _)): (usize, (&'static str, &str, _))| {
        Button::new(label)
            .pressed(Signal::derive(move || part.get() == index))
            .on(move || app().set("part", Some(name.into())))
    };
    group(
        "narrow learn",
        [
            heading(vec![], text::nav_learn(), text::learn_about()),
            group("tabs", parts.into_iter().enumerate().map(tab)),
            live(move || untrack(parts[part.get()].2)),
            el("p", "", link(Page::Quiz.href(), text::learn_to_quiz())),
        ],
    )
}
