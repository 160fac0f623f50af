//! Work that takes time, which the user can watch and cancel.

use super::client;
use crate::ui::app::words;
use crate::ui::parts::ErrorLine;
use futures_util::FutureExt;
use futures_util::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::prelude::*;
use vitalscope_app::service::Typed;
use vitalscope_message::{Error, Result};
use vitalscope_predictions::ReadError;
use vitalscope_source::Progress;

pub type Job = LocalBoxFuture<'static, Result<()>>;

/// One job at a time. Starting another, cancelling, or leaving the view stops it.
#[derive(Clone, Copy)]
pub struct Task {
    running: RwSignal<Option<AbortHandle>>,
    pub progress: RwSignal<Progress>,
    pub error: RwSignal<Option<Error>>,
}

impl Task {
    pub fn new() -> Self {
        let task = Self {
            running: RwSignal::default(),
            progress: RwSignal::default(),
            error: RwSignal::default(),
        };
        on_cleanup(move || task.stop());
        task
    }

    pub fn stop(self) {
        if let Some(job) = self.running.try_update(Option::take).flatten() {
            job.abort();
        }
    }

    pub fn is_running(self) -> bool {
        self.running.with(Option::is_some)
    }

    pub fn start(self, job: impl Future<Output = Result<()>> + 'static) {
        self.start_boxed(job.boxed_local());
    }

    pub fn start_boxed(self, job: Job) {
        let (job, handle) = abortable(job);
        self.stop();
        self.running.set(Some(handle));
        self.progress.set(Progress::default());
        self.error.set(None);
        leptos::task::spawn_local(async move {
            if let Ok(outcome) = job.await {
                self.running.try_set(None);
                self.error.try_set(outcome.err());
            }
        });
    }

    pub async fn ask<T: serde::de::DeserializeOwned>(self, call: Typed<T>) -> Result<T> {
        client::ask(call, Some(self.progress)).await
    }

    fn cancel(self) {
        self.stop();
        self.error.set(Some(ReadError::Cancelled.into()));
    }
}

/// A download that began before the view that needs it. A screen provides it as context, and a task
/// that is waiting for it shows its progress.
#[derive(Clone, Copy)]
pub struct HeadStart(pub Task);

/// The progress of a task, for as long as it runs.
#[component]
pub fn Busy(task: Task) -> impl IntoView {
    let head_start = use_context::<HeadStart>();
    let progress = move || match head_start {
        Some(HeadStart(early)) if task.progress.read().label.is_none() && early.is_running() => {
            early.progress.read()
        }
        _ => task.progress.read(),
    };
    let cancel = move |_| {
        if let Some(HeadStart(early)) = head_start {
            early.stop();
        }
        task.cancel();
    };
    let label = move || match &progress().label {
        Some(label) => words().say(label),
        None => words().loading().into(),
    };
    let share = move || {
        let progress = progress();
        (progress.total > 0.0).then(|| (progress.done / progress.total).to_string())
    };
    view! {
        <Show when=move || task.is_running()>
            <div class="state busy" aria-busy="true">
                <progress value=share aria-label=words().loading()></progress>
                <p>{label}</p>
                <button on:click=cancel>{words().cancel()}</button>
            </div>
        </Show>
    }
}

/// The progress of a task while it runs, and afterwards any error as a plain line.
#[component]
pub fn TaskStatus(task: Task) -> impl IntoView {
    let error = move || {
        let error = task.error.get()?;
        Some(view! { <ErrorLine message=error.message /> })
    };
    view! {
        <Busy task />
        {error}
    }
}
