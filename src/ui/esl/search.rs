//! Which people have an indicator, a condition or an event, and how the indicator moves around it.

use super::pages;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use std::collections::BTreeMap;
use vitalscope_app::address::timeline::set_tracks;
use vitalscope_app::esl::search::{DAYS_BEFORE, Found, LinedUp, Offer, Query};
use vitalscope_app::esl::{ABOUT, short_name};
use vitalscope_chart::aligned::Aligned;
use vitalscope_chart::{Palette, Surface, TrackId};
use vitalscope_model::Source;

fn choices(counts: &BTreeMap<String, usize>, name: fn(&str) -> String) -> Vec<Choice> {
    let mut named: Vec<_> = counts
        .iter()
        .map(|(value, people)| (name(value), value, people))
        .collect();
    named.sort();
    // Several keys can have one name, and are then told apart by their keys.
    let named = named.chunk_by(|a, b| a.0 == b.0).flat_map(|namesakes| {
        namesakes
            .iter()
            .map(|(name, value, people)| match namesakes.len() {
                1 => Choice::new(*value, format!("{name} ({people})")),
                _ => Choice::new(*value, format!("{name} · {value} ({people})")),
            })
    });
    [Choice::new("", words().any())]
        .into_iter()
        .chain(named)
        .collect()
}

#[component]
fn LinedUpChart(query: Query, lined_up: LinedUp) -> impl IntoView {
    if lined_up.people.is_empty() {
        return view! { <Empty message=words().nothing_to_line_up() /> }.into_any();
    }
    let events = match query.event.trim() {
        "" => words().event_kind(&query.event_type),
        name => name.into(),
    };
    let name = words().indicator_name(&query.indicator);
    let counts = words().lined_up_counts(lined_up.people.len(), lined_up.events);
    let method = words().lined_up_method(DAYS_BEFORE);
    let left_out = (lined_up.left_out > 0).then(|| words().lined_up_left_out(lined_up.left_out));
    let chart = Arc::new(Aligned {
        title: words().lined_up_title(
            format!("{name} {}", in_brackets(&lined_up.unit)).trim(),
            events,
        ),
        caption: format!("{counts} {method} {}", left_out.unwrap_or_default()),
        first_day: -DAYS_BEFORE,
        people: lined_up.people,
        mean: lined_up.mean,
    });
    let label = format!("{}. {}", chart.title, chart.caption);
    let chart = StoredValue::new(chart);
    let height = move |width| chart.read_value().height(width);
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        chart.read_value().draw(surface, palette, width)
    };
    view! { <Slide title=name label height draw /> }.into_any()
}

fn in_brackets(unit: &str) -> String {
    match unit {
        "" => String::new(),
        unit => format!("({unit})"),
    }
}

#[component]
fn FoundPerson(found: Found, query: Query) -> impl IntoView {
    let mut address = Address::from(pages::person(&found.batch, &found.person));
    if !query.indicator.is_empty() {
        let mut track = TrackId::new(Source::Device, &query.indicator);
        track.lab = true;
        set_tracks(&mut address.parameters, &[track]);
    }
    address
        .parameters
        .set("find", found.first_event.filter(|_| query.names_events()));
    let events = query
        .names_events()
        .then(|| words().matching_events(found.events));
    view! {
        <a href=address.href()>
            <strong>{short_name(&found.person).to_owned()}</strong>
            <small>" · " {words().batch_name(&found.batch)}</small>
            <span class="portrait-line clamp">{found.conditions.join(", ")}</span>
            <small class="block">{events}</small>
        </a>
    }
}

#[component]
fn Results(query: Query, all: usize) -> impl IntoView {
    let can_line_up = !query.indicator.is_empty() && query.names_events();
    let query = StoredValue::new(query);
    let chart = match can_line_up {
        true => view! {
            <Load call=move || call::line_up(query.get_value()) let:lined_up>
                <LinedUpChart query=query.get_value() lined_up />
            </Load>
        }
        .into_any(),
        false => view! { <p class="muted">{words().line_up_hint()}</p> }.into_any(),
    };
    let people = move |found: Vec<Found>| {
        let title = words().people_found(found.len(), all);
        let links = found
            .into_iter()
            .map(|found| view! { <FoundPerson found query=query.get_value() /> });
        view! {
            <h2 role="status">{title}</h2>
            <div class="people portraits">{links.collect_view()}</div>
        }
    };
    view! {
        <section class="card">{chart}</section>
        <section class="card">
            <Load call=move || call::search_people(query.get_value()) children=people />
        </section>
    }
}

#[component]
fn SearchForm(offer: Offer) -> impl IntoView {
    let [indicator, condition, event_type, event] =
        ["indicator", "condition", "type", "event"].map(|name| app().field(name, ""));
    let query = Memo::new(move |_| Query {
        indicator: indicator.get(),
        condition: condition.get(),
        event_type: event_type.get(),
        event: event.get(),
    });
    let indicators = choices(&offer.indicators, |key| words().indicator_name(key));
    let conditions = choices(&offer.conditions, str::to_owned);
    let types = choices(&offer.event_types, |kind| words().event_kind(kind));
    let (all, source) = (offer.people, words().search_source(&offer.date));
    view! {
        <div class="filters">
            <SelectField label=words().indicator() choices=indicators value=indicator />
            <SelectField label=words().search_condition() choices=conditions value=condition />
            <SelectField label=words().search_event_type() choices=types value=event_type />
            <Field label=words().search_event_name() kind="search" value=event />
        </div>
        <Rebuild with=move || query.get() let:query>
            <Results query all />
        </Rebuild>
        <p class="muted small">{source}</p>
    }
}

#[component]
pub fn SearchPage() -> impl IntoView {
    let crumbs = vec![Crumb::new(pages::batches().href(), ABOUT.title())];
    view! {
        <Heading crumbs title=words().search_people() about=words().search_people_about() />
        <Load call=call::search_offer let:offer>
            <SearchForm offer />
        </Load>
    }
}
