//! The taxonomy as one picture: a row for each cell of the two axes, in which each category is as
//! wide as its share.

use crate::ui::list::List;
use crate::ui::prelude::*;
use std::cmp::Reverse;

/// Pairs of a facet and its value.
type Filter = Vec<(String, String)>;

/// Filters the list to one part of the taxonomy, or lifts the filter if it is already that.
#[component]
fn Part(list: List, filter: Filter, count: usize, #[prop(optional)] asks: String) -> impl IntoView {
    let label = words().filter_label(&filter);
    let filter = StoredValue::new(filter);
    let is_chosen = Signal::derive(move || list.is_filtered_by(&filter.read_value()));
    let switch = move |_| match is_chosen.get_untracked() {
        true => list.show_only(&[]),
        false => list.show_only(&filter.read_value()),
    };
    view! {
        <button
            title=format!("{} {asks}", words().question_count(figures::count(count)))
            style:flex-grow=count.to_string()
            aria-pressed=move || is_chosen.get().to_string()
            on:click=switch
        >
            {label}
        </button>
    }
}

#[component]
fn Cell(list: List, filter: Filter, rows: Vec<usize>) -> impl IntoView {
    let mut categories = list.rows.read_value().count("category", &rows);
    categories.sort_by_key(|(_, count)| Reverse(*count));
    let parts = categories.into_iter().map(|(category, count)| {
        let asks = words().category_asks(&category);
        view! { <Part list filter=vec![("category".to_owned(), category)] count asks /> }
    });
    view! {
        <Part list filter count=rows.len() />
        <div>{parts.collect_view()}</div>
    }
}

#[component]
pub fn Taxonomy(list: List) -> impl IntoView {
    let table = list.rows.get_value();
    let (all, mut cells) = (Vec::from_iter(0..table.all.len()), Vec::new());
    for group in table.values("group") {
        let of_group = table.narrow(&all, "group", group);
        for (signal, _) in table.count("signal", &of_group) {
            let rows = table.narrow(&of_group, "signal", &signal);
            cells.push((
                vec![("group".into(), group.clone()), ("signal".into(), signal)],
                rows,
            ));
        }
    }
    let cells = cells
        .into_iter()
        .map(move |(filter, rows)| view! { <Cell list filter rows /> });
    view! {
        <FoldedOnPhones summary=words().taxonomy()>
            <div class="taxonomy" role="group" aria-label=words().taxonomy()>{cells.collect_view()}</div>
        </FoldedOnPhones>
    }
}
