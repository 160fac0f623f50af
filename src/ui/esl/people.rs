//! A batch's people, each as their profile describes them.

use super::pages;
use crate::ui::prelude::*;
use vitalscope_app::esl::short_name;
use vitalscope_model::Portrait;

/// Each takes a request for their profile.
const PEOPLE_A_PAGE: usize = 24;

/// A person's id, the size of their files, and whether a timeline is among those.
type Listed = (String, u64, bool);

#[component]
fn PersonCard(batch: String, person: Listed, portrait: Signal<Portrait>) -> impl IntoView {
    let (id, size, has_timeline) = person;
    let name = short_name(&id).to_owned();
    let about = match (has_timeline, size) {
        (false, _) => format!("{name} · {}", words().no_timeline()),
        // A person who is made on demand takes no download.
        (true, 0) => name,
        (true, _) => format!("{name} · {}", figures::size(size)),
    };
    view! {
        <a href=pages::person(&batch, &id).href()>
            <strong>{move || words().who(&portrait.read())}</strong>
            {move || view! { <PortraitLines portrait=portrait.get() /> }}
            <small>{about}</small>
        </a>
    }
}

/// The cards are there at once, and fill in when the profiles have come.
#[component]
fn PeoplePage(batch: String, people: Vec<Listed>) -> impl IntoView {
    let portraits = RwSignal::new(Vec::new());
    let task = Task::new();
    let call = call::portraits(
        batch.clone(),
        people.iter().map(|(id, ..)| id.clone()).collect(),
    );
    task.start(async move {
        portraits.set(task.ask(call).await?);
        Ok(())
    });
    let cards = people.into_iter().enumerate().map(|(index, person)| {
        let portrait =
            Signal::derive(move || portraits.read().get(index).cloned().unwrap_or_default());
        view! { <PersonCard batch=batch.clone() person portrait /> }
    });
    view! {
        <div class="people portraits" aria-busy=move || task.is_running().then_some("true")>
            {cards.collect_view()}
        </div>
    }
}

#[component]
pub fn People(batch: String, people: Vec<Listed>) -> impl IntoView {
    let is_downloaded = people.iter().any(|(_, size, _)| *size > 0);
    view! {
        <Paged items=people size=PEOPLE_A_PAGE keep=format!("people {batch}") let:people>
            <PeoplePage batch=batch.clone() people />
        </Paged>
        {(!app().is_demo() && is_downloaded).then(|| view! { <p class="muted small">{words().people_about()}</p> })}
    }
}
