//! The search and the filters beside a list. They all hold at once.

use super::List;
use crate::ui::browser::place;
use crate::ui::prelude::*;

/// A list with more facets than the first shows only the second, and folds the rest away.
const MOST_FACETS: usize = 7;
const FIRST_FACETS: usize = 4;

/// The values of a facet among the rows that pass the other filters, each with its count.
fn choices(list: List, index: usize, facet: &str, chosen: String) -> Vec<Choice> {
    let mut counts = list.found.with(|found| found.counts[index].clone());
    if !chosen.is_empty() && counts.iter().all(|(value, _)| *value != chosen) {
        counts.push((chosen, 0));
    }
    let mut choices = vec![Choice::new("", words().any())];
    for (value, count) in counts {
        let label = format!(
            "{} ({})",
            words().facet_value(facet, &value),
            figures::count(count)
        );
        choices.push(Choice::new(value, label));
    }
    choices
}

#[component]
fn FacetFilter(list: List, index: usize) -> impl IntoView {
    let facet = list.setup.read_value().facets[index];
    let value = Memo::new(move |_| {
        let chosen = list
            .filter
            .get()
            .facets
            .into_iter()
            .find(|(own, _)| own == facet);
        chosen.map(|(_, value)| value).unwrap_or_default()
    });
    let choices = Memo::new(move |_| choices(list, index, facet, value.get()));
    view! {
        <Select
            label=words().facet_name(facet)
            choices
            value
            on_change=move |value| list.set_filter(facet, value)
        />
    }
}

/// A button for each filter that holds, which lifts it.
#[component]
pub fn Chips(list: List) -> impl IntoView {
    let chip = move |(facet, value): (String, String)| {
        let name = format!(
            "{}: {}",
            words().facet_name(&facet),
            words().facet_value(&facet, &value)
        );
        let lift = move |_| {
            list.set_filter(&facet, String::new());
            place::focus_soon("#list input");
        };
        view! {
            <button class="chip" title=words().lift_filter(&name) on:click=lift>
                {format!("{name} ×")}
            </button>
        }
    };
    view! {
        <For each=move || list.filter.get().facets key=Clone::clone children=chip />
    }
}

#[component]
pub fn FacetFilters(list: List) -> impl IntoView {
    let count = list.setup.read_value().facets.len();
    let shown = if count > MOST_FACETS {
        FIRST_FACETS
    } else {
        count
    };
    let selects = move |places: std::ops::Range<usize>| {
        places
            .map(|index| view! { <FacetFilter list index /> })
            .collect_view()
    };
    let more = (shown < count).then(|| {
        view! {
            <Details summary=words().more_filters() keep="filters">
                <div class="filters">{selects(shown..count)}</div>
            </Details>
        }
    });
    view! {
            <div class="filters">{selects(0..shown)}</div>
            {more}
    }
}

#[component]
pub fn Filters(list: List) -> impl IntoView {
    let query = app().parameter("q");
    view! {
        <div class="list-side">
            <label class="field">
                <span>{words().search()}</span>
                <input
                    type="search"
                    autocomplete="off"
                    spellcheck="false"
                    prop:value=move || query.get().unwrap_or_default()
                    on:input=move |event| list.set_filter("q", event_target_value(&event))
                />
            </label>
            <FoldedOnPhones summary=words().filters()>
                <FacetFilters list />
            </FoldedOnPhones>
        </div>
    }
}
