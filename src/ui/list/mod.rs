//! A list of questions with search and filters. It shows a page at a time, so its length costs
//! nothing.

mod entries;
mod filters;
mod pages;
mod picks;

pub use entries::{QuestionList, RowText};
pub use filters::FacetFilters;
pub use pages::{ListPages, RowLink, Shown};
pub use picks::Picks;

use super::prelude::*;
use crate::ui::browser;
use gloo_timers::future::TimeoutFuture;
use std::cell::Cell;
use vitalscope_app::address::VIEW_PARAMETERS;
use vitalscope_app::benchmarks;
use vitalscope_app::service::listing::{Filter, Found, Rows};
use vitalscope_model::Provenance;
use vitalscope_scoring::About;

const PAGE_SIZE: usize = 30;

// The row that was last open, to which its list returns.
thread_local!(static LAST_OPENED: Cell<Option<String>> = const { Cell::new(None) });

/// Turns an address into that of a row, or with None into the list's.
pub type Open = Box<dyn Fn(&mut Address, &Rows, Option<usize>) + Send + Sync>;

/// Opens a row as the parameter `item`.
pub fn as_item() -> Open {
    Box::new(|address, rows, row| {
        address
            .parameters
            .set("item", row.map(|row| rows.all[row].id.clone()))
    })
}

pub struct ListSetup {
    pub rows: Arc<Rows>,
    pub from: Provenance,
    /// Those that can be filtered by, most useful first.
    pub facets: Vec<&'static str>,
    /// A filter that the reader cannot change.
    pub fixed: Option<(&'static str, String)>,
    /// The filter that holds while the address has none.
    pub opening: Option<(&'static str, &'static str)>,
    pub open: Open,
}

impl ListSetup {
    pub fn new(rows: Arc<Rows>, from: Provenance, facets: Vec<&'static str>, open: Open) -> Self {
        Self {
            rows,
            from,
            facets,
            fixed: None,
            opening: None,
            open,
        }
    }

    /// The address's filters, without the fixed one.
    fn chosen(&self, address: &Address) -> Filter {
        let mut filter = Filter::new(&address.parameters, &self.facets);
        let mut names = self.facets.iter().chain(&["q"]);
        if !names.any(|name| address.parameters.get(name).is_some()) {
            filter.facets.extend(
                self.opening
                    .map(|(facet, value)| (facet.into(), value.into())),
            );
        }
        filter
    }
}

/// The rows of a list, and those of them that pass the filters in the address.
#[derive(Clone, Copy)]
pub struct List {
    pub rows: StoredValue<Arc<Rows>>,
    setup: StoredValue<ListSetup>,
    filter: Memo<Filter>,
    pub found: Memo<Found>,
}

impl List {
    pub fn new(mut setup: ListSetup) -> Self {
        let rows = StoredValue::new(Arc::clone(&setup.rows));
        let fixed = setup.fixed.as_ref().map(|(facet, _)| *facet);
        setup
            .facets
            .retain(|facet| fixed != Some(facet) && !setup.rows.values(facet).is_empty());
        let setup = StoredValue::new(setup);
        let filter = Memo::new(move |_| setup.read_value().chosen(&app().address.read()));
        let found = Memo::new(move |_| {
            let (setup, mut filter) = (setup.read_value(), filter.get());
            filter.facets.extend(
                setup
                    .fixed
                    .clone()
                    .map(|(facet, value)| (facet.into(), value)),
            );
            filter.apply(&setup.rows, &setup.facets)
        });
        Self {
            rows,
            setup,
            filter,
            found,
        }
    }

    fn about(self) -> &'static About {
        benchmarks::about(&self.setup.read_value().from.bank)
    }

    fn address(self, row: Option<usize>) -> Address {
        let setup = self.setup.read_value();
        let mut address = app().address.get_untracked();
        address.parameters.remove(&VIEW_PARAMETERS);
        if let Some((facet, value)) = setup.fixed.clone() {
            address.parameters.set(facet, [value]);
        }
        (setup.open)(&mut address, &setup.rows, row);
        address
    }

    pub fn is_empty(self) -> bool {
        self.found.read().rows.is_empty()
    }

    pub fn href(self, row: usize) -> String {
        self.address(Some(row)).href()
    }

    /// A row's place among those that pass the filters.
    fn place_of(self, id: &str) -> Option<usize> {
        let rows = self.rows.read_value();
        self.found
            .read_untracked()
            .rows
            .iter()
            .position(|row| rows.all[*row].id == id)
    }

    /// The list's own address, at the page that holds this row.
    pub fn href_back_from(self, id: &str) -> String {
        let mut address = self.address(None);
        if let Some(place) = self.place_of(id) {
            let page = Some(place / PAGE_SIZE + 1).filter(|page| *page > 1);
            address
                .parameters
                .set("page", page.map(|page| page.to_string()));
        }
        address.href()
    }

    pub fn is_filtered_by(self, filter: &[(String, String)]) -> bool {
        self.filter.with(|now| {
            now.facets.len() == filter.len() && filter.iter().all(|pair| now.facets.contains(pair))
        })
    }

    /// The present address with other filters in place of its own.
    pub fn address_of_only(self, filter: &[(String, String)]) -> Address {
        let setup = self.setup.read_value();
        app().changed(|address| {
            address.parameters.remove(&setup.facets);
            address.parameters.remove(&["q", "page"]);
            address.parameters.0.extend_from_slice(filter);
            if let Some((facet, _)) = setup.opening.filter(|_| filter.is_empty()) {
                address.parameters.set(facet, [String::new()]);
            }
        })
    }

    /// Replaces the filters, as a link would.
    pub fn show_only(self, filter: &[(String, String)]) {
        app().go(untrack(|| self.address_of_only(filter)));
    }

    /// Sets one filter beside the others, or lifts it for an empty value.
    fn set_filter(self, name: &str, value: String) {
        let opening = self.setup.read_value().opening;
        let chosen = self.filter.get_untracked().facets;
        app().adjust(|parameters| {
            parameters.set(name, Some(value).filter(|value| !value.is_empty()));
            parameters.remove(&["page"]);
            // Written out, or it would come and go with the other filters.
            if let Some((facet, _)) = opening.filter(|(facet, _)| parameters.get(facet).is_none()) {
                let kept = chosen
                    .into_iter()
                    .find(|(own, _)| own == facet && own != name);
                parameters.set(facet, [kept.map(|(_, value)| value).unwrap_or_default()]);
            }
        });
    }

    /// The filters, if all that narrows the list is facets of the questions themselves.
    pub fn plain_filters(self) -> Option<Vec<(String, String)>> {
        let has_search = app().address.read_untracked().parameters.get("q").is_some();
        let filters = self.filter.get_untracked().facets;
        let is_own = |(facet, _): &(String, String)| self.about().facets.contains(&facet.as_str());
        (!has_search && filters.iter().all(is_own)).then_some(filters)
    }

    /// The ids of the rows that pass the filters.
    pub fn found_ids(self) -> Vec<String> {
        let rows = self.rows.read_value();
        self.found
            .read_untracked()
            .rows
            .iter()
            .map(|index| rows.all[*index].id.clone())
            .collect()
    }
}

#[component]
fn StepLink(href: Option<String>, shortcut: &'static str, label: &'static str) -> impl IntoView {
    let disabled = href.is_none().then_some("true");
    view! {
        <a class="button" aria-disabled=disabled href=href data-key=shortcut>
            {label}
        </a>
    }
}

/// Fetches a question's record once nothing else is loading, unless the browser asks to save data.
fn read_ahead(from: Provenance, id: String) {
    const QUIET_MS: u32 = 1000;
    if browser::saves_data() {
        return;
    }
    // The question's own screen meets any failure again, and tells of it.
    let task = Task::new();
    task.start(async move {
        TimeoutFuture::new(QUIET_MS).await;
        while browser::find("[aria-busy]").is_some() {
            TimeoutFuture::new(QUIET_MS).await;
        }
        task.ask(call::read_ahead(from, id)).await
    });
}

/// The top of one row's screen: the way back to the list, which `name` names, and links to the
/// row's neighbours among those that pass the filters.
#[component]
pub fn RowBar(list: List, id: String, mut crumbs: Vec<Crumb>, name: String) -> impl IntoView {
    crumbs.push(Crumb::new(list.href_back_from(&id), name));
    let stepper = list.place_of(&id).map(|place| {
        let found = list.found.read_untracked();
        let href = |place: Option<usize>| Some(list.href(*found.rows.get(place?)?));
        let (previous, next) = (href(place.checked_sub(1)), href(Some(place + 1)));
        if let Some(row) = found.rows.get(place + 1) {
            let id = list.rows.read_value().all[*row].id.clone();
            read_ahead(list.setup.read_value().from.clone(), id);
        }
        let count = words().one_of(figures::count(place + 1), figures::count(found.rows.len()));
        view! {
            <div class="row">
                <StepLink href=previous shortcut="k" label=words().previous() />
                <span class="muted">{count}</span>
                <StepLink href=next shortcut="j" label=words().next() />
            </div>
        }
    });
    LAST_OPENED.set(Some(id));
    view! {
        <div class="row spread row-bar">
            <Crumbs crumbs />
            {stepper}
        </div>
    }
}
