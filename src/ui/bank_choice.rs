//! The one way to choose a bank, of whichever benchmark.

use super::load::Load;
use super::prelude::*;
use super::screens::screens_of;
use vitalscope_app::benchmarks;
use vitalscope_model::BankId;
use vitalscope_scoring::About;

/// A seed, and a button for each bank that it makes.
#[component]
pub fn MadeChoice(about: &'static About, on_pick: Callback<BankId>) -> impl IntoView {
    let screens = screens_of(about);
    let labels: Vec<_> = screens
        .made_banks(0)
        .into_iter()
        .map(|(label, _)| label)
        .collect();
    let pick = move |seed, nth: usize| on_pick.run(screens.made_banks(seed).remove(nth).1);
    (!labels.is_empty()).then(|| view! { <SeedChoice labels on_pick=pick /> })
}

#[component]
fn PublishedChoice(banks: Vec<BankId>, on_pick: Callback<BankId>) -> impl IntoView {
    let chosen = RwSignal::new(benchmarks::path_of(banks.first()?));
    let choice = |bank: &BankId| Choice::new(benchmarks::path_of(bank), benchmarks::name_of(bank));
    let pick =
        move |_| benchmarks::bank_at(&chosen.get_untracked()).map_or((), |bank| on_pick.run(bank));
    let choices = Vec::from_iter(banks.iter().map(choice));
    let select = (banks.len() > 1)
        .then(|| view! { <SelectField label=words().bank() choices value=chosen /> });
    Some(view! {
        <div class="row bank-choice">
            {select}
            <button class="primary" on:click=pick>{words().use_bank()}</button>
        </div>
    })
}

#[component]
pub fn BankChoice(on_pick: Callback<BankId>) -> impl IntoView {
    let abouts = benchmarks::abouts();
    // The first is one whose bank is known without asking the Hub.
    let first = abouts
        .iter()
        .find(|about| !about.has_batches)
        .or(abouts.first())?;
    let slug = kept("chosen benchmark", first.slug.to_owned());
    let choices: Vec<_> = abouts
        .iter()
        .map(|about| Choice::new(about.slug, about.title()))
        .collect();
    Some(view! {
        <div class="form">
            <SelectField label=words().benchmark() choices value=slug />
            <For each=move || benchmarks::with_slug(&slug.read()) key=|about| about.id let:about>
                <Load call=move || call::published_banks(about.only_bank()) let:banks>
                    <PublishedChoice banks on_pick />
                </Load>
                <p class="muted">{words().or_made()}</p>
                <MadeChoice about on_pick />
            </For>
        </div>
    })
}
