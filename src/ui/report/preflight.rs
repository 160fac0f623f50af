//! The pre-flight verdict, what was read, and the files that make a run safe to submit.

use super::exports::download;
use crate::benchmark::Benchmark;
use crate::esl::submission::{Change, Summary};
use crate::grading::preflight::{Finding, verdict};
use crate::service::{Export, ReportView};
use crate::ui::prelude::*;
use crate::ui::score;

fn finding(finding: &Finding) -> AnyView {
    let level = if finding.blocking { tag("bad", text::blocking()) } else { tag("warn", text::warning()) };
    let places = finding.places.clone();
    let shown = finding.places.iter().take(3).cloned().collect::<Vec<_>>().join("; ");
    let more = move || preformatted(places.join("\n"));
    group(
        "finding",
        [
            el(
                "p",
                "",
                all([level, words("strong", "", format!(" {} ", finding.message)), finding.cure.clone().into_any()]),
            ),
            if finding.count > 3 { details(format!("{shown}; …"), more) } else { words("p", "muted small", shown) },
        ],
    )
}

fn submission(run: String, summary: Summary) -> AnyView {
    let task = Task::new();
    let reviewed = summary.changes.clone();
    let left_out = [
        (summary.failed, text::left_failed(summary.failed)),
        (summary.empty, text::left_empty(summary.empty)),
        (summary.repeats, text::left_repeats(summary.repeats)),
        (summary.foreign, text::left_foreign(summary.foreign)),
    ];
    let save =
        move |label: &str, restate| download(task, label, &run, Export::Submission { restate }, "submission.jsonl");
    let plain = save(text::download_submission(), false);
    let change = |change: &Change| {
        group(
            "finding",
            [
                words("code", "", &change.id),
                preformatted(all([format!("{}\n", change.ending).into_any(), words("ins", "", &change.added)])),
            ],
        )
    };
    // The button comes only after the changes, so that they are seen first.
    let review = move || {
        all([
            muted(text::restate_about()),
            in_steps(reviewed.clone(), 10, move |page| all(page.iter().map(change))),
            save(text::download_restated(), true),
        ])
    };
    all([
        para(text::submission_keeps(text::count(summary.kept))),
        bullets(left_out.into_iter().filter(|(count, _)| *count > 0).map(|(_, line)| line)),
        when(summary.kept > 0, || plain),
        when(!summary.changes.is_empty(), || details(text::review_restated(summary.changes.len()), review)),
        task.status(),
        score::submitting(),
    ])
}

fn level(report: &ReportView) -> &'static str {
    match report.findings.first() {
        Some(worst) if worst.blocking => "verdict bad",
        Some(_) => "verdict warn",
        None => "verdict good",
    }
}

/// The verdict for the top of the report, leading to its findings below the charts.
pub fn pointer(report: &ReportView) -> AnyView {
    let label = format!("{} ↓", verdict(report.from.bank.benchmark, &report.findings));
    el("span", level(report), Button::new(label).plain().on(|| super::jump_to("#preflight")))
}

pub fn view(report: &ReportView) -> AnyView {
    let (task, run) = (Task::new(), report.id.clone());
    let clean = move || {
        let (asked, run) = (run.clone(), run.clone());
        load(move || call::submission(asked.clone()), move |summary| submission(run.clone(), summary))
    };
    section(
        text::preflight(),
        [
            words("p", level(report), verdict(report.from.bank.benchmark, &report.findings)),
            all(report.findings.iter().map(finding)),
            group(
                "screen",
                [
                    when(report.from.bank.benchmark == Benchmark::Esl, || details(text::clean_submission(), clean)),
                    row([
                        when(report.missing > 0, || {
                            download(task, text::missing_ids(), &report.id, Export::MissingIds, "missing-ids.txt")
                        }),
                        download(task, text::blank_template(), &report.id, Export::Template, "template.jsonl"),
                        when(report.summary.is_none(), || {
                            download(task, "JSON", &report.id, Export::Json, "report.json")
                        }),
                    ]),
                    task.status(),
                ],
            ),
        ],
    )
}
