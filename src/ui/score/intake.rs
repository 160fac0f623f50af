//! From files to a run, asking on the way for whatever they leave open: the fields, or the bank.

use super::FILES;
use super::banks::AskForBank;
use super::fields::{AskForFields, AskForRepeats};
use super::grouping::AskForRuns;
use crate::ui::app::Upload;
use crate::ui::browser::place;
use crate::ui::load::Waiting;
use crate::ui::prelude::*;
use crate::ui::{browser, client};
use futures_util::FutureExt;
use vitalscope_app::service::{Intake, ReaderCall, decode};
use vitalscope_message::{Kind, Result};

async fn read(
    Upload {
        given,
        fields,
        bank,
        ..
    }: Upload,
    task: Task,
) -> Result<Intake> {
    let files = FILES.with_borrow(Clone::clone);
    let progress = Some(task.progress);
    let intake = |read| call::intake(given.to_string(), fields.clone(), bank.clone(), read);
    match client::send(intake(None).0, &files, progress).await {
        Err(error) if error.kind == Kind::Readers => {
            let read =
                client::send_to_reader(ReaderCall::Read(fields.clone()), &files, progress).await?;
            decode(&client::send(intake(Some(read.into())).0, &files, progress).await?)
        }
        reply => decode(&reply?),
    }
}

fn open_report(run: String) {
    let mut parameters = Default::default();
    if let Some(upload) = &mut *app().upload.write() {
        upload.run = Some(run.clone());
        parameters = std::mem::take(&mut upload.wanted);
    }
    app().go(Address {
        page: Page::Run(run),
        parameters,
    });
}

/// Goes to the table that holds the runs. Those that have no score are only in the list of runs.
async fn open_table(runs: Vec<String>, task: Task) -> Result<()> {
    let notes = task.ask(call::run_notes()).await?;
    app().say(words().became_runs(runs.len()));
    app().upload.set(None);
    match notes
        .iter()
        .find(|note| runs.contains(&note.id) && note.score.is_some())
    {
        Some(note) => app().go(Address::from(Page::Runs).with("bank", &note.table())),
        None => app().runs_changed.notify(),
    }
    Ok(())
}

/// Reads the files that were given, and goes to their report or asks what it needs to know.
#[component]
pub fn ReadFiles(upload: Upload) -> impl IntoView {
    let task = Task::new();
    let unplaced = RwSignal::new(None);
    let job = move |_| {
        let upload = upload.clone();
        async move {
            let started = browser::now();
            match read(upload, task).await? {
                Intake::Done { mut runs } => {
                    browser::announce_changed_runs();
                    if runs.len() != 1 {
                        return open_table(runs, task).await;
                    }
                    app().scoring_started.set_value(Some(started));
                    open_report(runs.remove(0));
                }
                Intake::Choose {
                    files,
                    candidates,
                    first_id,
                } => unplaced.set(Some((files, candidates, first_id))),
            }
            Ok(())
        }
        .boxed_local()
    };
    let ask_about_file = |kind| match kind {
        Some(Kind::Fields(fields)) => Some(view! { <AskForFields fields /> }.into_any()),
        Some(Kind::Runs(files)) => Some(view! { <AskForRuns files /> }.into_any()),
        Some(Kind::Repeats) => Some(view! { <AskForRepeats /> }.into_any()),
        _ => None,
    };
    Effect::new(move || {
        if task.error.read().is_some() || unplaced.read().is_some() {
            place::show_soon("#arriving");
        }
    });
    view! {
        <Waiting task job />
        <Rebuild with=move || task.error.get().map(|error| error.kind) children=ask_about_file />
        <ShowLet some=move || unplaced.get() let((files, candidates, first_id))>
            <AskForBank files candidates first_id />
        </ShowLet>
    }
}

/// Scores one of the demo's runs, and goes to its report.
#[component]
pub fn ReadSample(name: String) -> impl IntoView {
    let task = Task::new();
    let job = move |_| {
        let call = call::sample(name.clone());
        async move {
            let started = browser::now();
            if let Intake::Done { mut runs } = task.ask(call).await?
                && let Some(run) = runs.pop()
            {
                app().scoring_started.set_value(Some(started));
                // Back must not return to the sample's address, which would come straight here
                // again.
                app().replace(Page::Run(run).into());
            }
            Ok(())
        }
        .boxed_local()
    };
    view! { <Waiting task job /> }
}
