//! The quiz. Its address holds the bank, commit, slices, length and seed, so a whole class gets the
//! same questions.

mod answering;
mod play;
mod setup;

use super::prelude::*;
use crate::address::Parameters;
use crate::benchmark::Benchmark;
use crate::listing::Filter;
use crate::model::BankId;
use crate::service::QuizSettings;
use play::Quiz;
use setup::QuizSetup;

const DEFAULT_LENGTH: usize = 5;
const MAX_LENGTH: usize = 50;

fn settings(parameters: &Parameters) -> QuizSettings {
    let get = |name| parameters.get(name).unwrap_or_default().to_owned();
    let benchmark = Benchmark::ALL
        .into_iter()
        .find(|benchmark| benchmark.about().slug == get("benchmark"));
    QuizSettings {
        bank: match benchmark.unwrap_or(Benchmark::WearableQa) {
            Benchmark::Esl => BankId {
                benchmark: Benchmark::Esl,
                batch: get("batch"),
                name: get("bank"),
            },
            Benchmark::WearableQa => crate::wearableqa::bank_id(),
        },
        commit: get("commit"),
        filter: Filter::new(
            parameters,
            benchmark.unwrap_or(Benchmark::WearableQa).about().facets,
        )
        .facets,
        seed: get("seed"),
        length: get("length")
            .parse()
            .unwrap_or(DEFAULT_LENGTH)
            .clamp(1, MAX_LENGTH),
        is_first_edition: get("edition").is_empty(),
    }
}

#[component]
pub fn QuizPage() -> impl IntoView {
    let chosen = Memo::new(|_| app().address.with(|address| settings(&address.parameters)));
    let started = Memo::new(move |_| Some(chosen.get()).filter(|chosen| !chosen.seed.is_empty()));
    let screen = move |started| match started {
        Some(settings) => view! { <Quiz settings /> }.into_any(),
        None => view! { <QuizSetup chosen /> }.into_any(),
    };
    view! { <Rebuild with=move || started.get() children=screen /> }
}
