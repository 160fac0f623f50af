//! The pre-flight verdict with its findings, and the files that help to mend a run.

use super::drill::show_tab;
use super::exports::DownloadButton;
use super::submission::CleanSubmission;
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::export::Export;
use vitalscope_app::service::ReportView;
use vitalscope_app::service::{FindingView, Lead};
use vitalscope_scoring::subset;

const PLACES_SHOWN: usize = 3;

/// A place in a file, which leads to what stands there.
#[component]
fn PlaceLink(label: String, lead: Lead) -> impl IntoView {
    let place = match lead {
        Lead::Item(id) => {
            let href = move || app().address.get().with("item", &id).href();
            view! { <a href=href>{label}</a> }.into_any()
        }
        Lead::Reply(reply) => view! {
            <Details summary=label>
                <Preformatted text=reply />
            </Details>
        }
        .into_any(),
        Lead::Nothing => label.into_any(),
    };
    view! { <li>{place}</li> }
}

#[component]
fn Places(places: Vec<(String, Lead)>) -> impl IntoView {
    let links = places
        .into_iter()
        .map(|(label, lead)| view! { <PlaceLink label lead /> });
    view! { <ul class="places small">{links.collect_view()}</ul> }
}

#[component]
fn FindingEntry(finding: FindingView) -> impl IntoView {
    let FindingView {
        worded: finding,
        leads,
    } = finding;
    let (class, level) = if finding.blocking {
        ("tag bad", words().blocking())
    } else {
        ("tag warn", words().warning())
    };
    let mut places: Vec<_> = finding.places.into_iter().zip(leads).collect();
    let rest = places.split_off(places.len().min(PLACES_SHOWN));
    let keep = format!("places {:?}", finding.concern);
    let more = (!rest.is_empty()).then(|| {
        view! {
            <Details summary=words().more_places(rest.len()) keep>
                <Places places=rest />
            </Details>
        }
    });
    view! {
        <div class="finding">
            <p>
                <span class=class>{level}</span>
                <strong>" " {finding.message} " "</strong>
                {finding.cure}
            </p>
            <Places places />
            {more}
        </div>
    }
}

fn verdict_class(report: &ReportView) -> &'static str {
    match report.findings.first() {
        Some(worst) if worst.worded.blocking => "verdict bad",
        Some(_) => "verdict warn",
        None if subset::of(&report.from.bank).is_some() => "verdict warn",
        None => "verdict good",
    }
}

/// Whether the run is ready to submit, for the top of the report. It leads to the findings.
#[component]
pub fn Readiness(report: Arc<ReportView>) -> impl IntoView {
    view! {
        <p class=format!("readiness {}", verdict_class(&report))>
            <button class="plain" on:click=|_| show_tab("checks")>
                {words().say(&report.readiness_in_brief)}
                " →"
            </button>
        </p>
    }
}

#[component]
pub fn Preflight(report: Arc<ReportView>) -> impl IntoView {
    let task = Task::new();
    let run = StoredValue::new(report.id.clone());
    let takes_uploads = benchmarks::about(&report.from.bank).takes_uploads(&report.from);
    let findings = report
        .findings
        .iter()
        .map(|finding| view! { <FindingEntry finding=finding.clone() /> });
    let missing = (report.missing > 0).then(
        || view! { <DownloadButton label=words().missing_ids() what=Export::MissingIds run task /> },
    );
    // Where there is no score, the file to submit is what the visitor came for.
    let is_main = !report.has_answers;
    let submission = move |is_here: bool| {
        (takes_uploads && is_here).then(|| view! { <CleanSubmission run is_main /> })
    };
    view! {
        <section class="card">
            <h2>{words().preflight()}</h2>
            <p class=verdict_class(&report)>{words().say(&report.readiness)}</p>
            {submission(is_main)}
            {findings.collect_view()}
            <div class="screen">
                {submission(!is_main)}
                <div class="row">
                    {missing}
                    <DownloadButton label=words().blank_template() what=Export::Template run task />
                </div>
                <TaskStatus task />
            </div>
        </section>
    }
}
