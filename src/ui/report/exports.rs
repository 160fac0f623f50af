//! Saving a report.

use crate::service::{Export, ReportView};
use crate::ui::browser::save_parts;
use crate::ui::client;
use crate::ui::prelude::*;
use js_sys::{Array, Uint8Array};

pub fn download(task: Task, label: &str, run: &str, what: Export, name: &'static str) -> AnyView {
    let run = run.to_owned();
    button(label, move || {
        let call = call::export(run.clone(), what);
        task.start(async move {
            // As bytes: turning 10 MB into a JavaScript string would be a long task.
            let reply = client::send(call.0, &[], None).await?;
            let content = Uint8Array::from(crate::service::decode::<&[u8]>(&reply)?);
            save_parts(name, &Array::of1(&content));
            Ok(())
        });
    })
}

pub fn view(report: &ReportView) -> AnyView {
    let task = Task::new();
    let files = [
        ("JSON", Export::Json, "report.json"),
        ("CSV", Export::Csv, "items.csv"),
        ("Markdown", Export::Markdown, "scores.md"),
        ("LaTeX", Export::Latex, "scores.tex"),
    ];
    let buttons = files.map(|(label, what, name)| download(task, label, &report.id, what, name));
    group(
        "screen",
        [section(
            text::export(),
            [
                muted(text::export_about()),
                row([all(buttons), button(text::print(), || drop(window().print()))]),
                task.status(),
            ],
        )],
    )
}
