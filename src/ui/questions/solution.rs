//! A question's gold answer, and all that the publisher gives with it.

use crate::ui::prelude::*;
use vitalscope_scoring::{Rule, Solution};

#[component]
pub fn GoldAnswer(answer: Vec<String>) -> impl IntoView {
    if let [only] = &answer[..] {
        return view! { <p class="answer">{only.clone()}</p> }.into_any();
    }
    view! {
        <div class="answer scrolls" tabindex="0" role="group" aria-label=words().gold()>
            <Bullets items=answer />
        </div>
    }
    .into_any()
}

#[component]
fn TitledList(title: &'static str, items: Vec<String>) -> impl IntoView {
    (!items.is_empty()).then(|| {
        view! {
            <h3>{title}</h3>
            <Bullets items />
        }
    })
}

#[component]
pub fn GoldDetails(solution: Solution) -> impl IntoView {
    let tolerance = solution.tolerance.map(
        |tolerance| view! { <p class="muted">{words().tolerance(words().say(&tolerance))}</p> },
    );
    let steps = solution
        .steps
        .iter()
        .map(|(label, value)| format!("{label}: {value}"))
        .collect();
    let source = solution.source.map(|source| {
        view! {
            <Details summary=words().source_data()>
                <Preformatted text=source />
            </Details>
        }
    });
    view! {
        {tolerance}
        <TitledList title=words().key_points() items=solution.key_points />
        <TitledList title=words().steps() items=steps />
        {source}
    }
}

/// The gold behind a button, so that a reader can try the question first. Its children stand between
/// the answer and what comes with it.
#[component]
pub fn HiddenSolution(
    solution: Option<Solution>,
    revealed: RwSignal<bool>,
    children: Children,
) -> impl IntoView {
    let Some(solution) = solution else {
        return view! { <p class="notice">{words().say(&Rule::NoGold.into())}</p> }.into_any();
    };
    let answer = solution.answer.clone();
    view! {
        <Toggle label=words().reveal() flag=revealed shortcut="r" />
        <Show when=move || revealed.get()>
            <div class="solution">
                <GoldAnswer answer=answer.clone() />
            </div>
        </Show>
        {children()}
        <Show when=move || revealed.get()>
            <GoldDetails solution=solution.clone() />
        </Show>
    }
    .into_any()
}
