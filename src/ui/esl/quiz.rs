//! Choosing the batch and the bank of a quiz.

use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::quiz::setup::{parameter_or, set};
use vitalscope_app::esl::ABOUT;
use vitalscope_app::esl::loader::BatchView;
use vitalscope_app::esl::manifest::Batch;
use vitalscope_app::showcase::PRACTICE_SEED;
use vitalscope_model::BankId;
use vitalscope_scoring::subset;
use vitalscope_source::made;

#[component]
fn BankSelect(listing: BatchView, rest: Callback<BankId, AnyView>) -> impl IntoView {
    let names: Vec<_> = listing
        .banks
        .into_iter()
        .filter(|bank| bank.has_answers)
        .map(|bank| bank.name)
        .collect();
    let Some(first) = names.first() else {
        return view! { <p class="notice">{words().quiz_needs_answers()}</p> }.into_any();
    };
    let batch = listing.batch.id;
    let wanted = parameter_or("bank", first.clone());
    let bank = Memo::new(move |_| subset::split(&wanted.read()).0.to_owned());
    let choices: Vec<_> = names.iter().map(Choice::plain).collect();
    view! {
        <Select label=words().bank() choices value=bank on_change=|bank| set("bank", bank) />
        <Rebuild with=move || ABOUT.bank_id(&batch, &bank.get()) let:bank>
            {rest.run(bank)}
        </Rebuild>
    }
    .into_any()
}

#[component]
fn BatchSelect(batches: Vec<Batch>, rest: Callback<BankId, AnyView>) -> impl IntoView {
    let answered = batches.iter().find(|batch| !batch.released.is_empty());
    let first = answered.or(batches.first()).map(|batch| batch.id.clone());
    let batch = parameter_or("batch", first.unwrap_or_default());
    let published = batches.iter().map(|batch| Choice::plain(&batch.id));
    let practice = Choice::new(made::batch(PRACTICE_SEED), words().practice_batch());
    let choices: Vec<_> = published.chain([practice]).collect();
    view! {
        <Select label=words().batch() choices value=batch on_change=|batch| set("batch", batch) />
        <Load call=move || call::batch(batch.get()) let:listing>
            <BankSelect listing rest />
        </Load>
    }
}

/// A made batch needs no list of the published ones, and so no network.
#[component]
pub fn QuizBank(rest: Callback<BankId, AnyView>) -> impl IntoView {
    let batch = app().parameter("batch");
    let made = Memo::new(move |_| batch.get().filter(|batch| made::seed_of(batch).is_some()));
    let published = move || {
        view! {
            <Load call=call::catalogue let:catalogue>
                <BatchSelect batches=catalogue.batches rest />
            </Load>
        }
    };
    view! {
        <Show when=move || made.read().is_some() fallback=published>
            <For each=move || made.get() key=String::clone let:batch>
                <Select
                    label=words().batch()
                    choices=vec![Choice::plain(&batch), Choice::new("", words().all_batches())]
                    value=batch.clone()
                    on_change=|_| app().adjust(|parameters| parameters.remove(&["batch", "bank"]))
                />
                {rest.run(ABOUT.bank_id(&batch, made::BANK))}
            </For>
        </Show>
    }
}
