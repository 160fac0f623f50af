//! One person's record, with the questions that each bank asks about it.

use super::batches::crumbs;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::PersonQuestions;
use crate::ui::record::RecordTabs;
use vitalscope_esl::loader::BatchView;
use vitalscope_esl::{ABOUT, short_name};
use vitalscope_model::Record;

#[component]
fn QuestionsByBank(listing: BatchView, person: String) -> impl IntoView {
    let Some(first) = listing.banks.first().map(|bank| bank.name.clone()) else {
        return view! { <Empty /> }.into_any();
    };
    let wanted = app().parameter("bank");
    let chosen = Memo::new(move |_| wanted.get().unwrap_or(first.clone()));
    let batch = listing.batch.id;
    let bank = Signal::derive(move || ABOUT.bank_id(&batch, &chosen.get()));
    let choices: Vec<_> = listing
        .banks
        .iter()
        .map(|bank| {
            Choice::new(
                &bank.name,
                format!("{} ({})", bank.name, figures::size(bank.size)),
            )
        })
        .collect();
    view! {
        <Select
            label=words().bank()
            choices
            value=chosen
            on_change=|bank| app().set("bank", Some(bank))
        />
        <PersonQuestions bank person />
    }
    .into_any()
}

#[component]
fn PersonRecord(batch: StoredValue<String>, record: Record) -> impl IntoView {
    let person = StoredValue::new(record.person.clone());
    let questions = move || {
        view! {
            <Load call=move || call::batch(batch.get_value()) let:listing>
                <QuestionsByBank listing person=person.get_value() />
            </Load>
        }
    };
    view! { <RecordTabs record=Arc::new(record) questions=ViewFn::from(questions) /> }
}

#[component]
pub fn PersonPage(batch: String, person: String) -> impl IntoView {
    let crumbs = crumbs(&batch);
    let title = short_name(&person).to_owned();
    let check = Address::from(Page::Audit(batch.clone())).with("person", &person);
    let batch = StoredValue::new(batch);
    view! {
        <div class="row spread">
            <Heading crumbs title />
            <a href=check.href()>{words().check_person()}</a>
        </div>
        <Load call=move || call::record(batch.get_value(), person.clone()) let:record>
            <PersonRecord batch record />
        </Load>
    }
}
