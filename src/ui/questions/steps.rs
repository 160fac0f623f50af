//! A numbered list of steps, of which the chosen one opens what it used.

use crate::ui::prelude::*;
use vitalscope_chart::inset;
use vitalscope_model::working::{Inset, Step, Used};

const ROWS_A_PAGE: usize = 7;

fn cells(row: &Used) -> Vec<String> {
    let span = row.span.map(|span| span.to_string()).unwrap_or_default();
    let value = row.value.map(figures::exact).unwrap_or_default();
    let joined = |parts: [&str; 2]| parts.join(" · ").trim_matches([' ', '·']).to_owned();
    vec![joined([&row.name, &span]), joined([&value, &row.remark])]
}

#[component]
fn UsedTable(used: Vec<Used>) -> impl IntoView {
    let table = |page: Vec<Used>| {
        let head = [words().used_item(), words().used_value()].map(String::from);
        let rows = page.iter().map(cells).collect();
        view! { <TextTable caption=words().used_caption() head rows /> }
    };
    view! { <Paged items=used size=ROWS_A_PAGE children=table /> }
}

/// A step's own chart, with its indicators named in the reader's language.
pub fn inset_of(step: &Step) -> Option<Inset> {
    let mut inset = step.inset.clone()?;
    if let Inset::Scatter { keys, .. } = &mut inset {
        for key in keys {
            *key = words().indicator_name(key);
        }
    }
    Some(inset)
}

#[component]
fn InsetChart(inset: Inset) -> impl IntoView {
    let height = inset::height(&inset);
    view! {
        <Picture
            label=words().step_inset()
            size=move |width: f64| (width, height)
            draw=move |surface, palette, width| inset::draw(surface, palette, width, &inset)
        />
    }
}

#[component]
fn StepEntry(step: Step, is_chosen: Signal<bool>, on_choose: impl Fn() + 'static) -> impl IntoView {
    let sentence = words().say_all(&step.sentences);
    let tick = step.is_confirmed.then(|| {
        view! {
            <span
                class="confirmed"
                role="img"
                title=words().step_confirmed()
                aria-label=words().step_confirmed()
            >
                " ✓"
            </span>
        }
    });
    let opened = move || {
        let used = step.used.clone();
        is_chosen.get().then(|| {
            view! {
                {inset_of(&step).map(|inset| view! { <InsetChart inset /> })}
                {(!used.is_empty()).then(|| view! { <UsedTable used /> })}
            }
        })
    };
    view! {
        <li>
            <button aria-pressed=move || is_chosen.get().to_string() on:click=move |_| on_choose()>
                {sentence}
                {tick}
            </button>
            {opened}
        </li>
    }
}

/// Only the first `shown` steps are in the page at all. `chosen` and `on_choose` count from 0.
#[component]
pub fn StepList(
    steps: Vec<Step>,
    #[prop(into)] shown: Signal<usize>,
    #[prop(into)] chosen: Signal<Option<usize>>,
    on_choose: Callback<usize>,
) -> impl IntoView {
    let count = steps.len();
    let entry = move |index: usize| {
        let is_chosen = Signal::derive(move || chosen.get() == Some(index));
        view! { <StepEntry step=steps[index].clone() is_chosen on_choose=move || on_choose.run(index) /> }
    };
    view! {
        <ol class="worked">
            <For each=move || 0..shown.get().min(count) key=|index| *index children=entry />
        </ol>
    }
}
