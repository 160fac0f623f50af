//! A list of questions with search and filters. It shows a page at a time, so its length costs
//! nothing.

use crate::address::VIEW_PARAMETERS;
use crate::service::listing::{Filter, Found, Rows};
use crate::ui::prelude::*;

const PAGE_SIZE: usize = 30;
/// The facets that, with the outcome, tell a row's question apart at a glance.
const TAGS: [&str; 7] = [
    "gap",
    "slip",
    "working",
    "dimension",
    "type",
    "category",
    "group",
];

type Open = Box<dyn Fn(&mut Address, Option<&str>) + Send + Sync>;

/// The rows of a list, and those of them that pass the filters in the address.
#[derive(Clone, Copy)]
pub struct List {
    pub rows: StoredValue<Arc<Rows>>,
    facets: StoredValue<Vec<&'static str>>,
    fixed: StoredValue<Option<(&'static str, String)>>,
    filter: Memo<Filter>,
    pub found: Memo<Found>,
    open: StoredValue<Open>,
}

impl List {
    /// `fixed` is a filter that the reader cannot change. `open` turns an address into a row's, or
    /// the list's.
    pub fn new(
        rows: Arc<Rows>,
        mut facets: Vec<&'static str>,
        fixed: Option<(&'static str, String)>,
        open: impl Fn(&mut Address, Option<&str>) + Send + Sync + 'static,
    ) -> Self {
        facets.retain(|facet| {
            fixed.as_ref().is_none_or(|fixed| fixed.0 != *facet) && !rows.values(facet).is_empty()
        });
        let rows = StoredValue::new(rows);
        let facets = StoredValue::new(facets);
        let fixed = StoredValue::new(fixed);
        let filter = Memo::new(move |_| {
            let mut filter = app()
                .address
                .with(|address| Filter::new(&address.parameters, &facets.read_value()));
            filter.facets.extend(
                fixed
                    .get_value()
                    .map(|(facet, value)| (facet.into(), value)),
            );
            filter
        });
        let found = Memo::new(move |_| {
            filter.with(|filter| filter.apply(&rows.read_value(), &facets.read_value()))
        });
        Self {
            rows,
            facets,
            fixed,
            filter,
            found,
            open: StoredValue::new(Box::new(open)),
        }
    }

    pub fn href(self, id: Option<&str>) -> String {
        let change = |address: &mut Address| {
            address.parameters.remove(&VIEW_PARAMETERS);
            if let Some((facet, value)) = self.fixed.get_value() {
                address.parameters.set(facet, [value]);
            }
            (self.open.read_value())(address, id);
        };
        untrack(|| app().changed(change)).href()
    }

    pub fn is_filtered_by(self, filter: &[(String, String)]) -> bool {
        self.filter.with(|now| {
            now.facets.len() == filter.len() && filter.iter().all(|pair| now.facets.contains(pair))
        })
    }

    /// Replaces the filters, as a link would.
    pub fn show_only(self, filter: &[(String, String)]) {
        app().go(untrack(|| {
            app().changed(|address| {
                address.parameters.remove(&self.facets.read_value());
                address.parameters.remove(&["q", "page"]);
                address.parameters.0.extend_from_slice(filter);
            })
        }));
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

    /// The values of a facet among the rows that pass the other filters, each with its count.
    fn choices(self, index: usize, facet: &str, chosen: String) -> Vec<Choice> {
        let mut counts = self.found.with(|found| found.counts[index].clone());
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

/// Links to the neighbours of a row, among those that pass the filters.
#[component]
pub fn Stepper(list: List, id: String) -> impl IntoView {
    let ids = list.found_ids();
    let place = ids.iter().position(|found| *found == id)?;
    let previous = place
        .checked_sub(1)
        .map(|place| list.href(Some(&ids[place])));
    let next = ids.get(place + 1).map(|id| list.href(Some(id)));
    Some(view! {
        <div class="row">
            <StepLink href=previous shortcut="k" label=words().previous() />
            <span class="muted">
                {words().one_of(figures::count(place + 1), figures::count(ids.len()))}
            </span>
            <StepLink href=next shortcut="j" label=words().next() />
        </div>
    })
}

/// Sets one filter, or lifts it for an empty value, and returns to the first page.
fn set_filter(name: &str, value: String) {
    app().adjust(|parameters| {
        parameters.set(name, Some(value).filter(|value| !value.is_empty()));
        parameters.remove(&["page"]);
    });
}

#[component]
fn FacetFilter(list: List, index: usize, facet: &'static str) -> impl IntoView {
    let chosen = app().parameter(facet);
    let value = Signal::derive(move || chosen.get().unwrap_or_default());
    let choices = Memo::new(move |_| list.choices(index, facet, value.get()));
    view! {
        <Select
            label=words().facet_name(facet)
            choices
            value
            on_change=move |value| set_filter(facet, value)
        />
    }
}

#[component]
fn Filters(list: List) -> impl IntoView {
    let query = app().parameter("q");
    let facets = list.facets.get_value().into_iter().enumerate();
    view! {
        <div class="filters">
            <label class="field">
                <span>{words().search()}</span>
                <input
                    type="search"
                    autocomplete="off"
                    spellcheck="false"
                    prop:value=move || query.get().unwrap_or_default()
                    on:input=|event| set_filter("q", event_target_value(&event))
                />
            </label>
            {facets.map(|(index, facet)| view! { <FacetFilter list index facet /> }).collect_view()}
        </div>
    }
}

#[component]
fn ListEntry(list: List, index: usize) -> impl IntoView {
    let rows = list.rows.read_value();
    let row = &rows.all[index];
    let score = row
        .score
        .map(|score| view! { <strong>{figures::rounded(score, 2)}</strong> });
    let outcome = rows
        .value(index, "outcome")
        .map(|outcome| view! { <OutcomeTag outcome /> });
    let mut tags = Vec::new();
    for facet in TAGS {
        if let Some(value) = rows.value(index, facet) {
            tags.push(view! { <span class="tag">{words().facet_value(facet, value)}</span> });
        }
    }
    let rule = (!row.rules.is_empty())
        .then(|| view! { <span class="muted clamp">{words().say_all(&row.rules)}</span> });
    view! {
        <li>
            <a href=list.href(Some(&row.id))>
                <span class="clamp">{row.text.clone()}</span>
                {rule}
                <span class="row">{score} {outcome} {tags} <code>{row.id.clone()}</code></span>
            </a>
        </li>
    }
}

/// `rows` are places in the list's rows.
#[component]
fn ListPage(list: List, rows: Vec<usize>) -> impl IntoView {
    if rows.is_empty() {
        return view! {
            <div class="state">
                <p>{words().nothing_found()}</p>
                <button on:click=move |_| list.show_only(&[])>{words().clear_filters()}</button>
            </div>
        }
        .into_any();
    }
    let entries = rows
        .into_iter()
        .map(|index| view! { <ListEntry list index /> });
    view! { <ol class="questions">{entries.collect_view()}</ol> }.into_any()
}

#[component]
pub fn QuestionList(list: List) -> impl IntoView {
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
    let shown = move || {
        // Each row's link keeps the filters, so it changes with them even where the rows do not.
        list.filter.track();
        let start = page.get() * PAGE_SIZE;
        list.found
            .read()
            .rows
            .iter()
            .skip(start)
            .take(PAGE_SIZE)
            .copied()
            .collect::<Vec<_>>()
    };
    let on_turn = Callback::new(|page: usize| app().set("page", Some((page + 1).to_string())));
    view! {
        <div id="list">
            <Filters list />
            <p class="muted" role="status">
                {move || words().question_count(figures::count(total.get()))}
            </p>
            <Rebuild with=shown let:rows>
                <ListPage list rows />
            </Rebuild>
            <Rebuild with=move || total.get() let:total>
                <Pager total size=PAGE_SIZE page on_turn />
            </Rebuild>
        </div>
    }
}
