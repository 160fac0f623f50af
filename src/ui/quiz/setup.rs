//! Choosing a quiz.

use super::saved::SavedQuizzes;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::screens::screens_of;
use vitalscope_app::benchmarks;
use vitalscope_app::service::QUIZ_EDITION;
use vitalscope_app::service::listing::Filter;
use vitalscope_app::service::{BankView, QuizSettings};
use vitalscope_model::{BankId, Provenance};
use vitalscope_scoring::subset;

/// Each of these chooses among what the one before it holds.
const SOURCE: [&str; 4] = ["benchmark", "batch", "bank", "commit"];

/// Sets a parameter, and clears those that depend on it.
pub fn set(name: &str, value: String) {
    app().adjust(|parameters| {
        if let Some(level) = SOURCE.iter().position(|source| *source == name) {
            parameters.remove(&SOURCE[level..]);
            for about in benchmarks::abouts() {
                parameters.remove(about.facets);
            }
        }
        parameters.set(name, [value]);
    });
}

/// A parameter's value, or `fallback` while the address has none.
pub fn parameter_or(name: &'static str, fallback: String) -> Memo<String> {
    let wanted = app().parameter(name);
    Memo::new(move |_| wanted.get().unwrap_or_else(|| fallback.clone()))
}

/// Goes to a new quiz, whose address pins everything that its questions depend on.
fn start_quiz(from: &Provenance, person: &str, length: usize) {
    let seed = (js_sys::Math::random() * 1e6) as u32;
    let pinned = [
        ("benchmark", benchmarks::about(&from.bank).slug),
        ("batch", &from.bank.batch),
        ("bank", &from.bank.name),
        ("commit", &from.commit),
        ("edition", &QUIZ_EDITION.to_string()),
        ("person", person),
        ("length", &length.to_string()),
        ("seed", &seed.to_string()),
    ];
    let mut address = app().address.get_untracked();
    for (name, value) in pinned {
        address
            .parameters
            .set(name, (!value.is_empty()).then(|| value.to_owned()));
    }
    app().go(address);
}

/// `values` come with their counts.
#[component]
fn SliceSelect(
    facet: &'static str,
    values: Vec<(String, usize)>,
    value: Memo<String>,
) -> impl IntoView {
    let mut choices = vec![Choice::new("", words().any())];
    for (value, _) in values {
        // A quiz leaves out behavioural questions, since only a judge can mark them.
        if value != "behavioral" {
            choices.push(Choice::new(&value, words().facet_value(facet, &value)));
        }
    }
    view! {
        <Select
            label=words().facet_name(facet)
            choices
            value
            on_change=move |value| set(facet, value)
        />
    }
}

#[component]
fn Slices(contents: BankView, chosen: Memo<QuizSettings>) -> impl IntoView {
    if !contents.has_answers {
        return view! { <p class="notice">{words().quiz_needs_answers()}</p> }.into_any();
    }
    let about = benchmarks::about(&contents.from.bank);
    let facets = screens_of(about).quiz_facets(about);
    let counts = Filter::default().apply(&contents.rows, facets).counts;
    // A record can be 16 MB, so where people can be chosen, one is until the user asks for all.
    let first_person = contents
        .rows
        .values("person")
        .first()
        .filter(|_| facets.contains(&"person"));
    let person = parameter_or("person", first_person.cloned().unwrap_or_default());
    let slices = facets.iter().copied().zip(counts).map(|(facet, values)| {
        let value = if facet == "person" {
            person
        } else {
            parameter_or(facet, String::new())
        };
        view! { <SliceSelect facet values value /> }
    });
    let lengths = ["3", "5", "10", "20"].map(Choice::plain).to_vec();
    let length = Signal::derive(move || chosen.get().length.to_string());
    let start = move |_| {
        start_quiz(
            &contents.from,
            &person.get_untracked(),
            chosen.get_untracked().length,
        )
    };
    view! {
        <div class="filters">
            {slices.collect_view()}
            <Select
                label=words().quiz_length()
                choices=lengths
                value=length
                on_change=|length| set("length", length)
            />
        </div>
        <button class="primary" on:click=start>
            {words().make_quiz()}
        </button>
    }
    .into_any()
}

#[component]
pub fn QuizSetup(chosen: Memo<QuizSettings>) -> impl IntoView {
    let slug = Memo::new(move |_| benchmarks::about(&chosen.read().bank).slug.to_owned());
    let choices: Vec<_> = benchmarks::abouts()
        .iter()
        .map(|about| Choice::new(about.slug, about.title()))
        .collect();
    let subset = Memo::new(move |_| subset::of(&chosen.read().bank));
    let slices = Callback::new(move |bank: BankId| {
        let whole = subset::whole(&bank);
        let call = move || {
            call::rows(
                subset
                    .get()
                    .map_or(whole.clone(), |subset| subset.of_bank(&whole)),
            )
        };
        let note =
            move || Some(view! { <p class="notice">{words().subset_about(&subset.get()?)}</p> });
        view! {
            {note}
            <Load call let:contents>
                <Slices contents chosen />
            </Load>
        }
        .into_any()
    });
    view! {
        <div class="narrow">
            <Heading title=words().nav_quiz() about=words().quiz_about() />
            <SavedQuizzes />
            <div class="card form">
                <Select
                    label=words().benchmark()
                    choices
                    value=slug
                    on_change=|slug| set("benchmark", slug)
                />
                <For each=move || benchmarks::with_slug(&slug.read()) key=|about| about.id let:about>
                    {screens_of(about).quiz_bank(about, slices)}
                </For>
            </div>
        </div>
    }
}
