//! A run's report: the headline, the pre-flight check, the charts, and every item.

mod charts;
pub mod compare;
mod exports;
mod headline;
mod item;
mod judge;
mod preflight;
mod source;

use super::prelude::*;
use super::questions::list::List;
use super::{browser, score};
use crate::address::Parameters;
use crate::listing::Rows;
use crate::service::ReportView;
use crate::source::DEMO;
pub use charts::published_bars;
use std::cell::Cell;

thread_local!(static STARTED: Cell<Option<f64>> = const { Cell::new(None) });

/// The next report that is shown ends the `score` measure that began then.
pub fn measure_from(started: f64) {
    STARTED.set(Some(started));
}

const FOUND_FACETS: [&str; 5] = ["outcome", "gap", "status", "harness", "letter"];

/// Filters the items to a slice, and goes to them.
fn drill(filter: &[(String, String)]) {
    app().go(Address { page: app().page(), parameters: Parameters(filter.to_vec()) });
    jump_to("#items");
}

fn jump_to(part: &str) {
    browser::focus(part);
    if let Some(part) = browser::find(part) {
        part.scroll_into_view();
    }
}

fn drill_button(label: String, filter: Vec<(String, String)>) -> AnyView {
    Button::new(label).plain().on(move || drill(&filter))
}

fn drill_to(label: String, facet: &str, value: &str) -> AnyView {
    drill_button(label, vec![(facet.into(), value.into())])
}

fn items(report: &ReportView, rows: Rows) -> List {
    let facets = FOUND_FACETS.iter().chain(report.from.bank.benchmark.about().facets).copied().collect();
    List::new(rows.into(), facets, None, |address, id| address.parameters.set("item", id.map(str::to_owned)))
}

fn with_items(report: &Arc<ReportView>, show: impl Fn(List) -> AnyView + Send + Sync + 'static) -> AnyView {
    let run = report.id.clone();
    let report = Arc::clone(report);
    load(move || call::report_rows(run.clone()), move |rows| show(items(&report, rows)))
}

fn overview(report: &Arc<ReportView>, judge: judge::Judge) -> AnyView {
    let top =
        heading(vec![(Page::Score.href(), text::nav_score().into())], report.name.clone(), report.from.describe());
    let warnings = all([
        when(report.from.origin == DEMO && !app().is_demo(), || notice(text::demo_banner())),
        when(!report.saved, || view! { <p class="notice bad" role="alert">{text::not_saved()}</p> }.into_any()),
        when(!report.has_answers, || notice(text::withheld_about())),
        source::view(report),
    ]);
    let Some(summary) = &report.summary else {
        return all([
            group("row spread", [top, score::picker(text::score_another(), "button")]),
            warnings,
            preflight::view(report),
        ]);
    };
    let tools = group("row screen", [compare::chooser(report), score::picker(text::score_another(), "button")]);
    let has_verdicts = !summary.judges.is_empty();
    let items = section(text::items(), [with_items(report, List::view)]);
    all([
        group("row spread", [top, tools]),
        warnings,
        headline::view(summary, preflight::pointer(report)),
        charts::view(report, summary),
        view! { <div id="preflight" tabindex="-1">{preflight::view(report)}</div> }.into_any(),
        when(report.can_be_judged, || judge.view(has_verdicts)),
        view! { <div id="items" class="screen" tabindex="-1">{items}</div> }.into_any(),
        exports::view(report),
    ])
}

pub fn view(run: String) -> AnyView {
    let item = app().parameter("item");
    let judge = judge::Judge::new(run.clone());
    let is_item = Memo::new(move |_| item.get().is_some());
    let changed_elsewhere = browser::runs_changed_elsewhere();
    let call = move || {
        changed_elsewhere.track();
        judge.finished.track();
        call::report(run.clone())
    };
    load(call, move |report: ReportView| {
        let report = Arc::new(report);
        if let Some(started) = STARTED.take() {
            browser::measure("score", started);
            // Firefox asks the user, which is not worth it for a sample.
            if report.saved && (report.from.origin != DEMO || app().upload.with_untracked(Option::is_some)) {
                browser::ask_for_persistent_storage();
            }
        }
        live(move || match is_item.get() {
            true => untrack(|| {
                let own = Arc::clone(&report);
                window().scroll_to_with_x_and_y(0.0, 0.0);
                with_items(&report, move |list| item::view(&own, list, item))
            }),
            false => untrack(|| overview(&report, judge)),
        })
    })
}
