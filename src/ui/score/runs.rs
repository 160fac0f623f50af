//! The runs that this browser keeps, to open, rename or delete.

use crate::service::RunNote;
use crate::ui::browser;
use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Shown,
    Renaming,
    Deleting,
}

fn entry(note: RunNote, task: Task, changed: Trigger) -> AnyView {
    let mode = RwSignal::new(Mode::Shown);
    let name = RwSignal::new(note.name.clone());
    let id = StoredValue::new(note.id.clone());
    let rename = move || {
        let call = call::rename_run(
            id.get_value(),
            Some(name.get_untracked()).filter(|name| !name.trim().is_empty()).unwrap_or(id.get_value()),
        );
        task.start(async move {
            if !task.ask(call).await? {
                app().say(text::not_saved());
            }
            browser::announce_changed_runs();
            changed.notify();
            Ok(())
        });
    };
    let delete = move || {
        let call = call::delete_run(id.get_value());
        task.start(async move {
            task.ask(call).await?;
            browser::announce_changed_runs();
            changed.notify();
            Ok(())
        });
    };
    let to = move |label: &str, wanted| button(label, move || mode.set(wanted));
    let actions = move || match mode.get() {
        Mode::Shown => row([to(text::rename(), Mode::Renaming), to(text::delete(), Mode::Deleting)]),
        Mode::Renaming => {
            row([field(text::run_name(), "text", name), primary(text::save(), rename), to(text::cancel(), Mode::Shown)])
        }
        Mode::Deleting => row([primary(text::delete_for_good(), delete), to(text::cancel(), Mode::Shown)]),
    };
    let score = format!(
        "{}{}",
        if note.estimate && note.score.is_some() { "≈ " } else { "" },
        text::points_or_dash(note.score)
    );
    let about = group(
        "grow",
        [
            link(Page::Run(note.id).href(), note.name),
            words("p", "muted small", text::provenance(&note.bank, &note.origin, "")),
            all(note
                .failures_as_zero
                .map(|score| words("p", "small", text::with_failures_as_zero(text::points(score))))),
            when(!note.judges.is_empty(), || words("p", "small", text::by_own_judge(note.judges.join(", ")))),
        ],
    );
    el("li", "row", all([words("strong", "run-score", score), about, live(actions)]))
}

pub fn view() -> AnyView {
    let task = Task::new();
    let changed = browser::runs_changed_elsewhere();
    let notes = move || {
        changed.track();
        call::run_notes()
    };
    let show = move |notes: Vec<RunNote>| match notes.is_empty() {
        true => muted(text::no_runs()),
        false => el("ul", "runs", all(notes.into_iter().map(|note| entry(note, task, changed)))),
    };
    section(text::your_runs(), [load(notes, show), task.status()])
}
