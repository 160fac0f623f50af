//! A list's rows as questions to read.

use super::picks::PickBox;
use super::{List, ListPages, RowLink, Shown};
use crate::ui::prelude::*;

/// The facets that tell a row's question apart at a glance.
const TAGS: [&str; 6] = ["bank", "working", "dimension", "type", "category", "group"];

/// A row's question. Where its own words are not at hand, what its category asks stands in.
#[component]
pub fn RowText(list: List, index: usize) -> impl IntoView {
    let rows = list.rows.read_value();
    let row = &rows.all[index];
    let text = match list.about().split_instruction(&row.text) {
        ("", _) => view! {
            <i class="clamp">
                {words().category_asks(rows.value(index, "category").unwrap_or_default())}
            </i>
        }
        .into_any(),
        (text, _) => view! { <span class="clamp">{text.to_owned()}</span> }.into_any(),
    };
    let options = figures::shortened(&row.options, 300);
    view! {
        {text}
        {(!options.is_empty())
            .then(|| view! { <span class="one-line muted small">{options}</span> })}
    }
}

#[component]
fn Entry(list: List, row: Shown, more: Option<Callback<usize, AnyView>>) -> impl IntoView {
    let rows = list.rows.read_value();
    let mut tags = Vec::new();
    for facet in TAGS {
        if let Some(value) = rows.value(row.index, facet) {
            tags.push(view! { <span class="tag">{words().facet_value(facet, value)}</span> });
        }
    }
    let id = rows.all[row.index].id.clone();
    view! {
        <li>
            <PickBox id=id.clone() />
            <RowLink list row>
                <RowText list index=row.index />
                <span class="row">
                    {more.map(|more| more.run(row.index))} {tags} <code>{id}</code>
                </span>
            </RowLink>
        </li>
    }
}

#[component]
pub fn QuestionList(
    list: List,
    /// What else to show of the row with this index.
    #[prop(optional)]
    more: Option<Callback<usize, AnyView>>,
) -> impl IntoView {
    let rows = Callback::new(move |shown: Memo<Vec<Shown>>| {
        view! {
            <ol class="questions">
                <Rebuild with=move || shown.get() let:shown>
                    {shown.into_iter().map(|row| view! { <Entry list row more /> }).collect_view()}
                </Rebuild>
            </ol>
        }
        .into_any()
    });
    view! { <ListPages list rows /> }
}
