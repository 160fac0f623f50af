//! Choosing a quiz.

use crate::benchmark::Benchmark;
use crate::listing::Filter;
use crate::service::{BankView, QuizSettings};
use crate::ui::esl::bank_id;
use crate::ui::prelude::*;

/// Each of these chooses among what the one before it holds.
const SOURCE: [&str; 4] = ["benchmark", "batch", "bank", "commit"];

/// Sets a parameter, and clears those that depend on it.
fn set(name: &'static str) -> impl Fn(String) {
    move |value| {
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
}

fn slices(view: BankView, chosen: Memo<QuizSettings>) -> AnyView {
    if !view.has_answers {
        return notice(text::quiz_needs_answers());
    }
    let is_esl = view.from.bank.benchmark == Benchmark::Esl;
    let facets: &[&'static str] =
        if is_esl { &["dimension", "type", "person"] } else { &["group", "signal", "category"] };
    let counts = Filter::default().apply(&view.rows, facets).counts;
    // A record is about 16 MB, so an ESL-Bench quiz is about one person unless the user asks for all.
    let first_person =
        counts.last().and_then(|people| people.first()).map(|(person, _)| person.clone()).filter(|_| is_esl);
    let value = |facet: &'static str| {
        let value = app().parameter(facet);
        let fallback = first_person.clone().filter(|_| facet == "person");
        Signal::derive(move || value.get().or(fallback.clone()).unwrap_or_default())
    };
    let control = |(facet, values): (&&'static str, Vec<(String, usize)>)| {
        let values = values
            .into_iter()
            .filter(|(value, _)| value != "behavioral")
            .map(|(value, _)| (value.clone(), text::facet_value(facet, &value)));
        select(
            &text::facet_name(facet),
            Signal::stored([(String::new(), text::any().into())].into_iter().chain(values).collect()),
            value(facet),
            set(facet),
        )
    };
    let lengths = ["3", "5", "10", "20"].map(|length| (length.to_owned(), length.to_owned()));
    let length = select(
        text::quiz_length(),
        Signal::stored(lengths.into()),
        Signal::derive(move || chosen.get().length.to_string()),
        set("length"),
    );
    let (person, from) = (value("person"), view.from);
    let make = move || {
        let seed = (js_sys::Math::random() * 1e6) as u32;
        let address = untrack(|| {
            app().changed(|address| {
                let pinned = [
                    ("benchmark", from.bank.benchmark.about().slug),
                    ("batch", &from.bank.batch),
                    ("bank", &from.bank.name),
                    ("commit", &from.commit),
                    ("edition", "2"),
                ];
                let chosen =
                    [("person", person.get()), ("length", chosen.get().length.to_string()), ("seed", seed.to_string())];
                for (name, value) in pinned.map(|(name, value)| (name, value.to_owned())).into_iter().chain(chosen) {
                    address.parameters.set(name, Some(value).filter(|value| !value.is_empty()));
                }
            })
        });
        app().go(address);
    };
    all([group("filters", facets.iter().zip(counts).map(control).chain([length])), primary(text::make_quiz(), make)])
}

fn esl_banks(chosen: Memo<QuizSettings>) -> AnyView {
    let pairs = |names: &[String]| Signal::stored(names.iter().map(|name| (name.clone(), name.clone())).collect());
    let or_first = |name, first: Option<&String>| {
        let wanted = app().parameter(name);
        let first = first.cloned();
        Memo::new(move |_| wanted.get().or(first.clone()).unwrap_or_default())
    };
    load(call::catalogue, move |found| {
        let ids: Vec<_> = found.batches.iter().map(|batch| batch.id.clone()).collect();
        let batch = or_first(
            "batch",
            found.batches.iter().find(|batch| !batch.released.is_empty()).map(|batch| &batch.id).or(ids.first()),
        );
        let banks = load(
            move || call::batch(batch.get()),
            move |view| {
                let names: Vec<_> =
                    view.banks.into_iter().filter(|bank| bank.has_answers).map(|bank| bank.name).collect();
                let batch = view.batch.id;
                let bank = or_first("bank", names.first());
                if names.is_empty() {
                    return notice(text::quiz_needs_answers());
                }
                let rest = load(move || call::rows(bank_id(&batch, &bank.get())), move |view| slices(view, chosen));
                all([select(text::bank(), pairs(&names), bank.into(), set("bank")), rest])
            },
        );
        all([select(text::batch(), pairs(&ids), batch.into(), set("batch")), banks])
    })
}

pub fn view(chosen: Memo<QuizSettings>) -> AnyView {
    let benchmark = Memo::new(move |_| chosen.with(|chosen| chosen.bank.benchmark));
    let options = Benchmark::ALL.map(|benchmark| (benchmark.about().slug.to_owned(), benchmark.title().to_owned()));
    let slug = Signal::derive(move || benchmark.get().about().slug.to_owned());
    let rest = move || match benchmark.get() {
        Benchmark::Esl => untrack(|| esl_banks(chosen)),
        Benchmark::WearableQa => load(|| call::rows(crate::wearableqa::bank_id()), move |view| slices(view, chosen)),
    };
    let form = group(
        "card form",
        [select(text::benchmark(), Signal::stored(options.into()), slug, set("benchmark")), live(rest)],
    );
    group("narrow", [heading(vec![], text::nav_quiz(), text::quiz_about()), form])
}
