//! Asking which bank a run answers, where its ids leave that open.

use super::again;
use crate::ui::bank_choice::BankChoice;
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_model::{BankId, FileNote};
use vitalscope_scoring::choice::Candidate;

fn choose(bank: BankId) {
    again(|upload| upload.bank = Some(bank));
}

#[component]
pub fn AnyBank() -> impl IntoView {
    view! { <BankChoice on_pick=Callback::new(choose) /> }
}

#[component]
fn CandidateRow(candidate: Candidate) -> impl IntoView {
    let label = benchmarks::name_of(&candidate.bank);
    let bank = candidate.bank;
    view! {
        <tr>
            <th scope="row">
                <button on:click=move |_| choose(bank.clone())>{label}</button>
            </th>
            <td>{words().one_of(figures::count(candidate.held), figures::count(candidate.ids))}</td>
            <td>{figures::count(candidate.questions)}</td>
            <td>
                {if candidate.has_answers {
                    words().answers_out()
                } else {
                    words().answers_withheld()
                }}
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
        .map(|file| view! { <p class="muted">{words().file_note(file)}</p> });
    let choices = if candidates.iter().any(|candidate| candidate.held > 0) {
        let head = [
            words().bank(),
            words().ids_held(),
            words().questions(),
            words().answers(),
        ]
        .map(String::from);
        let rows = candidates
            .into_iter()
            .map(|candidate| view! { <CandidateRow candidate /> });
        view! {
            <p>{words().several_banks()}</p>
            <Table caption=words().banks() head>
                {rows.collect_view()}
            </Table>
            <Details summary=words().another_bank()>
                <AnyBank />
            </Details>
        }
        .into_any()
    } else {
        let why = if first_id.is_empty() {
            words().rows_only().into()
        } else {
            words().unknown_ids(figures::shortened(&first_id, 60))
        };
        view! {
            <p>{why}</p>
            <AnyBank />
        }
        .into_any()
    };
    view! {
        <section class="card">
            <h2>{words().which_bank()}</h2>
            {notes.collect_view()}
            {choices}
        </section>
    }
}
