//! The quiz. Its address holds the bank, commit, slices, length and seed, so a whole class gets the
//! same questions.

mod answering;
mod attempt;
mod class;
mod front;
mod play;
mod review;
mod saved;
pub mod setup;
mod students;
mod worksheet;

use super::prelude::*;
use play::Quiz;
use setup::QuizSetup;
use vitalscope_app::address::Parameters;
use vitalscope_app::benchmarks;
use vitalscope_app::service::listing::Filter;
use vitalscope_app::service::{QUIZ_EDITION, QuizSettings};
use vitalscope_message::Message;
use vitalscope_scoring::About;
use vitalscope_scoring::subset;
use vitalscope_source::made::Recipe;

pub use saved::{count_saved_quizzes, forget_saved_quizzes};

const DEFAULT_LENGTH: usize = 5;
const MAX_LENGTH: usize = 50;

fn settings(parameters: &Parameters) -> QuizSettings {
    let get = |name| parameters.get(name).unwrap_or_default().to_owned();
    // A link that names no benchmark gets the first that needs no bank chosen.
    let first_unbatched = benchmarks::abouts()
        .into_iter()
        .find(|about| !about.has_batches);
    let about = benchmarks::with_slug(&get("benchmark"))
        .or(first_unbatched)
        .unwrap_or(&About::BLANK);
    QuizSettings {
        bank: if about.has_batches {
            about.bank_id(&get("batch"), &get("bank"))
        } else {
            let name = get("bank");
            let (name, subset) = subset::split(&name);
            let whole = Recipe::named(name).map_or(about.only_bank(), |_| about.bank_id("", name));
            subset.map_or(whole.clone(), |subset| subset.of_bank(&whole))
        },
        commit: get("commit"),
        filter: Filter::new(parameters, about.facets).facets,
        seed: get("seed"),
        length: get("length")
            .parse()
            .unwrap_or(DEFAULT_LENGTH)
            .clamp(1, MAX_LENGTH),
        edition: get("edition").parse().unwrap_or_default(),
    }
}

/// Says that the quiz's link no longer gives its questions, and offers one that does.
#[component]
pub fn OutOfDate(message: Message) -> impl IntoView {
    let front = untrack(|| attempt::address_of(0));
    let results = front.clone().with("view", "class").href();
    let renewed = front.with("edition", &QUIZ_EDITION.to_string()).href();
    view! {
        <div class="state" role="alert">
            <p>{words().say(&message)}</p>
            <div class="row">
                <a class="button primary" href=renewed>{words().quiz_renew()}</a>
                <a href=results>{words().class_results()}</a>
            </div>
        </div>
    }
}

#[component]
pub fn QuizPage() -> impl IntoView {
    let chosen = Memo::new(|_| app().address.with(|address| settings(&address.parameters)));
    app().number("length", 1, || MAX_LENGTH);
    app().checked("benchmark", |slug| benchmarks::with_slug(slug).is_some());
    let started = Memo::new(move |_| Some(chosen.get()).filter(|chosen| !chosen.seed.is_empty()));
    view! { <Show when=move || started.read().is_none()>
               <QuizSetup chosen />
           </Show>
           <For each=move || started.get() key=QuizSettings::clone let:settings>
               <Quiz settings />
           </For>
    }
}
