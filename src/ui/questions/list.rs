//! A list of questions with search and filters. It shows a page at a time, so its length costs nothing.

use crate::address::VIEW_PARAMETERS;
use crate::listing::{Filter, Found, Rows};
use crate::ui::prelude::*;

const PAGE: usize = 30;
/// The facets that tell a row's question apart at a glance.
const TAGS: [&str; 6] = ["outcome", "gap", "dimension", "type", "category", "group"];

type Open = Box<dyn Fn(&mut Address, Option<&str>) + Send + Sync>;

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
    /// `fixed` is a filter that the reader cannot change. `open` turns an address into a row's, or the list's.
    pub fn new(
        rows: Arc<Rows>,
        mut facets: Vec<&'static str>,
        fixed: Option<(&'static str, String)>,
        open: impl Fn(&mut Address, Option<&str>) + Send + Sync + 'static,
    ) -> Self {
        facets.retain(|facet| fixed.as_ref().is_none_or(|fixed| fixed.0 != *facet) && !rows.values(facet).is_empty());
        let rows = StoredValue::new(rows);
        let facets = StoredValue::new(facets);
        let fixed = StoredValue::new(fixed);
        let filter = Memo::new(move |_| {
            let mut filter = app().address.with(|address| Filter::new(&address.parameters, &facets.read_value()));
            filter.facets.extend(fixed.get_value().map(|(facet, value)| (facet.into(), value)));
            filter
        });
        let found = Memo::new(move |_| filter.with(|filter| filter.apply(&rows.read_value(), &facets.read_value())));
        Self { rows, facets, fixed, filter, found, open: StoredValue::new(Box::new(open)) }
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
        self.filter.with(|now| now.facets.len() == filter.len() && filter.iter().all(|pair| now.facets.contains(pair)))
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

    /// Links to the neighbours of a row, among those that pass the filters.
    pub fn stepper(self, id: &str) -> AnyView {
        let rows = self.rows.read_value();
        let found = self.found.get_untracked().rows;
        let Some(place) = found.iter().position(|index| rows.all[*index].id == id) else {
            return nothing();
        };
        let step = |place: Option<usize>, key: &'static str, label: &'static str| {
            let href = place.and_then(|place| found.get(place)).map(|index| self.href(Some(&rows.all[*index].id)));
            view! { <a class="button" aria-disabled=href.is_none().then_some("true") href=href data-key=key>{label}</a> }.into_any()
        };
        let position = words("span", "muted", text::one_of(text::count(place + 1), text::count(found.len())));
        row([step(place.checked_sub(1), "k", text::previous()), position, step(Some(place + 1), "j", text::next())])
    }

    fn filters(self) -> AnyView {
        let set = |name: &'static str| {
            move |value: String| {
                app().adjust(|parameters| {
                    parameters.set(name, Some(value).filter(|value| !value.is_empty()));
                    parameters.remove(&["page"]);
                })
            }
        };
        let value = |name| {
            let value = app().parameter(name);
            Signal::derive(move || value.get().unwrap_or_default())
        };
        let facet = |(index, facet): (usize, &'static str)| {
            let chosen = value(facet);
            let options = Memo::new(move |_| {
                let mut counts = self.found.with(|found| found.counts[index].clone());
                if !chosen.get().is_empty() && counts.iter().all(|(value, _)| *value != chosen.get()) {
                    counts.push((chosen.get(), 0));
                }
                let option = |(value, count): (String, usize)| {
                    (value.clone(), format!("{} ({})", text::facet_value(facet, &value), text::count(count)))
                };
                [(String::new(), text::any().into())].into_iter().chain(counts.into_iter().map(option)).collect()
            });
            select(&text::facet_name(facet), options.into(), chosen, set(facet))
        };
        group(
            "filters",
            [
                input(text::search(), "search", value("q"), set("q")),
                all(self.facets.get_value().into_iter().enumerate().map(facet)),
            ],
        )
    }

    fn line(self, index: usize) -> AnyView {
        let rows = self.rows.read_value();
        let row = &rows.all[index];
        let tags = TAGS.iter().filter_map(|facet| {
            let value = rows.value(index, facet)?;
            Some(tag(
                if *facet == "outcome" { super::reading::outcome_class(value) } else { "" },
                text::facet_value(facet, value),
            ))
        });
        let score = row.score.map(|score| words("strong", "", text::rounded(score, 2)));
        let about = el("span", "row", all([all(score), all(tags), words("code", "", &row.id)]));
        let rule = when(!row.rule.is_empty(), || words("span", "muted clamp", &row.rule));
        view! { <li><a href=self.href(Some(&row.id))><span class="clamp">{row.text.clone()}</span>{rule}{about}</a></li> }.into_any()
    }

    pub fn view(self) -> AnyView {
        let wanted = app().parameter("page");
        let total = Memo::new(move |_| self.found.with(|found| found.rows.len()));
        let page = Memo::new(move |_| {
            let wanted = wanted.get().and_then(|page| page.parse::<usize>().ok()).unwrap_or(1);
            wanted.saturating_sub(1).min(total.get().saturating_sub(1) / PAGE)
        });
        let lines = move || {
            self.filter.track();
            let found = self.found.read();
            match found.rows.is_empty() {
                true => group(
                    "state",
                    [para(text::nothing_found()), button(text::clear_filters(), move || self.show_only(&[]))],
                ),
                false => el(
                    "ol",
                    "questions",
                    all(found.rows.iter().skip(page.get() * PAGE).take(PAGE).map(|index| self.line(*index))),
                ),
            }
        };
        let count = move || text::question_count(text::count(total.get()));
        let pager = move || {
            pager(total.get(), PAGE, page.into(), Box::new(|page| app().set("page", Some((page + 1).to_string()))))
        };
        view! { <div id="list">{self.filters()}<p class="muted" role="status">{count}</p>{live(lines)}{live(pager)}</div> }.into_any()
    }
}
