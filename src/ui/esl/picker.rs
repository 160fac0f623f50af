//! Choosing the bank that a run is for, batch by batch.

use super::batches::NewBatchNotice;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::esl::ABOUT;
use vitalscope_app::esl::loader::BatchView;
use vitalscope_model::BankId;
use vitalscope_source::made;

#[component]
fn BankButtons(listing: BatchView, on_pick: Callback<BankId>) -> impl IntoView {
    let buttons = listing.banks.into_iter().map(|bank| {
        let id = ABOUT.bank_id(&listing.batch.id, &bank.name);
        view! { <button on:click=move |_| on_pick.run(id.clone())>{bank.name}</button> }
    });
    view! { <div class="row">{buttons.collect_view()}</div> }
}

#[component]
fn BanksOfBatch(batch: String, on_pick: Callback<BankId>) -> impl IntoView {
    let summary = words().batch_name(&batch);
    view! {
        <Details summary>
            <Load call=move || call::batch(batch.clone()) let:listing>
                <BankButtons listing on_pick />
            </Load>
        </Details>
    }
}

#[component]
pub fn BankPicker(on_pick: Callback<BankId>) -> impl IntoView {
    view! {
        <Details summary="ESL-Bench">
            <SeedChoice
                labels=[words().use_practice()]
                on_pick=move |seed, _| on_pick.run(ABOUT.bank_id(&made::batch(seed), made::BANK))
            />
            <Load call=call::catalogue let:catalogue>
                <NewBatchNotice newest=catalogue.batches.first().map(|batch| batch.id.clone()) />
                {catalogue
                    .batches
                    .into_iter()
                    .map(|batch| view! { <BanksOfBatch batch=batch.id on_pick /> })
                    .collect_view()}
            </Load>
        </Details>
    }
}
