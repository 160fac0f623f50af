//! Making a subset of a bank, and what can be done with one.

use crate::ui::browser::{FileButton, save_text};
use crate::ui::list::{List, Picks};
use crate::ui::prelude::*;
use crate::ui::score::take_for_bank;
use std::collections::HashSet;
use vitalscope_app::benchmarks;
use vitalscope_app::service::BankView;
use vitalscope_model::BankId;
use vitalscope_scoring::subset::{self, Cut, MAX_PICKED};

/// The part of the bank that the list shows. None if that is too long to name.
fn shown_part(contents: &BankView, list: List) -> Option<BankId> {
    let bank = &contents.from.bank;
    let shown: HashSet<_> = list.found_ids().into_iter().collect();
    if shown.len() == contents.rows.all.len() {
        return Some(bank.clone());
    }
    if let Some(filters) = list.plain_filters() {
        return Some(Cut::Only(filters).of_bank(bank));
    }
    let ids = contents.rows.all.iter().map(|row| row.id.as_str());
    let picked = Cut::picked(ids, |id| shown.contains(id));
    Some(picked.filter(|_| shown.len() <= MAX_PICKED)?.of_bank(bank))
}

#[component]
fn SampleForm(contents: Arc<BankView>, list: List) -> impl IntoView {
    let bank = contents.from.bank.clone();
    let mut facets = benchmarks::about(&bank).facets.to_vec();
    facets.retain(|facet| !contents.rows.values(facet).is_empty());
    let usual = facets
        .iter()
        .find(|facet| ["dimension", "category"].contains(facet));
    let facet = kept(
        format!("strata {}", bank.benchmark),
        usual.copied().unwrap_or_default().to_owned(),
    );
    let (size, seed) = (
        kept("subset size", "50".to_owned()),
        kept("subset seed", "1".to_owned()),
    );
    let choices = facets
        .iter()
        .map(|facet| Choice::new(*facet, words().facet_name(facet)));
    let choices: Vec<_> = [Choice::new("", words().no_strata())]
        .into_iter()
        .chain(choices)
        .collect();
    let shown = move || list.found.read().rows.len();
    let sample = move || {
        Some(Cut::Sample {
            size: size
                .read()
                .trim()
                .parse()
                .ok()
                .filter(|size: &usize| *size > 0)?,
            seed: seed.read().trim().parse().ok()?,
            facet: Some(facet.get()).filter(|facet| !facet.is_empty()),
        })
    };
    let draw = move |_| match (sample(), shown_part(&contents, list)) {
        (Some(Cut::Sample { size, .. }), _) if size > shown() => {
            app().say(words().sample_too_large(size, shown()))
        }
        (Some(sample), Some(part)) => app().go(Page::Bank(sample.of_bank(&part), None)),
        (None, _) => app().say(words().sample_unclear()),
        (_, None) => app().say(words().too_many_found(MAX_PICKED)),
    };
    view! {
        <div class="row">
            <Field label=words().subset_size() kind="number" value=size />
            <Field label=words().sample_seed() kind="number" value=seed />
            <SelectField label=words().subset_strata() choices value=facet />
            <button class="primary" disabled=move || shown() == 0 on:click=draw>
                {words().draw_sample()}
            </button>
            <span class="muted">{move || words().drawn_from(figures::count(shown()))}</span>
        </div>
    }
}

#[component]
fn PickForm(contents: Arc<BankView>, picks: Picks) -> impl IntoView {
    let open = move |_| {
        let ids = contents.rows.all.iter().map(|row| row.id.as_str());
        let chosen = picks.ids.get();
        match Cut::picked(ids, |id| chosen.contains(id)) {
            _ if chosen.len() > MAX_PICKED => app().say(words().too_many_picked(MAX_PICKED)),
            Some(picked) => app().go(Page::Bank(picked.of_bank(&contents.from.bank), None)),
            None => picks.is_on.set(true),
        }
    };
    let has_none = move || picks.ids.read().is_empty();
    view! {
        <div class="row picking">
            <Toggle label=words().pick_one_by_one() flag=picks.is_on />
            <button hidden=has_none on:click=open>
                {move || words().open_picked(picks.ids.read().len())}
            </button>
            <button class="plain" hidden=has_none on:click=move |_| picks.ids.write().clear()>
                {words().clear_picked()}
            </button>
        </div>
    }
}

pub fn kept_picks(bank: &BankId) -> Picks {
    let path = benchmarks::path_of(bank);
    Picks {
        is_on: kept(format!("picking {path}"), false),
        ids: kept(format!("picked {path}"), Default::default()),
    }
}

#[component]
pub fn MakeSubset(contents: Arc<BankView>, list: List, picks: Picks) -> impl IntoView {
    view! {
        <Details summary=words().make_subset() keep="subset">
            <SampleForm contents=Arc::clone(&contents) list />
            <PickForm contents picks />
        </Details>
    }
}

fn quiz_address(bank: &BankId) -> Address {
    let mut address = Address::from(Page::Quiz).with("benchmark", benchmarks::about(bank).slug);
    address.parameters.set(
        "batch",
        Some(bank.batch.clone()).filter(|batch| !batch.is_empty()),
    );
    // A quiz otherwise starts with one person, of whom a subset has few questions.
    address.with("bank", &bank.name).with("person", "")
}

#[component]
pub fn SubsetCard(bank: BankId, has_answers: bool) -> impl IntoView {
    let task = Task::new();
    let whole = Page::Bank(subset::whole(&bank), None).href();
    let (path, run) = (benchmarks::path_of(&bank), Address::of_run_on(&bank).href());
    let quiz = has_answers.then(|| {
        let href = quiz_address(&bank).href();
        view! { <a class="button" href=href>{words().quiz_on_subset()}</a> }
    });
    let has_prompts = !benchmarks::about(&bank).prompt_choices.is_empty();
    let bank = StoredValue::new(bank);
    let download = move |_| {
        task.start(async move {
            let file = task.ask(call::bank_file(bank.get_value())).await?;
            let name = subset::whole(&bank.read_value()).name;
            let subset =
                subset::of(&bank.read_value()).map(|subset| subset.short_name().replace("-…", ""));
            save_text(
                &format!(
                    "{name}{}{}.jsonl",
                    subset::SEPARATOR,
                    subset.unwrap_or_default()
                ),
                &file,
            );
            Ok(())
        });
    };
    view! {
        <section class="card">
            <div class="row">
                <FileButton
                    label=words().score_on_subset()
                    multiple=true
                    on_pick=move |files| take_for_bank(files, bank.get_value())
                />
                <a class="button" href=run>
                    {words().run_a_model()}
                </a>
                {quiz}
                <button on:click=download>{words().download_bank()}</button>
                <a href=whole>{words().whole_bank()}</a>
            </div>
            <TaskStatus task />
            <p class="muted small">
                {words().subset_uses()} " " {has_prompts.then(|| words().bank_holds_prompts())} " "
                {words().subset_command()} " " <code class="subset-name">{path}</code>
            </p>
        </section>
    }
}
