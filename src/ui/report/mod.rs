//! A run's report. It opens with the score and where the points went, and has the items, the slices
//! and the checks in tabs below.

mod causes;
mod charts;
mod compare;
mod coverage;
mod drill;
mod exports;
mod headline;
mod item;
mod items;
mod judge;
mod mark;
mod overview;
mod preflight;
mod published;
mod replies;
mod side_by_side;
mod slips;
mod source;
mod submission;

pub use compare::ComparisonPage;
pub use published::PublishedBars;
pub use side_by_side::{NamedRun, SideBySide};

use super::browser::{self, place};
use super::load::Load;
use super::prelude::*;
use super::score::{Rename, RunElsewhere, RunPicker};
use causes::{PointsLost, WorthFixing};
use charts::Charts;
use compare::CompareWith;
use exports::Cite;
use exports::{Exports, Share};
use headline::{AllFigures, Headline};
use item::ItemScreen;
use items::{Items, item_list};
use judge::{Judge, JudgeCard};
use overview::MainSlices;
use preflight::{Preflight, Readiness};
use slips::{SlipSearch, SlipTotals};
use source::ReadFrom;
use vitalscope_app::benchmarks;
use vitalscope_app::service::{ReportView, table_of};
use vitalscope_scoring::subset;
use vitalscope_source::DEMO;

/// The run's name, the ways on to other runs, and any warning about this one. Its children are what
/// a phone shows before those ways.
#[component]
fn ReportTop(report: Arc<ReportView>, children: Children) -> impl IntoView {
    let is_from_demo = report.from.origin == DEMO && !app().is_demo();
    let table =
        Address::from(Page::Runs).with("bank", &table_of(&report.from.bank, &report.from.origin));
    let others = report.summary.is_some().then(|| {
        view! {
            <CompareWith run=report.id.clone() benchmark=benchmarks::about(&report.from.bank) />
            <a class="button" href=table.href()>
                {words().all_runs()}
            </a>
        }
    });
    let rename = view! { <Rename run=report.id.clone() name=report.name.clone() /> };
    view! {
        <div class="report-top">
            <Heading title=report.name.clone() about=benchmarks::name_of(&subset::whole(&report.from.bank))>
                {rename}
            </Heading>
            <div class="row screen">
                {others} <button on:click=|_| place::jump_soon("#share")>{words().share()}</button>
                <RunPicker label=words().score_another() />
            </div>
            <div class="report-first">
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
                {children()}
            </div>
        </div>
    }
}

/// Which copy of the bank it is on, and how its files were read.
#[component]
fn Origin(report: Arc<ReportView>) -> impl IntoView {
    let runner = report
        .runner
        .as_ref()
        .map(|runner| words().run_by_us(runner));
    view! {
        <section class="card">
            <h2>{words().about_this_run()}</h2>
            <p>{words().source_of(&report.from)}</p>
            <p class="muted small">{runner}</p>
            <ReadFrom run=report.id.clone() files=report.files.clone() />
        </section>
    }
}

/// A closed panel stays in the page, since printing shows it.
#[component]
fn Panel(name: &'static str, open: Memo<String>, children: Children) -> impl IntoView {
    view! {
        <div class="panel" class:closed=move || open.get() != name>
            {children()}
        </div>
    }
}

#[component]
fn ScoredReport(report: Arc<ReportView>, judge: Judge) -> impl IntoView {
    let has_verdicts = !report.summary.as_ref()?.judges.is_empty();
    let slips_found = Trigger::new();
    let tabs = [
        ("items", words().items().to_owned()),
        ("slices", words().slices_tab().into()),
        ("checks", words().checks_tab().into()),
    ];
    let wanted = app().one_of("tab", tabs.iter().map(|(name, _)| *name));
    let open = Memo::new(move |_| wanted.get().unwrap_or("items".into()));
    let tabs = tabs.map(|(name, label)| {
        view! { <Tab parameter="tab" name label is_open=move || open.get() == name /> }
    });
    let run = StoredValue::new(report.id.clone());
    let report = StoredValue::new(report);
    Some(view! {
        <ReportTop report=report.get_value()>
            <section class="card summary">
                <div>
                    <Headline report=report.get_value() />
                    <PointsLost run=run.get_value() slips_found />
                </div>
                <MainSlices report=report.get_value() />
                <div class="row spread next-steps">
                    <SlipSearch run=run.get_value() on_found=slips_found />
                    <Readiness report=report.get_value() />
                </div>
            </section>
        </ReportTop>
        <div class="tabs screen" id="tabs" tabindex="-1">
            {tabs.collect_view()}
        </div>
        <Panel name="items" open>
            <Items report=report.get_value() slips_found />
        </Panel>
        <Panel name="slices" open>
            <AllFigures report=report.get_value() />
            <WorthFixing run=run.get_value() slips_found />
            <SlipTotals run=run.get_value() slips_found />
            <Charts report=report.get_value() />
        </Panel>
        <Panel name="checks" open>
            <Preflight report=report.get_value() />
        </Panel>
        {report.read_value().can_be_judged.then(|| view! { <JudgeCard judge has_verdicts /> })}
        <div class="grid screen">
            <Exports run=run.get_value() />
            <Share run=run.get_value() />
        </div>
        <Origin report=report.get_value() />
        <Cite citation=report.read_value().citation.clone() />
    })
}

/// A run that has no score is checked, and its replies can be read.
#[component]
fn CheckedReport(report: Arc<ReportView>) -> impl IntoView {
    let preflight = view! { <Preflight report=Arc::clone(&report) /> };
    view! {
        <ReportTop report=Arc::clone(&report)>{preflight}</ReportTop>
        {(!report.has_answers)
            .then(|| view! { <Items report=Arc::clone(&report) slips_found=Trigger::new() /> })}
        <Origin report=Arc::clone(&report) />
        <Share run=report.id.clone() />
    }
}

#[component]
fn Overview(report: Arc<ReportView>, judge: Judge) -> impl IntoView {
    match report.summary {
        Some(_) => view! { <ScoredReport report judge /> }.into_any(),
        None => view! { <CheckedReport report /> }.into_any(),
    }
}

/// The item that the address names. The list is loaded once, for stepping from one item to the
/// next.
#[component]
fn OpenItem(report: Arc<ReportView>, item: Memo<Option<String>>) -> impl IntoView {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let report = StoredValue::new(report);
    let screens = move |rows| {
        let list = item_list(&report.read_value(), rows);
        view! {
            <For each=move || item.get() key=String::clone let:id>
                <ItemScreen report=report.get_value() list id />
            </For>
        }
    };
    view! { <Load call=move || call::report_rows(report.read_value().id.clone()) children=screens /> }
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

    let call = move || {
        app().runs_changed.track();
        call::report(run.clone())
    };
    view! {
        <Load call missing=RunElsewhere let:report>
            <LoadedReport report judge />
        </Load>
    }
}
