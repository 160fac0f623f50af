//! ESL-Bench's batches, a batch, and a person.

pub mod audit;

use super::browser::preference;
use super::prelude::*;
use super::{questions, record};
use crate::benchmark::Benchmark;
use crate::esl::manifest::Batch;
use crate::esl::short_name;
use crate::model::{BankId, Evidence};
use crate::service::BatchView;

pub fn bank_id(batch: &str, name: &str) -> BankId {
    BankId { benchmark: Benchmark::Esl, batch: batch.into(), name: name.into() }
}

fn short_commit(commit: &str) -> AnyView {
    when(!commit.is_empty(), || words("p", "muted small", text::commit(commit.chars().take(10).collect::<String>())))
}

/// The newest batch, if it is newer than the newest that this browser has seen from this source.
pub fn announce(batches: &[Batch]) -> AnyView {
    let (name, Some(newest)) =
        (format!("newest {}", app().settings.with_untracked(|s| s.origin().name().to_owned())), batches.first())
    else {
        return nothing();
    };
    let is_new = preference::get(&name).is_some_and(|seen| seen < newest.id);
    preference::set(&name, Some(&newest.id));
    when(is_new, || view! { <p class="notice" role="status">{text::new_batch(&newest.id)}</p> }.into_any())
}

pub fn batches() -> AnyView {
    let card = |(index, batch): (usize, &Batch)| {
        let answers = match (batch.released.is_empty(), index) {
            (false, _) => tag("good", text::answers_out()),
            (true, 0) => tag("warn", text::answers_withheld()),
            // The manifest lists only answers that came in a file of their own.
            (true, _) => tag("", text::answers_unannounced()),
        };
        let bank = batch
            .leaderboard_bank
            .as_ref()
            .map(|name| el("p", "", link(Page::Bank(bank_id(&batch.id, name), None).href(), name)));
        let title = el("h2", "", link(Page::Batch(batch.id.clone()).href(), text::batch_name(&batch.id)));
        el(
            "section",
            "card",
            all([title, row([words("span", "", text::people_count(batch.people.len())), answers]), all(bank)]),
        )
    };
    all([
        heading(vec![], "ESL-Bench", text::esl_about()),
        load(call::catalogue, move |found| {
            let cards = if found.batches.is_empty() {
                empty(text::nothing_found())
            } else {
                group("grid", found.batches.iter().enumerate().map(card))
            };
            all([announce(&found.batches), cards, short_commit(&found.commit)])
        }),
    ])
}

fn batch_content(view: BatchView) -> AnyView {
    let batch = &view.batch.id;
    let banks = view.banks.iter().map(|bank| {
        let is_leaderboard = view.batch.leaderboard_bank.as_ref() == Some(&bank.name);
        let name = row([
            link(Page::Bank(bank_id(batch, &bank.name), None).href(), &bank.name),
            when(is_leaderboard, || tag("accent", text::leaderboard())),
        ]);
        vec![
            name,
            if bank.has_answers { tag("good", text::answers_out()) } else { tag("warn", text::answers_withheld()) },
            text::size(bank.size).into_any(),
        ]
    });
    let person = |(person, size, has_timeline): &(String, u64, bool)| {
        let about = if *has_timeline { text::size(*size) } else { text::no_timeline().into() };
        view! { <a href=Page::Person(batch.clone(), person.clone()).href()><strong>{short_name(person).to_owned()}</strong>" "<small>{about}</small></a> }.into_any()
    };
    let banks = if view.banks.is_empty() {
        empty(text::nothing_found())
    } else {
        table(text::banks(), owned([text::bank(), text::answers(), text::download()]), banks)
    };
    all([
        section(text::people_count(view.people.len()), [group("people", view.people.iter().map(person))]),
        section(text::banks(), [banks]),
        row([link(Page::Audit(batch.clone()).href(), text::check_batch()), short_commit(&view.commit)]),
    ])
}

pub fn batch(batch: String) -> AnyView {
    let top = heading(vec![(Page::Batches.href(), "ESL-Bench".into())], text::batch_name(&batch), "");
    all([top, load(move || call::batch(batch.clone()), batch_content)])
}

fn own_questions(view: BatchView, person: String) -> AnyView {
    let Some(first) = view.banks.first().map(|bank| bank.name.clone()) else {
        return empty(text::nothing_found());
    };
    let wanted = app().parameter("bank");
    let batch = view.batch.id;
    let chosen = Memo::new(move |_| wanted.get().unwrap_or(first.clone()));
    let options = view
        .banks
        .iter()
        .map(|bank| (bank.name.clone(), format!("{} ({})", bank.name, text::size(bank.size))))
        .collect();
    all([
        select(text::bank(), Signal::stored(options), chosen.into(), |bank| app().set("bank", Some(bank))),
        load(
            move || call::rows(bank_id(&batch, &chosen.get())),
            move |rows| questions::list_of(&rows, Some(("person", person.clone()))).view(),
        ),
    ])
}

pub fn person(batch: String, person: String) -> AnyView {
    let top = heading(questions::crumbs(&bank_id(&batch, "")), short_name(&person), "");
    let check = link(Address::from(Page::Audit(batch.clone())).with("person", &person).href(), text::check_person());
    let names = StoredValue::new((batch, person));
    let content = load(
        move || call::record(names.get_value().0, names.get_value().1),
        move |record| {
            let person = StoredValue::new(record.person.clone());
            let questions = move || {
                load(move || call::batch(names.get_value().0), move |view| own_questions(view, person.get_value()))
            };
            record::view(Arc::new(record), &Evidence::default(), Some(Box::new(questions)))
        },
    );
    all([group("row spread", [top, check]), content])
}
