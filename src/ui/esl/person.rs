//! One person's record, with the questions that all the banks ask about it.

use super::batches::crumbs;
use super::pages;
use super::sandbox::Sandbox;
use crate::ui::list::{List, ListSetup, QuestionList};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::record::PersonScreen;
use crate::ui::timeline::Arriving;
use vitalscope_app::esl::made::MadeId;
use vitalscope_app::esl::{ABOUT, short_name};
use vitalscope_app::service::listing::Rows;
use vitalscope_model::Provenance;

#[component]
fn AllQuestions(batch: String, person: String, rows: Rows) -> impl IntoView {
    if rows.all.is_empty() {
        return view! { <Empty message=words().no_question_about() /> }.into_any();
    }
    let from = Provenance {
        bank: ABOUT.bank_id(&batch, ""),
        ..Provenance::default()
    };
    let open = move |address: &mut Address, rows: &Rows, row: Option<usize>| {
        if let Some(row) = row {
            let bank = ABOUT.bank_id(&batch, rows.value(row, "bank").unwrap_or_default());
            address.page = Page::Bank(bank, Some(rows.all[row].id.clone()));
            address.parameters.remove(&["bank", "page"]);
        }
    };
    let fixed = Some(("person", person));
    let setup = ListSetup::new(
        rows.into(),
        from,
        [&["bank"], ABOUT.facets].concat(),
        Box::new(open),
    );
    view! { <QuestionList list=List::new(ListSetup { fixed, ..setup }) /> }.into_any()
}

#[component]
pub fn PersonPage(batch: String, person: String) -> impl IntoView {
    let check = Address::from(pages::audit(&batch)).with("person", &person);
    let (crumbs, id) = (crumbs(&batch), short_name(&person).to_owned());
    // An address may give the person by their short name.
    let whole_id = StoredValue::new(format!("{id}{}", ABOUT.person_suffix));
    let batch = StoredValue::new(batch);
    let questions = move || {
        view! {
            <Load call=move || call::person_rows(batch.get_value(), whole_id.get_value()) let:rows>
                <AllQuestions batch=batch.get_value() person=whole_id.get_value() rows />
            </Load>
        }
    };
    let meanwhile = move || {
        let from = Provenance {
            bank: ABOUT.bank_id(&batch.read_value(), ""),
            ..Provenance::default()
        };
        view! { <Arriving from person=whole_id.get_value() /> }
    };
    let made = MadeId::parse(&person).filter(MadeId::can_be_made);
    let sandbox =
        made.map(|person| ViewFn::from(move || view! { <Sandbox person=person.clone() /> }));
    view! {
        <PersonScreen
            crumbs
            id
            call=move || call::record(batch.get_value(), person.clone())
            questions
            sandbox
            meanwhile
        >
            <a href=check.href()>{words().check_person()}</a>
        </PersonScreen>
    }
}
