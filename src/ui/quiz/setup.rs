//! Choosing a quiz.

use crate::benchmark::Benchmark;
use crate::esl::manifest::Batch;
use crate::listing::Filter;
use crate::service::{BankView, BatchView, Provenance, QuizSettings};
use crate::ui::esl::bank_id;
use crate::ui::prelude::*;

/// Each of these chooses among what the one before it holds.
const SOURCE: [&str; 4] = ["benchmark", "batch", "bank", "commit"];

/// Sets a parameter, and clears those that depend on it.
fn set(name: &str, value: String) {
    app().adjust(|parameters| {
        if let Some(level) = SOURCE.iter().position(|source| *source == name) {
            parameters.remove(&SOURCE[level..]);
            for benchmark in Benchmark::ALL {
                parameters.remove(benchmark.about().facets);
            }
        }
        parameters.set(name, [value]);
    });
}

/// A parameter's value, or `fallback` while the address has none.
fn parameter_or(name: &'static str, fallback: String) -> Memo<String> {
    let wanted = app().parameter(name);
    Memo::new(move |_| wanted.get().unwrap_or_else(|| fallback.clone()))
}

/// Goes to a new quiz, whose address pins everything that its questions depend on.
fn start_quiz(from: &Provenance, person: &str, length: usize) {
    let seed = (js_sys::Math::random() * 1e6) as u32;
    let pinned = [
        ("benchmark", from.bank.benchmark.about().slug),
        ("batch", &from.bank.batch),
        ("bank", &from.bank.name),
        ("commit", &from.commit),
        ("edition", "2"),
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
    let mut choices = vec![Choice::new("", text::any())];
    for (value, _) in values {
        // A quiz leaves out behavioural questions, since only a judge can mark them.
        if value != "behavioral" {
            choices.push(Choice::new(&value, text::facet_value(facet, &value)));
        }
    }
    view! {
        <Select
            label=text::facet_name(facet)
            choices
            value
            on_change=move |value| set(facet, value)
        />
    }
}

#[component]
fn Slices(contents: BankView, chosen: Memo<QuizSettings>) -> impl IntoView {
    if !contents.has_answers {
        return view! { <p class="notice">{text::quiz_needs_answers()}</p> }.into_any();
    }
    let is_esl = contents.from.bank.benchmark == Benchmark::Esl;
    let facets = if is_esl {
        ["dimension", "type", "person"]
    } else {
        ["group", "signal", "category"]
    };
    let counts = Filter::default().apply(&contents.rows, &facets).counts;
    // A record is about 16 MB, so an ESL-Bench quiz is about one person unless the user asks for
    // all.
    let first_person = counts
        .last()
        .and_then(|people| people.first())
        .filter(|_| is_esl);
    let person = parameter_or(
        "person",
        first_person
            .map(|(person, _)| person.clone())
            .unwrap_or_default(),
    );
    let slices = facets.into_iter().zip(counts).map(|(facet, values)| {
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
                label=text::quiz_length()
                choices=lengths
                value=length
                on_change=|length| set("length", length)
            />
        </div>
        <button class="primary" on:click=start>
            {text::make_quiz()}
        </button>
    }
    .into_any()
}

#[component]
fn BankSelect(listing: BatchView, chosen: Memo<QuizSettings>) -> impl IntoView {
    let names: Vec<_> = listing
        .banks
        .into_iter()
        .filter(|bank| bank.has_answers)
        .map(|bank| bank.name)
        .collect();
    let Some(first) = names.first() else {
        return view! { <p class="notice">{text::quiz_needs_answers()}</p> }.into_any();
    };
    let batch = listing.batch.id;
    let bank = parameter_or("bank", first.clone());
    let choices: Vec<_> = names.iter().map(Choice::plain).collect();
    view! {
        <Select label=text::bank() choices value=bank on_change=|bank| set("bank", bank) />
        <Load call=move || call::rows(bank_id(&batch, &bank.get())) let:contents>
            <Slices contents chosen />
        </Load>
    }
    .into_any()
}

#[component]
fn BatchSelect(batches: Vec<Batch>, chosen: Memo<QuizSettings>) -> impl IntoView {
    let answered = batches.iter().find(|batch| !batch.released.is_empty());
    let first = answered.or(batches.first()).map(|batch| batch.id.clone());
    let batch = parameter_or("batch", first.unwrap_or_default());
    let choices: Vec<_> = batches
        .iter()
        .map(|batch| Choice::plain(&batch.id))
        .collect();
    view! {
        <Select label=text::batch() choices value=batch on_change=|batch| set("batch", batch) />
        <Load call=move || call::batch(batch.get()) let:listing>
            <BankSelect listing chosen />
        </Load>
    }
}

#[component]
pub fn QuizSetup(chosen: Memo<QuizSettings>) -> impl IntoView {
    let benchmark = Memo::new(move |_| chosen.read().bank.benchmark);
    let choices = Benchmark::ALL
        .map(|benchmark| Choice::new(benchmark.about().slug, benchmark.title()))
        .to_vec();
    let slug = Signal::derive(move || benchmark.get().about().slug.to_owned());
    view! {
        <div class="narrow">
            <Heading title=text::nav_quiz() about=text::quiz_about() />
            <div class="card form">
                <Select
                    label=text::benchmark()
                    choices
                    value=slug
                    on_change=|slug| set("benchmark", slug)
                />
                <Show when=move || benchmark.get() == Benchmark::Esl>
                    <Load call=call::catalogue let:catalogue>
                        <BatchSelect batches=catalogue.batches chosen />
                    </Load>
                </Show>
                <Show when=move || benchmark.get() == Benchmark::WearableQa>
                    <Load call=|| call::rows(crate::wearableqa::bank_id()) let:contents>
                        <Slices contents chosen />
                    </Load>
                </Show>
            </div>
        </div>
    }
}
