//! A bank's questions, for either benchmark: the list, and one question beside its evidence.

pub mod card;
pub mod list;
pub mod reading;

use super::prelude::*;
use super::wearableqa;
use crate::benchmark::Benchmark;
use crate::model::BankId;
use crate::service::{BankView, QuestionView};
use list::List;

pub fn crumbs(bank: &BankId) -> Vec<(String, String)> {
    match bank.benchmark {
        Benchmark::Esl => vec![
            (Page::Batches.href(), bank.benchmark.title().into()),
            (Page::Batch(bank.batch.clone()).href(), bank.batch.clone()),
        ],
        Benchmark::WearableQa => Vec::new(),
    }
}

/// A bank's rows, each leading to its question with the list's filters kept.
pub fn list_of(view: &BankView, fixed: Option<(&'static str, String)>) -> List {
    let bank = view.from.bank.clone();
    let facets = view.from.bank.benchmark.about().facets.to_vec();
    List::new(Arc::clone(&view.rows), facets, fixed, move |address, id| {
        address.page = Page::Bank(bank.clone(), id.map(str::to_owned))
    })
}

fn question(view: QuestionView, is_raw: bool) -> AnyView {
    let benchmark = view.from.bank.benchmark;
    let question = view.question.clone();
    let from = view.from.clone();
    let person = match benchmark {
        Benchmark::Esl => Some(Page::Person(from.bank.batch.clone(), question.person().into())),
        Benchmark::WearableQa => is_raw.then(|| Page::Participant(question.person().into())),
    };
    let id = question.id.clone();
    let has_gold = question.gold.is_some();
    let tried = question.clone();
    let report = move || super::esl::audit::draft_for_question(&from, &question);
    let revealed = RwSignal::new(false);
    let extras = all([
        card::solution(view.solution.clone(), revealed),
        when(has_gold, || details(text::try_scorer(), move || reading::try_scorer(benchmark, tried.clone(), revealed))),
        when(benchmark == Benchmark::Esl, || details(text::report_fault(), report)),
        all(person.map(|page| el("p", "", link(page.href(), text::whole_record())))),
    ]);
    let prompt = when(benchmark == Benchmark::WearableQa, || {
        group("card", [details(text::the_prompt(), move || wearableqa::prompts::one(id.clone(), is_raw))])
    });
    card::beside_evidence(view, card::Options::Shown, revealed.into(), extras, prompt)
}

fn loaded(view: BankView) -> AnyView {
    let list = list_of(&view, None);
    let bank = view.from.bank.clone();
    let is_raw = view.is_raw;
    let id =
        Memo::new(move |before: Option<&Option<String>>| match app().address.with(|address| address.page.clone()) {
            Page::Bank(_, id) => id,
            _ => before.cloned().flatten(),
        });
    let about = format!("{} · {}", text::question_count(text::count(view.rows.all.len())), view.from.describe());
    let one = move |id: String| {
        let mut crumbs = crumbs(&bank);
        let bank = bank.clone();
        crumbs.push((list.href(None), bank.name.clone()));
        let top = group("row spread", [heading(crumbs, id.clone(), ""), list.stepper(&id)]);
        all([
            top,
            load(move || call::question(bank.clone(), String::new(), id.clone()), move |view| question(view, is_raw)),
        ])
    };
    let whole = move || {
        let bank = &view.from.bank;
        let is_esl = view.from.bank.benchmark == Benchmark::Esl;
        all([
            heading(crumbs(bank), bank.name.clone(), about.clone()),
            when(!view.has_answers, || notice(text::withheld_about())),
            when(!is_esl, || wearableqa::overview(list, is_raw)),
            section(
                text::questions(),
                [
                    list.view(),
                    when(!is_esl, || {
                        details(text::export_prompts(), move || wearableqa::prompts::export(list, is_raw))
                    }),
                ],
            ),
            when(!is_esl, wearableqa::terms),
        ])
    };
    let was_list = StoredValue::new(true);
    live(move || {
        let id = id.get();
        if std::mem::replace(&mut *was_list.write_value(), id.is_none()) && id.is_some() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        untrack(|| id.map_or_else(&whole, &one))
    })
}

pub fn bank(bank: BankId) -> AnyView {
    load(move || call::rows(bank.clone()), loaded)
}
