//! The pre-flight verdict with its findings, and the files that help to mend a run.

use super::drill::jump_to;
use super::exports::DownloadButton;
use super::submission::CleanSubmission;
use crate::benchmarks;
use crate::service::{Export, ReportView};
use crate::ui::prelude::*;
use crate::wording::WordedFinding;

const PLACES_SHOWN: usize = 3;

#[component]
fn FindingEntry(finding: WordedFinding) -> impl IntoView {
    let (class, level) = if finding.blocking {
        ("tag bad", words().blocking())
    } else {
        ("tag warn", words().warning())
    };
    let first_places = finding.places[..finding.places.len().min(PLACES_SHOWN)].join("; ");
    let places = if finding.count > PLACES_SHOWN {
        let all_places = finding.places.join("\n");
        view! {
            <Details summary=format!("{first_places}; …")>
                <Preformatted text=all_places />
            </Details>
        }
        .into_any()
    } else {
        view! { <p class="muted small">{first_places}</p> }.into_any()
    };
    view! {
        <div class="finding">
            <p>
                <span class=class>{level}</span>
                <strong>" " {finding.message} " "</strong>
                {finding.cure}
            </p>
            {places}
        </div>
    }
}

fn verdict_class(report: &ReportView) -> &'static str {
    match report.findings.first() {
        Some(worst) if worst.blocking => "verdict bad",
        Some(_) => "verdict warn",
        None => "verdict good",
    }
}

/// The verdict for the top of the report, leading to its findings below the charts.
#[component]
pub fn VerdictLink(report: Arc<ReportView>) -> impl IntoView {
    let label = format!("{} ↓", words().say(&report.readiness));
    view! {
        <span class=verdict_class(&report)>
            <button class="plain" on:click=|_| jump_to("#preflight")>
                {label}
            </button>
        </span>
    }
}

#[component]
pub fn Preflight(report: Arc<ReportView>) -> impl IntoView {
    let task = Task::new();
    let run = StoredValue::new(report.id.clone());
    let upload_site = benchmarks::about(&report.from.bank).upload_site;
    let findings = report
        .findings
        .iter()
        .map(|finding| view! { <FindingEntry finding=finding.clone() /> });
    let missing = (report.missing > 0).then(
        || view! { <DownloadButton label=words().missing_ids() what=Export::MissingIds run task /> },
    );
    // A report with scores offers this among its exports.
    let json = report
        .summary
        .is_none()
        .then(|| view! { <DownloadButton label="JSON" what=Export::Json run task /> });
    view! {
        <section class="card">
            <h2>{words().preflight()}</h2>
            <p class=verdict_class(&report)>{words().say(&report.readiness)}</p>
            {findings.collect_view()}
            <div class="screen">
                {upload_site.map(|_| view! { <CleanSubmission run /> })}
                <div class="row">
                    {missing}
                    <DownloadButton label=words().blank_template() what=Export::Template run task />
                    {json}
                </div> <TaskStatus task />
            </div>
        </section>
    }
}
