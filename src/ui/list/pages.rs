//! What stands around a list's rows, however they are drawn: filters, the count and the pages.

use super::filters::{Chips, Filters};
use super::{LAST_OPENED, List, PAGE_SIZE};
use crate::ui::browser::{self, place};
use crate::ui::prelude::*;

/// Says that the rows lack their questions' words, and offers to download them.
#[component]
fn WordingOffer(list: List) -> impl IntoView {
    let task = Task::new();
    let load = move |_| {
        let call = call::load_wording(list.setup.read_value().from.clone());
        task.start(async move {
            task.ask(call).await?;
            place::hold();
            place::focus_soon("#list input");
            app().wording_loaded.notify();
            Ok(())
        });
    };
    let rows = list.rows.read_value();
    let button = rows.wording_bytes.map(|bytes| {
        view! {
            <button class="plain" on:click=load>
                {words().load_wording(figures::size(bytes))}
            </button>
        }
    });
    rows.lacks_wording().then(|| {
        view! {
            <p class="notice small offer">{words().wording_missing()} " " {button}</p>
            <TaskStatus task />
        }
    })
}

#[component]
fn NoRows(list: List) -> impl IntoView {
    let is_search = app().address.read_untracked().parameters.get("q").is_some();
    let message = match is_search && list.rows.read_value().lacks_wording() {
        true => words().nothing_in_loaded(),
        false => words().nothing_found(),
    };
    view! {
        <div class="state">
            <p>{message}</p>
            <button on:click=move |_| list.show_only(&[])>{words().clear_filters()}</button>
        </div>
    }
}

const FIRST_ROW: &str = "#list [data-place='0']";
const RETURNED_ROW: &str = "#list [aria-current]";

/// Lets j and k move the focus through the rows, and on to the neighbouring page.
fn step_by_keys(list: List, page: Memo<usize>, on_turn: Callback<usize>) {
    browser::on_key(move |key, _| {
        let by = match key {
            "j" => 1,
            "k" => -1,
            _ => return false,
        };
        let start = page.get_untracked() * PAGE_SIZE;
        let focused = document()
            .active_element()
            .and_then(|row| row.get_attribute("data-place")?.parse::<usize>().ok());
        let wanted = focused.map_or(Some(start), |place| (start + place).checked_add_signed(by));
        if let Some(wanted) =
            wanted.filter(|wanted| *wanted < list.found.read_untracked().rows.len())
        {
            let row = format!("#list [data-place='{}']", wanted % PAGE_SIZE);
            if wanted / PAGE_SIZE == page.get_untracked() {
                browser::focus(&row);
            } else {
                on_turn.run(wanted / PAGE_SIZE);
                place::show_soon(row);
            }
        }
        true
    });
}

/// One row of the page that is shown.
#[derive(Clone, Copy)]
pub struct Shown {
    /// Its place among all of the list's rows.
    pub index: usize,
    place: usize,
    /// Whether the reader has just come back from it.
    was_open: bool,
}

/// The link that opens a row.
#[component]
pub fn RowLink(list: List, row: Shown, children: Children) -> impl IntoView {
    view! {
        <a
            href=list.href(row.index)
            data-place=row.place
            aria-current=row.was_open.then_some("true")
        >
            {children()}
        </a>
    }
}

#[component]
pub fn ListPages(
    list: List,
    /// Draws the rows of the page, and again whenever they change.
    rows: Callback<Memo<Vec<Shown>>, AnyView>,
    /// What stands beside the count.
    #[prop(optional, into)]
    tools: ViewFn,
) -> impl IntoView {
    let wanted = app().parameter("page");
    let total = Memo::new(move |_| list.found.with(|found| found.rows.len()));
    let page = Memo::new(move |_| {
        let wanted = wanted
            .get()
            .and_then(|page| page.parse::<usize>().ok())
            .unwrap_or(1);
        wanted
            .saturating_sub(1)
            .min(total.get().saturating_sub(1) / PAGE_SIZE)
    });
    app().number("page", 1, move || total.get().div_ceil(PAGE_SIZE).max(1));
    let parameters = Memo::new(|_| app().address.read().parameters.clone());
    let last_opened = LAST_OPENED.take();
    if last_opened.is_some() {
        place::show_soon(RETURNED_ROW);
    }
    let shown = move |_: Option<&_>| {
        // Each row's link keeps the address, so it changes with it even where the rows do not.
        parameters.with(|_| ());
        let (found, rows) = (list.found.read(), list.rows.read_value());
        let indices = found
            .rows
            .iter()
            .skip(page.get() * PAGE_SIZE)
            .take(PAGE_SIZE);
        let row = |(place, index): (usize, &usize)| Shown {
            index: *index,
            place,
            was_open: last_opened.as_ref() == Some(&rows.all[*index].id),
        };
        indices.enumerate().map(row).collect()
    };
    let shown = Memo::new_with_compare(shown, |_, _| true);
    let on_turn = Callback::new(|page: usize| app().set("page", Some((page + 1).to_string())));
    step_by_keys(list, page, on_turn);
    let turn_and_show = Callback::new(move |page| {
        on_turn.run(page);
        place::show_soon(FIRST_ROW);
    });
    view! {
        <div id="list" tabindex="-1">
            <Filters list />
            <div class="list-main">
                <WordingOffer list />
                <div class="row list-count">
                    <span class="muted" role="status">
                        {move || words().question_count(figures::count(total.get()))}
                    </span>
                    <Chips list />
                    <span class="grow"></span>
                    {tools.run()}
                </div>
                <Show when=move || total.get() != 0 fallback=move || view! { <NoRows list /> }>
                    {untrack(|| rows.run(shown))}
                </Show>
                <Rebuild with=move || total.get() let:total>
                    <Pager total size=PAGE_SIZE page on_turn=turn_and_show />
                </Rebuild>
            </div>
        </div>
    }
}
