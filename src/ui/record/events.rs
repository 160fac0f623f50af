//! A record's events as a list to search.

use crate::ui::prelude::*;
use crate::ui::timeline::{Scene, interruption};
use vitalscope_model::{Event, Target, glossary};

fn search(events: &[Event], query: &str) -> Vec<Event> {
    let matches = |event: &&Event| {
        let searched = format!(
            "{} {} {} {}",
            event.name,
            event.id,
            words().event_kind(&event.kind),
            event.span
        );
        glossary::has_words(&searched, query)
    };
    events.iter().filter(matches).cloned().collect()
}

#[component]
fn EventRow(scene: Scene, event: Event) -> impl IntoView {
    let stopped = interruption(&event).unwrap_or_default();
    let target = Target::Event(event.id);
    view! {
        <tr>
            <th scope="row">
                <button class="plain" on:click=move |_| scene.go_to(&target)>
                    {event.name}
                </button>
            </th>
            <td>{words().event_kind(&event.kind)}</td>
            <td>{event.span.first.to_string()}</td>
            <td>{event.span.last.to_string()}</td>
            <td>{event.span.days().to_string()}</td>
            <td>{stopped}</td>
        </tr>
    }
}

#[component]
fn EventTable(scene: Scene, events: Vec<Event>) -> impl IntoView {
    if events.is_empty() {
        return view! { <Empty /> }.into_any();
    }
    let head = [
        words().event(),
        words().event_type(),
        words().first_day(),
        words().last_day(),
        words().days_column(),
        words().interrupted(),
    ];
    view! {
        <Paged items=events size=25 let:page>
            <Table caption=words().events() head=head.map(String::from)>
                {page.into_iter().map(|event| view! { <EventRow scene event /> }).collect_view()}
            </Table>
        </Paged>
    }
    .into_any()
}

#[component]
pub fn Events(scene: Scene) -> impl IntoView {
    let query = kept(format!("events {}", scene.record().person), String::new());
    view! {
        <Field label=words().search_events() kind="search" value=query />
        <Rebuild with=move || search(&scene.record().events, &query.read()) let:events>
            <EventTable scene events />
        </Rebuild>
    }
}
