//! Asking which bank a run answers, where its ids leave that open.

use super::again;
use crate::grading::choice::Candidate;
use crate::model::{BankId, FileNote};
use crate::service::BatchView;
use crate::ui::esl::{NewBatchNotice, bank_id};
use crate::ui::prelude::*;

#[component]
fn BankButton(bank: BankId, #[prop(into)] label: String) -> impl IntoView {
    view! {
        <button on:click=move |_| again(|upload| upload.bank = Some(bank.clone()))>{label}</button>
    }
}

#[component]
fn BankButtons(listing: BatchView) -> impl IntoView {
    let buttons = listing
        .banks
        .iter()
        .map(|bank| view! { <BankButton bank=bank_id(&listing.batch.id, &bank.name) label=bank.name.clone() /> });
    view! { <div class="row">{buttons.collect_view()}</div> }
}

#[component]
fn BanksOfBatch(batch: String) -> impl IntoView {
    let summary = text::batch_name(&batch);
    view! {
        <Details summary>
            <Load call=move || call::batch(batch.clone()) let:listing>
                <BankButtons listing />
            </Load>
        </Details>
    }
}

#[component]
pub fn AnyBank() -> impl IntoView {
    view! {
        <div class="row">
            <BankButton bank=crate::wearableqa::bank_id() label="WearableQA" />
        </div>
        <Details summary="ESL-Bench">
            <Load call=call::catalogue let:catalogue>
                <NewBatchNotice newest=catalogue.batches.first().map(|batch| batch.id.clone()) />
                {catalogue
                    .batches
                    .into_iter()
                    .map(|batch| view! { <BanksOfBatch batch=batch.id /> })
                    .collect_view()}
            </Load>
        </Details>
    }
}

#[component]
fn CandidateRow(candidate: Candidate) -> impl IntoView {
    let label = candidate.bank.to_string();
    view! {
        <tr>
            <th scope="row">
                <BankButton bank=candidate.bank label />
            </th>
            <td>{text::one_of(text::count(candidate.held), text::count(candidate.ids))}</td>
            <td>{text::count(candidate.questions)}</td>
            <td>
                {if candidate.has_answers { text::answers_out() } else { text::answers_withheld() }}
            </td>
        </tr>
    }
}

#[component]
pub fn AskForBank(
    files: Vec<FileNote>,
    candidates: Vec<Candidate>,
    /// The first id in the files, as an example. It is empty if they have only row numbers.
    first_id: String,
) -> impl IntoView {
    let notes = files
        .iter()
        .map(|file| view! { <p class="muted">{text::file_note(file)}</p> });
    let choices = if candidates.iter().any(|candidate| candidate.held > 0) {
        let head = [
            text::bank(),
            text::ids_held(),
            text::questions(),
            text::answers(),
        ]
        .map(String::from);
        let rows = candidates
            .into_iter()
            .map(|candidate| view! { <CandidateRow candidate /> });
        view! {
            <p>{text::several_banks()}</p>
            <Table caption=text::banks() head>
                {rows.collect_view()}
            </Table>
            <Details summary=text::another_bank()>
                <AnyBank />
            </Details>
        }
        .into_any()
    } else {
        let why = if first_id.is_empty() {
            text::rows_only().into()
        } else {
            text::unknown_ids(text::shortened(&first_id, 60))
        };
        view! {
            <p>{why}</p>
            <AnyBank />
        }
        .into_any()
    };
    view! {
        <section class="card">
            <h2>{text::which_bank()}</h2>
            {notes.collect_view()}
            {choices}
        </section>
    }
}
