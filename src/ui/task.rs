//! Work that takes time, which the user can watch and cancel.

use super::client;
use crate::ui::app::words;
use crate::ui::parts::ErrorLine;
use futures_util::FutureExt;
use futures_util::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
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
    /// Whether its jobs pay for calls, so that cancelling first lets those under way finish.
    is_paid: bool,
    is_winding_down: RwSignal<bool>,
}

thread_local!(static PAID: RefCell<HashMap<String, (Owner, Task)>> = RefCell::default());

impl Task {
    pub fn new() -> Self {
        let task = Self {
            running: RwSignal::default(),
            progress: RwSignal::default(),
            error: RwSignal::default(),
            is_paid: false,
            is_winding_down: RwSignal::default(),
        };
        on_cleanup(move || task.stop());
        task
    }

    /// The one task of this name, for paid calls. It outlasts every view.
    pub fn paid(name: String) -> Self {
        let make = || {
            let owner = Owner::default();
            let task = Self {
                is_paid: true,
                ..owner.with(Self::new)
            };
            (owner, task)
        };
        PAID.with_borrow_mut(|tasks| tasks.entry(name).or_insert_with(make).1)
    }

    /// Lets the calls under way finish, and starts no more. False if there are none.
    pub fn wind_down(self) -> bool {
        let has_calls = self.is_paid && client::wind_down(self.progress);
        self.is_winding_down.try_set(has_calls);
        has_calls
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
        self.is_winding_down.set(false);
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
        if !self.is_winding_down.get_untracked() && self.wind_down() {
            return;
        }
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
    let cancel_label = move || match task.is_winding_down.get() {
        true => words().stop_now(),
        false => words().cancel(),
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
                <Show when=move || task.is_winding_down.get()>
                    <p>{words().winding_down()}</p>
                </Show>
                <button on:click=cancel>{cancel_label}</button>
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
