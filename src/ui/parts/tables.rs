//! Tables, and long lists shown a page at a time.

use super::{all, button, el, element, group, live, when};
use crate::text;
use leptos::prelude::*;

/// The first cell of each row is its heading.
pub fn table(
    caption: &str,
    head: impl IntoIterator<Item = String>,
    rows: impl IntoIterator<Item = Vec<AnyView>>,
) -> AnyView {
    let head = all(head.into_iter().map(|name| view! { <th scope="col">{name}</th> }.into_any()));
    let cell = |(index, cell)| {
        if index == 0 { view! { <th scope="row">{cell}</th> }.into_any() } else { element("td", "", cell) }
    };
    let rows = all(rows.into_iter().map(|cells| element("tr", "", all(cells.into_iter().enumerate().map(cell)))));
    view! {
        <div class="table" tabindex="0" role="group" aria-label=caption.to_owned()>
            <table><caption class="unseen">{caption.to_owned()}</caption><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    }
    .into_any()
}

pub fn cells(cells: impl IntoIterator<Item = String>) -> Vec<AnyView> {
    cells.into_iter().map(IntoAny::into_any).collect()
}

/// `step` items at a time, so that no list makes a long task.
pub fn in_steps<T: Send + Sync + 'static>(
    items: Vec<T>,
    step: usize,
    show: impl Fn(&[T]) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let start = RwSignal::new(0);
    let total = items.len();
    let turn = move |to: usize| start.set(to * step);
    all([
        live(move || show(&items[start.get()..(start.get() + step).min(total)])),
        pager(total, step, Signal::derive(move || start.get() / step), Box::new(turn)),
    ])
}

pub fn pager(total: usize, size: usize, page: Signal<usize>, turn: Box<dyn Fn(usize) + Send + Sync>) -> AnyView {
    let last = total.saturating_sub(1) / size;
    let turn = StoredValue::new(turn);
    let step =
        move |by: isize| move || turn.with_value(|turn| turn(page.get_untracked().saturating_add_signed(by).min(last)));
    let place = move || {
        text::showing(
            text::count(page.get() * size + 1),
            text::count(((page.get() + 1) * size).min(total)),
            text::count(total),
        )
    };
    when(last > 0, || {
        group(
            "row pager",
            [button(text::previous(), step(-1)), el("span", "muted", place), button(text::next(), step(1))],
        )
    })
}
