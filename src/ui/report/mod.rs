//! A run's report: the headline, the pre-flight check, the charts, and every item.

mod charts;
mod compare;
mod drill;
mod exports;
mod headline;
mod item;
mod judge;
mod preflight;
mod published;
mod slips;
mod source;
mod submission;

use super::browser;
use super::prelude::*;
use super::score::RunPicker;
use crate::benchmarks;
use crate::service::ReportView;
use crate::service::listing::Rows;
use crate::ui::list::{List, QuestionList};
use crate::ui::load::Load;
use charts::Charts;
use compare::CompareWith;
pub use compare::ComparisonPage;
use exports::Exports;
use headline::Headline;
use item::ItemScreen;
use judge::{Judge, JudgeCard};
use preflight::Preflight;
pub use published::PublishedBars;
use slips::Slips;
use source::ReadFrom;
use vitalscope_scoring::About;
use vitalscope_source::DEMO;

/// The facets that scoring adds to those of the questions.
const FOUND_FACETS: [&str; 6] = ["outcome", "slip", "gap", "status", "harness", "letter"];

fn item_list(benchmark: &'static About, rows: Rows) -> List {
    let facets = FOUND_FACETS
        .iter()
        .chain(benchmark.facets)
        .copied()
        .collect();
    List::new(rows.into(), facets, None, |address, id| {
        address.parameters.set("item", id.map(str::to_owned))
    })
}

#[component]
fn Items(run: String, benchmark: &'static About, slips_found: Trigger) -> impl IntoView {
    let call = move || {
        slips_found.track();
        call::report_rows(run.clone())
    };
    view! {
        <div id="items" class="screen" tabindex="-1">
            <section class="card">
                <h2>{words().items()}</h2>
                <Load call let:rows>
                    <QuestionList list=item_list(benchmark, rows) />
                </Load>
            </section>
        </div>
    }
}

/// The run's name, the ways on to other runs, and any warning about this one.
#[component]
fn ReportTop(report: Arc<ReportView>) -> impl IntoView {
    let crumbs = vec![Crumb::new(Page::Score.href(), words().nav_score())];
    let is_scored = report.summary.is_some();
    let is_from_demo = report.from.origin == DEMO && !app().is_demo();
    view! {
        <div class="row spread">
            <Heading crumbs title=report.name.clone() about=words().source_of(&report.from) />
            <div class="row screen">
                {is_scored
                    .then(|| {
                        view! {
                            <CompareWith
                                run=report.id.clone()
                                benchmark=benchmarks::about(&report.from.bank)
                            />
                        }
                    })} <RunPicker label=words().score_another() />
            </div>
        </div>
        {is_from_demo.then(|| view! { <p class="notice">{words().demo_banner()}</p> })}
        {(!report.saved)
            .then(|| {
                view! {
                    <p class="notice bad" role="alert">
                        {words().not_saved()}
                    </p>
                }
            })}
        {(!report.has_answers).then(|| view! { <p class="notice">{words().withheld_about()}</p> })}
        <ReadFrom run=report.id.clone() files=report.files.clone() />
    }
}

#[component]
fn Overview(report: Arc<ReportView>, judge: Judge) -> impl IntoView {
    let Some(summary) = &report.summary else {
        return view! {
            <ReportTop report=Arc::clone(&report) />
            <Preflight report />
        }
        .into_any();
    };
    let has_verdicts = !summary.judges.is_empty();
    let slips_found = Trigger::new();
    view! {
        <ReportTop report=Arc::clone(&report) />
        <Headline report=Arc::clone(&report) />
        <Slips run=report.id.clone() on_found=slips_found />
        <Charts report=Arc::clone(&report) />
        <div id="preflight" tabindex="-1">
            <Preflight report=Arc::clone(&report) />
        </div>
        {report.can_be_judged.then(|| view! { <JudgeCard judge has_verdicts /> })}
        <Items run=report.id.clone() benchmark=benchmarks::about(&report.from.bank) slips_found />
        <Exports run=report.id.clone() />
    }
    .into_any()
}

/// The item that the address names. The list is loaded once, for stepping from one item to the
/// next.
#[component]
fn OpenItem(report: Arc<ReportView>, item: Memo<Option<String>>) -> impl IntoView {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let benchmark = benchmarks::about(&report.from.bank);
    let run = StoredValue::new(report.id.clone());
    let name = StoredValue::new(report.name.clone());
    let screens = move |rows| {
        let list = item_list(benchmark, rows);
        view! {
            <Rebuild with=move || item.get() let:id>
                {id
                    .map(|id| {
                        view! { <ItemScreen run=run.get_value() name=name.get_value() list id /> }
                    })}
            </Rebuild>
        }
    };
    view! { <Load call=move || call::report_rows(run.get_value()) children=screens /> }
}

#[component]
fn LoadedReport(report: ReportView, judge: Judge) -> impl IntoView {
    if let Some(started) = app()
        .scoring_started
        .try_update_value(Option::take)
        .flatten()
    {
        browser::measure("score", started);
        // Firefox asks the user, which is not worth it for a sample.
        if report.saved
            && (report.from.origin != DEMO || app().upload.with_untracked(Option::is_some))
        {
            browser::ask_for_persistent_storage();
        }
    }
    let report = StoredValue::new(Arc::new(report));
    let item = app().parameter("item");
    let overview = move || view! { <Overview report=report.get_value() judge /> };
    view! {
        <Show when=move || item.get().is_some() fallback=overview>
            <OpenItem report=report.get_value() item />
        </Show>
    }
}

#[component]
pub fn ReportPage(run: String) -> impl IntoView {
    let judge = Judge::new(run.clone());
    let changed_elsewhere = browser::runs_changed_elsewhere();
    let call = move || {
        changed_elsewhere.track();
        judge.finished.track();
        call::report(run.clone())
    };
    view! {
        <Load call let:report>
            <LoadedReport report judge />
        </Load>
    }
}
