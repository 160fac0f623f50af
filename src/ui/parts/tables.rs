//! Tables, and long lists that are shown a page at a time.

use super::Rebuild;
use crate::ui::app::app;
use crate::ui::app::words;
use crate::ui::browser::kept::kept;
use leptos::prelude::*;
use vitalscope_app::service::listing::Order;
use vitalscope_text::figures;

/// A table that scrolls sideways in its box. Its children are its rows.
#[component]
pub fn Table(
    caption: &'static str,
    #[prop(into)] head: Vec<String>,
    children: Children,
) -> impl IntoView {
    let head = head
        .into_iter()
        .map(|name| view! { <th scope="col">{name}</th> });
    view! {
        <div class="table" tabindex="0" role="group" aria-label=caption>
            <table>
                <caption class="unseen">{caption}</caption>
                <thead>
                    <tr>{head.collect_view()}</tr>
                </thead>
                <tbody>{children()}</tbody>
            </table>
        </div>
    }
}

#[component]
fn TextRow(cells: Vec<String>) -> impl IntoView {
    let mut cells = cells.into_iter();
    let heading = cells.next();
    view! {
        <tr>
            <th scope="row">{heading}</th>
            {cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}
        </tr>
    }
}

/// A table of plain text. The first cell of each row is its heading.
#[component]
pub fn TextTable(
    caption: &'static str,
    #[prop(into)] head: Vec<String>,
    rows: Vec<Vec<String>>,
) -> impl IntoView {
    let rows = rows.into_iter().map(|cells| view! { <TextRow cells /> });
    view! {
        <Table caption head>
            {rows.collect_view()}
        </Table>
    }
}

/// Gives its children `size` of the items at a time, so that no list is slow to draw.
#[component]
pub fn Paged<T, V>(
    items: Vec<T>,
    size: usize,
    /// The name under which it stays on its page.
    #[prop(optional, into)]
    keep: Option<String>,
    children: impl Fn(Vec<T>) -> V + Send + 'static,
) -> impl IntoView
where
    T: Clone + Send + 'static,
    V: IntoView + 'static,
{
    let total = items.len();
    let wanted = keep.map_or_else(RwSignal::default, |name| kept(format!("page {name}"), 0));
    let page = Memo::new(move |_| wanted.get().min(total.saturating_sub(1) / size));
    let shown = move || {
        items
            .iter()
            .skip(page.get() * size)
            .take(size)
            .cloned()
            .collect()
    };
    view! {
        <Rebuild with=shown children=children />
        <Pager total size page on_turn=Callback::new(move |to| wanted.set(to)) />
    }
}

/// Buttons that turn the pages of a list, if it has more than one. Pages count from 0.
#[component]
pub fn Pager(
    total: usize,
    size: usize,
    #[prop(into)] page: Signal<usize>,
    on_turn: Callback<usize>,
) -> impl IntoView {
    let last = total.saturating_sub(1) / size;
    let turn = move |by| on_turn.run(page.get_untracked().saturating_add_signed(by).min(last));
    let place = move || {
        let start = page.get() * size;
        let end = (start + size).min(total);
        words().showing(
            figures::count(start + 1),
            figures::count(end),
            figures::count(total),
        )
    };
    (last > 0).then(|| {
        view! {
            <div class="row pager">
                <button on:click=move |_| turn(-1)>{words().previous()}</button>
                <span class="muted">{place}</span>
                <button on:click=move |_| turn(1)>{words().next()}</button>
            </div>
        }
    })
}

/// The heading of a column by which a table can be sorted. The address holds the order.
#[component]
pub fn SortHeading(
    #[prop(into)] column: String,
    #[prop(into)] title: String,
    /// The order that the table is in.
    order: Signal<Option<Order>>,
    /// Whether the first press puts the highest first.
    #[prop(optional)]
    descends: bool,
) -> impl IntoView {
    let own_column = column.clone();
    let own = Memo::new(move |_| {
        Some(
            order
                .get()
                .filter(|order| order.column == own_column)?
                .descends,
        )
    });
    let sort = move |_| {
        let descends = own.get_untracked().map_or(descends, |descends| !descends);
        let order = Order {
            column: column.clone(),
            descends,
        };
        app().adjust(|parameters| {
            parameters.set("sort", [order.address()]);
            parameters.remove(&["page"]);
        });
    };
    let direction = move || {
        own.get()
            .map(|descends| if descends { "descending" } else { "ascending" })
    };
    view! {
        <th scope="col" aria-sort=direction>
            <button class="plain" title=words().sort_by(&title) on:click=sort>
                {title.clone()}
            </button>
        </th>
    }
}
