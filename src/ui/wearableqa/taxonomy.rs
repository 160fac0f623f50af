//! The taxonomy as a picture: the two axes as a grid, groundings within each cell, and categories
//! as bars.

use crate::ui::browser::place;
use crate::ui::list::List;
use crate::ui::prelude::*;
use std::cmp::Reverse;

/// A level above the categories, with the classes of its whole and of each of its parts.
struct Level {
    facet: &'static str,
    class: &'static str,
    part_class: &'static str,
}

const LEVELS: [Level; 3] = [
    Level {
        facet: "group",
        class: "taxonomy",
        part_class: "axis-group",
    },
    Level {
        facet: "signal",
        class: "signals",
        part_class: "axis-signal",
    },
    Level {
        facet: "grounding",
        class: "",
        part_class: "axis-grounding",
    },
];

/// Pairs of a facet and its value.
type Filter = Vec<(String, String)>;

/// Filters the list to one part of the taxonomy, or lifts the filter if it is already that.
#[component]
fn FilterButton(list: List, filter: Filter, label: String) -> impl IntoView {
    let filter = StoredValue::new(filter);
    let is_chosen = Signal::derive(move || list.is_filtered_by(&filter.read_value()));
    let switch = move |_| {
        let wanted = if is_chosen.get_untracked() {
            Vec::new()
        } else {
            filter.get_value()
        };
        list.show_only(&wanted);
        place::jump_soon("#list");
    };
    view! {
        <button class="plain" aria-pressed=move || is_chosen.get().to_string() on:click=switch>
            {label}
        </button>
    }
}

/// `largest` is the count that fills a bar.
#[component]
fn CategoryBars(list: List, rows: Vec<usize>, largest: usize) -> impl IntoView {
    let mut categories = list.rows.read_value().count("category", &rows);
    categories.sort_by_key(|(_, count)| Reverse(*count));
    let bars = categories.into_iter().map(|(category, count)| {
        let label = words().facet_value("", &category);
        let asks = words().category_asks(&category);
        let filter = vec![("category".to_owned(), category)];
        view! {
            <div class="bar">
                <span class="bar-label">
                    <FilterButton list filter label />
                </span>
                <BarTrack share=count as f64 / largest as f64 />
                <span class="bar-figure">{figures::count(count)}</span>
                <small class="asks">{asks}</small>
            </div>
        }
    });
    view! { <div class="bars">{bars.collect_view()}</div> }
}

/// The part of the taxonomy under the filter `above`, which leaves `rows`. The counts come from
/// them.
#[component]
fn Branch(list: List, rows: Vec<usize>, above: Filter, largest: usize) -> AnyView {
    let Some(level) = LEVELS.get(above.len()) else {
        return view! { <CategoryBars list rows largest /> }.into_any();
    };
    let values = list.rows.read_value().count(level.facet, &rows);
    let parts = values.into_iter().map(|(value, count)| {
        let label = format!(
            "{} · {}",
            words().facet_value("", &value),
            figures::count(count)
        );
        let under = list.rows.read_value().narrow(&rows, level.facet, &value);
        let mut filter = above.clone();
        filter.push((level.facet.to_owned(), value));
        view! {
            <div class=level.part_class>
                <div class="node">
                    <FilterButton list filter=filter.clone() label />
                </div>
                <Branch list rows=under above=filter largest />
            </div>
        }
    });
    view! { <div class=level.class>{parts.collect_view()}</div> }.into_any()
}

#[component]
pub fn Taxonomy(list: List) -> impl IntoView {
    let rows: Vec<_> = (0..list.rows.read_value().all.len()).collect();
    let categories = list.rows.read_value().count("category", &rows);
    let largest = categories
        .into_iter()
        .map(|(_, count)| count)
        .max()
        .unwrap_or(1);
    view! { <Branch list rows above=Vec::new() largest /> }
}
